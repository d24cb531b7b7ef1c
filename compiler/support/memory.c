/* Arenas, vectors and buffers. */
#include "compiler/support/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BLOCK_BYTES = 1024,
    ARENA_BLOCK_BYTES = 256 * 1024
};

struct arena_block {
    struct arena_block *previous;
    size_t size;
    size_t total; /* with the blocks before it */
    char bytes[];
};

void out_of_memory(void) {
    fputs("structc: error: out of memory\n", stderr);
    exit(1);
}

static void *present(void *memory) {
    if (!memory)
        out_of_memory();
    return memory;
}

void *must_calloc(size_t count, size_t size) {
    return present(calloc(count ? count : 1, size ? size : 1));
}

void *must_realloc(void *memory, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        out_of_memory();
    return present(realloc(memory, bytes ? bytes : 1));
}

size_t arena_size(const arena *pool) {
    return pool->block ? pool->block->total : 0;
}

void *arena_alloc(arena *pool, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (!pool->block || size > pool->block->size - pool->used) {
        /* Blocks double, as a program may have thousands of arenas that stay small. */
        size_t usual = FIRST_BLOCK_BYTES + arena_size(pool);
        usual = usual < ARENA_BLOCK_BYTES ? usual : ARENA_BLOCK_BYTES;
        size_t capacity = size > usual ? size : usual;
        struct arena_block *block = must_realloc(NULL, 1, sizeof *block + capacity);
        block->previous = pool->block;
        block->size = capacity;
        block->total = arena_size(pool) + capacity;
        *pool = (arena){block, 0};
    }
    void *memory = pool->block->bytes + pool->used;
    pool->used += size;
    return memset(memory, 0, size);
}

void *arena_copy(arena *pool, const void *data, size_t size) {
    void *copy = arena_alloc(pool, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_text(arena *pool, const char *text, size_t length) {
    char *copy = arena_alloc(pool, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

static size_t formatted_length(const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    return length < 0 ? 0 : (size_t)length;
}

char *arena_vformat(arena *pool, const char *format, va_list arguments) {
    size_t size = formatted_length(format, arguments) + 1;
    char *text = arena_alloc(pool, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(arena *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(pool, format, arguments);
    va_end(arguments);
    return text;
}

void arena_rewind(arena *pool, arena mark) {
    while (pool->block != mark.block) {
        struct arena_block *previous = pool->block->previous;
        free(pool->block);
        pool->block = previous;
    }
    pool->used = mark.used;
}

void arena_free(arena *pool) {
    arena_rewind(pool, (arena){0});
}

void *vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (items && wanted <= *capacity)
        return items;
    size_t grown = *capacity + *capacity / 2 + 8;
    *capacity = wanted > grown ? wanted : grown;
    return must_realloc(items, *capacity, item_size);
}

void buffer_append(buffer *out, const void *data, size_t size) {
    VECTOR_RESERVE(*out, out->count + size + 1);
    if (size)
        memcpy(out->items + out->count, data, size);
    out->count += size;
    out->items[out->count] = '\0';
}

void buffer_text(buffer *out, const char *text) {
    buffer_append(out, text, strlen(text));
}

void buffer_format(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = formatted_length(format, arguments);
    VECTOR_RESERVE(*out, out->count + length + 1);
    vsnprintf(out->items + out->count, length + 1, format, arguments);
    out->count += length;
    va_end(arguments);
}
