/* Every command and option, once. */
#include "compiler/cli/commands.h"

#include <string.h>

static const option fmt_options[] = {
    {"--check", NULL, NULL, "change nothing; fail if a file is not formatted"},
    {0},
};

static const option import_options[] = {
    {"--output", "-o", "OUT", "the source to write, or - (NAME.struct in this folder)"},
    {"--verbatim", NULL, NULL, "place every stored cell as it is, and interpret nothing"},
    {"--force", NULL, NULL, "replace the output if it exists"},
    {0},
};

const command commands[] = {
    {"fmt",
     "PATH...",
     "Format files and folders, or - for standard input",
     command_fmt,
     {fmt_options}},
    {"import",
     "FILE|DIR",
     "Turn voxel files and data packs into source",
     command_import,
     {import_options}},
    {"help", "[COMMAND]", "Show a command's options", command_help, {0}},
    {0},
};

const command *find_command(const char *name) {
    for (const command *row = commands; row->name; row++)
        if (!strcmp(row->name, name))
            return row;
    return NULL;
}

suggestion suggest_command(const char *word) {
    suggestion nearest = {.word = word};
    for (const command *row = commands; row->name; row++)
        suggestion_offer(&nearest, row->name);
    return nearest;
}

const option *command_option(const command *owner, size_t index) {
    for (size_t list = 0; list < MAX_OPTION_LISTS && owner->options[list]; list++)
        for (const option *row = owner->options[list]; row->name; row++)
            if (!index--)
                return row;
    return NULL;
}
