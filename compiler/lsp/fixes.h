/* Quick fixes: the edits that the compiler's lines of help describe. */
#ifndef LSP_FIXES_H
#define LSP_FIXES_H

#include "compiler/lsp/documents.h"

/* A `title`, and an `edit` of the diagnostic's own file; or NULL. */
json_object *fix_json(const editor *user, workspace *work, const diagnostic *problem);

#endif
