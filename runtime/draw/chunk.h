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
} chunk_job;

/* False if the chunk is malformed. */
bool chunk_begin(chunk_job *job, stvm_generator *generator, const stvm_chunk *chunk);
/* Draws the plan's part of `area`, which lies within the job's box. Each column is given once. */
void chunk_draw(chunk_job *job, plan *of, const stvm_box *area);
/* Delivers the markers. */
stvm_status chunk_end(chunk_job *job, stvm_box *touched);

/* finish.c: decides `over`, attachments and connections, and writes the box to the engine. The
 * layer is right for one cell around it. */
void finish_layer(chunk_job *job, instance_view *view, const layer *from, const stvm_box *box);

/* markers.c */
void queue_mark(chunk_job *job, const plan *of, const operation *mark);
void queue_block_marker(chunk_job *job, const plan *of, int32_t material, int32_t x, int32_t y,
                        int32_t z);
void deliver_markers(chunk_job *job);
stvm_zone zone_of(const stvm_program *program, const operation *zone);

#endif
