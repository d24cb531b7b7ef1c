/* Connectors and stated bounds: what makes a piece a room. */
#include <stdlib.h>

#include "compiler/lower/lowering.h"
#include "compiler/support/sides.h"

const pool *pool_of(lowering *l, given rooms, bool of_caps) {
    if (!rooms.value)
        return NULL;
    buffer key = {0};
    buffer_append(&key, &of_caps, sizeof of_caps);
    value_key(&key, rooms.value);
    map_entry *entry = map_put(&l->pools, key.items, key.count);
    free(key.items);
    if (!entry->pointer) {
        pool made = {SBC_FIXED_POOLS + (int32_t)l->pools.count - 1, rooms, of_caps};
        entry->pointer = arena_copy(&l->c->work->pool, &made, sizeof made);
        l->c->keeps++;
    }
    return entry->pointer;
}

/* A pool is read by the layout, where the piece's own arguments and picks do not exist. */
static const pool *connector_pool(lowering *l, const scope *apart, const node *verb,
                                  const char *name) {
    given rooms = verb_option(l, apart, verb, name);
    if (!(value_depends(rooms.value) & ON_LOCAL))
        return pool_of(l, rooms, *name == 'c');
    fail(l->c, "not-constant", rooms.where,
         "these rooms and their weights cannot depend on the piece's own picks, or on arguments "
         "that do");
    return NULL;
}

/* What fills an opening: a paint, or a function that places a piece at its low corner. */
typedef struct {
    const term *paint;
    int32_t function;
} filling;

static filling filling_of(lowering *l, given it, const term_box *box, int32_t if_none) {
    checker *c = l->c;
    filling made = {number(l, SBC_NO_PAINT), ABSENT};
    it.value = it.value ? resolve_role(c, it.value) : NULL;
    if (!it.value || typical_value(it.value)->kind != VALUE_PIECE) {
        made.paint = it.value && it.value->kind == VALUE_NONE ? number(l, if_none)
                                                              : even_paint(l, it, SBC_NO_PAINT);
        return made;
    }
    writer w;
    begin_function(l, &w, 1);
    it.seed = any_value_in(l, 0);
    placement here = at_origin(l, it.seed, it.where);
    if (value_depends(it.value) & ON_LOCAL)
        fail(c, "not-constant", it.where,
             "a piece that fills an opening takes only constant arguments");
    else
        place_value(l, it, &here);
    made.function = end_function(l, "opening", NULL);
    free(w.made.connectors.items);
    note_hull(l, placed_box(w.made.hull, box->min, number(l, 0)), it.where);
    return made;
}

/* A door block that does not say which half it is becomes whole doors that face the way out. */
static void hang_door_block(lowering *l, filling *door, const term_box *box, const term *side,
                            span where) {
    const block *own = is_constant(door->paint) && door->paint->number > 0
                           ? first_block(&l->palette, door->paint)
                           : NULL;
    if (!own || !state_allows(find_state(own->type, "half"), "upper") || is_stated(own, "half") ||
        !own->type->portable || !is_constant(side) || side->number > STVM_WEST)
        return;
    stvm_box cells = possible_cells(box);
    if (!is_constant_box(box) || box_size(&cells, AXIS_Y) != 2) {
        fail(l->c, "type", where,
             "a door block needs an opening of a known width that is two high");
        return;
    }
    own = is_stated(own, "facing") ? own
                                   : block_with_state(l->c, own, "facing", side_name(side->number));
    cells = box_shift(cells, (const int32_t[]){-cells.min[0], -cells.min[1], -cells.min[2]});
    writer w;
    begin_function(l, &w, 1);
    for (int32_t y = 0; y < 2; y++) {
        given half = {.value = value_of_block(
                          l->c, block_with_state(l->c, own, "half", y ? "upper" : "lower"))};
        draw_box(l, constant_box(l, box_with_y(cells, y, y)), as_paint(&l->palette, half),
                 number(l, 1), where);
    }
    door->function = end_function(l, "door", NULL);
}

/* The runtime computes its facing and size. */
static int32_t door_marker(lowering *l, const filling *door, const filling *open, bool shut) {
    image *out = &l->c->out;
    const filling *fillings[] = {door, open};
    int32_t names[2];
    for (int i = 0; i < 2; i++) {
        const block *own =
            fillings[i]->paint->low < 0 ? NULL : first_block(&l->palette, fillings[i]->paint);
        own = own == &flood_block || (!own && i) ? library_block(l->c, "AIR", (span){0}) : own;
        names[i] = image_string(out, own ? target_name(&l->palette, own) : "");
    }
    sbc_field fields[] = {
        {0, SBC_FIELD_SIDE, true, 0},          {0, STVM_FIELD_LIST, false, 3},
        {0, STVM_FIELD_INTEGER, true, 0},      {0, STVM_FIELD_INTEGER, true, 0},
        {0, STVM_FIELD_INTEGER, true, 0},      {0, STVM_FIELD_BOOLEAN, false, shut},
        {0, STVM_FIELD_TEXT, false, names[0]}, {0, STVM_FIELD_TEXT, false, names[1]}};
    static const char *const keys[COUNT_OF(fields)] = {"facing", "size", "",      "",
                                                       "",       "shut", "block", "open"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i].key = image_string(out, keys[i]);
    sbc_marker row = {image_string(out, "door"), {0, COUNT_OF(fields)}};
    return image_share(out, SBC_TABLE_markers, &row, fields);
}

