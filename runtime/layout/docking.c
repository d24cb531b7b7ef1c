/* Fits rooms to openings: the start, growth, loops and caps. */
#include "runtime/layout/state.h"

/* The cells just beyond an opening, which the opening of a docked room ends in. */
ALWAYS_INLINE stvm_box beyond(const opening *at) {
    stvm_box box;
    FOR_AXES (axis) {
        int step = side_step(at->side, axis);
        box.min[axis] = step > 0 ? at->box.max[axis] + 1 : at->box.min[axis] + step;
        box.max[axis] = step < 0 ? at->box.min[axis] - 1 : at->box.max[axis] + step;
    }
    return box;
}

static bool same_face(const stvm_box *a, const stvm_box *b, int side) {
    bool same = true;
    FOR_AXES (axis)
        same &= side_step(side, axis) || box_size(a, axis) == box_size(b, axis);
    return same;
}

static bool facings_agree(int a, int a_transform, int b, int b_transform) {
    return a == STVM_NO_SIDE || b == STVM_NO_SIDE ||
           transform_side(a_transform, a) == transform_side(b_transform, b);
}

static int32_t touching_own_kind(layout *of, const room *tried) {
    stvm_box space = room_space(of, tried), around = box_grow(space, 1);
    find_rooms(of, &around);
    int32_t count = 0;
    for (uint32_t i = 0; i < of->found.count; i++) {
        const room *other = &of->rooms.items[of->found.items[i]];
        stvm_box theirs = room_space(of, other);
        int apart = 0; /* on two axes or more, they meet only at an edge */
        FOR_AXES (axis)
            apart += theirs.max[axis] < space.min[axis] || theirs.min[axis] > space.max[axis];
        count +=
            apart <= 1 && of->kinds[other->kind].row->piece == of->kinds[tried->kind].row->piece;
    }
    return count;
}

/* `when` reads the terrain at the room's own origin, with the room as its footprint. */
static bool condition_holds(layout *of, const room *tried) {
    sbc_amount when = of->kinds[tried->kind].row->when;
    if (when.function < 0)
        return when.constant;
    planner *p = of->p;
    site outer = p->site;
    p->at = frame_within(p, tried->at.origin, tried->at.transform);
    p->site = (site){.origin = {p->at.origin[0], p->at.origin[1], p->at.origin[2]},
                     .footprint = box_with_y(frame_box(&of->at, tried->box), 0, 0)};
    bool holds = setting(of, when);
    p->site = outer;
    p->at = of->at;
    return holds;
}

static bool blocked(layout *of, int32_t kind, blocker by) {
    of->kinds[kind].blocked[by]++;
    return false;
}

bool room_may_stand(layout *of, const room *tried) {
    if (!box_contains(&of->limits, &tried->box))
        return blocked(of, tried->kind, BLOCKED_BY_RADIUS);
    if (of->kinds[tried->kind].row->flags & SBC_NO_REPEAT && touching_own_kind(of, tried))
        return blocked(of, tried->kind, BLOCKED_BY_REPEAT);
    return condition_holds(of, tried) || blocked(of, tried->kind, BLOCKED_BY_CONDITION);
}

void stand_on_ground(layout *of, room *tried, const stvm_box *entrance) {
    stvm_box cells = frame_box(&tried->at, *entrance);
    int32_t x = cells.min[0] + (box_size(&cells, AXIS_X) - 1) / 2;
    int32_t z = cells.min[2] + (box_size(&cells, AXIS_Z) - 1) / 2;
    tried->at.origin[1] += read_column(of->p, SBC_GROUND, x, z) - cells.min[1];
    tried->box = frame_box(&tried->at, tried->shape->bounds);
}

room new_room(layout *of, int32_t kind, int32_t parent) {
    room made = {.seed = next_random(of),
                 .kind = kind,
                 .depth = of->p->room_depth,
                 .parent = parent,
                 .container = NOWHERE};
    made.shape = of->kinds[kind].row->flags & SBC_ONE_SHAPE ? of->kinds[kind].sample
                                                            : measure_room(of, kind, made.seed);
    of->tries++;
    return made;
}

