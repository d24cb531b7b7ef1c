/* What must hold of every valid program. `test_random_programs FIRST COUNT` tries other seeds, and
 * with a count of 0 prints that program. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "runtime/base/geometry.h"
#include "runtime/bytecode/program.h"
#include "tests/fuzz/random_program.h"
#include "tests/support/random.h"
#include "tests/support/run.h"

enum {
    SIDE = 36,
    INSTANCES = 24, /* of each structure, whose reach is checked */
    SEARCH_RADIUS = 300,
    SLACK = 40
};

static uint32_t first_seed, seed_count = 60, drawn_count;

static stvm_generator *generator_for(test_land *land, const stvm_program *program, uint32_t seed) {
    stvm_options options = test_options(land, program, seed);
    stvm_generator *generator;
    assert_int_equal(stvm_generator_new(program, &options, &generator, NULL), STVM_OK);
    return generator;
}

static bool draws_beyond(stvm_instance *instance, int32_t reach, uint16_t air) {
    const stvm_report *report = stvm_instance_report(instance);
    stvm_box box = report->extent;
    stvm_box allowed = box_with_y(
        box_grow(cell_box(report->origin[0], 0, report->origin[2]), reach), -FAR_AWAY, FAR_AWAY);
    if (box_is_empty(&box) || box_contains(&allowed, &box))
        return false;
    uint16_t *cells = must_calloc(box_volume(&box), sizeof *cells);
    for (uint64_t i = 0; i < box_volume(&box); i++)
        cells[i] = air;
    stvm_chunk chunk = stvm_chunk_at(box.min[0], box.min[1], box.min[2], box_size(&box, AXIS_X),
                                     box_size(&box, AXIS_Y), box_size(&box, AXIS_Z), cells, 16);
    assert_int_equal(stvm_instance_draw(instance, &chunk, NULL), STVM_OK);
    bool beyond = false;
    FOR_CELLS (x, y, z, box)
        beyond |= cells[cell_index(&box, x, y, z)] != air && !box_holds(&allowed, x, y, z);
    free(cells);
    return beyond;
}

/* The runtime refuses or clips what passes the reach in the file, so that is widened meanwhile. */
static bool passes_reach(const stvm_program *program, int32_t structure, uint32_t seed) {
    int32_t *stored = (int32_t *)&program->structures[structure].reach, proved = *stored;
    *stored += SLACK;
    test_land land;
    stvm_generator *generator = generator_for(&land, program, seed);
    bool passes = false;
    for (int32_t i = 0; i < INSTANCES && !passes; i++) {
        stvm_instance *instance;
        stvm_request request = {.structure = structure, .x = 37 * i - 400, .z = 11 * i - 99};
        assert_int_equal(stvm_plan(generator, &request, &instance, NULL), STVM_OK);
        passes = strstr(stvm_instance_report(instance)->reason, "past its reach") ||
                 draws_beyond(instance, proved, (uint16_t)land.air);
        stvm_instance_free(instance);
    }
    stvm_generator_free(generator);
    *stored = proved;
    return passes;
}

/* Gives the world the ids that the same blocks have in another program. */
static void translate_ids(test_world *world, const stvm_contents *from, const stvm_contents *to) {
    uint32_t *ids = must_calloc(from->block_count + 1, sizeof *ids);
    for (uint32_t i = 0; i < from->block_count; i++)
        for (uint32_t k = 0; k < to->block_count; k++)
            if (!strcmp(from->blocks[i].name, to->blocks[k].name))
                ids[i + 1] = k + 1;
    for (uint64_t i = 0; i < box_volume(&world->box); i++)
        if (world->cells[i] <= from->block_count)
            world->cells[i] = ids[world->cells[i]];
    free(ids);
}

static stvm_program *load_random(const char *text, uint32_t seed, bool unbaked) {
    static const char *const targets[] = {NULL, NULL, NULL, "minecraft", "luanti"};
    return load_for_test(
        "random.struct", text,
        (compile_options){.target = targets[seed % COUNT_OF(targets)], .unbaked = unbaked});
}

