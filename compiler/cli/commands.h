/* The table of commands and their options, which drives both parsing and help. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include <stdio.h>
#include <stdlib.h>

#include "compiler/support/workspace.h"

/* Beside EXIT_SUCCESS, and EXIT_FAILURE for faults in the input. */
#define EXIT_USAGE 2

/* A list of options ends with a zeroed one. */
typedef struct {
    const char *name;  /* with its dashes: "--seed", "-I" */
    const char *alias; /* "-o", or NULL */
    const char *value; /* "N", or the choices as "iso|top"; NULL for a flag */
    const char *help;
} option;

#define MAX_OPTION_LISTS 8

typedef struct {
    const char *name;
    const char *operands; /* "" for none, "FILE" for one, "[NAME]" at most one, "PATH..." many */
    const char *summary;
    int (*run)(int argc, char **argv); /* argv[0] is the name; returns the exit status */
    const option *options[MAX_OPTION_LISTS];
} command;

/* Ends with a zeroed row. */
extern const command commands[];

/* NULL when there is none. */
const command *find_command(const char *name);
suggestion suggest_command(const char *word);
/* The options of all its lists in turn, then NULL. */
const option *command_option(const command *owner, size_t index);

void print_overview(FILE *out);
void print_command_help(const command *subject, FILE *out);

int command_build(int argc, char **argv);
int command_place(int argc, char **argv);
int command_world(int argc, char **argv);
int command_view(int argc, char **argv);
int command_plan(int argc, char **argv);
int command_locate(int argc, char **argv);
int command_why(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_dump(int argc, char **argv);
int command_lint(int argc, char **argv);
int command_fmt(int argc, char **argv);
int command_import(int argc, char **argv);
int command_export(int argc, char **argv);
int command_lsp(int argc, char **argv);
int command_help(int argc, char **argv);

#endif
