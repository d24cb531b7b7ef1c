/* Memory from the engine's allocator. A failure is remembered, so that deep code can just stop and
 * the public function above it returns the error. */
#ifndef STVM_HEAP_H
#define STVM_HEAP_H

#include "runtime/structvm.h"

typedef struct {
    struct scratch_block *block;
    size_t used;
} scratch_mark;

typedef struct {
    stvm_allocator allocator;
    bool exhausted;
    struct scratch_block *blocks; /* of the scratch stack, kept for reuse */
    scratch_mark top;
} heap;

/* NULL means the C library's allocator. */
heap heap_using(const stvm_allocator *allocator);
/* On failure NULL, and `memory` stays valid. */
void *heap_resize(heap *from, void *memory, uint64_t size);
void *heap_zeroed(heap *from, uint64_t size);
void heap_release(heap *from, void *memory);

/* Short-lived memory, aligned for vectors and not zeroed. Assigning an earlier value of `top`
 * releases all that was taken since. */
void *scratch_take(heap *from, uint64_t size);
void *scratch_zeroed(heap *from, uint64_t size);
void scratch_free(heap *from);

#define SCRATCH(from, type, count) ((type *)scratch_take(from, (uint64_t)(count) * sizeof(type)))

/* A growing array; a zeroed one is empty. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        uint32_t count, capacity;                                                                  \
    }

/* Returns the items, moved or not; on failure the capacity stays as it was. */
void *array_grow(heap *from, void *items, uint32_t *capacity, uint64_t wanted, size_t item_size);

/* Whether there is now room for `more` items. */
#define ARRAY_ROOM(from, array, more)                                                              \
    ((uint64_t)(array).count + (more) <= (array).capacity ||                                       \
     ((array).items = array_grow(from, (array).items, &(array).capacity,                           \
                                 (uint64_t)(array).count + (more), sizeof *(array).items),         \
      (uint64_t)(array).count + (more) <= (array).capacity))

/* Whether the item was added. */
#define ARRAY_PUSH(from, array, ...)                                                               \
    (ARRAY_ROOM(from, array, 1) &&                                                                 \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

/* Writes the message, unless `error` is NULL, and returns the status. */
stvm_status set_error(stvm_error *error, stvm_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
stvm_status memory_error(stvm_error *error);

#endif
