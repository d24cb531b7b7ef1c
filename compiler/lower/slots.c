/* Slots: a `place` with a choice that reports can show, requests can override, and limits can cut.
 */
#include <stdlib.h>

#include "compiler/lower/lowering.h"

typedef struct {
    map seen;
    declaration_list waiting;
} search;

static void follow_names(lowering *l, search *found, module *home, const node *part) {
    if (part->kind == NODE_NAME || part->kind == NODE_CALL) {
        declaration *named = find_declaration(&l->c->files, home, part->text, part->where);
        if (named && !declares(named, DECLARE_BLOCK) &&
            !map_put(&found->seen, &named, sizeof named)->number++)
            VECTOR_PUSH(found->waiting, named);
    }
    FOR_CHILDREN (child, part) {
        bool slot_name = child->kind == NODE_SUBJECT && is_verb(part, VERB_SLOT);
        if (child->kind != NODE_ENTRY && !slot_name && !is_verb(child, VERB_CONNECTOR) &&
            spend(l->c, 1, part->where))
            follow_names(l, found, home, child);
    }
}

/* Whether building the option may come back to the piece that has the slot. */
static bool closes_a_cycle(lowering *l, const declaration *piece) {
    const declaration *key[] = {piece, l->w->piece};
    for (const writer *w = l->w; w; w = w->outer) {
        if (w->piece == piece)
            return true;
    }
    map_entry *entry = map_put(&l->piece_cycles, key, sizeof key);
    if (!entry->number && key[1]) {
        search found = {0};
        VECTOR_PUSH(found.waiting, (declaration *)piece);
        for (size_t i = 0; i < found.waiting.count; i++) {
            const declaration *each = found.waiting.items[i];
            follow_names(l, &found, each->home,
                         each->tree->kind == NODE_LET ? each->tree : body_of(each));
        }
        entry->number = map_find(&found.seen, &key[1], sizeof key[1]) ? 2 : 1;
        map_free(&found.seen);
        free(found.waiting.items);
    }
    return entry->number == 2;
}

typedef struct {
    const node *slot;
    VECTOR(const value *) pieces;
    VECTOR(sbc_option) rows;
} option_list;

/* Lists every piece that the value may come to, even with a weight of 0, since a request may ask
 * for it. Returns the index of the one drawn, or -1. */
static const term *list_options(lowering *l, given options, option_list *out) {
    checker *c = l->c;
    const value *v = options.value = resolve_role(c, options.value);
    const term *drawn = number(l, -1);
    if (v->kind == VALUE_PIECE) {
        const declaration *piece = v->subject;
        bool cyclic = closes_a_cycle(l, piece);
        OBSERVE(c, slot_option, c, out->slot, v, cyclic);
        if (cyclic && !c->setting.slots_left)
            return drawn;
        VECTOR_PUSH(out->pieces, v);
        VECTOR_PUSH(out->rows, (sbc_option){image_string(&c->out, piece->name), cyclic});
        return number(l, (int32_t)out->rows.count - 1);
    }
    if (v->kind == VALUE_TUPLE)
        v = options.value = even_choice(c, v);
    if (!v->terms && v->kind != VALUE_NONE)
        mismatch(c, options.where, "a choice of pieces", v);
    if (!v->terms || !descend(c, options.where))
        return drawn;
    const term **conditions = v->kind == VALUE_CASES
                                  ? v->terms
                                  : arm_conditions(c, v, draw_key(c, options.seed, options.site));
    for (uint32_t i = 0; i < v->count; i++)
        drawn = term_select(terms_of(l), conditions[i],
                            list_options(l, given_item(options, i), out), drawn);
    c->descents--;
    return drawn;
}

static const term *stands_above_the_bottom(lowering *l, const scope *in, const node *verb,
                                           const placement *how) {
    term_pool *terms = terms_of(l);
    const node *at = tree_child(verb, NODE_AT);
    if (!at || !(value_depends(evaluate(l->c, in, at->child)) & ON_COLUMN))
        return number(l, 1);
    const term *ground =
        term_binary(terms, SBC_ADD, term_ground(terms, how->at[0], how->at[2], l->ground_changes),
                    term_read(terms, SBC_READ_ORIGIN_Y));
    return term_binary(terms, SBC_LESS, term_read(terms, SBC_READ_WORLD_BOTTOM), ground);
}

void lower_slot(lowering *l, const scope *in, const node *verb) {
    checker *c = l->c;
    term_pool *terms = terms_of(l);
    const node *subject = tree_child(verb, NODE_SUBJECT)->child,
               *choice = find_pair(verb, "options");
    const char *name =
        subject->kind == NODE_NAME ? subject->text : as_text(c, give(c, in, subject));
    if (!choice) {
        report_help(c->work, fail(c, "verb", verb->where, "a slot needs 'options'"),
                    "for example: %s", verbs[VERB_SLOT].example);
        return;
    }
    placement how = placement_of(l, in, verb);
    given options = given_in_column(l, give(c, in, choice), how.at[0], how.at[2]);
    how.in_slot = true;
    how.at[1] = term_binary(terms, SBC_ADD, how.at[1],
                            integer_or(l, verb_option(l, in, verb, "jitter"), 0));
    option_list list = {.slot = verb};
    const term *drawn = list_options(l, options, &list);
    drawn = term_select(terms, stands_above_the_bottom(l, in, verb, &how), drawn, number(l, -1));
    sbc_slot row = {image_string(&c->out, name), {0, (int32_t)list.rows.count}};
    flush_cells(l);
    int32_t chosen = code_new_register(&l->w->code);
    emit(l, SBC_SLOT, NUMBERS(chosen, image_share(&c->out, SBC_TABLE_slots, &row, list.rows.items)),
         VALUES(how.at[0], how.at[1], how.at[2], drawn));
    for (size_t i = 0; i < list.pieces.count; i++) {
        branch opened =
            begin_branch(l, term_with(terms, SBC_EQUAL, any_value_in(l, chosen), (int32_t)i));
        for (setting_walk walk = settings_of(l, in, verb, verbs[VERB_SLOT].options);
             next_setting(l, &walk);) {
            c->setting.slots_left = max32(c->setting.slots_left - 1, 0);
            place_value(l, given_as(options, list.pieces.items[i]), &how);
        }
        end_branch(l, opened);
    }
    free(list.pieces.items);
    free(list.rows.items);
}
