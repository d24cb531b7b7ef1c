/* The guarantees that a plan shows: space, joins, depths and counts. */
#include "tests/layouts/guarantees.h"

#include "compiler/scene/failure.h"

static const int axis_of[] = {2, 0, 2, 0, 1, 1};
static const int step_of[] = {-1, 1, 1, -1, 1, -1};

static bool within(limits range, int32_t value) {
    return (!range.low && !range.high) || (value >= range.low && value <= range.high);
}

static stvm_box flattened(stvm_box box) {
    box.min[1] = box.max[1] = 0;
    return box;
}

static stvm_box stepped(stvm_box box, stvm_side side) {
    box.min[axis_of[side]] += step_of[side];
    box.max[axis_of[side]] += step_of[side];
    return box;
}

static bool boxes_meet(stvm_box a, stvm_box b, bool flat) {
    return !box_is_empty(flat ? box_overlap(flattened(a), flattened(b)) : box_overlap(a, b));
}

bool rooms_touch(const stvm_room *a, const stvm_room *b) {
    for (stvm_side side = 0; side < STVM_NO_SIDE; side++)
        if (boxes_meet(stepped(a->bounds, side), b->bounds, a->ground || b->ground))
            return true;
    return false;
}

int count_rooms(const stvm_report *plan, const char *piece) {
    int count = 0;
    for (uint32_t i = 0; i < plan->room_count; i++)
        count += piece ? !strcmp(plan->rooms[i].piece, piece) : !plan->rooms[i].cap;
    return count;
}

static const room_terms *terms_of(const layout_terms *terms, const stvm_room *room) {
    for (const room_terms *kind = terms->kinds; kind->piece; kind++)
        if (!strcmp(kind->piece, room->piece) && kind->cap == room->cap)
            return kind;
    return NULL;
}

static const stvm_connector *opening_to(const stvm_room *room, int32_t other) {
    for (uint32_t i = 0; i < room->connector_count; i++)
        if (room->connectors[i].state == STVM_JOINED && room->connectors[i].to == other)
            return &room->connectors[i];
    return NULL;
}

static bool is_docked_inside(const stvm_report *plan, int32_t index) {
    int32_t parent = plan->rooms[index].parent;
    const stvm_connector *opening = parent < 0 ? NULL : opening_to(&plan->rooms[parent], index);
    return opening &&
           box_holds(plan->rooms[parent].bounds, stepped(opening->bounds, opening->side));
}

/* Whether the room, or one that it grew from, docks on an inside connector of `outer`. */
static bool is_nested_in(const stvm_report *plan, int32_t index, int32_t outer) {
    for (; plan->rooms[index].parent >= 0; index = plan->rooms[index].parent)
        if (plan->rooms[index].parent == outer)
            return is_docked_inside(plan, index);
    return false;
}

static bool check_space(const stvm_report *plan, const layout_terms *terms, stvm_error *broken) {
    for (int32_t i = 0; i < (int32_t)plan->room_count; i++) {
        const stvm_room *a = &plan->rooms[i];
        for (int32_t j = 0; j < i; j++) {
            const stvm_room *b = &plan->rooms[j];
            if (is_nested_in(plan, i, j)) {
                if (!box_holds(b->bounds, a->bounds))
                    return fail_with(broken, "room %d sticks out of room %d", i, j);
            } else if (boxes_meet(a->bounds, b->bounds, a->ground || b->ground)) {
                return fail_with(broken, "rooms %d and %d overlap", j, i);
            }
            if (terms_of(terms, a)->no_repeat && !strcmp(a->piece, b->piece) && rooms_touch(a, b))
                return fail_with(broken, "rooms %d and %d repeat", j, i);
        }
    }
    return true;
}

static const char *mate_of(const char *type) {
    return !strcmp(type, "plug") ? "socket" : !strcmp(type, "socket") ? "plug" : type;
}

static bool openings_dock(const stvm_connector *a, const stvm_connector *b, bool flat) {
    stvm_box beyond = stepped(a->bounds, a->side), other = b->bounds;
    if (box_length(beyond, 1) != box_length(other, 1))
        return false;
    if (flat) {
        beyond = flattened(beyond);
        other = flattened(other);
    }
    return axis_of[a->side] == axis_of[b->side] && a->side != b->side &&
           !memcmp(&beyond, &other, sizeof other) && !strcmp(mate_of(a->type), b->type);
}

static bool is_answered(const stvm_report *plan, int32_t index, const stvm_connector *opening) {
    if (opening->to < 0 || opening->to >= (int32_t)plan->room_count || opening->to == index)
        return false;
    const stvm_room *other = &plan->rooms[opening->to];
    for (const stvm_connector *back = other->connectors;
         back < other->connectors + other->connector_count; back++)
        if (back->state == STVM_JOINED && back->to == index &&
            openings_dock(opening, back, other->ground || plan->rooms[index].ground))
            return true;
    return false;
}

