/* Puts the scanner's tokens in context. The rules about line ends and keywords are all here. */
#include "compiler/syntax/tokens.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/syntax/literals.h"
#include "compiler/syntax/mistakes.h"

enum {
    MAX_ERRORS = 100
};

#define KEYS (WORDS | ONE_TOKEN(STRING))
#define CLOSED_STATEMENTS (ONE_TOKEN(ENTRY_CLOSE) | ONE_TOKEN(BODY_CLOSE) | ONE_TOKEN(ROW))
/* What a statement can end with. */
#define LAST_TOKENS (OPERAND_ENDS | CLOSED_STATEMENTS | ONE_TOKEN(DOTS) | ONE_TOKEN(VERB))
/* A line that starts with one of these continues the line above. */
#define CONTINUATIONS TOKEN_RUN(AND, WHERE)
/* These cannot follow an operand. */
#define PLAIN_OPERANDS (LITERALS | TOKEN_RUN(NAME, COND))

void tokens_open(token_stream *in, workspace *work, const source *file) {
    *in = (token_stream){work, file, .errors_before = work->error_count};
    in->current.kind = TOKEN_END;
    scanner_open(&in->raw, file);
}

void tokens_close(token_stream *in) {
    scanner_close(&in->raw);
    free(in->outer_bodies.items);
    free(in->brackets.items);
    free(in->scratch.items);
}

bool tokens_spell(const token_stream *in, const token *which, const char *text) {
    size_t size = which->where.end - which->where.start;
    return size == strlen(text) && !memcmp(tokens_text(in, which->where), text, size);
}

void tokens_scan_ahead(token_stream *in) {
    while (in->scanned - in->taken < LOOKAHEAD)
        scanner_next(&in->raw, &in->ahead[in->scanned++ % LOOKAHEAD]);
}

static void take(token_stream *in, int kind) {
    in->current = *tokens_peek(in, 0);
    in->current.kind = (uint8_t)kind;
    in->taken++;
}

/* Makes a token that is not in the source. */
static void imply(token_stream *in, int kind) {
    in->current = (token){(uint8_t)kind, .where = {in->previous.where.end, in->previous.where.end}};
}

static bool is_key_ahead(token_stream *in, unsigned distance, int separator) {
    return token_in(tokens_peek(in, distance), KEYS) &&
           tokens_peek(in, distance + 1)->kind == separator;
}

static bool is_any_key_next(token_stream *in) {
    return is_key_ahead(in, 0, TOKEN_COLON) || is_key_ahead(in, 0, TOKEN_EQUAL);
}

/* Such as `place hut` or `let a`: no expression has two operands in a row. */
static bool is_statement_next(token_stream *in) {
    return token_in(tokens_peek(in, 0), TOKEN_RUN(NAME, COND)) &&
           token_in(tokens_peek(in, 1), PLAIN_OPERANDS) && !tokens_peek(in, 1)->starts_line;
}

/* Notes a body that the indentation says has ended before `next`. */
static void watch_indentation(token_stream *in, const token *next) {
    bool further_in = !next->starts_line || next->indent > in->body.opener.indent;
    if (!further_in && in->body.indented && !in->left_open.start) {
        in->left_open = in->body.opener.where;
        in->missed_at = next->where;
    }
    in->body.indented |= further_in;
}

static void watch_closer(token_stream *in, const token *opener) {
    const token *closer = &in->current;
    if (closer->starts_line && closer->indent < opener->indent && !in->left_open.start) {
        in->left_open = opener->where;
        in->missed_at = closer->where;
    }
    if (closer->starts_line && closer->indent > opener->indent && !in->closed_early.start)
        in->closed_early = closer->where;
}

static void refuse_nesting(token_stream *in) {
    if (in->outer_bodies.count + in->brackets.count > MAX_TREE_DEPTH) {
        report_too_deep(in->work, in->current.where);
        in->stopped = true;
    }
}

