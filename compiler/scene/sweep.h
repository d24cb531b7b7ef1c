/* Generates an area, or one instance, chunk by chunk. */
#ifndef SCENE_SWEEP_H
#define SCENE_SWEEP_H

#include "compiler/scene/world.h"

#define MAX_SWEEP_COLUMNS (1LL << 40)
#define MAX_CHUNK_CELLS (1LL << 30)

/* Receives what structures wrote, in no fixed order, from one thread at a time. Returning false,
 * with the reason, ends the sweep. */
typedef struct {
    void *user;
    /* Cells eastward from `start`; those that are 0 were not written. */
    bool (*row)(void *user, const int32_t start[3], const scene_cell *cells, size_t count,
                stvm_error *error);
    bool (*marker)(void *user, const stvm_marker *marker, stvm_error *error);
} cell_sink;

/* Zero is the default of every member. */
typedef struct {
    int32_t chunk_size[3]; /* 16, the world's height, 16 */
    bool random_order;
    bool wide_ids; /* 32 bits, not 16 */
    int threads;
    void (*progress)(double share_done);
} sweep_options;

bool sweep_area(const world *host, stvm_box area, const sweep_options *options,
                const cell_sink *sink, stvm_error *error);
/* The instance is one that was placed. */
bool sweep_instance(const world *host, stvm_instance *instance, const cell_sink *sink,
                    stvm_error *error);

/* The same, into a finished scene. Free it even after a failure. */
bool scene_of_area(const world *host, stvm_box area, const sweep_options *options, scene *view,
                   stvm_error *error);
bool scene_of_instance(const world *host, stvm_instance *instance, scene *view, stvm_error *error);

#endif
