/* Stamps, baked for each turn and kind of canvas so that drawing one is a blend of rows. */
#ifndef STVM_STAMP_H
#define STVM_STAMP_H

#include "runtime/draw/canvas.h"

/* Zeroed memory that lasts until the next trim_baked. */
void *baked_alloc(stvm_generator *generator, uint64_t size);
/* Frees all that is baked if it takes more than `cap` bytes. Not to be called while drawing. */
void trim_baked(stvm_generator *generator, size_t cap);

void draw_stamp(instance_view *view, const canvas *on, const operation *op, const stvm_box *box);
/* Where its special materials are. */
stvm_box stamp_special_box(instance_view *view, const canvas *on, const operation *op);

#endif
