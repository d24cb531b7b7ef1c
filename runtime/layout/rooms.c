/* Measures rooms, and keeps the placed ones in a grid for collision tests. */
#include <string.h>

#include "runtime/layout/state.h"

uint64_t docking_bit(int32_t type, int side, const stvm_box *box) {
    int32_t width = box_size(box, AXIS_X), depth = box_size(box, AXIS_Z);
    uint32_t face = side > STVM_WEST ? (uint32_t)(width + depth) * 8 + (uint32_t)side
                                     : (uint32_t)(side & 1 ? depth : width) * 2048 +
                                           (uint32_t)box_size(box, AXIS_Y) * 8;
    return (uint64_t)1 << ((face + (uint32_t)type * 0x9e3779b9U) * 0x85ebca6bU >> 26);
}

static shape *shape_from(planner *p, uint32_t first_connector, stvm_box bounds) {
    int32_t count = (int32_t)(p->connectors.count - first_connector);
    shape *made = scratch_take(p->memory, sizeof *made + (uint64_t)count * sizeof(shape_connector));
    if (!planner_spend(p, 16 + (uint64_t)count * (uint64_t)(count + 48) / 4))
        return NULL;
    *made = (shape){.connector_count = count};
    for (int32_t i = 0; i < count; i++) {
        const connector_site *found = &p->connectors.items[first_connector + (uint32_t)i];
        shape_connector *own = &made->connectors[i], *same = made->connectors;
        *own =
            (shape_connector){found->row, found->box, found->side, found->facing, found->chance, 0};
        while (same->side != own->side || memcmp(&same->box, &own->box, sizeof own->box) != 0)
            same++;
        own->opening = same == own ? made->opening_count++ : same->opening;
        box_join(&bounds, &own->box);
        made->entrances |= docking_bit(own->row->type, own->side, &own->box);
        made->has_caps |= own->row->caps >= 0;
    }
    made->bounds = box_is_empty(&bounds) ? cell_box(0, 0, 0) : bounds;
    stvm_box largest = box_grow(cell_box(0, 0, 0), 2 * SBC_MAX_REACH);
    if (!box_contains(&largest, &made->bounds))
        planner_fail(p, "a room is larger than any reach");
    return p->failed ? NULL : made;
}

const shape *measure_room(layout *of, int32_t kind, uint32_t seed) {
    planner *p = of->p;
    uint32_t first_connector = p->connectors.count;
    claim outer = p->claim;
    p->claim.drawn = no_box();
    p->measuring = true;
    of->arguments[0] = (int32_t)seed;
    run_piece(p, &(frame){0}, of->kinds[kind].row->body, of->arguments, of->argument_count);
    p->measuring = false;
    const shape *made = shape_from(p, first_connector, p->claim.drawn);
    p->claim = outer;
    p->connectors.count = first_connector;
    return made;
}

void set_room_variables(layout *of, int32_t parent) {
    const room *from = parent == NOWHERE ? NULL : &of->rooms.items[parent];
    of->p->room_depth = from ? from->depth + 1 : 0;
    of->p->parent_piece = from ? of->kinds[from->kind].row->piece : -1;
}

stvm_box room_space(const layout *of, const room *placed) {
    return stands_on_ground(of, placed->kind) ? box_with_y(placed->box, -FAR_AWAY, FAR_AWAY)
                                              : placed->box;
}

/* With 31 bits for y, the grid is flat. */
ALWAYS_INLINE stvm_box cells_of(const layout *of, const stvm_box *box) {
    stvm_box cells;
    FOR_AXES (axis) {
        int32_t offset = axis == AXIS_Y ? 4 * FAR_AWAY : 0;
        cells.min[axis] = (box->min[axis] + offset) >> of->cell_bits[axis];
        cells.max[axis] = (box->max[axis] + offset) >> of->cell_bits[axis];
    }
    return cells;
}

static uint32_t *head_of(const layout *of, uint32_t cell) {
    return &of->heads[hash_below(cell, of->head_count)];
}

static bool encloses(const layout *of, int32_t outer, int32_t container) {
    while (container > outer)
        container = of->rooms.items[container].container;
    return container == outer;
}

