/* Reads a command's arguments by its row in the table of commands. A command starts:
 *
 *     command_line line;
 *     if (!read_command_line(&line, argc, argv))
 *         return line.status;
 *     int64_t seeds = option_integer(&line, "--seeds", 0, 1, 1000000);
 *     if (line.status)
 *         return line.status;
 */
#ifndef CLI_COMMAND_LINE_H
#define CLI_COMMAND_LINE_H

#include "compiler/cli/commands.h"

/* Points into argv; there is nothing to free. */
typedef struct {
    const command *command;
    const char *const *operands;
    size_t operand_count;
    char **option_words;
    size_t option_word_count;
    int status; /* EXIT_USAGE once a mistake was reported */
} command_line;

/* argv[0] is the command's name. Reorders argv. False after a mistake, or after `--help`. */
bool read_command_line(command_line *line, int argc, char **argv);

/* Options go by their name in the table. Of a repeated one, the last counts. */
bool option_given(const command_line *line, const char *name);
/* NULL when it was not given. */
const char *option_text(const command_line *line, const char *name);
/* Each value of a repeated option in turn, then NULL. Start `cursor` at 0. */
const char *option_next(const command_line *line, const char *name, size_t *cursor);
int64_t option_integer(command_line *line, const char *name, int64_t fallback, int64_t min,
                       int64_t max);
/* Reads `count` integers between separators, as "-5,3". Leaves `out` alone and returns false if the
 * option is absent or wrong. */
bool option_integers(command_line *line, const char *name, const char *separator, size_t count,
                     int64_t min, int64_t max, int64_t *out);
/* For an option whose value is listed as "a|b|c": the index of the one given, by default 0. */
int option_choice(command_line *line, const char *name);

/* Reads a decimal integer and moves the text past it. */
bool read_integer(const char **text, int64_t *value);

/* Reports wrong usage, unless that was done before. Returns EXIT_USAGE. */
int usage_error(command_line *line, const char *format, ...) PRINTF_LIKE(2);
/* The same for a word that is not known: "unknown KIND 'word'; did you mean 'x'?" */
int usage_unknown(command_line *line, const char *kind, const suggestion *nearest);
/* Prints "structc: error: ..." and returns EXIT_FAILURE. */
int command_failed(const char *format, ...) PRINTF_LIKE(1);

#endif
