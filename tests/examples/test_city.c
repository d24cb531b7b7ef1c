/* What examples/city.struct promises, checked on the blocks and markers that an engine gets. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "runtime/base/geometry.h"
#include "tests/support/run.h"

enum {
    CELL = 15,
    STOREY = 4,
    SEA = 63,
    STREET = SEA + 2,
    TRACK = STREET - 23,
    HIGHWAY_Z = 45
};

typedef enum {
    BUILT,
    RUINED,
    CLUTTERED,
    BLASTED,
    OVERGROWN,
    STAGES
} stage;

static const char path[] = "examples/city.struct";
static const stvm_box downtown = {{-100, STREET - 14, -100}, {100, STREET + 45, 100}};
static stvm_program *program;

typedef struct {
    test_land land; /* first, since the callbacks of test_options take it as their user */
    stvm_options options;
    stvm_box engine_ground;
    stvm_generator *generator;
    stvm_instance *instance;
    const stvm_report *report;
    stvm_box box;
    uint16_t *cells; /* 0 where nothing was written */
    VECTOR(stvm_marker) markers;
    VECTOR(const char *) marker_texts;
} scene;

static void meadow(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth, int32_t *out) {
    (void)x0, (void)z0;
    for (int32_t i = 0; i < width * depth; i++)
        out[i] = ((scene *)user)->options.sea_level + 3;
}

static bool is_engine_ground(void *user, const stvm_box *box) {
    return boxes_overlap(box, &((scene *)user)->engine_ground);
}

/* On a meadow with nothing claimed, until the caller changes the options. */
static void prepare(scene *in, uint64_t seed) {
    *in = (scene){0};
    in->options = test_options(&in->land, program, seed);
    in->options.heights = meadow;
    in->options.biomes = NULL;
    in->options.claimed = NULL;
}

static void start(scene *in) {
    if (!in->generator)
        assert_int_equal(stvm_generator_new(in->land.program, &in->options, &in->generator, NULL),
                         STVM_OK);
}

static void plan(scene *in, stvm_request request) {
    start(in);
    assert_int_equal(stvm_plan(in->generator, &request, &in->instance, NULL), STVM_OK);
    in->report = stvm_instance_report(in->instance);
    assert_string_equal(in->report->reason, "");
}

static void plan_city(scene *in, stage until) {
    stvm_argument argument = {.name = "stage", .number = (int32_t)until};
    plan(in, (stvm_request){.structure = stvm_find_structure(program, "city"),
                            .natural = until == OVERGROWN,
                            .arguments = &argument,
                            .argument_count = until != OVERGROWN});
}

static void plan_nearest(scene *in, const char *structure) {
    stvm_site site;
    start(in);
    assert_int_equal(
        stvm_locate(in->generator, stvm_find_structure(program, structure), 0, 0, 5000, &site),
        STVM_OK);
    plan(in, (stvm_request){.structure = site.structure,
                            .x = site.origin[0],
                            .z = site.origin[2],
                            .natural = true});
}

/* Leaves and vines grow only into the engine's air. */
static uint32_t terrain_id(void *user, int32_t x, int32_t y, int32_t z) {
    scene *in = user;
    int32_t height;
    in->options.heights(in, x, z, 1, 1, &height);
    return y < height ? in->land.stone : y < in->options.sea_level ? in->land.water : in->land.air;
}

static void keep_marker(void *user, const stvm_marker *marker) {
    scene *in = user;
    VECTOR_PUSH(in->markers, *marker);
    VECTOR_PUSH(in->marker_texts, marker->fields[0].text);
}

/* The planned instance alone if asked, else the whole world. */
static void draw(scene *in, stvm_box box, bool alone) {
    start(in);
    free(in->cells);
    in->box = box;
    in->cells = must_calloc(box_volume(&box), sizeof *in->cells);
    stvm_chunk chunk = stvm_chunk_at(box.min[0], box.min[1], box.min[2], box_size(&box, AXIS_X),
                                     box_size(&box, AXIS_Y), box_size(&box, AXIS_Z), in->cells, 16);
    chunk.user = in;
    chunk.on_marker = keep_marker;
    chunk.terrain_id = terrain_id;
    assert_int_equal(alone ? stvm_instance_draw(in->instance, &chunk, NULL)
                           : stvm_generate(in->generator, &chunk, NULL),
                     STVM_OK);
}

static void finish(scene *in) {
    stvm_instance_free(in->instance);
    stvm_generator_free(in->generator);
    free(in->cells);
    free(in->markers.items);
    free((void *)in->marker_texts.items);
}