static bool check_openings(const stvm_report *plan, int32_t index, const layout_terms *terms,
                           stvm_error *broken) {
    const stvm_room *room = &plan->rooms[index];
    int joins = 0, children = 0;
    for (const stvm_connector *opening = room->connectors;
         opening < room->connectors + room->connector_count; opening++) {
        if (opening->state == STVM_OPEN)
            return fail_with(broken, "room %d is left open", index);
        if (!box_holds(room->bounds, opening->bounds))
            return fail_with(broken, "room %d has an opening outside it", index);
        if (opening->state == STVM_SEALED && opening->to != -1)
            return fail_with(broken, "a seal of room %d leads somewhere", index);
        joins += opening->state == STVM_JOINED;
        if (opening->state == STVM_JOINED && !terms->plots && !is_answered(plan, index, opening))
            return fail_with(broken, "room %d does not dock on room %d", index, opening->to);
    }
    if (terms->plots)
        return joins || !room->connector_count || fail_with(broken, "room %d has no path", index);
    for (uint32_t i = 0; i < plan->room_count; i++)
        children += plan->rooms[i].parent == index;
    return !terms->no_loops || joins == children + (index > 0) ||
           fail_with(broken, "room %d is on a loop", index);
}

/* Parents come first, so following them always ends at the start. */
static bool check_descent(const stage *s, const stvm_report *plan, int32_t index,
                          stvm_error *broken) {
    const stvm_room *room = &plan->rooms[index];
    if (index == 0)
        return (room->parent == -1 && room->depth == 0) || fail_with(broken, "there is no start");
    const stvm_connector *entrance = opening_to(room, room->parent);
    if (room->parent < 0 || room->parent >= index || !entrance)
        return fail_with(broken, "room %d is not connected", index);
    if (room->depth != plan->rooms[room->parent].depth + 1)
        return fail_with(broken, "room %d has the wrong depth", index);
    if (plan->rooms[room->parent].cap)
        return fail_with(broken, "room %d grows from a cap", index);
    bool on_ground = !room->ground;
    for (uint32_t i = 0; i < room->connector_count; i++) {
        stvm_box opening = room->connectors[i].bounds;
        if (room->connectors[i].to == room->parent) {
            FOR_CELLS (flattened(opening), x, y, z)
                on_ground |= opening.min[1] == stage_height(s, x, z);
        }
    }
    return on_ground || fail_with(broken, "room %d is off the ground", index);
}

static bool check_room(const stage *s, const stvm_report *plan, int32_t index,
                       const layout_terms *terms, stvm_error *broken) {
    const stvm_room *room = &plan->rooms[index];
    const room_terms *kind = terms_of(terms, room);
    if (!kind)
        return fail_with(broken, "room %d is a stranger, %s", index, room->piece);
    if (!within(kind->depth, room->depth) ||
        (terms->depth && !room->cap && room->depth > terms->depth))
        return fail_with(broken, "room %d may not be at depth %d", index, room->depth);
    if (kind->never_mirrored && room->mirrored != plan->mirrored)
        return fail_with(broken, "room %d is mirrored", index);
    stvm_box allowed = box_grown(box_of_cell(plan->origin), terms->radius ? terms->radius : 128);
    if (!box_holds(allowed, room->bounds))
        return fail_with(broken, "room %d is beyond the radius", index);
    if (room->bounds.min[1] < s->host.ground.min_y || room->bounds.max[1] > s->host.ground.max_y)
        return fail_with(broken, "room %d leaves the world", index);
    return check_openings(plan, index, terms, broken) &&
           (terms->plots || check_descent(s, plan, index, broken));
}

bool plan_keeps_terms(const stage *s, const stvm_report *plan, const layout_terms *terms,
                      stvm_error *broken) {
    if (!plan->room_count || !within(terms->rooms, count_rooms(plan, NULL)))
        return fail_with(broken, "there are %d rooms", count_rooms(plan, NULL));
    if (terms->start && strcmp(terms->start, plan->rooms[0].piece) != 0)
        return fail_with(broken, "it starts with %s", plan->rooms[0].piece);
    for (const room_terms *kind = terms->kinds; kind->piece; kind++)
        if (!within(kind->count, count_rooms(plan, kind->piece)))
            return fail_with(broken, "the count of %s is %d", kind->piece,
                             count_rooms(plan, kind->piece));
    for (uint32_t i = 0; i < plan->room_count; i++)
        if (!check_room(s, plan, i, terms, broken))
            return false;
    return check_space(plan, terms, broken);
}

int check_seeds(stage *s, const layout_terms *terms, int seeds, int floods) {
    int placed = 0;
    for (int seed = 0; seed < seeds; seed++) {
        if (!stage_plan(s, seed)->placed)
            continue;
        placed++;
        stvm_error broken;
        if (!plan_keeps_terms(s, s->report, terms, &broken) ||
            (seed < floods && !air_is_whole_and_enclosed(s, &broken))) {
            fputs(s->work.sources.items[0]->text, stderr);
            fail_msg("%s, seed %d: %s", s->report->structure, seed, broken.message);
        }
    }
    return placed;
}

int thoroughness(void) {
    const char *times = getenv("THOROUGH");
    return times ? atoi(times) : 1;
}
