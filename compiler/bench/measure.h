/* What a program costs an engine: the runtime alone, on one thread, in chunks of 16 by the world's
 * height by 16 with 16-bit ids. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "compiler/scene/world.h"

enum {
    MAX_BENCH_CHUNKS = 512 * 512
};

/* Times are medians. One that the area gives nothing to measure for is NAN. */
typedef struct {
    double load_us;
    double plan_ns_per_room; /* an instance with no rooms counts as one */
    double draw_ns_per_cell; /* of clipped volume, with plans cached */
    double blend_ns_per_cell;
    double chunks_per_s; /* over the whole area, with no plan cached */
    double empty_chunk_ns;
    uint64_t instances, rooms;
    uint64_t blocks; /* cells written */
    uint64_t cells;  /* the clipped volume */
    uint64_t chunks, empty_chunks;
    stvm_box area; /* grown to whole chunks */
} bench_figures;

/* `bytes` are what the host's program was loaded from. An empty area means 64 by 64 chunks about
 * the instance nearest to column 0,0. Takes about `seconds`, or three rounds if those are longer.
 */
bool measure_program(const world *host, const void *bytes, size_t size, stvm_box area,
                     double seconds, bench_figures *figures, stvm_error *error);

#endif
