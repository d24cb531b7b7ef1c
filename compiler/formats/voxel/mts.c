/* Luanti's schematics (.mts): versions 1 to 4 in, 4 out. A node is a name, a byte that holds its
 * chance, and its param2. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/compression.h"
#include "compiler/formats/voxel/bytes.h"
#include "compiler/formats/voxel/formats.h"

enum {
    ALWAYS = 127,
    FORCED = 128
};

/* The engine places a node when its chance exceeds a number drawn from 1 to 127. */
static uint16_t chance_left_out(unsigned chance) {
    unsigned placed = chance ? chance - 1 : 0;
    return chance >= ALWAYS ? 0 : CERTAIN - (placed * CERTAIN + ALWAYS / 2) / ALWAYS;
}

typedef struct {
    unsigned version;
    const char **names;
    size_t name_count;
} node_table;

static grid_cell node_cell(voxel_grid *grid, const node_table *table, uint32_t node) {
    unsigned content = node >> 16, chance = node >> 8 & 255, param2 = node & 255;
    if (content >= table->name_count)
        grid_fail(grid, "it is damaged: a node is not among its %zu names", table->name_count);
    const char *name = table->names[content];
    if (!strcmp(name, "ignore")) {
        if (table->version == 1)
            return 0;
        name = "air"; /* as the engine reads it */
    }
    if (table->version == 1 && !chance)
        chance = 255;
    if (table->version < 4)
        chance >>= 1;
    if (!(chance & ALWAYS))
        return 0;

    const char *text = param2 ? arena_format(&grid->pool, "%s[param2=%u]", name, param2) : name;
    grid_block block = {.name = grid_block_name(grid, text)};
    if (!grid->verbatim) {
        block.left_out = chance_left_out(chance & ALWAYS);
        block.only_over_air = !(chance & FORCED);
    }
    return grid_add(grid, block);
}

static void read_nodes(voxel_grid *grid, const node_table *table) {
    size_t volume = grid_volume(grid), i = 0;
    if (grid->inflated.count != 4 * volume)
        grid_fail(grid, "it is damaged: it has %zu bytes of nodes for %zu cells",
                  grid->inflated.count, volume);
    const uint8_t *contents = (const uint8_t *)grid->inflated.items;
    const uint8_t *chances = contents + 2 * volume, *param2s = chances + volume;
    /* A small cache of the nodes last seen, each stored plus one. */
    struct {
        uint64_t node;
        grid_cell cell;
    } *seen = arena_alloc(&grid->pool, 4096 * sizeof *seen);
    for (int32_t z = 0; z < grid->size[2]; z++) {
        for (int32_t y = 0; y < grid->size[1]; y++) {
            grid_cell *row = grid_at(grid, 0, y, z);
            for (int32_t x = 0; x < grid->size[0]; x++, i++) {
                uint32_t node = (uint32_t)contents[2 * i] << 24 | contents[2 * i + 1] << 16 |
                                chances[i] << 8 | param2s[i];
                size_t slot = node * 2654435761u >> 20;
                if (seen[slot].node != node + 1ull) {
                    arena mark = grid->pool;
                    seen[slot].node = node + 1ull;
                    seen[slot].cell = node_cell(grid, table, node);
                    arena_rewind(&grid->pool, mark);
                }
                row[x] = seen[slot].cell;
            }
        }
    }
}

