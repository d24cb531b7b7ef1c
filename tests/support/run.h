/* Compiles programs and runs them as an engine would, in every way that must give the same world.
 */
#ifndef TESTS_RUN_H
#define TESTS_RUN_H

#include "compiler/compile.h"
#include "runtime/structvm.h"

/* Compiles the file, or `text` under that name if it is not NULL. On failure the buffer is empty
 * and the diagnostics are printed. */
buffer compile_for_test(const char *path, const char *text, compile_options options);
/* NULL on failure. */
stvm_program *load_for_test(const char *path, const char *text, compile_options options);

/* Steep hills with seas and three biomes. Its cells have the ids of the program's STONE, WATER and
 * AIR where it has them. Block ids are their indexes plus 1. */
typedef struct {
    const stvm_program *program;
    uint32_t stone, water, air;
} test_land;

stvm_options test_options(test_land *land, const stvm_program *program, uint64_t seed);
int32_t test_height(int32_t x, int32_t z);

typedef struct {
    int32_t chunk[3];
    int fastest_axis;
    int spread; /* of the fastest axis: 1, or more for cells with gaps; negative for reversed */
    int id_bits;
    bool shuffled;
    bool overlay; /* hands over blank cells, and the terrain by callback */
    int threads;
    size_t cache_bytes;
    stvm_path path;
} run_style;

typedef struct {
    stvm_box box;
    uint32_t *cells;                   /* x fastest, then z, then y */
    uint64_t changed;                  /* cells that differ from the terrain */
    uint64_t marker_count, marker_sum; /* the sum of their hashes, which no order affects */
    const char *fault;                 /* a broken promise of the interface, or NULL */
} test_world;

extern const run_style usual_style;

test_world run_world(const stvm_program *program, uint64_t seed, stvm_box box, run_style style);
run_style random_style(uint32_t *state);
/* NULL if they are the same; else what differs, in a static buffer. */
const char *world_difference(const stvm_program *program, const test_world *a, const test_world *b);
/* Runs the box in the usual style and in `tries` random ones. NULL if all agree. */
const char *law_violation(const stvm_program *program, uint64_t seed, stvm_box box, int tries);
/* At most `side` columns across, about the nearest instance; false if none stands near. */
bool box_at_instance(const stvm_program *program, uint64_t seed, int32_t structure, int32_t side,
                     stvm_box *box);

#endif
