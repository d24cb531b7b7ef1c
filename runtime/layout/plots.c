/* The style `plots`: groups of square plots between corridors, inside a fence with one gate. */
#include "runtime/layout/state.h"

enum {
    WIDEST_GATE = 3
};

typedef struct {
    layout *of;
    int32_t groups[3], per_group[3]; /* by axis; y is unused */
    int32_t side, pitch, corridor;
    int32_t group_pitch[3];
    stvm_box whole; /* the fence's ring, at y = 0 */
    int32_t plot_count;
} estate;

typedef struct {
    stvm_box box;
    int corridor_sides; /* a bit for each */
} plot;

static bool survey(estate *land) {
    layout *of = land->of;
    const sbc_layout *row = of->row;
    const sbc_amount amounts[3][2] = {
        {row->grid_x, row->group_x}, {{0}}, {row->grid_z, row->group_z}};
    land->side = max32(row->plot, 1);
    land->pitch = max32(land->side - (row->share_walls != 0), 1);
    land->corridor = clamp32(setting(of, row->corridor), 0, SBC_MAX_REACH);
    int64_t count = 1;
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        land->groups[axis] = clamp32(setting(of, amounts[axis][0]), 1, SBC_MAX_REACH);
        land->per_group[axis] = clamp32(setting(of, amounts[axis][1]), 1, SBC_MAX_REACH);
        land->group_pitch[axis] =
            land->side + (land->per_group[axis] - 1) * land->pitch + land->corridor;
        land->whole.max[axis] =
            clamp32((int64_t)land->groups[axis] * land->group_pitch[axis] + land->corridor + 1, 0,
                    FAR_AWAY);
        count *= (int64_t)land->groups[axis] * land->per_group[axis];
    }
    land->plot_count = clamp32(count, 0, SBC_MAX_ROOMS);
    if (count > SBC_MAX_ROOMS || max32(land->whole.max[0], land->whole.max[2]) > 2 * SBC_MAX_REACH)
        fail_layout(of, "its grid is larger than any reach", NOWHERE);
    return is_running(of);
}

static plot plot_at(const estate *land, int32_t index) {
    int32_t across = land->groups[AXIS_X] * land->per_group[AXIS_X];
    const int32_t place[3] = {index % across, 0, index / across};
    plot found = {{{0, -FAR_AWAY, 0}, {0, FAR_AWAY, 0}}, 0};
    for (int side = 0; side < 4; side++) {
        int axis = side_axis(side);
        int32_t within = place[axis] % land->per_group[axis];
        found.box.min[axis] = 1 + land->corridor + within * land->pitch +
                              place[axis] / land->per_group[axis] * land->group_pitch[axis];
        found.box.max[axis] = found.box.min[axis] + land->side - 1;
        if (within == (side_sign(side) < 0 ? 0 : land->per_group[axis] - 1))
            found.corridor_sides |= 1 << side;
    }
    return found;
}

/* Draws a transform, and for a room with side connectors one that faces a corridor with it. */
static bool turn_to_corridor(layout *of, const plot *on, room *tried, int32_t *entrance) {
    const shape *form = tried->shape;
    bool has_door = false;
    for (int32_t i = 0; i < form->connector_count; i++)
        has_door |= form->connectors[i].side <= STVM_WEST;
    uint32_t ways = 0;
    for (int32_t i = has_door ? 0 : NOWHERE; i < (has_door ? form->connector_count : 0); i++) {
        for (int transform = 0; transform < TRANSFORM_COUNT; transform++) {
            if (of->kinds[tried->kind].row->transforms >> transform & 1 &&
                (!has_door ||
                 on->corridor_sides >> transform_side(transform, form->connectors[i].side) & 1) &&
                !random_below(of, ++ways)) {
                tried->at.transform = transform;
                *entrance = i;
            }
        }
    }
    of->kinds[tried->kind].blocked[BLOCKED_BY_CONNECTORS] += !ways;
    return ways;
}

static bool try_on_plot(layout *of, const plot *on, int32_t kind) {
    room tried = new_room(of, kind, NOWHERE);
    int32_t entrance = NOWHERE;
    if (!tried.shape || !turn_to_corridor(of, on, &tried, &entrance))
        return false;
    stvm_box turned = transform_box(tried.at.transform, tried.shape->bounds);
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += 2)
        tried.at.origin[axis] = hash_between(next_random(of), on->box.min[axis] - turned.min[axis],
                                             on->box.max[axis] - turned.max[axis]);
    tried.box = frame_box(&tried.at, tried.shape->bounds);
    if (stands_on_ground(of, kind))
        stand_on_ground(of, &tried,
                        entrance == NOWHERE ? &tried.shape->bounds
                                            : &tried.shape->connectors[entrance].box);
    if (!box_contains(&on->box, &tried.box) || !room_may_stand(of, &tried))
        return false;
    int32_t index = add_room(of, tried);
    if (index != NOWHERE && entrance != NOWHERE) {
        opening *door = &of->openings.items[of->rooms.items[index].first_opening +
                                            tried.shape->connectors[entrance].opening];
        door->joined = true;
        door->connector = entrance;
    }
    return index != NOWHERE;
}