static const char *name_of(uint16_t id) {
    return id ? stvm_program_contents(program)->blocks[id - 1].portable : "";
}

static bool is_block(uint16_t id, const char *name) {
    size_t length = strcspn(name_of(id), "[");
    return length == strlen(name) && !strncmp(name_of(id), name, length);
}

static bool holds(const scene *in, int32_t x, int32_t y, int32_t z, const char *name) {
    assert_true(box_holds(&in->box, x, y, z));
    return is_block(in->cells[cell_index(&in->box, x, y, z)], name);
}

static size_t count_blocks(const scene *in, const char *name) {
    size_t count = 0;
    for (size_t i = 0, end = box_volume(&in->box); i < end; i++)
        count += in->cells[i] && is_block(in->cells[i], name);
    return count;
}

static uint32_t count_slots(const scene *in, const char *name, const char *piece) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < in->report->slot_count; i++) {
        const stvm_slot *slot = &in->report->slots[i];
        count +=
            !strcmp(slot->name, name) && slot->piece && (!piece || !strcmp(slot->piece, piece));
    }
    return count;
}

static bool is_street(const scene *in, int32_t x, int32_t z) {
    for (uint32_t i = 0; i < in->report->slot_count; i++) {
        const stvm_slot *slot = &in->report->slots[i];
        if (slot->position[0] == x && slot->position[2] == z && !strcmp(slot->name, "street"))
            return true;
    }
    return false;
}

static void it_is_wide_with_an_irregular_outline(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        scene city;
        prepare(&city, seed);
        plan_city(&city, OVERGROWN);
        stvm_box built = no_box();
        int32_t radii[8] = {0}, least = FAR_AWAY, most = 0;
        for (uint32_t i = 0; i < city.report->slot_count; i++) {
            const stvm_slot *slot = &city.report->slots[i];
            if (strcmp(slot->name, "street") != 0 && strcmp(slot->name, "lot") != 0)
                continue;
            int32_t x = slot->position[0], z = slot->position[2];
            stvm_box cell = box_grow(cell_box(x, 0, z), CELL / 2);
            box_join(&built, &cell);
            int32_t *radius = &radii[4 * (x < 0) + 2 * (z < 0) + (abs(x) < abs(z))];
            *radius = max32(*radius, square_root(x * x + z * z));
        }
        for (size_t i = 0; i < COUNT_OF(radii); i++) {
            least = min32(least, radii[i]);
            most = max32(most, radii[i]);
        }
        assert_in_range(box_size(&built, AXIS_X), 256, 420);
        assert_in_range(box_size(&built, AXIS_Z), 256, 420);
        assert_true(most - least >= CELL);
        finish(&city);
    }
}

static const char *shape_for(int sides) {
    static const char *const by_count[] = {"small_square", "street_end", "street_bend",
                                           "street_tee", "street_crossing"};
    return sides == 5 || sides == 10
               ? "street_straight"
               : by_count[(sides & 1) + (sides >> 1 & 1) + (sides >> 2 & 1) + (sides >> 3)];
}

static void roads_lead_to_streets_and_nowhere_else(void **state) {
    (void)state;
    scene city;
    prepare(&city, 2);
    plan_city(&city, BUILT);
    draw(&city, box_with_y(city.report->bounds, STREET, STREET), true);
    for (uint32_t i = 0; i < city.report->slot_count; i++) {
        const stvm_slot *slot = &city.report->slots[i];
        if (strcmp(slot->name, "street") != 0)
            continue;
        int sides = 0;
        for (int side = 0; side < 4; side++) {
            int32_t dx = side_step(side, AXIS_X), dz = side_step(side, AXIS_Z);
            bool joined =
                is_street(&city, slot->position[0] + CELL * dx, slot->position[2] + CELL * dz);
            /* On the cell's edge, between the road's markings. */
            int32_t x = slot->position[0] + 7 * dx + 2 * dz,
                    z = slot->position[2] + 7 * dz + 2 * dx;
            assert_int_equal(holds(&city, x, STREET, z, "DEEPSLATE") ||
                                 holds(&city, x, STREET, z, "COBBLE"),
                             joined);
            sides |= joined << side;
        }
        assert_string_equal(slot->piece, shape_for(sides));
    }
    const int shapes[] = {1, 3, 5, 7, 15};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_true(count_slots(&city, "street", shape_for(shapes[i])));
    finish(&city);
}

