/* The methods that find the plants to be removed, and remove them. */
#include <stdlib.h>

#include "runtime/bindings/luanti/native/draft.h"
#include "runtime/bindings/luanti/native/world.h"

enum {
    /* A crown reaches this far from its trunk, and above it. Those of bushes reach one node. */
    CROWN_RADIUS = 4,
    CROWN_HEIGHT = 6,
    SHELTER_RADIUS = 2
};

/* What `find_plants` has on the stack. */
enum {
    HEIGHTS = 2,
    READ,     /* gives the content of the mapblock at a corner */
    CONTENTS, /* what that has given, by mapblock */
    CURRENT,  /* the last one used */
    CORNERS
};

typedef struct {
    lua_State *lua;
    felling *of;
    int current;
} search;

static felled_column *column_at(const felling *of, int32_t x, int32_t z) {
    return &of->columns[column_index(&of->area, x, z)];
}

static void turn_to_mapblock(search *in, int key, int32_t x, int32_t y, int32_t z) {
    lua_State *lua = in->lua;
    lua_rawgeti(lua, CONTENTS, key);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushvalue(lua, READ);
        push_position(lua, whole_mapblocks(cell_box(x, y, z)).min);
        lua_call(lua, 1, 1);
        luaL_checktype(lua, -1, LUA_TTABLE);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, CONTENTS, key);
    }
    lua_replace(lua, CURRENT);
    in->current = key;
}

static plant_kind kind_at(search *in, int32_t x, int32_t y, int32_t z) {
    const stvm_box *area = &in->of->area;
    if (!box_holds(area, x, y, z))
        return NO_PLANT;
    int key = (int)cell_index(area, x & -BLOCK_SIDE, y & -BLOCK_SIDE, z & -BLOCK_SIDE);
    if (key != in->current)
        turn_to_mapblock(in, key, x, y, z);
    return in->of->kind_of[(uint16_t)integer_element(in->lua, CURRENT, mapblock_index(x, y, z))];
}

static void take_ground(search *in, int32_t x, int32_t foot, int32_t z) {
    felled_column *column = column_at(in->of, x, z);
    column->taken = true;
    column->foot = foot;
    column->top = foot - 1;
    for (plant_kind kind; (kind = kind_at(in, x, column->top + 1, z)); column->top++) {
        column->trunks += kind == TRUNK;
        column->has_tree |= kind == TRUNK || kind == CROWN;
    }
    if (column->top >= foot) {
        column->low = foot;
        column->high = column->top;
    }
}

/* Three nodes of trunk on one another tell it from a root or a branch. */
static bool is_standing_trunk(search *in, int32_t x, int32_t y, int32_t z) {
    int length = kind_at(in, x, y, z) == TRUNK;
    for (int step = -1; length && step <= 1; step += 2) {
        for (int i = 1; i <= 2 && kind_at(in, x, y + i * step, z) == TRUNK; i++)
            length++;
    }
    return length >= 3;
}

/* Trees stay where the ground is not taken. */
static void shelter_trees(search *in, const stvm_box *columns, int32_t foot) {
    FOR_COLUMNS (x, z, *columns) {
        bool stands = false;
        /* A trunk of three nodes has one in every third layer. */
        for (int32_t y = foot; y <= foot + CROWN_HEIGHT && !column_at(in->of, x, z)->taken; y += 3)
            stands |= is_standing_trunk(in, x, y, z);
        stvm_box shelter = stands ? box_grow(cell_box(x, 0, z), SHELTER_RADIUS) : no_box();
        FOR_COLUMNS (east, south, shelter)
            column_at(in->of, east, south)->sheltered = true;
    }
}

static bool is_tall(const felled_column *tree) {
    return tree->trunks > 1;
}

static void clear_crown(search *in, int32_t x, int32_t z) {
    const felled_column *tree = column_at(in->of, x, z);
    stvm_box crown = box_grow(cell_box(x, 0, z), is_tall(tree) ? CROWN_RADIUS : 1);
    stvm_box around = box_grow(crown, SHELTER_RADIUS);
    shelter_trees(in, &around, tree->foot);
    FOR_COLUMNS (east, south, crown) {
        felled_column *column = column_at(in->of, east, south);
        if (!column->sheltered) {
            column->low = min32(column->low, tree->foot);
            column->high = max32(column->high, tree->top + (is_tall(tree) ? CROWN_HEIGHT : 1));
        }
    }
}

static void reset(world *in) {
    felling *of = &in->felling;
    stvm_box area = box_grow(in->overlay.box, BLOCK_SIDE);
    if (!of->columns || box_area(&area) != box_area(&of->area)) {
        free(of->columns);
        of->columns = malloc(box_area(&area) * sizeof *of->columns);
    }
    if (!of->columns) {
        world_check(in, STVM_ERROR_MEMORY);
        return;
    }
    of->area = area;
    for (size_t i = 0; i < box_area(&area); i++)
        of->columns[i] = (felled_column){.low = FAR_AWAY, .high = -FAR_AWAY};
}