static bool fill_plot(layout *of, const plot *on, bool only_owed) {
    lottery rooms =
        open_lottery(of, SBC_POOL_ROOMS, 0, 0, &(wish){.only_owed = only_owed, .must_grow = true});
    for (ticket *drawn; (drawn = draw_ticket(of, &rooms)); strike_out(&rooms, drawn)) {
        if (try_on_plot(of, on, drawn->kind))
            return true;
    }
    return false;
}

/* Plots are filled in random order, the owed rooms first. Shuffles `order` as it goes. */
static bool fill_all(estate *land, int32_t *order) {
    layout *of = land->of;
    take_back_to(of, 0);
    set_room_variables(of, NOWHERE);
    for (int32_t i = 0; i < land->plot_count; i++) {
        int32_t *drawn = &order[i + random_below(of, (uint32_t)(land->plot_count - i))];
        int32_t index = *drawn;
        *drawn = order[i];
        order[i] = index;
        plot on = plot_at(land, index);
        if (!(of->owed && fill_plot(of, &on, true)) && !fill_plot(of, &on, false))
            return false;
    }
    return !of->owed;
}

static void lay(const estate *land, stvm_box box, int32_t paint) {
    if (paint >= 0)
        add_box(land->of->p, frame_box(&land->of->at, box), land->of->at.transform, paint);
}

/* From each joined opening straight out to its plot's edge. */
static void lay_approaches(const estate *land, const int32_t *order, int32_t path) {
    const layout *of = land->of;
    for (uint32_t i = 0; i < of->openings.count; i++) {
        const opening *door = &of->openings.items[i];
        plot on = plot_at(land, order[door->room]);
        int axis = side_axis(door->side);
        stvm_box way = box_with_y(door->box, 0, 0);
        way.min[axis] = side_sign(door->side) > 0 ? door->box.max[axis] + 1 : on.box.min[axis];
        way.max[axis] = side_sign(door->side) > 0 ? on.box.max[axis] : door->box.min[axis] - 1;
        if (door->joined)
            lay(land, way, path);
    }
}

static void lay_paths_and_fence(const estate *land, const int32_t *order) {
    layout *of = land->of;
    int32_t path = setting(of, of->row->path), fence = setting(of, of->row->fence);
    int32_t east = land->whole.max[0], south = land->whole.max[2];
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        for (int32_t i = 0; i <= land->groups[axis]; i++) {
            stvm_box corridor = {{1, 0, 1}, {east - 1, 0, south - 1}};
            corridor.min[axis] = 1 + i * land->group_pitch[axis];
            corridor.max[axis] = corridor.min[axis] + land->corridor - 1;
            lay(land, corridor, path);
        }
    }
    lay_approaches(land, order, path);
    /* The gate is in the south, at the end of the middle corridor. */
    int32_t width = clamp32(land->corridor, 1, WIDEST_GATE);
    int32_t gate =
        1 + land->groups[AXIS_X] / 2 * land->group_pitch[AXIS_X] + (land->corridor - width) / 2;
    if (fence >= 0)
        lay(land, (stvm_box){{gate, 0, south}, {gate + width - 1, 0, south}}, path);
    lay(land, (stvm_box){{0, 1, 0}, {east, 1, 0}}, fence);
    lay(land, (stvm_box){{0, 1, 1}, {0, 1, south - 1}}, fence);
    lay(land, (stvm_box){{east, 1, 1}, {east, 1, south - 1}}, fence);
    lay(land, (stvm_box){{0, 1, south}, {gate - 1, 1, south}}, fence);
    lay(land, (stvm_box){{gate + width, 1, south}, {east, 1, south}}, fence);
}

bool fill_plots(layout *of) {
    estate land = {.of = of};
    int32_t *order = survey(&land) ? SCRATCH(of->p->memory, int32_t, land.plot_count) : NULL;
    if (!order)
        return false;
    for (int32_t i = 0; i < land.plot_count; i++)
        order[i] = i;
    scratch_mark mark = of->p->memory->top;
    for (uint64_t first_tries = 0; is_running(of) && has_tries_left(of, first_tries);) {
        of->p->memory->top = mark;
        if (fill_all(&land, order)) {
            lay_paths_and_fence(&land, order);
            return true;
        }
        first_tries = first_tries ? first_tries : of->tries + 1;
        of->tries += 4;
    }
    if ((int32_t)of->rooms.count < land.plot_count)
        fail_layout(of, "a plot is left that no room may take", NOWHERE);
    else
        fail_count(of, first_owed_kind(of));
    return false;
}
