/* structc lsp: the language server, on standard input and output. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "compiler/cli/sources.h"
#include "compiler/lsp/server.h"
#include "compiler/support/files.h"

int command_lsp(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    if (isatty(STDIN_FILENO))
        fputs("structc: the language server is waiting for an editor; Ctrl-D ends it\n", stderr);
    signal(SIGPIPE, SIG_IGN);
    /* A program that names /dev/stdin must not read the editor's messages. */
    int input = dup(STDIN_FILENO);
    if (input < 0 || !freopen("/dev/null", "r", stdin))
        return command_failed("cannot read standard input: %s", strerror(errno));
    path_list folders = {0};
    compile_options settings = compile_options_of(&line, &folders);
    bool shut_down = serve_editor(input, stdout, &settings);
    free(folders.items);
    return shut_down ? EXIT_SUCCESS : EXIT_FAILURE;
}