/* A box of SIDE somewhere about the nearest instance of the first structure. */
static bool choose_box(const stvm_program *program, uint32_t seed, stvm_box *box) {
    static const int32_t centres[] = {0, 30000000, -STVM_MAX_COORDINATE + 10 * SEARCH_RADIUS};
    stvm_site site;
    test_land land;
    stvm_generator *generator = generator_for(&land, program, seed);
    int32_t centre = centres[seed % COUNT_OF(centres)];
    stvm_status status = stvm_locate(generator, 0, centre, -centre, SEARCH_RADIUS, &site);
    stvm_generator_free(generator);
    if (status != STVM_OK || box_is_empty(&site.bounds))
        return false;
    *box = box_grow(site.bounds, 6);
    FOR_AXES (axis) {
        uint32_t excess = (uint32_t)max32(box_size(box, axis) - SIDE, 0);
        int32_t before = (int32_t)(next_random(&seed) % (excess + 1));
        box->min[axis] += before;
        box->max[axis] -= (int32_t)excess - before;
    }
    return true;
}

static const char *baking_fault(const stvm_program *baked, const char *text, uint32_t seed,
                                stvm_box box) {
    stvm_program *unbaked = load_random(text, seed, true);
    if (!unbaked)
        return "it does not compile and verify unbaked";
    test_world first = run_world(baked, seed, box, usual_style),
               second = run_world(unbaked, seed, box, usual_style);
    translate_ids(&first, &baked->contents, &baked->contents); /* some blocks share a name */
    translate_ids(&second, &unbaked->contents, &baked->contents);
    const char *difference = world_difference(baked, &first, &second);
    drawn_count += first.changed > 0;
    free(first.cells);
    free(second.cells);
    stvm_unload(unbaked);
    return difference;
}

static bool is_sound(uint32_t seed) {
    /* Instances collide by the boxes of their stamps, which baking changes. */
    bool overlapping = seed % 2;
    buffer text = random_program(seed, overlapping);
    stvm_program *program = load_random(text.items, seed, false);
    const char *claim = "validity", *fault = program ? NULL : "it does not compile and verify";
    for (int32_t i = 0; !fault && i < ROW_COUNT(program, structures); i++) {
        claim = "reach";
        fault = passes_reach(program, i, seed) ? "it draws past what was proved" : NULL;
    }
    stvm_box box;
    if (!fault && choose_box(program, seed, &box)) {
        claim = "the law";
        fault = law_violation(program, seed, box, 2);
        if (!fault && overlapping) {
            claim = "baking";
            fault = baking_fault(program, text.items, seed, box);
        }
    }
    if (fault)
        print_error("program %u, %s: %s\n", seed, claim, fault);
    stvm_unload(program);
    free(text.items);
    return !fault;
}

static void random_programs_are_sound(void **state) {
    (void)state;
    uint32_t faults = 0;
    for (uint32_t i = 0; i < seed_count; i++)
        faults += !is_sound(first_seed + i);
    assert_int_equal(faults, 0);
    assert_true(drawn_count >= seed_count / 4);
}

static void too_short_a_reach_is_noticed(void **state) {
    (void)state;
    stvm_program *program =
        load_for_test("vines.struct", "structure s {\n{STONE, 0..5, 0..5, 0}\novergrow VINE\n}",
                      (compile_options){0});
    assert_false(passes_reach(program, 0, 1));
    --*(int32_t *)&program->structures[0].reach;
    assert_true(passes_reach(program, 0, 1));
    stvm_unload(program);
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = (uint32_t)strtoul(arguments[1], NULL, 10);
        seed_count = (uint32_t)strtoul(arguments[2], NULL, 10);
    }
    if (!seed_count) {
        buffer text = random_program(first_seed, first_seed % 2);
        fputs(text.items, stdout);
        free(text.items);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_are_sound),
        cmocka_unit_test(too_short_a_reach_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
