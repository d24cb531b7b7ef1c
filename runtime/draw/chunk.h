/* Draws plans into one of the engine's chunks. */
#ifndef STVM_CHUNK_H
#define STVM_CHUNK_H

#include "runtime/draw/layer.h"

typedef struct {
    stvm_generator *generator;
    const stvm_chunk *chunk;
    canvas on;
    stvm_box box; /* the part of the chunk that lies in the world */
    stvm_box touched;
    bool wants_touched;
} chunk_job;

/* False if the chunk is malformed. */
ALWAYS_INLINE bool chunk_begin(chunk_job *job, stvm_generator *generator, const stvm_chunk *chunk,
                               bool wants_touched) {
    const stvm_box *box = &chunk->box;
    const stvm_box limits = {{-STVM_MAX_COORDINATE, -FAR_AWAY, -STVM_MAX_COORDINATE},
                             {STVM_MAX_COORDINATE, FAR_AWAY, STVM_MAX_COORDINATE}};
    bool ids_fit =
        chunk->id_bits == 16 ? generator->highest_id <= UINT16_MAX : chunk->id_bits == 32;
    if (!box_contains(&limits, box) || box_is_empty(box) || (!ids_fit && chunk->cells))
        return false;
    generator->memory.exhausted = false;
    job->generator = generator;
    job->chunk = chunk;
    job->wants_touched = wants_touched;
    job->on.kernels = NULL; /* most chunks stay empty, so the canvas waits until it is needed */
    job->box = (stvm_box){{box->min[0], max32(box->min[1], generator->options.min_y), box->min[2]},
                          {box->max[0], min32(box->max[1], generator->options.max_y), box->max[2]}};
    job->touched = no_box();
    return true;
}

/* Draws the plan's part of `area`, which lies within the job's box. Each column is given once. */
void chunk_draw(chunk_job *job, plan *of, const stvm_box *area);
/* The same for an area that lies in one tile and touches the plan's extent. */
void chunk_draw_tile(chunk_job *job, plan *of, const stvm_box *tile);

/* finish.c: decides `over`, attachments and connections, and writes the box to the engine. The
 * layer is right for one cell around it. */
void finish_layer(chunk_job *job, instance_view *view, const layer *from, const stvm_box *box);

/* markers.c */
void queue_mark(chunk_job *job, const plan *of, const operation *mark);
void queue_block_marker(chunk_job *job, const plan *of, int32_t material, int32_t x, int32_t y,
                        int32_t z);
void deliver_markers(chunk_job *job);
stvm_zone zone_of(const stvm_program *program, const operation *zone);

ALWAYS_INLINE stvm_status chunk_end(chunk_job *job, stvm_box *touched) {
    if (job->generator->markers.count)
        deliver_markers(job);
    if (touched)
        *touched = job->touched;
    return job->generator->memory.exhausted ? STVM_ERROR_MEMORY : STVM_OK;
}

#endif
