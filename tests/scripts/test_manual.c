/* Every block of the manual that is marked `struct` compiles without a word, but for the warning
 * that it illustrates. */
#include <glob.h>

#include "compiler/support/files.h"
#include "tests/support/stage.h"

#define OPENING "```struct\n"

static bool is_under_heading(const char *page, const char *at, const char *heading) {
    while (at > page && strncmp(at, "\n#", 2) != 0)
        at--;
    at += strspn(at, "\n# ");
    return strcspn(at, "\n") == strlen(heading) && !strncmp(at, heading, strlen(heading));
}

static bool compiles_cleanly(const char *path, const char *page, const char *start) {
    const char *end = strstr(start, "```");
    assert_non_null(end);
    /* Blank lines in place of the page above, so that messages have the page's line numbers. */
    buffer text = {0};
    for (const char *c = page; c < start; c++)
        buffer_text(&text, *c == '\n' ? "\n" : "");
    buffer_append(&text, start, end - start);
    stage s = {0};
    source_from_text(&s.work, STAGE_FILE, text.items, text.count);
    const char *printed = stage_compile(&s, (compile_options){0});
    bool clean = s.program;
    for (size_t i = 0; i < s.work.diagnostics.count; i++)
        clean &= is_under_heading(page, start, s.work.diagnostics.items[i]->rule);
    if (!clean)
        fprintf(stderr, "in %s:\n%s", path, printed);
    stage_close(&s);
    free(text.items);
    return clean;
}

static void samples_compile(void **unused) {
    (void)unused;
    glob_t pages;
    assert_int_equal(glob("docs/*.md", 0, NULL, &pages), 0);
    glob("README.md", GLOB_APPEND, NULL, &pages);
    int samples = 0, clean = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        buffer page = {0};
        assert_true(read_file(pages.gl_pathv[i], 1 << 24, &page));
        for (const char *at = page.items; (at = strstr(at, OPENING)); samples++) {
            at += strlen(OPENING);
            clean += compiles_cleanly(pages.gl_pathv[i], page.items, at);
        }
        free(page.items);
    }
    globfree(&pages);
    assert_int_not_equal(samples, 0);
    assert_int_equal(clean, samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(samples_compile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
