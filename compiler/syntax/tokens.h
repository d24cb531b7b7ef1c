/* The tokens that the parser and the formatter read: the scanner's, put in context.
 *
 * - Every statement is followed by END, which is a comma or has no width.
 * - A word is a KEY, a VERB, a NAME or a keyword; a string is a KEY, a ROW or a STRING.
 * - `{` opens a body or an entry, `[` a choice or states, and `-` subtracts or negates.
 * - Bodies are balanced, whatever the source is like, so the parser can always recover. */
#ifndef SYNTAX_TOKENS_H
#define SYNTAX_TOKENS_H

#include "compiler/syntax/scanner.h"

#define BRACKET_CLOSERS (ONE_TOKEN(PAREN_CLOSE) | ONE_TOKEN(SQUARE_CLOSE) | ONE_TOKEN(ENTRY_CLOSE))
#define EXPRESSION_STARTS                                                                          \
    (LITERALS | ONE_TOKEN(NAME) | TOKEN_RUN(IF, PICK) | ONE_TOKEN(NEGATE) |                        \
     ONE_TOKEN(PAREN_OPEN) | ONE_TOKEN(CHOICE_OPEN))
#define OPERAND_ENDS                                                                               \
    (LITERALS | ONE_TOKEN(NAME) | ONE_TOKEN(PAREN_CLOSE) | ONE_TOKEN(SQUARE_CLOSE) |               \
     ONE_TOKEN(MISTAKE))

typedef enum {
    STATEMENT_NONE,
    STATEMENT_ENTRY, /* or a row */
    STATEMENT_PROPERTIES,
    STATEMENT_BINDINGS,
    STATEMENT_VERB,
    STATEMENT_LINE /* any other: the first token says which */
} statement_kind;

/* The file or a body in it, and the statement that is being read there. */
typedef struct {
    token opener; /* with the indent of the statement that it belongs to */
    statement_kind statement;
    token first;
    bool needs_body; /* so its `{` may stand on the next line */
    bool broken;     /* has had its one error */
    bool indented;   /* some statement so far was further in than the opener's */
    bool after_verb; /* the statement before was a verb with no body */
} open_body;

enum {
    LOOKAHEAD = 64 /* three would do, but scanning in batches is faster */
};

/* Between calls, all of this describes the state in which `current` was read. */
typedef struct token_stream {
    workspace *work;
    const source *file;
    scanner raw;
    token ahead[LOOKAHEAD];
    unsigned taken, scanned;
    token previous, current;

    open_body body;
    VECTOR(open_body) outer_bodies;
    VECTOR(token) brackets; /* open in this statement */

    /* What the indentation of this declaration says about its braces, should they not balance. */
    span left_open, missed_at, closed_early;
    bool braces_in_doubt; /* an error that was reported may have hidden one */
    bool closing_all;
    bool astray; /* the last statement at the top of the file did not belong there */

    size_t errors_before;
    bool stopped; /* makes the rest of the file look empty */
    buffer scratch;
} token_stream;

/* The stream must not move while it is open. */
void tokens_open(token_stream *in, workspace *work, const source *file);
/* Reads into `current` and returns its kind. After reporting an error it returns bison's token for
 * that, which starts recovery. */
int tokens_next(token_stream *in, GRAMMAR_STYPE *value, span *where);
void tokens_close(token_stream *in);

void tokens_scan_ahead(token_stream *in);

/* A token after `current`, as the scanner found it. */
static inline const token *tokens_peek(token_stream *in, unsigned distance) {
    if (in->scanned - in->taken <= distance)
        tokens_scan_ahead(in);
    return &in->ahead[(in->taken + distance) % LOOKAHEAD];
}

static inline const char *tokens_text(const token_stream *in, span where) {
    return in->file->text + (where.start - in->file->start);
}

/* The kind of the innermost open bracket, or BODY_OPEN. */
static inline int tokens_enclosure(const token_stream *in) {
    return in->brackets.count ? in->brackets.items[in->brackets.count - 1].kind : TOKEN_BODY_OPEN;
}

bool tokens_spell(const token_stream *in, const token *which, const char *text);

#endif
