/* The values of tokens. A wrong one is reported and gets some value, so that parsing goes on. */
#ifndef SYNTAX_LITERALS_H
#define SYNTAX_LITERALS_H

#include "compiler/syntax/tokens.h"

/* After a minus sign, 2147483648 is allowed too, and gives INT32_MIN. */
int32_t read_number(token_stream *in, span where, bool after_minus);
/* In millionths. */
int32_t read_percentage(token_stream *in, span where);
/* A word, a role without its $, or a string unescaped; interned. */
const char *read_text(token_stream *in, span where);

#endif