static void cellars_flood_below_the_sea(void **state) {
    (void)state;
    const int32_t seas[] = {SEA, 1};
    for (size_t which = 0; which < COUNT_OF(seas); which++) {
        int32_t sea = seas[which], cellars = 0;
        scene city;
        prepare(&city, 1);
        city.options.sea_level = sea;
        plan_city(&city, RUINED);
        draw(&city, box_with_y(city.report->bounds, sea - 10, sea + 1), true);
        for (uint32_t i = 0; i < city.report->slot_count; i++) {
            const int32_t *at = city.report->slots[i].position;
            if (strcmp(city.report->slots[i].name, "room") != 0 || at[1] >= sea)
                continue;
            cellars++;
            for (int32_t y = at[1] + 1; y < at[1] + STOREY; y++)
                assert_true(holds(&city, at[0], y, at[2] + 2, y < sea ? "WATER" : "AIR"));
        }
        assert_true(cellars > 50);
        finish(&city);
    }
}

static void floors_and_tops_suit_their_buildings(void **state) {
    (void)state;
    static const struct {
        const char *piece;
        int32_t lowest, highest;
    } rooms[] = {{"_vault", -3, -2},   {"_store_room", -3, -1}, {"_shop", 0, 0},
                 {"_flat", 1, 6},      {"_office", 1, 25},      {"_library", 2, 25},
                 {"_machines", 7, 23}, {"_penthouse", 7, 25}};
    scene city;
    prepare(&city, 1);
    plan_city(&city, OVERGROWN);
    uint32_t known = 0;
    for (size_t room = 0; room < COUNT_OF(rooms); room++) {
        uint32_t before = known;
        for (uint32_t i = 0; i < city.report->slot_count; i++) {
            const stvm_slot *slot = &city.report->slots[i];
            if (!slot->piece || strcmp(slot->piece, rooms[room].piece) != 0)
                continue;
            int32_t floor = (slot->position[1] - STREET) / STOREY;
            assert_true(floor >= rooms[room].lowest && floor <= rooms[room].highest);
            known++;
        }
        assert_true(known > before);
    }
    assert_int_equal(known, count_slots(&city, "room", NULL));
    const char *const tops[] = {"hipped", "water_tank", "roof_garden", "antenna", "spire"};
    for (size_t i = 0; i < COUNT_OF(tops); i++)
        assert_true(count_slots(&city, "top", tops[i]));

    uint32_t by_long_sides[3] = {0};
    for (uint32_t i = 0; i < city.report->zone_count; i++) {
        const stvm_box *box = &city.report->zones[i].bounds;
        by_long_sides[(box_size(box, AXIS_X) > CELL + 5) + (box_size(box, AXIS_Z) > CELL + 5)]++;
    }
    assert_true(by_long_sides[0] && by_long_sides[1] && by_long_sides[2]);
    finish(&city);
}

static void loot_and_mobs_depend_on_the_floor(void **state) {
    (void)state;
    static const struct {
        const char *kind, *text;
        int32_t lowest, highest;
    } rules[] = {{"loot", "city_cellar", -3, -1}, {"loot", "city_shop", 0, 0},
                 {"loot", "city_home", 1, 6},     {"loot", "city_rich", 7, 25},
                 {"mob", "drowned", -3, -1},      {"mob", "zombie", 0, 2},
                 {"mob", "spider", 3, 6},         {"mob", "skeleton", 7, 25}};
    scene city;
    prepare(&city, 1);
    plan_city(&city, OVERGROWN);
    draw(&city, downtown, true);
    size_t known = 0;
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++) {
        size_t before = known;
        for (size_t i = 0; i < city.markers.count; i++) {
            const int32_t *at = city.markers.items[i].position;
            if (strcmp(city.marker_texts.items[i], rules[rule].text) != 0)
                continue;
            int32_t floor = floor_divide(at[1] - STREET, STOREY);
            assert_string_equal(city.markers.items[i].kind, rules[rule].kind);
            assert_true(floor >= rules[rule].lowest && floor <= rules[rule].highest);
            assert_true(holds(&city, at[0], at[1], at[2],
                              strcmp(rules[rule].kind, "loot") ? "SPAWNER" : "CHEST"));
            known++;
        }
        assert_true(known > before);
    }
    assert_int_equal(known, city.markers.count);
    finish(&city);
}

