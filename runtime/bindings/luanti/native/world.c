/* The module's entry point, and the methods that load, plan and search. types.lua declares them. */
#include "runtime/bindings/luanti/native/world.h"

#include <stdlib.h>
#include <string.h>

world *world_enter(lua_State *lua) {
    world *in = luaL_checkudata(lua, 1, WORLD_TYPE);
    if (in->in_callback)
        luaL_error(lua, "structvm: a height function must not call structvm");
    in->lua = in->land.lua = lua;
    return in;
}

void world_check(world *in, stvm_status status) {
    if (in->failed) {
        lua_getfenv(in->lua, 1);
        lua_getfield(in->lua, -1, "failure");
        lua_error(in->lua);
    }
    if (status == STVM_ERROR_MEMORY)
        raise_out_of_memory(in->lua);
    if (status == STVM_ERROR_ARGUMENT)
        luaL_error(in->lua, "structvm: the area is empty or outside the world");
}

/* An error must not unwind through the runtime, so it waits for world_check. */
void world_call(world *in, const char *name, const int32_t *arguments, int count) {
    lua_State *lua = in->lua;
    lua_getfenv(lua, 1);
    lua_getfield(lua, -1, name);
    for (int i = 0; i < count; i++)
        lua_pushinteger(lua, arguments[i]);
    in->in_callback = true;
    if (lua_pcall(lua, count, 1, 0)) {
        in->failed = true;
        lua_setfield(lua, -2, "failure");
        lua_pushnil(lua);
    }
    in->in_callback = false;
    lua_remove(lua, -2);
}

static void find_heights(world *in, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                         int32_t *out) {
    if (in->mapgen.kind != MAPGEN_OTHER) {
        ground_heights(&in->mapgen, x0, z0, width, depth, out);
        return;
    }
    for (int32_t i = 0; i < width * depth; i++) {
        world_call(in, "height", (int32_t[]){x0 + i % width, z0 + i / width}, 2);
        out[i] = lua_isnumber(in->lua, -1) ? lua_tointeger(in->lua, -1) : STVM_UNKNOWN_HEIGHT;
        lua_pop(in->lua, 1);
    }
}

static void tell_heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                         int32_t *out) {
    find_heights(((pack *)user)->in, x0, z0, width, depth, out);
}

static void tell_biomes(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                        int32_t *out) {
    const pack *asking = user;
    world *in = asking->in;
    find_heights(in, x0, z0, width, depth, out);
    for (int32_t i = 0; i < width * depth; i++) {
        int32_t y = out[i] == STVM_UNKNOWN_HEIGHT ? in->mapgen.water_level : out[i] - 1;
        world_call(in, "biome", (int32_t[]){x0 + i % width, y, z0 + i / width}, 3);
        const char *name = lua_tostring(in->lua, -1);
        out[i] = name ? stvm_biome_id(asking->program, name) : STVM_OTHER_BIOME;
        lua_pop(in->lua, 1);
    }
}

static void note_found(void *found, const stvm_site *site) {
    (void)site;
    *(bool *)found = true;
}

static bool tell_claimed(void *user, const stvm_box *box) {
    const pack *asking = user;
    bool found = false;
    for (const pack *each = asking->in->packs; each != asking && !found; each = each->next)
        stvm_sites_in(each->generator, box, note_found, &found);
    return found;
}

/* The table of ids is on top of the stack. */
static bool tell_id(void *user, const stvm_block *block, uint32_t *id) {
    lua_State *lua = ((pack *)user)->in->lua;
    lua_getfield(lua, -1, block->name);
    bool known = lua_isnumber(lua, -1);
    *id = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return known;
}

static int push_failure(lua_State *lua, const stvm_error *error) {
    lua_pushnil(lua);
    lua_pushstring(lua, error->message);
    return 2;
}

static int read_contents(lua_State *lua) {
    size_t size;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    stvm_program *program;
    stvm_error error;
    if (stvm_load(bytes, size, NULL, &program, &error) != STVM_OK)
        return push_failure(lua, &error);
    push_contents(lua, stvm_program_contents(program));
    stvm_unload(program);
    return 1;
}

static void free_pack(pack *old) {
    stvm_generator_free(old->generator);
    stvm_unload(old->program);
    free(old);
}

static int add_pack(lua_State *lua) {
    world *in = world_enter(lua);
    size_t size;
    const char *bytes = luaL_checklstring(lua, 2, &size);
    luaL_checktype(lua, 3, LUA_TTABLE);
    lua_settop(lua, 3);
    pack *added = calloc(1, sizeof *added);
    if (!added)
        raise_out_of_memory(lua);
    added->in = in;
    stvm_options options = stvm_default_options();
    options.seed = in->seed;
    options.sea_level = in->mapgen.water_level + 1;
    options.min_y = in->min_y;
    options.max_y = in->max_y;
    options.user = added;
    options.block_id = tell_id;
    options.heights = tell_heights;
    options.biomes = tell_biomes;
    options.claimed = in->packs ? tell_claimed : NULL;
    stvm_error error;
    if (stvm_load(bytes, size, NULL, &added->program, &error) != STVM_OK ||
        stvm_generator_new(added->program, &options, &added->generator, &error) != STVM_OK) {
        free_pack(added);
        return push_failure(lua, &error);
    }
    pack **end = &in->packs;
    while (*end)
        end = &(*end)->next;
    *end = added;
    lua_pushboolean(lua, true);
    return 1;
}

