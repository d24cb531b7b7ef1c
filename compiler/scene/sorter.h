/* Sorts any number of records by cell (y, z, x), then by their bytes, in a few megabytes. What does
 * not fit goes to a temporary file in $TMPDIR. */
#ifndef SCENE_SORTER_H
#define SCENE_SORTER_H

#include <stdio.h>

#include "compiler/support/memory.h"
#include "structvm.h"

typedef struct {
    int32_t at[3];
    uint32_t size;
    char bytes[];
} sorted_record;

/* Zero, apart from `memory_limit`, is ready. */
typedef struct {
    size_t memory_limit;
    arena pool;
    size_t bytes_held;
    VECTOR(sorted_record *) held;
    FILE *spilled;
    VECTOR(int64_t) run_ends;
} sorter;

bool sorter_add(sorter *records, const int32_t at[3], const void *bytes, size_t size,
                stvm_error *error);
/* Hands over the records in order, until `take` returns false. Call it once. */
bool sorter_drain(sorter *records, bool (*take)(void *user, const sorted_record *record),
                  void *user, stvm_error *error);
void sorter_free(sorter *records);

#endif
