/* A hash map from bytes to a pointer or a number. Entries are never removed and never move. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include <stdbool.h>
#include <stdint.h>

#include "compiler/support/memory.h"

typedef struct {
    union {
        void *pointer;
        size_t number;
    };
    uint32_t size;
    uint32_t hash;
    char key[]; /* followed by a NUL, and aligned for pointers */
} map_entry;

/* A zeroed map is empty. */
typedef struct {
    map_entry **slots;
    size_t count, capacity;
    arena entries;
} map;

/* The same on every machine and in every release: seeds depend on it. */
uint32_t hash_bytes(const void *data, size_t size);
uint32_t hash_text(const char *text);

/* NULL when the key is absent. */
map_entry *map_find(const map *table, const void *key, size_t size);
/* Finds the entry, or adds it with a value of zero. */
map_entry *map_put(map *table, const void *key, size_t size);
void map_free(map *table);

#endif
