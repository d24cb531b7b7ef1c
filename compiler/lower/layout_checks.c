/* Finds, when compiling, the guarantees that no seed could meet and the connectors that cannot
 * dock. */
#include "compiler/lower/draft.h"
#include "compiler/support/sides.h"

typedef enum {
    DOCKS,
    WRONG_SIZE,
    WRONG_SIDE,
    WRONG_TYPE
} docking;

static bool may_equal(int32_t a, int32_t b) {
    return a == UNKNOWN || b == UNKNOWN || a == b;
}

static docking may_dock(const connector_fact *exit, const connector_fact *entrance) {
    const int32_t *a = exit->size, *b = entrance->size;
    if (exit->to != entrance->type)
        return WRONG_TYPE;
    if (exit->side == UNKNOWN || entrance->side == UNKNOWN)
        return DOCKS;
    if (exit->side > STVM_WEST || entrance->side > STVM_WEST) {
        if (entrance->side != opposite_side(exit->side))
            return WRONG_SIDE;
        return (may_equal(a[0], b[0]) && may_equal(a[2], b[2])) ||
                       (may_equal(a[0], b[2]) && may_equal(a[2], b[0]))
                   ? DOCKS
                   : WRONG_SIZE;
    }
    return may_equal(a[1], b[1]) &&
                   may_equal(a[2 - side_axis(exit->side)], b[2 - side_axis(entrance->side)])
               ? DOCKS
               : WRONG_SIZE;
}

bool can_dock(const connector_fact *exit, const connector_fact *entrance) {
    return may_dock(exit, entrance) == DOCKS;
}

typedef struct {
    docking result;
    const connector_fact *other;
} nearest_miss;

/* The best that one connector does against all the others, as an entrance and, if asked, as an
 * exit. */
static nearest_miss best_docking(layout_draft *draft, const room_draft *own,
                                 const connector_fact *fact, bool as_exit_too) {
    nearest_miss best = {WRONG_TYPE, NULL};
    for (size_t i = 0; i < draft->kinds.count && best.result != DOCKS; i++) {
        const room_draft *kind = &draft->kinds.items[i];
        /* A room can dock on its own kind only once one of them stands. */
        bool apart = kind == own && (own->count.high->high <= 1 || !own->is_used || !as_exit_too);
        for (size_t k = 0; k < kind->made.connectors.count && !apart; k++) {
            const connector_fact *other = &kind->made.connectors.items[k];
            docking in = kind->is_cap || !own->is_used ? WRONG_TYPE : may_dock(other, fact);
            docking out = as_exit_too && kind->is_used ? may_dock(fact, other) : WRONG_TYPE;
            docking result = in < out ? in : out;
            if (result < best.result || !best.other)
                best = (nearest_miss){result, other};
        }
        if (!spend(draft->l->c, (int64_t)kind->made.connectors.count / 8, fact->where))
            best.result = DOCKS;
    }
    return best;
}

static const char *face_size(checker *c, const connector_fact *fact) {
    const int32_t *size = fact->size;
    return fact->side > STVM_WEST ? arena_format(&c->values, "%d by %d", size[0], size[2])
                                  : arena_format(&c->values, "%d wide and %d high",
                                                 size[2 - side_axis(fact->side)], size[1]);
}

static void explain(checker *c, diagnostic *to, const connector_fact *fact, nearest_miss miss) {
    if (!miss.other)
        report_help(c->work, to, "no other room of the layout has a connector");
    else if (miss.result == WRONG_SIZE)
        report_note(c->work, to, miss.other->where, "this one is %s, and the one above is %s",
                    face_size(c, miss.other), face_size(c, fact));
    else if (miss.result == WRONG_SIDE)
        report_help(c->work, to, "none of its type faces the opposite way");
    else
        report_note(c->work, to, miss.other->where,
                    "this one has type \"%s\" and to \"%s\", and the one above has type \"%s\" and "
                    "to \"%s\"",
                    miss.other->type, miss.other->to, fact->type, fact->to);
}

static bool must_grow(const layout_draft *draft) {
    return draft->rooms.low->low > 1 ||
           (draft->trails.count && draft->trails.items[0].rooms.low->low > 1);
}

