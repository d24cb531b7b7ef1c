/* Lays buried structures bare. A hut that is sunk into a slope stays as it is, since that is what
 * its author needs to see; a structure is dug out when most of it lies under the ground. */
#include <math.h>
#include <stdlib.h>

#include "compiler/preview/diorama.h"

enum {
    UNSEEN,
    SURFACE,
    BURIED
};

/* The pit's floor is kept in sixteenths of a block, so that it can slope. */
enum {
    STEPS = 16,
    UNDUG = INT16_MAX * STEPS,
    SHEER = 2 * UNDUG,
    PIT_MARGIN = 2
};

typedef VECTOR(uint32_t) column_list;

static bool is_written(const column *here) {
    return here->written.low <= here->written.high;
}

static bool is_covered(const column *here) {
    return is_written(here) && here->written.high < here->ground_top - 1;
}

/* Marks the written columns that touch this one, directly or not. Returns the box around those that
 * are covered if they are the most, else an empty one. */
static stvm_box classify_group(diorama *land, uint32_t first, column_list *group) {
    stvm_box pit = EMPTY_BOX;
    size_t covered = 0;
    group->count = 0;
    land->columns[first].mark = SURFACE;
    VECTOR_PUSH(*group, first);
    for (size_t i = 0; i < group->count; i++) {
        int32_t x0 = group->items[i] % land->width, z0 = group->items[i] / land->width;
        const column *here = &land->columns[group->items[i]];
        if (is_covered(here)) {
            covered++;
            /* A bare cave needs its rock, so only its roof goes. */
            int32_t y = here->highest_visible == INT16_MIN ? here->written.high : here->written.low;
            pit = box_around(pit, box_of_cell((int32_t[]){x0, y, z0}));
        }
        for (int32_t z = larger(z0 - 1, 0); z <= smaller(z0 + 1, land->depth - 1); z++)
            for (int32_t x = larger(x0 - 1, 0); x <= smaller(x0 + 1, land->width - 1); x++) {
                column *near = &land->columns[z * land->width + x];
                if (near->mark == UNSEEN && is_written(near)) {
                    near->mark = SURFACE;
                    VECTOR_PUSH(*group, z * land->width + x);
                }
            }
    }
    bool buried = 2 * covered > group->count;
    for (size_t i = 0; buried && i < group->count; i++)
        land->columns[group->items[i]].mark = BURIED;
    return buried ? pit : EMPTY_BOX;
}

static void sink_floor(const diorama *land, int32_t *floor, stvm_box pit) {
    for (int32_t z = larger(pit.min[2] - PIT_MARGIN, 0);
         z <= smaller(pit.max[2] + PIT_MARGIN, land->depth - 1); z++)
        for (int32_t x = larger(pit.min[0] - PIT_MARGIN, 0);
             x <= smaller(pit.max[0] + PIT_MARGIN, land->width - 1); x++)
            floor[z * land->width + x] = smaller(floor[z * land->width + x], pit.min[1] * STEPS);
}

/* Carries the floor one way along a line of columns, rising by `rise` with each. */
static void extend_floor(int32_t *floor, ptrdiff_t stride, int32_t count, int32_t rise) {
    for (int32_t i = 1; i < count; i++)
        floor[i * stride] = smaller(floor[i * stride], floor[(i - 1) * stride] + rise);
}

/* The pit's far walls are sheer, and its near side rises no faster than the line of sight. */
static void dig_line(int32_t *floor, ptrdiff_t stride, int32_t count, double toward, int32_t rise) {
    int32_t *last = floor + (count - 1) * stride;
    extend_floor(floor, stride, count, toward > 0.01 ? rise : SHEER);
    extend_floor(last, -stride, count, toward < -0.01 ? rise : SHEER);
}

static void dig(diorama *land, int32_t *floor, const double viewer[3]) {
    /* Around one instance there is no other land worth keeping. */
    double level = viewer[0] * viewer[0] + viewer[2] * viewer[2];
    double slope = land->view->single || level < 0.01 ? 0 : STEPS * viewer[1] / level;
    for (int32_t z = 0; z < land->depth; z++)
        dig_line(floor + z * land->width, 1, land->width, viewer[0], slope * fabs(viewer[0]));
    for (int32_t x = 0; x < land->width; x++)
        dig_line(floor + x, land->width, land->depth, viewer[2], slope * fabs(viewer[2]));
    for (int32_t i = 0; i < land->width * land->depth; i++) {
        column *here = &land->columns[i];
        int32_t top = divide_down(floor[i], STEPS);
        if (here->mark != SURFACE) {
            here->ground_top = smaller(here->ground_top, top);
            here->water_top = smaller(here->water_top, top);
        }
    }
}

bool excavate(diorama *land, const double viewer[3]) {
    int32_t count = land->width * land->depth, *floor = NULL;
    column_list group = {0};
    bool any_on_surface = false;
    for (int32_t i = 0; i < count; i++) {
        if (land->columns[i].mark != UNSEEN || !is_written(&land->columns[i]))
            continue;
        stvm_box pit = classify_group(land, i, &group);
        any_on_surface |= box_is_empty(pit);
        if (box_is_empty(pit))
            continue;
        if (!floor) {
            floor = must_calloc(count, sizeof *floor);
            for (int32_t j = 0; j < count; j++)
                floor[j] = UNDUG;
        }
        sink_floor(land, floor, pit);
    }
    /* In a landscape with something to see, pits would only spoil it. */
    bool any = floor && (land->view->single || !any_on_surface);
    free(group.items);
    if (any)
        dig(land, floor, viewer);
    free(floor);
    return any;
}