void read_mts(voxel_grid *grid, nbt root) {
    (void)root;
    byte_reader file = read_bytes_of(grid, &grid->file);
    take_bytes(&file, 4);
    node_table table = {.version = take_big_16(&file)};
    if (table.version < 1 || table.version > 4)
        grid_fail(grid, "it is a Luanti schematic of version %u; 1 to 4 can be read",
                  table.version);
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = take_big_16(&file);
    grid_resize(grid, size);

    const uint8_t *slices = table.version >= 3 ? take_bytes(&file, size[1]) : NULL;
    if (slices && !grid->verbatim) {
        grid->layers_left_out = ARENA_ARRAY(&grid->pool, uint16_t, size[1]);
        for (int64_t y = 0; y < size[1]; y++)
            grid->layers_left_out[y] = chance_left_out(slices[y] >> (table.version < 4));
    }
    table.name_count = take_big_16(&file);
    table.names = ARENA_ARRAY(&grid->pool, const char *, table.name_count);
    for (size_t i = 0; i < table.name_count; i++)
        table.names[i] = take_text(&file, take_big_16(&file));
    inflate_into_grid(grid, file.at, file.left);
    read_nodes(grid, &table);
}

/* Returns each block's node: its name's index, chance and param2. Appends the table of names. */
static const uint32_t *put_names(voxel_grid *grid, buffer *out) {
    uint32_t *nodes = ARENA_ARRAY(&grid->pool, uint32_t, grid->blocks.count);
    const char **names = ARENA_ARRAY(&grid->pool, const char *, grid->blocks.count);
    names[0] = "air"; /* with a chance of 0, where the grid holds nothing */
    for (size_t i = 1; i < grid->blocks.count; i++) {
        block_text block = grid_block_parts(grid, (grid_cell)i);
        const char *param2 = block_text_get(&block, "param2");
        if (block.state_count > (param2 != NULL) || strlen(block.name) > UINT16_MAX)
            grid_fail(grid, "'%s' is not a node of Luanti, which has no states but param2",
                      grid->blocks.items[i].name);
        names[i] = block.name;
        nodes[i] = (FORCED | ALWAYS) << 8 | (param2 ? strtoul(param2, NULL, 10) & 255 : 0);
    }
    map numbers = {0};
    grid->scratch.count = 0;
    for (size_t i = 0; i < grid->blocks.count; i++) {
        map_entry *known = map_put(&numbers, names[i], strlen(names[i]));
        if (!known->number) {
            known->number = numbers.count;
            put_big_endian(&grid->scratch, known->size, 2);
            buffer_text(&grid->scratch, names[i]);
        }
        nodes[i] |= (uint32_t)(known->number - 1) << 16;
    }
    put_big_endian(out, numbers.count, 2);
    buffer_append(out, grid->scratch.items, grid->scratch.count);
    map_free(&numbers);
    return nodes;
}

/* Writes `width` bytes of every node, from the bit `shift` up. */
static void put_plane(compressor *packer, const voxel_grid *grid, const uint32_t *nodes, int shift,
                      int width) {
    buffer *out = &packer->pending;
    for (int32_t z = 0; z < grid->size[2]; z++) {
        for (int32_t y = 0; y < grid->size[1]; y++) {
            VECTOR_RESERVE(*out, out->count + 2 * (size_t)grid->size[0]);
            char *to = out->items + out->count;
            const grid_cell *cell = grid_at(grid, 0, y, z);
            for (const grid_cell *end = cell + grid->size[0]; cell < end; cell++) {
                if (width == 2)
                    *to++ = (char)(nodes[*cell] >> (shift + 8));
                *to++ = (char)(nodes[*cell] >> shift);
            }
            out->count = to - out->items;
            compressor_drain(packer);
        }
    }
}

void write_mts(voxel_grid *grid, const char *name, buffer *out) {
    (void)name;
    buffer_text(out, "MTSM");
    put_big_endian(out, 4, 2);
    for (int axis = 0; axis < 3; axis++)
        put_big_endian(out, grid->size[axis], 2);
    for (int32_t y = 0; y < grid->size[1]; y++)
        put_big_endian(out, ALWAYS, 1);
    const uint32_t *nodes = put_names(grid, out);

    compressor packer;
    compressor_open(&packer, out, false, 4 * grid_volume(grid));
    put_plane(&packer, grid, nodes, 16, 2);
    put_plane(&packer, grid, nodes, 8, 1);
    put_plane(&packer, grid, nodes, 0, 1);
    compressor_close(&packer);
}
