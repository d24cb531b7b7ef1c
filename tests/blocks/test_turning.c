/* Turning and mirroring of block states: known cases, and the laws of the square's symmetries. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "compiler/blocks/turning.h"

static arena pool;

/* Each letter of `moves` is a turn (t) or a mirror (m). */
static const char *after(const char *moves, const char *text, param2_kind kind) {
    block_text block;
    assert_null(block_text_parse(&pool, text, &block));
    for (; *moves; moves++)
        block = move_block(&pool, block, kind, *moves == 't' ? MOVE_TURN : MOVE_MIRROR_X);
    return block_text_print(&pool, &block);
}

static void assert_restored(const char *text, param2_kind kind) {
    arena mark = pool;
    const char *original = after("", text, kind);
    assert_string_equal(after("tttt", text, kind), original);
    assert_string_equal(after("mm", text, kind), original);
    assert_string_equal(after("mtmt", text, kind), original);
    arena_rewind(&pool, mark);
}

typedef struct {
    const char *block, *turned, *mirrored;
} known_case;

static void assert_cases(const known_case *cases, size_t count, param2_kind kind) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(after("t", cases[i].block, kind), cases[i].turned);
        assert_string_equal(after("m", cases[i].block, kind), cases[i].mirrored);
    }
}

static void java_and_modded_states_move(void **unused) {
    (void)unused;
    static const known_case cases[] = {
        {"a", "a", "a"},
        {"a[age=3,half=top]", "a[age=3,half=top]", "a[age=3,half=top]"},
        {"a[facing=north]", "a[facing=east]", "a[facing=north]"},
        {"a[facing=up]", "a[facing=up]", "a[facing=up]"},
        {"a[facing=east,shape=inner_left]", "a[facing=south,shape=inner_left]",
         "a[facing=west,shape=inner_right]"},
        {"a[hinge=left,type=right]", "a[hinge=left,type=right]", "a[hinge=right,type=left]"},
        {"a[axis=x]", "a[axis=z]", "a[axis=x]"},
        {"a[axis=y]", "a[axis=y]", "a[axis=y]"},
        {"a[rotation=13]", "a[rotation=1]", "a[rotation=3]"},
        {"a[shape=north_south]", "a[shape=east_west]", "a[shape=north_south]"},
        {"a[shape=east_west]", "a[shape=north_south]", "a[shape=east_west]"},
        {"a[shape=north_east]", "a[shape=south_east]", "a[shape=north_west]"},
        {"a[shape=ascending_west]", "a[shape=ascending_north]", "a[shape=ascending_east]"},
        {"a[orientation=down_east]", "a[orientation=down_south]", "a[orientation=down_west]"},
        {"a[orientation=west_up]", "a[orientation=north_up]", "a[orientation=east_up]"},
        {"a[east=tall,north=low,up=true]", "a[east=low,south=tall,up=true]",
         "a[north=low,up=true,west=tall]"},
        {"a[rotation=west]", "a[rotation=north]", "a[rotation=east]"},
        {"a[corner=northeast]", "a[corner=southeast]", "a[corner=northwest]"},
        {"a[left=true,north_west=1]", "a[left=true,north_east=1]", "a[north_east=1,right=true]"},
        {"a[yeast=western]", "a[yeast=western]", "a[yeast=western]"},
    };
    assert_cases(cases, COUNT_OF(cases), PARAM2_NONE);
}

static void bedrock_states_move(void **unused) {
    (void)unused;
    static const known_case cases[] = {
        {"bed[direction=3]", "bed[direction=0]", "bed[direction=1]"},
        {"iron_door[direction=0,door_hinge_bit=0]", "iron_door[direction=1,door_hinge_bit=0]",
         "iron_door[direction=2,door_hinge_bit=1]"},
        {"iron_trapdoor[direction=0]", "iron_trapdoor[direction=2]", "iron_trapdoor[direction=1]"},
        {"a[weirdo_direction=0]", "a[weirdo_direction=2]", "a[weirdo_direction=1]"},
        {"a[facing_direction=5]", "a[facing_direction=3]", "a[facing_direction=4]"},
        {"a[pillar_axis=z]", "a[pillar_axis=x]", "a[pillar_axis=z]"},
        {"a[vine_direction_bits=12]", "a[vine_direction_bits=9]", "a[vine_direction_bits=6]"},
        {"a[rail_direction=9]", "a[rail_direction=6]", "a[rail_direction=8]"},
        {"a[wall_connection_type_east=tall]", "a[wall_connection_type_south=tall]",
         "a[wall_connection_type_west=tall]"},
    };
    assert_cases(cases, COUNT_OF(cases), PARAM2_NONE);
}

