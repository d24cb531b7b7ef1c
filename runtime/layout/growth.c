/* The styles `frontier` and `sprawl`: one grower with two queues.
 *
 * Growth runs by weight and chance for as long as that leaves space for the rooms still owed. Then
 * it steers: it places those, digging deeper or towards their connectors if need be, and reopens
 * openings that chance passed over. If it is stuck it takes back some rooms, more each time. */
#include "runtime/layout/state.h"

enum {
    SETBACKS_PER_RESTART = 6
};

typedef ARRAY(int32_t) opening_list;

typedef struct {
    layout *of;
    int32_t target;
    opening_list waiting; /* from `next` on */
    uint32_t next;
    opening_list passed_over;
    uint32_t queued; /* the openings before this have been in `waiting` */
    int32_t depth_reached;
    int32_t setbacks;
} grower;

static int32_t room_count(const grower *g) {
    return (int32_t)g->of->rooms.count;
}

static bool is_free(const grower *g, int32_t at) {
    return !g->of->openings.items[at].joined;
}

static void queue_new_openings(grower *g) {
    for (; g->queued < g->of->openings.count; g->queued++) {
        int32_t at = (int32_t)g->queued, depth = room_of(g->of, at)->depth;
        g->of->openings.items[at].full = false;
        if (is_free(g, at) && depth < g->of->deepest) {
            (void)ARRAY_PUSH(g->of->p->memory, g->waiting, at);
            g->depth_reached = max32(g->depth_reached, depth);
        }
    }
}

static int32_t take_at_random(layout *of, opening_list *list, uint32_t first) {
    int32_t *drawn = &list->items[first + (uint32_t)random_below(of, list->count - first)];
    int32_t at = *drawn;
    *drawn = list->items[--list->count];
    return at;
}

static outcome grow(grower *g, int32_t at, wish wanted) {
    outcome result = grow_at(g->of, at, &wanted);
    queue_new_openings(g);
    return result;
}

/* How many more openings the owed rooms use up than there are. */
static int32_t openings_lacking(const grower *g) {
    const layout *of = g->of;
    int64_t lacking = 2 * (room_count(g) - 1) - (int64_t)of->openings.count;
    for (int32_t i = 0; of->owed && i < of->kind_count; i++)
        lacking += (int64_t)max32(of->kinds[i].fewest - of->kinds[i].count, 0) *
                   (2 - of->kinds[i].sample->opening_count);
    return of->owed ? clamp32(lacking, 0, SBC_MAX_ROOMS) : 0;
}

/* The rooms that must still come: those owed, their antechambers, those on the way down to them,
 * and junctions to hang them on. */
static int32_t rooms_reserved(const grower *g) {
    const layout *of = g->of;
    int64_t reserved = of->owed + openings_lacking(g);
    int32_t descent = 0;
    for (int32_t i = 0; of->owed && i < of->kind_count; i++) {
        const room_kind *kind = &of->kinds[i];
        if (kind->count >= kind->fewest)
            continue;
        descent = max32(descent, kind->shallowest - 1 - g->depth_reached);
        reserved += kind->needs_antechamber ? kind->fewest - kind->count : 0;
    }
    return clamp32(reserved + descent, 0, UNLIMITED);
}

/* The more often growth has been stuck, the more it favours rooms with more ways on. */
static int32_t openings_favoured(grower *g) {
    if (!g->setbacks || room_count(g) + 1 >= g->target)
        return 0;
    int32_t roll = random_below(g->of, (uint32_t)g->setbacks + 2 * SETBACKS_PER_RESTART);
    return roll >= 2 * SETBACKS_PER_RESTART ? 3 : roll & 1 ? 2 : 0;
}

/* An owed room is tried at once where growth is about to pass its depth, or after a setback. */
static bool place_urgent_room(grower *g, int32_t at, bool last_opening) {
    layout *of = g->of;
    int32_t depth = room_of(of, at)->depth + 1;
    for (int32_t i = 0; of->owed && i < of->kind_count; i++) {
        const room_kind *kind = &of->kinds[i];
        bool urgent = depth == kind->deepest || (g->setbacks && next_random(of) & 1);
        if (kind->count < kind->fewest && urgent &&
            grow(g, at,
                 (wish){.only_kind = i + 1,
                        .must_grow = true,
                        .least_openings = last_opening ? 2 : 0}) == GREW)
            return true;
    }
    return false;
}

static void grow_by_weight(grower *g, int32_t at, bool must_grow) {
    layout *of = g->of;
    bool last_opening = g->waiting.count - g->next + g->passed_over.count == 0 &&
                        (room_count(g) + 1 < of->fewest || of->owed > 1);
    if (place_urgent_room(g, at, last_opening))
        return;
    for (int32_t least = max32(openings_favoured(g), last_opening ? 2 : 0); least > 1; least--) {
        if (grow(g, at, (wish){.least_openings = least, .must_grow = true}) == GREW)
            return;
    }
    outcome result = grow(g, at, (wish){.must_grow = must_grow});
    if (result == DECLINED)
        (void)ARRAY_PUSH(of->p->memory, g->passed_over, at);
    of->openings.items[at].full = result == NOTHING_FITS;
}

