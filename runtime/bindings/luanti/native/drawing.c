/* The methods that draw on the overlay. */
#include "runtime/bindings/luanti/native/world.h"

typedef enum {
    GENERATE,
    REDRAW,
    PLACE
} draw_mode;

/* The arguments of `draw` that are lists to add to. */
enum {
    MARKERS = 5,
    ZONES
};

/* Draws the planned instance, or else the world's own. Gives the box that was touched. */
static stvm_box run(world *in, const stvm_chunk *chunk, bool planned) {
    stvm_box touched = no_box();
    if (planned && in->instance)
        world_check(in, stvm_instance_draw(in->instance, chunk, &touched));
    for (const pack *each = in->packs; each && !planned; each = each->next) {
        stvm_box own;
        world_check(in, stvm_generate(each->generator, chunk, &own));
        box_join(&touched, &own);
    }
    return touched;
}

typedef struct {
    world *in;
    stvm_box column;
} column_job;

static void append_marker(void *user, const stvm_marker *marker) {
    lua_State *lua = ((column_job *)user)->in->lua;
    push_marker(lua, marker);
    append(lua, MARKERS);
}

/* Every column that a zone touches reports it. The first one counts. */
static void append_zone(void *user, const stvm_zone *zone) {
    const column_job *job = user;
    stvm_box shared = box_clip(&zone->bounds, &job->in->overlay.box);
    if (box_holds(&job->column, shared.min[0], shared.min[1], shared.min[2])) {
        push_zone(job->in->lua, zone);
        append(job->in->lua, ZONES);
    }
}

static uint32_t tell_terrain(void *user, int32_t x, int32_t y, int32_t z) {
    world *in = ((column_job *)user)->in;
    world_call(in, "node_id", (int32_t[]){x, y, z}, 3);
    uint32_t id = (uint32_t)lua_tointeger(in->lua, -1); /* BLANK for nil */
    lua_pop(in->lua, 1);
    return id;
}

static void draw_column(world *in, int32_t column, draw_mode mode) {
    stvm_chunk chunk = overlay_column(&in->overlay, column);
    column_job job = {in, chunk.box};
    if (mode != REDRAW) {
        chunk.user = &job;
        chunk.on_marker = append_marker;
        chunk.on_zone = append_zone;
        chunk.terrain_id = tell_terrain;
        chunk.blank_id = BLANK;
    }
    /* If Lua raises an error on the way, the whole column is wiped. */
    in->overlay.touched[column] = chunk.box;
    in->overlay.touched[column] = run(in, &chunk, mode == PLACE);
}

static int draw(lua_State *lua) {
    static const char *const modes[] = {"generate", "redraw", "place", NULL};
    world *in = world_enter(lua);
    stvm_box box = whole_mapblocks(check_box(lua, 2, 3));
    draw_mode mode = luaL_checkoption(lua, 4, NULL, modes);
    FOR_AXES (axis) {
        int64_t side = (int64_t)box.max[axis] - box.min[axis] + 1;
        luaL_argcheck(lua, side > 0 && side <= MAX_OVERLAY_SIDE, 3,
                      "the box is empty or too large");
    }
    for (int list = MARKERS; list <= ZONES && mode != REDRAW; list++)
        luaL_checktype(lua, list, LUA_TTABLE);
    world_check(in, overlay_open(&in->overlay, &box) ? STVM_OK : STVM_ERROR_MEMORY);

    for (int32_t column = 0; column < in->overlay.column_count; column++)
        draw_column(in, column, mode);
    return 0;
}

static int find_reach(lua_State *lua) {
    world *in = world_enter(lua);
    stvm_chunk chunk = {.box = check_box(lua, 2, 3), .id_bits = 16};
    stvm_box touched = run(in, &chunk, lua_toboolean(lua, 4));
    push_position(lua, touched.min);
    push_position(lua, touched.max);
    return box_is_empty(&touched) ? 0 : 2;
}

const luaL_Reg drawing_methods[] = {{"draw", draw}, {"reach", find_reach}, {NULL, NULL}};
