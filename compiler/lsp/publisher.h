/* Keeps the editor's diagnostics up to date, compiling only the programs that a change touched. */
#ifndef LSP_PUBLISHER_H
#define LSP_PUBLISHER_H

#include "compiler/lsp/channel.h"
#include "compiler/lsp/documents.h"

typedef struct {
    char *main_file;
    map files;             /* by identity */
    json_object *problems; /* by URI; NULL while they are out of date */
    bool needed;
} checked_program;

/* A zeroed publisher is ready. */
typedef struct {
    VECTOR(checked_program *) programs;
    json_object *published; /* by URI */
    bool behind;
    bool files_changed;
} publisher;

void publisher_note_edit(publisher *out, const document *edited);
/* After files were opened, closed, saved, or changed on disk. */
void publisher_note_files(publisher *out);
/* Sends what has changed. If it `yields`, it leaves the rest for later once a message is waiting,
 * so that a burst of edits is compiled once. */
void publisher_catch_up(publisher *out, editor *user, channel *line, bool yields);
/* The quick fixes of the published diagnostics that touch the range. */
json_object *publisher_fixes(const publisher *out, const document *file, position start,
                             position end);
void publisher_free(publisher *out);

#endif
