/* Tokens as grammar/scanner.l finds them. */
#ifndef SYNTAX_SCANNER_H
#define SYNTAX_SCANNER_H

#include "grammar/parser.h"

typedef struct {
    uint8_t kind; /* TOKEN_... */
    bool starts_line;
    uint32_t indent; /* of its line, in columns */
    span where;
} token;

typedef uint64_t token_set;

#define TOKEN_BIT(kind) ((token_set)1 << (kind))
#define ONE_TOKEN(name) TOKEN_BIT(TOKEN_##name)
#define TOKEN_RUN(first, last) (2 * TOKEN_BIT(TOKEN_##last) - TOKEN_BIT(TOKEN_##first))

#define WORDS TOKEN_RUN(NAME, PICK)
/* These cannot be names. The other keywords can. */
#define RESERVED_WORDS TOKEN_RUN(AND, PICK)
#define COMPARISONS (TOKEN_RUN(EQUAL, GREATER_EQUAL) | ONE_TOKEN(IN))
#define INFIX_OPERATORS (TOKEN_RUN(MOD, OR) | TOKEN_RUN(EQUAL, DOTS) | ONE_TOKEN(IN))
#define LITERALS (TOKEN_RUN(NUMBER, ROLE) | ONE_TOKEN(STRING))

static inline bool token_in(const token *which, token_set set) {
    return set >> which->kind & 1;
}

/* As the grammar spells it: "then", "a name". */
const char *token_name(int kind);

typedef struct {
    void *flex;
    const char *unread, *end;
    span where; /* of the last match */
    bool starts_line;
    uint32_t indent;
} scanner;

/* The scanner must not move while it is open. */
void scanner_open(scanner *in, const source *file);
/* At the end, FILE_END for ever. */
void scanner_next(scanner *in, token *out);
void scanner_close(scanner *in);

#endif
