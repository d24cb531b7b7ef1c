/* MCEdit's and early WorldEdit's schematics (.schematic): a numeric id and four bits a cell. */
#include <stdlib.h>

#include "compiler/formats/voxel/fields.h"
#include "compiler/formats/voxel/formats.h"
#include "compiler/formats/voxel/legacy.h"

enum {
    ID_COUNT = 4096
};

typedef struct {
    const char *mod_names[ID_COUNT];
    bool noted[ID_COUNT];
    grid_cell cells[ID_COUNT][16];
    uint16_t id_of_cell[GRID_MAX_BLOCKS + 1];
} legacy_palette;

/* Schematica stores names with their ids, and MCEdit ids with their names. */
static void read_mod_names(voxel_grid *grid, nbt root, legacy_palette *palette) {
    nbt_cursor entry = nbt_walk(nbt_either(root, "SchematicaMapping", "BlockIDs"));
    while (entry.keyed && nbt_next(&entry)) {
        const char *key = nbt_text(entry.key, &grid->pool);
        const char *value = nbt_text(entry.value, &grid->pool);
        uint64_t id = value ? strtoul(key, NULL, 10) : (uint64_t)nbt_integer(entry.value);
        const char *name = value ? value : key;
        if (id > 255 && id < ID_COUNT)
            palette->mod_names[id] = name;
    }
}

static grid_cell add_block(voxel_grid *grid, legacy_palette *palette, unsigned id, unsigned data) {
    buffer *text = &grid->scratch;
    text->count = 0;
    if (!legacy_block_name(text, id, data)) {
        if (palette->mod_names[id]) {
            buffer_text(text, palette->mod_names[id]);
        } else {
            buffer_format(text, "legacy:%u", id);
            if (!palette->noted[id])
                grid_note(grid, "block id %u is not Minecraft's own, and is written \"%s\"", id,
                          text->items);
            palette->noted[id] = true;
        }
        if (data)
            buffer_format(text, "[data=%u]", data);
    }
    grid_cell cell = grid_add_named(grid, text->items);
    palette->id_of_cell[cell] = (uint16_t)id;
    return cell;
}

static const uint8_t *require_cells(voxel_grid *grid, nbt root, const char *key) {
    nbt array = require(grid, root, key, NBT_BYTE_ARRAY);
    if (nbt_count(array) != grid_volume(grid))
        grid_fail(grid, "it is damaged: its '%s' has %zu bytes for %zu cells", key,
                  nbt_count(array), grid_volume(grid));
    return nbt_bytes(array);
}

void read_schematic(voxel_grid *grid, nbt root) {
    size_t volume = read_schematic_size(grid, root);
    nbt materials = nbt_get(root, "Materials");
    if (materials.type == NBT_STRING && !nbt_equals(materials, "Alpha"))
        grid_note(grid, "its ids are those of '%s', but are read as Java Edition's",
                  nbt_text(materials, &grid->pool));
    legacy_palette *palette = ARENA_NEW(&grid->pool, legacy_palette);
    read_mod_names(grid, root, palette);

    const uint8_t *ids = require_cells(grid, root, "Blocks");
    const uint8_t *data = require_cells(grid, root, "Data");
    /* AddBlocks has the ids' upper four bits, two cells to a byte. WorldEdit puts the first cell in
     * the low half, and the editors that store names put it in the high half. */
    nbt added = nbt_get(root, "AddBlocks");
    const uint8_t *upper = nbt_bytes(added);
    size_t upper_count = upper ? 2 * nbt_count(added) : 0;
    size_t high_first = nbt_either(root, "SchematicaMapping", "BlockIDs").type != NBT_ABSENT;
    /* Early Schematica has them in Add, a byte a cell. */
    const uint8_t *whole = nbt_get(root, "Add").type ? require_cells(grid, root, "Add") : NULL;
    for (size_t i = 0; i < volume; i++) {
        unsigned id = ids[i] | (whole ? (whole[i] & 15) << 8 : 0);
        if (i < upper_count)
            id |= (upper[i / 2] >> 4 * ((i ^ high_first) & 1) & 15) << 8;
        grid_cell *cell = &palette->cells[id][data[i] & 15];
        if (!*cell)
            *cell = add_block(grid, palette, id, data[i] & 15);
        grid->cells[i] = *cell;
    }
    if (!grid->verbatim)
        mend_legacy_blocks(grid, palette->id_of_cell);
    read_objects(grid, &grid->block_entities, nbt_get(root, "TileEntities"), NULL);
    double corner[] = {nbt_real(nbt_get(root, "WEOriginX")), nbt_real(nbt_get(root, "WEOriginY")),
                       nbt_real(nbt_get(root, "WEOriginZ"))};
    read_world_entities(grid, nbt_get(root, "Entities"), corner);
}