/* Moves the state past `current`. */
static void absorb(token_stream *in) {
    switch (in->current.kind) {
    case TOKEN_GRAMMAR_error:
        return;
    case TOKEN_END:
        in->body.after_verb =
            in->body.statement == STATEMENT_VERB && in->previous.kind != TOKEN_BODY_CLOSE;
        in->body.statement = STATEMENT_NONE;
        in->body.broken = false;
        break;
    case TOKEN_BODY_OPEN:
        VECTOR_PUSH(in->outer_bodies, in->body);
        in->current.indent = in->body.first.indent;
        in->body = (open_body){.opener = in->current};
        refuse_nesting(in);
        break;
    case TOKEN_BODY_CLOSE:
        watch_closer(in, &in->body.opener);
        in->body = in->outer_bodies.items[--in->outer_bodies.count];
        break;
    case TOKEN_ENTRY_OPEN:
    case TOKEN_PAREN_OPEN:
    case TOKEN_CHOICE_OPEN:
    case TOKEN_STATES_OPEN:
        if (in->brackets.count == in->brackets.capacity)
            VECTOR_RESERVE(in->brackets, in->brackets.count + 1);
        in->brackets.items[in->brackets.count++] = in->current;
        refuse_nesting(in);
        break;
    case TOKEN_ENTRY_CLOSE:
        while (tokens_enclosure(in) != TOKEN_ENTRY_OPEN)
            in->brackets.count--;
        watch_closer(in, &in->brackets.items[--in->brackets.count]);
        break;
    case TOKEN_PAREN_CLOSE:
    case TOKEN_SQUARE_CLOSE:
        if (in->brackets.count && tokens_enclosure(in) != TOKEN_ENTRY_OPEN)
            in->brackets.count--;
        break;
    default:
        break;
    }
    in->previous = in->current;
}

static void begin(token_stream *in, statement_kind statement, int kind) {
    take(in, kind);
    in->body.statement = statement;
    in->body.first = in->current;
    in->body.needs_body =
        token_in(&in->current, ONE_TOKEN(DECLARE) | ONE_TOKEN(COND) | ONE_TOKEN(IF) |
                                   ONE_TOKEN(FOR) | ONE_TOKEN(ELSE)) ||
        (kind == TOKEN_VERB &&
         (tokens_spell(in, &in->current, "legend") || tokens_spell(in, &in->current, "layer")));
}

static void begin_any_statement(token_stream *in) {
    const token *next = tokens_peek(in, 0);
    if (next->kind == TOKEN_BODY_OPEN)
        begin(in, STATEMENT_ENTRY, TOKEN_ENTRY_OPEN);
    else if (next->kind != TOKEN_COND && is_key_ahead(in, 0, TOKEN_COLON))
        begin(in, STATEMENT_PROPERTIES, TOKEN_KEY);
    else if (is_key_ahead(in, 0, TOKEN_EQUAL) && next->kind != TOKEN_LET)
        begin(in, STATEMENT_BINDINGS, TOKEN_KEY);
    else if (next->kind == TOKEN_STRING)
        begin(in, STATEMENT_ENTRY, TOKEN_ROW);
    else if (next->kind == TOKEN_NAME)
        begin(in, STATEMENT_VERB, TOKEN_VERB);
    else if (next->kind == TOKEN_BODY_CLOSE)
        begin(in, STATEMENT_LINE, TOKEN_GRAMMAR_UNDEF);
    else
        begin(in, STATEMENT_LINE, next->kind);
}

static void begin_declaration(token_stream *in) {
    in->closing_all = false;
    if (tokens_peek(in, 0)->kind == TOKEN_FILE_END) {
        imply(in, TOKEN_FILE_END);
        return;
    }
    begin_any_statement(in);
    if (token_in(&in->current, TOKEN_RUN(DECLARE, LET) | ONE_TOKEN(COND)) ||
        (in->current.kind == TOKEN_VERB && tokens_spell(in, &in->current, "legend"))) {
        in->left_open = in->closed_early = (span){0};
        in->braces_in_doubt = in->astray = false;
    } else if (in->current.kind != TOKEN_MISTAKE) {
        report_stray_statement(in);
        in->astray = true;
        /* Its brace stays with the stream, which has to find the end of the statement. */
        absorb(in);
        imply(in, TOKEN_GRAMMAR_error);
    }
}

