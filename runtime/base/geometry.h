/* Boxes, and the eight ways to turn and mirror them. */
#ifndef STVM_GEOMETRY_H
#define STVM_GEOMETRY_H

#include "runtime/base/arithmetic.h"
#include "runtime/structvm.h"

enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z
};

/* Beyond any world's y and any reach, yet safe to add to a coordinate. */
#define FAR_AWAY (1 << 24)

#define FOR_AXES(axis) _Pragma("GCC unroll 3") for (int axis = 0; (axis) < 3; (axis)++)

#define FOR_COLUMNS(x, z, box)                                                                     \
    for (int32_t z = (box).min[2]; (z) <= (box).max[2]; (z)++)                                     \
        for (int32_t x = (box).min[0]; (x) <= (box).max[0]; (x)++)

#define FOR_CELLS(x, y, z, box)                                                                    \
    for (int32_t y = (box).min[1]; (y) <= (box).max[1]; (y)++)                                     \
        FOR_COLUMNS (x, z, box)

/* Sets `part` to each piece that a grid of squares, a power of two wide, cuts from the box. */
#define FOR_SQUARES(part, box, side)                                                               \
    for ((part) = (box); (part).min[2] <= (box).max[2]; (part).min[2] = (part).max[2] + 1)         \
        for ((part).min[0] = (box).min[0],                                                         \
            (part).max[2] = min32((part).min[2] | ((side)-1), (box).max[2]);                       \
             (part).max[0] = min32((part).min[0] | ((side)-1), (box).max[0]),                      \
            (part).min[0] <= (box).max[0];                                                         \
             (part).min[0] = (part).max[0] + 1)

/* The empty box that box_join leaves out. */
static inline stvm_box no_box(void) {
    return (stvm_box){{INT32_MAX / 2, INT32_MAX / 2, INT32_MAX / 2},
                      {INT32_MIN / 2, INT32_MIN / 2, INT32_MIN / 2}};
}

static inline stvm_box cell_box(int32_t x, int32_t y, int32_t z) {
    return (stvm_box){{x, y, z}, {x, y, z}};
}

static inline bool column_is_in_world(int32_t x, int32_t z) {
    return x >= -STVM_MAX_COORDINATE && x <= STVM_MAX_COORDINATE && z >= -STVM_MAX_COORDINATE &&
           z <= STVM_MAX_COORDINATE;
}

static inline bool box_is_empty(const stvm_box *box) {
    return (box->min[0] > box->max[0]) | (box->min[1] > box->max[1]) | (box->min[2] > box->max[2]);
}

static inline int32_t box_size(const stvm_box *box, int axis) {
    return box->max[axis] - box->min[axis] + 1;
}

static inline size_t box_area(const stvm_box *box) {
    return (size_t)box_size(box, AXIS_X) * (size_t)box_size(box, AXIS_Z);
}

static inline uint64_t box_volume(const stvm_box *box) {
    return box_is_empty(box) ? 0 : (uint64_t)box_area(box) * (uint64_t)box_size(box, AXIS_Y);
}

/* The place of a column in an array that covers the box, x fastest. */
static inline size_t column_index(const stvm_box *box, int32_t x, int32_t z) {
    return (size_t)(z - box->min[2]) * (size_t)box_size(box, AXIS_X) + (size_t)(x - box->min[0]);
}

/* The place of a cell in an array that covers the box: x fastest, then z, then y. */
static inline size_t cell_index(const stvm_box *box, int32_t x, int32_t y, int32_t z) {
    return (size_t)(y - box->min[1]) * box_area(box) + column_index(box, x, z);
}

static inline bool columns_overlap(const stvm_box *a, const stvm_box *b) {
    return (a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) & (a->min[2] <= b->max[2]) &
           (b->min[2] <= a->max[2]);
}

static inline bool boxes_overlap(const stvm_box *a, const stvm_box *b) {
    return columns_overlap(a, b) & (a->min[1] <= b->max[1]) & (b->min[1] <= a->max[1]);
}

