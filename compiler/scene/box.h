/* Arithmetic on boxes of cells. */
#ifndef SCENE_BOX_H
#define SCENE_BOX_H

#include "structvm.h"

#define EMPTY_BOX ((stvm_box){{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}})

static inline int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The divisor is positive. */
static inline int64_t divide_down(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* Orders cells by y, then z, then x. */
static inline int compare_cells(const int32_t a[3], const int32_t b[3]) {
    int axis = a[1] != b[1] ? 1 : a[2] != b[2] ? 2 : 0;
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static inline bool box_is_empty(stvm_box box) {
    return box.min[0] > box.max[0] || box.min[1] > box.max[1] || box.min[2] > box.max[2];
}

static inline int64_t box_length(stvm_box box, int axis) {
    return box_is_empty(box) ? 0 : (int64_t)box.max[axis] - box.min[axis] + 1;
}

static inline stvm_box box_of_cell(const int32_t at[3]) {
    return (stvm_box){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}};
}

static inline stvm_box box_overlap(stvm_box a, stvm_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = larger(a.min[axis], b.min[axis]);
        a.max[axis] = smaller(a.max[axis], b.max[axis]);
    }
    return a;
}

static inline stvm_box box_around(stvm_box a, stvm_box b) {
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = smaller(a.min[axis], b.min[axis]);
        a.max[axis] = larger(a.max[axis], b.max[axis]);
    }
    return a;
}

#endif
