/* Cells to draw on: the engine's, in its ids, or a scratch layer's, which are materials. */
#ifndef STVM_CANVAS_H
#define STVM_CANVAS_H

#include "runtime/draw/kernels.h"
#include "runtime/plan/ground.h"

typedef struct {
    void *cells;
    stvm_box box;
    ptrdiff_t stride[3];
    int axes[3]; /* along its rows, across them, and across layers */
    bool wide;
    const uint32_t *ids; /* by material; NULL in a layer */
    uint32_t keep_id;
    const kernels *kernels;
} canvas;

/* One value for each cell of a box, with PLANE_PADDING around. A stride of 0 repeats them. */
typedef struct {
    void *values;
    int32_t min[3];
    ptrdiff_t stride[3];
} volume;

/* Fills in the axes and the kernels. */
void canvas_prepare(canvas *on, const stvm_generator *generator);

static inline ptrdiff_t canvas_offset(const canvas *on, int32_t x, int32_t y, int32_t z) {
    return (x - on->box.min[0]) * on->stride[0] + (y - on->box.min[1]) * on->stride[1] +
           (z - on->box.min[2]) * on->stride[2];
}

static inline uint32_t canvas_get(const canvas *on, ptrdiff_t at) {
    return on->wide ? ((uint32_t *)on->cells)[at] : ((uint16_t *)on->cells)[at];
}

static inline void canvas_set(const canvas *on, ptrdiff_t at, uint32_t id) {
    if (on->wide)
        ((uint32_t *)on->cells)[at] = id;
    else
        ((uint16_t *)on->cells)[at] = (uint16_t)id;
}

static inline uint32_t canvas_id(const canvas *on, int32_t material) {
    return on->ids ? on->ids[material] : (uint32_t)material;
}

/* Zeroed bytes for the box, x fastest, on the scratch stack; `values` is NULL without memory. */
volume scratch_mask(heap *memory, const stvm_box *box);

int32_t transform_material(const stvm_program *program, int transform, int32_t material);
/* The material that a paint gives one cell. */
int32_t paint_material(const instance_view *view, int32_t paint, int transform, int32_t x,
                       int32_t y, int32_t z);

/* A paint or a single material, ready for one canvas. */
typedef struct {
    const sbc_arm *arms;
    const uint32_t *ids; /* on the scratch stack; NULL without memory */
    int32_t arm_count;
    uint32_t seed;
} ink;

ink ink_of_paint(const instance_view *view, const canvas *on, int32_t paint, int transform);
ink ink_of_material(const instance_view *view, const canvas *on, int32_t material);

/* In these the box lies within the canvas, and within the volume. */
void canvas_blend(const canvas *on, const stvm_box *box, const volume *ids);
void canvas_paint(const canvas *on, const stvm_box *box, const volume *mask, uint8_t chosen,
                  const ink *with);
/* Paints each column of the box from its entry in `lows` to that in `highs`, as far as the box
 * goes. */
void canvas_paint_columns(const canvas *on, heap *memory, const stvm_box *box, const int32_t *lows,
                          const int32_t *highs, const ink *with);

#endif
