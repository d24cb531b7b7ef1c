/* Walks from the start of each layout as a player would: two cells tall, up one step at a time,
 * over short gaps, down any drop, through doors, and along ladders, vines and water. */
#include <stdlib.h>

#include "compiler/lint/site.h"

enum {
    WIDEST_JUMP = 3
};

/* The cell of a player's feet. */
typedef struct {
    int32_t x, y, z;
} spot;

typedef struct {
    site *at;
    uint8_t *reached; /* a bit for each cell */
    VECTOR(spot) waiting;
} walk;

static bool fits(site *at, int32_t x, int32_t y, int32_t z) {
    return !(traits_at(at, x, y, z) & CELL_BLOCKS) && !(traits_at(at, x, y + 1, z) & CELL_BLOCKS);
}

static bool is_held(site *at, int32_t x, int32_t y, int32_t z) {
    return traits_at(at, x, y - 1, z) & (CELL_BLOCKS | CELL_CLIMBS | CELL_LIQUID | CELL_OPENS) ||
           traits_at(at, x, y, z) & (CELL_CLIMBS | CELL_LIQUID | CELL_OPENS);
}

static bool can_stand(site *at, int32_t x, int32_t y, int32_t z) {
    return fits(at, x, y, z) && is_held(at, x, y, z);
}

static bool was_reached(const walk *w, int32_t x, int32_t y, int32_t z) {
    size_t index = cell_index(&w->at->box, x, y, z);
    return w->reached[index / 8] >> index % 8 & 1;
}

/* Returns whether a player fits there. */
static bool go_to(walk *w, int32_t x, int32_t y, int32_t z) {
    if (!fits(w->at, x, y, z))
        return false;
    if (!was_reached(w, x, y, z)) {
        size_t index = cell_index(&w->at->box, x, y, z);
        w->reached[index / 8] |= 1 << index % 8;
        VECTOR_PUSH(w->waiting, (spot){x, y, z});
    }
    return true;
}

static void go_on_from(walk *w, spot from) {
    site *at = w->at;
    int32_t y = from.y;
    go_to(w, from.x, y - 1, from.z);
    if (!is_held(at, from.x, y, from.z))
        return;
    bool can_jump = fits(at, from.x, y + 1, from.z);
    if (can_jump && is_held(at, from.x, y + 1, from.z))
        go_to(w, from.x, y + 1, from.z);
    for (int side = 0; side < 4; side++) {
        int32_t dx = side_step(side, AXIS_X), dz = side_step(side, AXIS_Z);
        int32_t x = from.x + dx, z = from.z + dz;
        if ((can_jump || traits_at(at, x, y, z) & CELL_STEP) && is_held(at, x, y + 1, z))
            go_to(w, x, y + 1, z);
        /* From a slab or a stair, the player's head is lower than the cells say. */
        if (traits_at(at, from.x, y - 1, from.z) & CELL_STEP)
            go_to(w, x, y - 1, z);
        for (int gap = 0; gap <= WIDEST_JUMP && go_to(w, x, y, z) && !is_held(at, x, y, z); gap++) {
            x += dx;
            z += dz;
        }
    }
}

static void start_in(walk *w, stvm_box box) {
    box = box_clip(&box, &w->at->box);
    FOR_CELLS (x, y, z, box) {
        if (can_stand(w->at, x, y, z))
            go_to(w, x, y, z);
    }
}

static bool reaches_box(const walk *w, stvm_box box) {
    box = box_clip(&box, &w->at->box);
    FOR_CELLS (x, y, z, box) {
        if (was_reached(w, x, y, z))
            return true;
    }
    return false;
}

/* To stand in its doorway is not yet to be in it. */
static bool reaches_room(const walk *w, const stvm_room *room) {
    FOR_CELLS (x, y, z, room->bounds) {
        if (was_reached(w, x, y, z) && !is_in_doorway(room, x, y, z))
            return true;
    }
    return false;
}

static const stvm_connector *opening_to(const stvm_room *room, int32_t other) {
    for (uint32_t i = 0; i < room->connector_count; i++) {
        if (room->connectors[i].to == other)
            return &room->connectors[i];
    }
    return NULL;
}

