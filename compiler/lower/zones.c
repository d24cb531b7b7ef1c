/* Settings, zones with their features, and marks. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lower/lowering.h"

enum {
    THEME,
    TAGS,
    PROTECT,
    FOLIAGE,
    SETTING_COUNT
};

setting_walk settings_of(lowering *l, const scope *in, const node *owner,
                         const option_spec *options) {
    static const char *const names[SETTING_COUNT] = {"theme", "tags", "protect", "foliage"};
    checker *c = l->c;
    setting_walk walk = {.outer = c->setting};
    value *all = new_value(&c->values, VALUE_TUPLE, SETTING_COUNT);
    given whole = {all, in->seed, 0, {0}};
    for (int i = 0; i < SETTING_COUNT; i++) {
        given each = option(l, in, owner, options, names[i]);
        walk.where[i] = each.where;
        all->items[i] = each.value ? join_cases(c, (value *)constant_cases(c, each)) : &none_value;
        whole.where = each.value ? each.where : whole.where;
    }
    walk.tagged = walk.where[TAGS].start;
    walk.cases.cases = constant_cases(c, whole);
    return walk;
}

static void push_themes(checker *c, const value *themes, span where) {
    if (themes->kind == VALUE_THEME)
        c->setting.themes = push_theme(c, c->setting.themes, (declaration *)themes->subject);
    else if (themes->kind != VALUE_TUPLE && themes->kind != VALUE_NONE)
        mismatch(c, where, "a theme", themes);
    for (uint32_t i = 0; themes->kind == VALUE_TUPLE && i < themes->count; i++)
        push_themes(c, themes->items[i], where);
}

static void list_tags(checker *c, const value *tags, span where, buffer *out) {
    if (tags->kind == VALUE_STRING && strchr(tags->text, '\n'))
        fail(c, "type", where, "a tag cannot have a line break");
    else if (tags->kind == VALUE_STRING)
        buffer_format(out, "%s\n", tags->text);
    else if (tags->kind != VALUE_TUPLE && tags->kind != VALUE_NONE)
        mismatch(c, where, "a string or a tuple of strings", tags);
    for (uint32_t i = 0; tags->kind == VALUE_TUPLE && i < tags->count; i++)
        list_tags(c, tags->items[i], where, out);
}

bool next_setting(lowering *l, setting_walk *walk) {
    checker *c = l->c;
    c->setting = walk->outer;
    if (!next_case(l, &walk->cases))
        return false;
    const value *const *items = walk->cases.current->items;
    push_themes(c, items[THEME], walk->where[THEME]);
    if (walk->tagged) {
        buffer tags = {0};
        buffer_text(&tags, "");
        list_tags(c, items[TAGS], walk->where[TAGS], &tags);
        c->setting.tags = intern(c->work, tags.items);
        free(tags.items);
    }
    if (walk->where[PROTECT].start)
        c->setting.protected =
            as_boolean(c, (given){.value = items[PROTECT], .where = walk->where[PROTECT]})->high;
    if (walk->where[FOLIAGE].start)
        c->setting.foliage =
            (uint8_t)as_word(c, (given){.value = items[FOLIAGE], .where = walk->where[FOLIAGE]},
                             "staged grown", FOLIAGE_NONE)
                ->number;
    return true;
}

static void emit_mark(lowering *l, const char *kind, given data, const term *const at[3]) {
    term_list values = {0};
    FOR_AXES (axis)
        VECTOR_PUSH(values, at[axis]);
    VECTOR_PUSH(values, draw_key(l->c, data.seed, ~data.site));
    int32_t marker = marker_number(&l->palette, kind, data, &values);
    emit(l, SBC_MARK, NUMBERS(marker), values.items, values.count);
    note_hull(l, placed_box(cell_box(0, 0, 0), at, number(l, 0)), data.where);
    free(values.items);
}

void lower_mark(lowering *l, const scope *in, const node *verb) {
    checker *c = l->c;
    const term *at[3];
    point_of(l, in, verb, at);
    node pairs = {.kind = NODE_TUPLE,
                  .site = verb->site,
                  .where = verb->where,
                  .child = (node *)tree_child(verb, NODE_PAIR)};
    given data = given_in_column(l, give(c, in, &pairs), at[0], at[2]),
          kind = verb_subject(l, in, verb);
    for (case_walk walk = {.cases = cases_of(c, kind)};
         !is_error(data.value) && next_case(l, &walk);)
        emit_mark(l, as_text(c, given_as(kind, walk.current)), data, at);
}

static bool is_blocks(const value *v) {
    for (uint32_t i = 0; v->terms && i < v->count; i++) {
        if (!is_blocks(v->items[i]))
            return false;
    }
    return v->kind != VALUE_PIECE && v->kind != VALUE_MARKER && v->kind != VALUE_ROLE;
}

static void put_feature(lowering *l, given put) {
    placement here = at_origin(l, put.seed, put.where);
    term_box cell = constant_box(l, cell_box(0, 0, 0));
    if (is_blocks(put.value)) {
        draw_box(l, cell, as_paint(&l->palette, put), number(l, 1), put.where);
        return;
    }
    for (case_walk walk = {.cases = cases_of(l->c, put)}; next_case(l, &walk);) {
        given each = given_as(put, walk.current);
        if (each.value->kind == VALUE_PIECE)
            place_value(l, each, &here);
        else if (each.value->kind == VALUE_MARKER)
            emit_mark(l, each.value->text, each, here.at);
        else
            draw_box(l, cell, as_paint(&l->palette, each), number(l, 1), put.where);
    }
}

static given feature_property(lowering *l, const scope *in, const declaration *feature,
                              const char *name) {
    return option(l, in, body_of(feature), properties[DECLARE_FEATURE], name);
}

static bool decorates(lowering *l, const scope *in, const declaration *feature) {
    given tags = feature_property(l, in, feature, "tag");
    bool several = tags.value && tags.value->kind == VALUE_TUPLE, found = false;
    if (!tags.value)
        fail(l->c, "verb", feature->where,
             "a feature needs the 'tag' of the zones that it decorates");
    for (uint32_t i = 0; tags.value && i < (several ? tags.value->count : 1); i++)
        found |= has_tag(&l->c->setting, as_text(l->c, several ? given_item(tags, i) : tags));
    return found;
}

/* The function that puts the feature in one cell; `hull` receives what that may draw. */
static int32_t feature_function(lowering *l, declaration *feature, stvm_box *hull) {
    writer w;
    begin_function(l, &w, 1);
    scope in = {.home = feature->home, .seed = any_value_in(l, 0)};
    scope defined = with_definitions(l, in, body_of(feature));
    given put = feature_property(l, &defined, feature, "put");
    if (put.value)
        put_feature(l, put);
    lower_scope(l, &in, body_of(feature), NULL, NULL);
    int32_t function = end_function(l, feature->name, NULL);
    free(w.made.connectors.items);
    *hull = w.made.hull;
    return function;
}

