/* `// allow(rule, ...)`. After code it covers its line; on a line of its own, the next line that
 * has code. A statement that starts on that line is covered whole, with its body. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lint/lint.h"
#include "compiler/lint/rules.h"
#include "compiler/syntax/scanner.h"
#include "compiler/syntax/tree.h"

typedef struct {
    span line;
    uint32_t end;   /* of what it covers, from the start of the line */
    uint32_t rules; /* a bit for each */
} allowance;

_Static_assert(RULE_COUNT <= 32, "a rule is a bit of an allowance");

typedef struct {
    workspace *work;
    const source *file;
    VECTOR(allowance) found;          /* in source order, one for a line */
    VECTOR(span) covered[RULE_COUNT]; /* likewise, and apart from one another */
} reader;

static const char opener[] = "allow(";

static const char *text_at(const source *file, uint32_t offset) {
    return file->text + (offset - file->start);
}

static span line_around(workspace *work, uint32_t offset) {
    location at = locate_offset(work, offset);
    const source *file = at.file;
    const uint32_t *starts = file->line_starts.items;
    return (span){file->start + starts[at.line - 1],
                  file->start + (at.line < file->line_starts.count ? starts[at.line] : file->size)};
}

/* Text that was pasted from a page has no-break spaces. */
static const char *past(const char *text, const char *characters) {
    static const char no_break_space[] = "\xc2\xa0";
    while (!strncmp(text += strspn(text, characters), no_break_space, 2))
        text += 2;
    return text;
}

/* `text` follows the comment's first two characters. */
static uint32_t read_rules(reader *in, const char *text, const char *end) {
    uint32_t rules = 0;
    text = past(text, " \t");
    if (strncmp(text, opener, strlen(opener)) != 0)
        return 0;
    text += strlen(opener);
    for (size_t length; (text = past(text, ", \t")) < end; text += length) {
        length = strcspn(text, ",)* \t\r\n");
        if (!length)
            break;
        const char *name = intern_bytes(in->work, text, length);
        uint32_t start = in->file->start + (uint32_t)(text - in->file->text);
        if (find_rule(name) < RULE_COUNT) {
            rules |= 1U << find_rule(name);
            continue;
        }
        suggestion nearest = suggest_rule(name);
        report_suggestion(in->work,
                          WARN(in->work, RULE_UNKNOWN_RULE, (span){start, start + (uint32_t)length},
                               "there is no rule '%s'", name),
                          &nearest);
    }
    return rules;
}

static void allow_line(reader *in, uint32_t offset, uint32_t rules) {
    if (!rules)
        return;
    if (!in->found.count || in->found.items[in->found.count - 1].line.end <= offset) {
        span line = line_around(in->work, offset);
        VECTOR_PUSH(in->found, (allowance){line, line.end, 0});
    }
    in->found.items[in->found.count - 1].rules |= rules;
}

/* Between two tokens there are only spaces and comments. */
static void read_gap(reader *in, span before, span after) {
    const char *text = text_at(in->file, before.end), *end = text_at(in->file, after.start);
    bool follows_code = before.start != before.end;
    while (text < end) {
        follows_code &= *text != '\n' && *text != '\r';
        if (*text++ != '/')
            continue;
        const char *close = *text == '*' ? strstr(text + 1, "*/") : NULL;
        const char *stop = close ? close + 2 : text + strcspn(text, "\r\n");
        allow_line(in, follows_code ? before.start : after.start, read_rules(in, text + 1, stop));
        text = stop;
    }
}

/* Statements are visited in source order, so `next` only rises. */
static void cover_statements(reader *in, const node *parent, size_t *next) {
    FOR_CHILDREN (child, parent) {
        if (parent->kind == NODE_BODY || parent->kind == NODE_FILE) {
            while (*next < in->found.count && in->found.items[*next].line.end <= child->where.start)
                ++*next;
            allowance *nearest = in->found.items + *next;
            if (*next < in->found.count && nearest->line.start <= child->where.start &&
                nearest->end < child->where.end)
                nearest->end = child->where.end;
        }
        if (child->kind != NODE_ENTRY)
            cover_statements(in, child, next);
    }
}

static void read_comments(reader *in) {
    scanner raw;
    token next;
    span before = {in->file->start, in->file->start};
    scanner_open(&raw, in->file);
    do {
        scanner_next(&raw, &next);
        read_gap(in, before, next.where);
        before = next.where;
    } while (next.kind != TOKEN_FILE_END);
    scanner_close(&raw);

    workspace apart = {0};
    size_t first = 0;
    if (in->found.count)
        cover_statements(in, parse_source(&apart, in->file), &first);
    workspace_free(&apart);
}

static void list_covered(reader *in, rule_id rule) {
    span *last = NULL;
    for (size_t i = 0; i < in->found.count; i++) {
        allowance each = in->found.items[i];
        if (!(each.rules >> rule & 1))
            continue;
        if (!last || last->end < each.line.start)
            VECTOR_PUSH(in->covered[rule], each.line);
        last = &in->covered[rule].items[in->covered[rule].count - 1];
        last->end = each.end > last->end ? each.end : last->end;
    }
}

static int compare_with_span(const void *key, const void *item) {
    uint32_t offset = *(const uint32_t *)key;
    const span *covered = item;
    return (offset >= covered->end) - (offset < covered->start);
}

static bool is_allowed(const reader *in, const diagnostic *found) {
    rule_id rule = found->level == SEVERITY_WARNING ? find_rule(found->rule) : RULE_COUNT;
    return rule < RULE_COUNT && in->covered[rule].count &&
           bsearch(&found->where.start, in->covered[rule].items, in->covered[rule].count,
                   sizeof(span), compare_with_span);
}

void apply_allow_comments(workspace *work) {
    for (size_t i = 0; i < work->sources.count; i++) {
        reader in = {work, .file = work->sources.items[i]};
        if (!strstr(in.file->text, opener))
            continue;
        read_comments(&in);
        for (rule_id rule = 0; rule < RULE_COUNT; rule++)
            list_covered(&in, rule);
        size_t kept = 0;
        for (size_t k = 0; k < work->diagnostics.count; k++) {
            if (!is_allowed(&in, work->diagnostics.items[k]))
                work->diagnostics.items[kept++] = work->diagnostics.items[k];
        }
        work->diagnostics.count = kept;
        for (rule_id rule = 0; rule < RULE_COUNT; rule++)
            free(in.covered[rule].items);
        free(in.found.items);
    }
}
