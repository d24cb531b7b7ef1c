/* Words the errors of the parser and the token stream, and guesses what was meant. */
#include "compiler/syntax/mistakes.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"

enum {
    MAX_QUOTED_BYTES = 32
};

diagnostic *report_mistake(token_stream *in, const char *rule, span where, const char *format,
                           ...) {
    if (in->body.broken)
        return NULL;
    in->body.broken = true;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&in->work->pool, format, arguments);
    va_end(arguments);
    return report(in->work, SEVERITY_ERROR, rule, where, "%s", message);
}

const char *quote_token(token_stream *in, const token *which) {
    const char *text = tokens_text(in, which->where), *cut = text;
    const char *end = text + (which->where.end - which->where.start);
    uint32_t character;
    while (cut < end && cut - text < MAX_QUOTED_BYTES)
        cut += utf8_decode(cut, end, &character);
    const char *quote = *text == '"' ? "" : "'";
    return arena_format(&in->work->pool, "%s%.*s%s%s", quote, (int)(cut - text), text,
                        cut < end ? "..." : "", quote);
}

static const char *word_of(token_stream *in, const token *which) {
    return intern_bytes(in->work, tokens_text(in, which->where),
                        which->where.end - which->where.start);
}

void report_too_deep(workspace *work, span where) {
    diagnostic *error = report(work, SEVERITY_ERROR, "too-deep", where,
                               "this is nested deeper than the limit of %d levels", MAX_TREE_DEPTH);
    report_help(work, error,
                "each bracket, body, operator and 'else if' adds to the depth; "
                "move a part into a 'let' or a piece");
}

void check_new_name(token_stream *in, span where, const char *name) {
    if (!strchr(name, '.'))
        return;
    diagnostic *error =
        report(in->work, SEVERITY_ERROR, "syntax", where, "a new name cannot have a dot in it");
    report_help(in->work, error, "a dot reaches into a file that was imported with 'as'; use '_'");
}

static char closer_of(int opener) {
    return opener == TOKEN_PAREN_OPEN ? ')' : opener == TOKEN_ENTRY_OPEN ? '}' : ']';
}

void report_unclosed_bracket(token_stream *in, const token *noticed_at) {
    if (in->body.broken)
        return;
    const token *opener = &in->brackets.items[in->brackets.count - 1];
    diagnostic *error = report_mistake(in, "unclosed-bracket", opener->where,
                                       "this %s is never closed", quote_token(in, opener));
    uint32_t end = in->previous.where.end;
    bool on_this_line = !noticed_at->starts_line && noticed_at->kind != TOKEN_FILE_END;
    report_note(in->work, error, on_this_line ? noticed_at->where : (span){end, end},
                "expected '%c' %s", closer_of(opener->kind), on_this_line ? "before this" : "here");
}

void report_unclosed_body(token_stream *in) {
    if (in->braces_in_doubt)
        return;
    const token *next = tokens_peek(in, 0);
    span opener = in->left_open.start ? in->left_open : in->body.opener.where;
    diagnostic *error =
        report(in->work, SEVERITY_ERROR, "unclosed-bracket", opener, "this '{' is never closed");
    if (in->left_open.start)
        report_note(in->work, error, in->missed_at,
                    "by the indentation, its '}' is missing before this");
    else if (next->kind != TOKEN_FILE_END)
        report_note(in->work, error, next->where, "expected '}' before the next declaration");
    else
        report_help(in->work, error, "add '}' at the end of the file");
}

static suggestion nearest_declaration(token_stream *in) {
    static const char *const others[] = {"import", "let", "legend", "COND"};
    suggestion nearest = {.word = word_of(in, &in->current)};
    for (declaration_kind kind = DECLARE_STRUCTURE; kind <= DECLARE_TARGET; kind++)
        suggestion_offer(&nearest, declaration_spelling(kind));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        suggestion_offer(&nearest, others[i]);
    if (!strcmp(nearest.word, "struct"))
        nearest.best = "structure";
    return nearest;
}

void report_stray_statement(token_stream *in) {
    const token *found = &in->current;
    suggestion nearest = nearest_declaration(in);
    /* What follows a brace that is missing or one too many is all the same mistake. */
    if ((in->astray || in->braces_in_doubt) && !nearest.best) {
        in->body.broken = true;
        return;
    }
    bool brace = tokens_spell(in, found, "}");
    diagnostic *error =
        brace ? report_mistake(in, "unmatched-bracket", found->where, "this '}' closes nothing")
              : report_mistake(in, "syntax", found->where, "expected a declaration, found %s",
                               quote_token(in, found));
    if (report_suggestion(in->work, error, &nearest))
        return;
    if (in->closed_early.start)
        report_note(in->work, error, in->closed_early,
                    "by the indentation, this '}' is one too many, or its '{' is missing");
    else if (in->body.statement == STATEMENT_BINDINGS)
        report_help(in->work, error, "to name a value, start the line with 'let'");
    else if (found->kind == TOKEN_ENTRY_OPEN)
        report_help(in->work, error, "entries stand in a body, such as COND: POS = HEIGHT { ... }");
    else if (!brace)
        report_help(in->work, error,
                    "a file holds COND, import, let, legend, structure, piece, "
                    "layout, theme, feature, block and target");
}

