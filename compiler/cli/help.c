/* structc help: text made from the table of commands. */
#include <string.h>

#include "compiler/cli/command_line.h"

enum {
    COMMAND_COLUMN = 20,
    OPTION_COLUMN = 26,
    LINE_WIDTH = 80
};

/* Continues a line of `used` characters with text, wrapped so that it starts at `column`. */
static void print_beside(FILE *out, int used, int column, const char *text) {
    bool full = used + 2 > column;
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (full || used + 1 + length > LINE_WIDTH) {
            fputc('\n', out);
            used = 0;
            full = false;
        }
        used += fprintf(out, "%*s%.*s", used < column ? column - used : 1, "", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', out);
}

void print_overview(FILE *out) {
    fputs("structc compiles .struct files to bytecode, and shows what they build.\n\n"
          "Usage: structc COMMAND [ARGUMENT]...\n"
          "       structc FILE...    the same as structc build FILE...\n"
          "       structc --version\n\nCommands:\n",
          out);
    for (const command *row = commands; row->name; row++) {
        int used = fprintf(out, "  %s %s", row->name, row->operands);
        print_beside(out, used, COMMAND_COLUMN, row->summary);
    }
    fputs("\nExit status: 0 fine, 1 the input has errors or nothing was placed, 2 wrong usage.\n",
          out);
}

void print_command_help(const command *subject, FILE *out) {
    bool has_options = command_option(subject, 0);
    fprintf(out, "%s.\n\nUsage: structc %s%s%s%s\n", subject->summary, subject->name,
            *subject->operands ? " " : "", subject->operands, has_options ? " [OPTION]...\n" : "");
    const option *row;
    for (size_t i = 0; (row = command_option(subject, i)); i++) {
        int used = fprintf(out, "  ");
        if (row->alias)
            used += fprintf(out, "%s, ", row->alias);
        used += fprintf(out, "%s", row->name);
        if (row->value)
            used += fprintf(out, " %s", row->value);
        print_beside(out, used, OPTION_COLUMN, row->help);
    }
}

int command_help(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    if (!line.operand_count) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    const command *subject = find_command(line.operands[0]);
    if (subject) {
        print_command_help(subject, stdout);
        return EXIT_SUCCESS;
    }
    suggestion nearest = suggest_command(line.operands[0]);
    return usage_unknown(&(command_line){0}, "command", &nearest);
}
