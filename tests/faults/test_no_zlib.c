/* The loader as it is built without zlib, which has a checksum of its own. */
#include "tests/support/run.h"
#include "tests/support/stage.h"

static void assert_load_says(buffer file, const char *words) {
    stvm_program *program;
    stvm_error error = {"it loads"};
    stvm_load(file.items, file.count, NULL, &program, &error);
    stvm_unload(program);
    assert_non_null(strstr(error.message, words));
}

static void only_sound_uncompressed_files_load(void **state) {
    (void)state;
    const char *path = "tests/cli/town.struct";
    buffer plain = compile_for_test(path, NULL, (compile_options){.uncompressed = true});
    buffer compressed = compile_for_test(path, NULL, (compile_options){0});
    assert_load_says(plain, "it loads");
    assert_load_says(compressed, "--no-compress");
    plain.items[plain.count / 2] ^= 1;
    assert_load_says(plain, "checksum");
    free(plain.items);
    free(compressed.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_sound_uncompressed_files_load)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
