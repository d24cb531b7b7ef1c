/* A box of blocks with their data. */
#include "compiler/formats/voxel/grid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STRAY_DISTANCE = 128 /* how far outside the grid an object may lie */
};

void grid_free(voxel_grid *grid) {
    free(grid->cells);
    free(grid->blocks.items);
    free(grid->block_entities.items);
    free(grid->entities.items);
    free(grid->notes.items);
    arena_free(&grid->pool);
    map_free(&grid->texts);
    map_free(&grid->block_numbers);
    free(grid->file.items);
    free(grid->inflated.items);
    free(grid->scratch.items);
    nbt_close(&grid->document);
    *grid = (voxel_grid){0};
}

const char *grid_try(voxel_grid *grid, void (*job)(voxel_grid *grid, const void *input),
                     const void *input) {
    jmp_buf escape;
    grid->escape = &escape;
    if (!setjmp(escape))
        job(grid, input);
    grid->escape = NULL;
    return grid->failure;
}

void grid_fail(voxel_grid *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    grid->failure = arena_vformat(&grid->pool, format, arguments);
    va_end(arguments);
    longjmp(*grid->escape, 1);
}

void grid_note(voxel_grid *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(grid->notes, arena_vformat(&grid->pool, format, arguments));
    va_end(arguments);
}

size_t grid_check_size(voxel_grid *grid, const int64_t size[3]) {
    const char *problem = NULL;
    for (int axis = 0; axis < 3; axis++) {
        if (size[axis] < 0)
            problem = "is negative";
        else if (size[axis] > GRID_MAX_SIDE)
            problem = "is past the limit of 32,767 cells a side";
    }
    if (!problem && size[0] * size[1] * size[2] > GRID_MAX_CELLS)
        problem = "is past the limit of 134,217,728 cells";
    if (problem)
        grid_fail(grid, "its size, %" PRId64 " x %" PRId64 " x %" PRId64 ", %s", size[0], size[1],
                  size[2], problem);
    return (size_t)(size[0] * size[1] * size[2]);
}

size_t grid_resize(voxel_grid *grid, const int64_t size[3]) {
    size_t volume = grid_check_size(grid, size);
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = volume ? (int32_t)size[axis] : 0;
    grid->cells = must_calloc(volume, sizeof *grid->cells);
    if (!grid->blocks.count)
        VECTOR_PUSH(grid->blocks, (grid_block){0});
    return volume;
}

const char *grid_intern(voxel_grid *grid, const char *text) {
    return map_put(&grid->texts, text, strlen(text))->key;
}

grid_cell grid_add(voxel_grid *grid, grid_block block) {
    map_entry *known = map_put(&grid->block_numbers, &block, sizeof block);
    if (!known->number) {
        if (grid->blocks.count > GRID_MAX_BLOCKS)
            grid_fail(grid, "it is past the limit of 65,535 different blocks");
        known->number = grid->blocks.count;
        VECTOR_PUSH(grid->blocks, block);
    }
    return (grid_cell)known->number;
}

const char *grid_block_name(voxel_grid *grid, const char *text) {
    arena mark = grid->pool;
    block_text parts;
    const char *problem = block_text_parse(&grid->pool, text, &parts);
    if (problem)
        grid_fail(grid, "'%.200s' is not a block: %s", text, problem);
    const char *name = grid_intern(grid, block_text_print(&grid->pool, &parts));
    arena_rewind(&grid->pool, mark);
    return name;
}

grid_cell grid_add_named(voxel_grid *grid, const char *text) {
    return grid_add(grid, (grid_block){.name = grid_block_name(grid, text)});
}

block_text grid_block_parts(voxel_grid *grid, grid_cell cell) {
    block_text parts = {.name = ""};
    if (cell)
        block_text_parse(&grid->pool, grid->blocks.items[cell].name, &parts);
    return parts;
}

void grid_add_object(voxel_grid *grid, grid_objects *to, const double at[3], const char *id,
                     nbt data) {
    grid_object object = {.id = id, .data = data};
    for (int axis = 0; axis < 3; axis++) {
        if (!(at[axis] > -STRAY_DISTANCE && at[axis] < grid->size[axis] + STRAY_DISTANCE)) {
            grid_note(grid, "the %s %s at (%g, %g, %g) lies far outside the build and is left out",
                      to == &grid->entities ? "entity" : "block entity", id ? id : "without an id",
                      at[0], at[1], at[2]);
            return;
        }
        object.cell[axis] = (int32_t)floor(at[axis]);
        object.within[axis] = at[axis] - object.cell[axis];
    }
    VECTOR_PUSH(*to, object);
}

uint32_t *grid_census(const voxel_grid *grid) {
    uint32_t *counts = must_calloc(grid->blocks.count, sizeof *counts);
    const grid_cell *end = grid->cells + grid_volume(grid);
    for (const grid_cell *run = grid->cells, *next = run; run < end; run = next) {
        while (next < end && *next == *run)
            next++;
        counts[*run] += next - run;
    }
    return counts;
}

bool is_vanilla(const char *text, const char *name) {
    if (!text)
        return false;
    if (!strncmp(text, "minecraft:", 10))
        text += 10;
    size_t length = strlen(name);
    return !strncmp(text, name, length) && (!text[length] || text[length] == '[');
}