static bool follows_the_ground(const term_box *box) {
    int depends = 0;
    FOR_AXES (axis)
        depends |= box->min[axis]->depends | box->max[axis]->depends;
    return depends & ON_PLACE;
}

static connector_fact connector_facts(lowering *l, const scope *apart, const node *verb,
                                      const term_box *box, const term *side) {
    checker *c = l->c;
    given type = verb_option(l, apart, verb, "type"), to = verb_option(l, apart, verb, "to");
    connector_fact fact = {.side = is_constant(side) ? side->number : UNKNOWN,
                           .where = verb->where};
    fact.box = is_constant_box(box) ? possible_cells(box) : no_box();
    fact.type = type.value ? as_text(c, type) : intern(c->work, "");
    fact.to = to.value ? as_text(c, to) : fact.type;
    fact.rooms = connector_pool(l, apart, verb, "pool");
    fact.caps = connector_pool(l, apart, verb, "cap");
    FOR_AXES (axis) {
        const term *length = term_binary(terms_of(l), SBC_SUBTRACT, box->max[axis], box->min[axis]);
        fact.size[axis] =
            is_constant(length) && length->number < FAR_AWAY ? length->number + 1 : UNKNOWN;
        if (length->high < 0)
            fail(c, "range", tree_child(verb, NODE_AT)->where, "this opening is empty");
    }
    if (follows_the_ground(box))
        report_help(c->work,
                    fail(c, "not-constant", verb->where,
                         "a connector cannot depend on where its room stands"),
                    "give the room 'ground: true' to stand it on the ground");
    return fact;
}

void lower_connector(lowering *l, const scope *in, const node *verb) {
    checker *c = l->c;
    /* Choices among its options are drawn later, by the layout. */
    scope apart = *in;
    apart.at_top = true;
    const term *side = as_word(c, verb_subject(l, in, verb), SIDE_WORDS, -1);
    term_box box = as_box(l, give(c, in, tree_child(verb, NODE_AT)->child));
    connector_fact fact = connector_facts(l, &apart, verb, &box, side);
    given facing = verb_option(l, in, verb, "facing"),
          door_given = verb_option(l, &apart, verb, "door");
    filling open = filling_of(l, verb_option(l, &apart, verb, "open"), &box, SBC_NO_PAINT);
    filling seal = filling_of(l, verb_option(l, &apart, verb, "seal"), &box, SBC_AS_DRAWN);
    filling door = filling_of(l, door_given, &box, SBC_NO_PAINT);
    hang_door_block(l, &door, &box, side, door_given.where);
    bool shut = flag_or(l, verb_option(l, in, verb, "shut"), true);
    sbc_connector row = {.pool = fact.rooms ? fact.rooms->id : ABSENT,
                         .caps = fact.caps ? fact.caps->id : ABSENT,
                         .open = open.function,
                         .seal = seal.function,
                         .door = shut ? door.function : ABSENT};
    row.type = image_string(&c->out, fact.type);
    row.to = image_string(&c->out, fact.to);
    row.door_marker = door_given.value && door_given.value->kind != VALUE_NONE
                          ? door_marker(l, &door, &open, shut)
                          : ABSENT;
    if (facing.value && is_constant(side) && side->number <= STVM_WEST)
        fail(c, "option", facing.where, "only a connector that goes up or down has a 'facing'");
    const term *agreed = facing.value ? as_word(c, facing, "north east south west", STVM_NO_SIDE)
                                      : number(l, STVM_NO_SIDE);
    const term *odds = chance_or(l, verb_option(l, in, verb, "chance"), -1);
    emit(l, SBC_CONNECTOR, NUMBERS(image_share(&c->out, SBC_TABLE_connectors, &row, NULL)),
         VALUES(BOX_VALUES(box), side, agreed, odds, open.paint, seal.paint,
                shut ? door.paint : number(l, SBC_NO_PAINT)));
    summary *made = &l->w->made;
    note_drawn(l, possible_cells(&box), is_constant_box(&box), verb->where);
    made->varies |= !is_constant_box(&box) || !is_constant(side) || !is_constant(agreed) ||
                    !is_constant(odds) || l->doubt != l->w->doubt_at_start;
    VECTOR_PUSH(made->connectors, fact);
    OBSERVE(c, connector, c, verb, &box);
}

void lower_bounds(lowering *l, const scope *in, const node *expression) {
    writer *w = l->w;
    term_box box = as_box(l, give(l->c, in, expression));
    stvm_box cells = possible_cells(&box);
    if (box_is_empty(&cells) || follows_the_ground(&box))
        fail(l->c, "range", expression->where,
             "bounds cannot be empty, nor depend on where the piece stands");
    emit(l, SBC_BOUNDS, NULL, VALUES(BOX_VALUES(box)));
    note_hull(l, cells, expression->where);
    box_join(&w->stated, &cells);
    w->stated_exactly = is_constant_box(&box) && l->doubt == w->doubt_at_start;
}
