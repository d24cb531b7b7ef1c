/* Hover and go to definition: the senses that the word at the cursor spells. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lsp/view.h"

enum {
    MAX_LISTED_THEMES = 12
};

/* Leaves the one that the word means or, of a role, one for each theme that fills it. */
static void keep_meant(view *v) {
    find_senses(v);
    const char *word = view_text(v, v->word);
    /* A function and a value may share a name only if the former is built in. */
    bool is_called = view_step(v, v->path.cursor + 1)->kind == TOKEN_PAREN_OPEN;
    bool is_key = view_step(v, v->path.cursor)->kind == TOKEN_KEY;
    size_t kept = 0;
    for (size_t i = 0; i < v->senses.count; i++) {
        sense each = v->senses.items[i];
        bool needs_call = each.kind == SENSE_FUNCTION && !each.defined_at.start;
        if (strcmp(each.name, word) != 0 || (needs_call && !is_called) ||
            (each.kind == SENSE_KEY && !is_key))
            continue;
        if (!kept || (each.kind == SENSE_ROLE && each.declared))
            v->senses.items[kept++] = each;
    }
    v->senses.count = kept;
}

static void describe_role(view *v, buffer *markdown) {
    buffer code = {0};
    for (size_t i = 0; i < v->senses.count && i < MAX_LISTED_THEMES; i++)
        buffer_format(&code, "%stheme %s { %s }", i ? "\n" : "", v->senses.items[i].declared->name,
                      view_text(v, v->senses.items[i].quoted));
    if (v->senses.count > MAX_LISTED_THEMES)
        buffer_format(&code, "\n// and %zu more", v->senses.count - MAX_LISTED_THEMES);
    append_code(markdown, code.items);
    free(code.items);
}

json_object *answer_hover(const question *asked) {
    view v;
    buffer markdown = {0};
    if (view_open(&v, asked, false))
        keep_meant(&v);
    const sense *meant = v.senses.count ? v.senses.items : NULL;
    if (meant && meant->kind == SENSE_ROLE && meant->declared)
        describe_role(&v, &markdown);
    else if (meant)
        describe_sense(&v, meant, &markdown);
    if (meant && meant->kind == SENSE_BLOCK && meant->declared)
        describe_block(&v, meant->declared, &markdown);
    json_object *answer = markdown.count
                              ? OBJECT({"contents", markdown_json(markdown.items)},
                                       {"range", range_in_editor(asked->user, &v.work, v.word)})
                              : NULL;
    free(markdown.items);
    view_close(&v);
    return answer;
}

json_object *answer_definition(const question *asked) {
    view v;
    json_object *places = json_object_new_array();
    if (view_open(&v, asked, false))
        keep_meant(&v);
    for (size_t i = 0; i < v.senses.count; i++) {
        json_object *place = location_in_editor(asked->user, &v.work, v.senses.items[i].defined_at);
        if (place)
            json_object_array_add(places, place);
    }
    view_close(&v);
    return places;
}
