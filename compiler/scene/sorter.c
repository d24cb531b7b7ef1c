/* An external merge sort. */
#include "compiler/scene/sorter.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compiler/scene/box.h"
#include "compiler/scene/failure.h"

enum {
    LEAST_READ = 512
};

/* One sorted run of the file, read a piece at a time. */
typedef struct {
    int64_t offset, end;
    buffer window;
    size_t used;
} run;

/* Rounded up, so that records stay aligned one after another. */
static size_t record_size(size_t byte_count) {
    return sizeof(sorted_record) + (byte_count + 3) / 4 * 4;
}

static int compare_records(const sorted_record *a, const sorted_record *b) {
    int order = compare_cells(a->at, b->at);
    if (order || (order = memcmp(a->bytes, b->bytes, smaller(a->size, b->size))))
        return order;
    return (a->size > b->size) - (a->size < b->size);
}

static int compare_held(const void *a, const void *b) {
    return compare_records(*(sorted_record *const *)a, *(sorted_record *const *)b);
}

static void sort_held(sorter *records) {
    if (records->held.count)
        qsort(records->held.items, records->held.count, sizeof(void *), compare_held);
}

static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static bool file_failed(stvm_error *error) {
    return fail_with(error, "cannot use a temporary file in '%s': %s", temporary_folder(),
                     strerror(errno));
}

/* Unlike tmpfile, this honours TMPDIR. */
static FILE *open_temporary(void) {
    buffer path = {0};
    buffer_format(&path, "%s/structc-XXXXXX", temporary_folder());
    int descriptor = mkstemp(path.items);
    FILE *file = descriptor >= 0 && !unlink(path.items) ? fdopen(descriptor, "w+b") : NULL;
    free(path.items);
    return file;
}

static bool spill(sorter *records, stvm_error *error) {
    if (!records->spilled && !(records->spilled = open_temporary()))
        return file_failed(error);
    sort_held(records);
    for (size_t i = 0; i < records->held.count; i++)
        fwrite(records->held.items[i], record_size(records->held.items[i]->size), 1,
               records->spilled);
    if (fflush(records->spilled) || ferror(records->spilled))
        return file_failed(error);
    VECTOR_PUSH(records->run_ends, ftello(records->spilled));
    arena_free(&records->pool);
    records->held.count = records->bytes_held = 0;
    return true;
}

bool sorter_add(sorter *records, const int32_t at[3], const void *bytes, size_t size,
                stvm_error *error) {
    sorted_record *record = arena_alloc(&records->pool, record_size(size));
    memcpy(record->at, at, sizeof record->at);
    record->size = size;
    memcpy(record->bytes, bytes, size);
    VECTOR_PUSH(records->held, record);
    records->bytes_held += record_size(size) + sizeof record;
    return records->bytes_held < records->memory_limit || spill(records, error);
}

static const sorted_record *head_of(const run *source) {
    return (const sorted_record *)(source->window.items + source->used);
}

/* Makes sure that the window holds `wanted` more bytes. */
static bool fill_window(run *source, int file, size_t wanted, size_t read_size) {
    size_t left = source->window.count - source->used;
    if (left >= wanted)
        return true;
    size_t more = smaller(larger(wanted - left, read_size), source->end - source->offset);
    VECTOR_RESERVE(source->window, left + more);
    memmove(source->window.items, source->window.items + source->used, left);
    source->used = 0;
    source->window.count = left + more;
    source->offset += more;
    return pread(file, source->window.items + left, more, source->offset - more) == (ssize_t)more;
}

static bool load_head(run *source, int file, size_t read_size) {
    return fill_window(source, file, sizeof(sorted_record), read_size) &&
           fill_window(source, file, record_size(head_of(source)->size), read_size);
}

static void sift_down(run *heap, size_t count, size_t at) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count &&
                 compare_records(head_of(&heap[child + 1]), head_of(&heap[child])) < 0;
        if (compare_records(head_of(&heap[at]), head_of(&heap[child])) <= 0)
            return;
        run moved = heap[at];
        heap[at] = heap[child];
        heap[child] = moved;
    }
}

static bool merge(sorter *records, bool (*take)(void *, const sorted_record *), void *user,
                  stvm_error *error) {
    size_t count = records->run_ends.count;
    size_t read_size = larger(records->memory_limit / 4 / count, LEAST_READ);
    int file = fileno(records->spilled);
    run *heap = must_calloc(count, sizeof *heap);
    bool readable = true;
    for (size_t i = 0; i < count && readable; i++) {
        heap[i].offset = i ? records->run_ends.items[i - 1] : 0;
        heap[i].end = records->run_ends.items[i];
        readable = load_head(&heap[i], file, read_size);
    }
    for (size_t i = count / 2; readable && i--;)
        sift_down(heap, count, i);
    while (readable && count && take(user, head_of(heap))) {
        heap->used += record_size(head_of(heap)->size);
        if (heap->used < heap->window.count || heap->offset < heap->end) {
            readable = load_head(heap, file, read_size);
        } else {
            free(heap->window.items);
            *heap = heap[--count];
        }
        if (readable)
            sift_down(heap, count, 0);
    }
    if (!readable)
        file_failed(error);
    while (count)
        free(heap[--count].window.items);
    free(heap);
    return readable;
}

bool sorter_drain(sorter *records, bool (*take)(void *user, const sorted_record *record),
                  void *user, stvm_error *error) {
    if (records->spilled)
        return (!records->held.count || spill(records, error)) && merge(records, take, user, error);
    sort_held(records);
    for (size_t i = 0; i < records->held.count && take(user, records->held.items[i]); i++) {
    }
    return true;
}

void sorter_free(sorter *records) {
    if (records->spilled)
        fclose(records->spilled);
    arena_free(&records->pool);
    free(records->held.items);
    free(records->run_ends.items);
}
