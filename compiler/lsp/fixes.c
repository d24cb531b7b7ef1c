/* Turns "did you mean" and "it is in the library" into edits. */
#include "compiler/lsp/fixes.h"

#include <string.h>

#include "compiler/support/utf8.h"
#include "compiler/syntax/scanner.h"

/* What the help has between the two, or NULL. */
static const char *between(workspace *work, const char *help, const char *lead, const char *tail) {
    size_t size = strlen(help), lead_size = strlen(lead), tail_size = strlen(tail);
    if (size <= lead_size + tail_size || strncmp(help, lead, lead_size) != 0 ||
        strcmp(help + size - tail_size, tail) != 0)
        return NULL;
    return arena_text(&work->pool, help + lead_size, size - lead_size - tail_size);
}

static const char *text_of(workspace *work, const source *file, span where) {
    return arena_text(&work->pool, file->text + (where.start - file->start),
                      where.end - where.start);
}

/* Whether `meant` only adds to the word, as in `place hut` and `40%`. */
static bool extends(workspace *work, const char *meant, const char *word) {
    return !strcmp(meant, arena_format(&work->pool, "place %s", word)) ||
           !strcmp(meant, arena_format(&work->pool, "%s%%", word));
}

/* A diagnostic may cover more than the misspelt word: a whole state, or an import. */
static span find_misspelt(workspace *work, const source *file, span where, const char *meant) {
    if (extends(work, meant, text_of(work, file, where)))
        return where;
    source part = {.text = file->text + (where.start - file->start),
                   .size = where.end - where.start,
                   .start = where.start};
    scanner in;
    scanner_open(&in, &part);
    span best = {0};
    size_t least = SIZE_MAX;
    token each;
    for (scanner_next(&in, &each); each.kind != TOKEN_FILE_END; scanner_next(&in, &each)) {
        span word = each.where;
        word.start += each.kind == TOKEN_STRING || each.kind == TOKEN_ROLE;
        word.end -= each.kind == TOKEN_STRING;
        suggestion nearest = {.word = text_of(work, file, word)};
        suggestion_offer(&nearest, meant);
        if (nearest.best && nearest.distance < least) {
            best = word;
            least = nearest.distance;
        }
    }
    scanner_close(&in);
    return best;
}

/* The `=` or `==` that stands before a range or a tuple, where `in` was meant. */
static span find_equals(const source *file, span operand) {
    uint32_t end = operand.start - file->start, start;
    while (end && file->text[end - 1] == ' ')
        end--;
    for (start = end; start && file->text[start - 1] == '=';)
        start--;
    if (start == end || (start && file->text[start - 1] == '!'))
        return (span){0};
    while (start && file->text[start - 1] == ' ')
        start--;
    return (span){file->start + start, operand.start};
}

static json_object *replacement(const editor *user, workspace *work, const source *file, span where,
                                const char *meant) {
    span wrong = find_misspelt(work, file, where, meant);
    const char *new_text = meant;
    if (!wrong.start && !strcmp(meant, "in")) {
        wrong = find_equals(file, where);
        new_text = " in ";
    }
    if (!wrong.start)
        return NULL;
    return OBJECT({"title", text_json(arena_format(&work->pool, "Change to '%s'", meant))},
                  {"edit", edit_json(range_in_editor(user, work, wrong), new_text)});
}

/* Above the first import, else below the comment that the file opens with. That comment may belong
 * to a declaration, unless an empty line follows it. */
static json_object *new_import(const editor *user, workspace *work, const source *file,
                               const char *name) {
    scanner in;
    token first;
    scanner_open(&in, file);
    scanner_next(&in, &first);
    scanner_close(&in);
    uint32_t at = file->start + (uint32_t)utf8_bom_size(file->text, file->size);
    const char *opening = text_of(work, file, (span){at, first.where.start});
    const char *newline = strstr(file->text, "\r\n") ? "\r\n" : "\n";
    const char *gap = strstr(opening, arena_format(&work->pool, "%s%s", newline, newline));
    if (first.kind == TOKEN_IMPORT)
        at = first.where.start;
    else if (gap && !strstr(opening, "/*"))
        at += (uint32_t)(gap - opening + 2 * strlen(newline));
    const char *line = arena_format(&work->pool, "import \"%s\"%s%s", name, newline,
                                    first.kind == TOKEN_IMPORT ? "" : newline);
    return OBJECT({"title", text_json(arena_format(&work->pool, "Import \"%s\"", name))},
                  {"edit", edit_json(range_in_editor(user, work, (span){at, at}), line)});
}

json_object *fix_json(const editor *user, workspace *work, const diagnostic *problem) {
    const source *file = locate_offset(work, problem->where.start).file;
    for (const remark *help = problem->remarks; help; help = help->next) {
        const char *meant = between(work, help->message, "did you mean '", "'?");
        const char *library = between(work, help->message, "it is in the library: import \"", "\"");
        if (meant)
            return replacement(user, work, file, problem->where, meant);
        if (library)
            return new_import(user, work, file, library);
    }
    return NULL;
}
