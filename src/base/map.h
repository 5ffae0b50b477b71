// A hash map in an arena, keyed by strings or by addresses. A zeroed map is empty. It keeps the
// keys that it is given, and cannot be iterated: no output may depend on hash order.
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct MapSlot MapSlot;

typedef struct {
    MapSlot *slots; // with the entries after them
    size_t count, capacity;
} Map;

// Makes room for this many keys in all, which saves moving them as it grows.
void map_reserve(Arena *arena, Map *map, size_t count);

void *map_get(const Map *map, const char *key);
void *map_get_slice(const Map *map, const char *key, size_t length);
void map_put(Arena *arena, Map *map, const char *key, const void *value);

void *map_get_address(const Map *map, const void *key);
void map_put_address(Arena *arena, Map *map, const void *key, const void *value);

// The same on every machine, so it may reach the output.
uint32_t hash_bytes(const void *bytes, size_t length);
