/* Only the elements that change are written, and each is listed. */
#include "runtime/bindings/luanti/native/draft.h"

draft draft_open(lua_State *lua, int table) {
    luaL_checktype(lua, table, LUA_TTABLE);
    int corner = push_table_field(lua, table, "corner");
    draft opened = {.lua = lua,
                    .box = whole_mapblocks(check_box(lua, corner, corner)),
                    .table = table,
                    .count = integer_field(lua, table, "count"),
                    .has_new_param2 = flag_field(lua, table, "has_new_param2")};
    opened.content = push_table_field(lua, table, "content");
    opened.param2 = push_table_field(lua, table, "param2");
    opened.changed = push_table_field(lua, table, "changed");

    return opened;
}

void draft_set(draft *to, int index, lua_Integer content, lua_Integer param2) {
    lua_State *lua = to->lua;
    if (integer_element(lua, to->param2, index) != param2) {
        set_element(lua, to->param2, index, param2);
        to->has_new_param2 = true;
    } else if (integer_element(lua, to->content, index) == content) {
        return;
    }
    set_element(lua, to->content, index, content);
    set_element(lua, to->changed, ++to->count, index);
}

void draft_close(const draft *done) {
    lua_pushinteger(done->lua, done->count);
    lua_setfield(done->lua, done->table, "count");
    lua_pushboolean(done->lua, done->has_new_param2);
    lua_setfield(done->lua, done->table, "has_new_param2");
}
