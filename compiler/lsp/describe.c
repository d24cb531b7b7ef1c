/* Says in Markdown what a sense is. The user's text appears only as code, so that it stays text. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lsp/view.h"
#include "compiler/support/utf8.h"

enum {
    MAX_COMMENT_LINES = 20,
    MAX_QUOTED_LINES = 12,
    MAX_QUOTED_BYTES = 2000
};

void append_code(buffer *markdown, const char *code) {
    size_t fence = 3;
    for (const char *at = strchr(code, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        fence = strspn(at, "`") < fence ? fence : strspn(at, "`") + 1;
    for (int closing = 0; closing < 2; closing++) {
        for (size_t i = 0; i < fence; i++)
            buffer_text(markdown, "`");
        buffer_format(markdown, closing ? "\n" : "struct\n%s\n", code);
    }
}

static const char *line_text(const source *file, uint32_t index) {
    const char *text = file->text + file->line_starts.items[index];
    return text + strspn(text, " \t");
}

/* Where the `//` lines right above a statement begin. */
static uint32_t start_of_comment(view *v, uint32_t offset) {
    location at = locate_offset(&v->work, offset);
    const source *file = at.file;
    uint32_t line = at.line - 1;
    if (line_text(file, line) != file->text + (offset - file->start))
        return offset;
    while (line && at.line - line <= MAX_COMMENT_LINES &&
           !strncmp(line_text(file, line - 1), "//", 2))
        line--;
    return file->start + (uint32_t)(line_text(file, line) - file->text);
}

/* Without the indentation of its first line, and cut if it is long. */
static void append_quote(view *v, buffer *out, span where, size_t most_lines) {
    location at = locate_offset(&v->work, where.start);
    const char *text = at.file->text + (where.start - at.file->start);
    const char *end = text + (where.end - where.start), *limit = text;
    for (size_t i = 0; i < MAX_QUOTED_BYTES && limit < end; i++)
        limit += utf8_decode(limit, end, &(uint32_t){0});
    for (size_t line = 0; line < most_lines && text < limit; line++) {

        const char *start = text;
        while (text < limit && *text != '\r' && *text != '\n')
            text++;
        buffer_format(out, "%s%.*s", line ? "\n" : "", (int)(text - start), start);
        text += text < limit ? 1 + !strncmp(text, "\r\n", 2) : 0;
        for (size_t i = 1; i < at.column && text < limit && (*text == ' ' || *text == '\t'); i++)
            text++;
    }
    buffer_text(out, text < end ? " ..." : "");
}

void describe_sense(view *v, const sense *described, buffer *markdown) {
    span quoted = described->quoted;
    buffer code = {0};
    if (quoted.end > quoted.start) {
        /* Above the library's blocks stand headings, which describe no one of them. */
        bool has_heading =
            described->kind == SENSE_BLOCK && described->declared->home->file->built_in;
        uint32_t comment = has_heading ? quoted.start : start_of_comment(v, quoted.start);
        append_quote(v, &code, (span){comment, quoted.start}, MAX_COMMENT_LINES);
        buffer_text(&code, code.count ? "\n" : "");
        append_quote(v, &code, quoted, MAX_QUOTED_LINES);
    } else if (described->form) {
        buffer_text(&code, described->form);
    }
    if (code.count)
        append_code(markdown, code.items);
    if (described->summary)
        buffer_format(markdown, "%s\n", described->summary);
    free(code.items);
}
