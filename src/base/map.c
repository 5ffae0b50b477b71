// The entries lie in the order that they were put, and the hash table holds only their positions.
// So the part that is read at random is small, and mostly stays in the processor's cache.
#include "base/map.h"

#include <stdbool.h>
#include <string.h>

// The length of a key that is compared by its address.
static const uint32_t BY_ADDRESS = UINT32_MAX;

typedef struct {
    const void *key;
    const void *value;
    uint32_t length, hash;
} MapEntry;

struct MapSlot {
    uint32_t hash;
    uint32_t position; // of its entry, from 1; 0 if the slot is free
};

uint32_t hash_bytes(const void *bytes, size_t length)
{
    uint32_t hash = 2166136261U; // FNV-1a
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    return hash;
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

// Eight bytes at a time, because names in SDKs are long.
static MapEntry string_key(const char *key, size_t length)
{
    uint64_t hash = length, word = 0;
    size_t at = 0;
    for (; length - at >= sizeof word; at += sizeof word) {
        memcpy(&word, key + at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; at < length; at++)
        word = word << 8 | (unsigned char)key[at];
    return (MapEntry){.key = key, .length = (uint32_t)length, .hash = (uint32_t)mix(hash, word)};
}

static MapEntry address_key(const void *key)
{
    return (MapEntry){.key = key, .length = BY_ADDRESS, .hash = (uint32_t)mix(0, (uintptr_t)key)};
}

static bool same_key(const MapEntry *a, const MapEntry *b)
{
    if (a->length != b->length)
        return false;
    return a->length == BY_ADDRESS ? a->key == b->key : memcmp(a->key, b->key, a->length) == 0;
}

static MapEntry *entry_at(const Map *map, size_t position)
{
    return (MapEntry *)(map->slots + map->capacity) + position - 1;
}

// The slot that has the key, or the free one where it would go.
static MapSlot *find_slot(const Map *map, const MapEntry *wanted)
{
    size_t mask = map->capacity - 1;
    for (size_t at = wanted->hash & mask;; at = (at + 1) & mask) {
        MapSlot *slot = &map->slots[at];
        if (!slot->position ||
            (slot->hash == wanted->hash && same_key(entry_at(map, slot->position), wanted)))
            return slot;
    }
}

static MapSlot *free_slot(const Map *map, uint32_t hash)
{
    size_t mask = map->capacity - 1, at = hash & mask;
    while (map->slots[at].position)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void *get(const Map *map, MapEntry wanted)
{
    size_t position = map->count ? find_slot(map, &wanted)->position : 0;
    return position ? (void *)entry_at(map, position)->value : NULL;
}

static size_t most_entries(size_t capacity)
{
    return capacity / 4 * 3;
}

static size_t bytes_for(size_t capacity)
{
    return capacity * sizeof(MapSlot) + most_entries(capacity) * sizeof(MapEntry);
}

void map_reserve(Arena *arena, Map *map, size_t count)
{
    if (count <= most_entries(map->capacity))
        return;
    Map old = *map;
    for (map->capacity = 8; count > most_entries(map->capacity);)
        map->capacity *= 2;
    map->slots = arena_grow(arena, NULL, 0, bytes_for(map->capacity));
    memset(map->slots, 0, map->capacity * sizeof(MapSlot));
    if (old.count)
        memcpy(entry_at(map, 1), entry_at(&old, 1), old.count * sizeof(MapEntry));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].position)
            *free_slot(map, old.slots[i].hash) = old.slots[i];
    arena_release(arena, old.slots, bytes_for(old.capacity));
}

static void put(Arena *arena, Map *map, MapEntry entry, const void *value)
{
    map_reserve(arena, map, map->count + 1);
    MapSlot *slot = find_slot(map, &entry);
    if (!slot->position)
        *slot = (MapSlot){entry.hash, (uint32_t)++map->count};
    entry.value = value;
    *entry_at(map, slot->position) = entry;
}

void *map_get(const Map *map, const char *key)
{
    return map_get_slice(map, key, strlen(key));
}

void *map_get_slice(const Map *map, const char *key, size_t length)
{
    return get(map, string_key(key, length));
}

void map_put(Arena *arena, Map *map, const char *key, const void *value)
{
    put(arena, map, string_key(key, strlen(key)), value);
}

void *map_get_address(const Map *map, const void *key)
{
    return get(map, address_key(key));
}

void map_put_address(Arena *arena, Map *map, const void *key, const void *value)
{
    put(arena, map, address_key(key), value);
}
