/* The formatter's style, and that it keeps trees and comments and is idempotent. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <unistd.h>

#include "compiler/fmt/format.h"
#include "compiler/support/files.h"
#include "compiler/syntax/scanner.h"
#include "tests/syntax/parsing.h"

static const char *formatted(workspace *work, const char *text) {
    buffer out = {0};
    if (!format_source(work, add_text(work, text), &out))
        fail_msg("%s\n%s", text, printed_diagnostics(work));
    const char *kept = arena_text(&work->pool, out.items, out.count);
    free(out.items);
    return kept;
}

/* The comments that these tests add each hold one @. */
static size_t count_comments(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '@';
    return count;
}

/* Formats the text and checks all that must hold of any result. */
static const char *checked(workspace *work, const char *text) {
    const char *once = formatted(work, text);
    assert_string_equal(formatted(work, once), once);
    assert_true(tree_equal(parse_cleanly(work, text), parse_cleanly(work, once)));
    assert_int_equal(count_comments(once), count_comments(text));
    assert_null(strstr(once, " \n"));
    return once;
}

static void style(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {" \n\n", ""},
        {"\n\n//a  \n\n\n\nlet a=- 1 .. 2==f (x)//b", "//a\n\nlet a = -1..2 = f(x) //b\n"},
        {"COND :a\n{\n\n{ [ 2:A [ k = 1 ] ] ,0,0,0 } ,{B,0,0,0}\n\n}",
         "COND: a {\n  {[2: A[k=1]], 0, 0, 0},\n  {B, 0, 0, 0}\n}\n"},
        {"theme t{base:p,a=X\nb=Y}theme u{}",
         "theme t {\n  base: p,\n  a = X\n  b = Y\n}\ntheme u { }\n"},
        {"piece p{if a{x\n}\nelse\n{y}}", "piece p {\n  if a {\n    x\n  } else { y }\n}\n"},
        {"piece p{\nif a{x}\nelse{y}}", "piece p {\n  if a { x }\n  else { y }\n}\n"},
        {"piece p{ // a\n// b\n/* c */ x\n// d\n}",
         "piece p { // a\n  // b\n  /* c */ x\n  // d\n}\n"},
        {"let a=[\n(1,\n2),\n// c\n]", "let a = [\n  (1,\n    2),\n  // c\n]\n"},
        {"let a=f( /*b*/ 1 /*c*/ ,2)", "let a = f(/*b*/ 1 /*c*/, 2)\n"},
        {"piece p // a\n{x}", "piece p // a\n{ x }\n"},
    };
    workspace work = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(checked(&work, cases[i][0]), cases[i][1]);
    const source *tour = source_from_file(&work, "tests/syntax/tour.txt", (span){0});
    assert_string_equal(formatted(&work, tour->text), tour->text);
    workspace_free(&work);
}

static void errors_give_no_text(void **unused) {
    (void)unused;
    workspace work = {0};
    buffer out = {0};
    assert_false(format_source(&work, add_text(&work, "let a = (1"), &out));
    assert_int_equal(out.count, 0);
    assert_int_equal(work.error_count, 1);
    workspace_free(&work);
}

/* The source with `filler` before every token, and `line_end` for its line ends. */
static const char *vary(workspace *work, const source *file, const char *start, const char *filler,
                        const char *line_end) {
    buffer out = {0};
    buffer_text(&out, start);
    scanner in;
    scanner_open(&in, file);
    token next = {0};
    uint32_t copied = file->start;
    do {
        scanner_next(&in, &next);
        for (; copied < next.where.end; copied++) {
            const char *byte = &file->text[copied - file->start];
            buffer_text(&out, copied == next.where.start ? filler : "");
            if (*byte == '\n')
                buffer_text(&out, line_end);
            else
                buffer_append(&out, byte, 1);
        }
    } while (next.kind != TOKEN_FILE_END);
    scanner_close(&in);
    const char *kept = arena_text(&work->pool, out.items, out.count);
    free(out.items);
    return kept;
}