/* Leaves out what would only continue an expression, and sums up what would start one. */
static const char *describe_expected(token_stream *in, token_set expected) {
    if (expected & ONE_TOKEN(ROW))
        return "a statement";
    const char *names[64];
    size_t count = 0;
    if (expected & ONE_TOKEN(NUMBER)) {
        names[count++] = "an expression";
        expected &= BRACKET_CLOSERS;
    } else if (expected & ONE_TOKEN(STATES_OPEN)) {
        expected &= ~(INFIX_OPERATORS | ONE_TOKEN(STATES_OPEN) | ONE_TOKEN(PAREN_OPEN));
    }
    if (expected & ONE_TOKEN(ENTRY_CLOSE))
        expected =
            (expected & ~(ONE_TOKEN(ENTRY_CLOSE) | ONE_TOKEN(COMMA))) | ONE_TOKEN(BODY_CLOSE);
    for (int kind = TOKEN_NUMBER; kind <= TOKEN_SQUARE_CLOSE; kind++) {
        if (!(expected & TOKEN_BIT(kind)))
            continue;
        const char *name = token_name(kind);
        names[count++] = strchr(name, ' ') ? name : arena_format(&in->work->pool, "'%s'", name);
    }
    if (expected & ONE_TOKEN(END))
        names[count++] = token_name(TOKEN_END);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        const char *joint = !i ? "" : i + 1 < count ? ", " : " or ";
        text = arena_format(&in->work->pool, "%s%s%s", text, joint, names[i]);
    }
    return text;
}

static const char *describe_found(token_stream *in) {
    const token *found = &in->current;
    if (found->where.start == found->where.end) {
        found = tokens_peek(in, 0);
        if (found->kind == TOKEN_FILE_END || found->starts_line)
            return token_name(found->starts_line ? TOKEN_END : TOKEN_FILE_END);
    }
    return quote_token(in, found);
}

static const char *advise_on_statement(const token *found) {
    if (found->kind == TOKEN_ELSE)
        return "'else' must follow the '}' of an 'if'";
    if (found->kind == TOKEN_WHERE)
        return "'where' follows the '}' of an entry, with no comma between them";
    if (found->kind == TOKEN_ROLE)
        return "a theme fills a role by its name without the '$', as in wall = STONE";
    if (token_in(found, TOKEN_RUN(DECLARE, IMPORT)))
        return "declarations stand at the top of the file; a property has a ':' after its name";
    if (token_in(found, INFIX_OPERATORS | ONE_TOKEN(AT)))
        return "to continue a statement, end the line above with this, or use parentheses";
    return NULL;
}

/* Such as minecraft:stone, with no space at the colon. */
static bool is_bare_native_name(token_stream *in) {
    bool at_key = in->current.kind == TOKEN_KEY;
    const token *word = at_key ? &in->current : &in->previous;
    const token *colon = at_key ? tokens_peek(in, 0) : &in->current;
    const token *rest = tokens_peek(in, at_key);
    return colon->kind == TOKEN_COLON && rest->kind == TOKEN_NAME &&
           word->where.end == colon->where.start && colon->where.end == rest->where.start;
}

