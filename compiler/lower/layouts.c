/* Lowers a layout to the tables that the runtime's planner reads. All its functions take the same
 * parameters: a room's seed, the layout's seed, then the layout's own. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lower/draft.h"

enum {
    DEFAULT_MOST_ROOMS = 12,
    DEFAULT_RADIUS = 128,
    DEFAULT_CORRIDOR = 3
};

void add_layout_line(lowering *l, const scope *in, const node *verb) {
    if (l->doubt != l->w->layout_doubt)
        fail(l->c, "not-constant", verb->where,
             "a layout's lines must be known when compiling; use 'when' or 'weight' instead");
    else
        VECTOR_PUSH(l->w->layout->lines, (layout_line){verb, *in});
}

static given property(layout_draft *draft, const char *name) {
    return option(draft->l, &draft->in, body_of(draft->declared), properties[DECLARE_LAYOUT], name);
}

static sbc_amount amount(layout_draft *draft, const term *computed) {
    return amount_of(draft->l, computed, draft->declared->name);
}

static term_range range_or(lowering *l, given it, int32_t low, int32_t high) {
    if (!it.value)
        return (term_range){number(l, low), number(l, high)};
    term_range range = as_range(l->c, it, VALUE_INTEGER, false);
    if (range.high->high < range.low->low || range.low->high < 0)
        fail(l->c, "layout", it.where, "this range is empty or negative, so it can never be met");
    else if (range.low->low > SBC_MAX_ROOMS)
        fail(l->c, "limit", it.where, "this is past the limit of %d rooms", SBC_MAX_ROOMS);
    return range;
}

/* A bit for each transform that a room may take. */
static int possible_transforms(lowering *l, given turn, given mirror) {
    int allowed = 0;
    bool several =
        turn.value && (turn.value->kind == VALUE_TUPLE || turn.value->kind == VALUE_CHOICE);
    for (uint32_t i = 0; i < (several ? turn.value->count : 1); i++) {
        const term *turns =
            turn.value ? transform_of(l, several ? given_item(turn, i) : turn, (given){0}) : NULL;
        allowed |= turns && is_constant(turns) ? 1 << turns->number : 15;
    }
    int32_t axis =
        mirror.value ? known(l->c, as_word(l->c, mirror, "x z any", 3), mirror.where) : 3;
    int half_turned = (allowed << 2 | allowed >> 2) & 15;
    return (axis >= 2 ? allowed : 0) | (axis == 0 || axis == 2 ? allowed << MIRRORED : 0) |
           (axis == 1 || axis == 2 ? half_turned << MIRRORED : 0);
}

static void read_room_options(layout_draft *draft, room_draft *kind, const scope *in) {
    lowering *l = draft->l;
    const option_spec *options = verbs[VERB_ROOM].options;
    const node *line = kind->line;
    scope at_room = *in;
    at_room.in_cond = true;
    given when = option(l, &at_room, line, options, "when"),
          turn = option(l, in, line, options, "turn");
    kind->weight = integer_or(l, option(l, &at_room, line, options, "weight"), 1);
    kind->count = range_or(l, option(l, in, line, options, "count"), 0, INT32_MAX);
    kind->depth = range_or(l, option(l, in, line, options, "depth"), 0, INT32_MAX);
    if (kind->is_cap && kind->count.low->high > 0)
        fail(l->c, "layout", kind->where,
             "a cap's count cannot be guaranteed: start the range at 0, or make it a room");
    sbc_kind *row = &kind->row;
    row->transforms = possible_transforms(l, turn, option(l, in, line, options, "mirror"));
    row->flags = flag_or(l, option(l, in, line, options, "no_repeat"), false) ? SBC_NO_REPEAT : 0;
    row->flags |= flag_or(l, option(l, in, line, options, "ground"), false) ? SBC_ON_GROUND : 0;
    row->when = amount(draft, when.value ? as_boolean(l->c, when) : number(l, 1));
    row->fewest = amount(draft, kind->count.low);
    row->most = amount(draft, kind->count.high);
    row->shallowest = amount(draft, kind->depth.low);
    row->deepest = amount(draft, kind->depth.high);
    row->penalty = amount(draft, integer_or(l, option(l, in, line, options, "repeat_penalty"), 0));
}

