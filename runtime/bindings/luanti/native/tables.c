/* The shapes of these tables are declared in the mod's types.lua. */
#include "runtime/bindings/luanti/native/tables.h"

#include <stdlib.h>

static const char *const AXES[] = {"x", "y", "z"};

void raise_out_of_memory(lua_State *lua) {
    luaL_error(lua, "structvm: out of memory");
    abort(); /* luaL_error does not return */
}

static lua_Number number_field(lua_State *lua, int table, const char *key) {
    lua_getfield(lua, table, key);
    lua_Number value = lua_tonumber(lua, -1);
    if (!lua_isnumber(lua, -1) || !(value >= INT32_MIN && value <= INT32_MAX))
        luaL_error(lua, "structvm: '%s' must be a number that fits 32 bits", key);
    lua_pop(lua, 1);
    return value;
}

int32_t integer_field(lua_State *lua, int table, const char *key) {
    return (int32_t)number_field(lua, table, key);
}

static bool flag_field(lua_State *lua, int table, const char *key) {
    lua_getfield(lua, table, key);
    bool value = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return value;
}

/* Pushes the field and gives its index, or 0 for nil. */
static int push_field(lua_State *lua, int table, const char *key) {
    lua_getfield(lua, table, key);
    return lua_isnil(lua, -1) ? 0 : lua_gettop(lua);
}

static int push_table_field(lua_State *lua, int table, const char *key) {
    int field = push_field(lua, table, key);
    if (!lua_istable(lua, -1))
        luaL_error(lua, "structvm: '%s' must be a table", key);
    return field;
}

stvm_box check_box(lua_State *lua, int min, int max) {
    stvm_box box;
    luaL_checktype(lua, min, LUA_TTABLE);
    luaL_checktype(lua, max, LUA_TTABLE);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = integer_field(lua, min, AXES[axis]);
        box.max[axis] = integer_field(lua, max, AXES[axis]);
    }
    return box;
}

static void check_noise(lua_State *lua, int table, const char *key, uint64_t seed, noise *out) {
    int own = push_table_field(lua, table, key), spread = push_table_field(lua, own, "spread");
    out->offset = (float)number_field(lua, own, "offset");
    out->scale = (float)number_field(lua, own, "scale");
    out->persistence = (float)number_field(lua, own, "persistence");
    out->lacunarity = (float)number_field(lua, own, "lacunarity");
    out->seed = (uint32_t)seed + (uint32_t)integer_field(lua, own, "seed");
    out->octaves = integer_field(lua, own, "octaves");
    out->eased = flag_field(lua, own, "eased");
    out->absolute = flag_field(lua, own, "absolute");
    if (out->octaves < 0 || out->octaves > MAX_OCTAVES)
        luaL_error(lua, "structvm: the mapgen's noise '%s' has over %d octaves", key, MAX_OCTAVES);
    for (int axis = 0; axis < 3; axis++)
        out->spread[axis] = (float)number_field(lua, spread, AXES[axis]);
    lua_pop(lua, 2);
}

static void check_v7(lua_State *lua, int table, uint64_t seed, v7_settings *out) {
    out->mountains = flag_field(lua, table, "mountains");
    out->ridges = flag_field(lua, table, "ridges");
    out->mount_zero_level = integer_field(lua, table, "mount_zero_level");
    check_noise(lua, table, "terrain_base", seed, &out->terrain_base);
    check_noise(lua, table, "terrain_alt", seed, &out->terrain_alt);
    check_noise(lua, table, "terrain_persist", seed, &out->terrain_persist);
    check_noise(lua, table, "height_select", seed, &out->height_select);
    check_noise(lua, table, "mount_height", seed, &out->mount_height);
    check_noise(lua, table, "mountain", seed, &out->mountain);
    check_noise(lua, table, "ridge_uwater", seed, &out->ridge_uwater);
    check_noise(lua, table, "ridge", seed, &out->ridge);
}