static void scatter_feature(lowering *l, const scope *zone, declaration *feature,
                            const term_box *box) {
    checker *c = l->c;
    /* Evaluating a tag takes memory, and every zone tries every feature. */
    const node *tag = find_pair(body_of(feature), "tag");
    if (tag && tag->kind == NODE_STRING && !has_tag(&c->setting, tag->text))
        return;
    scope in = top_scope(c, feature);
    in.seed = draw_key(c, zone->seed, feature->tree->site);
    in = with_definitions(l, in, body_of(feature));
    activity scattering;
    if (!decorates(l, &in, feature))
        return;
    if (feature->busy)
        fail(c, "cycle", feature->where, "the feature '%s' puts a zone that it decorates again",
             feature->name);
    if (feature->busy || !enter_activity(c, &scattering, feature->name, (span){0}))
        return;
    given on = feature_property(l, &in, feature, "on"),
          each = feature_property(l, &in, feature, "each");
    term_range count = each.value ? as_range(c, each, VALUE_INTEGER, true)
                                  : (term_range){number(l, 1), number(l, 1)};
    const term *spot =
        on.value ? as_word(c, on, "floor wall ceiling corner", -1) : number(l, SBC_ON_FLOOR);
    const term *odds = chance_or(l, feature_property(l, &in, feature, "chance"), CERTAIN);
    const term *cluster = integer_or(l, feature_property(l, &in, feature, "cluster"), 10);
    const term *least = integer_or(l, feature_property(l, &in, feature, "at_least"), 0);
    stvm_box hull;
    feature->busy = feature->used = true;
    int32_t function = feature_function(l, feature, &hull);
    feature->busy = false;
    leave_activity(c);
    emit(l, SBC_SCATTER, NUMBERS(function),
         VALUES(l->w->scope_start, in.seed, BOX_VALUES(*box), spot, cluster, odds, count.low,
                count.high, least));
    stvm_box cells = possible_cells(box);
    if (!box_is_empty(&cells))
        note_hull(l, box_grow(cells, reach_of(&hull)), feature->where);
}

