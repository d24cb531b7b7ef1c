/* Visits the examples as a player would, where they stand on the built-in hills: all loot and mobs
 * can be reached on foot, nothing hangs in the air, no liquid runs out, and pairs are whole. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/scene/sweep.h"
#include "tests/support/run.h"

typedef enum {
    OPEN,
    PASSABLE, /* a block that a player walks through */
    CLIMBABLE,
    LIQUID,
    FIRM,
    BARRIER /* too high to step on */
} footing;

typedef struct {
    const stvm_block *block; /* NULL for bare terrain */
    footing kind;
    bool reached, held;
} cell;

typedef struct {
    scene view;
    stvm_box box;
    cell *cells;
    ptrdiff_t count, up, sides[4]; /* steps through `cells` */
    VECTOR(cell *) pending;
    int faults;
} site;

static const char *const facings[] = {"facing=north", "facing=east", "facing=south", "facing=west"};

static bool is_shaped(const cell *at, const char *shape) {
    return at->block && !strcmp(at->block->shape, shape);
}

static bool is_named(const cell *at, const char *part) {
    return at->block && strstr(at->block->name, part);
}

static footing footing_of(const cell *at) {
    static const struct {
        const char *shape;
        footing kind;
    } shapes[] = {{"none", OPEN},     {"liquid", LIQUID},     {"ladder", CLIMBABLE},
                  {"door", PASSABLE}, {"gate", PASSABLE},     {"torch", PASSABLE},
                  {"vine", PASSABLE}, {"plant", PASSABLE},    {"carpet", PASSABLE},
                  {"sign", PASSABLE}, {"trapdoor", PASSABLE}, {"fence", BARRIER},
                  {"wall", BARRIER},  {"pane", BARRIER}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (is_shaped(at, shapes[i].shape))
            return shapes[i].kind;
    }
    return FIRM;
}

static cell *cell_at(const site *s, const int32_t at[3]) {
    return s->cells + (at[0] - s->box.min[0]) + (at[1] - s->box.min[1]) * s->up +
           (at[2] - s->box.min[2]) * s->sides[STVM_SOUTH];
}

static void fault(site *s, const cell *at, const char *what) {
    ptrdiff_t index = at - s->cells, row = s->sides[STVM_SOUTH];
    printf("%s, seed %d, --at %d,%d: %s at %td %td %td %s\n", s->view.title,
           (int)s->view.ground->seed, s->view.origin[0], s->view.origin[2],
           at->block ? at->block->name : "the cell", s->box.min[0] + index % row,
           s->box.min[1] + index / s->up, s->box.min[2] + index % s->up / row, what);
    s->faults++;
}

/* The outermost cells are barriers, so that no search leaves the box. */
static void fill_column(site *s, int32_t x, int32_t z) {
    int32_t height, sea = s->view.ground->sea_level;
    terrain_row(s->view.ground, x, z, 1, &height, NULL);
    for (int32_t y = s->box.min[1]; y <= s->box.max[1]; y++) {
        const int32_t position[3] = {x, y, z};
        cell *at = cell_at(s, position);
        scene_cell id = scene_get(&s->view, x, y, z);
        at->block = id ? &s->view.contents->blocks[id - 1] : NULL;
        at->kind = id ? footing_of(at) : y < height ? FIRM : y < sea ? LIQUID : OPEN;
        for (int axis = 0; axis < 3; axis++) {
            if (position[axis] < s->box.min[axis] + 2 || position[axis] > s->box.max[axis] - 3)
                at->kind = BARRIER;
        }
    }
}

static void survey(site *s) {
    s->box = s->view.bounds;
    for (int axis = 0; axis < 3; axis++) {
        s->box.min[axis] -= 6;
        s->box.max[axis] += 8;
    }
    ptrdiff_t row = box_length(s->box, 0);
    memcpy(s->sides, (ptrdiff_t[]){-row, 1, row, -1}, sizeof s->sides);
    s->up = row * box_length(s->box, 2);
    s->count = s->up * box_length(s->box, 1);
    s->cells = calloc((size_t)s->count, sizeof *s->cells);
    assert_non_null(s->cells);
    for (int32_t z = s->box.min[2]; z <= s->box.max[2]; z++) {
        for (int32_t x = s->box.min[0]; x <= s->box.max[0]; x++)
            fill_column(s, x, z);
    }
}

/* ---- Walking ---- */

static bool is_clear(const cell *at) {
    return at->kind < FIRM && !(at->kind == LIQUID && is_named(at, "LAVA"));
}

