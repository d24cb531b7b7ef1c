/* Gathers where each piece has solid blocks, slots and openings, through the pieces that it places,
 * to find the slots that stick out of a room and the openings that have nothing to be sealed with.
 */
#include <stdlib.h>

#include "compiler/lint/linter.h"

enum {
    MOST_SOLIDS = 128, /* further boxes are merged into the last */
    MOST_PARTS = 256   /* further slots and openings go unchecked */
};

typedef struct {
    stvm_box box;
    span where;
    const char *piece; /* of a slot; NULL for an opening */
} part;

typedef struct outline {
    VECTOR(stvm_box) solids; /* every solid block lies in one of them */
    VECTOR(part) parts;
} outline;

static outline *outline_being_written(linter *lint, const writer *w) {
    map_entry *entry = map_put(&lint->open_outlines, &w, sizeof w);
    if (!entry->pointer) {
        entry->pointer = ARENA_NEW(&lint->pool, outline);
        VECTOR_PUSH(lint->all_outlines, entry->pointer);
    }
    return entry->pointer;
}

void free_outlines(linter *lint) {
    for (size_t i = 0; i < lint->all_outlines.count; i++) {
        free(lint->all_outlines.items[i]->solids.items);
        free(lint->all_outlines.items[i]->parts.items);
    }
    free(lint->all_outlines.items);
    map_free(&lint->open_outlines);
    map_free(&lint->outlines);
    map_free(&lint->room_outlines);
}

static void add_solid(outline *to, stvm_box box) {
    if (to->solids.count == MOST_SOLIDS)
        box_join(&to->solids.items[MOST_SOLIDS - 1], &box);
    else
        VECTOR_PUSH(to->solids, box);
}

static void add_part(outline *to, part added) {
    if (to->parts.count < MOST_PARTS && !box_is_empty(&added.box))
        VECTOR_PUSH(to->parts, added);
}

static bool may_be_solid(palette *p, const term *paint) {
    if (!is_constant(paint))
        return true;
    size_t count;
    const paint_arm *arms = paint_arms(p, paint->number, &count);
    for (size_t i = 0; i < count; i++) {
        const block *each = p->materials.items[arms[i].material].block;
        if (each && each->type->solid)
            return true;
    }
    return false;
}

void outline_entry(linter *lint, lowering *l, const term_box *box, const term *paint) {
    if (may_be_solid(&l->palette, paint))
        add_solid(outline_being_written(lint, l->w), possible_cells(box));
}

void watch_connector(void *user, checker *c, const node *verb, const term_box *box) {
    if (is_constant_box(box) && !find_pair(verb, "seal"))
        add_part(outline_being_written(user, lowering_of(c)->w),
                 (part){possible_cells(box), verb->where, NULL});
}

/* Whether it has verbs whose blocks the linter does not see. */
static bool draws_unseen(const node *parent) {
    FOR_CHILDREN (child, parent) {
        verb_id id = child->kind == NODE_VERB ? find_verb(child->text) : VERB_COUNT;
        if (id == VERB_LAYER || (id >= VERB_REPLACE && id < VERB_COUNT) ||
            (child->kind != NODE_ENTRY && draws_unseen(child)))
            return true;
    }
    return false;
}

/* A layout keeps a copy of each room's summary, so that is known by what it holds. */
static map_entry *room_entry(linter *lint, const summary *made) {
    const struct {
        const connector_fact *connectors;
        stvm_box hull, claim;
    } key = {made->connectors.items, made->hull, made->claim};
    return map_put(&lint->room_outlines, &key, sizeof key);
}

void close_outline(linter *lint, lowering *l) {
    const writer *w = l->w;
    if (w->piece) {
        size_t innermost = l->routine_list.count - 1;
        while (l->routine_list.items[innermost]->done)
            innermost--;
        const summary *made = &l->routine_list.items[innermost]->made;
        outline *finished = outline_being_written(lint, w);
        if (draws_unseen(w->piece->tree))
            add_solid(finished, w->made.hull);
        map_put(&lint->outlines, &made, sizeof made)->pointer = finished;
    } else if (w->outer && w->outer->piece && declares(w->outer->piece, DECLARE_LAYOUT)) {
        room_entry(lint, &w->made)->pointer = outline_being_written(lint, w);
    }
    /* The next writer may have the same address. */
    map_put(&lint->open_outlines, &w, sizeof w)->pointer = NULL;
}

