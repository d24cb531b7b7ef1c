/* structc import: other formats into source. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/cli/command_line.h"
#include "compiler/formats/import.h"
#include "compiler/support/files.h"

static const char *output_path(arena *pool, const command_line *line) {
    const char *given = option_text(line, "--output");
    struct stat status;
    if (given && (stat(given, &status) || !S_ISDIR(status.st_mode)))
        return given;
    return arena_format(pool, "%s%s%s.struct", given ? given : "", given ? "/" : "",
                        import_title(pool, line->operands[0]));
}

/* Imported source is there to be edited, so only an empty file or an equal one may be replaced. */
static bool would_lose_text(const char *path, const buffer *text) {
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode) || !status.st_size)
        return false;
    buffer old = {0};
    bool same = read_file(path, text->count, &old) && old.count == text->count &&
                !memcmp(old.items, text->items, old.count);
    free(old.items);
    return !same;
}

static int save(const command_line *line, const char *path, const buffer *text) {
    if (!strcmp(path, "-")) {
        fwrite(text->items, 1, text->count, stdout);
        return EXIT_SUCCESS;
    }
    if (!option_given(line, "--force") && would_lose_text(path, text))
        return command_failed("'%s' exists; name another file with -o, or replace it with --force",
                              path);
    if (!write_file(path, text->items, text->count))
        return command_failed("cannot write '%s': %s", path, strerror(errno));
    if (!option_given(line, "--output"))
        fprintf(stderr, "structc: wrote %s\n", path);
    return EXIT_SUCCESS;
}

int command_import(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    workspace work = {0};
    buffer text = {0};
    bool imported = import_path(&work, line.operands[0], option_given(&line, "--verbatim"), &text);
    print_diagnostics(&work, stderr);
    int status = imported ? save(&line, output_path(&work.pool, &line), &text) : EXIT_FAILURE;
    free(text.items);
    workspace_free(&work);
    return status;
}
