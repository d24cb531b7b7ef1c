/* Properties of decay, ruin and blast, over many seeds. */
#include "tests/support/stage.h"

static int distance_squared(int x, int y, int z) {
    return x * x + y * y + z * z;
}

static void decay_takes_its_share(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "COND: POS = 10 {\n {STONE_BRICKS, 0..63, 0, 0..63}\n {BRICKS, 0..63, 5, 0..63}\n"
               " decay 15%\n}",
               flat_terrain(0));
    stage_build(&s, 1);
    assert_in_range(stage_count(&s, "CRACKED_STONE_BRICKS", s.view.bounds), 530, 700);
    assert_in_range(stage_count(&s, "AIR", BOX(0, 63, 15, 15, 0, 63)), 530, 700);
    assert_int_equal(stage_count(&s, "AIR", BOX(0, 63, 10, 10, 0, 63)), 0);
    stage_close(&s);
}

static void a_corner_never_decays_alone(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "structure s {\n turn: any\n COND: POS = 10 {\n"
               "  {BRICKS, -16..16, 0..49, -16..16} where abs(x) = 16 or abs(z) = 16\n"
               "  decay 40%\n }\n}",
               flat_terrain(0));
    int gone = 0;
    for (int seed = 0; seed < 5; seed++) {
        stage_build(&s, seed);
        FOR_CELLS (BOX(0, 1, 10, 59, 0, 1), i, y, j) {
            int dx = 2 * i - 1, dz = 2 * j - 1, x = 16 * dx, z = 16 * dz;
            if (stage_is_solid(&s, x, y, z))
                continue;
            gone++;
            assert_false(stage_is_solid(&s, x - dx, y, z) && stage_is_solid(&s, x, y, z - dz));
        }
    }
    assert_true(gone > 100);
    stage_close(&s);
}

/* Of a column that stands on y = 0, which must have no gap. */
static int standing(const stage *s, int x, int z) {
    int count = stage_count(s, "BRICKS", BOX(x, x, 0, 39, z, z));
    assert_int_equal(stage_count(s, "BRICKS", BOX(x, x, 0, count - 1, z, z)), count);
    return count;
}

static void a_ruin_is_smooth_and_keeps_to_its_range(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s, "COND: POS = 0 {\n {BRICKS, -24..23, 0..39, -24..23}\n ruin keep: 40%..80%\n}",
               flat_terrain(0));
    int lowest = 40, highest = 0, steps = 0, pairs = 0;
    for (int seed = 0; seed < 3; seed++) {
        stage_build(&s, seed);
        FOR_CELLS (BOX(-24, 22, 0, 0, -24, 23), x, y, z) {
            int here = standing(&s, x, z), step = abs(here - standing(&s, x + 1, z));
            lowest = smaller(lowest, here);
            highest = larger(highest, here);
            assert_in_range(step, 0, 8);
            steps += step;
            pairs++;
        }
    }
    assert_in_range(lowest, 16, 20);
    assert_in_range(highest, 28, 32);
    /* Independent columns would differ by more than 5. */
    assert_true(steps < 2 * pairs);
    stage_close(&s);
}

static void rubble_lies_on_the_cut_and_on_the_ground(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "COND: POS = HEIGHT {\n {BRICKS, 0..15, [HEIGHT]..24, 0..15}\n"
               " {AIR, 1..14, [HEIGHT]..24, 1..14}\n ruin keep: 70%..90%, rubble: GRAVEL\n}",
               valley_terrain());
    int on_cut = 0, around = 0;
    for (int seed = 0; seed < 8; seed++) {
        stage_build(&s, seed);
        FOR_CELLS (s.view.bounds, x, y, z) {
            if (!stage_holds(&s, "GRAVEL", x, y, z))
                continue;
            assert_true(y >= stage_height(&s, x, z));
            assert_true(y == stage_height(&s, x, z) || stage_is_solid(&s, x, y - 1, z));
            on_cut += stage_holds(&s, "BRICKS", x, y - 1, z);
            around += x < 0 || x > 15 || z < 0 || z > 15;
        }
    }
    assert_true(on_cut > 30 && around > 30);
    stage_close(&s);
}

static void a_crater_is_round_with_a_damaged_rim(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "COND: POS = 0 {\n {STONE_BRICKS, -16..16, -16..16, -16..16}\n"
               " blast at (0, 0, 0), radius: 9\n}",
               flat_terrain(0));
    for (int seed = 0; seed < 3; seed++) {
        stage_build(&s, seed);
        int rim = 0;
        FOR_CELLS (s.view.bounds, x, y, z) {
            int distance = distance_squared(x, y, z);
            if (stage_holds(&s, "AIR", x, y, z))
                assert_true(distance <= 11 * 11);
            else if (stage_holds(&s, "STONE_BRICKS", x, y, z))
                assert_true(distance > 6 * 6);
            else
                rim++, assert_in_range(distance, 6 * 6, 13 * 13);
        }
        assert_true(rim > 200);
    }
    stage_close(&s);
}

