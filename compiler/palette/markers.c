/* Lays a marker's data out as a list of fields. */
#include <stdlib.h>
#include <string.h>

#include "compiler/palette/palette.h"
#include "runtime/base/geometry.h"

typedef struct {
    palette *p;
    VECTOR(sbc_field) fields;
    term_list *computed;
} marker_writer;

static void add_field(marker_writer *out, const char *key, int32_t type, const term *content) {
    bool computed = !is_constant(content) && out->computed;
    VECTOR_PUSH(out->fields, (sbc_field){image_string(&out->p->c->out, key), type, computed,
                                         is_constant(content) ? content->number : 0});
    if (computed)
        VECTOR_PUSH(*out->computed, content);
}

/* Blocks and pieces travel by name, and none as "". */
static const term *text_of(palette *p, given it) {
    checker *c = p->c;
    const value *cases = cases_of(c, it);
    const term *result = NULL;
    for (uint32_t i = cases->count; i--;) {
        const value *v = cases->items[i];
        const char *name = "";
        if (v->kind == VALUE_BLOCK && ((const block *)v->subject)->type->shape)
            name = target_name(p, v->subject);
        else if (v->kind == VALUE_PIECE || v->kind == VALUE_THEME)
            name = ((const declaration *)v->subject)->name;
        else if (v->kind != VALUE_STRING && v->kind != VALUE_NONE)
            mismatch(c, it.where, "data of one type whichever way it is drawn", v);
        const term *own = v->kind == VALUE_STRING
                              ? string_term(c, v)
                              : constant(&c->terms, image_string(&c->out, name));
        result = result ? term_select(&c->terms, cases->terms[i], own, result) : own;
    }
    return result;
}

static void add_value(marker_writer *out, const char *key, given it) {
    checker *c = out->p->c;
    const value *v = it.value = decide(c, it);
    value_kind kind = typical_value(v)->kind;
    if (v->kind == VALUE_TUPLE) {
        add_field(out, key, v->keys ? STVM_FIELD_RECORD : STVM_FIELD_LIST,
                  constant(&c->terms, (int32_t)v->count));
        for (uint32_t i = 0; i < v->count && descend(c, it.where); i++, c->descents--)
            add_value(out, v->keys && v->keys[i] ? v->keys[i] : "", given_item(it, i));
    } else if (kind == VALUE_BOOLEAN) {
        add_field(out, key, STVM_FIELD_BOOLEAN, as_boolean(c, it));
    } else if (kind == VALUE_INTEGER || kind == VALUE_PERCENT || kind == VALUE_RANGE) {
        v = as_quantity(c, it);
        if (!is_error(v))
            add_field(out, key, v->kind == VALUE_PERCENT ? STVM_FIELD_PERCENT : STVM_FIELD_INTEGER,
                      v->term);
    } else {
        add_field(out, key, STVM_FIELD_TEXT, text_of(out->p, it));
    }
}

int32_t marker_number(palette *p, const char *kind, given data, term_list *computed) {
    checker *c = p->c;
    marker_writer out = {.p = p, .computed = computed};
    for (uint32_t i = 0; i < data.value->count; i++) {
        const char *key = data.value->keys ? data.value->keys[i] : NULL;
        if (!key)
            fail(c, "type", data.where, "each item of a marker's data needs a key");
        else if (!strcmp(key, "facing"))
            add_field(&out, key, SBC_FIELD_SIDE,
                      as_word(c, given_item(data, i), SIDE_WORDS, STVM_NO_SIDE));
        else
            add_value(&out, key, given_item(data, i));
    }
    sbc_marker row = {image_string(&c->out, kind), {0, (int32_t)out.fields.count}};
    int32_t number = image_share(&c->out, SBC_TABLE_markers, &row, out.fields.items);
    free(out.fields.items);
    return number;
}

int32_t moved_marker(palette *p, int32_t marker, block_move move) {
    image *out = &p->c->out;
    sbc_marker row = *(sbc_marker *)image_row(out, SBC_TABLE_markers, marker);
    if (!row.fields.count)
        return marker;
    sbc_field *fields =
        arena_copy(&p->c->values, image_row(out, SBC_TABLE_fields, row.fields.first),
                   (size_t)row.fields.count * sizeof *fields);
    for (int32_t i = 0; i < row.fields.count; i++) {
        if (fields[i].type == SBC_FIELD_SIDE)
            fields[i].value = transform_side(move == MOVE_TURN ? 1 : MIRRORED, fields[i].value);
    }
    row.fields.first = 0;
    return image_share(out, SBC_TABLE_markers, &row, fields);
}
