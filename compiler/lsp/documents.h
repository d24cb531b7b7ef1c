/* The files that the editor has open, and how it names places in them and in others. */
#ifndef LSP_DOCUMENTS_H
#define LSP_DOCUMENTS_H

#include "compiler/compile.h"
#include "compiler/lsp/protocol.h"

typedef struct {
    char *uri; /* as the editor spells it */
    char *path;
    char *identity;
    char *main_file; /* of the program that it is checked as part of; NULL for itself */
    buffer text;
    int64_t version;
    bool edited; /* since its diagnostics were sent */
} document;

typedef struct {
    VECTOR(document *) open;
    compile_options settings; /* the target and the include folders */
    char *library_folder;     /* for copies of the built-in files; NULL with no home folder */
} editor;

void editor_open(editor *user, const compile_options *settings);
void editor_close(editor *user);

/* The same for all paths of one file, whether or not it exists yet. The caller frees it. */
char *identity_of(const char *path);
/* These give NULL if it is not open. */
document *document_at_uri(const editor *user, const char *uri);
document *document_at_path(const editor *user, const char *path);

document *open_document(editor *user, const char *uri);
void close_document(editor *user, document *closed);
/* Applies all the changes or, if one is malformed, none. */
bool change_document(document *changed, json_object *changes);
bool is_library_copy(const editor *user, const document *file);

/* The settings, with open files read from the editor. */
compile_options editor_options(const editor *user, const char *const *files, size_t file_count);

position position_in_editor(const editor *user, workspace *work, uint32_t offset);
json_object *range_in_editor(const editor *user, workspace *work, span where);
/* A built-in file is copied to disk for the editor to show. NULL if that fails. */
json_object *uri_in_editor(const editor *user, const source *file);
/* NULL for nowhere. */
json_object *location_in_editor(const editor *user, workspace *work, span where);

#endif