/* Returns its index, or ABSENT after an error. */
static int32_t add_kind(layout_draft *draft, given piece, const layout_line *line, bool is_cap) {
    lowering *l = draft->l;
    piece.seed = any_value_in(l, 0);
    const value *typical = typical_value(decide(l->c, piece));
    if (typical->kind != VALUE_PIECE) {
        mismatch(l->c, piece.where, "a piece", typical);
        return ABSENT;
    }
    room_draft kind = {.piece = piece.value,
                       .name = ((const declaration *)typical->subject)->name,
                       .line = line ? line->verb : NULL,
                       .where = line ? line->verb->where : piece.where,
                       .is_cap = is_cap};
    read_room_options(draft, &kind, line ? &line->in : &draft->in);
    writer w;
    begin_function(l, &w, l->w->code.parameters);
    placement here = at_origin(l, piece.seed, piece.where);
    place_value(l, piece, &here);
    kind.row.body = end_function(l, kind.name, NULL);
    kind.row.piece = image_string(&l->c->out, kind.name);
    kind.made = w.made;
    if (w.made.unbounded_layout.start)
        report_help(
            l->c->work,
            fail(l->c, "layout", kind.where,
                 "the room '%s' holds a layout, whose rooms would run into its neighbours",
                 kind.name),
            "give the room 'bounds' that hold it, and the inner layout a 'radius' to match");
    if (!w.made.varies && !memcmp(&w.made.claim, &w.made.certain, sizeof(stvm_box)))
        kind.row.flags |= SBC_ONE_SHAPE;
    VECTOR_PUSH(draft->kinds, kind);
    return (int32_t)draft->kinds.count - 1;
}

/* The kind with these very arguments; else, for a bare name, that of the piece's line; else a new
 * one. */
static int32_t kind_for(layout_draft *draft, given piece, bool is_cap) {
    for (int by_name = 0; by_name < 2; by_name++) {
        for (size_t i = 0; i < draft->kinds.count && spend(draft->l->c, 1, piece.where); i++) {
            const room_draft *kind = &draft->kinds.items[i];
            if (kind->is_cap == is_cap && kind->piece->subject == piece.value->subject &&
                (by_name ? kind->line && !piece.value->count
                         : values_equal(kind->piece, piece.value)))
                return (int32_t)i;
        }
    }
    return add_kind(draft, piece, NULL, is_cap);
}

static void offer(layout_draft *draft, size_t pool_index, int32_t kind, const term *weight) {
    if (kind != ABSENT) {
        draft->kinds.items[kind].is_start |= pool_index == SBC_POOL_START;
        draft->kinds.items[kind].is_used |= pool_index != SBC_POOL_START;
    }
    sbc_offer row = {kind, amount(draft, weight)};
    VECTOR_PUSH(draft->pools.items[pool_index].offers, row);
}

/* A choice's weights replace the rooms' own. `weight` is NULL where none has been met; `gate` is 0
 * where a condition leaves the rooms out. */
static void offer_all(layout_draft *draft, size_t pool_index, given rooms, bool of_caps,
                      const term *weight, const term *gate) {
    lowering *l = draft->l;
    term_pool *terms = terms_of(l);
    const value *v = rooms.value = resolve_role(l->c, rooms.value);
    if (v->kind == VALUE_PIECE || v->kind == VALUE_NONE) {
        int32_t kind = v->kind == VALUE_NONE ? ABSENT : kind_for(draft, rooms, of_caps);
        bool own = kind != ABSENT && pool_index != SBC_POOL_START;
        weight = weight ? weight : own ? draft->kinds.items[kind].weight : number(l, 1);
        offer(draft, pool_index, kind, term_select(terms, gate, weight, number(l, 0)));
    } else if (v->kind == VALUE_CHOICE && weight) {
        fail(l->c, "layout", rooms.where, "a choice of rooms cannot hold another choice");
    } else if ((v->kind == VALUE_TUPLE || v->terms) && descend(l->c, rooms.where)) {
        for (uint32_t i = 0; i < v->count; i++)
            offer_all(draft, pool_index, given_item(rooms, i), of_caps,
                      v->kind == VALUE_CHOICE ? v->terms[i] : weight,
                      v->kind == VALUE_CASES ? term_and(terms, gate, v->terms[i]) : gate);
        l->c->descents--;
    } else {
        mismatch(l->c, rooms.where, "a room or a choice of rooms", v);
    }
}