bool place_start(layout *of) {
    take_back_to(of, 0);
    set_room_variables(of, NOWHERE);
    lottery starts = open_lottery(of, SBC_POOL_START, 0, 0, &(wish){.must_grow = true});
    for (ticket *drawn; (drawn = draw_ticket(of, &starts)); strike_out(&starts, drawn)) {
        room start = new_room(of, drawn->kind, NOWHERE);
        if (!start.shape)
            return false;
        start.box = start.shape->bounds;
        if (room_may_stand(of, &start))
            return add_room(of, start) != NOWHERE;
    }
    return false;
}

typedef struct {
    int32_t opening, connector; /* the parent's */
    opening at;
    const shape_connector *from;
    int parent_transform;
    int32_t container;
} dock;

/* Whether the room fits with this connector of its own and this transform. */
static bool fits_at(layout *of, const dock *to, room *tried, const shape_connector *entrance,
                    int transform) {
    int side = to->at.side;
    stvm_box face = transform_box(transform, entrance->box), target = beyond(&to->at);
    if (!same_face(&face, &target, side) ||
        (side > STVM_WEST &&
         !facings_agree(to->from->facing, to->parent_transform, entrance->facing, transform)))
        return blocked(of, tried->kind, BLOCKED_BY_CONNECTORS);
    tried->at.transform = transform;
    FOR_AXES (axis)
        tried->at.origin[axis] = side_step(side, axis) < 0 ? target.max[axis] - face.max[axis]
                                                           : target.min[axis] - face.min[axis];
    tried->box = frame_box(&tried->at, tried->shape->bounds);
    stvm_box space = room_space(of, tried);
    if (to->container != NOWHERE) {
        stvm_box outer = room_space(of, &of->rooms.items[to->container]);
        if (!box_contains(&outer, &tried->box))
            return blocked(of, tried->kind, BLOCKED_BY_ROOM);
    }
    if (is_occupied(of, &space, to->container))
        return blocked(of, tried->kind, BLOCKED_BY_ROOM);
    if (stands_on_ground(of, tried->kind) && side <= STVM_WEST)
        stand_on_ground(of, tried, &entrance->box);
    return room_may_stand(of, tried);
}

/* A bit for each transform that takes one side to the other. */
static int transforms_between(int from, int to) {
    if (from > STVM_WEST || to > STVM_WEST)
        return from == to ? (1 << TRANSFORM_COUNT) - 1 : 0;
    return 1 << ((to - from) & 3) | 1 << (MIRRORED + ((to + from) & 3));
}

/* Tries the room's connectors and transforms in random order. Returns the one that fits, or NULL.
 */
static const shape_connector *fit_room(layout *of, const dock *to, room *tried) {
    const shape *form = tried->shape;
    scratch_mark mark = of->p->memory->top;
    int32_t *ways = SCRATCH(of->p->memory, int32_t, form->connector_count * TRANSFORM_COUNT);
    uint32_t count = 0;
    int allowed = of->kinds[tried->kind].row->transforms, facing_back = opposite_side(to->at.side);
    for (int32_t i = 0; ways && i < form->connector_count; i++) {
        const shape_connector *entrance = &form->connectors[i];
        if (entrance->row->type != to->from->row->to)
            continue;
        for (int fitting = allowed & transforms_between(entrance->side, facing_back); fitting;
             fitting &= fitting - 1)
            ways[count++] = i * TRANSFORM_COUNT + __builtin_ctz((unsigned)fitting);
    }
    if (!count)
        blocked(of, tried->kind, BLOCKED_BY_CONNECTORS);
    const shape_connector *found = NULL;
    while (count && !found && planner_spend(of->p, 8)) {
        int32_t *way = &ways[random_below(of, count)];
        const shape_connector *entrance = &form->connectors[*way / TRANSFORM_COUNT];
        found = fits_at(of, to, tried, entrance, *way % TRANSFORM_COUNT) ? entrance : NULL;
        *way = ways[--count];
    }
    of->p->memory->top = mark;
    return found;
}

