/* structc build: source to bytecode, and the rule that tells make when to do it again. */
#include <string.h>

#include "compiler/cli/output_formats.h"
#include "compiler/cli/sources.h"
#include "compiler/support/files.h"

static const char *with_extension(workspace *work, const char *path, const char *extension) {
    size_t length;
    const char *name = file_stem(path, &length);
    return arena_format(&work->pool, "%.*s%s", (int)(name + length - path), path, extension);
}

static void append_for_make(buffer *out, const char *path) {
    for (const char *c = path; *c; c++) {
        /* Backslashes are themselves, except in front of something that needs one. */
        const char *next = c + strspn(c, "\\");
        if (*next && strchr(" \t#:*?[", *next))
            buffer_text(out, "\\");
        else if (*c == '$')
            buffer_text(out, "$");
        buffer_append(out, c, 1);
    }
}

/* Each source also gets an empty rule, so that make goes on when one is deleted. */
static bool write_dependencies(const workspace *work, const char *target, const char *path) {
    buffer rule = {0}, empty_rules = {0};
    append_for_make(&rule, target);
    buffer_text(&rule, ":");
    buffer_text(&empty_rules, "\n");
    bool first = true;
    for (size_t i = 0; i < work->sources.count; i++) {
        const source *file = work->sources.items[i];
        if (file->built_in)
            continue;
        buffer_text(&rule, " ");
        append_for_make(&rule, file->path);
        if (!first) {
            append_for_make(&empty_rules, file->path);
            buffer_text(&empty_rules, ":\n");
        }
        first = false;
    }
    buffer_text(&rule, empty_rules.items);
    bool written = write_file(path, rule.items, rule.count);
    free(rule.items);
    free(empty_rules.items);
    return written;
}

static int build(command_line *line, workspace *work, buffer *bytecode) {
    const char *output = option_text(line, "--output");
    if (!output)
        output = with_extension(work, line->operands[0], ".sbc");
    bool to_stdout = !strcmp(output, "-");
    const char *rules = option_given(line, "-MD") ? with_extension(work, output, ".d") : NULL;
    for (size_t i = 0; i < line->operand_count; i++)
        if (has_extension(line->operands[i], ".sbc"))
            return usage_error(line, "'%s' is already compiled", line->operands[i]);
    if (has_extension(output, ".struct"))
        return usage_error(line, "'%s' is named like source; bytecode goes in a .sbc", output);
    if (format_by_extension(output))
        return usage_error(line, "build writes bytecode; 'structc place' can write '%s'", output);
    if (rules && (to_stdout || !strcmp(rules, output)))
        return usage_error(line, "-MD needs an output file whose name does not end in .d");

    if (!compile_operands(line, work, NULL, option_given(line, "--no-compress"), bytecode))
        return EXIT_FAILURE;
    if (!spares_inputs(line, work, output) || (rules && !spares_inputs(line, work, rules)))
        return EXIT_USAGE;
    /* The rules go first: bytecode that is newer than its rules would hide new imports. */
    if (rules && !write_dependencies(work, output, rules))
        return write_failed(rules);
    if (to_stdout)
        fwrite(bytecode->items, 1, bytecode->count, stdout);
    else if (!write_file(output, bytecode->items, bytecode->count))
        return write_failed(output);
    return EXIT_SUCCESS;
}

int command_build(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    workspace work = {0};
    buffer bytecode = {0};
    int status = build(&line, &work, &bytecode);
    free(bytecode.items);
    workspace_free(&work);
    return status;
}