static void begin_statement(token_stream *in) {
    const token *next = tokens_peek(in, 0);
    if (next->kind == TOKEN_BODY_CLOSE) {
        take(in, TOKEN_BODY_CLOSE);
        return;
    }
    bool declaration_follows = token_in(next, TOKEN_RUN(DECLARE, IMPORT)) && next->starts_line &&
                               next->indent <= in->outer_bodies.items[0].first.indent &&
                               is_statement_next(in);
    if (declaration_follows || next->kind == TOKEN_FILE_END) {
        if (!in->closing_all)
            report_unclosed_body(in);
        in->closing_all = true;
        imply(in, TOKEN_BODY_CLOSE);
        return;
    }
    watch_indentation(in, next);
    begin_any_statement(in);
}

/* A comma joins the parts of a statement, but is also allowed after one. */
static bool comma_ends_statement(token_stream *in) {
    statement_kind statement = in->body.statement;
    const token *after = tokens_peek(in, 1);
    if (statement == STATEMENT_ENTRY)
        return true;
    if (is_key_ahead(in, 1, TOKEN_COLON))
        return statement == STATEMENT_BINDINGS ||
               (after->kind == TOKEN_COND && (after->starts_line || statement != STATEMENT_VERB));
    if (is_key_ahead(in, 1, TOKEN_EQUAL) && statement == STATEMENT_BINDINGS)
        return false;
    return after->starts_line || token_in(after, ONE_TOKEN(BODY_CLOSE) | ONE_TOKEN(FILE_END)) ||
           (is_key_ahead(in, 1, TOKEN_EQUAL) && statement == STATEMENT_PROPERTIES);
}

static bool statement_ends(token_stream *in, const token *next) {
    const token *previous = &in->previous;
    if (token_in(next, ONE_TOKEN(BODY_CLOSE) | ONE_TOKEN(FILE_END)))
        return true;
    if (token_in(previous, CLOSED_STATEMENTS) &&
        (previous->kind != TOKEN_ENTRY_CLOSE || in->body.statement == STATEMENT_ENTRY)) {
        bool goes_on =
            previous->kind == TOKEN_ENTRY_CLOSE
                ? next->kind == TOKEN_WHERE
                : next->kind == TOKEN_ELSE && (in->body.first.kind == TOKEN_IF || in->body.broken);
        return !goes_on || is_any_key_next(in);
    }
    if (next->kind == TOKEN_COMMA)
        return comma_ends_statement(in);
    if (next->kind == TOKEN_BODY_OPEN)
        return !in->body.needs_body && (next->starts_line || in->body.statement == STATEMENT_ENTRY);
    if (!next->starts_line || previous->kind == TOKEN_COMMA)
        return false;
    if (token_in(previous, LAST_TOKENS | ONE_TOKEN(GRAMMAR_UNDEF)))
        return !token_in(next, CONTINUATIONS) || is_any_key_next(in);
    /* The line ends in an operator. If no operand follows, the error belongs to this line. */
    return is_key_ahead(in, 0, TOKEN_COLON) || is_statement_next(in);
}

static bool is_in_entry(const token_stream *in) {
    for (size_t i = in->brackets.count; i--;)
        if (in->brackets.items[i].kind == TOKEN_ENTRY_OPEN)
            return true;
    return false;
}

/* Whether `next` shows that the open brackets will never be closed. */
static bool brackets_abandoned(token_stream *in, const token *next) {
    if (next->kind == TOKEN_FILE_END)
        return true;
    if (next->kind == TOKEN_BODY_CLOSE)
        return !is_in_entry(in);
    if (next->kind == TOKEN_BODY_OPEN)
        return next->starts_line || token_in(&in->previous, LAST_TOKENS);
    if (!next->starts_line || next->indent > in->body.first.indent)
        return false;
    if (in->body.broken)
        return !token_in(next, ONE_TOKEN(PAREN_CLOSE) | ONE_TOKEN(SQUARE_CLOSE));
    return is_statement_next(in) || (token_in(&in->previous, OPERAND_ENDS) &&
                                     token_in(next, PLAIN_OPERANDS | ONE_TOKEN(IF)));
}

