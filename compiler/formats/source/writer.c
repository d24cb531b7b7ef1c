/* Writes .struct source a line at a time. */
#include "compiler/formats/source/writer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 100
};

/* Keywords, built-in names, and the local names of written source. */
static const char reserved_words[] =
    " if then else and or not in pick where mod over with as at let for import legend structure"
    " piece layout theme feature block target true false none any north east south west up down"
    " x y z min max abs clamp sqrt nth low high random noise near claimed height biome bounds"
    " tagged sprawl frontier empty palette floor floors cellars building part ";

void writer_free(source_writer *out) {
    free(out->text.items);
    map_free(&out->names);
    map_free(&out->warned);
    arena_free(&out->pool);
}

void put_indent(source_writer *out) {
    for (int i = 0; i < out->depth; i++)
        buffer_text(&out->text, "  ");
}

/* Declares `text`, formatted from the function's own arguments. */
#define FORMAT_ARGUMENTS(text)                                                                     \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *(text) = arena_vformat(&out->pool, format, arguments);                             \
    va_end(arguments)

void put_line(source_writer *out, const char *format, ...) {
    arena mark = out->pool;
    FORMAT_ARGUMENTS(line);
    put_indent(out);
    buffer_text(&out->text, line);
    buffer_text(&out->text, "\n");
    arena_rewind(&out->pool, mark);
}

void open_body(source_writer *out, const char *format, ...) {
    FORMAT_ARGUMENTS(line);
    put_line(out, "%s {", line);
    out->depth++;
}

void close_body(source_writer *out) {
    out->depth--;
    put_line(out, "}");
}

void put_gap(source_writer *out) {
    if (out->text.count >= 2 && out->text.items[out->text.count - 2] != '\n')
        buffer_text(&out->text, "\n");
}

static const char *printable(source_writer *out, const char *text) {
    buffer escaped = {0};
    append_escaped(&escaped, text, false);
    return keep_text(&out->pool, &escaped);
}

void put_comment(source_writer *out, const char *format, ...) {
    FORMAT_ARGUMENTS(text);
    put_line(out, "// %s", printable(out, text));
}

static void report_about_file(source_writer *out, severity level, const char *rule,
                              const char *text) {
    report(out->work, level, rule, out->where, "%s: %s", printable(out, out->file),
           printable(out, text));
}

void put_note(source_writer *out, const char *format, ...) {
    FORMAT_ARGUMENTS(text);
    put_comment(out, "Import: %s", text);
    if (!map_put(&out->warned, text, strlen(text))->number++)
        report_about_file(out, SEVERITY_WARNING, "not-imported", text);
}

bool refuse_input(source_writer *out, const char *format, ...) {
    FORMAT_ARGUMENTS(text);
    report_about_file(out, SEVERITY_ERROR, "unreadable-file", text);
    return false;
}

const char *identifier(source_writer *out, const char *text) {
    char name[LONGEST_NAME + 1];
    size_t length = 0;
    for (; *text && length < LONGEST_NAME; text++) {
        if ((unsigned char)*text < 128 && isalnum(*text))
            name[length++] = (char)tolower(*text);
        else if (length && name[length - 1] != '_')
            name[length++] = '_';
    }
    name[length - (length && name[length - 1] == '_')] = '\0';
    if (!length)
        return "imported";
    if (isdigit(*name))
        return arena_format(&out->pool, "n%s", name);
    bool reserved = strstr(reserved_words, arena_format(&out->pool, " %s ", name));
    return arena_format(&out->pool, "%s%s", name, reserved ? "_" : "");
}

const char *new_name(source_writer *out, const char *text) {
    const char *stem = identifier(out, text);
    map_entry *first = map_put(&out->names, stem, strlen(stem)), *name = first;
    while (name->number) {
        const char *numbered = arena_format(&out->pool, "%s_%zu", stem, ++first->number);
        name = map_put(&out->names, numbered, strlen(numbered));
    }
    name->number = 1;
    return name->key;
}