/* Cells that were `from` and have become `to`. NULL is any block. */
static size_t count_changes(const scene *before, const char *from, const char *to) {
    const scene *after = before + 1;
    size_t count = 0;
    for (size_t i = 0, end = box_volume(&before->box); i < end; i++) {
        count += before->cells[i] != after->cells[i] &&
                 (!from || is_block(before->cells[i], from)) &&
                 (!to || is_block(after->cells[i], to));
    }
    return count;
}

static void ruins_clutter_blasts_and_vines_come_in_that_order(void **state) {
    (void)state;
    scene cities[STAGES];
    for (stage until = BUILT; until < STAGES; until++) {
        prepare(&cities[until], 1);
        plan_city(&cities[until], until);
        draw(&cities[until], downtown, true);
    }
    assert_true(count_changes(&cities[BUILT], NULL, "AIR") > 10000);

    /* Every straight street has its lamp, however low the ruins beside it. */
    size_t straight = 0;
    const stvm_report *report = cities[CLUTTERED].report;
    for (uint32_t i = 0; i < report->slot_count; i++) {
        const stvm_slot *slot = &report->slots[i];
        straight += slot->piece && !strcmp(slot->piece, "street_straight") &&
                    box_holds(&downtown, slot->position[0], STREET, slot->position[2]);
    }
    assert_true(straight > 20);
    assert_int_equal(count_blocks(&cities[CLUTTERED], "LANTERN"), straight);
    assert_int_equal(count_changes(&cities[RUINED], NULL, "LANTERN"), straight);

    /* Blasts take lamps, floors, roads and the ground, which floods; their debris lies about. */
    assert_true(count_changes(&cities[CLUTTERED], "LANTERN", "AIR"));
    assert_true(count_changes(&cities[CLUTTERED], "SMOOTH_STONE", "AIR"));
    assert_true(count_changes(&cities[CLUTTERED], "DEEPSLATE", "AIR"));
    assert_true(count_changes(&cities[CLUTTERED], "", "WATER"));
    assert_true(count_changes(&cities[CLUTTERED], NULL, "GRAVEL"));

    size_t vines = count_blocks(&cities[OVERGROWN], "VINE");
    assert_true(vines > 1000);
    assert_int_equal(count_changes(&cities[BLASTED], NULL, "VINE"), vines);
    for (stage until = BUILT; until < STAGES; until++)
        finish(&cities[until]);
}

static bool writes_in(scene *in, stvm_box box) {
    draw(in, box, false);
    for (size_t i = 0, end = box_volume(&box); i < end; i++) {
        if (in->cells[i])
            return true;
    }
    return false;
}

static void it_steps_aside_for_claimed_ground(void **state) {
    (void)state;
    scene whole;
    prepare(&whole, 1);
    plan_city(&whole, OVERGROWN);
    uint32_t streets = count_slots(&whole, "street", NULL);
    for (uint32_t i = 0; i < 40; i++) {
        int32_t x = (int32_t)hash_below(mix32(2 * i + 1), 170) - 85;
        int32_t z = (int32_t)hash_below(mix32(2 * i + 2), 170) - 85;
        scene city;
        prepare(&city, 1);
        city.engine_ground = box_with_y(box_grow(cell_box(x, 0, z), 3), -64, 319);
        city.options.claimed = is_engine_ground;
        plan_city(&city, OVERGROWN);
        assert_in_range(count_slots(&city, "street", NULL), streets * 3 / 4, streets);
        assert_true(writes_in(&whole, city.engine_ground));
        assert_false(writes_in(&city, city.engine_ground));
        finish(&city);
    }
    finish(&whole);
}

/* The y of the highway's kerb, or FAR_AWAY where it has fallen. */
static int32_t deck_at(const scene *in, int32_t x) {
    for (int32_t y = in->box.min[1]; y <= in->box.max[1]; y++) {
        if (holds(in, x, y, HIGHWAY_Z + 5, "WHITE_CONCRETE"))
            return y;
    }
    return FAR_AWAY;
}

static void highways_and_railways_go_on_over_hills_and_seas(void **state) {
    (void)state;
    const int32_t starts[] = {200, -1000000};
    for (size_t which = 0; which < COUNT_OF(starts); which++) {
        int32_t first = starts[which], last = first + 2000, gaps = 0;
        scene land;
        prepare(&land, 3);
        land.options = test_options(&land.land, program, 3);
        draw(&land, (stvm_box){{first, SEA + 6, HIGHWAY_Z + 5}, {last, SEA + 60, HIGHWAY_Z + 5}},
             false);
        for (int32_t x = first; x < last; x++) {
            int32_t here = deck_at(&land, x), next = deck_at(&land, x + 1);
            gaps += here == FAR_AWAY;
            assert_true(here == FAR_AWAY || next == FAR_AWAY || abs(here - next) <= 1);
        }
        assert_in_range(gaps, 0, 200);
        assert_true(count_blocks(&land, "RED_CONCRETE") > 30); /* the arches of bridges */
        draw(&land, (stvm_box){{first, TRACK, 2}, {last, TRACK + 1, 2}}, false);
        for (int32_t x = first; x <= last; x++)
            assert_true(holds(&land, x, TRACK, 2, "RAIL") && holds(&land, x, TRACK + 1, 2, "AIR"));
        finish(&land);
    }
}

