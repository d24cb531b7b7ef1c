/* Open addressing over entries that live in an arena. */
#include "compiler/support/map.h"

#include <stdlib.h>
#include <string.h>

uint32_t hash_bytes(const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t hash = size;
    while (size) {
        size_t take = size < 8 ? size : 8;
        uint64_t word = 0;
        if (take == 8) {
#pragma GCC unroll 8
            for (size_t i = 0; i < 8; i++)
                word |= (uint64_t)bytes[i] << 8 * i;
        } else {
            for (size_t i = 0; i < take; i++)
                word |= (uint64_t)bytes[i] << 8 * i;
        }
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
        bytes += take;
        size -= take;
    }
    return (uint32_t)(hash * 0xd6e8feb86659fd93U >> 32);
}

uint32_t hash_text(const char *text) {
    return hash_bytes(text, strlen(text));
}

static map_entry **slot_of(const map *table, const void *key, size_t size, uint32_t hash) {
    for (size_t i = hash;; i++) {
        map_entry **slot = &table->slots[i & (table->capacity - 1)];
        const map_entry *entry = *slot;
        if (!entry || (entry->hash == hash && entry->size == size &&
                       (!size || !memcmp(entry->key, key, size))))
            return slot;
    }
}

static void grow(map *table) {
    map old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 64;
    table->slots = must_calloc(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        map_entry *entry = old.slots[i];
        if (entry)
            *slot_of(table, entry->key, entry->size, entry->hash) = entry;
    }
    free(old.slots);
}

map_entry *map_find(const map *table, const void *key, size_t size) {
    return table->count ? *slot_of(table, key, size, hash_bytes(key, size)) : NULL;
}

map_entry *map_put(map *table, const void *key, size_t size) {
    if (table->count * 2 >= table->capacity)
        grow(table);
    uint32_t hash = hash_bytes(key, size);
    map_entry **slot = slot_of(table, key, size, hash);
    if (!*slot) {
        map_entry *entry = arena_alloc(&table->entries, sizeof *entry + size + 1);
        entry->size = (uint32_t)size;
        entry->hash = hash;
        if (size)
            memcpy(entry->key, key, size);
        *slot = entry;
        table->count++;
    }
    return *slot;
}

void map_free(map *table) {
    free(table->slots);
    arena_free(&table->entries);
    *table = (map){0};
}
