/* The wording of syntax errors. A statement gets one at most, since the rest would be noise. */
#ifndef SYNTAX_MISTAKES_H
#define SYNTAX_MISTAKES_H

#include "compiler/syntax/tokens.h"

/* Reports an error and marks the statement as broken. NULL if it was broken already. */
diagnostic *report_mistake(token_stream *in, const char *rule, span where, const char *format, ...)
    PRINTF_LIKE(4);
/* The text of a token in quotes, cut short if it is long. */
const char *quote_token(token_stream *in, const token *which);

/* These are about the stream's current token. */
void report_unexpected(token_stream *in, token_set expected);
void report_stray_statement(token_stream *in);
void report_bad_token(token_stream *in);

void report_unclosed_bracket(token_stream *in, const token *noticed_at);
void report_unclosed_body(token_stream *in);
void report_too_deep(workspace *work, span where);
void check_new_name(token_stream *in, span where, const char *name);
/* False, after a diagnostic, for a file that is not text or is in UTF-16. */
bool check_encoding(workspace *work, const source *file);

#endif