static void check_connectors(layout_draft *draft, const room_draft *kind, size_t start_count) {
    checker *c = draft->l->c;
    const connector_fact *facts = kind->made.connectors.items;
    bool only_start = kind->is_start && start_count == 1;
    bool needed = only_start ? must_grow(draft) || kind->count.low->low > 1
                             : kind->count.low->low > 0 && (!kind->is_start || must_grow(draft));
    bool any_docks = false;
    for (size_t i = 0; i < kind->made.connectors.count; i++)
        any_docks |= best_docking(draft, kind, &facts[i], kind->is_start).result == DOCKS;
    if (!kind->made.connectors.count && (needed || !kind->is_start)) {
        report(c->work, needed ? SEVERITY_ERROR : SEVERITY_WARNING, "cannot-dock", kind->where,
               "'%s' has no connector, so %s", kind->name,
               only_start ? "nothing can dock on it" : "it can never be placed");
        return;
    }
    for (size_t i = 0; i < kind->made.connectors.count; i++) {
        nearest_miss miss = best_docking(draft, kind, &facts[i], any_docks || kind->is_start);
        if (miss.result == DOCKS || (any_docks && (facts[i].rooms || facts[i].caps)))
            continue;
        diagnostic *found = report(
            c->work, needed && !any_docks ? SEVERITY_ERROR : SEVERITY_WARNING, "cannot-dock",
            facts[i].where, "this connector of '%s' cannot dock with any other in the layout '%s'",
            kind->name, draft->declared->name);
        if (found->remarks)
            continue;
        explain(c, found, &facts[i], miss);
        if (needed && !any_docks)
            report_note(c->work, found, kind->where, "so this can never be met");
    }
}

/* One inside a room is fine; one on the far wall from its side is a slip. */
static void check_sides(checker *c, const room_draft *kind) {
    const stvm_box *bounds = &kind->made.claim;
    for (size_t i = 0; i < kind->made.connectors.count; i++) {
        const connector_fact *fact = &kind->made.connectors.items[i];
        if (fact->side == UNKNOWN || fact->side > STVM_WEST || box_is_empty(&fact->box) ||
            fact->rooms)
            continue;
        int axis = side_axis(fact->side);
        bool at_low = fact->box.min[axis] == bounds->min[axis],
             at_high = fact->box.max[axis] == bounds->max[axis];
        if (at_low != at_high && at_low == (side_sign(fact->side) > 0))
            report_help(c->work,
                        report(c->work, SEVERITY_WARNING, "cannot-dock", fact->where,
                               "this connector faces into '%s' from its opposite wall", kind->name),
                        "a connector is named for the way out: did you mean '%s'?",
                        side_name(opposite_side(fact->side)));
    }
}

static span property_span(const layout_draft *draft, const char *name) {
    const node *found = find_pair(body_of(draft->declared), name);
    return found ? found->where : draft->declared->where;
}

typedef struct {
    int64_t fewest, most;
    span where; /* the most is set */
} room_limits;

static room_limits limits_of(const layout_draft *draft) {
    room_limits limits = {draft->rooms.low->low, draft->rooms.high->high,
                          property_span(draft, "rooms")};
    int64_t low = 0, high = 0;
    for (size_t i = 0; i < draft->trails.count; i++) {
        const trail_draft *trail = &draft->trails.items[i];
        low = clamp32(low + (int64_t)trail->count.low->low * trail->rooms.low->low, 0, INT32_MAX);
        high = clamp32(high + (int64_t)trail->count.high->high * trail->rooms.high->high, 0,
                       INT32_MAX);
    }
    for (int i = 0; draft->style == SBC_PLOTS && i < 4; i++) {
        const term *factor = i < 2 ? draft->grid[i] : draft->group[i - 2];
        low = clamp32((i ? low : 1) * factor->low, 0, INT32_MAX);
        high = clamp32((i ? high : 1) * factor->high, 0, INT32_MAX);
    }
    if (!high)
        return limits;
    span own =
        draft->trails.count ? draft->trails.items[0].line->where : property_span(draft, "grid");
    if (low > limits.most || high < limits.fewest)
        report_note(
            draft->l->c->work,
            fail(draft->l->c, "layout", limits.where, "the layout cannot have this many rooms"),
            own, "its %s make %lld..%lld", draft->trails.count ? "trunk and branches" : "plots",
            (long long)low, (long long)high);
    return (room_limits){low > limits.fewest ? low : limits.fewest,
                         high < limits.most ? high : limits.most,
                         high < limits.most ? own : limits.where};
}