static bool can_stand(const site *s, const cell *at) {
    const cell *below = at - s->up;
    return is_clear(at) && is_clear(at + s->up) &&
           (below->kind == FIRM || below->kind == CLIMBABLE || at->kind == CLIMBABLE ||
            at->kind == LIQUID);
}

static void step_to(site *s, cell *at) {
    if (!at->reached && can_stand(s, at)) {
        at->reached = true;
        VECTOR_PUSH(s->pending, at);
    }
}

static bool is_door_across(const cell *at, int side) {
    return is_shaped(at, "door") &&
           (is_named(at, facings[(side + 1) % 4]) || is_named(at, facings[(side + 3) % 4]));
}

/* Stairs are not climbed from behind, so that a flight that faces the wrong way leads nowhere. */
static bool can_step_up(const site *s, const cell *from, int side) {
    const cell *tread = from + s->sides[side];
    return is_clear(from + 2 * s->up) && !(is_shaped(tread, "stairs") && !is_named(tread, "top") &&
                                           is_named(tread, facings[(side + 2) % 4]));
}

/* Every step can be taken back, so a player who gets somewhere also gets out again. */
static void walk_from(site *s, cell *from) {
    for (int side = 0; side < 4; side++) {
        cell *next = from + s->sides[side];
        if (is_door_across(from, side) || is_door_across(next, side))
            continue;
        step_to(s, next);
        if (can_step_up(s, from, side))
            step_to(s, next + s->up);
        if (can_step_up(s, next - s->up, (side + 2) % 4))
            step_to(s, next - s->up);
    }
    step_to(s, from + s->up);
    step_to(s, from - s->up);
}

/* The engine opens these. Their fields are the facing, then the size as a list. */
static void open_door(site *s, const stvm_marker *door) {
    for (int32_t y = 0; y < door->fields[3].number; y++) {
        for (int32_t z = 0; z < door->fields[4].number; z++) {
            for (int32_t x = 0; x < door->fields[2].number; x++)
                cell_at(s, door->position)[x + y * s->up + z * s->sides[STVM_SOUTH]].kind =
                    PASSABLE;
        }
    }
}

static bool is_within_reach(const site *s, const cell *at) {
    bool within = false;
    for (int side = 0; side < 4; side++)
        within |= at[s->sides[side]].reached || at[s->sides[side] + s->up].reached;
    return within;
}

static void check_walking(site *s) {
    for (size_t i = 0; i < s->view.markers.count; i++) {
        if (!strcmp(s->view.markers.items[i].kind, "door"))
            open_door(s, &s->view.markers.items[i]);
    }
    for (cell *at = s->cells + s->up; at < s->cells + s->count; at++) {
        if (!at->block && !at[-s->up].block) /* on open land */
            step_to(s, at);
    }
    while (s->pending.count)
        walk_from(s, s->pending.items[--s->pending.count]);
    for (size_t i = 0; i < s->view.markers.count; i++) {
        const stvm_marker *marker = &s->view.markers.items[i];
        const cell *at = cell_at(s, marker->position);
        if (!(marker->on_block ? is_within_reach(s, at) : at->reached || at[s->up].reached))
            fault(s, at, "has a marker that cannot be reached");
        if (is_named(at, "CHEST") && at[s->up].block && at[s->up].block->solid)
            fault(s, at, "cannot be opened");
    }
}

/* ---- Building ---- */

static void hold(site *s, cell *at) {
    if (at->block && at->kind != OPEN && !at->held) {
        at->held = true;
        VECTOR_PUSH(s->pending, at);
    }
}

/* Blocks hold each other by faces and, as the stairs of a roof do, by edges. */
static void hold_from_the_ground(site *s) {
    for (cell *at = s->cells + s->up; at < s->cells + s->count; at++) {
        if (at->block && !at[-s->up].block && at[-s->up].kind == FIRM)
            hold(s, at);
    }
    while (s->pending.count) {
        cell *at = s->pending.items[--s->pending.count];
        for (ptrdiff_t rise = -s->up; rise <= s->up; rise += s->up) {
            hold(s, at + rise);
            for (int side = 0; side < 4; side++)
                hold(s, at + rise + s->sides[side]);
        }
        for (int side = 0; side < 4; side++)
            hold(s, at + s->sides[side] + s->sides[(side + 1) % 4]);
    }
}

