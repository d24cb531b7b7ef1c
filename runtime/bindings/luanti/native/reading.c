/* The methods that tell Lua what is on the overlay. */
#include "runtime/bindings/luanti/native/world.h"

static uint16_t id_at(const world *in, int32_t x, int32_t y, int32_t z) {
    const uint16_t *cell = overlay_cell(&in->overlay, x, y, z);
    return cell ? *cell : BLANK;
}

/* Whether the liquid could flow nowhere. What is not drawn might take it. */
static bool is_still(const world *in, int32_t x, int32_t y, int32_t z) {
    uint16_t own = id_at(in, x, y, z);
    for (int side = STVM_NORTH; side < STVM_NO_SIDE; side++) {
        uint16_t beside = id_at(in, x + side_step(side, AXIS_X), y + side_step(side, AXIS_Y),
                                z + side_step(side, AXIS_Z));
        if (side != STVM_UP && beside != own && !in->palette[beside].holds_liquid)
            return false;
    }
    return true;
}

/* Gives how many cells of a mapblock's part are drawn. Those that want a callback go on the list.
 */
static int32_t survey_part(world *in, const stvm_box *part, int list) {
    int32_t count = 0;
    for (int32_t y = part->min[1]; y <= part->max[1]; y++) {
        int32_t west = part->min[0] & -BLOCK_SIDE, north = part->min[2] & -BLOCK_SIDE;
        const uint16_t *layer = overlay_cell(&in->overlay, west, y, north);
        for (int32_t i = 0; i < BLOCK_AREA; i++) {
            const node_state *node = &in->palette[layer[i]];
            int32_t at[3] = {west + i % BLOCK_SIDE, y, north + i / BLOCK_SIDE};
            count += layer[i] != BLANK;
            if (node->wants_callback || (node->is_source && !is_still(in, at[0], y, at[2]))) {
                push_position(in->lua, at);
                append(in->lua, list);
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
    lua_Integer total = 0;
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_newtable(lua);
    for (int32_t y = in->overlay.box.max[1] & -BLOCK_SIDE; y >= in->overlay.box.min[1];
         y -= BLOCK_SIDE) {
        for (int32_t column = 0; column < in->overlay.column_count; column++) {
            const stvm_box *touched = &in->overlay.touched[column];
            int32_t corner[3] = {touched->min[0] & -BLOCK_SIDE, y, touched->min[2] & -BLOCK_SIDE};
            stvm_box part = box_with_y(*touched, max32(y, touched->min[1]),
                                       min32(y + BLOCK_SIDE - 1, touched->max[1]));
            int32_t count = box_is_empty(&part) ? 0 : survey_part(in, &part, CALLBACKS);
            total += count;
            if (count) {
                push_position(lua, corner);
                append(lua, BLOCKS);
            }
        }
    }
    lua_pushinteger(lua, total);
    return 3;
}

/* The cell that the second argument names, or NULL. */
static uint16_t *check_cell(world *in) {
    stvm_box cell = check_box(in->lua, 2, 2);
    return overlay_cell(&in->overlay, cell.min[0], cell.min[1], cell.min[2]);
}

static int is_drawn(lua_State *lua) {
    const uint16_t *cell = check_cell(world_enter(lua));
    lua_pushboolean(lua, cell && *cell != BLANK);
    return 1;
}

static int erase(lua_State *lua) {
    uint16_t *cell = check_cell(world_enter(lua));
    if (cell)
        *cell = BLANK;
    return 0;
}

/* Where `merge` has the draft and its tables on the stack. */
enum {
    DRAFT = 2,
    CORNER,
    CONTENT,
    PARAM2,
    CHANGED,
    REPLACED
};

typedef struct {
    lua_State *lua;
    int count;
    bool has_new_param2;
    lua_Integer last_replaced;
} merging;

static void set_element(lua_State *lua, int table, int index, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_rawseti(lua, table, index);
}

/* Leaves two values on the stack: a row's are popped at once. */
static void merge_node(merging *job, int index, const node_state *node) {
    lua_State *lua = job->lua;
    lua_rawgeti(lua, CONTENT, index);
    lua_rawgeti(lua, PARAM2, index);
    lua_Integer content = lua_tointeger(lua, -2);
    if (lua_tointeger(lua, -1) != node->param2) {
        set_element(lua, PARAM2, index, node->param2);
        job->has_new_param2 = true;
    } else if (content == node->content) {
        return;
    }
    set_element(lua, CONTENT, index, node->content);
    set_element(lua, CHANGED, ++job->count, index);
    if (content != job->last_replaced) {
        lua_pushboolean(lua, true);
        lua_rawseti(lua, REPLACED, (int)content);
        job->last_replaced = content;
    }
}

static int merge(lua_State *lua) {
    static const char *const tables[] = {"corner", "content", "param2", "changed", "replaced"};
    world *in = world_enter(lua);
    lua_settop(lua, DRAFT);
    luaL_checktype(lua, DRAFT, LUA_TTABLE);
    for (int table = CORNER; table <= REPLACED; table++)
        push_table_field(lua, DRAFT, tables[table - CORNER]);
    luaL_checkstack(lua, 2 * BLOCK_SIDE + 1, NULL);
    stvm_box block = whole_mapblocks(check_box(lua, CORNER, CORNER));
    stvm_box part = overlay_part(&in->overlay, block.min[0], block.min[1], block.min[2]);
    merging job = {lua, integer_field(lua, DRAFT, "count"), flag_field(lua, DRAFT, "has_new_param2"), -1};
    for (int32_t z = part.min[2]; z <= part.max[2]; z++) {
        for (int32_t y = part.min[1]; y <= part.max[1]; y++) {
            const uint16_t *row = overlay_cell(&in->overlay, block.min[0], y, z);
            int first = (z - block.min[2]) * BLOCK_AREA + (y - block.min[1]) * BLOCK_SIDE + 1;
            for (int i = 0; i < BLOCK_SIDE; i++) {
                if (row[i] != BLANK)
                    merge_node(&job, first + i, &in->palette[row[i]]);
            }
            lua_settop(lua, REPLACED);
        }
    }
    lua_pushinteger(lua, job.count);
    lua_setfield(lua, DRAFT, "count");
    lua_pushboolean(lua, job.has_new_param2);
    lua_setfield(lua, DRAFT, "has_new_param2");
    return 0;
}

static int list_footings(lua_State *lua) {
    enum {
        HEIGHTS = 2,
        FOOTINGS
    };
    world *in = world_enter(lua);
    luaL_checktype(lua, HEIGHTS, LUA_TTABLE);
    lua_settop(lua, HEIGHTS);
    lua_newtable(lua);
    int count = 0;
    for (int32_t i = 0; i < in->overlay.column_count; i++) {
        FOR_COLUMNS (x, z, in->overlay.touched[i]) {
            int column = (int)column_index(&in->overlay.box, x, z) + 1;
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

const luaL_Reg reading_methods[] = {
    {"survey", survey}, {"is_drawn", is_drawn},      {"erase", erase},
    {"merge", merge},   {"footings", list_footings}, {NULL, NULL}};
