/* Fills: boxes whose cells, and whose ends in each column, come from an expression. */
#ifndef STVM_FILL_H
#define STVM_FILL_H

#include "runtime/draw/canvas.h"

static inline bool fill_is_draped(const instance_view *view, const operation *op) {
    return op->kind == OP_FILL && view->generator->program->fills[op->index].low >= 0;
}

/* The part of the box that a draped fill's ends allow. */
stvm_box draped_box(instance_view *view, const operation *op, const stvm_box *box);
void draw_fill(instance_view *view, const canvas *on, const operation *op, const stvm_box *box);

#endif
