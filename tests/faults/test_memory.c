/* Fails each allocation of the runtime in turn. The call must say so, the same call must then give
 * what it would have given, and nothing may leak. */
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "runtime/base/geometry.h"
#include "runtime/base/heap.h"
#include "tests/support/run.h"

#define PROGRAMS "tests/runtime/programs/"

enum {
    SEED = 3,
    SIDE = 12,
    TALL = 24
};

static struct {
    int64_t left; /* allocations before the one that fails */
    bool lasting; /* all after it fail too, until a call has reported it */
    bool struck, reported;
    int64_t live;
    uint32_t scratch_uses[4096]; /* by a hash of the place in the code */
} shortage;

static bool refused(void) {
    bool fails = !shortage.left-- || (shortage.lasting && shortage.struck && !shortage.reported);
    shortage.struck |= fails;
    return fails;
}

static void *resize(void *user, void *memory, size_t size) {
    (void)user;
    if (!size) {
        shortage.live--;
        free(memory);
        return NULL;
    }
    if (refused())
        return NULL;
    shortage.live += !memory;
    return realloc(memory, size);
}

/* The linker's --wrap gives these their names. */
void *real_scratch_take(heap *from, uint64_t size) __asm__("__real_scratch_take");
void *failing_scratch_take(heap *from, uint64_t size) __asm__("__wrap_scratch_take");
void *failing_scratch_zeroed(heap *from, uint64_t size) __asm__("__wrap_scratch_zeroed");

/* Layouts take scratch memory thousands of times from a few places, so of each place only the 1st,
 * 2nd, 4th, 8th... use is counted. */
static void *take_for(const void *caller, heap *from, uint64_t size) {
    uint32_t use = ++shortage.scratch_uses[(uintptr_t)caller % COUNT_OF(shortage.scratch_uses)];
    if ((use & (use - 1) && !shortage.struck) || !refused())
        return real_scratch_take(from, size);
    from->exhausted = true;
    return NULL;
}

void *failing_scratch_take(heap *from, uint64_t size) {
    return take_for(__builtin_return_address(0), from, size);
}

void *failing_scratch_zeroed(heap *from, uint64_t size) {
    void *memory = take_for(__builtin_return_address(0), from, size);
    return memory ? memset(memory, 0, size) : NULL;
}

static bool must_retry(stvm_status status) {
    bool due = shortage.struck && !shortage.reported;
    assert_int_equal(status, due ? STVM_ERROR_MEMORY : STVM_OK);
    shortage.reported = shortage.struck;
    return due;
}

typedef struct {
    buffer bytes;
    stvm_program *program;
    stvm_generator *generator;
    stvm_site site;
    uint32_t digest; /* of what the calls gave */
    uint32_t heard;  /* of what the callbacks were told in this try */
} trial;

static void note(uint32_t *digest, uint32_t value) {
    *digest = hash_pair(*digest, value);
}

static void on_marker(void *user, const stvm_marker *marker) {
    const int32_t *at = marker->position;
    note(user, hash_text(marker->kind) + cell_key(at[0], at[1], at[2]) + marker->field_count);
}

static void on_zone(void *user, const stvm_zone *zone) {
    note(user, hash_text(zone->name));
}

static void on_site(void *user, const stvm_site *site) {
    note(user, cell_key(site->origin[0], site->origin[1], site->origin[2]));
}

static stvm_box box_about(const stvm_site *site) {
    return stvm_chunk_at(site->origin[0] - 2, site->origin[1] - 6, site->origin[2] - 2, SIDE, TALL,
                         SIDE, NULL, 0)
        .box;
}

/* Draws the instance, or the world if that is NULL. */
static void draw(trial *t, stvm_instance *instance) {
    uint16_t cells[SIDE * TALL * SIDE];
    stvm_chunk chunk = stvm_chunk_at(0, 0, 0, SIDE, TALL, SIDE, cells, 16);
    chunk.box = box_about(&t->site);
    chunk.user = &t->heard;
    chunk.on_marker = on_marker;
    chunk.on_zone = on_zone;
    do {
        memset(cells, 0, sizeof cells);
        t->heard = 0;
    } while (must_retry(instance ? stvm_instance_draw(instance, &chunk, NULL)
                                 : stvm_generate(t->generator, &chunk, NULL)));
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        t->heard = t->heard * 31 + cells[i];
    note(&t->digest, t->heard);
}

static void load(trial *t) {
    while (must_retry(stvm_load(t->bytes.items, t->bytes.count, &(stvm_allocator){resize, NULL},
                                &t->program, NULL)))
        assert_null(t->program);
}

