/* Before 1.13, the game worked out much of a block's look from its neighbours and stored none of
 * it: the corners of stairs, the arms of fences, half of each door. This puts it into states. */
#include <string.h>

#include "compiler/formats/voxel/legacy.h"
#include "compiler/support/sides.h"

enum {
    DOUBLE_PLANT = 175
};

typedef enum {
    OTHER,
    STAIRS,
    DOOR,
    PLANT,
    CHEST,
    GATE,
    FENCE,
    PANE,
    WALL
} family;

typedef struct {
    block_text text;
    family kind;
    int facing; /* an stvm_side */
    bool upper, cube;
    grid_cell renamed;
    grid_cell mended[16]; /* by what its neighbours decide; 0 until needed */
} old_block;

static const int step_x[] = {0, 1, 0, -1}, step_z[] = {-1, 0, 1, 0};

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

static bool has_state(const block_text *block, const char *key, const char *value) {
    const char *found = block_text_get(block, key);
    return found && !strcmp(found, value);
}

static grid_cell add_parts(voxel_grid *grid, block_text block) {
    return grid_add_named(grid, block_text_print(&grid->pool, &block));
}

static old_block describe(voxel_grid *grid, grid_cell cell, unsigned id) {
    static const char *const renames[][2] = {{"sign", "minecraft:oak_sign"},
                                             {"wall_sign", "minecraft:oak_wall_sign"},
                                             {"grass", "minecraft:short_grass"},
                                             {"stone_slab", "minecraft:smooth_stone_slab"},
                                             {"grass_path", "minecraft:dirt_path"}};
    static const char *const endings[] = {
        [STAIRS] = "_stairs", [DOOR] = "_door", [CHEST] = "chest", [GATE] = "_gate",
        [FENCE] = "_fence",   [PANE] = "_pane", [WALL] = "_wall"};
    old_block block = {.text = grid_block_parts(grid, cell), .cube = legacy_block_is_cube(id)};
    block_text *text = &block.text;
    for (size_t i = 0; i < COUNT_OF(renames); i++)
        if (is_vanilla(text->name, renames[i][0]))
            text->name = renames[i][1];
    if (is_vanilla(text->name, "cauldron")) {
        if (has_state(text, "level", "0"))
            text->state_count = 0;
        else
            text->name = "minecraft:water_cauldron";
    }
    for (family kind = STAIRS; id < 256 && kind <= WALL; kind++)
        if (endings[kind] && ends_with(text->name, endings[kind]))
            block.kind = kind;
    if (id == DOUBLE_PLANT || is_vanilla(text->name, "iron_bars"))
        block.kind = id == DOUBLE_PLANT ? PLANT : PANE;
    if (is_vanilla(text->name, "ender_chest"))
        block.kind = OTHER;
    for (int side = 0; side < 4; side++)
        if (has_state(text, "facing", side_name(side)))
            block.facing = side;
    block.upper = has_state(text, "half", "upper") || has_state(text, "half", "top");
    block.renamed = add_parts(grid, *text);
    return block;
}

typedef struct {
    voxel_grid *grid;
    const old_block *blocks;
    int32_t x, y, z;
} place;

static const old_block *beside(const place *at, int side) {
    return &at->blocks[grid_get(at->grid, at->x + step_x[side % 4], at->y,
                                at->z + step_z[side % 4])];
}

static bool is_level_stairs(const old_block *stairs, const old_block *other) {
    return other->kind == STAIRS && other->upper == stairs->upper;
}

/* An index into the shapes of stairs. A corner needs crosswise stairs in front or behind, and no
 * stairs that continue this one on the side that it would close. */
static unsigned stairs_shape(const place *at, const old_block *stairs) {
    for (int inner = 0; inner < 2; inner++) {
        const old_block *other = beside(at, stairs->facing + 2 * inner);
        if (!is_level_stairs(stairs, other) || other->facing % 2 == stairs->facing % 2)
            continue;
        const old_block *next = beside(at, other->facing + 2 * !inner);
        if (!is_level_stairs(stairs, next) || next->facing != stairs->facing)
            return 1 + 2 * inner + (other->facing == (stairs->facing + 1) % 4);
    }
    return 0;
}

