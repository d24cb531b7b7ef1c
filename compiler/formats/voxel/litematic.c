/* Litematica's schematics (.litematic): regions of cells packed into bits. */
#include <stdlib.h>

#include "compiler/formats/compression.h"
#include "compiler/formats/voxel/fields.h"
#include "compiler/formats/voxel/formats.h"
#include "compiler/scene/box.h"

typedef struct {
    int64_t anchor[3], min[3], size[3];
} region_box;

/* A negative size runs back from the anchor, and mirrors nothing. */
static region_box read_region_box(voxel_grid *grid, nbt region) {
    region_box box;
    require_triple(grid, region, "Position", box.anchor);
    require_triple(grid, region, "Size", box.size);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = box.anchor[axis] + smaller(box.size[axis] + 1, 0);
        box.size[axis] = llabs(box.size[axis]);
    }
    return box;
}

static int bits_for(size_t palette_size) {
    int bits = 2;
    while ((size_t)1 << bits < palette_size)
        bits++;
    return bits;
}

static void read_region_cells(voxel_grid *grid, nbt region, const region_box *box) {
    nbt states = require(grid, region, "BlockStatePalette", NBT_LIST);
    nbt longs = require(grid, region, "BlockStates", NBT_LONG_ARRAY);
    const grid_cell *palette = read_palette(grid, states);
    grid_cell air = grid_add_named(grid, "minecraft:air");
    size_t count = nbt_count(states), volume = grid_check_size(grid, box->size), next = 0;
    int bits = bits_for(count), held = 0;
    if (nbt_count(longs) < (volume * bits + 63) / 64)
        grid_fail(grid, "it is damaged: a region has too few blocks for its %zu cells", volume);

    uint64_t word = 0, mask = ((uint64_t)1 << bits) - 1;
    for (int64_t row = 0; volume && row < box->size[1] * box->size[2]; row++) {
        grid_cell *to = grid_at(grid, box->min[0], box->min[1] + row / box->size[2],
                                box->min[2] + row % box->size[2]);
        for (int64_t x = 0; x < box->size[0]; x++) {
            uint64_t index = word;
            if (held < bits) { /* an entry may straddle two longs */
                word = (uint64_t)nbt_integer(nbt_item(longs, next++));
                index |= word << held;
                word >>= bits - held;
                held += 64;
            } else {
                word >>= bits;
            }
            held -= bits;
            if ((index & mask) >= count)
                grid_fail(grid, "it is damaged: a block is not in its palette of %zu", count);
            /* Where regions overlap, air gives way. */
            if (!to[x] || palette[index & mask] != air)
                to[x] = palette[index & mask];
        }
    }
}

void read_litematic(voxel_grid *grid, nbt root) {
    nbt regions = require(grid, root, "Regions", NBT_COMPOUND);
    int64_t min[3] = {0}, size[3] = {0};
    bool first = true;
    for (nbt_cursor region = nbt_walk(regions); nbt_next(&region); first = false) {
        region_box box = read_region_box(grid, region.value);
        for (int axis = 0; axis < 3; axis++) {
            int64_t end = box.min[axis] + box.size[axis];
            end = first ? end : larger(end, min[axis] + size[axis]);
            min[axis] = first ? box.min[axis] : smaller(min[axis], box.min[axis]);
            size[axis] = end - min[axis];
        }
    }
    grid_resize(grid, size);
    read_data_version(grid, nbt_get(root, "MinecraftDataVersion"));

    bool has_ticks = false;
    for (nbt_cursor region = nbt_walk(regions); nbt_next(&region);) {
        region_box box = read_region_box(grid, region.value);
        for (int axis = 0; axis < 3; axis++) {
            box.min[axis] -= min[axis];
            box.anchor[axis] -= min[axis];
        }
        read_region_cells(grid, region.value, &box);
        read_objects(grid, &grid->block_entities, nbt_get(region.value, "TileEntities"), box.min);
        read_objects(grid, &grid->entities, nbt_get(region.value, "Entities"), box.anchor);
        has_ticks |= nbt_count(nbt_get(region.value, "PendingBlockTicks")) ||
                     nbt_count(nbt_get(region.value, "PendingFluidTicks"));
    }
    if (has_ticks)
        grid_note(grid, "its pending block updates have no equivalent and are left out");
}

