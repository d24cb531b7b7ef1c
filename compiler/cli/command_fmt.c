/* structc fmt: formats files in place, or checks that they are formatted. */
#include <errno.h>
#include <string.h>

#include "compiler/cli/command_line.h"
#include "compiler/fmt/format.h"
#include "compiler/support/files.h"
#include "compiler/support/utf8.h"

static void report_difference(workspace *work, const source *file, const buffer *formatted) {
    uint32_t same = 0;
    while (same < file->size && file->text[same] == formatted->items[same])
        same++;
    span where = {file->start + same, file->start + same};
    diagnostic *error = report(work, SEVERITY_ERROR, "unformatted", where,
                               "this file is not formatted, starting here");
    if (utf8_bom_size(file->text, file->size) || file->text[same] == '\r')
        report_help(work, error, "formatted files have LF line ends and no byte order mark");
    report_help(work, error, "run 'structc fmt' on it");
}

/* A path of "-" formats standard input to standard output. */
static bool format_file(const char *path, bool only_check) {
    bool piped = !strcmp(path, "-");
    workspace work = {0};
    buffer formatted = {0};
    const source *file = source_from_file(&work, piped ? "/dev/stdin" : path, (span){0});
    if (file && format_source(&work, file, &formatted)) {
        bool changed = strcmp(file->text, formatted.items) != 0;
        if (only_check && changed)
            report_difference(&work, file, &formatted);
        else if (!only_check && piped)
            fputs(formatted.items, stdout);
        else if (changed && !write_file(path, formatted.items, formatted.count))
            report(&work, SEVERITY_ERROR, "unwritable-file", (span){0}, "cannot write '%s': %s",
                   path, strerror(errno));
    }
    print_diagnostics(&work, stderr);
    bool fine = !work.error_count;
    free(formatted.items);
    workspace_free(&work);
    return fine;
}

int command_fmt(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    workspace work = {0};
    path_list paths = {0};
    for (size_t i = 0; i < line.operand_count; i++) {
        if (!strcmp(line.operands[i], "-"))
            VECTOR_PUSH(paths, line.operands[i]);
        else
            find_sources(&work, line.operands[i], &paths);
    }
    if (!paths.count && !work.error_count)
        report(&work, SEVERITY_WARNING, "no-sources", (span){0}, "no .struct files were found");
    print_diagnostics(&work, stderr);
    bool fine = !work.error_count;
    for (size_t i = 0; i < paths.count; i++)
        fine &= format_file(paths.items[i], option_given(&line, "--check"));
    free(paths.items);
    workspace_free(&work);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
