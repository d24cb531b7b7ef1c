/* structc dump: what is in a bytecode file. */
#include "compiler/cli/output_formats.h"
#include "compiler/cli/sources.h"
#include "compiler/emit/dump.h"

int command_dump(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    const char *path = line.operands[0];
    workspace work = {0};
    buffer bytecode = {0};
    stvm_error error;
    int status = EXIT_SUCCESS;
    if (has_extension(path, ".struct") ? !compile_operands(&line, &work, NULL, false, &bytecode)
                                       : !read_bytecode(path, &bytecode))
        status = EXIT_FAILURE;
    else if (!dump_bytecode(bytecode.items, bytecode.count, stdout, &error))
        status = command_failed("cannot load '%s': %s", path, error.message);
    free(bytecode.items);
    workspace_free(&work);
    return status;
}
