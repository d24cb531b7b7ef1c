/* The law: what a box receives depends on bytecode, seed and terrain alone. */
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "runtime/base/geometry.h"
#include "tests/support/run.h"

static void check_file(const char *path, int seeds, int tries) {
    stvm_program *program = load_for_test(path, NULL, (compile_options){0});
    assert_non_null(program);
    const stvm_contents *contents = stvm_program_contents(program);
    for (uint32_t i = 0; i < contents->structure_count; i++) {
        for (int seed = 0; seed < seeds && contents->structures[i].spacing; seed++) {
            stvm_box box;
            if (!box_at_instance(program, (uint64_t)seed, (int32_t)i, 56, &box))
                fail_msg("%s: no %s stands anywhere near", path, contents->structures[i].name);
            const char *violation = law_violation(program, (uint64_t)seed, box, tries);
            if (violation)
                fail_msg("%s, %s, seed %d: %s", path, contents->structures[i].name, seed,
                         violation);
        }
    }
    stvm_unload(program);
}

static void check_files(const char *pattern, int seeds, int tries) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        print_message("skipped: there is no %s\n", pattern);
        skip();
    }
    for (size_t i = 0; i < found.gl_pathc; i++)
        check_file(found.gl_pathv[i], seeds, tries);
    globfree(&found);
}

static void every_feature_obeys_it(void **state) {
    (void)state;
    check_files("tests/runtime/programs/*.struct", 2, 8);
}

static void every_example_obeys_it(void **state) {
    (void)state;
    check_files("examples/pack.struct", 1, 4);
}

static void the_samples_and_workloads_obey_it(void **state) {
    (void)state;
    check_files("../shared/[sw]*/*.struct", 1, 3);
}

static void it_holds_far_out_and_across_zero(void **state) {
    (void)state;
    static const int32_t corners[][2] = {{-20, -20},
                                         {29999980, -30000020},
                                         {-30000020, 29999980},
                                         {STVM_MAX_COORDINATE - 39, -STVM_MAX_COORDINATE}};
    const char *const paths[] = {"tests/runtime/programs/geometry.struct",
                                 "tests/runtime/programs/crowd.struct"};
    for (size_t file = 0; file < COUNT_OF(paths); file++) {
        stvm_program *program = load_for_test(paths[file], NULL, (compile_options){0});
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            stvm_box box = stvm_chunk_at(corners[i][0], 50, corners[i][1], 40, 48, 40, NULL, 0).box;
            test_world world = run_world(program, UINT64_MAX, box, usual_style);
            assert_true(world.changed > 500);
            free(world.cells);
            assert_null(law_violation(program, UINT64_MAX, box, 3));
        }
        stvm_unload(program);
    }
}

static void baked_and_run_time_geometry_agree(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob("tests/runtime/programs/*.struct", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        stvm_program *baked = load_for_test(found.gl_pathv[i], NULL, (compile_options){0});
        stvm_program *unbaked =
            load_for_test(found.gl_pathv[i], NULL, (compile_options){.unbaked = true});
        stvm_box box;
        assert_true(box_at_instance(baked, 5, 0, 64, &box));
        test_world first = run_world(baked, 5, box, usual_style),
                   second = run_world(unbaked, 5, box, usual_style);
        assert_true(first.changed > 100);
        const char *difference = world_difference(baked, &first, &second);
        if (difference)
            fail_msg("%s: %s", found.gl_pathv[i], difference);
        free(first.cells);
        free(second.cells);
        stvm_unload(baked);
        stvm_unload(unbaked);
    }
    globfree(&found);
}

static void another_seed_gives_another_world(void **state) {
    (void)state;
    stvm_program *program =
        load_for_test("tests/runtime/programs/crowd.struct", NULL, (compile_options){0});
    stvm_box box = {{0, 50, 0}, {40, 90, 40}};
    test_world first = run_world(program, 1, box, usual_style);
    test_world second = run_world(program, 1 + ((uint64_t)1 << 40), box, usual_style);
    assert_non_null(world_difference(program, &first, &second));
    free(first.cells);
    free(second.cells);
    stvm_unload(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_feature_obeys_it),
        cmocka_unit_test(every_example_obeys_it),
        cmocka_unit_test(the_samples_and_workloads_obey_it),
        cmocka_unit_test(it_holds_far_out_and_across_zero),
        cmocka_unit_test(baked_and_run_time_geometry_agree),
        cmocka_unit_test(another_seed_gives_another_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