static void grow_by_chance(grower *g) {
    layout *of = g->of;
    while (g->next < g->waiting.count && g->target - room_count(g) > rooms_reserved(g) &&
           is_running(of)) {
        int32_t at = of->row->style == SBC_SPRAWL ? g->waiting.items[g->next++]
                                                  : take_at_random(of, &g->waiting, g->next);
        if (!is_free(g, at))
            continue;
        int32_t chance =
            room_of(of, at)->shape->connectors[of->openings.items[at].connector].chance;
        if (hash_chance(next_random(of), chance < 0 ? of->chance : chance))
            grow_by_weight(g, at, false);
        else
            (void)ARRAY_PUSH(of->p->memory, g->passed_over, at);
    }
}

static uint64_t exits_of(const shape *form) {
    uint64_t exits = 0;
    for (int32_t i = 0; i < form->connector_count; i++) {
        const shape_connector *exit = &form->connectors[i];
        exits |= docking_bit(exit->row->to, opposite_side(exit->side), &exit->box);
    }
    return exits;
}

/* Sets each kind's distance from one that has an opening for the goal. */
static void measure_distances(layout *of, int32_t goal) {
    uint64_t wanted = of->kinds[goal].sample->entrances;
    for (int32_t i = 0; i < of->kind_count; i++)
        of->kinds[i].distance = UNLIMITED;
    for (int32_t distance = 0; wanted && planner_spend(of->p, 4 * (uint64_t)of->kind_count);
         distance++) {
        uint64_t further = 0;
        for (int32_t i = 0; i < of->kind_count; i++) {
            room_kind *kind = &of->kinds[i];
            if (kind->distance == UNLIMITED && kind->sample->opening_count > 1 &&
                exits_of(kind->sample) & wanted) {
                kind->distance = distance;
                further |= kind->sample->entrances;
            }
        }
        wanted = further;
    }
}

/* The opening to dig on from: the deepest while the goal lies deeper, else the one of the kind
 * nearest to it, with ties drawn. */
static int32_t best_opening(grower *g, const room_kind *goal) {
    layout *of = g->of;
    int32_t best = NOWHERE;
    uint64_t best_score = 0;
    planner_spend(of->p, of->openings.count);
    for (int32_t at = 0; at < (int32_t)of->openings.count; at++) {
        const room *from = room_of(of, at);
        if (!is_free(g, at) || of->openings.items[at].full ||
            from->depth + 2 > min32(goal->deepest, of->deepest))
            continue;
        uint64_t nearness = 255 - (uint64_t)min32(of->kinds[from->kind].distance, 254);
        uint64_t score = (uint64_t)min32(from->depth, max32(goal->shallowest - 1, 0)) << 40 |
                         nearness << 32 | next_random(of);
        if (score > best_score) {
            best = at;
            best_score = score;
        }
    }
    return best;
}

static bool place_among(grower *g, int32_t kind, uint32_t first) {
    layout *of = g->of;
    uint32_t count = of->openings.count - first, start = (uint32_t)random_below(of, count);
    for (uint32_t i = 0; i < count && is_running(of); i++) {
        int32_t at = (int32_t)(first + (start + i) % count);
        if (is_free(g, at) && grow(g, at, (wish){.only_kind = kind + 1, .must_grow = true}) == GREW)
            return true;
    }
    return false;
}

/* Places a room with a way on: towards the goal's connectors once it is deep enough for them. */
static bool dig_on(grower *g, int32_t at, const room_kind *goal) {
    bool deep_enough = room_of(g->of, at)->depth + 2 >= goal->shallowest;
    wish onward = {.least_openings = 2,
                   .must_grow = true,
                   .leads_on = deep_enough,
                   .not_yet = !deep_enough && goal->needs_antechamber};
    if (grow(g, at, onward) == GREW)
        return true;
    return grow(g, at, (wish){.least_openings = 2, .must_grow = true}) == GREW;
}

/* Adds a junction at any free opening. */
static bool widen(grower *g) {
    layout *of = g->of;
    uint32_t count = of->openings.count, start = (uint32_t)random_below(of, count);
    for (uint32_t i = 0; i < count && of->most - room_count(g) > of->owed && is_running(of); i++) {
        int32_t at = (int32_t)((start + i) % count);
        if (is_free(g, at) && grow(g, at, (wish){.least_openings = 3, .must_grow = true}) == GREW)
            return true;
    }
    return false;
}

