/* Properties of foundations, levelling and features, over many seeds. */
#include "tests/support/stage.h"

/* The first cell above the ground, once the instance is built. */
static int ground_level(const stage *s, int x, int z) {
    int y = s->view.bounds.max[1] + 1;
    y = larger(y, stage_height(s, x, z));
    while (stage_holds(s, "nothing", x, y - 1, z) ? y > stage_height(s, x, z)
                                                  : !stage_is_solid(s, x, y - 1, z))
        y--;
    return y;
}

static void a_foundation_reaches_the_ground_and_slopes_outward(void **unused) {
    (void)unused;
    stage s;
    stage_open(&s,
               "structure s {\n turn: any\n COND: POS = HIGHEST + 6 {\n"
               "  {BRICKS, -4..4, 0, -4..4}\n  foundation COBBLE, skirt: 3\n }\n}",
               terrain_default());
    for (int seed = 0; seed < 10; seed++) {
        int floor = stage_build(&s, seed)->origin[1];
        FOR_CELLS (BOX(-9, 9, 0, 0, -9, 9), x, y, z) {
            int out = larger(abs(x), abs(z)) - 4, ground = stage_height(&s, x, z);
            int count = stage_count(&s, "COBBLE", BOX(x, x, ground - 9, floor + 1, z, z));
            assert_int_equal(stage_count(&s, "COBBLE", BOX(x, x, ground, ground + count - 1, z, z)),
                             count);
            if (out <= 0)
                assert_int_equal(ground + count, floor);
            else if (out > 3)
                assert_int_equal(count, 0);
            else if (x == 0)
                assert_true(count > 0 && ground + count < ground_level(&s, 0, z - z / abs(z)));
        }
    }
    stage_close(&s);
}

static void level_eases_into_the_land(void **unused) {
    (void)unused;
    static const int tops[] = {9, -11};
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        char text[128];
        snprintf(text, sizeof text, "COND: POS = 0 { level at (-3..3, %d, -3..3), blend: 8 }",
                 tops[i]);
        stage s;
        terrain ground = flat_terrain(0);
        ground.sea_level = -30;
        stage_open(&s, text, ground);
        stage_build(&s, 0);
        FOR_CELLS (BOX(-13, 13, 0, 0, -13, 13), x, y, z) {
            int here = ground_level(&s, x, z), out = larger(abs(x), abs(z)) - 3;
            int outward = ground_level(&s, x + (x < 0 ? -1 : 1), z);
            if (out <= 0 || out > 8)
                assert_int_equal(here, out <= 0 ? tops[i] + 1 : 0);
            assert_in_range(abs(here) - abs(outward), 0, 2);
            if (here != 0)
                assert_string_equal(stage_block(&s, x, here - 1, z), "GRASS");
            assert_int_equal(stage_count(&s, "DIRT", BOX(x, x, 0, here - 2, z, z)),
                             larger(here - 1, 0));
        }
        stage_close(&s);
    }
}

/* A floor of 900 cells. */
static void open_hall(stage *s, const char *options) {
    char text[512];
    snprintf(text, sizeof text,
             "feature f { tag: \"t\", put: SAND, %s }\npiece hall {\n tags: \"t\"\n"
             " {STONE, -1..30, -1..3, -1..30}\n {AIR, 0..29, 0..2, 0..29}\n}\n"
             "COND: POS = 20 { place hall }",
             options);
    stage_open(s, text, flat_terrain(0));
}

static void clusters_get_their_share(void **unused) {
    (void)unused;
    static const struct {
        const char *options;
        int least, most; /* on average */
    } cases[] = {
        {"cluster: 10", 70, 115},
        {"cluster: 100", 7, 16},
        {"cluster: 10, chance: 50%", 35, 58},
        {"cluster: 10, chance: 60%, each: 1..4", 105, 170},
        {"chance: 0%", 0, 0},
        {"chance: 0%, at_least: 7", 7, 7},
        {"cluster: 100, at_least: 50", 50, 50},
        {"at_least: 5000", 900, 900},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stage s;
        open_hall(&s, cases[i].options);
        int total = 0;
        for (int seed = 0; seed < 10; seed++) {
            stage_build(&s, seed);
            total += stage_count(&s, "SAND", s.view.bounds);
        }
        if (total < 10 * cases[i].least || total > 10 * cases[i].most)
            fail_msg("'%s' gives %d in ten halls", cases[i].options, total);
        stage_close(&s);
    }
}

static void what_a_cluster_gets_lies_together(void **unused) {
    (void)unused;
    stage s;
    open_hall(&s, "cluster: 9, chance: 5%, each: 4");
    int all = 0, with_company = 0;
    for (int seed = 0; seed < 20; seed++) {
        stage_build(&s, seed);
        FOR_CELLS (BOX(0, 29, 20, 20, 0, 29), x, y, z) {
            if (!stage_holds(&s, "SAND", x, y, z))
                continue;
            all++;
            with_company += stage_count(&s, "SAND", BOX(x - 2, x + 2, y, y, z - 2, z + 2)) > 1;
        }
    }
    /* Scattered evenly, fewer than half would have any. */
    assert_true(all > 200 && with_company * 10 > all * 9);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foundation_reaches_the_ground_and_slopes_outward),
        cmocka_unit_test(level_eases_into_the_land),
        cmocka_unit_test(clusters_get_their_share),
        cmocka_unit_test(what_a_cluster_gets_lies_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