static void a_blast_honours_fragile_and_unbreakable(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "COND: POS = 0 {\n {if x < 0 then GLASS else BRICKS, -16..15, -16..16, -16..16}\n"
               " {OBSIDIAN, 0, -16..16, 0}\n blast at (0, 0, 0), radius: 8\n}",
               flat_terrain(0));
    stage_build(&s, 0);
    assert_int_equal(stage_count(&s, "OBSIDIAN", s.view.bounds), 33);
    assert_true(stage_count(&s, "AIR", BOX(-15, -1, -16, 16, -16, 16)) * 2 >
                stage_count(&s, "AIR", BOX(1, 15, -16, 16, -16, 16)) * 3);
    stage_close(&s);
}

static void what_a_blast_cuts_loose_falls(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "COND: POS = 0 {\n {BRICKS, 0, 0..16, 0}\n {CHEST with (loot: 1), 0, 17, 0}\n"
               " {SANDSTONE, 7, 0..17, 0}\n {SANDSTONE, 4..7, 17, 0}\n"
               " blast at (0, 10, 0), radius: 4\n}",
               flat_terrain(0));
    for (int seed = 0; seed < 20; seed++) {
        stage_build(&s, seed);
        assert_int_equal(stage_count(&s, "BRICKS|CHEST", BOX(0, 0, 14, 18, 0, 0)), 0);
        assert_int_equal(stage_count(&s, "BRICKS", BOX(0, 0, 0, 3, 0, 0)), 4);
        assert_int_equal(stage_count(&s, "SANDSTONE", s.view.bounds), 21);
        for (size_t i = 0; i < s.view.markers.count; i++) {
            const int32_t *at = s.view.markers.items[i].position;
            assert_true(stage_holds(&s, "CHEST", at[0], at[1], at[2]));
        }
    }
    stage_close(&s);
}

static void debris_lands_on_something(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "COND: POS = HEIGHT {\n {BRICKS, -6..6, [HEIGHT]..12, -6..6}\n"
               " {AIR, -5..5, 7..11, -5..5}\n blast at (4, 6, 0), radius: 7, debris: GRAVEL\n}",
               valley_terrain());
    int outside = 0;
    for (int seed = 0; seed < 8; seed++) {
        stage_build(&s, seed);
        FOR_CELLS (s.view.bounds, x, y, z) {
            if (!stage_holds(&s, "GRAVEL", x, y, z))
                continue;
            bool on_terrain =
                y <= stage_height(&s, x, z) && stage_holds(&s, "nothing", x, y - 1, z);
            if (!on_terrain && !stage_is_solid(&s, x, y - 1, z))
                fail_msg("seed %d: debris floats at %d %d %d", seed, x, y, z);
            outside += distance_squared(x - 4, 0, z) > 7 * 7;
        }
    }
    assert_true(outside > 40);
    stage_close(&s);
}

static void damage_changes_no_choice(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "piece a { {BRICKS, 0, 0..9, 0} }\npiece b { {GLASS, 0, 0..9, 0} }\n"
               "structure s(hurt = false) {\n COND: POS = 0 {\n  for i in 0..15 {\n"
               "   slot post at (2 * i, 0, 0), options: [a, b], jitter: 0..3\n"
               "   if hurt {\n    decay 10%\n   }\n  }\n }\n}",
               flat_terrain(0));
    const stvm_report *whole = stage_plan(&s, 3);
    stvm_slot *slots = arena_copy(&s.work.pool, whole->slots, whole->slot_count * sizeof *slots);
    s.request.arguments = &(stvm_argument){"hurt", .number = 1};
    s.request.argument_count = 1;
    const stvm_report *hurt = stage_build(&s, 3);
    assert_true(stage_count(&s, "AIR", s.view.bounds) > 0);
    assert_int_equal(hurt->slot_count, 16);
    for (int i = 0; i < 16; i++) {
        assert_string_equal(hurt->slots[i].piece, slots[i].piece);
        assert_int_equal(hurt->slots[i].position[1], slots[i].position[1]);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decay_takes_its_share),
        cmocka_unit_test(a_corner_never_decays_alone),
        cmocka_unit_test(a_ruin_is_smooth_and_keeps_to_its_range),
        cmocka_unit_test(rubble_lies_on_the_cut_and_on_the_ground),
        cmocka_unit_test(a_crater_is_round_with_a_damaged_rim),
        cmocka_unit_test(a_blast_honours_fragile_and_unbreakable),
        cmocka_unit_test(what_a_blast_cuts_loose_falls),
        cmocka_unit_test(debris_lands_on_something),
        cmocka_unit_test(damage_changes_no_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
