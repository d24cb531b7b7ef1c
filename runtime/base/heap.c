/* Allocation, the scratch stack and error messages. */
#include "runtime/base/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SCRATCH_BLOCK_BYTES = 128 * 1024,
    SCRATCH_ALIGNMENT = 32
};

struct scratch_block {
    struct scratch_block *next;
    size_t size;
    char *bytes;
};

static void *library_resize(void *user, void *memory, size_t size) {
    (void)user;
    if (size)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

heap heap_using(const stvm_allocator *allocator) {
    return (heap){.allocator = allocator ? *allocator : (stvm_allocator){library_resize, NULL}};
}

void *heap_resize(heap *from, void *memory, uint64_t size) {
    void *resized = NULL;
    if (size <= SIZE_MAX / 2)
        resized = from->allocator.resize(from->allocator.user, memory, size ? (size_t)size : 1);
    from->exhausted |= !resized;
    return resized;
}

void *heap_zeroed(heap *from, uint64_t size) {
    void *memory = heap_resize(from, NULL, size);
    return memory ? memset(memory, 0, (size_t)size) : NULL;
}

void heap_release(heap *from, void *memory) {
    if (memory)
        from->allocator.resize(from->allocator.user, memory, 0);
}

/* The block after the top one, replaced if it is too small. */
static struct scratch_block *next_block(heap *from, uint64_t size) {
    struct scratch_block **link = from->top.block ? &from->top.block->next : &from->blocks;
    struct scratch_block *old = *link;
    if (old && old->size >= size)
        return old;
    size = size > SCRATCH_BLOCK_BYTES ? size + size / 4 : SCRATCH_BLOCK_BYTES;
    struct scratch_block *block = heap_resize(from, NULL, sizeof *block + SCRATCH_ALIGNMENT + size);
    if (!block)
        return NULL;
    char *bytes = (char *)(block + 1);
    *block = (struct scratch_block){old ? old->next : NULL, (size_t)size,
                                    bytes + (-(uintptr_t)bytes & (SCRATCH_ALIGNMENT - 1))};
    heap_release(from, old);
    *link = block;
    return block;
}

void *scratch_take(heap *from, uint64_t size) {
    size = (size + SCRATCH_ALIGNMENT - 1) & ~(uint64_t)(SCRATCH_ALIGNMENT - 1);
    if (!from->top.block || size > from->top.block->size - from->top.used) {
        struct scratch_block *block = next_block(from, size);
        if (!block)
            return NULL;
        from->top = (scratch_mark){block, 0};
    }
    void *memory = from->top.block->bytes + from->top.used;
    from->top.used += (size_t)size;
    return memory;
}

void *scratch_zeroed(heap *from, uint64_t size) {
    void *memory = scratch_take(from, size);
    return memory ? memset(memory, 0, (size_t)size) : NULL;
}

void scratch_free(heap *from) {
    while (from->blocks) {
        struct scratch_block *next = from->blocks->next;
        heap_release(from, from->blocks);
        from->blocks = next;
    }
    from->top = (scratch_mark){0};
}

void *array_grow(heap *from, void *items, uint32_t *capacity, uint64_t wanted, size_t item_size) {
    uint64_t grown = wanted + wanted / 2 + 8;
    void *moved = heap_resize(from, items, grown > INT32_MAX ? UINT64_MAX : grown * item_size);
    if (!moved)
        return items;
    *capacity = (uint32_t)grown;
    return moved;
}

stvm_status set_error(stvm_error *error, stvm_status status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

stvm_status memory_error(stvm_error *error) {
    return set_error(error, STVM_ERROR_MEMORY, "%s", stvm_status_text(STVM_ERROR_MEMORY));
}

const char *stvm_status_text(stvm_status status) {
    switch (status) {
    case STVM_OK:
        return "no error";
    case STVM_NOT_FOUND:
        return "nothing was found";
    case STVM_ERROR_MEMORY:
        return "out of memory";
    case STVM_ERROR_BYTECODE:
        return "the bytecode is damaged, or of a newer format";
    case STVM_ERROR_MISSING_BLOCKS:
        return "the engine lacks some of the program's blocks";
    default:
        return "an argument is wrong: a box is empty or outside the world's limits, an index is "
               "out of range, or ids do not fit their cells";
    }
}
