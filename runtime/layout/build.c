/* Builds the arranged rooms, and opens, seals or puts a door in each of their openings. */
#include "runtime/draw/render.h"
#include "runtime/layout/state.h"

typedef struct {
    layout *of;
    planner *p;
    int32_t seal;
    const room *room;
    uint32_t first_operation, body_end; /* of the room */
    uint32_t first_connector;
    bool damaged;
} builder;

/* Fills what is left of the box once the found rooms from `next` on are cut out of it. */
static void surround_outside_rooms(layout *of, stvm_box box, uint32_t next, int32_t paint) {
    for (; next < of->found.count && planner_spend(of->p, 2); next++) {
        const stvm_box *cut = &of->rooms.items[of->found.items[next]].box;
        if (!boxes_overlap(cut, &box))
            continue;
        /* Each level of this recursion takes a cell or more off the box. */
        if (of->p->call_depth++ >= SBC_MAX_CALL_DEPTH)
            planner_fail(of->p, "a room touches too many others to be surrounded");
        for (int side = 0; side < 6; side++) {
            int axis = side_axis(side);
            stvm_box part = box;
            if (side_sign(side) < 0) {
                part.max[axis] = min32(box.max[axis], cut->min[axis] - 1);
                box.min[axis] = max32(box.min[axis], cut->min[axis]);
            } else {
                part.min[axis] = max32(box.min[axis], cut->max[axis] + 1);
                box.max[axis] = min32(box.max[axis], cut->max[axis]);
            }
            if (!box_is_empty(&part))
                surround_outside_rooms(of, part, next + 1, paint);
        }
        of->p->call_depth--;
        return;
    }
    add_box(of->p, frame_box(&of->at, box), of->at.transform, paint);
}

static void surround_rooms(layout *of) {
    int32_t paint = setting(of, of->row->surround);
    for (uint32_t i = 0; paint >= 0 && i < of->rooms.count && is_running(of); i++) {
        stvm_box shell = box_grow(of->rooms.items[i].box, 1);
        find_rooms(of, &shell);
        surround_outside_rooms(of, shell, 0, paint);
    }
}

/* The solid material that the room has drawn beside the opening, or SBC_KEEP. */
static int32_t material_beside(builder *b, const connector_site *at) {
    planner *p = b->p;
    stvm_box around = box_grow(at->box, 1);
    int32_t found = SBC_KEEP;
    scratch_mark mark = p->memory->top;
    layer cells = {0};
    if (spend_on_render(p, b->first_operation, &at->box) &&
        render_range(&p->view, b->first_operation, b->body_end, &around, &cells)) {
        for (int side = 0; side < 6 && !found; side++) {
            int axis = side_axis(side);
            int32_t cell[3] = {at->box.min[0], at->box.min[1], at->box.min[2]};
            cell[axis] = side_sign(side) < 0 ? around.min[axis] : around.max[axis];
            int32_t material =
                p->program->materials[*layer_cell(&cells, cell[0], cell[1], cell[2])].plain;
            if (axis != side_axis(at->side) && p->program->material_traits[material] & SBC_SOLID)
                found = material;
        }
    }
    layer_close(&cells, p->view.generator);
    p->view.generator->chain_links.count = 0;
    p->memory->top = mark;
    return found;
}

/* Draws a piece or a paint in the opening; false if neither is given. */
static bool fill_opening(builder *b, const connector_site *at, int32_t piece, int32_t paint) {
    if (piece >= 0) {
        uint32_t seed =
            hash_pair(b->room->seed, cell_key(at->box.min[0], at->box.min[1], at->box.min[2]));
        run_piece(b->p, &at->corner, piece, (const int32_t[]){(int32_t)seed}, 1);
    } else if (paint >= 0) {
        add_box(b->p, at->box, at->corner.transform, paint);
    }
    return piece >= 0 || paint >= 0;
}

static bool seal(builder *b, const connector_site *at) {
    /* An opening inside a room leads nowhere, so only a seal of its own is needed. */
    stvm_box room_box = frame_box(&b->of->at, b->room->box);
    stvm_box past = box_shift(at->box, (const int32_t[]){side_step(at->side, AXIS_X),
                                                         side_step(at->side, AXIS_Y),
                                                         side_step(at->side, AXIS_Z)});
    if (box_contains(&room_box, &past) && at->seal < 0 && at->row->seal < 0)
        return true;
    int32_t paint = at->seal == SBC_NO_PAINT ? b->seal : at->seal;
    if (fill_opening(b, at, at->row->seal, paint))
        return true;
    int32_t material = paint == SBC_AS_DRAWN ? SBC_KEEP : material_beside(b, at);
    if (material)
        add_operation(
            b->p,
            (operation){at->box, OP_BOX, 0, b->p->program->material_traits[material], -material, 0},
            0, 1);
    return material;
}

static bool gets_door(const builder *b, int32_t index, const connector_site *at) {
    const layout *of = b->of;
    int32_t partner = of->openings.items[index].partner;
    if (at->row->door_marker < 0 || b->damaged || index == b->room->entrance)
        return false;
    /* A loop between two doors gets one. */
    return partner == NOWHERE || partner > index ||
           room_of(of, partner)
                   ->shape->connectors[of->openings.items[partner].connector]
                   .row->door_marker < 0;
}

