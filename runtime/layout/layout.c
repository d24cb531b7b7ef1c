/* Reads a layout's settings, runs its style, and says what went wrong if that fails. */

#include <stdio.h>
#include <string.h>

#include "runtime/layout/state.h"

enum {
    /* The budget for backtracking: this many tries, and this many times those of the first go. */
    SPARE_TRIES = 20000,
    SPARE_GOES = 12
};

bool has_tries_left(const layout *of, uint64_t first_tries) {
    return of->tries <= SPARE_TRIES + SPARE_GOES * first_tries;
}

int32_t first_owed_kind(const layout *of) {
    for (int32_t i = 0; of->owed && i < of->kind_count; i++) {
        if (of->kinds[i].count < of->kinds[i].fewest)
            return i;
    }
    return NOWHERE;
}

/* What stopped the kind, or all kinds, most often. Having got as far as a place says the most. */
static const char *chief_blocker(const layout *of, int32_t kind) {
    static const char *const texts[BLOCKER_COUNT] = {
        "no free opening lies at an allowed depth",
        "no connector fits a free opening in type, size and side",
        "it would leave the layout's radius or the world",
        "other rooms are in the way",
        "no_repeat forbids it beside its own kind",
        "its `when` does not hold"};
    uint64_t counts[BLOCKER_COUNT] = {[BLOCKED_BY_ROOM] =
                                          kind == NOWHERE ? of->openings_blocked : 0};
    for (int32_t i = 0; i < of->kind_count; i++) {
        for (int by = 0; by < BLOCKER_COUNT && (kind == NOWHERE || kind == i); by++)
            counts[by] += of->kinds[i].blocked[by];
    }
    int chief = BLOCKED_BY_RADIUS;
    for (int by = chief; by < BLOCKER_COUNT; by++)
        chief = counts[by] > counts[chief] ? by : chief;
    /* A room that growth never got deep enough for is held up by what stopped the others. */
    for (int32_t i = 0;
         kind != NOWHERE && !counts[chief] && counts[BLOCKED_BY_DEPTH] && i < of->kind_count; i++) {
        if (of->kinds[i].blocked[BLOCKED_BY_RADIUS])
            return "the radius or the world's limits keep the layout from growing that deep";
    }
    for (int32_t i = 0; !counts[chief] && i < of->kind_count; i++) {
        if (of->kinds[i].blocked[BLOCKED_BY_CONDITION])
            return "no free opening takes it, and `when` keeps out other rooms that might have one";
    }
    if (!counts[chief])
        chief = counts[BLOCKED_BY_DEPTH] ? BLOCKED_BY_DEPTH : BLOCKED_BY_CONNECTORS;
    return counts[chief] ? texts[chief]
                         : "the openings ran out, or counts and weights allow no more";
}

void fail_layout(layout *of, const char *requirement, int32_t kind) {
    planner_fail(of->p, "layout '%s': %s: %s", of->p->program->strings[of->row->name], requirement,
                 chief_blocker(of, kind));
}

void fail_count(layout *of, int32_t kind) {
    char requirement[200], depth[40] = "";
    if (kind == NOWHERE) {
        snprintf(requirement, sizeof requirement, "it needs %d rooms, and at most %d were placed",
                 of->fewest, of->most_reached);
    } else {
        const room_kind *unmet = &of->kinds[kind];
        if (unmet->shallowest > 0 || unmet->deepest != UNLIMITED)
            snprintf(depth, sizeof depth,
                     unmet->deepest == UNLIMITED ? " at depth %d.." : " at depth %d..%d",
                     unmet->shallowest, unmet->deepest);
        snprintf(requirement, sizeof requirement, "room '%.100s' needs a count of %d%s",
                 of->p->program->strings[unmet->row->piece], unmet->fewest, depth);
    }
    fail_layout(of, requirement, kind);
}

