/* The methods that change the map. Nothing reaches it until `commit`. */
#include "runtime/bindings/luanti/native/world.h"

/* Sets each drawn node of the mapblock that the second argument names; or, given the place of a
 * list on the stack, only adds to that the indices of those that the map does not have. */
static void lay_overlay(world *in, int differences) {
    stvm_box box = whole_mapblocks(check_box(in->lua, 2, 2));
    stvm_box part = overlay_part(&in->overlay, box.min[0], box.min[1], box.min[2]);
    if (box_is_empty(&part))
        return;
    mapblock *block = land_block(&in->land, box.min[0], box.min[1], box.min[2]);
    for (int32_t y = part.min[1]; y <= part.max[1]; y++) {
        const uint16_t *layer = overlay_cell(&in->overlay, box.min[0], y, box.min[2]);
        for (int i = 0; i < BLOCK_AREA; i++) {
            if (layer[i] == BLANK)
                continue;
            const node_state *node = &in->palette[layer[i]];
            int index = mapblock_index(i, y, i / BLOCK_SIDE);
            if (!differences) {
                land_set(&in->land, block, index, node->content, node->param2);
            } else if (!land_holds(&in->land, block, index, node->content, node->param2)) {
                lua_pushinteger(in->lua, index + 1);
                append(in->lua, differences);
            }
        }
    }
}

static int merge(lua_State *lua) {
    lay_overlay(world_enter(lua), 0);
    return 0;
}

static int list_differences(lua_State *lua) {
    world *in = world_enter(lua);
    lua_settop(lua, 2);
    lua_newtable(lua);
    lay_overlay(in, 3);
    return 1;
}

static int set_node(lua_State *lua) {
    world *in = world_enter(lua);
    const stvm_box cell = check_box(lua, 2, 2);
    const int32_t *at = cell.min;
    land_set(&in->land, land_block(&in->land, at[0], at[1], at[2]),
             mapblock_index(at[0], at[1], at[2]), (uint16_t)luaL_checkint(lua, 3),
             (uint8_t)luaL_checkint(lua, 4));
    return 0;
}

static int check_sun(lua_State *lua) {
    world *in = world_enter(lua);
    const stvm_box cell = check_box(lua, 2, 2);
    mapblock *block = land_block(&in->land, cell.min[0], cell.min[1], cell.min[2]);
    if (!block->has_param2)
        land_read_param2(&in->land, block);
    block->edited = true;
    return 0;
}

static int commit(lua_State *lua) {
    world *in = world_enter(lua);
    light_mend(&in->land, &in->light, in->mapgen.water_level);
    land_write(&in->land);
    return 0;
}

const luaL_Reg editing_methods[] = {{"merge", merge},   {"differences", list_differences},
                                    {"set", set_node},  {"check_sun", check_sun},
                                    {"commit", commit}, {NULL, NULL}};
