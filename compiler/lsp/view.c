/* Loads what a request about a cursor needs: parsed files, but no compiled program. */
#include "compiler/lsp/view.h"

#include <stdlib.h>

static const value *no_bounds(checker *c, const value *piece, span where) {
    (void)c, (void)piece, (void)where;
    return &error_value;
}

static bool supply_text(view *v, bool typing) {
    const document *file = v->asked->file;
    size_t offset = v->asked->offset;
    buffer text = {0};
    buffer_append(&text, file->text.items, offset);
    buffer_text(&text, typing ? IMAGINED : "");
    buffer_append(&text, file->text.items + offset, file->text.count - offset);
    bool supplied = source_from_text(&v->work, file->path, text.items, text.count);
    free(text.items);
    return supplied;
}

bool view_open(view *v, const question *asked, bool typing) {
    enum {
        FUEL = 1000000 /* only declarations of blocks are evaluated */
    };
    const document *file = asked->file;
    *v = (view){.asked = asked};
    /* The main file has the themes that fill this one's roles. */
    const char *paths[] = {file->path, file->main_file};
    v->options = editor_options(asked->user, arena_copy(&v->work.pool, paths, sizeof paths),
                                file->main_file ? 2 : 1);
    v->c = (checker){.work = &v->work,
                     .files = {.work = &v->work, .options = &v->options},
                     .fuel = FUEL,
                     .piece_bounds = no_bounds};
    if (!supply_text(v, typing))
        return false;
    load_program(&v->c.files);
    v->home = v->c.files.modules.items[0];
    v->offset = v->home->file->start + (uint32_t)asked->offset;
    v->path = follow_trail(&v->work, v->home->file, v->offset + typing);
    return true;
}

void view_close(view *v) {
    free(v->senses.items);
    free(v->path.steps.items);
    checker_free(&v->c);
    workspace_free(&v->work);
}

const char *view_text(view *v, span where) {
    const source *file = locate_offset(&v->work, where.start).file;
    return file ? arena_text(&v->work.pool, file->text + (where.start - file->start),
                             where.end - where.start)
                : "";
}
