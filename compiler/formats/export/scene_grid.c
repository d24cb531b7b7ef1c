/* Turns what structures wrote into a grid for the voxel writers. */
#include "compiler/formats/export/scene_grid.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/scene/failure.h"

typedef struct {
    const scene *view;
    stvm_box box;
    const char *const *names;
} conversion;

stvm_box scene_box(const scene *view) {
    stvm_box box = view->bounds;
    for (size_t i = 0; i < view->markers.count; i++)
        box = box_around(box, box_of_cell(view->markers.items[i].position));
    return box;
}

static grid_cell convert_block(voxel_grid *grid, const conversion *job, size_t index) {
    const stvm_block *block = &job->view->contents->blocks[index];
    if (!job->names) {
        bool is_air = !strcmp(block->shape, "none");
        return is_air ? 0 : grid_add(grid, (grid_block){.name = "", .color = block->color});
    }
    if (!job->names[index])
        grid_fail(grid, "the target has no block for %s", block->name);
    return grid_add_named(grid, job->names[index]);
}

static void convert(voxel_grid *grid, const void *input) {
    const conversion *job = input;
    const scene *view = job->view;
    const int32_t *min = job->box.min;
    grid_resize(grid, (int64_t[]){box_length(job->box, 0), box_length(job->box, 1),
                                  box_length(job->box, 2)});
    /* MagicaVoxel is right-handed, and should show what the engine does. */
    bool flips = !job->names && view->contents->left_handed;
    size_t count = view->contents->block_count + 1;
    grid_cell *cells = ARENA_ARRAY(&grid->pool, grid_cell, count);
    bool *known = ARENA_ARRAY(&grid->pool, bool, count);
    known[0] = true;
    for (int32_t y = 0; y < grid->size[1]; y++) {
        for (int32_t z = 0; z < grid->size[2]; z++) {
            grid_cell *row = grid_at(grid, 0, y, flips ? grid->size[2] - 1 - z : z);
            scene_get_row(view, min[0], min[1] + y, min[2] + z, grid->size[0], row);
            for (grid_cell *cell = row; cell < row + grid->size[0]; cell++) {
                if (!known[*cell])
                    cells[*cell] = convert_block(grid, job, *cell - 1);
                known[*cell] = true;
                *cell = cells[*cell];
            }
        }
    }
    if (job->names)
        add_markers(grid, view, min);
}

const char *grid_of_scene(voxel_grid *grid, const scene *view, stvm_box box,
                          const char *const *names) {
    return grid_try(grid, convert, &(conversion){view, box, names});
}

bool write_scene_voxels(const scene *view, const voxel_format *format, FILE *out,
                        stvm_error *error) {
    if (box_is_empty(view->bounds))
        return fail_with(error, "nothing was placed, so there is no %s to write", format->title);
    voxel_grid grid = {0};
    const char *const *names =
        format->target ? engine_names(view->contents, format->target, &grid.pool, error) : NULL;
    bool written = names || !format->target;
    scene cells_only = *view;
    if (!format->has_markers) {
        if (written && view->markers.count)
            fprintf(stderr, "structc: warning: a %s holds no markers; %zu are left out\n",
                    format->title, view->markers.count);
        cells_only.markers.count = 0;
    }
    buffer file = {0};
    const char *problem =
        written ? grid_of_scene(&grid, &cells_only, scene_box(&cells_only), names) : NULL;
    if (written && !problem)
        problem = write_voxels(&grid, format, view->title ? view->title : "structure", &file);
    if (problem)
        written = fail_with(error, "cannot write a %s: %s", format->title, problem);
    if (written)
        fwrite(file.items, 1, file.count, out);
    free(file.items);
    grid_free(&grid);
    return written;
}
