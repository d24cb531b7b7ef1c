/* What the tests of the syntax and of the formatter share. Include it after cmocka.h. */
#ifndef TESTS_SYNTAX_PARSING_H
#define TESTS_SYNTAX_PARSING_H

#include <stdlib.h>
#include <string.h>

#include "compiler/syntax/tree.h"

static inline source *add_text(workspace *work, const char *text) {
    return source_from_text(work, "t.struct", text, strlen(text));
}

/* The text lives in the workspace. */
static inline const char *printed_diagnostics(workspace *work) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    print_diagnostics(work, stream);
    fclose(stream);
    const char *kept = arena_text(&work->pool, text, size);
    free(text);
    return kept;
}

static inline node *parse_cleanly(workspace *work, const char *text) {
    node *tree = parse_source(work, add_text(work, text));
    assert_string_equal(printed_diagnostics(work), "");
    return tree;
}

static inline void repeat_text(buffer *out, const char *text, size_t count) {
    while (count--)
        buffer_text(out, text);
}

#endif
