/* Writes a grid as the statements of a piece. */
#include "compiler/formats/source/body.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/formats/source/legend.h"
#include "compiler/formats/source/portable.h"
#include "compiler/formats/voxel/formats.h"
#include "compiler/scene/box.h"

enum {
    SMALL_LAYER = 48 * 48 /* up to here all layers are written whole, so that they line up */
};

typedef struct {
    source_writer *out;
    const body_style *style;
    voxel_grid *grid;
    legend_entry *entries; /* for each of the grid's blocks */
    const char *sunk;      /* the name for how many layers so far are left out; or NULL */
} body_writer;

bool load_grid(source_writer *out, const char *path, voxel_grid *grid) {
    out->file = path;
    grid->verbatim = out->verbatim;
    const char *problem = read_voxel_file(grid, path);
    return !problem || refuse_input(out, "%s", problem);
}

const char *block_value(source_writer *out, const char *name, const char *data) {
    const char *value = quote(&out->pool, name);
    if (!out->verbatim && is_vanilla(name, "structure_void"))
        return NULL;
    if (!out->verbatim && is_vanilla(name, "air"))
        value = "AIR";
    return data ? arena_format(&out->pool, "%s with (%s)", value, data) : value;
}

const char *color_role(source_writer *out, const grid_block *block) {
    return arena_format(&out->pool, "color_%06x", block->color);
}

static const char *styled_value(const body_writer *body, const char *name, const char *data) {
    const body_style *style = body->style;
    return style->value ? style->value(style->user, name, data)
                        : block_value(body->out, name, data);
}

static const char *variants_value(const body_writer *body, const grid_block *block) {
    buffer values = {0};
    for (size_t i = 0; i < body->grid->variant_count; i++) {
        const char *value = styled_value(body, block->variants[i], block->data);
        list_item(&values, "%s", value ? value : "KEEP");
    }
    arena *pool = &body->out->pool;
    return arena_format(pool, "nth((%s), palette)", keep_text(pool, &values));
}

static legend_entry describe(const body_writer *body, const grid_block *block) {
    arena *pool = &body->out->pool;
    if (body->grid->of_colors && !body->grid->verbatim) {
        const char *nearest = nearest_portable(body->out, block->color);
        const char *role = arena_format(pool, "$%s", color_role(body->out, block));
        return (legend_entry){.value = body->style->colors_as_roles ? role : nearest,
                              .name = nearest};
    }
    const char *value = block->variants ? variants_value(body, block)
                                        : styled_value(body, block->name, block->data);
    if (value && block->only_over_air)
        value = arena_format(pool, "%s over AIR", value);
    if (value && block->left_out)
        value = arena_format(pool, "[%s: %s]", percent(pool, 1 - (double)block->left_out / CERTAIN),
                             value);
    return (legend_entry){.value = value, .name = block->name};
}

/* Afterwards cells with the same value are the same, and those that place nothing are 0. */
static void write_legend(body_writer *body) {
    voxel_grid *grid = body->grid;
    size_t count = grid->blocks.count, used_count = 0;
    legend_entry *entries = body->entries = ARENA_ARRAY(&grid->pool, legend_entry, count);
    legend_entry **used = ARENA_ARRAY(&grid->pool, legend_entry *, count);
    grid_cell *merged = ARENA_ARRAY(&grid->pool, grid_cell, count);
    uint32_t *counts = grid_census(grid);
    map first_with = {0};
    bool changes = false;
    for (size_t i = 1; i < count; i++) {
        if (counts[i])
            entries[i] = describe(body, &grid->blocks.items[i]);
        if (entries[i].value) {
            map_entry *first = map_put(&first_with, entries[i].value, strlen(entries[i].value));
            if (!first->number) {
                first->number = i;
                used[used_count++] = &entries[i];
            }
            merged[i] = (grid_cell)first->number;
            entries[merged[i]].cell_count += counts[i];
        }
        changes |= counts[i] && merged[i] != i;
    }
    map_free(&first_with);
    free(counts);
    for (size_t i = 0, volume = grid_volume(grid); changes && i < volume; i++)
        if (grid->cells[i])
            grid->cells[i] = merged[grid->cells[i]];
    entries[0].key[0] = ' ';
    if (!body->style->follows_ground)
        put_legend(body->out, used, used_count);
}

