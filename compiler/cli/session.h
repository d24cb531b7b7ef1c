/* What the commands that run a program have in common: it is compiled or read, loaded, and set on
 * a terrain. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "compiler/cli/run_options.h"
#include "compiler/scene/world.h"

typedef struct {
    command_line line;
    seed_range seeds;
    workspace work;
    bool compress; /* source is compiled as for a file, though that takes longer */
    buffer bytecode;
    stvm_program *program;
    terrain ground;
    world host;
    stvm_generator *generator;
    stvm_error error; /* for the calls that the command makes */
} session;

/* Reads the command line and returns what `body` does, which first reads its own options, so that
 * wrong usage is told at once, and then calls session_load. */
int run_session(int argc, char **argv, int (*body)(session *run));
/* These return an exit status, and have printed the reason if it is not 0. */
int session_load(session *run);
/* The same, and makes a request from --structure, --at, --slot and --arg. */
int session_load_request(session *run, stvm_request *request);
int session_plan(session *run, const stvm_request *request, uint64_t seed,
                 stvm_instance **instance);
/* Prints the session's error. */
int session_failed(const session *run);
int placement_failed(const stvm_report *report);

/* Opens --output, or standard output, calls `write`, and keeps the file only if all went well. */
int session_write(session *run, bool (*write)(session *run, void *user, FILE *out), void *user);
/* The same for an image, which it frees. */
int session_write_png(session *run, canvas *image);

#endif
