/* Writes a source's tokens and comments again with new space between them. Line breaks inside a
 * statement are the author's; a body is on one line, or else has a line for each statement. */
#include "compiler/fmt/format.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"
#include "compiler/syntax/tokens.h"

enum {
    INDENT_WIDTH = 2
};

#define OPENERS                                                                                    \
    (ONE_TOKEN(PAREN_OPEN) | ONE_TOKEN(CHOICE_OPEN) | ONE_TOKEN(STATES_OPEN) |                     \
     ONE_TOKEN(ENTRY_OPEN))
#define TIGHT_BEFORE (BRACKET_CLOSERS | ONE_TOKEN(COMMA) | ONE_TOKEN(END) | ONE_TOKEN(COLON))

/* The space before a statement, which becomes a line break if its body turns out to have one. */
typedef struct {
    size_t offset, depth;
} soft_break;

typedef struct {
    token_stream in;
    buffer *out;
    size_t start;      /* of this file's text in `out` */
    token last;        /* written */
    bool in_state;     /* `last` is the `=` of a block state */
    bool after_spread; /* `last` closed a body of several lines */

    size_t depth;        /* how many bodies are open */
    size_t spread_depth; /* how many of them, from the outermost, have a line break */
    VECTOR(soft_break) soft_breaks;
    size_t hang;          /* levels of indent that this line has beyond its statement's */
    VECTOR(size_t) hangs; /* those of the lines on which the open brackets stand */
} formatter;

static void put_indent(buffer *out, size_t levels) {
    for (size_t i = 0; i < levels; i++)
        buffer_append(out, "        ", INDENT_WIDTH);
}

/* Gives every open body a line for each statement, including those written already. */
static void spread_bodies(formatter *fmt) {
    fmt->spread_depth = fmt->depth;
    if (!fmt->soft_breaks.count)
        return;
    buffer *out = fmt->out, line = {0};
    size_t base = fmt->soft_breaks.items[0].offset, end = out->count;
    buffer_append(&line, out->items + base, end - base);
    out->count = base;
    for (size_t i = 0; i < fmt->soft_breaks.count; i++) {
        const soft_break *each = &fmt->soft_breaks.items[i];
        size_t from = each->offset + 1, to = i + 1 < fmt->soft_breaks.count ? each[1].offset : end;
        buffer_text(out, "\n");
        put_indent(out, each->depth);
        buffer_append(out, line.items + (from - base), to - from);
    }
    fmt->soft_breaks.count = 0;
    free(line.items);
}

static void start_line(formatter *fmt, bool after_blank, size_t levels) {
    spread_bodies(fmt);
    if (fmt->out->count > fmt->start)
        buffer_text(fmt->out, after_blank ? "\n\n" : "\n");
    put_indent(fmt->out, levels);
}

static bool starts_statement(const formatter *fmt) {
    return fmt->in.previous.kind == TOKEN_END || fmt->in.previous.kind == TOKEN_BODY_OPEN;
}

/* The hang of a line that starts with the current token, or with a comment before it. */
static size_t hang_of_line(const formatter *fmt, bool for_comment) {
    const token *current = &fmt->in.current;
    if (fmt->hangs.count)
        return fmt->hangs.items[fmt->hangs.count - 1] +
               (for_comment || !token_in(current, BRACKET_CLOSERS));
    if (starts_statement(fmt) || current->kind == TOKEN_BODY_OPEN ||
        fmt->last.kind == TOKEN_BODY_CLOSE)
        return 0;
    /* The rest of a head stands apart from the body below it. */
    return fmt->in.body.needs_body ? 2 : 1;
}

/* Appends the comment at `text`, with plain line ends, and returns what follows it. */
static const char *put_comment(formatter *fmt, const char *text) {
    const char *end = text[1] == '/' ? text + strcspn(text, "\r\n") : strstr(text + 2, "*/") + 2;
    while (text < end) {
        const char *line_end = text;
        while (line_end < end && *line_end != '\r' && *line_end != '\n')
            line_end++;
        size_t size = (size_t)(line_end - text);
        while (size && (text[size - 1] == ' ' || text[size - 1] == '\t'))
            size--;
        buffer_append(fmt->out, text, size);
        if (line_end == end)
            break;
        spread_bodies(fmt);
        buffer_text(fmt->out, "\n");
        text = line_end + (line_end[0] == '\r' && line_end[1] == '\n' ? 2 : 1);
    }
    return end;
}

/* What stood between the last token and the current one. */
typedef struct {
    size_t line_ends; /* since the last comment */
    bool commented;
    bool comment_leads; /* the last comment starts its line */
} gap;

static bool keeps_blank_line(const formatter *fmt, gap seen) {
    return seen.line_ends > 1 &&
           (seen.commented || !token_in(&fmt->last, OPENERS | ONE_TOKEN(BODY_OPEN)));
}

