/* The methods that tell Lua what is on the overlay. */
#include "runtime/bindings/luanti/native/world.h"

/* Whether the liquid could flow nowhere. What is not drawn might take it. */
static bool is_still(const world *in, int32_t x, int32_t y, int32_t z) {
    uint16_t own = overlay_id(&in->overlay, x, y, z);
    for (int side = STVM_NORTH; side < STVM_NO_SIDE; side++) {
        uint16_t beside = overlay_id(&in->overlay, x + side_step(side, AXIS_X),
                                     y + side_step(side, AXIS_Y), z + side_step(side, AXIS_Z));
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
            stvm_box part = overlay_part(&in->overlay, corner[0], y, corner[2]);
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

const luaL_Reg reading_methods[] = {
    {"survey", survey}, {"is_drawn", is_drawn}, {"erase", erase}, {NULL, NULL}};
