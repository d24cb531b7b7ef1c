/* The verbs that change what has been drawn, or the ground under it. */
#include "compiler/lower/lowering.h"

typedef struct {
    lowering *l;
    const scope *in;
    const node *verb;
    term_box within;
    const term *settings[SBC_PASS_SETTINGS];
    int32_t spread; /* how far beyond what was drawn it may write */
} pass;

static given pass_option(const pass *made, const char *name) {
    return verb_option(made->l, made->in, made->verb, name);
}

/* A number from 0 to `most`. One that is known only at run time is clamped there. */
static const term *size_option(const pass *made, const char *name, int32_t absent, int32_t most) {
    lowering *l = made->l;
    given it = pass_option(made, name);
    const term *size = integer_or(l, it, absent);
    if (size->high < 0 || size->low > most)
        fail(l->c, "range", it.where, "this must be within 0..%d", most);
    return term_with(terms_of(l), SBC_MIN, term_with(terms_of(l), SBC_MAX, size, 0), most);
}

/* What a pass adds must not replace a block that it cannot see: a neighbour's, or the engine's. */
static const term *loose_paint(const pass *made, given it, bool under_water_too) {
    lowering *l = made->l;
    checker *c = l->c;
    if (!it.value || it.value->kind == VALUE_NONE)
        return number(l, SBC_NO_PAINT);
    const block *free_space = under_water_too ? &flood_block : library_block(c, "AIR", it.where);
    value *loose =
        (value *)pair_value(&c->values, VALUE_OVER, it.value, value_of_block(c, free_space));
    loose->where = it.where;
    return even_paint(l, given_as(it, loose), SBC_NO_PAINT);
}

static int32_t swap_to(palette *p, int32_t paint, void *from) {
    return swap_number(p, (swap){*(int32_t *)from, paint});
}

static void read_replace(pass *made) {
    lowering *l = made->l;
    given by = pass_option(made, "by");
    int32_t from = as_set(&l->palette, verb_subject(l, made->in, made->verb));
    if (!by.value)
        fail(l->c, "verb", made->verb->where, "'replace' needs 'by', as in: %s",
             verbs[VERB_REPLACE].example);
    made->settings[0] = chance_or(l, pass_option(made, "chance"), CERTAIN);
    made->settings[1] = map_paints(&l->palette, even_paint(l, by, 0), swap_to, &from);
}

static void read_ruin(pass *made) {
    lowering *l = made->l;
    given keep = pass_option(made, "keep");
    term_range shares = keep.value
                            ? as_range(l->c, keep, VALUE_PERCENT, true)
                            : (term_range){number(l, CERTAIN * 2 / 5), number(l, CERTAIN * 4 / 5)};
    if (shares.low->high < 0 || shares.high->low > CERTAIN || shares.high->high < shares.low->low)
        fail(l->c, "range", keep.where, "this must be a range within 0%%..100%%");
    made->settings[0] = loose_paint(made, pass_option(made, "rubble"), true);
    made->settings[1] = shares.low;
    made->settings[2] = shares.high;
    made->spread = is_number(made->settings[0], SBC_NO_PAINT) ? 0 : SBC_RUBBLE_SPREAD;
}

static void read_blast(pass *made) {
    lowering *l = made->l;
    made->settings[0] = loose_paint(made, pass_option(made, "debris"), true);
    made->settings[1] = size_option(made, "radius", 6, SBC_MAX_BLAST_RADIUS);
    point_of(l, made->in, made->verb, made->settings + 2);
    stvm_box crater = box_grow(cell_box(0, 0, 0), made->settings[1]->high + SBC_BLAST_SPREAD);
    stvm_box within = possible_cells(&made->within);
    crater = placed_box(crater, made->settings + 2, number(l, 0));
    note_hull(l, box_clip(&crater, &within), made->verb->where);
}

static const term *ground_paint(const pass *made, const char *name, const char *absent) {
    lowering *l = made->l;
    given it = pass_option(made, name);
    if (!it.value)
        it = (given){.value = value_of_block(l->c, library_block(l->c, absent, made->verb->where))};
    return even_paint(l, it, 0);
}

static void read_level(pass *made) {
    lowering *l = made->l;
    const node *at = tree_child(made->verb, NODE_AT)->child;
    made->within = as_box(l, give(l->c, made->in, at));
    if (made->within.min[1] != made->within.max[1])
        fail(l->c, "type", at->where, "the ground is levelled to one y, as in (0..15, -1, 0..15)");
    made->settings[0] = ground_paint(made, "fill", "DIRT");
    made->settings[1] = size_option(made, "blend", 0, SBC_MAX_BLEND);
    made->settings[2] = ground_paint(made, "top", "GRASS");
    stvm_box flat = possible_cells(&made->within);
    box_join(&l->w->made.footprint, &flat);
    if (!box_is_empty(&flat))
        note_hull(l, box_grow(flat, made->settings[1]->high), made->verb->where);
}

static void read_settings(pass *made, verb_id id) {
    lowering *l = made->l;
    if (id == VERB_REPLACE) {
        read_replace(made);
    } else if (id == VERB_DECAY) {
        made->settings[0] = as_chance(l->c, verb_subject(l, made->in, made->verb));
    } else if (id == VERB_RUIN) {
        read_ruin(made);
    } else if (id == VERB_OVERGROW) {
        const term *paint = loose_paint(made, verb_subject(l, made->in, made->verb), false);
        made->settings[0] = term_with(terms_of(l), SBC_MAX, paint, 0);
        made->settings[1] = chance_or(l, pass_option(made, "chance"), CERTAIN / 10);
        made->spread = SBC_OVERGROW_SPREAD;
    } else if (id == VERB_BLAST) {
        read_blast(made);
    } else if (id == VERB_FOUNDATION) {
        made->settings[0] = even_paint(l, verb_subject(l, made->in, made->verb), SBC_NO_PAINT);
        made->settings[1] = size_option(made, "skirt", 0, SBC_MAX_SKIRT);
        made->spread = made->settings[1]->high;
    } else {
        read_level(made);
    }
}

void lower_pass(lowering *l, const scope *in, const node *verb, verb_id id) {
    palette *colors = &l->palette;
    const node *within = find_pair(verb, "within");
    pass made = {.l = l, .in = in, .verb = verb};
    made.within = within ? as_box(l, give(l->c, in, within))
                         : constant_box(l, box_grow(cell_box(0, 0, 0), FAR_AWAY));
    for (int i = 0; i < SBC_PASS_SETTINGS; i++)
        made.settings[i] = number(l, 0);
    read_settings(&made, id);
    bool damages = id == VERB_DECAY || id == VERB_RUIN || id == VERB_BLAST;
    if (damages && !colors->first_damage.start)
        colors->first_damage = verb->where;
    if ((damages || id == VERB_LEVEL) && !colors->first_carving.start)
        colors->first_carving = verb->where;
    colors->uses_damaged_forms |= id == VERB_DECAY || id == VERB_BLAST;
    note_spread(l, made.spread);
    const term **s = made.settings;
    emit(l, SBC_PASS, NUMBERS((int32_t)(id - VERB_REPLACE)),
         VALUES(l->w->scope_start, draw_key(l->c, in->seed, verb->site), BOX_VALUES(made.within),
                s[0], s[1], s[2], s[3], s[4]));
}
