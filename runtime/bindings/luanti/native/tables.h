/* Lua tables to the module's structures, and the runtime's structures to Lua tables. */
#ifndef LUANTI_TABLES_H
#define LUANTI_TABLES_H

#include <luajit-2.1/lauxlib.h>

#include "runtime/bindings/luanti/native/ground.h"
#include "structvm.h"

typedef struct {
    uint16_t content;
    uint8_t param2;
    bool wants_callback; /* it has an on_construct, or flows */
    bool is_source;      /* of a liquid */
    bool holds_liquid;   /* none can flow into it */
} node_state;

/* As the mod's plants.lua numbers them. */
typedef enum {
    NO_PLANT,
    TRUNK,
    CROWN,
    DUST,
    LOW_PLANT
} plant_kind;

/* Zeroed for a node that the game does not know. */
typedef struct {
    uint8_t plant; /* a plant_kind */
    uint8_t light_source;
    bool holds_light, passes_sun;
    bool is_missing; /* `ignore` */
} content_traits;

/* These take the stack index of a table, which must be positive, and raise Lua errors. */
int32_t integer_field(lua_State *lua, int table, const char *key);

stvm_box check_box(lua_State *lua, int min, int max);
void check_mapgen(lua_State *lua, int table, uint64_t seed, mapgen *out);
node_state check_node_state(lua_State *lua, int table);
content_traits check_content_traits(lua_State *lua, int table);
/* Leaves on the stack what the request points to. */
stvm_request check_request(lua_State *lua, int table);

_Noreturn void raise_out_of_memory(lua_State *lua);

/* Pops a value onto the end of the list. */
void append(lua_State *lua, int list);
void push_position(lua_State *lua, const int32_t *position);
void push_marker(lua_State *lua, const stvm_marker *marker);
void push_zone(lua_State *lua, const stvm_zone *zone);
void push_site(lua_State *lua, const stvm_program *program, const stvm_site *site);
void push_report(lua_State *lua, const stvm_report *report);
void push_contents(lua_State *lua, const stvm_contents *contents);

#endif
