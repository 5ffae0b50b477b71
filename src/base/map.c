#include "base/map.h"

#include <stdbool.h>
#include <string.h>

// The length of a key that is compared by its address.
static const uint32_t BY_ADDRESS = UINT32_MAX;

struct MapEntry {
    const void *key;
    const void *value;
    uint32_t length, hash;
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
    if (a->hash != b->hash || a->length != b->length)
        return false;
    return a->length == BY_ADDRESS ? a->key == b->key : memcmp(a->key, b->key, a->length) == 0;
}

static MapEntry *find_place(const Map *map, const MapEntry *wanted)
{
    size_t mask = map->capacity - 1;
    size_t at = wanted->hash & mask;
    while (map->entries[at].key && !same_key(&map->entries[at], wanted))
        at = (at + 1) & mask;
    return &map->entries[at];
}

static void *get(const Map *map, MapEntry wanted)
{
    return map->count ? (void *)find_place(map, &wanted)->value : NULL;
}

static bool has_room(size_t capacity, size_t count)
{
    return count * 4 <= capacity * 3;
}

void map_reserve(Arena *arena, Map *map, size_t count)
{
    if (has_room(map->capacity, count))
        return;
    Map old = *map;
    for (map->capacity = 16; !has_room(map->capacity, count);)
        map->capacity *= 2;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find_place(map, &old.entries[i]) = old.entries[i];
    arena_release(arena, old.entries, old.capacity * sizeof *old.entries);
}

static void put(Arena *arena, Map *map, MapEntry entry, const void *value)
{
    map_reserve(arena, map, map->count + 1);
    MapEntry *place = find_place(map, &entry);
    map->count += !place->key;
    *place = entry;
    place->value = value;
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
