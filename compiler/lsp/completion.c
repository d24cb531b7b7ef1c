/* Offers the senses that fit at the cursor. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lsp/view.h"

enum {
    TRIGGERED_BY_CHARACTER = 2,
    MOST_QUOTED = 2000 /* a longer list goes without source, to stay quick */
};

/* Whether the user is making up a name, or is in a row. */
static bool is_free_text(const view *v) {
    const step *word = view_step(v, v->path.cursor);
    int before = view_step(v, v->path.before)->kind;
    int keyword = view_step(v, word->statement)->kind;
    if (word->statement == v->path.cursor)
        return word->kind == TOKEN_ROW;
    if (before == TOKEN_LET || before == TOKEN_FOR || before == TOKEN_DECLARE || before == TOKEN_AS)
        return true;
    return (keyword == TOKEN_LET || keyword == TOKEN_DECLARE) &&
           word->opener == word->statement + 2 &&
           view_step(v, word->opener)->kind == TOKEN_PAREN_OPEN &&
           (before == TOKEN_PAREN_OPEN || before == TOKEN_COMMA);
}

/* `[`, `=` and `.` also start choices, comparisons and ranges, where a list would be in the way. */
static bool is_unwelcome(view *v) {
    json_object *context = field(v->asked->params, "context", json_type_object);
    bool by_character =
        json_object_get_int(field(context, "triggerKind", json_type_int)) == TRIGGERED_BY_CHARACTER;
    if (!by_character || v->offset > v->word.start)
        return false;
    int opener = view_step(v, view_step(v, v->path.cursor)->opener)->kind;
    bool is_plain_word = v->word.start == view_step(v, v->path.cursor)->where.start;
    return is_plain_word && opener != TOKEN_STATES_OPEN;
}

/* In the editor's text, which lacks the imagined letter. An open string may run on over code. */
static json_object *replaced_range(view *v) {
    const step *word = view_step(v, v->path.cursor);
    bool is_open_string = *view_text(v, word->where) == '"' && v->word.end == word->where.end;
    const editor *user = v->asked->user;
    position end = position_in_editor(user, &v->work, is_open_string ? v->offset + 1 : v->word.end);
    end.character--;
    return range_json(position_in_editor(user, &v->work, v->word.start), end);
}

static json_object *item_json(view *v, const sense *offered, json_object *range) {
    int next = view_step(v, v->path.cursor + 1)->kind;
    bool separates = offered->separator && next != TOKEN_COLON && next != TOKEN_EQUAL;
    const char *text = VIEW_FORMAT(v, "%s%s", offered->name, separates ? offered->separator : "");
    buffer about = {0};
    if (offered->quoted.start && v->senses.count <= MOST_QUOTED)
        describe_sense(v, offered, &about);
    else if (offered->summary)
        buffer_text(&about, offered->summary);
    json_object *item =
        OBJECT({"label", text_json(offered->name)}, {"kind", number_json(offered->kind)},
               {"detail", offered->form == offered->name ? NULL : text_json(offered->form)},
               {"documentation", about.count ? markdown_json(about.items) : NULL},
               {"sortText", text_json(VIEW_FORMAT(v, "%d%s", offered->rank, offered->name))},
               {"textEdit", edit_json(json_object_get(range), text)});
    free(about.items);
    return item;
}

static void add_items(view *v, json_object *items) {
    json_object *range = replaced_range(v);
    map offered = {0};
    for (size_t i = 0; i < v->senses.count; i++) {
        const sense *each = &v->senses.items[i];
        /* A key and a value may be spelt alike. */
        size_t key_size = strlen(each->name) + (each->separator != NULL);
        bool is_being_typed = each->defined_at.start == v->word.start;
        if (!map_put(&offered, each->name, key_size)->number++ && each->rank != RANK_UNFIT &&
            !is_being_typed)
            json_object_array_add(items, item_json(v, each, range));
    }
    map_free(&offered);
    json_object_put(range);
}

json_object *answer_completion(const question *asked) {
    json_object *items = json_object_new_array();
    view v;
    if (view_open(&v, asked, true) && !is_free_text(&v)) {
        find_senses(&v);
        if (v.word.start <= v.offset && v.offset < v.word.end && !is_unwelcome(&v))
            add_items(&v, items);
    }
    view_close(&v);
    return items;
}