/* Litematica wants air first in the palette, so the grid's own air moves there, and the cells that
 * hold nothing take its place. */
static void put_cells(compressor *packer, voxel_grid *grid, grid_cell air) {
    buffer *out = &packer->pending;
    grid_block block = grid->blocks.items[air];
    grid->blocks.items[air].name = "minecraft:structure_void";
    put_palette(out, grid, "BlockStatePalette", block.name);
    grid->blocks.items[air] = block;

    size_t volume = grid_volume(grid);
    int bits = bits_for(grid->blocks.count), held = 0;
    nbt_put_array(out, NBT_LONG_ARRAY, "BlockStates", (volume * bits + 63) / 64);
    uint64_t word = 0;
    for (size_t i = 0; i < volume; i++) {
        uint64_t index = grid->cells[i] == air ? 0 : grid->cells[i] ? grid->cells[i] : air;
        word |= index << held;
        held += bits;
        if (held >= 64) {
            put_big_endian(out, word, 8);
            held -= 64;
            word = index >> (bits - held);
            compressor_drain(packer);
        }
    }
    if (held)
        put_big_endian(out, word, 8);
}

static void put_metadata(buffer *out, const voxel_grid *grid, const char *name, grid_cell air) {
    uint32_t *counts = grid_census(grid);
    int64_t volume = (int64_t)grid_volume(grid);
    nbt_put_tag(out, NBT_COMPOUND, "Metadata");
    nbt_put_text(out, "Name", name);
    nbt_put_text(out, "Author", "structc");
    nbt_put_text(out, "Description", "");
    nbt_put_integer(out, NBT_INT, "RegionCount", 1);
    nbt_put_integer(out, NBT_INT, "TotalVolume", volume);
    nbt_put_integer(out, NBT_INT, "TotalBlocks", volume - counts[0] - counts[air]);
    nbt_put_integer(out, NBT_LONG, "TimeCreated", 0);
    nbt_put_integer(out, NBT_LONG, "TimeModified", 0);
    put_triple(out, NBT_COMPOUND, "EnclosingSize", grid->size);
    nbt_put_end(out);
    free(counts);
}

void write_litematic(voxel_grid *grid, const char *name, buffer *file) {
    grid_cell air = grid_add_named(grid, "minecraft:air");
    compressor packer;
    compressor_open(&packer, file, true, grid_volume(grid));
    buffer *out = &packer.pending;
    nbt_put_tag(out, NBT_COMPOUND, "");
    nbt_put_integer(out, NBT_INT, "Version", 6);
    nbt_put_integer(out, NBT_INT, "SubVersion", 1);
    nbt_put_integer(out, NBT_INT, "MinecraftDataVersion", MINECRAFT_DATA_VERSION);
    put_metadata(out, grid, name, air);

    nbt_put_tag(out, NBT_COMPOUND, "Regions");
    nbt_put_tag(out, NBT_COMPOUND, name);
    put_triple(out, NBT_COMPOUND, "Position", (int32_t[3]){0});
    put_triple(out, NBT_COMPOUND, "Size", grid->size);
    put_cells(&packer, grid, air);
    nbt_put_list(out, "TileEntities", NBT_COMPOUND, grid->block_entities.count);
    for (size_t i = 0; i < grid->block_entities.count; i++) {
        put_triple(out, NBT_COMPOUND, NULL, grid->block_entities.items[i].cell);
        put_object(out, &grid->block_entities.items[i], "id");
        nbt_put_end(out);
    }
    nbt_put_list(out, "Entities", NBT_COMPOUND, grid->entities.count);
    for (size_t i = 0; i < grid->entities.count; i++) {
        put_exact_position(out, "Pos", &grid->entities.items[i]);
        put_object(out, &grid->entities.items[i], "id");
        nbt_put_end(out);
    }
    nbt_put_list(out, "PendingBlockTicks", NBT_COMPOUND, 0);
    nbt_put_list(out, "PendingFluidTicks", NBT_COMPOUND, 0);
    nbt_put_end(out); /* the region, the regions, the root */
    nbt_put_end(out);
    nbt_put_end(out);
    compressor_close(&packer);
}
