/* Reads the tokens as the parser would get them, and forgets the statements that do not matter. */
#include "compiler/lsp/trail.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/syntax/tokens.h"

#define OPENERS                                                                                    \
    (ONE_TOKEN(BODY_OPEN) | ONE_TOKEN(ENTRY_OPEN) | ONE_TOKEN(PAREN_OPEN) |                        \
     ONE_TOKEN(CHOICE_OPEN) | ONE_TOKEN(STATES_OPEN))
#define CURSOR_TOKENS TOKEN_RUN(ROLE, PICK)

typedef struct {
    trail path;
    uint32_t offset;
    size_t opener, statement; /* of the next step; no statement has begun while the latter is 0 */
    bool arrived;
} walk;

static size_t enclosing_body(const walk *w) {
    size_t opener = w->opener;
    while (opener && step_at(&w->path, opener)->kind != TOKEN_BODY_OPEN)
        opener = step_at(&w->path, opener)->opener;
    return opener;
}

static void end_statement(walk *w, bool by_comma) {
    w->opener = enclosing_body(w);
    const step *first = step_at(&w->path, w->statement);
    w->path.open_verb = by_comma && first->kind == TOKEN_VERB ? first->text : NULL;
    int last = step_at(&w->path, w->path.steps.count - 1)->kind;
    w->path.sequel = last == TOKEN_ENTRY_CLOSE && !by_comma ? "where"
                     : first->kind == TOKEN_IF              ? "else"
                                                            : NULL;
    if (w->statement && !(first->kind == TOKEN_LET && w->opener))
        w->path.steps.count = w->statement;
    w->statement = 0;
}

static void close_body(walk *w) {
    size_t body = enclosing_body(w);
    w->path.steps.count = body + 1;
    w->opener = body;
    w->statement = step_at(&w->path, body)->statement;
}

static void add_step(walk *w, const token *next, const char *text) {
    if (next->kind == TOKEN_BODY_CLOSE)
        close_body(w);
    size_t index = w->path.steps.count;
    w->statement = w->statement ? w->statement : index;
    VECTOR_PUSH(w->path.steps, (step){next->kind, next->where, text, w->opener, w->statement});
    const step *opener = step_at(&w->path, w->opener);
    if (token_in(next, OPENERS))
        w->opener = index;
    else if (next->kind == TOKEN_BODY_CLOSE ||
             (token_in(next, BRACKET_CLOSERS) && opener->kind != TOKEN_BODY_OPEN))
        w->opener = opener->opener;
    if (next->kind == TOKEN_BODY_OPEN) {
        w->statement = 0;
        w->path.open_verb = w->path.sequel = NULL;
    }
}

/* The stream gives no value for keywords, nor for a string that is still open. */
static const char *text_of(token_stream *in, token *next, const GRAMMAR_STYPE *value) {
    const char *text = tokens_text(in, next->where);
    size_t size = next->where.end - next->where.start;
    if (next->kind == TOKEN_MISTAKE && *text == '"') {
        next->kind = TOKEN_STRING;
        return intern_bytes(in->work, text + 1, size - 1);
    }
    if (value->text && token_in(next, TOKEN_RUN(ROLE, DECLARE)))
        return value->text;
    return intern_bytes(in->work, text, token_in(next, CURSOR_TOKENS) ? size : 0);
}

/* False once the cursor's statement has ended. */
static bool take_token(walk *w, token_stream *in, token next, const GRAMMAR_STYPE *value) {
    bool ends = token_in(&next, ONE_TOKEN(END) | ONE_TOKEN(BODY_OPEN) | ONE_TOKEN(BODY_CLOSE));
    bool has_width = next.where.end > next.where.start;
    bool past =
        w->arrived || next.where.start > w->offset || (next.where.start == w->offset && ends);
    if (next.kind == TOKEN_FILE_END || (ends && past))
        return false;
    if (next.kind == TOKEN_END) {
        end_statement(w, has_width);
        w->path.before = 0;
        return true;
    }
    size_t previous = w->path.steps.count - 1;
    const char *text = text_of(in, &next, value);
    add_step(w, &next, text);
    if (!past && next.where.end >= w->offset && token_in(&next, CURSOR_TOKENS)) {
        w->path.cursor = w->path.steps.count - 1;
        w->path.before = previous;
        past = true;
    } else if (!past && next.where.start < w->offset) {
        w->path.before = w->path.steps.count - 1;
    }
    w->arrived = past;
    return true;
}

trail follow_trail(workspace *work, const source *file, uint32_t offset) {
    walk w = {.offset = offset};
    VECTOR_PUSH(w.path.steps, (step){.kind = TOKEN_FILE_END, .text = ""});
    token_stream in;
    tokens_open(&in, work, file);
    for (uint32_t reached = 0;;) {
        GRAMMAR_STYPE value = {0};
        span where;
        tokens_next(&in, &value, &where);
        /* Errors are the parser's business: too many must not end the file here. */
        in.errors_before = work->error_count;
        /* An error has no text of its own, but at the top of a file it swallows a first token. */
        bool is_error = in.current.kind == TOKEN_GRAMMAR_error;
        token next = is_error ? in.previous : in.current;
        if (is_error && next.where.end <= reached)
            continue;
        reached = next.where.end;
        if (!take_token(&w, &in, next, &value))
            break;
    }
    tokens_close(&in);
    return w.path;
}

size_t sibling_before(const trail *path, size_t index, int kind) {
    const step *from = step_at(path, index);
    while (index > from->statement && --index > from->opener) {
        const step *each = step_at(path, index);
        if (each->kind == kind && each->opener == from->opener)
            return index;
    }
    return 0;
}

size_t item_number(const trail *path, size_t index) {
    size_t commas = 0;
    while ((index = sibling_before(path, index, TOKEN_COMMA)))
        commas++;
    return commas;
}

size_t callee_of(const trail *path, size_t index) {
    size_t opener = step_at(path, index)->opener;
    if (step_at(path, opener)->kind != TOKEN_PAREN_OPEN ||
        step_at(path, opener - 1)->kind != TOKEN_NAME)
        return 0;
    int keyword = step_at(path, opener - 2)->kind;
    return keyword == TOKEN_LET || keyword == TOKEN_DECLARE ? 0 : opener - 1;
}

size_t owner_of(const trail *path, size_t index) {
    size_t first = step_at(path, index)->statement;
    return step_at(path, step_at(path, first)->opener)->statement;
}
