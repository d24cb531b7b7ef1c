/* Compiling and reading the files that a command is given. */
#include "compiler/cli/sources.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/lint/lint.h"
#include "runtime/bytecode/format.h"

enum {
    /* Deflate adds under a thousandth to what it cannot shrink. */
    MAX_BYTECODE_FILE = SBC_MAX_PAYLOAD + SBC_MAX_PAYLOAD / 1000
};

compile_options compile_options_of(const command_line *line, path_list *folders) {
    size_t cursor = 0;
    for (const char *folder; (folder = option_next(line, "-I", &cursor));)
        VECTOR_PUSH(*folders, folder);
    return (compile_options){.files = line->operands,
                             .file_count = line->operand_count,
                             .target = option_text(line, "--target"),
                             .include_folders = folders->items,
                             .include_count = folders->count};
}

bool compile_operands(const command_line *line, workspace *work, const char *default_target,
                      bool uncompressed, buffer *out) {
    path_list folders = {0};
    compile_options options = compile_options_of(line, &folders);
    options.target = options.target ? options.target : default_target;
    options.uncompressed = uncompressed;
    bool compiled = compile(work, &options, out);
    if (work->diagnostics.count)
        apply_allow_comments(work);
    print_diagnostics(work, stderr);
    free(folders.items);
    return compiled;
}

bool read_bytecode(const char *path, buffer *out) {
    if (read_file(path, MAX_BYTECODE_FILE, out))
        return true;
    if (errno == EFBIG)
        command_failed("'%s' is larger than the limit of %d MB for bytecode", path,
                       SBC_MAX_PAYLOAD >> 20);
    else
        command_failed("cannot read '%s': %s", path, strerror(errno));
    return false;
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return !stat(a, &first) && S_ISREG(first.st_mode) && !stat(b, &second) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool spares_inputs(command_line *line, const workspace *work, const char *output) {
    const char *terrain_file = option_text(line, "--terrain");
    bool is_input = terrain_file && is_same_file(output, terrain_file);
    for (size_t i = 0; i < line->operand_count; i++)
        is_input = is_input || is_same_file(output, line->operands[i]);
    for (size_t i = 0; i < work->sources.count; i++) {
        const source *file = work->sources.items[i];
        is_input = is_input || (!file->built_in && is_same_file(output, file->path));
    }
    if (is_input)
        usage_error(line, "'%s' is an input, and would be overwritten", output);
    return !is_input;
}

const char *file_stem(const char *path, size_t *length) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    *length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    return name;
}

int write_failed(const char *path) {
    return command_failed("cannot write '%s': %s", path, strerror(errno));
}