/* The part of a layer to write: none of an empty one, and only the filled part of a sparse one. */
static stvm_box layer_part(const voxel_grid *grid, int32_t y) {
    stvm_box filled = EMPTY_BOX, whole = {{0, y, 0}, {grid->size[0] - 1, y, grid->size[2] - 1}};
    for (int32_t z = 0; z < grid->size[2]; z++) {
        const grid_cell *row = grid_at(grid, 0, y, z);
        int32_t first = 0, last = grid->size[0] - 1;
        while (first <= last && !row[first])
            first++;
        while (last > first && !row[last])
            last--;
        filled = box_around(filled, (stvm_box){{first, y, z}, {last, y, z}});
    }
    int64_t area = box_length(filled, 0) * box_length(filled, 2);
    int64_t whole_area = (int64_t)grid->size[0] * grid->size[2];
    return area && (whole_area <= SMALL_LAYER || area * 3 > whole_area) ? whole : filled;
}

static void write_row(const body_writer *body, const grid_cell *cells, size_t count) {
    buffer *text = &body->out->text;
    put_indent(body->out);
    VECTOR_RESERVE(*text, text->count + 4 * count + 2);
    char *to = text->items + text->count;
    *to++ = '"';
    for (size_t i = 0; i < count; i++)
        for (const char *key = body->entries[cells[i]].key; *key; key++)
            *to++ = *key;
    text->count = to - text->items;
    buffer_text(text, "\"\n");
}

static void write_layer(const body_writer *body, int32_t low, int32_t high) {
    stvm_box part = layer_part(body->grid, low);
    if (box_is_empty(part))
        return;
    arena *pool = &body->out->pool;
    const char *y = body->sunk ? arena_format(pool, "-%s", body->sunk) : NULL;
    const char *at =
        y || part.min[0] || part.min[2]
            ? arena_format(pool, " at (%d, %s, %d)", part.min[0], y ? y : "0", part.min[2])
            : "";
    open_body(body->out, "layer %s%s", range_text(pool, low, high), at);
    for (int32_t z = part.min[2]; z <= part.max[2]; z++)
        write_row(body, grid_at(body->grid, part.min[0], low, z), box_length(part, 0));
    close_body(body->out);
}

static void write_layer_by_chance(body_writer *body, int32_t y) {
    source_writer *out = body->out;
    double left_out = (double)body->grid->layers_left_out[y] / CERTAIN;
    const char *sunk = arena_format(&out->pool, "sunk_%d", y);
    if (!body->sunk)
        put_comment(out, "Some layers may be left out, and those above them then sink.");
    put_line(out, "let %s = %s%spick [%s: 0, %s: 1]", sunk, body->sunk ? body->sunk : "",
             body->sunk ? " + " : "", percent(&out->pool, 1 - left_out),
             percent(&out->pool, left_out));
    if (!box_is_empty(layer_part(body->grid, y))) {
        open_body(out, "if %s = %s", sunk, body->sunk ? body->sunk : "0");
        write_layer(body, y, y);
        close_body(out);
    }
    body->sunk = sunk;
}

static bool is_certain(const voxel_grid *grid, int32_t y) {
    return !grid->layers_left_out || !grid->layers_left_out[y];
}

static void write_layers(body_writer *body) {
    const voxel_grid *grid = body->grid;
    size_t bytes = (size_t)grid->size[0] * grid->size[2] * sizeof *grid->cells;
    for (int32_t low = 0, high = 0; low < grid->size[1]; low = ++high) {
        if (!is_certain(grid, low)) {
            write_layer_by_chance(body, low);
            continue;
        }
        while (high + 1 < grid->size[1] && is_certain(grid, high + 1) &&
               !memcmp(grid_at(grid, 0, low, 0), grid_at(grid, 0, high + 1, 0), bytes))
            high++;
        write_layer(body, low, high);
    }
}