static void load_again(trial *t) {
    trial other = {.bytes = t->bytes};
    load(&other);
    note(&t->digest, stvm_program_contents(other.program)->block_count);
    stvm_unload(other.program);
}

static void generate(trial *t) {
    draw(t, NULL);
}

static void plan_and_draw(trial *t, bool natural) {
    stvm_request request = {.structure = t->site.structure,
                            .x = t->site.origin[0],
                            .z = t->site.origin[2],
                            .natural = natural};
    stvm_instance *instance;
    stvm_error error;
    while (must_retry(stvm_plan(t->generator, &request, &instance, &error))) {
        assert_null(instance);
        assert_string_equal(error.message, "out of memory");
    }
    const stvm_report *report = stvm_instance_report(instance);
    assert_true(report->placed);
    uint32_t counts[] = {report->rule_count, report->room_count, report->slot_count,
                         report->zone_count, report->box_count,  (uint32_t)report->steps};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        note(&t->digest, counts[i]);
    draw(t, instance);
    stvm_instance_free(instance);
}

static void request(trial *t) {
    plan_and_draw(t, false);
}

static void search(trial *t) {
    plan_and_draw(t, true);
    stvm_site site;
    while (must_retry(stvm_locate(t->generator, t->site.structure, t->site.origin[0],
                                  t->site.origin[2], 1, &site)))
        continue;
    assert_memory_equal(&site, &t->site, sizeof site);
    stvm_box box = box_about(&site);
    do
        t->heard = 0;
    while (must_retry(stvm_sites_in(t->generator, &box, on_site, &t->heard)));
    note(&t->digest, t->heard);
}

/* Runs the calls on a new generator, with that allocation failing. */
static uint32_t run(trial *t, void (*calls)(trial *), int64_t failing) {
    int64_t live = shortage.live;
    shortage.left = failing;
    shortage.struck = shortage.reported = false;
    memset(shortage.scratch_uses, 0, sizeof shortage.scratch_uses);
    test_land land;
    stvm_options options = test_options(&land, t->program, SEED);
    while (must_retry(stvm_generator_new(t->program, &options, &t->generator, NULL)))
        assert_null(t->generator);
    t->digest = 0;
    calls(t);
    stvm_generator_free(t->generator);
    assert_int_equal(shortage.live, live);
    return t->digest;
}

static void find_site(trial *t) {
    assert_int_equal(stvm_locate(t->generator, t->site.structure, 0, 0, 9999, &t->site), STVM_OK);
}

static void fail_each(const char *path, trial *t, void (*calls)(trial *)) {
    uint32_t expected = run(t, calls, -1);
    int64_t count = -1 - shortage.left;
    assert_true(count > 0);
    for (int64_t i = 0; i < count; i++) {
        shortage.lasting = mix32((uint32_t)i) & 1;
        if (run(t, calls, i) != expected || !shortage.reported)
            fail_msg("%s, structure %d: allocation %d of %d", path, t->site.structure, (int)i,
                     (int)count);
    }
}

static void in_programs(const char *pattern, uint32_t most_structures, void (*calls)(trial *)) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        trial t = {.bytes = compile_for_test(found.gl_pathv[i], NULL, (compile_options){0})};
        memset(&shortage, 0, sizeof shortage);
        shortage.left = -1;
        load(&t);
        uint32_t count = stvm_program_contents(t.program)->structure_count;
        for (uint32_t k = 0; k < count && k < most_structures; k++) {
            t.site.structure = (int32_t)k;
            run(&t, find_site, -1);
            fail_each(found.gl_pathv[i], &t, calls);
        }
        stvm_unload(t.program);
        assert_int_equal(shortage.live, 0);
        free(t.bytes.items);
    }
    globfree(&found);
}

static void while_loading(void **state) {
    (void)state;
    in_programs(PROGRAMS "*.struct", 1, load_again);
}

static void while_generating(void **state) {
    (void)state;
    in_programs(PROGRAMS "*.struct", 1, generate);
}

static void while_planning_on_request(void **state) {
    (void)state;
    in_programs(PROGRAMS "*.struct", UINT32_MAX, request);
}

static void while_searching(void **state) {
    (void)state;
    in_programs(PROGRAMS "crowd.struct", UINT32_MAX, search);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_loading),
        cmocka_unit_test(while_generating),
        cmocka_unit_test(while_planning_on_request),
        cmocka_unit_test(while_searching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
