/* Turns what structures wrote into a grid for the voxel writers. */
#ifndef FORMATS_EXPORT_SCENE_GRID_H
#define FORMATS_EXPORT_SCENE_GRID_H

#include <stdio.h>

#include "compiler/formats/voxel/formats.h"
#include "compiler/scene/scene.h"

/* The name that a file for the target gives each of a program's blocks. A program that was compiled
 * for no target has its portable blocks mapped now. NULL, with the reason, if that cannot be. */
const char *const *engine_names(const stvm_contents *contents, const char *target, arena *pool,
                                stvm_error *error);

/* The box around the scene's cells and markers. */
stvm_box scene_box(const scene *view);
/* Fills a zeroed grid with that part of the scene. With NULL for `names` it takes colours, and
 * leaves out air and markers. Returns NULL, or what is wrong. */
const char *grid_of_scene(voxel_grid *grid, const scene *view, stvm_box box,
                          const char *const *names);
/* Adds the markers as block entities, in the order of their cells, and as entities. */
void add_markers(voxel_grid *grid, const scene *view, const int32_t corner[3]);

bool write_scene_voxels(const scene *view, const voxel_format *format, FILE *out,
                        stvm_error *error);

#endif