static void side_dungeons_open_onto_the_line(void **state) {
    (void)state;
    scene land;
    prepare(&land, 1);
    plan_nearest(&land, "railway_dungeon");
    assert_in_range(land.report->room_count, 7, 12);
    draw(&land, land.report->bounds, false);
    assert_int_equal(count_blocks(&land, "SPAWNER"), 1);
    const stvm_connector *door = land.report->rooms[0].connectors;
    const int32_t *origin = land.report->origin;
    /* From beside the tracks, where no carriage stands, into the first room. */
    for (int32_t step = 4; step < 12; step++) {
        assert_true(holds(&land, origin[0] + step * side_step(door->side, AXIS_X), TRACK + 1,
                          origin[2] + step * side_step(door->side, AXIS_Z), "AIR"));
    }
    finish(&land);
}

static void spheres_and_lone_buildings_stand_beyond_it(void **state) {
    (void)state;
    const char *const structures[][2] = {{"city_sphere", "centre_piece"},
                                         {"city_outlier", "building"}};
    for (size_t i = 0; i < COUNT_OF(structures); i++) {
        scene land;
        prepare(&land, 1);
        plan_nearest(&land, structures[i][0]);
        const int32_t *origin = land.report->origin;
        assert_true(square_root(origin[0] * origin[0] + origin[2] * origin[2]) >= 220);
        assert_int_equal(count_slots(&land, structures[i][1], NULL), 1);
        draw(&land, land.report->bounds, false);
        assert_int_equal(count_blocks(&land, "GLASS") > 1000, i == 0);
        finish(&land);
    }
}

static void no_chunk_border_shows(void **state) {
    (void)state;
    stvm_box box;
    assert_true(box_at_instance(program, 1, stvm_find_structure(program, "city"), 70, &box));
    assert_null(law_violation(program, 1, box_with_y(box, TRACK - 3, STREET + 50), 3));
}

static void it_can_be_ten_times_as_large(void **state) {
    (void)state;
    stvm_program *large = load_for_test(
        "examples/large.struct",
        "import \"city\"\nstructure large { COND: POS = SEA + 2 { place ruined_city(size: 29) } }",
        (compile_options){0});
    assert_non_null(large);
    scene city;
    prepare(&city, 1);
    city.land.program = large;
    plan(&city, (stvm_request){.structure = stvm_find_structure(large, "large")});
    assert_true(count_slots(&city, "street", NULL) > 1000);
    finish(&city);
    stvm_unload(large);
}

static void it_compiles_for_both_games(void **state) {
    (void)state;
    const char *const targets[] = {"luanti", "minecraft"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        stvm_program *built = load_for_test(path, NULL, (compile_options){.target = targets[i]});
        assert_non_null(built);
        stvm_unload(built);
    }
}

static int load(void **state) {
    (void)state;
    program = load_for_test(path, NULL, (compile_options){0});
    return !program;
}

static int unload(void **state) {
    (void)state;
    stvm_unload(program);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_wide_with_an_irregular_outline),
        cmocka_unit_test(roads_lead_to_streets_and_nowhere_else),
        cmocka_unit_test(cellars_flood_below_the_sea),
        cmocka_unit_test(floors_and_tops_suit_their_buildings),
        cmocka_unit_test(loot_and_mobs_depend_on_the_floor),
        cmocka_unit_test(ruins_clutter_blasts_and_vines_come_in_that_order),
        cmocka_unit_test(it_steps_aside_for_claimed_ground),
        cmocka_unit_test(highways_and_railways_go_on_over_hills_and_seas),
        cmocka_unit_test(side_dungeons_open_onto_the_line),
        cmocka_unit_test(spheres_and_lone_buildings_stand_beyond_it),
        cmocka_unit_test(no_chunk_border_shows),
        cmocka_unit_test(it_can_be_ten_times_as_large),
        cmocka_unit_test(it_compiles_for_both_games),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
