/* What one run of the compiler shares: source files, interned names and diagnostics. */
#ifndef SUPPORT_WORKSPACE_H
#define SUPPORT_WORKSPACE_H

#include <stdio.h>

#include "compiler/support/map.h"
#include "compiler/support/memory.h"

/* Bytes [start, end) in one numbering that runs through all sources from 1. {0, 0} is nowhere. */
typedef struct {
    uint32_t start, end;
} span;

typedef struct {
    const char *path; /* as diagnostics show it */
    const char *text;
    uint32_t size;
    uint32_t start;               /* the span offset of text[0] */
    bool built_in;                /* part of the library inside the program */
    VECTOR(uint32_t) line_starts; /* filled on first use */
    /* The last place located, so that many on one long line are not each counted from its start. */
    uint32_t last_offset, last_characters, last_pairs;
} source;

typedef enum {
    SEVERITY_ERROR,
    SEVERITY_WARNING
} severity;

/* A second place that explains a diagnostic or, with no place, a line of help. */
typedef struct remark {
    span where;
    const char *message;
    struct remark *next;
} remark;

typedef struct {
    severity level;
    const char *rule; /* "unknown-name" */
    span where;
    const char *message;
    remark *remarks;
} diagnostic;

/* A zeroed workspace is ready. */
typedef struct {
    arena pool;
    map names;
    VECTOR(source *) sources;
    VECTOR(diagnostic *) diagnostics;
    map reported;
    size_t error_count; /* repeats included, so that a rise always means a failure */
} workspace;

void workspace_free(workspace *work);

/* Equal texts give the same pointer. */
const char *intern(workspace *work, const char *text);
const char *intern_bytes(workspace *work, const char *text, size_t length);

/* Copies the text. NULL, after a diagnostic, if it is past the limit on size. */
source *source_from_text(workspace *work, const char *path, const char *text, size_t size);
/* NULL, after a diagnostic at `wanted_at`, if it cannot be read or is past the limit. */
source *source_from_file(workspace *work, const char *path, span wanted_at);

typedef struct {
    source *file;          /* NULL for nowhere */
    uint32_t line, column; /* from 1; columns count characters */
    uint32_t pairs;        /* how many characters before it on the line are two units of UTF-16 */
} location;

location locate_offset(workspace *work, uint32_t offset);

/* A repeat of the same rule and message at the same place is shown once. Never NULL. */
diagnostic *report(workspace *work, severity level, const char *rule, span where,
                   const char *format, ...) PRINTF_LIKE(5);
void report_note(workspace *work, diagnostic *to, span where, const char *format, ...)
    PRINTF_LIKE(4);
void report_help(workspace *work, diagnostic *to, const char *format, ...) PRINTF_LIKE(3);
/* In source order, with source lines and carets; colour only if `out` is a terminal. */
void print_diagnostics(workspace *work, FILE *out);

/* Finds the candidate nearest to a misspelt word. Start it as {.word = word}. */
typedef struct {
    const char *word;
    const char *best; /* NULL while nothing is near enough */
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *nearest, const char *candidate);
/* Adds "did you mean 'x'?" if something was near enough, and says whether it did. */
bool report_suggestion(workspace *work, diagnostic *to, const suggestion *nearest);

#endif
