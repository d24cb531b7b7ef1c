/* The compiler's and the linter's diagnostics, as the editor gets them. */
#ifndef LSP_FINDINGS_H
#define LSP_FINDINGS_H

#include "compiler/lsp/documents.h"

/* Compiles and lints a program. Returns arrays of diagnostics by URI; one with a quick fix has it
 * as its `data`. Adds the identities of the files that it read or looked for to `files`. */
json_object *find_problems(const editor *user, const char *main_file, map *files);

/* The array of that URI, which is added if there is none. */
json_object *problems_of_file(json_object *by_uri, const char *uri);

#endif
