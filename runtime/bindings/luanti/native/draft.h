/* Changes a mapblock's arrays in Lua: the Draft of the mod's mapblocks.lua. */
#ifndef LUANTI_DRAFT_H
#define LUANTI_DRAFT_H

#include "runtime/bindings/luanti/native/overlay.h"
#include "runtime/bindings/luanti/native/tables.h"

typedef struct {
    lua_State *lua;
    stvm_box box;
    int table, content, param2, changed; /* places on the stack */
    int count;
    bool has_new_param2;

} draft;

/* A cell's place in its mapblock's arrays. */
static inline int mapblock_index(int32_t x, int32_t y, int32_t z) {
    const int32_t within = BLOCK_SIDE - 1;
    return (z & within) * BLOCK_AREA + (y & within) * BLOCK_SIDE + (x & within) + 1;
}

/* Leaves its tables on the stack. */
draft draft_open(lua_State *lua, int table);
/* Does nothing if the node is there already. */
void draft_set(draft *to, int index, lua_Integer content, lua_Integer param2);
void draft_close(const draft *done);

#endif
