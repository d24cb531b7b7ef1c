/* Structures are drawn on a blank overlay, and only the mapblocks that they touch cross into Lua.
 */
#include <stdlib.h>
#include <string.h>

#include "runtime/bindings/luanti/native/world.h"

enum {
    BLOCK_SIDE = 16,
    MAX_DRAWN_SIDE = 256,
    CONTENT_BITS = 16,
    CARE_SHIFT = 24,
    CONSTRUCTED = 1,
    LIQUID = 2
};

static const uint32_t BLANK = UINT32_MAX;

static bool needs_care(uint32_t id) {
    return id >> CARE_SHIFT == CONSTRUCTED || id >> CARE_SHIFT == LIQUID;
}

static bool is_empty(const stvm_box *box) {
    return box->min[0] > box->max[0] || box->min[1] > box->max[1] || box->min[2] > box->max[2];
}

static int64_t side_of(const stvm_box *box, int axis) {
    return (int64_t)box->max[axis] - box->min[axis] + 1;
}

static void join(stvm_box *box, const stvm_box *other) {
    if (is_empty(box))
        *box = *other;
    for (int axis = 0; axis < 3 && !is_empty(other); axis++) {
        box->min[axis] = other->min[axis] < box->min[axis] ? other->min[axis] : box->min[axis];
        box->max[axis] = other->max[axis] > box->max[axis] ? other->max[axis] : box->max[axis];
    }
}

static stvm_box drawn_part(const world *in, stvm_box box) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = in->drawn.min[axis] > box.min[axis] ? in->drawn.min[axis] : box.min[axis];
        box.max[axis] = in->drawn.max[axis] < box.max[axis] ? in->drawn.max[axis] : box.max[axis];
    }
    return box;
}

static ptrdiff_t index_in(const stvm_box *box, int32_t x, int32_t y, int32_t z) {
    return ((z - box->min[2]) * side_of(box, 1) + y - box->min[1]) * side_of(box, 0) + x -
           box->min[0];
}

static uint32_t *cell_at(const world *in, int32_t x, int32_t y, int32_t z) {
    return in->overlay + index_in(&in->drawn, x, y, z);
}

/* Draws the planned instance, or else the world's own. Gives the box that was touched. */
static stvm_box run(world *in, const stvm_chunk *chunk, bool planned) {
    stvm_box touched = {.min = {1}};
    if (planned && in->instance)
        world_check(in, stvm_instance_draw(in->instance, chunk, &touched));
    for (const pack *each = in->packs; each && !planned; each = each->next) {
        stvm_box own;
        world_check(in, stvm_generate(each->generator, chunk, &own));
        join(&touched, &own);
    }
    return touched;
}

/* While drawing, the lists of markers and of zones are at these places on the stack. */
enum {
    MARKERS = 5,
    ZONES
};

static void append_marker(void *user, const stvm_marker *marker) {
    push_marker(((world *)user)->lua, marker);
    append(((world *)user)->lua, MARKERS);
}

static void append_zone(void *user, const stvm_zone *zone) {
    push_zone(((world *)user)->lua, zone);
    append(((world *)user)->lua, ZONES);
}

static uint32_t tell_terrain(void *user, int32_t x, int32_t y, int32_t z) {
    world *in = user;
    world_call(in, "node_id", (int32_t[]){x, y, z}, 3);
    uint32_t id = lua_isnumber(in->lua, -1) ? (uint32_t)lua_tointeger(in->lua, -1) : BLANK;
    lua_pop(in->lua, 1);
    return id;
}

static void blank_overlay(world *in, const stvm_box *box) {
    size_t volume = side_of(box, 0) * side_of(box, 1) * side_of(box, 2);
    if (volume > in->capacity) {
        free(in->overlay);
        in->overlay = malloc(volume * sizeof *in->overlay);
        in->capacity = in->overlay ? volume : 0;
    }
    if (!in->overlay) {
        world_check(in, STVM_ERROR_MEMORY);
        return;
    }
    memset(in->overlay, 0xff, volume * sizeof *in->overlay);
    in->drawn = *box;
}

