/* Bedrock Edition's structure files (.mcstructure): two layers of indices, with z fastest. */
#include <stdlib.h>

#include "compiler/formats/source/text.h"
#include "compiler/formats/voxel/fields.h"
#include "compiler/formats/voxel/formats.h"

typedef struct {
    const grid_cell *cells;
    const char **as_second_layer; /* marker fields, made on first use */
    size_t count;
} bedrock_palette;

/* The second layer holds what shares a cell with a block, which is mostly water. */
static grid_cell share_cell(voxel_grid *grid, const bedrock_palette *palette, grid_cell first,
                            size_t second) {
    if (!palette->as_second_layer[second]) {
        const char *name = grid->blocks.items[palette->cells[second]].name;
        palette->as_second_layer[second] = grid_intern(
            grid, arena_format(&grid->pool, "second_layer: %s", quote(&grid->pool, name)));
    }
    grid_block block = grid->blocks.items[first];
    block.data = palette->as_second_layer[second];
    return grid_add(grid, block);
}

static void read_layer(voxel_grid *grid, nbt layer, const bedrock_palette *palette) {
    if (nbt_count(layer) != grid_volume(grid))
        grid_fail(grid, "it is damaged: it has %zu blocks for %zu cells", nbt_count(layer),
                  grid_volume(grid));
    size_t next = 0;
    for (int32_t x = 0; x < grid->size[0]; x++) {
        for (int32_t y = 0; y < grid->size[1]; y++) {
            grid_cell *cell = grid_at(grid, x, y, 0);
            for (int32_t z = 0; z < grid->size[2]; z++) {
                int64_t index = nbt_integer(nbt_item(layer, next++));
                if (index == -1)
                    continue;
                if ((uint64_t)index >= palette->count)
                    grid_fail(grid, "it is damaged: a block is not in its palette of %zu",
                              palette->count);
                grid_cell *to = cell + (size_t)z * grid->size[0];
                *to = *to ? share_cell(grid, palette, *to, index) : palette->cells[index];
            }
        }
    }
}

/* Keyed by the cell's index, in decimal. */
static void read_position_data(voxel_grid *grid, nbt entries) {
    bool has_ticks = false;
    for (nbt_cursor entry = nbt_walk(entries); entry.keyed && nbt_next(&entry);) {
        char *end;
        size_t index = strtoul(nbt_text(entry.key, &grid->pool), &end, 10);
        if (*end || index >= grid_volume(grid))
            grid_fail(grid, "it is damaged: it has data for a cell that is not there");
        size_t row = index / grid->size[2], x = row / grid->size[1];
        double at[] = {x, row % grid->size[1], index % grid->size[2]};
        nbt data = nbt_get(entry.value, "block_entity_data");
        if (data.type)
            grid_add_object(grid, &grid->block_entities, at,
                            nbt_text(nbt_get(data, "id"), &grid->pool), data);
        has_ticks |= nbt_count(nbt_get(entry.value, "tick_queue_data")) > 0;
    }
    if (has_ticks)
        grid_note(grid, "its pending block updates have no equivalent and are left out");
}

void read_mcstructure(voxel_grid *grid, nbt root) {
    int64_t size[3];
    require_triple(grid, root, "size", size);
    grid_resize(grid, size);
    nbt structure = require(grid, root, "structure", NBT_COMPOUND);
    nbt contents = nbt_get(nbt_get(structure, "palette"), "default");
    nbt states = contents.type ? require(grid, contents, "block_palette", NBT_LIST) : contents;
    bedrock_palette palette = {.cells = read_palette(grid, states), .count = nbt_count(states)};
    palette.as_second_layer = ARENA_ARRAY(&grid->pool, const char *, palette.count);

    nbt layers = require(grid, structure, "block_indices", NBT_LIST);
    if (nbt_count(layers) > 2)
        grid_fail(grid, "it is damaged: it has %zu layers of blocks", nbt_count(layers));
    nbt_cursor layer = nbt_walk(layers);
    for (bool first = true; nbt_next(&layer); first = false)
        if (nbt_count(layer.value) || (first && contents.type))
            read_layer(grid, layer.value, &palette);
    read_position_data(grid, nbt_get(contents, "block_position_data"));
    double corner[3] = {0};
    read_position(nbt_get(root, "structure_world_origin"), corner);
    read_world_entities(grid, nbt_get(structure, "entities"), corner);
}
