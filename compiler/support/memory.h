/* Memory for the compiler and its tools. Running out ends the program with a message, so none of
 * these returns NULL. (The runtime is different: it returns errors.) */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

_Noreturn void out_of_memory(void);
void *must_calloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *must_realloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

/* Memory that is freed all at once. A zeroed arena is ready. */
typedef struct {
    struct arena_block *block;
    size_t used;
} arena;

/* Zeroed, and aligned for pointers and 64-bit numbers. */
void *arena_alloc(arena *pool, size_t size) __attribute__((returns_nonnull));
void *arena_copy(arena *pool, const void *data, size_t size);
char *arena_text(arena *pool, const char *text, size_t length);
char *arena_format(arena *pool, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(arena *pool, const char *format, va_list arguments);
/* The bytes that it has taken from the system. */
size_t arena_size(const arena *pool);
/* Frees all that was allocated since `mark` was copied from the arena. */
void arena_rewind(arena *pool, arena mark);
void arena_free(arena *pool);

#define ARENA_NEW(pool, type) ((type *)arena_alloc(pool, sizeof(type)))
#define ARENA_ARRAY(pool, type, count) ((type *)arena_alloc(pool, sizeof(type) * (count)))

/* A growing array. A zeroed one is empty; release it with free(vector.items). */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

void *vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

#define VECTOR_RESERVE(vector, wanted)                                                             \
    ((vector).items =                                                                              \
         vector_grow((vector).items, &(vector).capacity, wanted, sizeof *(vector).items))

/* The item must not itself grow the vector. */
#define VECTOR_PUSH(vector, ...)                                                                   \
    (VECTOR_RESERVE(vector, (vector).count + 1), (vector).items[(vector).count] = (__VA_ARGS__),   \
     (void)(vector).count++)

/* Growing bytes. Once anything is appended, a NUL follows them, so `items` is a C string too. */
typedef VECTOR(char) buffer;

void buffer_append(buffer *out, const void *data, size_t size);
void buffer_text(buffer *out, const char *text);
void buffer_format(buffer *out, const char *format, ...) PRINTF_LIKE(2);

#endif
