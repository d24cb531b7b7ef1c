/* Openings that were left gaping, and gaps in the shell of a buried room. In the open air, a gap is
 * a window or a door. */
#include "compiler/lint/site.h"

enum {
    LEAST_CLOSED_PERCENT = 75 /* a room with less of a shell is a cave or a tunnel */
};

static void check_opening(site *at, const stvm_room *room, const stvm_connector *opening) {
    const map *pieces = &at->eye->intents->pieces;
    if (opening->state != STVM_OPEN || room->ground ||
        intent_named(pieces, room->piece)->states_seal ||
        intent_named(pieces, room->layout)->states_seal)
        return;
    FOR_CELLS (x, y, z, opening->bounds) {
        int own = traits_at(at, x, y, z);
        if (own & CELL_AIR && !(own & CELL_UNDRAWN) &&
            !(traits_beside(at, x, y, z, opening->side) & CELL_BLOCKS)) {
            add_flaw(at->eye, RULE_HOLE, room->piece, "opening",
                     "an opening of '%s' is neither joined nor sealed, and gapes at (%d, %d, %d)",
                     room->piece, x, y, z);
            return;
        }
    }
}

/* Without its edges. */
static stvm_box face_of(const stvm_box *box, int side) {
    int axis = side_axis(side);
    stvm_box face = box_grow(*box, -1);
    face.min[axis] = face.max[axis] = side_sign(side) < 0 ? box->min[axis] : box->max[axis];
    return face;
}

static bool is_enclosed(site *at, const stvm_room *room) {
    uint64_t all = 0, closed = 0;
    for (int side = 0; side < 6; side++) {
        stvm_box face = face_of(&room->bounds, side);
        all += box_volume(&face);
        FOR_CELLS (x, y, z, face) {
            int own = traits_at(at, x, y, z);
            closed += (own & CELL_TERRAIN) == CELL_BLOCKS || is_in_doorway(room, x, y, z);
        }
    }
    return 100 * closed >= LEAST_CLOSED_PERCENT * all;
}

static bool leaks(site *at, const stvm_room *room, int32_t x, int32_t y, int32_t z, int side) {
    if (traits_at(at, x, y, z) != CELL_AIR ||
        traits_beside(at, x, y, z, opposite_side(side)) & CELL_BLOCKS ||
        is_in_doorway(room, x, y, z))
        return false;
    int outside = traits_beside(at, x, y, z, side);
    if (outside == (CELL_UNDRAWN | CELL_LIQUID))
        return side != STVM_DOWN;
    return is_terrain(outside) && height_at(at, x, z) > room->bounds.max[1] + 1;
}

static void check_shell(site *at, const stvm_room *room) {
    stvm_box around = box_grow(room->bounds, 1), inside = box_grow(room->bounds, -1);
    if (box_is_empty(&inside) || !box_contains(&at->box, &around))
        return;
    for (int side = 0; side < 6; side++) {
        stvm_box face = face_of(&room->bounds, side);
        FOR_CELLS (x, y, z, face) {
            if (!leaks(at, room, x, y, z, side))
                continue;
            if (is_enclosed(at, room))
                add_flaw(at->eye, RULE_HOLE, room->piece, "shell",
                         "the %s of '%s' has a hole at (%d, %d, %d), which %s",
                         side == STVM_UP     ? "ceiling"
                         : side == STVM_DOWN ? "floor"
                                             : "wall",
                         room->piece ? room->piece : at->report->structure, x, y, z,
                         traits_beside(at, x, y, z, side) & CELL_LIQUID ? "lets the sea in"
                                                                        : "bares the terrain");
            return;
        }
    }
}

void check_holes(site *at) {
    const stvm_report *report = at->report;
    if (!report->room_count && !damage_to(at, NULL))
        check_shell(at, &(stvm_room){.bounds = report->bounds});
    for (uint32_t i = 0; i < report->room_count; i++) {
        const stvm_room *room = &report->rooms[i];
        if (damage_to(at, room))
            continue;
        for (uint32_t k = 0; k < room->connector_count; k++)
            check_opening(at, room, &room->connectors[k]);
        if (!room->ground)
            check_shell(at, room);
    }
}
