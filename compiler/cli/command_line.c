/* The option parser. */
#include "compiler/cli/command_line.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

static void print_error(const char *format, va_list arguments) {
    fputs("structc: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

int command_failed(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int usage_error(command_line *line, const char *format, ...) {
    if (line->status)
        return line->status;
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try 'structc help%s%s'.\n", line->command ? " " : "",
            line->command ? line->command->name : "");
    return line->status = EXIT_USAGE;
}

int usage_unknown(command_line *line, const char *kind, const suggestion *nearest) {
    if (!nearest->best)
        return usage_error(line, "unknown %s '%s'", kind, nearest->word);
    return usage_error(line, "unknown %s '%s'; did you mean '%s'?", kind, nearest->word,
                       nearest->best);
}

/* Whether the word is this spelling, alone or with its value: "--seed=7", "-Idir". */
static bool spells(const char *word, const char *spelling, const option *row, const char **value) {
    size_t length = spelling ? strlen(spelling) : 0;
    if (!length || strncmp(word, spelling, length) != 0)
        return false;
    const char *rest = word + length;
    if (!*rest)
        *value = NULL;
    else if (*rest == '=')
        *value = rest + 1;
    else if (length == 2 && row->value)
        *value = rest;
    else
        return false;
    return true;
}

static const option *find_option(const command *owner, const char *word, const char **value) {
    const option *row;
    for (size_t i = 0; (row = command_option(owner, i)); i++)
        if (spells(word, row->name, row, value) || spells(word, row->alias, row, value))
            return row;
    return NULL;
}

static void report_unknown_option(command_line *line, const char *word) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    suggestion nearest = {.word = name};
    const option *row;
    for (size_t i = 0; (row = command_option(line->command, i)); i++)
        suggestion_offer(&nearest, row->name);
    usage_unknown(line, "option", &nearest);
}

/* How many words the option at words[0] takes up; 0 after a mistake. */
static int measure_option(command_line *line, char **words, int left) {
    const char *value;
    const option *row = find_option(line->command, words[0], &value);
    if (!row)
        report_unknown_option(line, words[0]);
    else if (value && !row->value)
        usage_error(line, "%s takes no value", row->name);
    else if (value || !row->value)
        return 1;
    else if (left < 2 || !strncmp(words[1], "--", 2))
        usage_error(line, "%s needs a value: %s %s", words[0], words[0], row->value);
    else
        return 2;
    return 0;
}

static bool check_operand_count(command_line *line) {
    const char *wanted = line->command->operands;
    size_t most = strstr(wanted, "...") ? SIZE_MAX : *wanted != '\0';
    if (!line->operand_count && *wanted && *wanted != '[')
        usage_error(line, "%s needs %s", line->command->name, wanted);
    else if (line->operand_count > most)
        usage_error(line, "unexpected argument '%s'", line->operands[most]);
    return !line->status;
}

bool read_command_line(command_line *line, int argc, char **argv) {
    char **words = argv + 1;
    int count = argc - 1;
    *line = (command_line){.command = find_command(argv[0]), .option_words = words};
    /* Options move to the front, in order. */
    int options_end = 0;
    bool separated = false;
    for (int i = 0; i < count && !separated;) {
        if (words[i][0] != '-' || !words[i][1]) {
            i++;
            continue;
        }
        if (!strcmp(words[i], "--help") || !strcmp(words[i], "-h")) {
            print_command_help(line->command, stdout);
            return false;
        }
        separated = !strcmp(words[i], "--");
        int size = separated ? 1 : measure_option(line, words + i, count - i);
        if (!size)
            return false;
        for (; size; size--, i++) {
            char *word = words[i];
            memmove(words + options_end + 1, words + options_end, (i - options_end) * sizeof word);
            words[options_end++] = word;
        }
    }
    line->option_word_count = options_end - separated;
    line->operands = (const char *const *)words + options_end;
    line->operand_count = count - options_end;
    return check_operand_count(line);
}

const char *option_next(const command_line *line, const char *name, size_t *cursor) {
    while (*cursor < line->option_word_count) {
        const char *value = NULL;
        const option *row = find_option(line->command, line->option_words[(*cursor)++], &value);
        if (!value)
            value = row->value ? line->option_words[(*cursor)++] : "";
        if (!strcmp(row->name, name))
            return value;
    }
    return NULL;
}

const char *option_text(const command_line *line, const char *name) {
    const char *last = NULL;
    size_t cursor = 0;
    for (const char *value; (value = option_next(line, name, &cursor));)
        last = value;
    return last;
}

bool option_given(const command_line *line, const char *name) {
    return option_text(line, name) != NULL;
}

bool read_integer(const char **text, int64_t *value) {
    const char *digits = *text + (**text == '-' || **text == '+');
    if (!isdigit((unsigned char)*digits))
        return false;
    char *end;
    errno = 0;
    *value = strtoll(*text, &end, 10);
    *text = end;
    return !errno;
}

static const char *value_shape(const command_line *line, const char *name) {
    const char *unused;
    return find_option(line->command, name, &unused)->value;
}

static bool read_integers(const char *text, const char *separator, size_t count, int64_t *out) {
    for (size_t i = 0; i < count; i++) {
        if (i && strncmp(text, separator, strlen(separator)) != 0)
            return false;
        text += i ? strlen(separator) : 0;
        text += strspn(text, " ");
        if (!read_integer(&text, &out[i]))
            return false;
    }
    return !*text;
}

bool option_integers(command_line *line, const char *name, const char *separator, size_t count,
                     int64_t min, int64_t max, int64_t *out) {
    const char *text = option_text(line, name);
    if (!text)
        return false;
    int64_t *values = must_calloc(count, sizeof *values);
    bool valid = read_integers(text, separator, count, values);
    for (size_t i = 0; i < count; i++)
        valid = valid && values[i] >= min && values[i] <= max;
    if (valid)
        memcpy(out, values, count * sizeof *values);
    else
        usage_error(line, "%s takes %s, %s from %" PRId64 " to %" PRId64 ", not '%s'", name,
                    value_shape(line, name), count > 1 ? "whole numbers" : "a whole number", min,
                    max, text);
    free(values);
    return valid;
}

int64_t option_integer(command_line *line, const char *name, int64_t fallback, int64_t min,
                       int64_t max) {
    option_integers(line, name, "", 1, min, max, &fallback);
    return fallback;
}

int option_choice(command_line *line, const char *name) {
    const char *text = option_text(line, name);
    if (!text)
        return 0;
    const char *choice = value_shape(line, name);
    for (int index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && !strncmp(choice, text, length))
            return index;
        choice += length + (choice[length] == '|');
    }
    usage_error(line, "%s takes %s, not '%s'", name, value_shape(line, name), text);
    return 0;
}