static int draw(lua_State *lua) {
    enum {
        GENERATE,
        REDRAW,
        PLACE
    };
    static const char *const modes[] = {"generate", "redraw", "place", NULL};
    world *in = world_enter(lua);
    stvm_chunk chunk = {.box = check_box(lua, 2, 3), .id_bits = 32, .user = in, .blank_id = BLANK};
    int mode = luaL_checkoption(lua, 4, NULL, modes);
    for (int axis = 0; axis < 3; axis++)
        luaL_argcheck(lua, side_of(&chunk.box, axis) <= MAX_DRAWN_SIDE, 3, "the box is too large");
    in->drawn = (stvm_box){.min = {1}};
    chunk.box = run(in, &chunk, mode == PLACE);
    lua_settop(lua, MARKERS - 1);
    lua_newtable(lua);
    lua_newtable(lua);
    if (is_empty(&chunk.box))
        return 2;
    blank_overlay(in, &chunk.box);
    chunk.cells = in->overlay;
    chunk.stride[0] = 1;
    chunk.stride[1] = side_of(&chunk.box, 0);
    chunk.stride[2] = chunk.stride[1] * side_of(&chunk.box, 1);
    if (mode != REDRAW) {
        chunk.on_marker = append_marker;
        chunk.on_zone = append_zone;
        chunk.terrain_id = tell_terrain;
    }
    run(in, &chunk, mode == PLACE);
    return 2;
}

static int find_reach(lua_State *lua) {
    world *in = world_enter(lua);
    stvm_chunk chunk = {.box = check_box(lua, 2, 3), .id_bits = 32};
    stvm_box touched = run(in, &chunk, lua_toboolean(lua, 4));
    push_position(lua, touched.min);
    push_position(lua, touched.max);
    return is_empty(&touched) ? 0 : 2;
}

static stvm_box block_at(int32_t x, int32_t y, int32_t z) {
    return (stvm_box){{x, y, z}, {x + BLOCK_SIDE - 1, y + BLOCK_SIDE - 1, z + BLOCK_SIDE - 1}};
}

static uint32_t id_at(const world *in, int32_t x, int32_t y, int32_t z) {
    stvm_box cell = drawn_part(in, (stvm_box){{x, y, z}, {x, y, z}});
    return is_empty(&cell) ? BLANK : *cell_at(in, x, y, z);
}

static bool is_still_liquid(const world *in, int32_t x, int32_t y, int32_t z) {
    uint32_t id = *cell_at(in, x, y, z);
    return id >> CARE_SHIFT == LIQUID && id_at(in, x, y - 1, z) == id &&
           id_at(in, x - 1, y, z) == id && id_at(in, x + 1, y, z) == id &&
           id_at(in, x, y, z - 1) == id && id_at(in, x, y, z + 1) == id;
}

/* Gives how many cells of the box are drawn. Those that want a callback go on the list. */
static int32_t survey_box(world *in, const stvm_box *box, int list) {
    int32_t count = 0;
    for (int32_t z = box->min[2]; z <= box->max[2]; z++) {
        for (int32_t y = box->min[1]; y <= box->max[1]; y++) {
            const uint32_t *cell = cell_at(in, box->min[0], y, z);
            int32_t wanting = 0;
            for (int32_t i = 0; i <= box->max[0] - box->min[0]; i++) {
                count += cell[i] != BLANK;
                wanting += needs_care(cell[i]);
            }
            for (int32_t x = box->min[0]; wanting && x <= box->max[0]; x++, cell++) {
                if (needs_care(*cell) && !is_still_liquid(in, x, y, z)) {
                    push_position(in->lua, (int32_t[]){x, y, z});
                    append(in->lua, list);
                }
            }
        }
    }
    return count;
}

static int survey(lua_State *lua) {
    enum {
        BLOCKS = 2,
        CALLBACKS
    };
    world *in = world_enter(lua);
    const stvm_box *drawn = &in->drawn;
    lua_Integer total = 0;
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_newtable(lua);
    int32_t top = drawn->max[1] & -BLOCK_SIDE;
    for (int32_t y = top; y + BLOCK_SIDE > drawn->min[1] && !is_empty(drawn); y -= BLOCK_SIDE) {
        for (int32_t z = drawn->min[2] & -BLOCK_SIDE; z <= drawn->max[2]; z += BLOCK_SIDE) {
            for (int32_t x = drawn->min[0] & -BLOCK_SIDE; x <= drawn->max[0]; x += BLOCK_SIDE) {
                stvm_box part = drawn_part(in, block_at(x, y, z));
                int32_t count = survey_box(in, &part, CALLBACKS);
                total += count;
                if (count) {
                    push_position(lua, (int32_t[]){x, y, z});
                    append(lua, BLOCKS);
                }
            }
        }
    }
    lua_pushinteger(lua, total);
    return 3;
}