static void check_flat(lua_State *lua, int table, uint64_t seed, flat_settings *out) {
    out->hills = flag_field(lua, table, "hills");
    out->lakes = flag_field(lua, table, "lakes");
    out->ground_level = integer_field(lua, table, "ground_level");
    out->hill_threshold = (float)number_field(lua, table, "hill_threshold");
    out->hill_steepness = (float)number_field(lua, table, "hill_steepness");
    out->lake_threshold = (float)number_field(lua, table, "lake_threshold");
    out->lake_steepness = (float)number_field(lua, table, "lake_steepness");
    check_noise(lua, table, "terrain", seed, &out->terrain);
}

void check_mapgen(lua_State *lua, int table, uint64_t seed, mapgen *out) {
    out->chunk_size = integer_field(lua, table, "chunk_size");
    out->water_level = integer_field(lua, table, "water_level");
    luaL_argcheck(lua, out->chunk_size > 0, table, "chunk_size must be positive");
    int v7 = push_field(lua, table, "v7"), flat = push_field(lua, table, "flat");
    out->kind = v7 ? MAPGEN_V7 : flat ? MAPGEN_FLAT : MAPGEN_OTHER;
    if (v7)
        check_v7(lua, v7, seed, &out->v7);
    else if (flat)
        check_flat(lua, flat, seed, &out->flat);
    lua_pop(lua, 2);
}

node_state check_node_state(lua_State *lua, int table) {
    luaL_checktype(lua, table, LUA_TTABLE);
    return (node_state){.content = (uint16_t)integer_field(lua, table, "content"),
                        .param2 = (uint8_t)integer_field(lua, table, "param2"),
                        .wants_callback = flag_field(lua, table, "wants_callback"),
                        .is_source = flag_field(lua, table, "is_source"),
                        .holds_liquid = flag_field(lua, table, "holds_liquid")};
}

content_traits check_content_traits(lua_State *lua, int table) {
    luaL_checktype(lua, table, LUA_TTABLE);
    return (content_traits){.plant = (uint8_t)integer_field(lua, table, "plant"),
                            .light_source = (uint8_t)integer_field(lua, table, "light_source"),
                            .holds_light = flag_field(lua, table, "holds_light"),
                            .passes_sun = flag_field(lua, table, "passes_sun"),
                            .is_missing = flag_field(lua, table, "is_missing")};
}

static const stvm_argument *arguments_field(lua_State *lua, int table, const char *key,
                                            uint32_t *count) {
    int given = push_table_field(lua, table, key);
    for (lua_pushnil(lua); lua_next(lua, given); lua_pop(lua, 1))
        ++*count;
    stvm_argument *arguments = lua_newuserdata(lua, *count * sizeof *arguments), *next = arguments;
    for (lua_pushnil(lua); lua_next(lua, given); lua_pop(lua, 1), next++) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "structvm: the keys of '%s' must be names", key);
        *next = (stvm_argument){.name = lua_tostring(lua, -2)};
        if (lua_type(lua, -1) == LUA_TSTRING)
            next->text = lua_tostring(lua, -1);
        else if (lua_isboolean(lua, -1))
            next->number = lua_toboolean(lua, -1);
        else
            next->number = integer_field(lua, given, next->name);
    }
    return arguments;
}

stvm_request check_request(lua_State *lua, int table) {
    luaL_checktype(lua, table, LUA_TTABLE);
    stvm_request request = {.x = integer_field(lua, table, "x"),
                            .z = integer_field(lua, table, "z"),
                            .natural = flag_field(lua, table, "natural"),
                            .has_y = flag_field(lua, table, "y")};
    if (request.has_y)
        request.y = integer_field(lua, table, "y");
    request.arguments = arguments_field(lua, table, "arguments", &request.argument_count);
    request.slots = arguments_field(lua, table, "slots", &request.slot_count);
    return request;
}

void append(lua_State *lua, int list) {
    lua_rawseti(lua, list, (int)lua_objlen(lua, list) + 1);
}

