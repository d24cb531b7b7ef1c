/* For each row: load the source, compare it with the keep value, blend, store. */
#include "compiler/bench/row_blend.h"

typedef uint16_t row __attribute__((vector_size(2 * BLEND_WIDTH), aligned(2), may_alias));

static inline __attribute__((always_inline)) void blend(const blend_job *jobs, size_t count,
                                                        uint16_t *chunk) {
    const row lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (size_t i = 0; i < count; i++) {
        blend_job job = jobs[i];
        row outside = (row)((lanes < job.first_x) | (lanes > job.last_x));
        for (size_t y = 0; y < job.layers; y++) {
            const uint16_t *source = job.source + y * job.source_layer;
            row *target = (row *)(chunk + job.target) + y * BLEND_WIDTH;
            for (size_t z = 0; z < job.rows; z++, source += job.source_row) {
                row cells = *(const row *)source, kept = (row)(cells == BLEND_KEEP) | outside;
                target[z] = (target[z] & kept) | (cells & ~kept);
            }
        }
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void blend_avx2(const blend_job *jobs, size_t count,
                                                       uint16_t *chunk) {
    blend(jobs, count, chunk);
}
#endif

void blend_rows(const blend_job *jobs, size_t count, uint16_t *chunk) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        blend_avx2(jobs, count, chunk);
        return;
    }
#endif
    blend(jobs, count, chunk);
}