/* Returns its id. */
static int32_t use_pool(layout_draft *draft, const pool *used) {
    if (!used)
        return ABSENT;
    for (size_t i = 0; i < draft->pools.count; i++) {
        if (draft->pools.items[i].id == used->id)
            return used->id;
    }
    VECTOR_PUSH(draft->pools, (pool_draft){.id = used->id});
    offer_all(draft, draft->pools.count - 1, used->rooms, used->of_caps, NULL, number(draft->l, 1));
    return used->id;
}

static void read_rooms(layout_draft *draft) {
    lowering *l = draft->l;
    given start = property(draft, "start");
    for (int32_t id = 0; id < SBC_FIXED_POOLS; id++)
        VECTOR_PUSH(draft->pools, (pool_draft){.id = id});
    for (size_t i = 0; i < draft->lines.count; i++) {
        const layout_line *line = &draft->lines.items[i];
        bool is_cap = is_verb(line->verb, VERB_CAP);
        if (!is_cap && !is_verb(line->verb, VERB_ROOM))
            continue;
        scope for_each_room = line->in;
        for_each_room.seed = any_value_in(l, 0);
        int32_t kind = add_kind(draft, verb_subject(l, &for_each_room, line->verb), line, is_cap);
        if (kind == ABSENT)
            continue;
        offer(draft, is_cap ? SBC_POOL_CAPS : SBC_POOL_ROOMS, kind,
              draft->kinds.items[kind].weight);
        if (!is_cap && !start.value)
            offer(draft, SBC_POOL_START, kind, draft->kinds.items[kind].weight);
    }
    if (start.value)
        offer_all(draft, SBC_POOL_START, start, false, NULL, number(l, 1));
}

static void read_trail(layout_draft *draft, const layout_line *line) {
    lowering *l = draft->l;
    const node *verb = line->verb;
    trail_draft trail = {.line = verb};
    given end = verb_option(l, &line->in, verb, "end"),
          rooms = verb_option(l, &line->in, verb, "rooms");
    trail.count = range_or(l, verb_option(l, &line->in, verb, "count"), 1, 1);
    trail.rooms = is_verb(verb, VERB_TRUNK) ? range_or(l, rooms, 4, 8) : range_or(l, rooms, 1, 3);
    trail.row.fewest = amount(draft, trail.count.low);
    trail.row.most = amount(draft, trail.count.high);
    trail.row.shortest = amount(draft, trail.rooms.low);
    trail.row.longest = amount(draft, trail.rooms.high);
    trail.row.straightness =
        amount(draft, chance_or(l, verb_option(l, &line->in, verb, "straightness"), CERTAIN / 2));
    trail.row.pool = use_pool(draft, pool_of(l, verb_option(l, &line->in, verb, "only"), false));
    /* An end is placed whatever its own weight. */
    if (end.value && end.value->kind == VALUE_PIECE)
        end.value = even_choice(
            l->c,
            &(value){.count = 1, .items = arena_copy(&l->c->values, &end.value, sizeof end.value)});
    trail.row.end = use_pool(draft, pool_of(l, end, false));
    VECTOR_PUSH(draft->trails, trail);
}

static void read_trails(layout_draft *draft) {
    for (verb_id id = VERB_TRUNK; id <= VERB_BRANCH; id++) {
        for (size_t i = 0; i < draft->lines.count; i++) {
            const layout_line *line = &draft->lines.items[i];
            if (!is_verb(line->verb, id))
                continue;
            if ((id == VERB_TRUNK) == (draft->trails.count > 0))
                fail(draft->l->c, "layout", line->verb->where,
                     id == VERB_TRUNK ? "a layout has one trunk"
                                      : "a branch needs a trunk to start from");
            read_trail(draft, line);
        }
    }
}

static void read_pair(layout_draft *draft, const char *name, const term *pair[2]) {
    checker *c = draft->l->c;
    given it = property(draft, name);
    it = it.value ? as_tuple(c, it, 2, "a count along x and z, as in (2, 3)") : it;
    for (uint32_t i = 0; i < 2; i++) {
        pair[i] = it.value ? as_integer(c, given_item(it, i)) : number(draft->l, 1);
        if (pair[i]->high < 1)
            fail(c, "range", it.where, "these counts must be 1 or more");
    }
}

static sbc_amount paint_property(layout_draft *draft, const char *name, int32_t if_none) {
    given it = property(draft, name);
    return amount(draft, it.value && it.value->kind == VALUE_NONE
                             ? number(draft->l, if_none)
                             : even_paint(draft->l, it, SBC_NO_PAINT));
}

