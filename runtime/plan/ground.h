/* The ground as an instance sees it: the bare terrain, reshaped by its own `level` passes. */
#ifndef STVM_GROUND_H
#define STVM_GROUND_H

#include "runtime/plan/plan.h"

typedef struct {
    stvm_generator *generator;
    plan *plan;
    bool
        met_unknown_height; /* it read as the origin's; while planning, that rejects the instance */
    const struct ground_history *history; /* or NULL */
} instance_view;

int32_t known_height(instance_view *view, int32_t height);
/* The first cell above the ground, as operation number `before` sees it. */
int32_t ground_at(instance_view *view, int32_t x, int32_t z, uint32_t before);
/* The same for many columns, on the scratch stack; NULL without memory. */
int32_t *ground_under(instance_view *view, const stvm_box *columns, uint32_t before);

/* Works the levels out once for columns that will be asked about often. It lasts as long as the
 * scratch memory that it takes; set `history` to NULL before releasing that. */
void remember_ground(instance_view *view, const stvm_box *columns);

/* How many cells of its blend lie between the level ground and the column; 0 on it. */
int32_t distance_from_level(const plan *of, const operation *level, int32_t x, int32_t z);
int32_t levelled_height(const plan *of, const operation *level, int32_t x, int32_t z,
                        int32_t height);

#endif