static bool is_sheltered(site *at, const stvm_room *room, int32_t x, int32_t y, int32_t z) {
    while (y <= room->bounds.max[1] && !(traits_at(at, x, y, z) & CELL_BLOCKS))
        y++;
    return y <= room->bounds.max[1];
}

/* Whether it has more than one joined doorway of a player's height. */
static bool is_passage(const stvm_room *room) {
    int doorways = 0;
    for (uint32_t i = 0; i < room->connector_count; i++) {
        const stvm_connector *each = &room->connectors[i];
        doorways += each->to >= 0 && each->side <= STVM_WEST && box_size(&each->bounds, AXIS_Y) > 1;
    }
    return doorways > 1;
}

/* Rooms also serve as roofs, statues and other parts that no one enters. Such a room has no place
 * to stand, or hangs on a point of solid blocks, or is stacked on another under the open sky. */
static bool is_for_walking(site *at, const stvm_room *room, const stvm_connector *entrance) {
    const stvm_box *opening = &entrance->bounds;
    bool stacked = entrance->side > STVM_WEST;
    if ((stacked ? box_volume(opening) : (uint64_t)box_size(opening, AXIS_Y)) == 1 &&
        traits_at(at, opening->min[0], opening->min[1], opening->min[2]) & CELL_BLOCKS)
        return false;
    stvm_box feet = box_with_y(room->bounds, room->bounds.min[1], room->bounds.max[1] - 1);
    FOR_CELLS (x, y, z, feet) {
        if (can_stand(at, x, y, z) && !is_in_doorway(room, x, y, z) &&
            !(traits_at(at, x, y, z) & CELL_UNDRAWN && traits_at(at, x, y - 1, z) & CELL_UNDRAWN) &&
            (!stacked || is_sheltered(at, room, x, y, z)))
            return true;
    }
    return is_passage(room);
}

static bool is_checked(const site *at, const stvm_room *room) {
    return room->parent >= 0 && !room->cap && !room->ground && !may_be_broken(at, room) &&
           box_contains(&at->box, &room->bounds);
}

/* Only the first room behind an obstacle is reported. The fault is its parent's if the player does
 * not get as far as the parent's own opening. */
static void check_room(walk *w, int32_t index) {
    const stvm_room *rooms = w->at->report->rooms, *room = &rooms[index];
    const stvm_room *parent = &rooms[room->parent];
    const stvm_connector *entrance = opening_to(room, room->parent),
                         *exit = opening_to(parent, index);
    if (!entrance || !exit || !box_contains(&w->at->box, &parent->bounds) ||
        reaches_room(w, room) || !reaches_room(w, parent) || !is_for_walking(w->at, room, entrance))
        return;
    const int32_t *cell = entrance->bounds.min;
    add_flaw(w->at->eye, RULE_UNREACHABLE_ROOM,
             reaches_box(w, exit->bounds) ? room->piece : parent->piece, "",
             "a player cannot walk from '%s' into '%s', at (%d, %d, %d)", parent->piece,
             room->piece, cell[0], cell[1], cell[2]);
}

void check_walking(site *at) {
    const stvm_report *report = at->report;
    bool any = false;
    for (uint32_t i = 0; i < report->room_count; i++)
        any |= is_checked(at, &report->rooms[i]);
    if (!any)
        return;
    walk w = {at, .reached = must_calloc(box_volume(&at->box) / 8 + 1, 1)};
    for (uint32_t i = 0; i < report->room_count; i++) {
        const stvm_room *room = &report->rooms[i];
        if (room->parent < 0 || room->ground || may_be_broken(at, room))
            start_in(&w, room->bounds);
    }
    while (w.waiting.count)
        go_on_from(&w, w.waiting.items[--w.waiting.count]);
    for (uint32_t i = 0; i < report->room_count; i++) {
        if (is_checked(at, &report->rooms[i]))
            check_room(&w, (int32_t)i);
    }
    free(w.reached);
    free(w.waiting.items);
}
