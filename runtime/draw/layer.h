/* A scratch layer: the materials that part of an instance has drawn, SBC_KEEP where it has not.
 *
 * An `over` block on an undrawn cell cannot be decided yet. It waits in the cell, with any later
 * ones chained behind it, until the layer is laid on its parent or on the engine's cells. */
#ifndef STVM_LAYER_H
#define STVM_LAYER_H

#include "runtime/draw/canvas.h"

typedef struct {
    canvas on;
    uint32_t *chains; /* by cell, the last link of its ring or 0; NULL until one is needed */
} layer;

static inline uint16_t *layer_cell(const layer *in, int32_t x, int32_t y, int32_t z) {
    return (uint16_t *)in->on.cells + canvas_offset(&in->on, x, y, z);
}

static inline size_t layer_cell_count(const layer *in) {
    return (size_t)box_volume(&in->on.box);
}

/* Its cells are on the scratch stack. Close it even if this fails. */
bool layer_open(layer *out, stvm_generator *generator, const stvm_box *box);
void layer_close(layer *in, stvm_generator *generator);

/* Draws one material at height y, as `over` and FLOOD require. */
void layer_put(layer *in, stvm_generator *generator, uint16_t *cell, int32_t y, int32_t material);
void layer_lay_on(layer *below, stvm_generator *generator, const layer *above, const stvm_box *box);

/* Decides the blocks that wait in a cell, given the engine's id there: a material, or SBC_KEEP. */
int32_t layer_settle(const layer *in, const stvm_generator *generator, const uint16_t *cell,
                     uint32_t engine_id);

/* Four cells at once: most of a layer is undrawn. */
static inline bool four_undrawn(const uint16_t *cell) {
    uint64_t four;
    __builtin_memcpy(&four, cell, sizeof four);
    return !four;
}

/* Skips undrawn cells. The row may be read a little past its end. */
static inline int32_t next_drawn(const uint16_t *row, int32_t from, int32_t length) {
    while (from < length && !row[from])
        from += four_undrawn(row + from) ? 4 : 1;
    return from;
}

#endif