static void read_kind(layout *of, int32_t index) {
    const sbc_kind *row = &of->p->program->kinds[of->row->kinds.first + index];
    room_kind *kind = &of->kinds[index];
    *kind = (room_kind){.row = row};
    kind->fewest = clamp32(setting(of, row->fewest), 0, SBC_MAX_ROOMS);
    kind->most = setting(of, row->most);
    kind->shallowest = clamp32(setting(of, row->shallowest), 0, SBC_MAX_ROOMS);
    kind->deepest = setting(of, row->deepest);
    kind->penalty = setting(of, row->penalty);
    kind->sample = measure_room(of, index, next_random(of));
    of->owed += kind->fewest;
    if (of->owed > SBC_MAX_ROOMS)
        planner_fail(of->p, "a layout needs more than the limit of %d rooms", SBC_MAX_ROOMS);
}

/* Cells about the size of the rooms keep both their number and their lists short. */
static void size_grid(layout *of) {
    int64_t sizes[3] = {0};
    bool flat = false;
    for (int32_t i = 0; i < of->kind_count; i++) {
        const stvm_box *bounds = &of->kinds[i].sample->bounds;
        sizes[AXIS_X] += max32(box_size(bounds, AXIS_X), box_size(bounds, AXIS_Z));
        sizes[AXIS_Y] += box_size(bounds, AXIS_Y);
        flat |= stands_on_ground(of, i);
    }
    sizes[AXIS_Z] = sizes[AXIS_X];
    FOR_AXES (axis) {
        of->cell_bits[axis] = 3;
        while ((int64_t)of->kind_count << of->cell_bits[axis] < sizes[axis] * 3 / 2)
            of->cell_bits[axis]++;
    }
    if (flat)
        of->cell_bits[AXIS_Y] = 31;
}

static bool read_settings(layout *of) {
    const stvm_options *options = &of->p->view.generator->options;
    const sbc_layout *row = of->row;
    of->fewest = clamp32(setting(of, row->fewest), 1, SBC_MAX_ROOMS);
    of->most = setting(of, row->most);
    of->most = of->most > SBC_MAX_ROOMS ? UNLIMITED : max32(of->most, of->fewest);
    of->deepest = setting(of, row->depth);
    of->chance = setting(of, row->chance);
    of->limits =
        box_grow(cell_box(0, 0, 0), clamp32(setting(of, row->radius), 0, 2 * SBC_MAX_REACH));
    of->limits = box_with_y(of->limits, max32(of->limits.min[1], options->min_y - of->at.origin[1]),
                            min32(of->limits.max[1], options->max_y - of->at.origin[1]));
    for (int32_t i = 0; i < of->kind_count && is_running(of); i++)
        read_kind(of, i);
    if (!is_running(of))
        return false;
    size_grid(of);
    return true;
}

static bool arrange_rooms(layout *of) {
    if (of->row->style == SBC_PLOTS)
        return fill_plots(of);
    if (!(of->row->style == SBC_BRANCHING ? grow_trails(of) : grow_freely(of)))
        return false;
    close_loops(of);
    place_caps(of);
    return is_running(of);
}

void place_layout(planner *p, int32_t index, const int32_t *arguments, int32_t count) {
    /* A layout inside a room is no part of that room's shape. */
    if (p->measuring || !count)
        return;
    int32_t outer_depth = p->room_depth, outer_parent = p->parent_piece;
    layout of = {.p = p,
                 .row = &p->program->layouts[index],
                 .at = p->at,
                 .arguments = SCRATCH(p->memory, int32_t, count),
                 .argument_count = count,
                 .layout_seed = (uint32_t)arguments[0],
                 .random = mix32((uint32_t)arguments[0])};
    of.kind_count = of.row->kinds.count;
    of.kinds = SCRATCH(p->memory, room_kind, of.kind_count);
    if (!is_running(&of))
        return;
    memcpy(of.arguments, arguments, (size_t)count * sizeof *arguments);
    set_room_variables(&of, NOWHERE);
    if (read_settings(&of) && arrange_rooms(&of))
        build_rooms(&of);
    p->room_depth = outer_depth;
    p->parent_piece = outer_parent;
    heap_release(p->memory, of.rooms.items);
    heap_release(p->memory, of.openings.items);
    heap_release(p->memory, of.heads);
    heap_release(p->memory, of.links.items);
    heap_release(p->memory, of.found.items);
}
