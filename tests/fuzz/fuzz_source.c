/* Any bytes give diagnostics that can be shown, or bytecode that verifies and runs. */
#include "compiler/compile.h"
#include "tests/fuzz/fuzzer.h"

/* Stands in for the disk, so that no path which the fuzzer makes up is read. */
static const buffer *text_of_file(const void *input, const char *path) {
    static char imported[] = "const WIDE = 3\npiece shed { {STONE, 0..2, 0, 0..2} }\n";
    static const buffer other = {imported, sizeof imported - 1, 0};
    return path[0] == '-' ? input : &other;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const targets[] = {NULL, NULL, NULL, NULL, NULL, "minecraft", "luanti"};
    workspace work = {0};
    buffer input = {0}, bytecode = {0};
    buffer_append(&input, data, size);
    compile_options options = {.files = (const char *[]){"-input.struct"},
                               .file_count = 1,
                               .target = targets[size % COUNT_OF(targets)],
                               .uncompressed = true,
                               .unbaked = size % 3 == 0,
                               .unsaved_text = text_of_file,
                               .editor = &input};
    if (compile(&work, &options, &bytecode)) {
        stvm_program *program;
        stvm_error error;
        if (stvm_load(bytecode.items, bytecode.count, NULL, &program, &error) != STVM_OK)
            fprintf(stderr, "%s\n", error.message);
        REQUIRE(program);
        exercise_program(program, size);
        stvm_unload(program);
    } else {
        show_diagnostics(&work);
    }
    free(input.items);
    free(bytecode.items);
    workspace_free(&work);
    return 0;
}