static int kind_of_word(token_stream *in, const token *word) {
    int enclosure = tokens_enclosure(in);
    bool starts_item = token_in(&in->previous, ONE_TOKEN(COMMA) | ONE_TOKEN(STATES_OPEN));
    if (enclosure == TOKEN_STATES_OPEN && starts_item)
        return TOKEN_KEY;
    if (enclosure == TOKEN_BODY_OPEN && starts_item && in->body.statement == STATEMENT_BINDINGS)
        return TOKEN_KEY;
    if ((enclosure == TOKEN_BODY_OPEN || enclosure == TOKEN_PAREN_OPEN) &&
        is_key_ahead(in, 0, TOKEN_COLON))
        return TOKEN_KEY;
    if (token_in(word, RESERVED_WORDS | ONE_TOKEN(STRING)))
        return word->kind;
    if (word->kind == TOKEN_AT && enclosure == TOKEN_BODY_OPEN &&
        in->body.statement == STATEMENT_VERB && token_in(&in->previous, LAST_TOKENS))
        return TOKEN_AT;
    if (token_in(word, TOKEN_RUN(AS, WITH)) && token_in(&in->previous, OPERAND_ENDS))
        return word->kind;
    return TOKEN_NAME;
}

static bool opens_body(token_stream *in) {
    if (in->brackets.count)
        return false;
    bool may_have_body = in->body.needs_body || in->body.statement == STATEMENT_VERB;
    if (may_have_body && token_in(&in->previous, LAST_TOKENS | ONE_TOKEN(ELSE)))
        return true;
    /* An error either way. This guess decides how the text inside is read. */
    return tokens_peek(in, 1)->starts_line || tokens_peek(in, 1)->kind == TOKEN_BODY_OPEN;
}

static int kind_in_statement(token_stream *in, const token *next) {
    switch (next->kind) {
    case TOKEN_MINUS:
        return token_in(&in->previous, OPERAND_ENDS) ? TOKEN_MINUS : TOKEN_NEGATE;
    case TOKEN_CHOICE_OPEN:
        return token_in(&in->previous, OPERAND_ENDS) ? TOKEN_STATES_OPEN : TOKEN_CHOICE_OPEN;
    case TOKEN_BODY_OPEN:
        return opens_body(in) ? TOKEN_BODY_OPEN : TOKEN_ENTRY_OPEN;
    case TOKEN_BODY_CLOSE:
        return TOKEN_ENTRY_CLOSE;
    default:
        return token_in(next, KEYS) ? kind_of_word(in, next) : next->kind;
    }
}

static void continue_statement(token_stream *in) {
    const token *next = tokens_peek(in, 0);
    if (in->brackets.count && brackets_abandoned(in, next)) {
        report_unclosed_bracket(in, next);
        in->brackets.count = 0;
        in->previous.kind = TOKEN_PAREN_CLOSE;
        imply(in, TOKEN_GRAMMAR_error);
    } else if (in->brackets.count || !statement_ends(in, next)) {
        take(in, kind_in_statement(in, next));
    } else if (next->kind == TOKEN_COMMA) {
        take(in, TOKEN_END);
    } else {
        imply(in, TOKEN_END);
    }
}

static void read_value(token_stream *in, GRAMMAR_STYPE *value) {
    span where = in->current.where;
    if (in->current.kind == TOKEN_NUMBER)
        value->number = read_number(in, where, in->previous.kind == TOKEN_NEGATE);
    else if (in->current.kind == TOKEN_PERCENT)
        value->number = read_percentage(in, where);
    else
        value->text = read_text(in, where);
}

int tokens_next(token_stream *in, GRAMMAR_STYPE *value, span *where) {
    absorb(in);
    if (in->stopped || in->work->error_count - in->errors_before >= MAX_ERRORS) {
        in->body.broken = true;
        imply(in, TOKEN_FILE_END);
    } else if (in->body.statement != STATEMENT_NONE) {
        continue_statement(in);
    } else if (in->outer_bodies.count) {
        begin_statement(in);
    } else {
        begin_declaration(in);
    }
    *where = in->current.where;
    if (token_in(&in->current, TOKEN_RUN(NUMBER, DECLARE))) {
        read_value(in, value);
    } else if (in->current.kind == TOKEN_MISTAKE) {
        report_bad_token(in);
        return TOKEN_GRAMMAR_error;
    }
    return in->current.kind;
}