static void hang_door(builder *b, const connector_site *at) {
    planner *p = b->p;
    placed_door door = {operation_count(p), 0, frame_box(&b->of->at, b->room->box)};
    fill_opening(b, at, at->row->door, at->door);
    bool protected = operation_count(p) > door.first &&
                     p->view.plan->operations.items[door.first].traits & SBC_PROTECTED;
    const int32_t *low = at->box.min;
    const int32_t fields[] = {at->side, box_size(&at->box, AXIS_X), box_size(&at->box, AXIS_Y),
                              box_size(&at->box, AXIS_Z)};
    add_mark(p, &(frame){{low[0], low[1], low[2]}, 0}, at->row->door_marker,
             hash_pair(b->room->seed, cell_key(low[0], low[1], low[2])), fields, 4);
    door.end = operation_count(p);
    if (!protected)
        (void)ARRAY_PUSH(p->memory, p->doors, door);
}

static stvm_connector_state finish_opening(builder *b, int32_t index) {
    const opening *at = &b->of->openings.items[index];
    uint32_t declared = b->first_connector + (uint32_t)at->connector;
    if (declared >= b->p->connectors.count) {
        planner_fail(b->p, "a room's connectors change with the place where it stands");
        return STVM_OPEN;
    }
    connector_site connector = b->p->connectors.items[declared];
    bool sealed = !at->joined && seal(b, &connector);
    if (at->joined) {
        fill_opening(b, &connector, connector.row->open, connector.open);
        if (gets_door(b, index, &connector))
            hang_door(b, &connector);
    }
    return at->joined ? STVM_JOINED : sealed ? STVM_SEALED : STVM_OPEN;
}

static void build_room(builder *b, uint32_t first_noted) {
    layout *of = b->of;
    planner *p = b->p;
    const room *built = b->room;
    uint32_t outer_doorways = p->doorways.count, damage_before = p->damage_passes;
    int32_t end = built->first_opening + built->shape->opening_count;
    for (int32_t i = built->first_opening; i < end; i++)
        (void)ARRAY_PUSH(p->memory, p->doorways, frame_box(&of->at, of->openings.items[i].box));
    add_claim(p, frame_box(&of->at, built->box));
    b->first_operation = operation_count(p);
    b->first_connector = p->connectors.count;
    set_room_variables(of, built->parent);
    of->arguments[0] = (int32_t)built->seed;
    frame at = frame_within(p, built->at.origin, built->at.transform);
    run_piece(p, &at, of->kinds[built->kind].row->body, of->arguments, of->argument_count);
    b->body_end = operation_count(p);
    b->damaged = p->damage_passes != damage_before;
    for (int32_t i = built->first_opening; i < end && is_running(of); i++) {
        stvm_connector_state state = finish_opening(b, i);
        if (p->notes)
            p->notes->connectors.items[first_noted + (uint32_t)i].state = state;
    }
    p->connectors.count = b->first_connector;
    p->doorways.count = outer_doorways;
}

static void note_rooms(const layout *of, trace *notes) {
    const char **strings = of->p->program->strings;
    int32_t first = (int32_t)notes->rooms.count;
    if (!ARRAY_ROOM(of->p->memory, notes->rooms, of->rooms.count) ||
        !ARRAY_ROOM(of->p->memory, notes->connectors, of->openings.count))
        return;
    for (uint32_t i = 0; i < of->rooms.count; i++) {
        const room *each = &of->rooms.items[i];
        int transform = transform_compose(of->at.transform, each->at.transform);
        notes->rooms.items[notes->rooms.count++] =
            (stvm_room){.piece = strings[of->kinds[each->kind].row->piece],
                        .layout = strings[of->row->name],
                        .cap = each->is_cap,
                        .ground = stands_on_ground(of, each->kind),
                        .mirrored = transform & MIRRORED,
                        .turn = 90 * (transform & 3),
                        .depth = each->depth,
                        .parent = each->parent == NOWHERE ? -1 : first + each->parent,
                        .bounds = frame_box(&of->at, each->box),
                        .connector_count = (uint32_t)each->shape->opening_count};
    }
    for (uint32_t i = 0; i < of->openings.count; i++) {
        const opening *each = &of->openings.items[i];
        notes->connectors.items[notes->connectors.count++] = (stvm_connector){
            transform_side(of->at.transform, each->side), frame_box(&of->at, each->box),
            strings[room_of(of, (int32_t)i)->shape->connectors[each->connector].row->type],
            STVM_OPEN,
            each->partner == NOWHERE ? -1 : first + of->openings.items[each->partner].room};
    }
}

void build_rooms(layout *of) {
    planner *p = of->p;
    builder b = {.of = of, .p = p, .seal = setting(of, of->row->seal)};
    uint32_t first_noted = p->notes ? p->notes->connectors.count : 0;
    bool was_in_room = p->in_room;
    if (p->notes)
        note_rooms(of, p->notes);
    surround_rooms(of);
    p->in_room = true;
    for (uint32_t i = 0; i < of->rooms.count && is_running(of); i++) {
        b.room = &of->rooms.items[i];
        build_room(&b, first_noted);
    }
    p->in_room = was_in_room;
}