/* The penalty is known only once the room has a place. Turning it down by the share that it loses,
 * and drawing again with its lower weight, gives the odds that the lower weight would have. */
static bool survives_penalty(layout *of, lottery *from, ticket *drawn, const room *tried) {
    int64_t penalty = of->kinds[tried->kind].penalty;
    if (penalty <= 0 || drawn->penalised)
        return true;
    int32_t weight =
        clamp32(drawn->weight - penalty * touching_own_kind(of, tried), 1, drawn->weight);
    if (random_below(of, (uint32_t)drawn->weight) < weight)
        return true;
    from->total -= (uint64_t)(drawn->weight - weight);
    *drawn = (ticket){drawn->kind, weight, true};
    return false;
}

static void attach_room(layout *of, const dock *to, const room *fitted,
                        const shape_connector *entrance) {
    int32_t index = add_room(of, *fitted);
    if (index == NOWHERE)
        return;
    room *added = &of->rooms.items[index];
    added->entrance = added->first_opening + entrance->opening;
    of->openings.items[added->entrance].connector = (int32_t)(entrance - added->shape->connectors);
    of->openings.items[to->opening].connector = to->connector;
    join_openings(of, to->opening, added->entrance);
}

static outcome grow_by_connector(layout *of, const dock *to, const wish *wanted) {
    const sbc_connector *row = to->from->row;
    int32_t own_pool = wanted->as_cap ? row->caps : row->pool;
    int32_t pool = wanted->pool     ? wanted->pool - 1
                   : own_pool >= 0  ? own_pool
                   : wanted->as_cap ? SBC_POOL_CAPS
                                    : SBC_POOL_ROOMS;
    heap *memory = of->p->memory;
    scratch_mark start = memory->top;
    lottery rooms =
        open_lottery(of, pool, of->p->room_depth,
                     docking_bit(row->to, opposite_side(to->at.side), &to->at.box), wanted);
    scratch_mark before_shape = memory->top;
    outcome result = NOTHING_FITS;
    for (ticket *drawn; (drawn = draw_ticket(of, &rooms)); memory->top = before_shape) {
        if (drawn->kind == NOWHERE) {
            result = DECLINED;
            break;
        }
        room tried = new_room(of, drawn->kind, to->at.room);
        tried.container = to->container;
        tried.is_cap = wanted->as_cap;
        const shape_connector *entrance =
            tried.shape && tried.shape->opening_count >= wanted->least_openings
                ? fit_room(of, to, &tried)
                : NULL;
        if (!entrance) {
            strike_out(&rooms, drawn);
        } else if (survives_penalty(of, &rooms, drawn, &tried)) {
            attach_room(of, to, &tried, entrance);
            /* A shape of its own has to outlive this call. */
            if (tried.shape == of->kinds[tried.kind].sample)
                memory->top = start;
            return of->p->failed ? NOTHING_FITS : GREW;
        }
    }
    memory->top = start;
    return result;
}

