/* The answers to requests about a document. NULL is the protocol's null. */
#ifndef LSP_REQUESTS_H
#define LSP_REQUESTS_H

#include "compiler/lsp/documents.h"

typedef struct {
    const editor *user;
    const document *file;
    size_t offset; /* of the cursor, if the request has one */
    json_object *params;
    bool nests_symbols; /* the editor takes them as a tree */
} question;

json_object *answer_completion(const question *asked);
json_object *answer_hover(const question *asked);
json_object *answer_definition(const question *asked);
json_object *answer_signature(const question *asked);
json_object *answer_symbols(const question *asked);
json_object *answer_formatting(const question *asked);

#endif
