/* The mapgen plants trees and flowers before structures are drawn. Those whose ground a structure
 * takes would be left on its floors or in the air, so they are found and removed. */
#include <stdlib.h>

#include "runtime/bindings/luanti/native/world.h"

enum {
    /* A crown reaches this far from its trunk, and above it. Those of bushes reach one node. */
    CROWN_RADIUS = 4,
    CROWN_HEIGHT = 6,
    SHELTER_RADIUS = 2
};

/* The arguments of `fell`, and what it keeps on the stack. */
enum {
    HEIGHTS = 2,
    PLANTED_IN, /* tells what to spare in a mapblock of older land */
    PLANTED     /* what it told last; nil for new land */
};

typedef struct felled_column {
    int32_t low, high; /* of what is to be cleared; it is empty if low > high */
    int32_t foot, top; /* of the plants that stand on taken ground */
    int32_t trunks;    /* how many nodes of those are */
    bool has_tree;
    bool taken;     /* a structure takes its ground */
    bool sheltered; /* it is under a tree that stays */
} felled_column;

typedef struct {
    world *in;
    stvm_box area; /* the mapchunk with its shell */
} search;

static felled_column *column_at(const search *job, int32_t x, int32_t z) {
    return &job->in->felled[column_index(&job->area, x, z)];
}

static plant_kind kind_at(const search *job, int32_t x, int32_t y, int32_t z) {
    land *map = &job->in->land;
    return map->traits[land_block(map, x, y, z)->now.content[mapblock_index(x, y, z)]].plant;
}

static void take_ground(const search *job, int32_t x, int32_t foot, int32_t z) {
    felled_column *column = column_at(job, x, z);
    column->taken = true;
    column->foot = foot;
    column->top = foot - 1;
    for (plant_kind kind;
         column->top < job->area.max[1] && (kind = kind_at(job, x, column->top + 1, z));
         column->top++) {
        column->trunks += kind == TRUNK;
        column->has_tree |= kind == TRUNK || kind == CROWN;
    }
    if (column->top >= foot) {
        column->low = foot;
        column->high = column->top;
    }
}

/* Three nodes of trunk on one another tell it from a root or a branch. */
static bool is_standing_trunk(const search *job, int32_t x, int32_t y, int32_t z) {
    int length = kind_at(job, x, y, z) == TRUNK;
    for (int step = -1; length && step <= 1; step += 2) {
        for (int i = 1; i <= 2 && kind_at(job, x, y + i * step, z) == TRUNK; i++)
            length++;
    }
    return length >= 3;
}

/* Trees stay where the ground is not taken. */
static void shelter_trees(const search *job, const stvm_box *columns, int32_t foot) {
    FOR_COLUMNS (x, z, *columns) {
        bool stands = false;
        /* A trunk of three nodes has one in every third layer. */
        for (int32_t y = foot; y <= foot + CROWN_HEIGHT && !column_at(job, x, z)->taken; y += 3)
            stands |= is_standing_trunk(job, x, y, z);
        stvm_box shelter = stands ? box_grow(cell_box(x, 0, z), SHELTER_RADIUS) : no_box();
        FOR_COLUMNS (east, south, shelter)
            column_at(job, east, south)->sheltered = true;
    }
}

static bool is_tall(const felled_column *tree) {
    return tree->trunks > 1;
}

static void clear_crown(const search *job, int32_t x, int32_t z) {
    const felled_column *tree = column_at(job, x, z);
    stvm_box crown = box_grow(cell_box(x, 0, z), is_tall(tree) ? CROWN_RADIUS : 1);
    stvm_box around = box_grow(crown, SHELTER_RADIUS);
    shelter_trees(job, &around, tree->foot);
    FOR_COLUMNS (east, south, crown) {
        felled_column *column = column_at(job, east, south);
        if (!column->sheltered) {
            column->low = min32(column->low, tree->foot);
            column->high = max32(column->high, tree->top + (is_tall(tree) ? CROWN_HEIGHT : 1));
        }
    }
}

static void reset(const search *job) {
    world *in = job->in;
    size_t area = box_area(&job->area);
    felled_column *columns = realloc(in->felled, area * sizeof *columns);
    if (!columns)
        raise_out_of_memory(in->lua);
    in->felled = columns;
    for (size_t i = 0; i < area; i++)
        columns[i] = (felled_column){.low = FAR_AWAY, .high = -FAR_AWAY};
}

