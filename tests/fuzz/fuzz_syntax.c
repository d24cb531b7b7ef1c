/* libFuzzer's entry for the parser and the formatter: any bytes give diagnostics that can be shown,
 * or a text that has the same tree and formats to itself. */
#include <stdlib.h>
#include <string.h>

#include "compiler/fmt/format.h"
#include "compiler/syntax/tree.h"
#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    workspace work = {0};
    buffer once = {0}, twice = {0};
    const source *original = source_from_text(&work, "a.struct", (const char *)data, size);
    if (format_source(&work, original, &once)) {
        const source *formatted = source_from_text(&work, "b.struct", once.items, once.count);
        REQUIRE(format_source(&work, formatted, &twice) && !strcmp(once.items, twice.items));
        REQUIRE(tree_equal(parse_source(&work, original), parse_source(&work, formatted)));
    } else {
        show_diagnostics(&work);
    }
    free(once.items);
    free(twice.items);
    workspace_free(&work);
    return 0;
}
