/* Shows diagnostics with their source lines. Nothing from a source can control the terminal. */
#include "compiler/support/workspace.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "compiler/support/utf8.h"

enum {
    MAX_SHOWN = 50,
    TAB_WIDTH = 4,
    /* In characters: a longer line is cut to a window that starts a little before the caret. */
    WINDOW = 120,
    WINDOW_LEAD = 50,
    MAX_MESSAGE_BYTES = 2000
};

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define BLUE "\033[1;34m"
#define CYAN "\033[1;36m"

typedef struct {
    workspace *work;
    buffer text;
    bool colour;
} printer;

static void put_styled(printer *out, const char *style, const char *text) {
    buffer_format(&out->text, "%s%s%s", out->colour ? style : "", text,
                  out->colour ? "\033[0m" : "");
}

/* Controls, and characters that are invisible or reorder their line. */
static bool is_unprintable(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || c == 0xad || c == 0x61c || c == 0xfeff ||
           (c >= 0x200b && c <= 0x200f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2060 && c <= 0x2069);
}

/* Appends the character at *text, steps past it, and returns how many columns it takes. */
static size_t put_character(buffer *out, const char **text, const char *end) {
    const char *start = *text;
    uint32_t character;
    *text += utf8_decode(start, end, &character);
    size_t before = out->count;
    if (character == UTF8_INVALID) {
        buffer_format(out, "<%02X>", (unsigned char)*start);
    } else if (character == '\t') {
        buffer_format(out, "%*s", TAB_WIDTH, "");
    } else if (is_unprintable(character)) {
        buffer_format(out, "<U+%04X>", character);
    } else {
        buffer_append(out, start, (size_t)(*text - start));
        int width = wcwidth((wchar_t)character);
        return width < 0 ? 1 : (size_t)width;
    }
    return out->count - before;
}

static void put_untrusted(printer *out, const char *style, const char *text) {
    buffer safe = {0};
    const char *end = text + strlen(text);
    while (text < end && safe.count < MAX_MESSAGE_BYTES)
        put_character(&safe, &text, end);
    buffer_text(&safe, text < end ? "..." : "");
    put_styled(out, style, safe.items);
    free(safe.items);
}

static void put_source_line(printer *out, location at, span where, const char *style) {
    const source *file = at.file;
    const char *text = file->text + file->line_starts.items[at.line - 1];
    const char *end =
        file->text +
        (at.line < file->line_starts.count ? file->line_starts.items[at.line] : file->size);
    while (end > text && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    buffer line = {0}, marks = {0};
    buffer_text(&line, "");
    buffer_text(&marks, "^");
    size_t lead = 0;
    if (at.column > WINDOW - WINDOW_LEAD && utf8_count(text, (size_t)(end - text)) > WINDOW) {
        uint32_t skipped;
        for (size_t i = WINDOW_LEAD + 1; i < at.column && text < end; i++)
            text += utf8_decode(text, end, &skipped);
        buffer_text(&line, "...");
        lead = line.count;
    }
    size_t marked = 0;
    for (size_t shown = 0; text < end && shown < WINDOW; shown++) {
        uint32_t offset = file->start + (uint32_t)(text - file->text);
        size_t width = put_character(&line, &text, end);
        if (offset < where.start)
            lead += width;
        else if (offset < where.end)
            marked += width;
    }
    while (marks.count < marked)
        buffer_text(&marks, "~");

    char gutter[32];
    int gutter_width = snprintf(gutter, sizeof gutter, "%5u |", at.line);
    put_styled(out, BLUE, gutter);
    buffer_format(&out->text, "%s%s%s\n%*s", line.count ? " " : "", line.items,
                  text < end ? "..." : "", gutter_width - 1, "");
    put_styled(out, BLUE, "|");
    buffer_format(&out->text, " %*s", (int)lead, "");
    put_styled(out, style, marks.items);
    buffer_text(&out->text, "\n");
    free(line.items);
    free(marks.items);
}

/* `rule` is NULL for a note. */
static void put_message(printer *out, span where, const char *style, const char *label,
                        const char *message, const char *rule) {
    location at = locate_offset(out->work, where.start);
    char position[32] = ":";
    if (at.file)
        snprintf(position, sizeof position, ":%u:%u:", at.line, at.column);
    put_untrusted(out, BOLD, at.file ? at.file->path : "structc");
    put_styled(out, BOLD, position);
    buffer_text(&out->text, " ");
    put_styled(out, style, label);
    put_untrusted(out, rule ? BOLD : "", message);
    if (rule)
        buffer_format(&out->text, " [%s]", rule);
    buffer_text(&out->text, "\n");
    if (at.file)
        put_source_line(out, at, where, style);
}

static void put_diagnostic(printer *out, const diagnostic *shown) {
    bool error = shown->level == SEVERITY_ERROR;
    put_message(out, shown->where, error ? RED : YELLOW,
                error ? "error: " : "warning: ", shown->message, shown->rule);
    for (const remark *each = shown->remarks; each; each = each->next) {
        if (each->where.start) {
            put_message(out, each->where, CYAN, "note: ", each->message, NULL);
            continue;
        }
        put_styled(out, CYAN, "      = help: ");
        put_untrusted(out, "", each->message);
        buffer_text(&out->text, "\n");
    }
}

/* Compares places in the workspace's list; at one spot, the first reported comes first. */
static int compare_diagnostics(const void *left, const void *right) {
    diagnostic **a = *(diagnostic * *const *)left, **b = *(diagnostic * *const *)right;
    if ((*a)->where.start != (*b)->where.start)
        return (*a)->where.start < (*b)->where.start ? -1 : 1;
    return (a > b) - (a < b);
}

static void put_all(printer *out) {
    size_t count = out->work->diagnostics.count;
    diagnostic ***order = must_calloc(count, sizeof *order);
    size_t errors = 0;
    for (size_t i = 0; i < count; i++) {
        order[i] = &out->work->diagnostics.items[i];
        errors += (*order[i])->level == SEVERITY_ERROR;
    }
    qsort(order, count, sizeof *order, compare_diagnostics);
    /* Warnings never crowd out errors. */
    size_t room[] = {[SEVERITY_ERROR] = MAX_SHOWN,
                     [SEVERITY_WARNING] = errors < MAX_SHOWN ? MAX_SHOWN - errors : 0};
    for (size_t i = 0; i < count; i++) {
        const diagnostic *each = *order[i];
        if (room[each->level]) {
            room[each->level]--;
            put_diagnostic(out, each);
        }
    }
    if (count > MAX_SHOWN)
        buffer_format(&out->text, "structc: %zu more not shown\n", count - MAX_SHOWN);
    free(order);
}

void print_diagnostics(workspace *work, FILE *out) {
    if (!work->diagnostics.count)
        return;
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    printer all = {work, .colour = isatty(fileno(out)) && !(no_colour && *no_colour) &&
                                   !(terminal && !strcmp(terminal, "dumb"))};
    /* Sources are UTF-8 whatever the user's locale is, and wcwidth has to know that. */
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(unicode);
    put_all(&all);
    uselocale(previous);
    if (unicode)
        freelocale(unicode);
    fwrite(all.text.items, 1, all.text.count, out);
    free(all.text.items);
}
