/* A world as the mod sees it: programs with a generator each, and an overlay that they draw on. */
#ifndef LUANTI_WORLD_H
#define LUANTI_WORLD_H

#include "runtime/bindings/luanti/native/light.h"
#include "runtime/bindings/luanti/native/tables.h"

#define WORLD_TYPE "structvm.world"

typedef struct world world;

typedef struct pack {
    world *in;
    stvm_program *program;
    stvm_generator *generator;
    struct pack *next;
} pack;

/* Its userdata's environment is the table of options, which holds the Lua callbacks. */
struct world {
    lua_State *lua; /* of the running method, whose first argument is the world */
    bool in_callback;
    bool failed; /* a callback raised the error that is now the options' `failure` */
    uint64_t seed;
    int32_t min_y, max_y;
    mapgen mapgen;
    pack *packs;             /* each yields to those before it */
    stvm_instance *instance; /* the last one planned */
    node_state *palette;     /* by the ids that the runtime is given; that of BLANK is zeroed */
    overlay overlay;
    land land;
    light_queues light;
    struct felled_column *felled;
    uint16_t air; /* its content id */
};

/* Begins a method, and ends its call to the runtime. Both raise Lua errors. */
world *world_enter(lua_State *lua);
void world_check(world *in, stvm_status status);

/* Calls the function of that name in the options, and pushes its result: nil if it fails. */
void world_call(world *in, const char *name, const int32_t *arguments, int count);

extern const luaL_Reg drawing_methods[], reading_methods[], editing_methods[], felling_methods[];

STVM_API int luaopen_structvm(lua_State *lua);

#endif
