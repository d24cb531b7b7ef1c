/* How diagnostics are shown, and what is suggested. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "tests/syntax/parsing.h"

/* Reports an error on the word "here". */
static void assert_shown(const char *text, const char *expected) {
    workspace work = {0};
    add_text(&work, "another file");
    uint32_t start = add_text(&work, text)->start + (uint32_t)(strstr(text, "here") - text);
    report(&work, SEVERITY_ERROR, "rule", (span){start, start + 4}, "bad");
    assert_string_equal(printed_diagnostics(&work), expected);
    workspace_free(&work);
}

static void carets_stand_under_their_text(void **unused) {
    (void)unused;
    assert_shown("\xef\xbb\xbfhere\r\n", "t.struct:1:1: error: bad [rule]\n"
                                         "    1 | here\n"
                                         "      | ^~~~\n");
    assert_shown("a\r\nb\r\t漢é here", "t.struct:3:5: error: bad [rule]\n"
                                       "    3 |     漢é here\n"
                                       "      |         ^~~~\n");
    assert_shown("\033[2J\xff here", "t.struct:1:7: error: bad [rule]\n"
                                     "    1 | <U+001B>[2J<FF> here\n"
                                     "      |                 ^~~~\n");
}

static void long_lines_are_cut(void **unused) {
    (void)unused;
    buffer text = {0}, expected = {0};
    repeat_text(&text, "é", 5000);
    buffer_text(&text, "here");
    repeat_text(&text, "b", 5000);
    buffer_text(&expected, "t.struct:1:5001: error: bad [rule]\n    1 | ...");
    repeat_text(&expected, "é", 50);
    buffer_text(&expected, "here");
    repeat_text(&expected, "b", 66);
    buffer_format(&expected, "...\n      | %53s^~~~\n", "");
    assert_shown(text.items, expected.items);
    free(text.items);
    free(expected.items);
}

static void order_repeats_and_remarks(void **unused) {
    (void)unused;
    workspace work = {0};
    add_text(&work, "a b");
    for (int i = 0; i < 2; i++) {
        diagnostic *late = report(&work, SEVERITY_ERROR, "late", (span){3, 4}, "second");
        report_note(&work, late, (span){1, 2}, "see");
        report_help(&work, late, "try");
    }
    report(&work, SEVERITY_WARNING, "early", (span){0}, "first\n");
    assert_int_equal(work.error_count, 2);
    assert_string_equal(printed_diagnostics(&work), "structc: warning: first<U+000A> [early]\n"
                                                    "t.struct:1:3: error: second [late]\n"
                                                    "    1 | a b\n"
                                                    "      |   ^\n"
                                                    "t.struct:1:1: note: see\n"
                                                    "    1 | a b\n"
                                                    "      | ^\n"
                                                    "      = help: try\n");
    workspace_free(&work);
}

static void warnings_do_not_crowd_out_errors(void **unused) {
    (void)unused;
    workspace work = {0};
    for (int i = 0; i < 60; i++)
        report(&work, SEVERITY_WARNING, "w", (span){0}, "%d", i);
    report(&work, SEVERITY_ERROR, "e", (span){0}, "last");
    assert_string_equal(strstr(printed_diagnostics(&work), "48 [w]"),
                        "48 [w]\nstructc: error: last [e]\nstructc: 11 more not shown\n");
    workspace_free(&work);
}

static void suggestions(void **unused) {
    (void)unused;
    static const char *const known[] = {"STONE", "stone", "STONE_BRICKS", "place", "x", "at"};
    static const char *const cases[][2] = {
        {"STNOE", "STONE"}, {"stnoe", "stone"}, {"stone_brick", "STONE_BRICKS"},
        {"plac", "place"},  {"X", "x"},         {"y", ""},
        {"window", ""},     {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        suggestion nearest = {.word = cases[i][0]};
        for (size_t j = 0; j < COUNT_OF(known); j++)
            suggestion_offer(&nearest, known[j]);
        assert_string_equal(nearest.best ? nearest.best : "", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carets_stand_under_their_text),
        cmocka_unit_test(long_lines_are_cut),
        cmocka_unit_test(order_repeats_and_remarks),
        cmocka_unit_test(warnings_do_not_crowd_out_errors),
        cmocka_unit_test(suggestions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
