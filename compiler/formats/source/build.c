/* Writes one voxel file as a piece, and a structure that places it. */
#include "compiler/formats/source/build.h"

#include <string.h>

#include "compiler/formats/source/portable.h"
#include "compiler/scene/box.h"

enum {
    DEFAULT_SPACING = 64,
    USUAL_HEADROOM = 256 /* between the sea and the top of the default world */
};

static void put_color_theme(source_writer *out, const voxel_grid *grid, const char *name) {
    map written = {0};
    open_body(out, "theme %s", name);
    for (size_t i = 1; i < grid->blocks.count; i++) {
        const grid_block *block = &grid->blocks.items[i];
        if (!map_put(&written, &block->color, sizeof block->color)->number++)
            put_line(out, "%s = %s", color_role(out, block), nearest_portable(out, block->color));
    }
    close_body(out);
    put_gap(out);
    map_free(&written);
}

/* A block can be described once, so of several files the first gives its colour. */
static void describe_colors(source_writer *out, const voxel_grid *grid) {
    for (size_t i = 1; i < grid->blocks.count; i++) {
        const grid_block *block = &grid->blocks.items[i];
        if (!map_put(&out->names, block->name, strlen(block->name))->number++)
            put_line(out, "block \"%s\" { color: \"#%06x\" }", block->name, block->color);
    }
    put_gap(out);
}

bool put_build(source_writer *out, voxel_grid *grid, const char *title) {
    const char *name = new_name(out, title), *theme = NULL;
    if (grid->of_colors && grid->verbatim) {
        describe_colors(out, grid);
    } else if (grid->of_colors) {
        theme = new_name(out, arena_format(&out->pool, "%s_colors", name));
        put_color_theme(out, grid, theme);
    }

    open_body(out, "structure %s", name);
    if (grid->size[1] > USUAL_HEADROOM)
        put_note(
            out,
            "at %d cells high it passes the top of the default world; lower POS, or use --world-y",
            grid->size[1]);
    int64_t room = 2 * larger(grid->size[0], grid->size[2]);
    if (room > DEFAULT_SPACING)
        put_line(out, "spacing: %d", (int)(room + DEFAULT_SPACING - 1) & -DEFAULT_SPACING);
    if (theme)
        put_line(out, "theme: %s", theme);
    put_line(out, "COND: POS = HEIGHT { place %s }", name);
    close_body(out);
    put_gap(out);

    open_body(out, "piece %s", name);
    bool written = put_body(out, grid, &(body_style){.colors_as_roles = true});
    close_body(out);
    put_gap(out);
    return written;
}