/* The engine's schematic placer turns the other way, so three of our turns make one of its. */
static void param2_turns_as_in_the_engine(void **unused) {
    (void)unused;
    static const struct {
        const char *kind;
        int color, cycle[4];
    } cases[] = {
        {"facedir", 0, {0, 1, 2, 3}},           {"facedir", 0, {4, 13, 10, 19}},
        {"facedir", 0, {5, 14, 11, 16}},        {"facedir", 0, {6, 15, 8, 17}},
        {"colorfacedir", 224, {7, 12, 9, 18}},  {"facedir", 0, {20, 23, 22, 21}},
        {"colorwallmounted", 40, {2, 5, 3, 4}}, {"wallmounted", 0, {1, 1, 1, 1}},
        {"color4dir", 252, {0, 1, 2, 3}},       {"degrotate", 0, {7, 67, 127, 187}},
        {"colordegrotate", 64, {1, 7, 13, 19}}, {"meshoptions", 0, {3, 3, 3, 3}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        param2_kind kind;
        assert_true(param2_kind_named(cases[i].kind, &kind));
        for (int step = 0; step < 4; step++) {
            int from = cases[i].color + cases[i].cycle[step];
            int to = cases[i].color + cases[i].cycle[(step + 1) % 4];
            assert_string_equal(after("ttt", arena_format(&pool, "a[param2=%d]", from), kind),
                                arena_format(&pool, "a[param2=%d]", to));
        }
    }
    param2_kind kind;
    assert_false(param2_kind_named("Facedir", &kind));
}

static void nodes_move(void **unused) {
    (void)unused;
    static const known_case cases[] = {
        {"a", "a[param2=3]", "a"},
        {"a[param2=1]", "a[param2=0]", "a[param2=3]"},
        {"a[param2=12]", "a[param2=7]", "a[param2=16]"},
        {"a[param2=256]", "a[param2=256]", "a[param2=256]"},
        {"stairs:stair_outer_wood[param2=20]", "stairs:stair_outer_wood[param2=21]",
         "stairs:stair_outer_wood[param2=21]"},
        {"doors:door_wood_a[param2=1]", "doors:door_wood_a[param2=0]",
         "doors:door_wood_b[param2=3]"},
    };
    assert_cases(cases, COUNT_OF(cases), PARAM2_FACEDIR);
    assert_string_equal(after("t", "stairs:stair_ice", PARAM2_NONE), "stairs:stair_ice[param2=3]");
}

static void every_param2_is_restored(void **unused) {
    (void)unused;
    static const char *const names[] = {"a", "stairs:stair_inner_wood", "doors:door_wood_c",
                                        "doors:hidden"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (param2_kind kind = PARAM2_NONE; kind <= PARAM2_COLOR_DEGROTATE; kind++)
            for (int param2 = 0; param2 < 256; param2++)
                assert_restored(arena_format(&pool, "%s[param2=%d]", names[i], param2), kind);
}

static void every_number_is_restored(void **unused) {
    (void)unused;
    static const char *const starts[] = {
        "a[rotation",
        "a[facing_direction=0,rotation",
        "a[facing_direction=1,rotation",
        "a[facing_direction=4,rotation",
        "a[coral_direction",
        "a[coral_fan_direction",
        "a[direction",
        "a_door[direction",
        "trapdoor[direction",
        "small_dripleaf_block[direction",
        "a[door_hinge_bit",
        "a[facing_direction",
        "a[ground_sign_direction",
        "a[huge_mushroom_bits",
        "a[rail_direction",
        "a[weirdo_direction",
        "a[vine_direction_bits",
        "a[multi_face_direction_bits",
    };
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        for (int value = -1; value <= 64; value++)
            assert_restored(arena_format(&pool, "%s=%d]", starts[i], value), PARAM2_NONE);
}

static void every_phrase_is_restored(void **unused) {
    (void)unused;
    static const char *const words[] = {"north", "east", "south",     "west", "up",
                                        "left",  "x",    "southwest", "_"};
    size_t count = COUNT_OF(words);
    for (size_t i = 0; i < count * count * count; i++) {
        const char *one = words[i % count];
        const char *two = arena_format(&pool, "%s_%s", words[i / count % count], one);
        const char *phrases[] = {one, two,
                                 arena_format(&pool, "%s_%s", words[i / count / count], two)};
        for (size_t j = 0; j < COUNT_OF(phrases); j++) {
            const char *phrase = phrases[j];
            assert_restored(arena_format(&pool, "a[%s=1,axis=%s]", phrase, phrase), PARAM2_NONE);
            assert_restored(arena_format(&pool, "a_door[minecraft:cardinal_direction=%s]", phrase),
                            PARAM2_NONE);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(java_and_modded_states_move),   cmocka_unit_test(bedrock_states_move),
        cmocka_unit_test(param2_turns_as_in_the_engine), cmocka_unit_test(nodes_move),
        cmocka_unit_test(every_param2_is_restored),      cmocka_unit_test(every_number_is_restored),
        cmocka_unit_test(every_phrase_is_restored),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&pool);
    return failures;
}