/* With `listing`, gathers all rooms in the box; else stops at the first that is in the way. */
ALWAYS_INLINE bool search_grid(layout *of, const stvm_box *box, int32_t container, bool listing) {
    stvm_box cells = cells_of(of, box);
    of->visit++;
    of->p->steps += box_volume(&cells);
    FOR_CELLS (x, y, z, cells) {
        for (uint32_t next = of->heads ? *head_of(of, cell_key(x, y, z)) : 0; next;
             of->p->steps++) {
            const grid_link *link = &of->links.items[next - 1];
            next = link->next;
            if (!boxes_overlap(&link->space, box))
                continue;
            room *other = &of->rooms.items[link->room];
            if (!listing && !encloses(of, link->room, container)) {
                of->last_in_the_way = (uint32_t)(link - of->links.items);
                return true;
            }
            if (listing && other->visit != of->visit)
                (void)ARRAY_PUSH(of->p->memory, of->found, link->room);
            other->visit = of->visit;
        }
    }
    return false;
}

void find_rooms(layout *of, const stvm_box *box) {
    of->found.count = 0;
    search_grid(of, box, NOWHERE, true);
}

bool is_occupied(layout *of, const stvm_box *box, int32_t container) {
    /* What was in the way of one try at an opening is often in the way of the next. */
    const grid_link *last =
        of->last_in_the_way < of->links.count ? &of->links.items[of->last_in_the_way] : NULL;
    if (last && boxes_overlap(&last->space, box) && !encloses(of, last->room, container))
        return true;
    return search_grid(of, box, container, false);
}

static void link_in(layout *of, uint32_t link) {
    uint32_t *head = head_of(of, of->links.items[link].cell);
    of->links.items[link].next = *head;
    *head = link + 1;
}

static bool make_room_in_grid(layout *of, uint64_t more) {
    heap *memory = of->p->memory;
    if (!planner_spend(of->p, 4 * more) || !ARRAY_ROOM(memory, of->links, more))
        return false;
    if (of->links.count + more <= of->head_count / 2)
        return true;
    uint32_t count = 8 * of->links.capacity + 64;
    uint32_t *heads = heap_zeroed(memory, (uint64_t)count * sizeof *heads);
    if (!heads)
        return false;
    heap_release(memory, of->heads);
    of->heads = heads;
    of->head_count = count;
    for (uint32_t link = 0; link < of->links.count; link++)
        link_in(of, link);
    return true;
}

static void count_room(layout *of, const room *counted, int32_t change) {
    room_kind *kind = &of->kinds[counted->kind];
    of->owed -= max32(kind->fewest - kind->count, 0);
    kind->count += change;
    of->owed += max32(kind->fewest - kind->count, 0);
}

int32_t add_room(layout *of, room added) {
    heap *memory = of->p->memory;
    const shape *form = added.shape;
    int32_t index = (int32_t)of->rooms.count;
    stvm_box cells = cells_of(of, &added.box), space = room_space(of, &added);
    added.first_opening = (int32_t)of->openings.count;
    added.first_link = of->links.count;
    added.entrance = NOWHERE;
    if (!planner_spend(of->p, 32 + 8 * (uint64_t)form->connector_count) ||
        !make_room_in_grid(of, box_volume(&cells)) ||
        !ARRAY_ROOM(memory, of->openings, (uint32_t)form->opening_count) ||
        !ARRAY_PUSH(memory, of->rooms, added))
        return NOWHERE;
    FOR_CELLS (x, y, z, cells) {
        of->links.items[of->links.count] = (grid_link){space, index, 0, cell_key(x, y, z)};
        link_in(of, of->links.count++);
    }
    for (int32_t i = 0; i < form->connector_count; i++) {
        const shape_connector *connector = &form->connectors[i];
        if (added.first_opening + connector->opening == (int32_t)of->openings.count)
            of->openings.items[of->openings.count++] =
                (opening){.box = frame_box(&added.at, connector->box),
                          .room = index,
                          .partner = NOWHERE,
                          .connector = i,
                          .side = (uint8_t)transform_side(added.at.transform, connector->side)};
    }
    count_room(of, &added, 1);
    of->most_reached = max32(of->most_reached, index + 1);
    return index;
}

void join_openings(layout *of, int32_t a, int32_t b) {
    opening *openings = of->openings.items;
    openings[a].partner = b;
    openings[b].partner = a;
    openings[a].joined = openings[b].joined = true;
}

void take_back_to(layout *of, uint32_t room_count) {
    while (of->rooms.count > room_count) {
        const room *last = &of->rooms.items[--of->rooms.count];
        while (of->links.count > last->first_link) {
            const grid_link *link = &of->links.items[--of->links.count];
            *head_of(of, link->cell) = link->next;
        }
        if (last->entrance != NOWHERE) {
            opening *freed = &of->openings.items[of->openings.items[last->entrance].partner];
            freed->joined = false;
            freed->partner = NOWHERE;
        }
        of->openings.count = (uint32_t)last->first_opening;
        count_room(of, last, -1);
    }
}