static gap put_comments(formatter *fmt, const char *text, const char *end) {
    gap seen = {0};
    while (text < end) {
        if (*text != '/') {
            seen.line_ends += *text == '\n' || (*text == '\r' && text[1] != '\n');
            text++;
            continue;
        }
        if (seen.line_ends || fmt->out->count == fmt->start) {
            fmt->hang = hang_of_line(fmt, true);
            start_line(fmt, keeps_blank_line(fmt, seen), fmt->depth + fmt->hang);
            seen.comment_leads = true;
        } else if (seen.commented || text[1] == '/' || !token_in(&fmt->last, OPENERS)) {
            buffer_text(fmt->out, " ");
        }
        text = put_comment(fmt, text);
        seen.line_ends = 0;
        seen.commented = true;
    }
    return seen;
}

static bool is_state_sign(const formatter *fmt) {
    return fmt->last.kind == TOKEN_KEY && tokens_enclosure(&fmt->in) == TOKEN_STATES_OPEN;
}

static bool wants_space(const formatter *fmt) {
    const token *last = &fmt->last, *current = &fmt->in.current;
    if (token_in(last, OPENERS | ONE_TOKEN(NEGATE)) || fmt->in_state || is_state_sign(fmt) ||
        token_in(current, ONE_TOKEN(DOTS) | ONE_TOKEN(STATES_OPEN)))
        return false;
    if (last->kind == TOKEN_DOTS)
        return !token_in(current, EXPRESSION_STARTS);
    return current->kind != TOKEN_PAREN_OPEN || !token_in(last, OPERAND_ENDS);
}

static void close_body(formatter *fmt, gap seen) {
    fmt->after_spread = seen.line_ends || fmt->spread_depth == fmt->depth;
    if (fmt->after_spread)
        start_line(fmt, false, fmt->depth - 1);
    else
        buffer_text(fmt->out, " ");
    while (fmt->soft_breaks.count &&
           fmt->soft_breaks.items[fmt->soft_breaks.count - 1].depth == fmt->depth)
        fmt->soft_breaks.count--;
    fmt->spread_depth -= fmt->after_spread;
    fmt->depth--;
    fmt->hang = 0;
}

static void separate(formatter *fmt, gap seen) {
    const token *current = &fmt->in.current;
    bool joins =
        current->kind == TOKEN_BODY_OPEN ||
        (current->kind == TOKEN_ELSE && fmt->last.kind == TOKEN_BODY_CLOSE && fmt->after_spread);
    bool breaks = seen.line_ends && (!joins || seen.commented);
    if (starts_statement(fmt)) {
        fmt->hang = 0;
        if (fmt->spread_depth == fmt->depth)
            breaks |= !seen.comment_leads;
        else if (!breaks)
            VECTOR_PUSH(fmt->soft_breaks, (soft_break){fmt->out->count, fmt->depth});
    }
    if (breaks) {
        fmt->hang = hang_of_line(fmt, false);
        start_line(fmt, keeps_blank_line(fmt, seen) && !token_in(current, BRACKET_CLOSERS),
                   fmt->depth + fmt->hang);
    } else if (starts_statement(fmt) ||
               (!token_in(current, TIGHT_BEFORE) && (seen.commented || wants_space(fmt)))) {
        buffer_text(fmt->out, " ");
    }
}

static void put_token(formatter *fmt, gap seen) {
    const token *current = &fmt->in.current;
    if (current->kind == TOKEN_BODY_CLOSE)
        close_body(fmt, seen);
    else
        separate(fmt, seen);
    /* `==` becomes `=`. */
    size_t size = current->kind == TOKEN_EQUAL ? 1 : current->where.end - current->where.start;
    buffer_append(fmt->out, tokens_text(&fmt->in, current->where), size);

    if (token_in(current, OPENERS))
        VECTOR_PUSH(fmt->hangs, fmt->hang);
    else if (token_in(current, BRACKET_CLOSERS))
        fmt->hangs.count--;
    fmt->depth += current->kind == TOKEN_BODY_OPEN;
    fmt->in_state = is_state_sign(fmt);
    fmt->last = *current;
}

static void put_file(formatter *fmt, const source *file) {
    const char *unread = file->text + utf8_bom_size(file->text, file->size);
    GRAMMAR_STYPE value;
    span where;
    while (tokens_next(&fmt->in, &value, &where) != TOKEN_FILE_END) {
        if (where.start == where.end)
            continue;
        const char *text = tokens_text(&fmt->in, where);
        put_token(fmt, put_comments(fmt, unread, text));
        unread = text + (where.end - where.start);
    }
    put_comments(fmt, unread, file->text + file->size);
    buffer_text(fmt->out, fmt->out->count > fmt->start ? "\n" : "");
}

bool format_source(workspace *work, const source *file, buffer *out) {
    size_t errors = work->error_count;
    arena before_tree = work->pool;
    parse_source(work, file);
    if (work->error_count > errors)
        return false;
    arena_rewind(&work->pool, before_tree);

    formatter fmt = {.out = out, .start = out->count};
    tokens_open(&fmt.in, work, file);
    put_file(&fmt, file);
    tokens_close(&fmt.in);
    free(fmt.soft_breaks.items);
    free(fmt.hangs.items);
    return true;
}
