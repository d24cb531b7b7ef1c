/* Shows the parameters of the piece or function whose arguments are being typed. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lsp/view.h"

/* The step that starts the argument which the cursor is in, however deep; or 0. */
static size_t find_argument(const view *v) {
    size_t at = v->path.cursor ? v->path.cursor : v->path.before;
    while (!callee_of(&v->path, at)) {
        at = view_step(v, at)->opener;
        if (!at || view_step(v, at)->kind == TOKEN_BODY_OPEN)
            return 0;
    }
    size_t comma = sibling_before(&v->path, at, TOKEN_COMMA);
    return (comma ? comma : view_step(v, at)->opener) + 1;
}

/* Cuts a form such as `hut(a, b = (1, 2))` at its own commas. A parameter that is named `key`
 * becomes the active one, and `...` stands for any after it. */
static json_object *split_parameters(const char *form, const char *key, size_t *active) {
    json_object *list = json_object_new_array();
    source text = {.text = form, .size = (uint32_t)strlen(form)};
    scanner in;
    scanner_open(&in, &text);
    token each, first = {0};
    int depth = 0;
    for (scanner_next(&in, &each); each.kind != TOKEN_FILE_END; scanner_next(&in, &each)) {
        depth -= each.kind == TOKEN_PAREN_CLOSE || each.kind == TOKEN_SQUARE_CLOSE;
        bool ends = !depth || (depth == 1 && each.kind == TOKEN_COMMA);
        if (ends && first.where.start) {
            size_t index = json_object_array_length(list);
            size_t size = first.where.end - first.where.start;
            const char *name = form + first.where.start;
            if (key ? !strncmp(name, key, size) && !key[size] : *name == '.' && index < *active)
                *active = index;
            json_object *label =
                array_of_one(number_json((int64_t)utf16_length(form, first.where.start)));
            json_object_array_add(label,
                                  number_json((int64_t)utf16_length(form, each.where.start)));
            json_object_array_add(list, OBJECT({"label", label}));
            first = (token){0};
        } else if (!ends && !first.where.start) {
            first = each;
        }
        depth += each.kind == TOKEN_PAREN_OPEN || each.kind == TOKEN_CHOICE_OPEN;
    }
    scanner_close(&in);
    return list;
}

static json_object *signature_json(view *v, size_t argument) {
    sense callee = find_callee(v, callee_of(&v->path, argument));
    if (!callee.form || !strchr(callee.form, '('))
        return NULL;
    const step *first = view_step(v, argument);
    size_t active = item_number(&v->path, argument);
    json_object *parameters =
        split_parameters(callee.form, first->kind == TOKEN_KEY ? first->text : NULL, &active);
    buffer about = {0};
    describe_sense(v, &callee, &about);
    json_object *signature =
        OBJECT({"label", text_json(callee.form)}, {"parameters", parameters},
               {"documentation", markdown_json(callee.summary ? callee.summary : about.items)});
    free(about.items);
    return OBJECT({"signatures", array_of_one(signature)}, {"activeSignature", number_json(0)},
                  {"activeParameter", number_json((int64_t)active)});
}

json_object *answer_signature(const question *asked) {
    view v;
    size_t argument = view_open(&v, asked, true) ? find_argument(&v) : 0;
    json_object *answer = argument ? signature_json(&v, argument) : NULL;
    view_close(&v);
    return answer;
}
