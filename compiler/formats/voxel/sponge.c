/* Sponge schematics (.schem), as WorldEdit saves them: versions 1 to 3 in, version 2 out. */
#include <inttypes.h>
#include <stdlib.h>

#include "compiler/formats/compression.h"
#include "compiler/formats/voxel/fields.h"
#include "compiler/formats/voxel/formats.h"

enum {
    PALETTE_INDICES = 1 << 20 /* they may be the game's own, with gaps */
};

/* Gives 0 for an index that has no block. PaletteMax is often wrong, and is not needed. */
static grid_cell *read_indexed_palette(voxel_grid *grid, nbt palette, size_t *count) {
    for (nbt_cursor entry = nbt_walk(palette); nbt_next(&entry);) {
        uint64_t index = (uint64_t)nbt_integer(entry.value);
        if (!nbt_is_number(entry.value) || index >= PALETTE_INDICES)
            grid_fail(grid, "it is damaged: its palette has an impossible index");
        *count = index < *count ? *count : index + 1;
    }
    grid_cell *cells = ARENA_ARRAY(&grid->pool, grid_cell, *count);
    for (nbt_cursor entry = nbt_walk(palette); nbt_next(&entry);)
        cells[nbt_integer(entry.value)] = grid_add_named(grid, nbt_text(entry.key, &grid->pool));
    return cells;
}

static void read_cells(voxel_grid *grid, nbt palette_tag, nbt data) {
    size_t count = 0, volume = grid_volume(grid);
    const grid_cell *palette = read_indexed_palette(grid, palette_tag, &count);
    const uint8_t *at = nbt_bytes(data), *end = at + nbt_count(data);
    for (size_t i = 0; i < volume; i++) {
        uint64_t index = 0;
        int shift = 0;
        do {
            if (at == end)
                grid_fail(grid, "it is damaged: it has blocks for %zu of its %zu cells", i, volume);
            index |= (uint64_t)(*at & 127) << shift;
            shift += 7;
        } while (*at++ & 128 && shift < 35);
        if (index >= count || !palette[index])
            grid_fail(grid, "it is damaged: block %" PRIu64 " is not in its palette", index);
        grid->cells[i] = palette[index];
    }
    if (at != end)
        grid_fail(grid, "it is damaged: it has more blocks than its %zu cells", volume);
}

void read_sponge(voxel_grid *grid, nbt root) {
    int64_t version = nbt_integer(nbt_get(root, "Version"));
    if (version > 3)
        grid_fail(grid, "it is a Sponge schematic of version %" PRId64 "; 1 to 3 can be read",
                  version);
    read_schematic_size(grid, root);
    read_data_version(grid, nbt_get(root, "DataVersion"));

    nbt nested = nbt_get(root, "Blocks"), blocks = nested.type ? nested : root;
    if (nested.type || version < 3)
        read_cells(grid, require(grid, blocks, "Palette", NBT_COMPOUND),
                   require(grid, blocks, nested.type ? "Data" : "BlockData", NBT_BYTE_ARRAY));
    read_objects(grid, &grid->block_entities, nbt_either(blocks, "BlockEntities", "TileEntities"),
                 NULL);
    double corner[3] = {0};
    if (version < 3)
        read_position(nbt_get(root, "Offset"), corner);
    read_world_entities(grid, nbt_get(root, "Entities"), corner);
    if (nbt_either(root, "Biomes", "BiomeData").type)
        grid_note(grid, "its biomes have no equivalent and are left out");
}

static void put_cells(compressor *packer, voxel_grid *grid) {
    buffer *out = &packer->pending;
    uint32_t *counts = grid_census(grid);
    grid_cell nothing = counts[0] ? grid_add_named(grid, "minecraft:structure_void") : 0;
    size_t size = 0, volume = grid_volume(grid);
    for (size_t i = 0; i < volume; i++) {
        unsigned index = (grid->cells[i] ? grid->cells[i] : nothing) - 1;
        size += 1 + (index >= 1 << 7) + (index >= 1 << 14);
    }
    free(counts);

    nbt_put_integer(out, NBT_INT, "PaletteMax", (int64_t)grid->blocks.count - 1);
    nbt_put_tag(out, NBT_COMPOUND, "Palette");
    for (size_t i = 1; i < grid->blocks.count; i++)
        nbt_put_integer(out, NBT_INT, grid->blocks.items[i].name, (int64_t)i - 1);
    nbt_put_end(out);

    nbt_put_array(out, NBT_BYTE_ARRAY, "BlockData", size);
    for (size_t row = 0; row < volume; row += grid->size[0]) {
        VECTOR_RESERVE(*out, out->count + 3 * (size_t)grid->size[0]);
        char *to = out->items + out->count;
        for (size_t i = row; i < row + grid->size[0]; i++) {
            unsigned index = (grid->cells[i] ? grid->cells[i] : nothing) - 1;
            for (; index >= 128; index >>= 7)
                *to++ = (char)(index | 128);
            *to++ = (char)index;
        }
        out->count = to - out->items;
        compressor_drain(packer);
    }
}

void write_sponge(voxel_grid *grid, const char *name, buffer *file) {
    compressor packer;
    compressor_open(&packer, file, true, grid_volume(grid));
    buffer *out = &packer.pending;
    nbt_put_tag(out, NBT_COMPOUND, "Schematic");
    nbt_put_integer(out, NBT_INT, "Version", 2);
    nbt_put_integer(out, NBT_INT, "DataVersion", MINECRAFT_DATA_VERSION);
    nbt_put_tag(out, NBT_COMPOUND, "Metadata");
    nbt_put_text(out, "Name", name);
    nbt_put_integer(out, NBT_INT, "WEOffsetX", 0);
    nbt_put_integer(out, NBT_INT, "WEOffsetY", 0);
    nbt_put_integer(out, NBT_INT, "WEOffsetZ", 0);
    nbt_put_end(out);
    nbt_put_integer(out, NBT_SHORT, "Width", grid->size[0]);
    nbt_put_integer(out, NBT_SHORT, "Height", grid->size[1]);
    nbt_put_integer(out, NBT_SHORT, "Length", grid->size[2]);
    put_triple(out, NBT_INT_ARRAY, "Offset", (int32_t[3]){0});
    put_cells(&packer, grid);

    nbt_put_list(out, "BlockEntities", NBT_COMPOUND, grid->block_entities.count);
    for (size_t i = 0; i < grid->block_entities.count; i++) {
        put_triple(out, NBT_INT_ARRAY, "Pos", grid->block_entities.items[i].cell);
        put_object(out, &grid->block_entities.items[i], "Id");
        nbt_put_end(out);
    }
    nbt_put_list(out, "Entities", NBT_COMPOUND, grid->entities.count);
    for (size_t i = 0; i < grid->entities.count; i++) {
        put_exact_position(out, "Pos", &grid->entities.items[i]);
        put_object(out, &grid->entities.items[i], "Id");
        nbt_put_end(out);
    }
    nbt_put_end(out);
    compressor_close(&packer);
}
