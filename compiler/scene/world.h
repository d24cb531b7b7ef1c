/* A small engine for the runtime: a program on a terrain. It hands over blank chunks, so what comes
 * back is exactly what structures wrote. Ids are scene_cells.
 *
 *     world host;
 *     world_open(&host, program, terrain_default(), &error);
 *     stvm_generator_new(program, &host.options, &generator, &error);
 *     stvm_plan(generator, &request, &instance, &error);
 *     scene_of_instance(&host, instance, &view, &error);
 */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "compiler/scene/scene.h"

/* It must not move while it is open. Threads may share it. */
typedef struct {
    const stvm_program *program;
    const stvm_contents *contents;
    terrain ground;       /* its pixels are borrowed */
    stvm_options options; /* for generators; the path and the cache's size may be changed */
    map ids;              /* by block name */
    uint32_t ground_ids[GROUND_COUNT];
    int32_t biome_ids[BIOME_COUNT];
} world;

/* False past SCENE_MAX_BLOCKS. Close it either way. */
bool world_open(world *host, const stvm_program *program, terrain ground, stvm_error *error);
void world_close(world *host);
/* Changes the terrain's seed and the generator's. Free the generator's instances first. */
void world_set_seed(world *host, stvm_generator *generator, uint64_t seed);
/* The id of the bare terrain's block. */
uint32_t world_ground_id(const world *host, int32_t x, int32_t y, int32_t z);
/* All the cells of those columns. */
stvm_box world_columns(const world *host, int32_t x0, int32_t z0, int32_t x1, int32_t z1);

/* Takes a status of the runtime, and on false has the reason. */
bool runtime_succeeded(stvm_status status, stvm_error *error);
/* Plans each instance that reaches the area, in a fixed order. */
bool visit_instances(stvm_generator *generator, stvm_box area,
                     void (*visit)(void *user, const stvm_report *report), void *user,
                     stvm_error *error);

#endif