static bool place_owed_room(grower *g, int32_t kind) {
    layout *of = g->of;
    const room_kind *goal = &of->kinds[kind];
    int32_t had = goal->count,
            patience = min32(goal->shallowest, SBC_MAX_ROOMS) + of->kind_count + 16;
    if ((openings_lacking(g) && widen(g)) || place_among(g, kind, 0))
        return true;
    measure_distances(of, kind);
    while (goal->count == had && of->most - room_count(g) > of->owed && patience &&
           is_running(of)) {
        int32_t at = best_opening(g, goal);
        uint32_t first_new = of->openings.count;
        if (at == NOWHERE)
            break;
        if (dig_on(g, at, goal)) {
            patience--;
            if (goal->count == had)
                place_among(g, kind, first_new);
        } else {
            of->openings.items[at].full = true;
        }
    }
    return goal->count > had;
}

/* Rooms with a way on go first, since dead ends use openings up. */
static int32_t next_owed_kind(const layout *of) {
    for (int32_t i = 0; i < of->kind_count; i++) {
        const room_kind *kind = &of->kinds[i];
        if (kind->count < kind->fewest && kind->sample->opening_count > 1)
            return i;
    }
    return first_owed_kind(of);
}

/* False when stuck, with the kind that could not be placed, or NOWHERE for too few rooms. */
static bool grow_until_stuck(grower *g, int32_t *unmet) {
    layout *of = g->of;
    while (is_running(of)) {
        grow_by_chance(g);
        *unmet = next_owed_kind(of);
        if (*unmet != NOWHERE) {
            if (room_count(g) >= of->most || !place_owed_room(g, *unmet))
                return false;
        } else if (room_count(g) < g->target && g->next < g->waiting.count) {
            continue;
        } else if (room_count(g) >= of->fewest) {
            return true;
        } else if (!g->passed_over.count) {
            return false;
        } else {
            int32_t at = take_at_random(of, &g->passed_over, 0);
            if (is_free(g, at))
                grow_by_weight(g, at, true);
        }
    }
    return false;
}

static void take_back(grower *g) {
    layout *of = g->of;
    int32_t since_restart = ++g->setbacks % SETBACKS_PER_RESTART;
    uint32_t undone =
        (of->rooms.count >> (SETBACKS_PER_RESTART - since_restart)) + (uint32_t)since_restart;
    take_back_to(of, undone < of->rooms.count ? of->rooms.count - undone : 0);
    if (!since_restart)
        take_back_to(of, 0);
    planner_spend(of->p, of->openings.count);
}

/* Finds the required kinds that only one other kind has an opening for. If there are no more of
 * that kind than are needed, they must all lie one join short of the required one's depth. */
static void find_antechambers(layout *of) {
    for (int32_t i = 0; i < of->kind_count; i++) {
        room_kind *goal = &of->kinds[i], *host = NULL;
        int32_t hosts = 0, passages = 0;
        for (int32_t k = 0; goal->fewest && k < of->kind_count && planner_spend(of->p, 4); k++) {
            bool hosting = k != i && exits_of(of->kinds[k].sample) & goal->sample->entrances;
            passages += k != i && of->kinds[k].sample->opening_count > 1;
            hosts += hosting;
            host = hosting ? &of->kinds[k] : host;
        }
        goal->needs_antechamber = hosts == 1 && passages > 1;
        if (!goal->needs_antechamber || host->most > goal->fewest ||
            host->sample->opening_count != 2 ||
            !(host->row->flags & goal->row->flags & SBC_ONE_SHAPE))
            continue;
        host->shallowest = max32(host->shallowest, goal->shallowest - 1);
        host->deepest = min32(host->deepest, max32(goal->deepest, 1) - 1);
        goal->needs_antechamber = !host->fewest;
    }
}

bool grow_freely(layout *of) {
    find_antechambers(of);
    grower g = {.of = of};
    g.target =
        of->most == UNLIMITED ? SBC_MAX_ROOMS : hash_between(next_random(of), of->fewest, of->most);
    bool met = false, started = true;
    int32_t unmet = NOWHERE;
    for (uint64_t first_tries = 0; !met && is_running(of) && has_tries_left(of, first_tries);) {
        g.waiting.count = g.next = g.passed_over.count = g.queued = 0;
        g.depth_reached = 0;
        started = of->rooms.count || place_start(of);
        queue_new_openings(&g);
        met = started && grow_until_stuck(&g, &unmet);
        first_tries = first_tries ? first_tries : of->tries + 1;
        if (!met)
            take_back(&g);
        of->tries += 4;
    }
    heap_release(of->p->memory, g.waiting.items);
    heap_release(of->p->memory, g.passed_over.items);
    if (!met && !started)
        fail_layout(of, "no start room can stand there", NOWHERE);
    else if (!met)
        fail_count(of, unmet);
    return met;
}
