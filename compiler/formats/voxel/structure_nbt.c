/* Minecraft's structure files (.nbt): a palette, and a list of the cells that are stored. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/compression.h"
#include "compiler/formats/voxel/fields.h"
#include "compiler/formats/voxel/formats.h"

/* The game draws one of several palettes for each placement, as for the wood of a shipwreck. */
static grid_cell *read_palettes(voxel_grid *grid, nbt palettes, size_t *count) {
    nbt_cursor palette = nbt_walk(palettes);
    *count = nbt_count(palette.value);
    size_t variant_count = nbt_count(palettes);
    while (nbt_next(&palette))
        if (!*count || palette.value.type != NBT_LIST || nbt_count(palette.value) != *count)
            grid_fail(grid, "it is damaged: its palettes differ in length");
    if (*count * variant_count > GRID_MAX_BLOCKS)
        grid_fail(grid, "its palettes are past the limit of 65,535 different blocks");

    const char **names = ARENA_ARRAY(&grid->pool, const char *, *count *variant_count);
    palette = nbt_walk(palettes);
    for (size_t variant = 0; nbt_next(&palette); variant++) {
        nbt_cursor state = nbt_walk(palette.value);
        for (size_t i = 0; nbt_next(&state); i++)
            names[i * variant_count + variant] = read_block_state(grid, state.value);
    }
    grid_cell *cells = ARENA_ARRAY(&grid->pool, grid_cell, *count);
    for (size_t i = 0; i < *count; i++, names += variant_count) {
        grid_block block = {.name = names[0]};
        for (size_t variant = 1; variant < variant_count && !grid->verbatim; variant++)
            if (names[variant] != names[0])
                block.variants = names;
        if (block.variants)
            grid->variant_count = variant_count;
        cells[i] = grid_add(grid, block);
    }
    if (grid->verbatim && variant_count > 1)
        grid_note(grid, "of its %zu palettes, a verbatim import takes the first", variant_count);
    return cells;
}

static void read_block(voxel_grid *grid, nbt block, const grid_cell *palette, size_t count) {
    nbt position = {0}, state = {0}, data = {0};
    for (nbt_cursor member = nbt_walk(block); nbt_next(&member);) {
        if (member.value.type == NBT_COMPOUND && nbt_equals(member.key, "nbt"))
            data = member.value;
        else if (member.value.type == NBT_INT && nbt_equals(member.key, "state"))
            state = member.value;
        else if (nbt_equals(member.key, "pos"))
            position = member.value;
    }
    if (!state.type || nbt_count(position) != 3)
        grid_fail(grid, "it is damaged: one of its blocks has no 'pos' or no 'state'");
    int64_t x = nbt_integer(nbt_item(position, 0)), y = nbt_integer(nbt_item(position, 1)),
            z = nbt_integer(nbt_item(position, 2));
    if (!grid_holds(grid, x, y, z))
        grid_fail(grid,
                  "it is damaged: the block at (%" PRId64 ", %" PRId64 ", %" PRId64
                  ") lies outside its size",
                  x, y, z);
    uint64_t index = (uint64_t)nbt_integer(state);
    if (index >= count)
        grid_fail(grid, "it is damaged: a block's state is not in its palette of %zu", count);
    *grid_at(grid, x, y, z) = palette[index];
    if (data.type)
        grid_add_object(grid, &grid->block_entities, (double[]){x, y, z},
                        nbt_text(nbt_get(data, "id"), &grid->pool), data);
}

void read_structure_nbt(voxel_grid *grid, nbt root) {
    int64_t size[3];
    require_triple(grid, root, "size", size);
    grid_resize(grid, size);
    read_data_version(grid, nbt_get(root, "DataVersion"));

    size_t count = nbt_count(nbt_get(root, "palette"));
    const grid_cell *palette =
        nbt_get(root, "palettes").type
            ? read_palettes(grid, require(grid, root, "palettes", NBT_LIST), &count)
            : read_palette(grid, require(grid, root, "palette", NBT_LIST));
    for (nbt_cursor block = nbt_walk(require(grid, root, "blocks", NBT_LIST)); nbt_next(&block);)
        read_block(grid, block.value, palette, count);

    for (nbt_cursor entity = nbt_walk(nbt_get(root, "entities")); nbt_next(&entity);) {
        double at[3];
        if (!read_position(nbt_either(entity.value, "pos", "blockPos"), at))
            grid_fail(grid, "it is damaged: one of its entities has no 'pos'");
        nbt data = nbt_get(entity.value, "nbt");
        grid_add_object(grid, &grid->entities, at, nbt_text(nbt_get(data, "id"), &grid->pool),
                        data);
    }
}

static void patch_int(char *at, uint32_t value) {
    memcpy(at, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

/* Block entities are in the order of their cells. */
static void put_blocks(compressor *packer, voxel_grid *grid) {
    buffer *out = &packer->pending, *model = &grid->scratch;
    model->count = 0;
    put_triple(model, NBT_LIST, "pos", (int32_t[3]){0});
    size_t x_offset = model->count - 12;
    nbt_put_integer(model, NBT_INT, "state", 0);
    nbt_put_end(model);

    const grid_cell *cell = grid->cells;
    size_t next = 0;
    for (int32_t row = 0; row < grid->size[1] * grid->size[2]; row++) {
        patch_int(model->items + x_offset + 4, row / grid->size[2]);
        patch_int(model->items + x_offset + 8, row % grid->size[2]);
        for (int32_t x = 0; x < grid->size[0]; x++, cell++) {
            if (!*cell)
                continue;
            buffer_append(out, model->items, model->count);
            patch_int(out->items + out->count - model->count + x_offset, x);
            patch_int(out->items + out->count - 5, *cell - 1);
            if (next == grid->block_entities.count)
                continue;
            const grid_object *object = &grid->block_entities.items[next];
            if (grid_at(grid, object->cell[0], object->cell[1], object->cell[2]) == cell) {
                out->count--;
                nbt_put_tag(out, NBT_COMPOUND, "nbt");
                put_object(out, object, "id");
                nbt_put_end(out);
                nbt_put_end(out);
                next++;
            }
        }
        compressor_drain(packer);
    }
}

void write_structure_nbt(voxel_grid *grid, const char *name, buffer *file) {
    (void)name;
    uint32_t *counts = grid_census(grid);
    size_t stored = grid_volume(grid) - counts[0];
    free(counts);

    compressor packer;
    compressor_open(&packer, file, true, stored * 36);
    buffer *out = &packer.pending;
    nbt_put_tag(out, NBT_COMPOUND, "");
    nbt_put_integer(out, NBT_INT, "DataVersion", MINECRAFT_DATA_VERSION);
    put_triple(out, NBT_LIST, "size", grid->size);
    put_palette(out, grid, "palette", NULL);
    nbt_put_list(out, "blocks", NBT_COMPOUND, stored);
    put_blocks(&packer, grid);

    nbt_put_list(out, "entities", NBT_COMPOUND, grid->entities.count);
    for (size_t i = 0; i < grid->entities.count; i++) {
        const grid_object *entity = &grid->entities.items[i];
        put_exact_position(out, "pos", entity);
        put_triple(out, NBT_LIST, "blockPos", entity->cell);
        nbt_put_tag(out, NBT_COMPOUND, "nbt");
        put_object(out, entity, "id");
        nbt_put_end(out);
        nbt_put_end(out);
    }
    nbt_put_end(out);
    compressor_close(&packer);
}