/* Writes the largest rectangle of equal cells that starts there, and empties it. */
static void write_patch(const body_writer *body, int32_t x, int32_t y, int32_t z) {
    const voxel_grid *grid = body->grid;
    grid_cell *first = grid_at(grid, x, y, z), cell = *first;
    int32_t width = 1, depth = 1;
    while (grid_get(grid, x + width, y, z) == cell)
        width++;
    size_t bytes = width * sizeof cell;
    for (; z + depth < grid->size[2] && !memcmp(first, grid_at(grid, x, y, z + depth), bytes);
         depth++)
        memset(grid_at(grid, x, y, z + depth), 0, bytes);
    memset(first, 0, bytes);
    arena *pool = &body->out->pool;
    const char *lift = !y ? " - 1" : y == 1 ? "" : arena_format(pool, " + %d", y - 1);
    put_line(body->out, "{%s, %s, [SURFACE]%s, %s}", body->entries[cell].value,
             range_text(pool, x, x + width - 1), lift, range_text(pool, z, z + depth - 1));
}

/* A layer is level, so what follows the ground is written as entries. */
static void write_patches(const body_writer *body) {
    const int32_t *size = body->grid->size;
    for (int32_t row = 0; row < size[1] * size[2]; row++)
        for (int32_t x = 0; x < size[0]; x++)
            if (*grid_at(body->grid, x, row / size[2], row % size[2]))
                write_patch(body, x, row / size[2], row % size[2]);
}

static void write_connector(const body_writer *body, const jigsaw *joint) {
    if (body->style->connector) {
        body->style->connector(body->style->user, joint);
        return;
    }
    if (!is_vanilla(joint->pool, "empty"))
        put_note(body->out, "the pool '%s' is in a data pack, whose folder can be imported whole",
                 joint->pool);
    put_connector(body->out, joint, joint->aligned,
                  is_vanilla(joint->pool, "empty") ? ", pool: [none]" : "");
}

static void write_statements(voxel_grid *grid, const void *input) {
    body_writer body = *(const body_writer *)input;
    source_writer *out = body.out;
    size_t joint_count = 0;
    jigsaw *joints = ARENA_ARRAY(&grid->pool, jigsaw, grid->block_entities.count);
    for (size_t i = 0; i < grid->block_entities.count; i++)
        joint_count +=
            read_jigsaw(grid, &grid->block_entities.items[i], &grid->pool, &joints[joint_count]);
    const char *statements = settle_block_entities(out, grid);

    for (size_t i = 0; i < grid->notes.count; i++)
        put_note(out, "%s", grid->notes.items[i]);
    if ((body.style->claims_box || joint_count) && grid_volume(grid))
        put_line(out, "bounds: (0..%d, 0..%d, 0..%d)", grid->size[0] - 1, grid->size[1] - 1,
                 grid->size[2] - 1);
    if (grid->variant_count)
        put_line(out, "let palette = pick 0..%zu", grid->variant_count - 1);
    write_legend(&body);
    if (body.style->follows_ground)
        write_patches(&body);
    else
        write_layers(&body);
    for (size_t length; (length = strcspn(statements, "\n")); statements += length + 1)
        put_line(out, "%.*s", (int)length, statements);
    put_entities(out, grid);
    for (size_t i = 0; i < joint_count; i++)
        write_connector(&body, &joints[i]);
}

bool put_body(source_writer *out, voxel_grid *grid, const body_style *style) {
    const char *problem =
        grid_try(grid, write_statements, &(body_writer){.out = out, .style = style, .grid = grid});
    return !problem || refuse_input(out, "%s", problem);
}