static void check_variants(const char *path) {
    workspace work = {0};
    const source *file = source_from_file(&work, path, (span){0});
    assert_non_null(file);
    const char *clean = checked(&work, file->text);
    assert_string_equal(formatted(&work, vary(&work, file, "\xef\xbb\xbf", "", "\r\n")), clean);
    assert_string_equal(formatted(&work, vary(&work, file, "\n", "\t \xc2\xa0", " \t\r")), clean);
    const char *commented = checked(&work, vary(&work, file, "", " /*@*/", "\n"));
    assert_true(tree_equal(parse_cleanly(&work, commented), parse_cleanly(&work, clean)));
    workspace_free(&work);
}

static void files_as_people_save_them(void **unused) {
    (void)unused;
    check_variants("tests/syntax/tour.txt");
}

static void shared_programs(void **unused) {
    (void)unused;
    if (access("../shared/samples", R_OK))
        skip();
    workspace work = {0};
    path_list paths = {0};
    find_sources(&work, "../shared/samples", &paths);
    find_sources(&work, "../shared/workloads", &paths);
    assert_true(paths.count > 0);
    for (size_t i = 0; i < paths.count; i++)
        check_variants(paths.items[i]);
    free(paths.items);
    workspace_free(&work);
}

/* A grammar of programs. After a backquote, a letter names one of its rules; the first two choices
 * of each rule lead nowhere deeper. `_ is a gap, and `n is a gap that may break the line. */
static const char *const rules[128][16] = {
    ['_'] = {"", " ", "", "\t ", " /*@*/"},
    ['n'] = {"", " ", "", " ", " ", "\n", "\r\n\n\n  ", " //@\n", "\n/*@*/", " /*@\n*/",
             "\n\n//@\n"},
    ['l'] = {"\n", " //@ \n`n"},
    ['p'] = {"a", "-1", "\"//\"", "$r", "2.5%", "mod", "f`_(`n`e`n,`nin`n:`n`e`n)", "(`n`e`n)",
             "[`n`e`n:`n`e where `n`e`n,`n]", "b`_[`nk`n=`n`e`n]", "-`n`p", "(`p`n..`n)"},
    ['e'] = {"1", "x", "`p", "`p", "`p `_-`n`p", "`p`_..`_`p", "`p`_==`n`p", "pick `n`p",
             "`p `nand `nnot `n`p", "if `n`e `nthen `n`e `nelse `n`e"},
    ['b'] = {"{`n}", "{`nv`n}", "{`n`s`n}", "{`n`s`l`s`l`s`n}", "{`n`c`_`c`_,`_`s`n}"},
    ['c'] = {"\"row\"", "{A,0,0,0}", "{`n`e`n,`n0,0`n,`n`e`n}", "if `e `n`b", "for i in `e `b"},
    ['s'] = {"v", "v k:1..", "`c", "{A,0,0,0}`nwhere `e", "k`_:`n`e`_,`nj=`n`e,`n\"s\"=`e",
             "v `p at `n`p,`nk:`e `b", "let f(`na,b=`e`n)=`n`e",
             "if `e `b`nelse `nif a`b`nelse`n`b"},
    ['d'] = {"import \"x\" as y", "let a=`e", "piece p`n`b", "COND`_:`n`e `n`b",
             "block \"b\"(a)`b"},
};

static void expand(buffer *out, const char *pattern, int depth, uint32_t *seed) {
    for (; *pattern; pattern++) {
        if (*pattern != '`') {
            buffer_append(out, pattern, 1);
            continue;
        }
        char name = *++pattern;
        const char *const *choices = rules[(int)name];
        size_t count = 2;
        while ((depth < 6 || name == 'n') && choices[count])
            count++;
        *seed = *seed * 1664525 + 1013904223;
        expand(out, choices[(*seed >> 16) % count], depth + 1, seed);
    }
}

static void random_programs(void **unused) {
    (void)unused;
    uint32_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        workspace work = {0};
        buffer text = {0};
        expand(&text, "`n`d`l`d`n", 0, &seed);
        checked(&work, text.items);
        free(text.items);
        workspace_free(&work);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(style),
        cmocka_unit_test(errors_give_no_text),
        cmocka_unit_test(files_as_people_save_them),
        cmocka_unit_test(shared_programs),
        cmocka_unit_test(random_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
