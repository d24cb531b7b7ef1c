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
ALWAYS_INLINE void canvas_prepare(canvas *on, const stvm_generator *generator) {
    int along = on->stride[AXIS_X] == 1 && box_size(&on->box, AXIS_X) > 1   ? AXIS_X
                : on->stride[AXIS_Z] == 1 && box_size(&on->box, AXIS_Z) > 1 ? AXIS_Z
                : on->stride[AXIS_Y] == 1                                   ? AXIS_Y
                                                                            : AXIS_X;
    on->axes[0] = along;
    on->axes[1] = along == AXIS_Z ? AXIS_X : AXIS_Z;
    on->axes[2] = along == AXIS_Y ? AXIS_X : AXIS_Y;
    int64_t row_bytes =
        on->stride[along] == 1 ? (int64_t)box_size(&on->box, along) * (2 << on->wide) : 0;
    on->kernels = generator->kernels;
    if (row_bytes < on->kernels->vector_bytes)
        on->kernels =
            row_bytes < portable_kernels.vector_bytes ? &plain_kernels : &portable_kernels;
}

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
    const uint32_t *ids; /* by arm; NULL without memory */
    int32_t arm_count;
    uint32_t seed;
} ink;

static inline uint32_t paint_seed(const instance_view *view, int32_t paint) {
    return hash_pair(view->plan->seed, (uint32_t)view->generator->program->paints[paint].salt);
}

/* With its ids in the given memory, and no seed. */
ink ink_into(const stvm_program *program, const canvas *on, int32_t paint, int transform,
             uint32_t *ids);
/* These two keep their ids on the scratch stack. */
ink ink_of_paint(const instance_view *view, const canvas *on, int32_t paint, int transform);
ink ink_of_material(const instance_view *view, const canvas *on, int32_t material);

/* These two fill their results in place: copying one just after writing it stalls the processor. */
ALWAYS_INLINE void find_rows(const canvas *on, const int axes[3], const stvm_box *box, rows *to) {
    ptrdiff_t first = canvas_offset(on, box->min[0], box->min[1], box->min[2]);
    to->cells.first = (char *)on->cells + first * (2 << on->wide);
    to->room = on->box.max[axes[0]] - box->min[axes[0]] + 1;
    to->wide = on->wide;
    to->keep_id = on->keep_id;
    FOR_AXES (i) {
        to->cells.stride[i] = on->stride[axes[i]];
        to->size[i] = box_size(box, axes[i]);
    }
}

ALWAYS_INLINE void find_plane(const volume *values, int value_bytes, const int axes[3],
                              const stvm_box *box, plane *from) {
    ptrdiff_t first = 0;
    FOR_AXES (i) {
        first += (box->min[i] - values->min[i]) * values->stride[i];
        from->stride[i] = values->stride[axes[i]];
    }
    from->first = (char *)values->values + first * value_bytes;
}

ALWAYS_INLINE void blend_along(const canvas *on, const int axes[3], const stvm_box *box,
                               const volume *ids) {
    rows to;
    plane from;
    find_rows(on, axes, box, &to);
    find_plane(ids, 2 << on->wide, axes, box, &from);
    on->kernels->blend[on->wide](&to, &from);
}

/* In this and the next two, the box lies within the canvas and within the volume. */
ALWAYS_INLINE void canvas_blend(const canvas *on, const stvm_box *box, const volume *ids) {
    if (on->axes[0] == AXIS_X)
        blend_along(on, (const int[]){AXIS_X, AXIS_Z, AXIS_Y}, box, ids);
    else
        blend_along(on, on->axes, box, ids);
}

/* Picks the cells whose byte is `chosen`. The others get their id in `others`, unless that is NULL.
 */
typedef struct {
    const volume *bytes;
    uint8_t chosen;
    const volume *others;
} cell_mask;

/* With no mask, it paints all cells. */
void canvas_paint(const canvas *on, const stvm_box *box, const cell_mask *mask, const ink *with);
/* Paints each column of the box from its entry in `lows` to that in `highs`, as far as the box
 * goes. */
void canvas_paint_columns(const canvas *on, heap *memory, const stvm_box *box, const int32_t *lows,
                          const int32_t *highs, const ink *with);

#endif
