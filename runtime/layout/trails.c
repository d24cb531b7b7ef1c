/* The style `branching`: a trunk from the start, then branches from its unused openings. */
#include <stdio.h>

#include "runtime/layout/state.h"

enum {
    RETREATS_PER_ROOM = 4
};

typedef struct {
    const sbc_trail *row;
    int32_t fewest, most, shortest, longest, straightness;
} trail;

typedef struct {
    layout *of;
    trail *trails; /* the trunk, then each `branch` line */
    int32_t trail_count;
    int32_t spare_wanted; /* openings that the trunk should leave for branches */
    int32_t rooms_left;   /* at the least, on all trails */
    uint32_t trunk_rooms, trunk_openings;
} walker;

static bool goes_straight(const layout *of, const room *through, int32_t exit) {
    return through->entrance != NOWHERE &&
           of->openings.items[exit].side ==
               opposite_side(of->openings.items[through->entrance].side);
}

/* Places the next room of a trail at the opening, steering where something is owed. */
static bool step_at(walker *w, const trail *along, int32_t at, int32_t rooms_to_go) {
    layout *of = w->of;
    wish wanted = {.pool = along->row->pool + 1,
                   .least_openings = rooms_to_go > 1 ? 2 : 1,
                   .must_grow = true,
                   .mid_trail = true};
    if (rooms_to_go == 1 && along->row->end >= 0)
        return grow_at(of, at, &(wish){.pool = along->row->end + 1, .must_grow = true}) == GREW;
    int32_t ahead = max32(w->rooms_left - (int32_t)of->rooms.count, rooms_to_go);
    if (of->owed && random_below(of, (uint32_t)ahead) < 2 * of->owed) {
        wish owed = wanted;
        owed.only_owed = true;
        if (grow_at(of, at, &owed) == GREW)
            return true;
    }
    int32_t spare = (int32_t)of->openings.count - 2 * (int32_t)of->rooms.count + 1;
    if (along == w->trails && w->spare_wanted - spare >= rooms_to_go - 1) {
        wish junction = wanted;
        junction.least_openings = 3;
        if (grow_at(of, at, &junction) == GREW)
            return true;
    }
    return grow_at(of, at, &wanted) == GREW;
}

/* Goes on from the last room: by the exits that suit a draw for straightness, then by the others.
 */
static bool step_on(walker *w, const trail *along, int32_t rooms_to_go) {
    layout *of = w->of;
    const room from = of->rooms.items[of->rooms.count - 1];
    int32_t count = from.shape->opening_count, start = random_below(of, (uint32_t)count);
    bool straight = hash_chance(next_random(of), along->straightness);
    for (int32_t i = 0; i < 2 * count; i++) {
        int32_t exit = from.first_opening + (start + i) % count;
        if (!of->openings.items[exit].joined &&
            (goes_straight(of, &from, exit) == straight) == (i < count) &&
            step_at(w, along, exit, rooms_to_go))
            return true;
        /* A trail that must be straight retreats rather than turn where it could have gone on. */
        if (i < count && along->straightness >= CERTAIN && goes_straight(of, &from, exit))
            return false;
    }
    return false;
}

/* Adds `length` rooms, from an opening or, with NOWHERE, from the last room; or leaves none. */
static bool walk(walker *w, const trail *along, int32_t from, int32_t length) {
    layout *of = w->of;
    int32_t base = (int32_t)of->rooms.count, retreats = 0, furthest = 0, stalls = 0;
    for (int32_t done = 0; done < length; done = (int32_t)of->rooms.count - base) {
        bool stepped = done || from == NOWHERE ? step_on(w, along, length - done)
                                               : step_at(w, along, from, length);
        if (stepped)
            continue;
        if (!done || ++retreats / RETREATS_PER_ROOM > length || !is_running(of)) {
            take_back_to(of, (uint32_t)base);
            return false;
        }
        /* Retreats grow only while the trail gets no further, or a long one would never gain. */
        stalls = done > furthest ? 1 : stalls + 1;
        furthest = max32(furthest, done);
        int32_t undone = 1 + random_below(of, 1 + (uint32_t)min32(stalls / 2, 8));
        take_back_to(of, (uint32_t)(base + max32(done - undone, 0)));
    }
    return true;
}

/* A length that leaves the layout's total within its range, as far as one trail can see to that. */
static int32_t draw_length(walker *w, const trail *along, int32_t reserved) {
    int32_t fitting = w->of->most - (int32_t)w->of->rooms.count - reserved;
    return hash_between(next_random(w->of), along->shortest, min32(along->longest, fitting));
}

