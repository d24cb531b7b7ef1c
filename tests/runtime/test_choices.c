/* Choices keep their shares, and no cell's draw says anything about its neighbours'. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "runtime/base/geometry.h"
#include "tests/support/run.h"

/* A seeded test may still be unlucky once; five standard deviations are not luck. */
static const double tolerance = 5;
static const stvm_box sampled = {{-32, 100, -32}, {31, 163, 31}};

typedef struct {
    stvm_program *program;
    test_world world;
} sample;

static sample sample_of(const char *structure, uint64_t seed) {
    sample made = {load_for_test("choices.struct", structure, (compile_options){0}),
                   {.cells = NULL}};
    assert_non_null(made.program);
    made.world = run_world(made.program, seed, sampled, usual_style);
    return made;
}

static void sample_free(sample *of) {
    free(of->world.cells);
    stvm_unload(of->program);
}

static bool holds(const sample *in, size_t at, const char *name) {
    const stvm_contents *contents = stvm_program_contents(in->program);
    uint32_t id = in->world.cells[at];
    return id && id <= contents->block_count && !strcmp(contents->blocks[id - 1].name, name);
}

static void assert_count(double seen, double draws, double share, const char *what) {
    if (fabs(seen - draws * share) > tolerance * sqrt(draws * share * (1 - share)))
        fail_msg("%s: %.0f of %.0f, where %.0f were expected", what, seen, draws, draws * share);
}

static void assert_share(const sample *in, const char *name, double draws, double share) {
    double seen = 0;
    for (size_t i = 0; i < box_volume(&sampled); i++)
        seen += holds(in, i, name);
    assert_count(seen, draws, share, name);
}

static void assert_independent(const sample *in, const char *name, double share, int32_t step) {
    stvm_box offsets = box_grow(cell_box(0, 0, 0), 1), inner = box_grow(sampled, -step);
    bool *is = must_calloc(box_volume(&sampled), sizeof *is);
    for (size_t i = 0; i < box_volume(&sampled); i++)
        is[i] = holds(in, i, name);
    FOR_CELLS (dx, dy, dz, offsets) {
        double agreeing = 0;
        FOR_CELLS (x, y, z, inner)
            agreeing +=
                (is[cell_index(&sampled, x, y, z)] - share) *
                (is[cell_index(&sampled, x + dx * step, y + dy * step, z + dz * step)] - share);
        double deviations = agreeing / (share * (1 - share) * sqrt((double)box_volume(&inner)));
        if ((dx || dy || dz) && fabs(deviations) > tolerance)
            fail_msg("%s is correlated along %d %d %d: %.1f deviations", name, dx * step, dy * step,
                     dz * step, deviations);
    }
    free(is);
}

#define EVERYWHERE(block)                                                                          \
    "structure s { spacing: 16, separation: 15, overlap: true\n COND: POS = 100 { {" block         \
    ", 0..15, 0..63, 0..15} } }"

static void weights_are_relative(void **state) {
    (void)state;
    sample made = sample_of(EVERYWHERE("[20: BRICKS, 30: COBBLE, 70: SANDSTONE]"), 1);
    double cells = (double)box_volume(&sampled);
    assert_share(&made, "BRICKS", cells, 1.0 / 6);
    assert_share(&made, "COBBLE", cells, 1.0 / 4);
    assert_share(&made, "SANDSTONE", cells, 7.0 / 12);
    assert_independent(&made, "SANDSTONE", 7.0 / 12, 1);
    assert_independent(&made, "BRICKS", 1.0 / 6, 16);
    sample_free(&made);
}

static void percentages_leave_the_rest_and_choices_nest(void **state) {
    (void)state;
    sample made = sample_of(EVERYWHERE("[0.25%: GOLD_ORE, 40%: [3: COBBLE, GRAVEL]]"), 2);
    double cells = (double)box_volume(&sampled);
    assert_share(&made, "GOLD_ORE", cells, 0.0025);
    assert_share(&made, "COBBLE", cells, 0.3);
    assert_share(&made, "GRAVEL", cells, 0.1);
    assert_count((double)made.world.changed, cells, 0.4025, "all blocks");
    assert_independent(&made, "COBBLE", 0.3, 2);
    sample_free(&made);
}

static void weights_may_be_computed_for_each_cell(void **state) {
    (void)state;
    sample made = sample_of(EVERYWHERE("[y + 1: BRICKS, 3 * (y + 1): COBBLE]"), 3);
    assert_share(&made, "BRICKS", (double)box_volume(&sampled), 0.25);
    assert_independent(&made, "BRICKS", 0.25, 1);
    sample_free(&made);
}

static void picks_are_drawn_for_each_instance_and_round(void **state) {
    (void)state;
    sample made =
        sample_of("structure s { spacing: 1, overlap: true\n"
                  "COND: POS = 100 { for i in 0..63 { {pick [1: BRICKS, 4: COBBLE], 0, i, 0} } } }",
                  4);
    assert_share(&made, "BRICKS", (double)box_volume(&sampled), 0.2);
    assert_independent(&made, "BRICKS", 0.2, 1);
    sample_free(&made);
}

static void ranges_and_random_are_even(void **state) {
    (void)state;
    sample made = sample_of(EVERYWHERE("if random([X], y, [Z]) < 35% then BRICKS else COBBLE"), 5);
    assert_share(&made, "BRICKS", (double)box_volume(&sampled), 0.35);
    assert_independent(&made, "BRICKS", 0.35, 1);
    sample_free(&made);
    made = sample_of("structure s { spacing: 1, chance: 50%, overlap: true\n COND: POS = 100 { "
                     "{nth((BRICKS, COBBLE, GLASS), pick 0..2), 0, 0, 0} } }",
                     6);
    assert_share(&made, "BRICKS", (double)box_area(&sampled), 1.0 / 6);
    assert_share(&made, "GLASS", (double)box_area(&sampled), 1.0 / 6);
    sample_free(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_are_relative),
        cmocka_unit_test(percentages_leave_the_rest_and_choices_nest),
        cmocka_unit_test(weights_may_be_computed_for_each_cell),
        cmocka_unit_test(picks_are_drawn_for_each_instance_and_round),
        cmocka_unit_test(ranges_and_random_are_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