static void set_number(lua_State *lua, const char *key, lua_Number value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_text(lua_State *lua, const char *key, const char *value) {
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_flag(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

void push_position(lua_State *lua, const int32_t *position) {
    lua_createtable(lua, 0, 3);
    for (int axis = 0; axis < 3; axis++)
        set_number(lua, AXES[axis], position[axis]);
}

static void set_position(lua_State *lua, const char *key, const int32_t *position) {
    push_position(lua, position);
    lua_setfield(lua, -2, key);
}

static void set_box(lua_State *lua, const stvm_box *box) {
    set_position(lua, "minp", box->min);
    set_position(lua, "maxp", box->max);
}

/* Pushes a table of the next `count` items, and gives the field after them. */
static const stvm_field *push_items(lua_State *lua, const stvm_field *field, const stvm_field *end,
                                    int32_t count, bool keyed, int depth) {
    enum {
        MAX_NESTING = 64
    };
    lua_newtable(lua);
    if (depth == MAX_NESTING || !lua_checkstack(lua, LUA_MINSTACK))
        return end;
    for (int32_t i = 0; i < count && field < end; i++) {
        const stvm_field *item = field++;
        if (item->type == STVM_FIELD_LIST || item->type == STVM_FIELD_RECORD)
            field = push_items(lua, field, end, item->number, item->type == STVM_FIELD_RECORD,
                               depth + 1);
        else if (item->type == STVM_FIELD_TEXT)
            lua_pushstring(lua, item->text);
        else if (item->type == STVM_FIELD_BOOLEAN)
            lua_pushboolean(lua, item->number);
        else if (item->type == STVM_FIELD_PERCENT)
            lua_pushnumber(lua, item->number / (100.0 * STVM_PERCENT));
        else
            lua_pushnumber(lua, item->number);
        if (keyed)
            lua_setfield(lua, -2, item->key);
        else
            lua_rawseti(lua, -2, i + 1);
    }
    return field;
}

void push_marker(lua_State *lua, const stvm_marker *marker) {
    static const int32_t directions[][3] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1},
                                            {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    lua_newtable(lua);
    set_text(lua, "kind", marker->kind);
    set_text(lua, "structure", marker->structure);
    set_position(lua, "pos", marker->position);
    if (marker->facing != STVM_NO_SIDE)
        set_position(lua, "dir", directions[marker->facing]);
    set_number(lua, "seed", marker->seed);
    set_flag(lua, "on_block", marker->on_block);
    push_items(lua, marker->fields, marker->fields + marker->field_count, INT32_MAX, true, 0);
    lua_setfield(lua, -2, "data");
}

void push_zone(lua_State *lua, const stvm_zone *zone) {
    lua_newtable(lua);
    set_text(lua, "name", zone->name);
    set_box(lua, &zone->bounds);
    lua_newtable(lua);
    for (uint32_t i = 0; i < zone->tag_count; i++)
        set_flag(lua, zone->tags[i], true);
    lua_setfield(lua, -2, "tags");
}

void push_site(lua_State *lua, const stvm_program *program, const stvm_site *site) {
    lua_newtable(lua);
    set_text(lua, "structure", stvm_program_contents(program)->structures[site->structure].name);
    set_position(lua, "origin", site->origin);
    set_box(lua, &site->bounds);
}

void push_report(lua_State *lua, const stvm_report *report) {
    lua_newtable(lua);
    set_text(lua, "structure", report->structure);
    set_position(lua, "origin", report->origin);
    set_box(lua, &report->bounds);
    set_flag(lua, "placed", report->placed);
    set_text(lua, "reason", report->reason);
    set_number(lua, "rooms", report->room_count);
    lua_newtable(lua);
    for (uint32_t i = 0; i < report->rule_count; i++) {
        const stvm_rule *rule = &report->rules[i];
        lua_newtable(lua);
        set_number(lua, "cond", rule->cond);
        set_text(lua, "text", rule->text);
        set_text(lua, "values", rule->values);
        set_flag(lua, "passed", rule->passed);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    lua_setfield(lua, -2, "rules");
}

void push_contents(lua_State *lua, const stvm_contents *contents) {
    lua_newtable(lua);
    set_text(lua, "target", contents->target);
    lua_newtable(lua);
    for (uint32_t i = 0; i < contents->structure_count; i++)
        set_number(lua, contents->structures[i].name, contents->structures[i].spacing);
    lua_setfield(lua, -2, "spacings");
    lua_newtable(lua);
    for (uint32_t i = 0; i < contents->block_count; i++) {
        lua_pushstring(lua, contents->blocks[i].name);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    lua_setfield(lua, -2, "blocks");
}
