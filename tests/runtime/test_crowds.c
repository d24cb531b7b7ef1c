/* No file makes one call plan without bound, however many candidates it sows. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "runtime/bytecode/checksum.h"
#include "runtime/bytecode/format.h"
#include "tests/support/run.h"

/* Each has 256 by 256 candidates about a square. */
static buffer compile_thickets(int count) {
    buffer text = {0};
    for (int i = 0; i < count; i++)
        buffer_format(&text, "structure s%d {\nspacing: 1\n{STONE, 64, 0, 0}\n}\n", i);
    buffer_text(&text, "structure t {\nspacing: 63\n{STONE, 64, 0, 0}\n}");
    buffer bytes =
        compile_for_test("a.struct", text.items, (compile_options){.uncompressed = true});
    free(text.items);
    return bytes;
}

static void too_many_candidates_are_refused(void **state) {
    (void)state;
    int most = SBC_MAX_CROWD / (256 * 256);
    assert_int_equal(compile_thickets(most + 1).count, 0);
    buffer file = compile_thickets(most);
    stvm_program *program;
    assert_int_equal(stvm_load(file.items, file.count, NULL, &program, NULL), STVM_OK);
    stvm_unload(program);

    /* The loader holds to it too: this finds t's spacing, separation and chance, and makes it 1. */
    uint8_t *bytes = (uint8_t *)file.items, *spacing = bytes + file.count - 5;
    while (spacing > bytes && memcmp(spacing, "\x7e\x00\x80\x89\x7a", 5) != 0)
        spacing--;
    *spacing = 2;
    uint32_t checksum = sbc_checksum(bytes + SBC_HEADER_BYTES, file.count - SBC_HEADER_BYTES);
    for (int i = 0; i < 4; i++)
        bytes[SBC_HEADER_BYTES - 4 + i] = (uint8_t)(checksum >> 8 * i);
    stvm_error error;
    assert_int_equal(stvm_load(bytes, file.count, NULL, &program, &error), STVM_ERROR_BYTECODE);
    assert_non_null(strstr(error.message, "too thickly"));
    free(bytes);
}

static stvm_generator *generator_of(const stvm_program *program, uint64_t max_steps) {
    stvm_options options = stvm_default_options();
    options.max_steps = max_steps;
    stvm_generator *generator;
    assert_int_equal(stvm_generator_new(program, &options, &generator, NULL), STVM_OK);
    return generator;
}

static bool is_placed(stvm_generator *generator, stvm_request request) {
    stvm_instance *instance;
    assert_int_equal(stvm_plan(generator, &request, &instance, NULL), STVM_OK);
    bool placed = stvm_instance_report(instance)->placed;
    stvm_instance_free(instance);
    return placed;
}

static void thick_structures_share_the_budget(void **state) {
    (void)state;
    stvm_program *program =
        load_for_test("a.struct",
                      "piece p { for i in 0..200 + X mod 2 { {STONE, 60, i, 0} } }\n"
                      "structure thick {\nspacing: 1, overlap: true\nplace p\n}\n"
                      "structure thin {\nspacing: 32, overlap: true\nplace p\n}\n",
                      (compile_options){0});
    stvm_generator *generator = generator_of(program, 20000);
    assert_false(is_placed(generator, (stvm_request){.structure = 0, .natural = true}));
    assert_true(is_placed(generator, (stvm_request){.structure = 0}));
    assert_true(is_placed(generator, (stvm_request){.structure = 1, .natural = true}));
    stvm_generator_free(generator);
    stvm_unload(program);
}

static void a_search_gives_up_on_endless_plans(void **state) {
    (void)state;
    stvm_program *program = load_for_test(
        "a.struct",
        "structure s { for i in 0..(if X < 2000 then 100000000 else 1) { mark \"m\" } }",
        (compile_options){0});
    stvm_generator *generator = generator_of(program, 1000);
    stvm_site site;
    for (int cached = 0; cached < 2; cached++) {
        assert_int_equal(stvm_locate(generator, 0, 0, 0, 5000, &site), STVM_NOT_FOUND);
        assert_int_equal(stvm_locate(generator, 0, 1800, 0, 5000, &site), STVM_OK);
    }
    stvm_generator_free(generator);
    stvm_unload(program);
}

static void a_vast_zone_is_not_looked_through(void **state) {
    (void)state;
    stvm_program *program = load_for_test("a.struct",
                                          "feature f { tag: \"t\", put: TORCH }\n"
                                          "structure s { zone \"z\" at (0..999, 0..199, 0..999), "
                                          "tags: \"t\" { {STONE, 0, 0, 0} } }",
                                          (compile_options){0});
    stvm_generator *generator = generator_of(program, UINT64_MAX);
    assert_false(is_placed(generator, (stvm_request){0}));
    stvm_generator_free(generator);
    stvm_unload(program);
}

/* Of a program in which %d stands for the number. */
static bool stands_with(const char *format, int number) {
    buffer text = {0};
    buffer_format(&text, format, number);
    stvm_program *program = load_for_test("a.struct", text.items, (compile_options){0});
    stvm_generator *generator = generator_of(program, UINT64_MAX);
    bool placed = is_placed(generator, (stvm_request){0});
    stvm_generator_free(generator);
    stvm_unload(program);
    free(text.items);
    return placed;
}

static void passes_pay_for_those_under_them(void **state) {
    (void)state;
    const char *const heaps[] = {
        "structure s { for i in 1..%d { level at (0..49, 0, 0..49) } }",
        "structure s { for i in 1..%d * 4 { blast at (0, 0, 0), radius: 12 } }"};
    for (size_t i = 0; i < COUNT_OF(heaps); i++) {
        assert_true(stands_with(heaps[i], 100));
        assert_false(stands_with(heaps[i], 800));
    }
}

static void passes_nest_only_so_deep(void **state) {
    (void)state;
    const char *nest =
        "piece p(n) {\n{STONE, 0, 0, 0}\nzone \"z\" at (0, 0, 0) {\n{STONE, 0, 0, 0}\n"
        "if n > 1 { place p(n - 1) }\nreplace STONE, by: COBBLE\n}\n"
        "replace COBBLE, by: STONE\n}\nstructure s { place p(%d) }";
    assert_true(stands_with(nest, SBC_MAX_CALL_DEPTH / 2));
    assert_false(stands_with(nest, SBC_MAX_CALL_DEPTH / 2 + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_candidates_are_refused),
        cmocka_unit_test(thick_structures_share_the_budget),
        cmocka_unit_test(a_search_gives_up_on_endless_plans),
        cmocka_unit_test(passes_pay_for_those_under_them),
        cmocka_unit_test(passes_nest_only_so_deep),
        cmocka_unit_test(a_vast_zone_is_not_looked_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