/* The pack with the structure that the second argument names. */
static const pack *check_structure(world *in, int32_t *structure) {
    const char *name = luaL_checkstring(in->lua, 2);
    for (const pack *each = in->packs; each; each = each->next) {
        *structure = stvm_find_structure(each->program, name);
        if (*structure >= 0)
            return each;
    }
    luaL_error(in->lua, "structvm: there is no structure '%s'", name);
    abort(); /* luaL_error does not return */
}

static int plan_instance(lua_State *lua) {
    world *in = world_enter(lua);
    stvm_request request = check_request(lua, 3);
    const pack *owner = check_structure(in, &request.structure);
    stvm_instance_free(in->instance);
    in->instance = NULL;
    stvm_error error;
    stvm_status status = stvm_plan(owner->generator, &request, &in->instance, &error);
    world_check(in, STVM_OK);
    if (status != STVM_OK)
        return push_failure(lua, &error);
    push_report(lua, stvm_instance_report(in->instance));
    return 1;
}

static int locate(lua_State *lua) {
    world *in = world_enter(lua);
    int32_t structure;
    const pack *owner = check_structure(in, &structure);
    stvm_site site;
    stvm_status status = stvm_locate(owner->generator, structure, luaL_checkint(lua, 3),
                                     luaL_checkint(lua, 4), luaL_checkint(lua, 5), &site);
    world_check(in, status);
    if (status != STVM_OK)
        return 0;
    push_site(lua, owner->program, &site);
    return 1;
}

static void append_site(void *user, const stvm_site *site) {
    const pack *owner = user;
    push_site(owner->in->lua, owner->program, site);
    append(owner->in->lua, lua_gettop(owner->in->lua) - 1);
}

static int list_sites(lua_State *lua) {
    world *in = world_enter(lua);
    stvm_box box = check_box(lua, 2, 3);
    lua_newtable(lua);
    for (pack *each = in->packs; each; each = each->next)
        world_check(in, stvm_sites_in(each->generator, &box, append_site, each));
    return 1;
}

static int height_at(lua_State *lua) {
    world *in = world_enter(lua);
    int32_t height;
    find_heights(in, luaL_checkint(lua, 2), luaL_checkint(lua, 3), 1, 1, &height);
    world_check(in, STVM_OK);
    lua_pushinteger(lua, height);
    return height != STVM_UNKNOWN_HEIGHT;
}

static int close_world(lua_State *lua) {
    world *in = world_enter(lua);
    stvm_instance_free(in->instance);
    for (pack *each = in->packs, *next; each; each = next) {
        next = each->next;
        free_pack(each);
    }
    in->instance = NULL;
    in->packs = NULL;
    overlay_free(&in->overlay);
    free(in->palette);
    in->palette = NULL;
    free(in->felled);
    in->felled = NULL;
    land_free(&in->land);
    light_free(&in->light);
    return 0;
}

/* Seeds travel as text, since Lua's numbers have 53 bits. */
static uint64_t seed_field(lua_State *lua, const char *key) {
    lua_getfield(lua, 1, key);
    uint64_t seed = strtoull(luaL_checkstring(lua, -1), NULL, 10);
    lua_pop(lua, 1);
    return seed;
}

static void read_palette(world *in, lua_State *lua) {
    lua_getfield(lua, 1, "palette");
    size_t count = lua_objlen(lua, -1);
    luaL_argcheck(lua, lua_istable(lua, -1) && count <= UINT16_MAX, 1, "no palette, or too long");
    in->palette = calloc(count + 1, sizeof *in->palette);
    if (!in->palette)
        raise_out_of_memory(lua);
    for (int id = 1; id <= (int)count; id++) {
        lua_rawgeti(lua, -1, id);
        in->palette[id] = check_node_state(lua, lua_gettop(lua));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static void read_traits(world *in, lua_State *lua) {
    lua_getfield(lua, 1, "traits");
    luaL_argcheck(lua, lua_istable(lua, -1), 1, "no traits");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        in->land.traits[(uint16_t)lua_tointeger(lua, -2)] =
            check_content_traits(lua, lua_gettop(lua));
    lua_pop(lua, 1);
}

static int open_world(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    world *in = memset(lua_newuserdata(lua, sizeof *in), 0, sizeof *in);
    luaL_getmetatable(lua, WORLD_TYPE);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, 1);
    lua_setfenv(lua, -2);
    in->seed = seed_field(lua, "seed");
    in->min_y = integer_field(lua, 1, "min_y");
    in->max_y = integer_field(lua, 1, "max_y");
    check_mapgen(lua, 1, seed_field(lua, "map_seed"), &in->mapgen);
    read_palette(in, lua);
    read_traits(in, lua);
    in->land.staging = lua_touserdata(lua, lua_upvalueindex(1));
    in->air = (uint16_t)integer_field(lua, 1, "air");
    return 1;
}

int luaopen_structvm(lua_State *lua) {
    static const luaL_Reg methods[] = {{"add", add_pack},     {"plan", plan_instance},
                                       {"locate", locate},    {"sites", list_sites},
                                       {"height", height_at}, {"close", close_world},
                                       {"__gc", close_world}, {NULL, NULL}};
    luaL_newmetatable(lua, WORLD_TYPE);
    luaL_register(lua, NULL, methods);
    luaL_register(lua, NULL, drawing_methods);
    luaL_register(lua, NULL, reading_methods);
    luaL_register(lua, NULL, editing_methods);
    luaL_register(lua, NULL, felling_methods);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    lua_newtable(lua);
    lua_pushcfunction(lua, read_contents);
    lua_setfield(lua, -2, "contents");
    lua_newuserdata(lua, BLOCK_VOLUME * sizeof(uint16_t));
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "staging");
    lua_pushcclosure(lua, open_world, 1);
    lua_setfield(lua, -2, "open");
    return 1;
}