static void check_counts(layout_draft *draft) {
    checker *c = draft->l->c;
    room_limits limits = limits_of(draft);
    long long owed = 0, possible = 0, most = limits.most;
    bool start_is_owed = draft->style == SBC_PLOTS;
    for (size_t i = 0; i < draft->kinds.count; i++)
        start_is_owed |=
            draft->kinds.items[i].is_start && draft->kinds.items[i].count.low->high > 0;
    for (size_t i = 0; i < draft->kinds.count; i++) {
        const room_draft *kind = &draft->kinds.items[i];
        int32_t count = kind->count.low->low, depth = kind->depth.low->low;
        possible += kind->is_cap ? 0 : kind->is_used ? kind->count.high->high : 1;
        owed += max32(count, 0);
        diagnostic *error = NULL;
        if (count > 0 && owed + !start_is_owed > most)
            error = fail(c, "layout", kind->where,
                         "the counts up to here need %lld rooms%s, but the layout has at most %lld",
                         owed + !start_is_owed, start_is_owed ? "" : " with the start", most);
        else if (count > 0 && depth >= most)
            error = fail(c, "layout", kind->where,
                         "a depth of %d needs %lld rooms, but the layout has at most %lld", depth,
                         depth + 1LL, most);
        if (error) {
            bool by_default = limits.where.start == draft->declared->where.start;
            report_note(c->work, error, limits.where,
                        by_default ? "with no 'rooms', a layout has 1..12" : "that is set here");
            return;
        }
        if (count > 0 && depth > draft->depth->high)
            report_note(c->work,
                        fail(c, "layout", kind->where,
                             "'%s' needs a depth of %d, but the layout goes only to %d", kind->name,
                             depth, draft->depth->high),
                        property_span(draft, "depth"), "that is set here");
    }
    if (possible < limits.fewest)
        fail(c, "layout", property_span(draft, "rooms"),
             "the layout needs %lld rooms, but the rooms' counts allow only %lld",
             (long long)limits.fewest, possible);
}

static void check_style(layout_draft *draft) {
    checker *c = draft->l->c;
    static const char *const plot_properties[] = {"grid", "group", "corridor",
                                                  "path", "fence", "share_walls"};
    if (draft->style == SBC_BRANCHING && !draft->trails.count)
        fail(c, "layout", property_span(draft, "style"),
             "a branching layout needs a trunk, as in: %s", verbs[VERB_TRUNK].example);
    if (draft->style != SBC_BRANCHING && draft->trails.count)
        fail(c, "layout", draft->trails.items[0].line->where, "a trunk needs 'style: branching'");
    for (size_t i = 0; i < COUNT_OF(plot_properties); i++) {
        const node *found = find_pair(body_of(draft->declared), plot_properties[i]);
        if (found && draft->style != SBC_PLOTS)
            fail(c, "layout", found->where, "'%s' needs 'style: plots'", plot_properties[i]);
        if (!found && !i && draft->style == SBC_PLOTS)
            fail(c, "layout", property_span(draft, "style"),
                 "plots need a grid, as in 'grid: (2, 3)'");
    }
}

void check_layout(layout_draft *draft) {
    checker *c = draft->l->c;
    size_t errors = c->work->error_count, start_count = 0;
    for (size_t i = 0; i < draft->kinds.count; i++)
        start_count += draft->kinds.items[i].is_start;
    if (!start_count)
        fail(c, "layout", draft->declared->where, "the layout '%s' has no rooms",
             draft->declared->name);
    check_style(draft);
    if (errors == c->work->error_count)
        check_counts(draft);
    for (size_t i = 0; i < draft->kinds.count; i++) {
        check_sides(c, &draft->kinds.items[i]);
        if (draft->style != SBC_PLOTS && draft->rooms.high->high > 1)
            check_connectors(draft, &draft->kinds.items[i], start_count);
    }
}
