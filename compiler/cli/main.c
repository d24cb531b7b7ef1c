/* The structc program: finds the command and runs it. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/cli/command_line.h"
#include "structvm.h"

static bool looks_like_file(const char *word) {
    struct stat status;
    return strpbrk(word, "./") || (!stat(word, &status) && !S_ISDIR(status.st_mode));
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(argv[1], "--version") || !strcmp(argv[1], "-V")) {
        puts("structc " STVM_VERSION);
        return EXIT_SUCCESS;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))
        argv[1] = "help";
    const command *chosen = find_command(argv[1]);
    if (chosen)
        return chosen->run(argc - 1, argv + 1);
    if (argv[1][0] == '-' || looks_like_file(argv[1])) {
        argv[0] = "build";
        return command_build(argc, argv);
    }
    suggestion nearest = suggest_command(argv[1]);
    return usage_unknown(&(command_line){0}, "command", &nearest);
}

int main(int argc, char **argv) {
    int status = run(argc, argv);
    if (!fflush(stdout) && !ferror(stdout))
        return status;
    /* A reader that has seen enough, as `head`, is no news to the user. */
    if (errno != EPIPE && status == EXIT_SUCCESS)
        command_failed("cannot write to standard output: %s", strerror(errno));
    return EXIT_FAILURE;
}