static bool lacks_its_other_half(const site *s, const cell *at) {
    if (is_shaped(at, "door"))
        return !is_shaped(at + (is_named(at, "upper") ? -s->up : s->up), "door");
    for (int side = 0; side < 4 && is_shaped(at, "bed"); side++) {
        if (is_named(at, facings[side]))
            return !is_shaped(at + s->sides[(side + 2 * is_named(at, "head")) % 4], "bed");
    }
    return false;
}

static bool runs_out(const site *s, const cell *at) {
    bool runs = at[-s->up].kind < LIQUID;
    for (int side = 0; side < 4; side++)
        runs |= at[s->sides[side]].kind < LIQUID;
    return at->kind == LIQUID && runs;
}

static void check_building(site *s) {
    hold_from_the_ground(s);
    for (const cell *at = s->cells; at < s->cells + s->count; at++) {
        if (!at->block || at->kind == OPEN)
            continue;
        if (!at->held)
            fault(s, at, "hangs in the air");
        if (runs_out(s, at))
            fault(s, at, "runs out");
        if (lacks_its_other_half(s, at))
            fault(s, at, "lacks its other half");
    }
}

/* Cobwebs and blood are in the zones that have the tags for them, and only there. */
static void check_decoration(site *s, const char *tag, const char *name) {
    int inside = 0, all = 0;
    for (const cell *at = s->cells; at < s->cells + s->count; at++)
        all += is_named(at, name);
    for (size_t i = 0; i < s->view.zones.count; i++) {
        const stvm_zone *zone = &s->view.zones.items[i];
        const stvm_box box = zone->bounds;
        bool tagged = false;
        for (uint32_t k = 0; k < zone->tag_count; k++)
            tagged |= !strcmp(zone->tags[k], tag);
        for (int32_t y = box.min[1]; tagged && y <= box.max[1]; y++) {
            for (int32_t z = box.min[2]; z <= box.max[2]; z++) {
                for (int32_t x = box.min[0]; x <= box.max[0]; x++)
                    inside += is_named(cell_at(s, (int32_t[]){x, y, z}), name);
            }
        }
    }
    assert_true(inside > 0);
    assert_int_equal(inside, all);
}

/* ---- The examples ---- */

typedef struct {
    const char *name;
    int seeds;
    bool abandoned, bloody;
} example;

static int faults_of_instance(const world *host, stvm_instance *instance, const example *which) {
    site s = {0};
    stvm_error error;
    assert_true(scene_of_instance(host, instance, &s.view, &error));
    survey(&s);
    check_building(&s);
    check_walking(&s);
    if (which->abandoned)
        check_decoration(&s, "abandoned", "COBWEB");
    if (which->bloody)
        check_decoration(&s, "bloody", "REDSTONE_WIRE");
    free(s.cells);
    free(s.pending.items);
    scene_free(&s.view);
    return s.faults;
}

/* $EXAMPLE_SEEDS asks for a longer run. */
static void is_sound(void **state) {
    const example *which = *state;
    const char *asked = getenv("EXAMPLE_SEEDS");
    char path[64];
    snprintf(path, sizeof path, "examples/%s.struct", which->name);
    stvm_program *program = load_for_test(path, NULL, (compile_options){0});
    assert_non_null(program);
    world host;
    stvm_error error;
    stvm_generator *generator;
    assert_true(world_open(&host, program, terrain_default(), &error));
    assert_int_equal(stvm_generator_new(program, &host.options, &generator, &error), STVM_OK);
    int faults = 0;
    for (long seed = 0; seed < (asked ? strtol(asked, NULL, 10) : which->seeds); seed++) {
        stvm_site found;
        stvm_instance *instance;
        world_set_seed(&host, generator, (uint64_t)seed);
        assert_int_equal(stvm_locate(generator, 0, 3000, 3000, 8000, &found), STVM_OK);
        stvm_request request = {.x = found.origin[0], .z = found.origin[2], .natural = true};
        assert_int_equal(stvm_plan(generator, &request, &instance, &error), STVM_OK);
        faults += faults_of_instance(&host, instance, which);
        stvm_instance_free(instance);
    }
    stvm_generator_free(generator);
    world_close(&host);
    stvm_unload(program);
    assert_int_equal(faults, 0);
}

int main(void) {
    static example examples[] = {{"wall", 10, false, false},   {"well", 10, false, false},
                                 {"keep", 6, false, false},    {"dungeon", 6, false, false},
                                 {"village", 6, false, false}, {"cemetery", 6, true, false},
                                 {"lodge", 10, true, true}};
    struct CMUnitTest tests[COUNT_OF(examples)];
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        tests[i] = (struct CMUnitTest){examples[i].name, is_sound, NULL, NULL, &examples[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
