/* Writes .struct source a line at a time, and tells the user what did not fit into it. */
#ifndef FORMATS_SOURCE_WRITER_H
#define FORMATS_SOURCE_WRITER_H

#include "compiler/formats/source/text.h"
#include "compiler/support/workspace.h"

/* Start one with its workspace; the rest may be zero. */
typedef struct {
    workspace *work;
    span where;       /* of its diagnostics */
    const char *file; /* the input that is being read, which they name */
    bool verbatim;
    buffer text;
    int depth;
    map names, warned;
    struct portable_blocks *portable; /* read from the library on first use */
    arena pool;
} source_writer;

void writer_free(source_writer *out);

void put_line(source_writer *out, const char *format, ...) PRINTF_LIKE(2);
/* A line that ends in an opening brace, and the line that closes it. */
void open_body(source_writer *out, const char *format, ...) PRINTF_LIKE(2);
void close_body(source_writer *out);
void put_indent(source_writer *out);
/* An empty line, unless one is there or the file has just begun. */
void put_gap(source_writer *out);
void put_comment(source_writer *out, const char *format, ...) PRINTF_LIKE(2);
/* For what could not be carried over: a comment here, and a warning the first time it is said. */
void put_note(source_writer *out, const char *format, ...) PRINTF_LIKE(2);
/* An error about the current file. Returns false. */
bool refuse_input(source_writer *out, const char *format, ...) PRINTF_LIKE(2);

/* The text as a name of the language that hides none that the written source uses. */
const char *identifier(source_writer *out, const char *text);
/* The same, numbered if need be so that it differs from all that this gave before. */
const char *new_name(source_writer *out, const char *text);

#endif