static bool add_branch(walker *w, const trail *branch, int32_t reserved) {
    layout *of = w->of;
    uint32_t start = (uint32_t)random_below(of, w->trunk_openings);
    int32_t length = draw_length(w, branch, reserved);
    if (length > of->most - (int32_t)of->rooms.count)
        return false;
    for (uint32_t i = 0; i < w->trunk_openings && is_running(of); i++) {
        int32_t at = (int32_t)((start + i) % w->trunk_openings);
        bool from_end =
            w->trails->row->end >= 0 && of->openings.items[at].room + 1 == (int32_t)w->trunk_rooms;
        if (!of->openings.items[at].joined && !from_end && walk(w, branch, at, length))
            return true;
    }
    return false;
}

static int32_t rooms_in_branches(const walker *w) {
    int64_t rooms = 0;
    for (int32_t i = 1; i < w->trail_count; i++)
        rooms += (int64_t)w->trails[i].fewest * w->trails[i].shortest;
    return clamp32(rooms, 0, SBC_MAX_ROOMS);
}

/* The trail that could not be laid, or NOWHERE. */
static int32_t lay_trails(walker *w) {
    layout *of = w->of;
    int32_t reserved = rooms_in_branches(w);
    take_back_to(of, 0);
    int32_t length = draw_length(w, w->trails, reserved);
    w->rooms_left = length + reserved;
    if (!place_start(of) || !walk(w, w->trails, NOWHERE, length - 1))
        return 0;
    w->trunk_rooms = of->rooms.count;
    w->trunk_openings = of->openings.count;
    /* Every line's guaranteed branches come before any line's further ones. */
    for (int32_t i = 1; i < w->trail_count; i++) {
        for (int32_t laid = 0; laid < w->trails[i].fewest; laid++) {
            reserved = max32(reserved - w->trails[i].shortest, 0);
            if (!add_branch(w, &w->trails[i], reserved))
                return i;
        }
    }
    for (int32_t i = 1; i < w->trail_count; i++) {
        const trail *branch = &w->trails[i];
        int32_t more = hash_between(next_random(of), 0, branch->most - branch->fewest);
        while (more-- > 0 && add_branch(w, branch, 0))
            continue;
    }
    return NOWHERE;
}

static void read_trail(walker *w, int32_t index) {
    layout *of = w->of;
    const sbc_trail *row = &of->p->program->trails[of->row->trails.first + index];
    trail *read = &w->trails[index];
    *read = (trail){.row = row};
    read->fewest = clamp32(setting(of, row->fewest), 0, SBC_MAX_ROOMS);
    read->most = clamp32(setting(of, row->most), read->fewest, SBC_MAX_ROOMS);
    read->shortest = clamp32(setting(of, row->shortest), 1, SBC_MAX_ROOMS);
    read->longest = clamp32(setting(of, row->longest), read->shortest, SBC_MAX_ROOMS);
    read->straightness = setting(of, row->straightness);
    if (index)
        w->spare_wanted = min32(w->spare_wanted + read->fewest, SBC_MAX_ROOMS);
    sbc_list ends = offers_in(of, row->end);
    for (int32_t i = ends.first; i < ends.first + ends.count && is_running(of); i++) {
        if (of->p->program->offers[i].kind != NOWHERE)
            of->kinds[of->p->program->offers[i].kind].ends_a_trail = true;
    }
}

static void fail_trail(walker *w, int32_t index) {
    const trail *failed = &w->trails[index];
    char requirement[120];
    if (index)
        snprintf(requirement, sizeof requirement, "%d branches of %d rooms do not fit on the trunk",
                 failed->fewest, failed->shortest);
    else
        snprintf(requirement, sizeof requirement, "a trunk of %d rooms does not fit",
                 failed->shortest);
    fail_layout(w->of, requirement, NOWHERE);
}

bool grow_trails(layout *of) {
    walker w = {.of = of, .trail_count = of->row->trails.count};
    w.trails = SCRATCH(of->p->memory, trail, w.trail_count);
    for (int32_t i = 0; i < w.trail_count && is_running(of); i++)
        read_trail(&w, i);
    int32_t failed = NOWHERE, spare_needed = w.spare_wanted;
    for (uint64_t first_tries = 0; is_running(of) && has_tries_left(of, first_tries);) {
        failed = lay_trails(&w);
        int32_t rooms = (int32_t)of->rooms.count;
        if (failed == NOWHERE && !of->owed && rooms >= of->fewest && rooms <= of->most)
            return true;
        /* Branches that found no way out ask for more junctions next time. */
        w.spare_wanted =
            spare_needed + (failed > 0 ? random_below(of, 2 + (uint32_t)spare_needed) : 0);
        first_tries = first_tries ? first_tries : of->tries + 1;
        of->tries += 4;
    }
    if (failed == NOWHERE)
        fail_count(of, first_owed_kind(of));
    else
        fail_trail(&w, failed);
    return false;
}