static void read_properties(layout_draft *draft, sbc_layout *row) {
    lowering *l = draft->l;
    given style = property(draft, "style"), depth = property(draft, "depth");
    bool has_grid = find_pair(body_of(draft->declared), "grid");
    row->style =
        style.value
            ? known(l->c, as_word(l->c, style, "frontier sprawl branching plots", -1), style.where)
        : draft->trails.count ? SBC_BRANCHING
        : has_grid            ? SBC_PLOTS
                              : SBC_FRONTIER;
    draft->style = row->style;
    draft->rooms =
        range_or(l, property(draft, "rooms"), 1,
                 depth.value || draft->trails.count || has_grid ? INT32_MAX : DEFAULT_MOST_ROOMS);
    draft->depth = integer_or(l, depth, INT32_MAX);
    draft->radius = integer_or(l, property(draft, "radius"),
                               draft->style == SBC_PLOTS ? SBC_MAX_REACH : DEFAULT_RADIUS);
    draft->corridor = integer_or(l, property(draft, "corridor"), DEFAULT_CORRIDOR);
    read_pair(draft, "grid", draft->grid);
    read_pair(draft, "group", draft->group);
    row->fewest = amount(draft, draft->rooms.low);
    row->most = amount(draft, draft->rooms.high);
    row->depth = amount(draft, draft->depth);
    row->radius = amount(draft, draft->radius);
    row->chance = amount(draft, chance_or(l, property(draft, "chance"), CERTAIN));
    row->loops = amount(draft, chance_or(l, property(draft, "loops"), CERTAIN));
    row->seal = paint_property(draft, "seal", SBC_AS_DRAWN);
    row->surround = paint_property(draft, "surround", SBC_NO_PAINT);
    row->grid_x = amount(draft, draft->grid[0]);
    row->grid_z = amount(draft, draft->grid[1]);
    row->group_x = amount(draft, draft->group[0]);
    row->group_z = amount(draft, draft->group[1]);
    row->corridor = amount(draft, draft->corridor);
    row->path = paint_property(draft, "path", SBC_NO_PAINT);
    row->fence = paint_property(draft, "fence", SBC_NO_PAINT);
    row->share_walls = flag_or(l, property(draft, "share_walls"), false);
}

static int32_t widest(const stvm_box *box) {
    return box_is_empty(box) ? 1 : max32(box_size(box, AXIS_X), box_size(box, AXIS_Z));
}

/* How far what a room draws may stick out of its bounds. */
static int32_t overhang(const room_draft *kind) {
    const stvm_box *hull = &kind->made.hull, *least = &kind->made.certain;
    if (box_is_empty(hull) || box_is_empty(least))
        return widest(hull) + reach_of(hull);
    int32_t furthest = 0;
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += 2)
        furthest = max32(furthest, max32(least->min[axis] - hull->min[axis],
                                         hull->max[axis] - least->max[axis]));
    return furthest;
}

static int64_t most_joins(const layout_draft *draft) {
    int32_t joins = min32(draft->depth->high, draft->rooms.high->high), longest_branch = 0;
    for (size_t i = 1; i < draft->trails.count; i++)
        longest_branch = max32(longest_branch, draft->trails.items[i].rooms.high->high);
    if (draft->style == SBC_BRANCHING && draft->trails.count)
        joins =
            clamp32((int64_t)longest_branch + draft->trails.items[0].rooms.high->high, 0, joins);
    return joins + 1LL;
}