static void take_all_ground(const search *job) {
    const world *in = job->in;
    const overlay *drawn = &in->overlay;
    for (int32_t i = 0; i < drawn->column_count; i++) {
        FOR_COLUMNS (x, z, drawn->touched[i]) {
            lua_rawgeti(in->lua, HEIGHTS, (int)column_index(&drawn->box, x, z) + 1);
            int32_t ground = (int32_t)lua_tointeger(in->lua, -1);
            lua_pop(in->lua, 1);
            if (ground >= in->mapgen.water_level && (overlay_id(drawn, x, ground, z) != BLANK ||
                                                     overlay_id(drawn, x, ground + 1, z) != BLANK))
                take_ground(job, x, ground + 1, z);
        }
    }
}

/* On older land only trees go. Leaves with a param2 are those that someone placed. */
static bool is_spared(const search *job, mapblock *block, int index, plant_kind kind) {
    lua_State *lua = job->in->lua;
    if (!lua_istable(lua, PLANTED))
        return lua_toboolean(lua, PLANTED);
    lua_pushfstring(lua, "%d", index + 1);
    lua_rawget(lua, PLANTED);
    bool planted = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return planted || kind == LOW_PLANT ||
           (kind == CROWN &&
            !land_holds(&job->in->land, block, index, block->now.content[index], 0));
}

static mapblock *begin_mapblock(const search *job, const stvm_box *box) {
    lua_State *lua = job->in->lua;
    lua_settop(lua, PLANTED_IN);
    if (box_contains(&job->in->overlay.box, box)) {
        lua_pushnil(lua);
    } else {
        lua_pushvalue(lua, PLANTED_IN);
        push_position(lua, box->min);
        lua_call(lua, 1, 1);
    }
    return land_block(&job->in->land, box->min[0], box->min[1], box->min[2]);
}

static void clear_mapblock(const search *job, const stvm_box *box) {
    land *map = &job->in->land;
    mapblock *block = NULL;
    FOR_COLUMNS (x, z, *box) {
        const felled_column *column = column_at(job, x, z);
        for (int32_t y = max32(column->low, box->min[1]); y <= min32(column->high, box->max[1]);
             y++) {
            block = block ? block : begin_mapblock(job, box);
            int index = mapblock_index(x, y, z);
            plant_kind kind = map->traits[block->now.content[index]].plant;
            if (kind && !is_spared(job, block, index, kind))
                land_set(map, block, index, job->in->air, 0);
        }
    }
}

static void clear_columns(const search *job) {
    stvm_box square;
    FOR_SQUARES (square, job->area, BLOCK_SIDE) {
        int32_t low = FAR_AWAY, high = -FAR_AWAY;
        FOR_COLUMNS (x, z, square) {
            low = min32(low, column_at(job, x, z)->low);
            high = max32(high, column_at(job, x, z)->high);
        }
        for (int32_t y = low & -BLOCK_SIDE; y <= min32(high, square.max[1]); y += BLOCK_SIDE) {
            stvm_box box = box_with_y(square, y, y + BLOCK_SIDE - 1);
            clear_mapblock(job, &box);
        }
    }
}

static int fell(lua_State *lua) {
    world *in = world_enter(lua);
    const search job = {in, box_grow(in->overlay.box, BLOCK_SIDE)};
    luaL_checktype(lua, HEIGHTS, LUA_TTABLE);
    luaL_checktype(lua, PLANTED_IN, LUA_TFUNCTION);
    reset(&job);
    take_all_ground(&job);
    /* A thick trunk goes whole, even if only a part of it is on taken ground. */
    FOR_COLUMNS (x, z, in->overlay.box) {
        stvm_box trunk = is_tall(column_at(&job, x, z)) ? box_grow(cell_box(x, 0, z), 1) : no_box();
        FOR_COLUMNS (east, south, trunk)
            column_at(&job, east, south)->taken = true;
    }
    FOR_COLUMNS (x, z, in->overlay.box) {
        if (column_at(&job, x, z)->has_tree)
            clear_crown(&job, x, z);
    }
    clear_columns(&job);
    return 0;
}

const luaL_Reg felling_methods[] = {{"fell", fell}, {NULL, NULL}};