/* A bit for each side that joins. */
static unsigned joined_sides(const place *at, const old_block *block) {
    unsigned joined = 0;
    for (int side = 0; side < 4; side++) {
        const old_block *other = beside(at, side);
        bool gate = other->kind == GATE && block->kind != PANE && other->facing % 2 != side % 2;
        bool kin =
            other->kind == block->kind && is_vanilla(other->text.name, "nether_brick_fence") ==
                                              is_vanilla(block->text.name, "nether_brick_fence");
        joined |= (unsigned)(other->cube || gate || kin) << side;
    }
    return joined;
}

/* 1 for the left half of a double chest, and 2 for the right. */
static unsigned chest_half(const place *at, const old_block *chest) {
    return beside(at, chest->facing + 1) == chest   ? 1
           : beside(at, chest->facing + 3) == chest ? 2
                                                    : 0;
}

static block_text with_outcome(arena *pool, const old_block *block, unsigned outcome) {
    static const char *const shapes[] = {"straight", "outer_left", "outer_right", "inner_left",
                                         "inner_right"};
    static const char *const halves[] = {"single", "left", "right"};
    static const char *const flags[] = {"false", "true"}, *const arms[] = {"none", "low"};
    if (block->kind == STAIRS)
        return block_text_set(pool, block->text, "shape", shapes[outcome]);
    if (block->kind == CHEST)
        return block_text_set(pool, block->text, "type", halves[outcome]);
    block_text text = block->text;
    for (int side = 0; side < 4; side++)
        text = block_text_set(pool, text, side_name(side),
                              (block->kind == WALL ? arms : flags)[outcome >> side & 1]);
    if (block->kind == WALL)
        text = block_text_set(pool, text, "up", flags[outcome != 5 && outcome != 10]);
    return text;
}

/* The lower half knows the kind, the facing and whether it is open; the upper one the hinge. */
static grid_cell join_halves(const place *at, const old_block *block) {
    const old_block *other =
        &at->blocks[grid_get(at->grid, at->x, at->y + (block->upper ? -1 : 1), at->z)];
    if (other->kind != block->kind || other->upper == block->upper)
        return block->renamed;
    const old_block *lower = block->upper ? other : block, *upper = block->upper ? block : other;
    arena *pool = &at->grid->pool, mark = *pool;
    block_text text = block_text_set(pool, lower->text, "half", block->upper ? "upper" : "lower");
    if (block->kind == DOOR) {
        text = block_text_set(pool, text, "hinge", block_text_get(&upper->text, "hinge"));
        text = block_text_set(pool, text, "powered", block_text_get(&upper->text, "powered"));
    }
    grid_cell cell = add_parts(at->grid, text);
    arena_rewind(pool, mark);
    return cell;
}

static grid_cell mend(const place *at, old_block *block) {
    if (block->kind == OTHER || block->kind == GATE)
        return block->renamed;
    if (block->kind == DOOR || block->kind == PLANT)
        return join_halves(at, block);
    unsigned outcome = block->kind == STAIRS  ? stairs_shape(at, block)
                       : block->kind == CHEST ? chest_half(at, block)
                                              : joined_sides(at, block);
    if (!block->mended[outcome])
        block->mended[outcome] = add_parts(at->grid, with_outcome(&at->grid->pool, block, outcome));
    return block->mended[outcome];
}

void mend_legacy_blocks(voxel_grid *grid, const uint16_t *ids) {
    size_t count = grid->blocks.count;
    old_block *blocks = ARENA_ARRAY(&grid->pool, old_block, count);
    for (size_t i = 1; i < count; i++)
        blocks[i] = describe(grid, (grid_cell)i, ids[i]);

    grid_cell *mended = ARENA_ARRAY(&grid->pool, grid_cell, grid_volume(grid));
    place at = {.grid = grid, .blocks = blocks};
    size_t i = 0;
    for (at.y = 0; at.y < grid->size[1]; at.y++)
        for (at.z = 0; at.z < grid->size[2]; at.z++)
            for (at.x = 0; at.x < grid->size[0]; at.x++, i++)
                mended[i] = mend(&at, &blocks[grid->cells[i]]);
    memcpy(grid->cells, mended, i * sizeof *mended);
}
