/* Formats a document, as one edit of the lines that change. */
#include <stdlib.h>
#include <string.h>

#include "compiler/fmt/format.h"
#include "compiler/lsp/requests.h"
#include "compiler/support/utf8.h"

/* The editor decides on line ends and the byte order mark, and would undo a change of them. */
static buffer in_style_of(const source *file, const char *formatted) {
    const char *first_end = strpbrk(file->text, "\r\n");
    const char *newline = first_end && !strncmp(first_end, "\r\n", 2) ? "\r\n" : "\n";
    buffer out = {0};
    buffer_append(&out, file->text, utf8_bom_size(file->text, file->size));
    for (const char *end; (end = strchr(formatted, '\n')); formatted = end + 1) {
        buffer_append(&out, formatted, (size_t)(end - formatted));
        buffer_text(&out, newline);
    }
    return out;
}

static json_object *edit_between(const question *asked, workspace *work, const source *file,
                                 buffer *wanted) {
    const char *old = file->text;
    uint32_t start = 0, kept = 0;
    for (uint32_t i = 0; i < file->size && old[i] == wanted->items[i]; i++)
        start = old[i] == '\n' ? i + 1 : start;
    for (uint32_t i = 1; start + i <= file->size && start + i <= wanted->count &&
                         old[file->size - i] == wanted->items[wanted->count - i];
         i++)
        kept = old[file->size - i] == '\n' ? i - 1 : kept;
    wanted->items[wanted->count - kept] = '\0';
    span replaced = {file->start + start, file->start + file->size - kept};
    return edit_json(range_in_editor(asked->user, work, replaced), wanted->items + start);
}

json_object *answer_formatting(const question *asked) {
    workspace work = {0};
    buffer formatted = {0};
    const document *open = asked->file;
    const source *file = source_from_text(&work, open->path, open->text.items, open->text.count);
    json_object *edits = NULL;
    if (file && format_source(&work, file, &formatted)) {
        buffer wanted = in_style_of(file, formatted.items);
        edits = json_object_new_array();
        if (strcmp(file->text, wanted.items) != 0)
            json_object_array_add(edits, edit_between(asked, &work, file, &wanted));
        free(wanted.items);
    }
    free(formatted.items);
    workspace_free(&work);
    return edits;
}
