/* Threads share one program, each with a generator of its own. `make test-threads` runs this under
 * ThreadSanitizer. */
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#include <pthread.h>

#include "runtime/base/geometry.h"
#include "tests/support/run.h"

enum {
    THREADS = 4
};

static int load_features(void **state) {
    glob_t found;
    if (glob("tests/runtime/programs/*.struct", 0, NULL, &found))
        return -1;
    workspace work = {0};
    buffer bytes = {0};
    stvm_program *program = NULL;
    compile_options options = {.files = (const char **)found.gl_pathv,
                               .file_count = found.gl_pathc};
    if (compile(&work, &options, &bytes))
        stvm_load(bytes.items, bytes.count, NULL, &program, NULL);
    free(bytes.items);
    workspace_free(&work);
    globfree(&found);
    *state = program;
    return !program;
}

static int unload(void **state) {
    stvm_unload(*state);
    return 0;
}

static void they_draw_what_one_thread_draws(void **state) {
    const stvm_program *program = *state;
    run_style style = usual_style;
    style.chunk[0] = style.chunk[2] = 8;
    style.threads = THREADS;
    style.shuffled = true;
    for (uint32_t i = 0; i < stvm_program_contents(program)->structure_count; i++) {
        stvm_box box;
        assert_true(box_at_instance(program, 1, (int32_t)i, 32, &box));
        style.path = i % 3;
        test_world alone = run_world(program, 1, box, usual_style);
        test_world together = run_world(program, 1, box, style);
        assert_true(alone.changed > 0);
        assert_null(world_difference(program, &alone, &together));
        free(alone.cells);
        free(together.cells);
    }
}

typedef struct {
    const stvm_program *program;
    stvm_generator *generator;
    uint32_t placed, digest;
} searcher;

static void *search(void *user) {
    searcher *own = user;
    for (uint32_t i = 0; i < stvm_program_contents(own->program)->structure_count; i++) {
        stvm_site site;
        stvm_instance *instance;
        if (stvm_locate(own->generator, (int32_t)i, 0, 0, 9999, &site) != STVM_OK)
            continue;
        stvm_request request = {(int32_t)i, site.origin[0], site.origin[2], .natural = true};
        if (stvm_plan(own->generator, &request, &instance, NULL) != STVM_OK)
            continue;
        const stvm_report *report = stvm_instance_report(instance);
        own->placed += report->placed;
        own->digest = hash_pair(own->digest, (uint32_t)report->steps + (uint32_t)site.origin[0]);
        stvm_instance_free(instance);
    }
    return NULL;
}

static void a_generator_may_move_to_another_thread(void **state) {
    const stvm_program *program = *state;
    test_land land;
    stvm_options options = test_options(&land, program, 1);
    searcher searchers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        searchers[i] = (searcher){.program = program};
        assert_int_equal(stvm_generator_new(program, &options, &searchers[i].generator, NULL),
                         STVM_OK);
        assert_int_equal(pthread_create(&threads[i], NULL, search, &searchers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        stvm_generator_free(searchers[i].generator);
        assert_int_equal(searchers[i].placed, stvm_program_contents(program)->structure_count);
        assert_int_equal(searchers[i].digest, searchers[0].digest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_draw_what_one_thread_draws),
        cmocka_unit_test(a_generator_may_move_to_another_thread),
    };
    return cmocka_run_group_tests(tests, load_features, unload);
}