outcome grow_at(layout *of, int32_t at_opening, const wish *wanted) {
    dock to = {.opening = at_opening, .at = of->openings.items[at_opening]};
    const room parent = of->rooms.items[to.at.room];
    const shape *form = parent.shape;
    stvm_box target = beyond(&to.at);
    to.parent_transform = parent.at.transform;
    to.container = boxes_overlap(&parent.box, &target) ? to.at.room : parent.container;
    of->tries++;
    if (!wanted->as_cap && parent.depth >= of->deepest)
        return NOTHING_FITS;
    if (is_occupied(of, &target, to.container)) {
        of->openings_blocked++;
        return NOTHING_FITS;
    }
    set_room_variables(of, to.at.room);
    int32_t own = at_opening - parent.first_opening, sharing = 0;
    for (int32_t i = 0; i < form->connector_count; i++)
        sharing += form->connectors[i].opening == own;
    /* Each connector of the opening in turn, from a random one. */
    int32_t skip = sharing > 1 ? random_below(of, (uint32_t)sharing) : 0;
    outcome result = NOTHING_FITS;
    for (int32_t i = 0; sharing && result == NOTHING_FITS; i = (i + 1) % form->connector_count) {
        if (form->connectors[i].opening != own || skip-- > 0)
            continue;
        sharing--;
        to.connector = i;
        to.from = &form->connectors[i];
        result = grow_by_connector(of, &to, wanted);
    }
    return result;
}

/* If some connectors of two facing openings suit each other, makes them the openings' own. */
static bool match_connectors(layout *of, int32_t a, int32_t b) {
    const room *first = room_of(of, a), *second = room_of(of, b);
    for (int32_t i = 0; i < first->shape->connector_count; i++) {
        const shape_connector *ours = &first->shape->connectors[i];
        if (ours->opening != a - first->first_opening)
            continue;
        for (int32_t k = 0; k < second->shape->connector_count && is_running(of); k++) {
            const shape_connector *theirs = &second->shape->connectors[k];
            if (theirs->opening == b - second->first_opening &&
                (theirs->row->type == ours->row->to || ours->row->type == theirs->row->to) &&
                (ours->side <= STVM_WEST || facings_agree(ours->facing, first->at.transform,
                                                          theirs->facing, second->at.transform))) {
                of->openings.items[a].connector = i;
                of->openings.items[b].connector = k;
                return true;
            }
        }
    }
    return false;
}

static bool lines_up(const layout *of, int32_t a, int32_t b) {
    const opening *ours = &of->openings.items[a], *theirs = &of->openings.items[b];
    stvm_box target = beyond(ours), back = beyond(theirs);
    bool any_height =
        stands_on_ground(of, room_of(of, a)->kind) || stands_on_ground(of, room_of(of, b)->kind);
    return !theirs->joined && theirs->side == opposite_side(ours->side) &&
           same_face(&ours->box, &theirs->box, ours->side) &&
           box_contains(&theirs->box, any_height && ours->side <= STVM_WEST
                                          ? &(stvm_box){{target.min[0], back.min[1], target.min[2]},
                                                        {target.max[0], back.max[1], target.max[2]}}
                                          : &target) &&
           columns_overlap(&back, &ours->box) && (any_height || boxes_overlap(&back, &ours->box));
}

void close_loops(layout *of) {
    int32_t chance = setting(of, of->row->loops);
    for (int32_t a = 0; chance > 0 && a < (int32_t)of->openings.count && is_running(of); a++) {
        if (of->openings.items[a].joined)
            continue;
        stvm_box target = beyond(&of->openings.items[a]);
        find_rooms(of, &target);
        for (uint32_t i = 0; i < of->found.count; i++) {
            const room *other = &of->rooms.items[of->found.items[i]];
            /* Each pair gets one draw, from its earlier opening. */
            for (int32_t b = other->first_opening;
                 b > a && b < other->first_opening + other->shape->opening_count; b++) {
                if (!of->openings.items[a].joined && lines_up(of, a, b) &&
                    match_connectors(of, a, b) && hash_chance(next_random(of), chance))
                    join_openings(of, a, b);
            }
        }
    }
}

void place_caps(layout *of) {
    bool any_caps = offers_in(of, SBC_POOL_CAPS).count > 0;
    for (int32_t i = 0, count = (int32_t)of->openings.count; i < count && is_running(of); i++) {
        const opening *at = &of->openings.items[i];
        if (!at->joined && (any_caps || room_of(of, i)->shape->has_caps))
            grow_at(of, i, &(wish){.as_cap = true});
    }
}