static void take_all_ground(search *job, const world *in) {
    const overlay *drawn = &in->overlay;
    for (int32_t i = 0; i < drawn->column_count; i++) {
        FOR_COLUMNS (x, z, drawn->touched[i]) {
            int column = (int)column_index(&drawn->box, x, z) + 1;
            int32_t ground = (int32_t)integer_element(job->lua, HEIGHTS, column);
            if (ground >= in->mapgen.water_level && (overlay_id(drawn, x, ground, z) != BLANK ||
                                                     overlay_id(drawn, x, ground + 1, z) != BLANK))
                take_ground(job, x, ground + 1, z);
        }
    }
}

static void list_mapblocks(lua_State *lua, const felling *of) {
    stvm_box square;
    FOR_SQUARES (square, of->area, BLOCK_SIDE) {
        uint32_t layers = 0;
        FOR_COLUMNS (x, z, square) {
            const felled_column *column = column_at(of, x, z);
            int32_t high = min32(column->high, of->area.max[1]);
            for (int32_t y = column->low & -BLOCK_SIDE; y <= high; y += BLOCK_SIDE)
                layers |= 1U << (y - of->area.min[1]) / BLOCK_SIDE;
        }
        for (int32_t y = of->area.min[1]; layers; layers >>= 1, y += BLOCK_SIDE) {
            if (layers & 1) {
                push_position(lua, (int32_t[]){square.min[0], y, square.min[2]});
                append(lua, CORNERS);
            }
        }
    }
}

static int find_plants(lua_State *lua) {
    world *in = world_enter(lua);
    search job = {lua, &in->felling, -1};
    luaL_checktype(lua, HEIGHTS, LUA_TTABLE);
    luaL_checktype(lua, READ, LUA_TFUNCTION);
    lua_settop(lua, READ);
    for (int table = CONTENTS; table <= CORNERS; table++)
        lua_newtable(lua);
    reset(in);
    take_all_ground(&job, in);
    /* A thick trunk goes whole, even if only a part of it is on taken ground. */
    FOR_COLUMNS (x, z, in->overlay.box) {
        stvm_box trunk =
            is_tall(column_at(job.of, x, z)) ? box_grow(cell_box(x, 0, z), 1) : no_box();
        FOR_COLUMNS (east, south, trunk)
            column_at(job.of, east, south)->taken = true;
    }
    FOR_COLUMNS (x, z, in->overlay.box) {
        if (column_at(job.of, x, z)->has_tree)
            clear_crown(&job, x, z);
    }
    list_mapblocks(lua, job.of);
    return 1;
}

enum {
    DRAFT = 2,
    PLANTED
};

/* On older land only trees go. Leaves with a param2 are those that someone placed. */
static bool is_spared(const draft *in, int index, plant_kind kind) {
    lua_State *lua = in->lua;
    if (!lua_istable(lua, PLANTED))
        return lua_toboolean(lua, PLANTED);
    lua_pushfstring(lua, "%d", index);
    lua_rawget(lua, PLANTED);
    bool planted = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return planted || kind == LOW_PLANT ||
           (kind == CROWN && integer_element(lua, in->param2, index));
}

static int remove_plants(lua_State *lua) {
    const felling *of = &world_enter(lua)->felling;
    lua_settop(lua, PLANTED);
    draft block = draft_open(lua, DRAFT);
    luaL_argcheck(lua, of->columns && box_contains(&of->area, &block.box), DRAFT,
                  "was not searched");
    FOR_COLUMNS (x, z, block.box) {
        const felled_column *column = column_at(of, x, z);
        int32_t high = min32(column->high, block.box.max[1]);
        for (int32_t y = max32(column->low, block.box.min[1]); y <= high; y++) {
            int index = mapblock_index(x, y, z);
            plant_kind kind = of->kind_of[(uint16_t)integer_element(lua, block.content, index)];
            if (kind && !is_spared(&block, index, kind))
                draft_set(&block, index, of->air, 0);
        }
    }
    draft_close(&block);
    return 0;
}

static int set_plants(lua_State *lua) {
    enum {
        KINDS = 2,
        AIR
    };
    felling *of = &world_enter(lua)->felling;
    luaL_checktype(lua, KINDS, LUA_TTABLE);
    of->air = luaL_checkint(lua, AIR);
    for (int id = 0; id <= UINT16_MAX; id++)
        of->kind_of[id] = (uint8_t)integer_element(lua, KINDS, id);
    return 0;
}

const luaL_Reg felling_methods[] = {{"set_plants", set_plants},
                                    {"find_plants", find_plants},
                                    {"remove_plants", remove_plants},
                                    {NULL, NULL}};