static inline bool box_contains(const stvm_box *outer, const stvm_box *inner) {
    bool inside = true;
    FOR_AXES (axis)
        inside &= (outer->min[axis] <= inner->min[axis]) & (inner->max[axis] <= outer->max[axis]);
    return inside;
}

static inline bool box_holds(const stvm_box *box, int32_t x, int32_t y, int32_t z) {
    stvm_box cell = cell_box(x, y, z);
    return box_contains(box, &cell);
}

static inline stvm_box box_clip(const stvm_box *a, const stvm_box *b) {
    stvm_box both;
    FOR_AXES (axis) {
        both.min[axis] = max32(a->min[axis], b->min[axis]);
        both.max[axis] = min32(a->max[axis], b->max[axis]);
    }
    return both;
}

/* `hull` starts as no_box(). An empty addition changes nothing. */
static inline void box_join(stvm_box *hull, const stvm_box *addition) {
    if (box_is_empty(addition))
        return;
    FOR_AXES (axis) {
        hull->min[axis] = min32(hull->min[axis], addition->min[axis]);
        hull->max[axis] = max32(hull->max[axis], addition->max[axis]);
    }
}

static inline stvm_box box_grow(stvm_box box, int32_t margin) {
    FOR_AXES (axis) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

static inline stvm_box box_with_y(stvm_box box, int32_t low, int32_t high) {
    box.min[1] = low;
    box.max[1] = high;
    return box;
}

static inline stvm_box box_shift(stvm_box box, const int32_t by[3]) {
    FOR_AXES (axis) {
        box.min[axis] += by[axis];
        box.max[axis] += by[axis];
    }
    return box;
}

/* A transform negates x if it has MIRRORED, then makes (transform & 3) clockwise quarter turns. */
enum {
    MIRRORED = 4,
    TRANSFORM_COUNT = 8
};

static inline int transform_compose(int outer, int inner) {
    return ((outer + (outer & MIRRORED ? -inner : inner)) & 3) | ((outer ^ inner) & MIRRORED);
}

static inline int transform_inverse(int transform) {
    return transform & MIRRORED ? transform : -transform & 3;
}

static inline void transform_column(int transform, int32_t *x, int32_t *z) {
    int32_t east = transform & MIRRORED ? -*x : *x, south = *z;
    int32_t sign = transform & 2 ? -1 : 1;
    *x = sign * (transform & 1 ? -south : east);
    *z = sign * (transform & 1 ? east : south);
}

/* The box is not empty. */
static inline stvm_box transform_box(int transform, stvm_box box) {
    transform_column(transform, &box.min[0], &box.min[2]);
    transform_column(transform, &box.max[0], &box.max[2]);
    return (stvm_box){{min32(box.min[0], box.max[0]), box.min[1], min32(box.min[2], box.max[2])},
                      {max32(box.min[0], box.max[0]), box.max[1], max32(box.min[2], box.max[2])}};
}

static inline int transform_side(int transform, int side) {
    return side > STVM_WEST ? side : ((transform & MIRRORED ? -side : side) + transform) & 3;
}

static inline int opposite_side(int side) {
    return side > STVM_WEST ? side ^ 1 : side ^ 2;
}

static inline int side_axis(int side) {
    return side > STVM_WEST ? AXIS_Y : side & 1 ? AXIS_X : AXIS_Z;
}

static inline int side_sign(int side) {
    return side == STVM_EAST || side == STVM_SOUTH || side == STVM_UP ? 1 : -1;
}

/* How far one step to that side goes along the axis. */
static inline int side_step(int side, int axis) {
    static const int8_t steps[STVM_NO_SIDE][3] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1},
                                                  {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    return steps[side][axis];
}

/* Where a piece stands in the world. */
typedef struct {
    int32_t origin[3];
    int transform;
} frame;

static inline stvm_box frame_box(const frame *at, stvm_box local) {
    return box_is_empty(&local) ? no_box()
                                : box_shift(transform_box(at->transform, local), at->origin);
}

#endif
