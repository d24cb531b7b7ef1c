/* Reading sources, and output files that appear whole or not at all. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/support/files.h"
#include "tests/syntax/parsing.h"

static char folder[32];

static int enter_folder(void **unused) {
    (void)unused;
    snprintf(folder, sizeof folder, "/tmp/structc-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) || !write_file("file", "old", 3);
}

/* Fails if a temporary file was left behind. */
static int leave_folder(void **unused) {
    (void)unused;
    return unlink("file") || chdir("/") || rmdir(folder);
}

static void assert_holds(const char *expected) {
    buffer text = {0};
    assert_true(read_file("file", 3, &text));
    assert_string_equal(text.items, expected);
    free(text.items);
}

static void keeps_links_and_modes(void **unused) {
    (void)unused;
    assert_false(chmod("file", 0646) || symlink("file", "link"));
    assert_true(write_file("link", "new", 3));
    assert_holds("new");
    struct stat status = {0};
    assert_false(stat("file", &status));
    assert_int_equal(status.st_mode & 0777, 0646);
    assert_false(unlink("file"));
    assert_true(write_file("link", "two", 3));
    assert_holds("two");
    assert_false(unlink("link"));
}

static void unfinished_files_vanish(void **unused) {
    (void)unused;
    const int endings[] = {SIGINT, SIGTERM};
    output_file out;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        pid_t child = fork();
        if (!child) {
            if (output_open(&out, "file"))
                raise(endings[i]);
            _exit(0);
        }
        int status;
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
    }
    assert_true(output_open(&out, "file"));
    fputs("new", out.stream);
    output_discard(&out);
    assert_holds("old");
}

static void failed_writes_say_why(void **unused) {
    (void)unused;
    static const char large[100000];
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    int reason = write_file("file", large, sizeof large) ? 0 : errno;
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(reason, EFBIG);
    assert_holds("old");
    assert_int_equal(write_file("missing/file", "x", 1) ? 0 : errno, ENOENT);
    assert_int_equal(write_file(".", "x", 1) ? 0 : errno, EISDIR);
}

static void pipes_are_written_through(void **unused) {
    (void)unused;
    assert_false(mkfifo("pipe", 0600));
    if (!fork())
        _exit(!write_file("pipe", "abc", 3));
    buffer text = {0};
    assert_true(read_file("pipe", 3, &text));
    wait(NULL);
    assert_string_equal(text.items, "abc");
    free(text.items);
    assert_false(unlink("pipe"));
}

static void bad_sources_are_explained(void **unused) {
    (void)unused;
    workspace work = {0};
    assert_false(truncate("file", (512 << 20) + 1));
    assert_null(source_from_file(&work, "file", (span){0}));
    assert_null(source_from_file(&work, ".", (span){0}));
    assert_null(source_from_file(&work, "none", (span){0}));
    assert_string_equal(
        printed_diagnostics(&work),
        "structc: error: 'file' is larger than the limit of 512 MB for a source file "
        "[file-too-large]\n"
        "structc: error: cannot read '.': it is a folder, not a file [unreadable-file]\n"
        "structc: error: cannot read 'none': No such file or directory [unreadable-file]\n");
    workspace_free(&work);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    /* A shell ignores this for what it runs in the background. */
    signal(SIGINT, SIG_DFL);
    const struct CMUnitTest tests[] = {
        IN_FOLDER(keeps_links_and_modes),     IN_FOLDER(unfinished_files_vanish),
        IN_FOLDER(failed_writes_say_why),     IN_FOLDER(pipes_are_written_through),
        IN_FOLDER(bad_sources_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