static term_box drawn_so_far(lowering *l) {
    stvm_box hull = l->w->made.hull;
    int32_t registers[6];
    term_box box;
    flush_cells(l);
    for (int i = 0; i < 6; i++) {
        registers[i] = code_new_register(&l->w->code);
        /* One wider, so that no end is taken for a constant. */
        (i < 3 ? box.min : box.max)[i % 3] =
            term_register(terms_of(l), registers[i], hull.min[i % 3] - (i >= 3),
                          hull.max[i % 3] + (i < 3), ON_RUN);
    }
    emit(l, SBC_HULL, registers, VALUES(l->w->scope_start));
    return box;
}

static void finish_zone(lowering *l, const scope *in, const char *name, const term_box *stated) {
    checker *c = l->c;
    if (!stated && box_is_empty(&l->w->made.hull))
        return;
    term_box box = stated ? *stated : drawn_so_far(l);
    word_list tags = {0};
    for (const char *tag = c->setting.tags; tag && *tag; tag = strchr(tag, '\n') + 1)
        VECTOR_PUSH(tags, image_string(&c->out, arena_text(&c->values, tag, strcspn(tag, "\n"))));
    sbc_zone row = {image_string(&c->out, name), {0, (int32_t)tags.count}};
    note_hull(l, possible_cells(&box), (span){0});
    for (size_t i = 0; tags.count && i < c->files.features.count && spend(c, 4, (span){0}); i++)
        scatter_feature(l, in, c->files.features.items[i], &box);
    /* Last, so that any zone that a feature finds in its scope is an inner one. */
    emit(l, SBC_ZONE, NUMBERS(image_share(&c->out, SBC_TABLE_zones, &row, tags.items)),
         VALUES(BOX_VALUES(box)));
    free(tags.items);
}

static bool has_pass(const node *part) {
    FOR_CHILDREN (child, part) {
        verb_id id = child->kind == NODE_VERB ? find_verb(child->text) : VERB_COUNT;
        if ((id >= VERB_REPLACE && id < VERB_LEVEL) ||
            ((child->kind == NODE_IF || child->kind == NODE_FOR || child->kind == NODE_BODY) &&
             has_pass(child)))
            return true;
    }
    return false;
}

void lower_scope(lowering *l, const scope *in, const node *body, const char *zone_name,
                 const term_box *box) {
    writer *w = l->w;
    const term *outer_start = w->scope_start;
    int64_t outer_spread = w->spread;
    if (zone_name || has_pass(body)) {
        flush_cells(l);
        int32_t start = code_new_register(&w->code);
        emit(l, SBC_HERE, NUMBERS(start), NULL, 0);
        w->scope_start = any_value_in(l, start);
    }
    if (w->piece && declares(w->piece, DECLARE_LAYOUT))
        lower_layout(l, in, w->piece);
    else if (body)
        lower_body(l, *in, body);
    if (zone_name)
        finish_zone(l, in, zone_name, box);
    w->scope_start = outer_start;
    w->spread = outer_spread;
}

void lower_zone(lowering *l, const scope *in, const node *verb) {
    const node *at = tree_child(verb, NODE_AT);
    const char *name = as_text(l->c, verb_subject(l, in, verb));
    term_box box = at ? as_box(l, give(l->c, in, at->child)) : (term_box){0};
    scope inside = *in;
    inside.seed = draw_key(l->c, in->seed, verb->site);
    for (setting_walk walk = settings_of(l, in, verb, verbs[VERB_ZONE].options);
         next_setting(l, &walk);) {
        l->c->setting.tags = walk.tagged ? l->c->setting.tags : NULL;
        lower_scope(l, &inside, tree_child(verb, NODE_BODY), name, at ? &box : NULL);
    }
}