static void prove_reach(layout_draft *draft, sbc_layout *row) {
    lowering *l = draft->l;
    stvm_box start = no_box(), grown;
    int32_t largest = 1, sticking_out = 1;
    span where = draft->declared->where;
    for (size_t i = 0; i < draft->kinds.count; i++) {
        const room_draft *kind = &draft->kinds.items[i];
        largest = max32(largest, widest(&kind->made.claim));
        row->plot =
            kind->is_cap ? row->plot : clamp32(widest(&kind->made.claim), row->plot, SBC_MAX_REACH);
        sticking_out = max32(sticking_out, overhang(kind));
        where = overhang(kind) > SBC_MAX_REACH ? kind->made.furthest : where;
        if (kind->is_start)
            box_join(&start, &kind->made.claim);
    }
    if (draft->style == SBC_PLOTS) {
        start = cell_box(0, 0, 0);
        for (int i = 0; i < 2; i++) {
            int64_t corridor = max32(draft->corridor->high, 0),
                    pitch = max32(row->plot - row->share_walls, 1);
            int64_t group =
                clamp32(row->plot + (draft->group[i]->high - 1LL) * pitch + corridor, 0, FAR_AWAY);
            start.max[2 * i] = clamp32(draft->grid[i]->high * group + corridor + 1, 0, FAR_AWAY);
        }
        grown = start;
    } else {
        int32_t furthest = clamp32(reach_of(&start) + most_joins(draft) * largest, 0,
                                   clamp32(draft->radius->high, 0, FAR_AWAY));
        grown = box_grow(cell_box(0, 0, 0), furthest);
    }
    l->w->made.unbounded_layout = draft->declared->where;
    box_join(&l->w->made.footprint, &start);
    box_join(&l->w->made.claim, &start);
    note_hull(l, box_grow(grown, sticking_out), where);
}

static int by_id(const void *a, const void *b) {
    return ((const pool_draft *)a)->id - ((const pool_draft *)b)->id;
}

static void write_layout(layout_draft *draft, sbc_layout *row) {
    lowering *l = draft->l;
    image *out = &l->c->out;
    row->name = image_string(out, draft->declared->name);
    row->kinds = (sbc_list){IMAGE_COUNT(out, kinds), (int32_t)draft->kinds.count};
    row->pools = (sbc_list){IMAGE_COUNT(out, pools), (int32_t)draft->pools.count};
    row->trails = (sbc_list){IMAGE_COUNT(out, trails), (int32_t)draft->trails.count};
    for (size_t i = 0; i < draft->kinds.count; i++)
        IMAGE_ADD(out, kinds, draft->kinds.items[i].row);
    qsort(draft->pools.items, draft->pools.count, sizeof *draft->pools.items, by_id);
    for (size_t i = 0; i < draft->pools.count; i++) {
        const pool_draft *each = &draft->pools.items[i];
        IMAGE_ADD(out, pools,
                  (sbc_pool){each->id, image_add(out, SBC_TABLE_offers, each->offers.items,
                                                 each->offers.count)});
    }
    for (size_t i = 0; i < draft->trails.count; i++)
        IMAGE_ADD(out, trails, draft->trails.items[i].row);
    term_list arguments = {0};
    for (int32_t i = 0; i < l->w->code.parameters; i++)
        VECTOR_PUSH(arguments, any_value_in(l, i));
    emit(l, SBC_LAYOUT, NUMBERS(IMAGE_ADD(out, layouts, *row)), arguments.items, arguments.count);
    free(arguments.items);
}

static void draft_free(layout_draft *draft) {
    for (size_t i = 0; i < draft->kinds.count; i++)
        free(draft->kinds.items[i].made.connectors.items);
    for (size_t i = 0; i < draft->pools.count; i++)
        free(draft->pools.items[i].offers.items);
    free(draft->lines.items);
    free(draft->kinds.items);
    free(draft->trails.items);
    free(draft->pools.items);
}

void lower_layout(lowering *l, const scope *in, const declaration *layout) {
    size_t errors = l->c->work->error_count;
    layout_draft draft = {
        .l = l, .declared = layout, .in = with_definitions(l, *in, body_of(layout))};
    sbc_layout row = {0};
    l->w->layout = &draft;
    l->w->layout_doubt = l->doubt;
    lower_body(l, *in, body_of(layout));
    l->w->layout = NULL;
    /* Whether a room is built at all is decided at run time. */
    l->doubt++;
    read_rooms(&draft);
    read_trails(&draft);
    /* Pools add kinds, whose connectors may name more pools. */
    for (size_t i = 0; i < draft.kinds.count && !l->c->halted; i++) {
        for (size_t k = 0; k < draft.kinds.items[i].made.connectors.count; k++) {
            connector_fact fact = draft.kinds.items[i].made.connectors.items[k];
            use_pool(&draft, fact.rooms);
            use_pool(&draft, fact.caps);
        }
    }
    l->doubt--;
    read_properties(&draft, &row);
    if (errors == l->c->work->error_count && !l->c->halted)
        check_layout(&draft);
    OBSERVE(l->c, layout, l->c, &draft);
    prove_reach(&draft, &row);
    write_layout(&draft, &row);
    draft_free(&draft);
}