/* The cell that the second argument names, if anything may be drawn there. */
static uint32_t *check_cell(world *in) {
    stvm_box cell = drawn_part(in, check_box(in->lua, 2, 2));
    return is_empty(&cell) ? NULL : cell_at(in, cell.min[0], cell.min[1], cell.min[2]);
}

static int is_drawn(lua_State *lua) {
    const uint32_t *cell = check_cell(world_enter(lua));
    lua_pushboolean(lua, cell && *cell != BLANK);
    return 1;
}

static int erase(lua_State *lua) {
    uint32_t *cell = check_cell(world_enter(lua));
    if (cell)
        *cell = BLANK;
    return 0;
}

/* Gives whether the element had another value. */
static bool store(lua_State *lua, int array, int index, uint32_t value) {
    lua_rawgeti(lua, array, index);
    bool differs = (uint32_t)lua_tointeger(lua, -1) != value;
    lua_pop(lua, 1);
    if (differs) {
        lua_pushinteger(lua, value);
        lua_rawseti(lua, array, index);
    }
    return differs;
}

static int merge(lua_State *lua) {
    enum {
        CONTENT = 3,
        PARAM2
    };
    world *in = world_enter(lua);
    stvm_box corner = check_box(lua, 2, 2);
    stvm_box area = block_at(corner.min[0], corner.min[1], corner.min[2]),
             part = drawn_part(in, area);
    luaL_checktype(lua, CONTENT, LUA_TTABLE);
    luaL_checktype(lua, PARAM2, LUA_TTABLE);
    int changed[BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE], count = 0;
    for (int32_t z = part.min[2]; z <= part.max[2] && !is_empty(&part); z++) {
        for (int32_t y = part.min[1]; y <= part.max[1]; y++) {
            const uint32_t *cell = cell_at(in, part.min[0], y, z);
            int index = (int)index_in(&area, part.min[0], y, z) + 1;
            for (int32_t x = part.min[0]; x <= part.max[0]; x++, cell++, index++) {
                if (*cell == BLANK)
                    continue;
                bool differs = store(lua, CONTENT, index, *cell & UINT16_MAX);
                differs |= store(lua, PARAM2, index, *cell >> CONTENT_BITS & UINT8_MAX);
                if (differs)
                    changed[count++] = index;
            }
        }
    }
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(lua, changed[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int list_footings(lua_State *lua) {
    enum {
        HEIGHTS = 4,
        FOOTINGS
    };
    world *in = world_enter(lua);
    stvm_box chunk = check_box(lua, 2, 3), part = drawn_part(in, chunk);
    luaL_checktype(lua, HEIGHTS, LUA_TTABLE);
    lua_settop(lua, HEIGHTS);
    lua_newtable(lua);
    int count = 0;
    for (int32_t z = part.min[2]; z <= part.max[2]; z++) {
        for (int32_t x = part.min[0]; x <= part.max[0]; x++) {
            int column = (int)((z - chunk.min[2]) * side_of(&chunk, 0)) + x - chunk.min[0] + 1;
            lua_rawgeti(lua, HEIGHTS, column);
            int32_t ground = (int32_t)lua_tointeger(lua, -1);
            lua_pop(lua, 1);
            if (ground >= in->mapgen.water_level &&
                (id_at(in, x, ground, z) != BLANK || id_at(in, x, ground + 1, z) != BLANK)) {
                lua_pushinteger(lua, column);
                lua_rawseti(lua, FOOTINGS, ++count);
            }
        }
    }
    return 1;
}

const luaL_Reg overlay_methods[] = {
    {"footings", list_footings}, {"draw", draw},   {"reach", find_reach}, {"survey", survey},
    {"is_drawn", is_drawn},      {"erase", erase}, {"merge", merge},      {NULL, NULL}};