/* The common mistakes, the most particular first. NULL if none fits. */
static const char *advise(token_stream *in, token_set expected) {
    const token *found = &in->current, *previous = &in->previous;
    int enclosure = tokens_enclosure(in);
    bool after_operand = expected & ONE_TOKEN(STATES_OPEN);
    bool wants_name = expected & ONE_TOKEN(NAME) && !(expected & ONE_TOKEN(NUMBER));
    bool starts_operand = token_in(found, EXPRESSION_STARTS | ONE_TOKEN(KEY));
    if (expected & ONE_TOKEN(ROW))
        return advise_on_statement(found);
    if (wants_name && token_in(found, RESERVED_WORDS))
        return "this word is reserved: choose another name";
    if (wants_name && found->kind == TOKEN_KEY && enclosure == TOKEN_PAREN_OPEN)
        return "a parameter gets its default with '=', as in (depth = 5)";
    if (after_operand && token_in(found, COMPARISONS))
        return "comparisons cannot be chained: write 'a < b and b < c', or 'b in low..high'";
    if (after_operand && found->kind == TOKEN_NOT && tokens_peek(in, 0)->kind == TOKEN_IN)
        return "write 'not x in ...'";
    if (after_operand && found->kind == TOKEN_DOTS)
        return "a range has two ends; a loop takes its step as in 'for i in 0..8, step: 2'";
    if (previous->kind == TOKEN_PERCENT && token_in(found, ONE_TOKEN(NUMBER) | ONE_TOKEN(NAME)) &&
        previous->where.end == found->where.start)
        return "'%' makes a percentage; write 'mod' for a remainder";
    if (is_bare_native_name(in) && (found->kind == TOKEN_COLON || !after_operand))
        return "an engine's own block stands in quotes, as in \"minecraft:stone\"";
    if (enclosure == TOKEN_STATES_OPEN && !after_operand && !(expected & ONE_TOKEN(NUMBER)))
        return "a '[' after a value sets block states, as in OAK_LOG[axis=x]; "
               "before a choice or [HEIGHT], a comma is missing";
    if (enclosure == TOKEN_ENTRY_OPEN && in->body.after_verb &&
        strchr("\r\n", tokens_text(in, in->body.first.where)[1]))
        return "a '{' that starts a line opens an entry; a verb's body opens on the verb's line";
    if (expected & ONE_TOKEN(COMMA) && starts_operand &&
        (enclosure != TOKEN_BODY_OPEN || found->kind == TOKEN_KEY))
        return "a comma is missing before this";
    if (enclosure == TOKEN_ENTRY_OPEN && in->body.statement == STATEMENT_ENTRY)
        return found->kind == TOKEN_WHERE ? "'where' stands after the entry's '}'"
                                          : "an entry has four parts: {block, x, y, z}";
    if (expected & ONE_TOKEN(ELSE) && after_operand)
        return "an 'if' that gives a value needs both 'then' and 'else'";
    if (found->kind == TOKEN_THEN && in->body.first.kind == TOKEN_IF)
        return "an 'if' statement has a body in braces, and no 'then'";
    if (found->kind == TOKEN_WHERE)
        return "only entries and the arms of a choice take 'where'; use 'if condition { ... }'";
    if (expected == ONE_TOKEN(KEY) || (previous->kind == TOKEN_KEY && enclosure == TOKEN_BODY_OPEN))
        return in->body.statement == STATEMENT_BINDINGS ? "a binding is written name = value"
                                                        : "an option is written key: value";
    if (expected & ONE_TOKEN(NUMBER) && found->kind == TOKEN_ENTRY_OPEN && !in->body.needs_body)
        return "a tuple is written (a, b), and a choice [a, b]";
    if (expected & ONE_TOKEN(NUMBER) && found->kind == TOKEN_DOTS)
        return "a range needs its low end, as in 0..4";
    if (expected & ONE_TOKEN(END) && starts_operand)
        return "each statement needs a line of its own";
    return NULL;
}

static bool suggest_keyword(token_stream *in, diagnostic *error, token_set expected) {
    if (in->body.statement == STATEMENT_PROPERTIES && tokens_spell(in, &in->current, "{")) {
        suggestion nearest = {.word = word_of(in, &in->body.first)};
        suggestion_offer(&nearest, "COND");
        return report_suggestion(in->work, error, &nearest);
    }
    if (in->current.kind != TOKEN_NAME)
        return false;
    suggestion nearest = {.word = word_of(in, &in->current)};
    for (int kind = TOKEN_AT; kind <= TOKEN_IN; kind++)
        if (expected & TOKEN_BIT(kind))
            suggestion_offer(&nearest, token_name(kind));
    return report_suggestion(in->work, error, &nearest);
}

/* True if the current token closes a bracket other than the one that is open. */
static bool report_wrong_closer(token_stream *in) {
    const token *found = &in->current;
    int enclosure = tokens_enclosure(in);
    if (!token_in(found, BRACKET_CLOSERS) ||
        (in->brackets.count && *tokens_text(in, found->where) == closer_of(enclosure)))
        return false;
    if (!in->brackets.count) {
        report_mistake(in, "unmatched-bracket", found->where, "this %s closes nothing",
                       quote_token(in, found));
    } else if (found->kind == TOKEN_ENTRY_CLOSE) {
        report_unclosed_bracket(in, found);
    } else {
        const token *opener = &in->brackets.items[in->brackets.count - 1];
        diagnostic *error =
            report_mistake(in, "unmatched-bracket", found->where, "expected '%c', found %s",
                           closer_of(enclosure), quote_token(in, found));
        report_note(in->work, error, opener->where, "the %s that is open is here",
                    quote_token(in, opener));
    }
    return true;
}

void report_unexpected(token_stream *in, token_set expected) {
    if (in->body.broken || report_wrong_closer(in))
        return;
    diagnostic *error = report_mistake(in, "syntax", in->current.where, "expected %s, found %s",
                                       describe_expected(in, expected), describe_found(in));
    const char *advice = suggest_keyword(in, error, expected) ? NULL : advise(in, expected);
    if (advice)
        report_help(in->work, error, "%s", advice);
}