static void inherit(outline *to, const outline *from, const placement *how) {
    bool exact = is_constant(how->transform);
    FOR_AXES (axis)
        exact &= is_constant(how->at[axis]);
    for (size_t i = 0; i < from->solids.count; i++)
        add_solid(to, placed_box(from->solids.items[i], how->at, how->transform));
    for (size_t i = 0; exact && !how->in_slot && i < from->parts.count; i++) {
        part moved = from->parts.items[i];
        moved.box = placed_box(moved.box, how->at, how->transform);
        add_part(to, moved);
    }
}

void watch_placed(void *user, checker *c, const value *piece, const placement *how,
                  const summary *made) {
    linter *lint = user;
    const writer *w = lowering_of(c)->w;
    const declaration *placed = piece->subject;
    outline *own = outline_being_written(lint, w);
    const map_entry *known = map_find(&lint->outlines, &made, sizeof made);
    if (known)
        inherit(own, known->pointer, how);
    else
        add_solid(own, made->hull);
    /* Of a turn that is drawn at run time, only the bounds are known, so one of them is taken. */
    if (how->in_slot)
        add_part(own, (part){placed_box(made->footprint, how->at,
                                        constant(&c->terms, how->transform->low)),
                             how->where, placed->name});
}

static void check_slot(linter *lint, const layout_draft *draft, const room_draft *kind, part slot) {
    static const char *const towards[] = {"to the north", "to the east", "to the south",
                                          "to the west",  "above",       "below"};
    const stvm_box *room = &kind->made.claim;
    bool height_matters = !(kind->row.flags & SBC_ON_GROUND) && draft->style != SBC_PLOTS;
    for (int side = 0; side < (height_matters ? 6 : 4) && !box_is_empty(room); side++) {
        int axis = side_axis(side);
        int32_t beyond = side_sign(side) > 0 ? slot.box.max[axis] - room->max[axis]
                                             : room->min[axis] - slot.box.min[axis];
        /* What follows the ground may lie at any height. */
        if (beyond <= 0 || beyond > SBC_MAX_REACH)
            continue;
        diagnostic *found =
            WARN(lint->work, RULE_SLOT_OUTSIDE_ROOM, slot.where,
                 "'%s' sticks out of the room '%s' by %d %s, where another room may stand",
                 slot.piece, kind->name, beyond, towards[side]);
        report_help(lint->work, found,
                    "a room's box leaves its slots out: give '%s' 'bounds' that hold them",
                    kind->name);
        return;
    }
}

static bool has_block_beside(const outline *room, stvm_box opening, int facing) {
    for (int side = 0; side < 6; side++) {
        int axis = side_axis(side);
        stvm_box beside = cell_box(opening.min[0], opening.min[1], opening.min[2]);
        beside.min[axis] = beside.max[axis] =
            side_sign(side) < 0 ? opening.min[axis] - 1 : opening.max[axis] + 1;
        for (size_t i = 0; axis != side_axis(facing) && i < room->solids.count; i++) {
            if (boxes_overlap(&room->solids.items[i], &beside))
                return true;
        }
    }
    return false;
}

static void check_opening(linter *lint, const layout_draft *draft, const room_draft *kind,
                          const outline *room, part opening) {
    /* A room's only connector is its entrance, and roads on the ground just end. */
    if (find_pair(body_of(draft->declared), "seal") || draft->style == SBC_PLOTS ||
        kind->row.flags & SBC_ON_GROUND || (kind->made.connectors.count == 1 && !kind->is_start))
        return;
    bool any = false;
    /* A connector that is placed several times has several facts. */
    for (size_t i = 0; i < kind->made.connectors.count; i++) {
        const connector_fact *fact = &kind->made.connectors.items[i];
        if (fact->where.start != opening.where.start)
            continue;
        any = true;
        if (fact->side == UNKNOWN || has_block_beside(room, opening.box, fact->side) ||
            may_be_capped(draft, fact))
            return;
    }
    if (!any)
        return;
    diagnostic *found = WARN(lint->work, RULE_CANNOT_SEAL, opening.where,
                             "when the layout '%s' leaves this opening of '%s' unused, no cap fits "
                             "it, and no solid block lies beside it to seal it with",
                             draft->declared->name, kind->name);
    report_help(lint->work, found,
                "give it or the layout a 'seal', or 'seal: none' to leave it open");
}

void check_outlines(linter *lint, layout_draft *draft) {
    for (size_t i = 0; i < draft->kinds.count; i++) {
        const room_draft *kind = &draft->kinds.items[i];
        const outline *room = room_entry(lint, &kind->made)->pointer;
        for (size_t k = 0; room && k < room->parts.count; k++) {
            if (room->parts.items[k].piece)
                check_slot(lint, draft, kind, room->parts.items[k]);
            else
                check_opening(lint, draft, kind, room, room->parts.items[k]);
        }
    }
}
