/* Pieces: one function for each version of one, and the calls that place them. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/voxels.h"
#include "compiler/lower/lowering.h"

enum {
    /* A piece that places itself is followed this far, with ever closer knowledge of its arguments.
     * Beyond that they are left to run time, and it needs a stated reach. */
    MOST_FOLLOWED_DEPTH = 64,
    MOST_FOLLOWED_VERSIONS = 2000,
    MOST_CONNECTOR_FACTS = 4096
};

typedef struct {
    lowering *l;
    term_list *arguments;
    int32_t seeds; /* parameters before these */
    bool widened;
} abstraction;

static const term *as_parameter(void *context, const term *argument) {
    abstraction *made = context;
    size_t index = made->widened ? made->arguments->count : 0;
    while (index < made->arguments->count && made->arguments->items[index] != argument)
        index++;
    if (index == made->arguments->count)
        VECTOR_PUSH(*made->arguments, argument);
    int32_t place = made->seeds + (int32_t)index;
    return made->widened
               ? any_value_in(made->l, place)
               : term_register(terms_of(made->l), place, argument->low, argument->high, ON_RUN);
}

/* The piece with parameters in place of the arguments that are not constant. */
static const value *abstracted(lowering *l, const value *piece, bool widened, abstraction *made) {
    value *copy = new_value(&l->c->values, VALUE_PIECE, piece->count);
    copy->subject = piece->subject;
    for (uint32_t i = 0; i < piece->count; i++) {
        const value *argument = piece->items[i];
        made->widened = widened && argument &&
                        (argument->kind == VALUE_INTEGER || argument->kind == VALUE_PERCENT);
        copy->items[i] = made->widened ? scalar_value(&l->c->values, argument->kind,
                                                      as_parameter(made, argument->term))
                                       : map_terms(&l->c->values, argument, as_parameter, made);
    }
    return copy;
}

static int32_t seeds_of(const declaration *piece) {
    return declares(piece, DECLARE_LAYOUT) ? 2 : 1;
}

/* Whether it is being lowered too deep inside itself, under a condition that only run time decides.
 */
static bool runs_away(const lowering *l, const declaration *piece) {
    int32_t depth = 0;
    bool in_doubt = false;
    for (const writer *w = l->w; w; w = w->outer) {
        depth += w->piece == piece;
        in_doubt |= w->piece == piece && w->doubt_at_start < l->doubt;
    }
    return in_doubt && (depth >= MOST_FOLLOWED_DEPTH || piece->versions > MOST_FOLLOWED_VERSIONS);
}

static void lower_declared(lowering *l, const value *piece, span from) {
    declaration *declared = (declaration *)piece->subject;
    const node *body = body_of(declared);
    number_sites(declared);
    scope in = {.home = declared->home, .seed = any_value_in(l, seeds_of(declared) - 1)};
    in = with_parameters(l->c, in, declared->tree, piece, declared->name, from);
    scope defined = tree_child(body, NODE_PROPERTIES) ? with_definitions(l, in, body) : in;
    for (setting_walk walk = settings_of(l, &defined, body, properties[declared->tree->op]);
         next_setting(l, &walk);)
        lower_scope(l, &in, body, walk.tagged ? declared->name : NULL, NULL);
}

static void write_routine(lowering *l, routine *made, const value *piece, int32_t parameters,
                          span from) {
    checker *c = l->c;
    declaration *declared = (declaration *)piece->subject;
    writer w;
    activity placing;
    begin_function(l, &w, parameters);
    w.piece = declared;
    declared->used |= !c->setting.on_trial;
    declared->versions++;
    if (parameters > SBC_MAX_PARAMETERS) {
        fail(c, "limit", from, "these arguments have more than the limit of %d run-time parts",
             SBC_MAX_PARAMETERS);
    } else if (enter_activity(c, &placing, declared->name, from)) {
        lower_declared(l, piece, from);
        leave_activity(c);
    }
    made->function = end_function(l, declared->name, NULL);
    made->made = w.made;
    made->done = true;
    if (made->relay != ABSENT) {
        const sbc_function *relay = image_row(&c->out, SBC_TABLE_functions, made->relay);
        *(int32_t *)image_row(&c->out, SBC_TABLE_code, relay->code.first + 1) = made->function;
    }
}

/* A function has no number until it is written, so its calls of itself go through a relay. */
static void make_relay(lowering *l, routine *again, const declaration *piece, int32_t parameters,
                       span from) {
    if (again->doubt_at_start == l->doubt) {
        diagnostic *error =
            fail(l->c, "cycle", from, "'%s' places itself without end", piece->name);
        report_help(l->c->work, error, "put this under an 'if' on an argument that changes");
    }
    if (again->relay != ABSENT)
        return;
    writer w;
    term_list values = {0};
    begin_function(l, &w, parameters);
    for (int32_t i = -4; i < parameters; i++)
        VECTOR_PUSH(values, i < 0 ? number(l, 0) : any_value_in(l, i));
    emit(l, SBC_CALL, NUMBERS(0), values.items, values.count);
    free(values.items);
    const char *name = arena_format(&l->c->values, "%s (again, %d)", piece->name,
                                    IMAGE_COUNT(&l->c->out, functions));
    again->function = again->relay = end_function(l, name, NULL);
    again->made = (summary){.hull = box_grow(cell_box(0, 0, 0), FAR_AWAY),
                            .footprint = no_box(),
                            .claim = no_box(),
                            .certain = no_box(),
                            .varies = true,
                            .furthest = from};
}

/* Lowers the piece if it is new. `arguments` receives the terms to pass, after its seeds. */
static const routine *routine_for(lowering *l, const value *piece, span from,
                                  term_list *arguments) {
    checker *c = l->c;
    const declaration *declared = piece->subject;
    abstraction parameters = {l, arguments, seeds_of(declared), false};
    piece = abstracted(l, piece, runs_away(l, declared), &parameters);
    int32_t count = parameters.seeds + (int32_t)arguments->count;
    const setting *now = &c->setting;
    const uintptr_t context[] = {
        (uintptr_t)now->themes, (uintptr_t)now->tags, (uintptr_t)now->slots_left,
        now->foliage,           now->protected,       now->on_trial,
        (uintptr_t)count};
    buffer key = {0};
    buffer_append(&key, context, sizeof context);
    value_key(&key, piece);
    spend(c, (int64_t)key.count / 4, from);
    map_entry *entry = map_put(&l->routines, key.items, key.count);
    free(key.items);
    routine *found = entry->pointer;
    if (found && !found->done)
        make_relay(l, found, declared, count, from);
    if (found)
        return found;
    found = entry->pointer = ARENA_NEW(&c->work->pool, routine);
    *found = (routine){.doubt_at_start = l->doubt, .relay = ABSENT};
    VECTOR_PUSH(l->routine_list, found);
    c->keeps++;
    write_routine(l, found, piece, count, from);
    return found;
}

static void inherit_connectors(lowering *l, const summary *of, const placement *how) {
    summary *own = &l->w->made;
    for (size_t i = 0; i < of->connectors.count && spend(l->c, 4, how->where); i++) {
        connector_fact fact = of->connectors.items[i];
        if (own->connectors.count >= MOST_CONNECTOR_FACTS && !fact.rooms && !fact.caps)
            continue;
        bool turn_known = is_constant(how->transform);
        int32_t width = fact.size[AXIS_X];
        bool fixed = turn_known && is_constant(how->at[0]) && is_constant(how->at[1]) &&
                     is_constant(how->at[2]);
        fact.box = fixed ? placed_box(fact.box, how->at, how->transform) : no_box();
        if (fact.side != UNKNOWN && fact.side <= STVM_WEST)
            fact.side = turn_known ? transform_side(how->transform->number, fact.side) : UNKNOWN;
        if (!turn_known || how->transform->number & 1) {
            fact.size[AXIS_X] = turn_known ? fact.size[AXIS_Z] : UNKNOWN;
            fact.size[AXIS_Z] = turn_known ? width : UNKNOWN;
        }
        VECTOR_PUSH(own->connectors, fact);
    }
}

static void note_placed(lowering *l, const summary *of, const placement *how) {
    summary *own = &l->w->made;
    bool own_fault = reach_of(&of->hull) <= SBC_MAX_REACH || !of->furthest.start;
    note_hull(l, placed_box(of->hull, how->at, how->transform),
              own_fault ? how->where : of->furthest);
    stvm_box footprint = placed_box(of->footprint, how->at, how->transform);
    box_join(&own->footprint, &footprint);
    if (of->unbounded_layout.start && !own->unbounded_layout.start)
        own->unbounded_layout = how->where;
    if (how->in_slot)
        return;
    bool exact = l->doubt == l->w->doubt_at_start && is_constant(how->transform);
    FOR_AXES (axis)
        exact &= is_constant(how->at[axis]);
    stvm_box claim = placed_box(of->claim, how->at, how->transform);
    stvm_box certain = exact ? placed_box(of->certain, how->at, how->transform) : no_box();
    box_join(&own->claim, &claim);
    box_join(&own->certain, &certain);
    own->varies |= of->varies || (of->connectors.count && !exact);
    inherit_connectors(l, of, how);
}

placement at_origin(lowering *l, const term *seed, span where) {
    const term *zero = number(l, 0);
    return (placement){{zero, zero, zero}, zero, seed, where, false};
}

static void call_piece(lowering *l, const value *piece, const placement *how) {
    term_list arguments = {0}, values = {0};
    const routine *called = routine_for(l, piece, how->where, &arguments);
    FOR_AXES (axis)
        VECTOR_PUSH(values, how->at[axis]);
    VECTOR_PUSH(values, how->transform);
    for (int32_t i = 0; i < seeds_of(piece->subject); i++)
        VECTOR_PUSH(values, how->seed);
    for (size_t i = 0; i < arguments.count; i++)
        VECTOR_PUSH(values, arguments.items[i]);
    emit(l, SBC_CALL, NUMBERS(called->function), values.items, values.count);
    note_placed(l, &called->made, how);
    OBSERVE(l->c, placed, l->c, piece, how, &called->made);
    free(arguments.items);
    free(values.items);
}

void place_value(lowering *l, given pieces, const placement *how) {
    for (case_walk walk = {.cases = cases_of(l->c, pieces)}; next_case(l, &walk);) {
        given each = given_in_column(l, given_as(pieces, walk.current), how->at[0], how->at[2]);
        if (each.value->kind == VALUE_PIECE)
            call_piece(l, each.value, how);
        else
            mismatch(l->c, pieces.where, "a piece", each.value);
    }
}

placement placement_of(lowering *l, const scope *in, const node *verb) {
    placement how = {.seed = draw_key(l->c, in->seed, verb->site), .where = verb->where};
    point_of(l, in, verb, how.at);
    given turn = verb_option(l, in, verb, "turn");
    how.transform = transform_of(l, turn, verb_option(l, in, verb, "mirror"));
    return how;
}

void lower_place(lowering *l, const scope *in, const node *verb) {
    placement how = placement_of(l, in, verb);
    given pieces = given_in_column(l, give(l->c, in, tree_child(verb, NODE_SUBJECT)->child),
                                   how.at[0], how.at[2]);
    for (setting_walk walk = settings_of(l, in, verb, verbs[VERB_PLACE].options);
         next_setting(l, &walk);)
        place_value(l, pieces, &how);
}

/* The file as a piece in a module of its own, so that none of the author's names can change it. */
static const value *voxel_piece(lowering *l, const char *path, bool verbatim, span where) {
    checker *c = l->c;
    workspace *work = c->work;
    const char *key = arena_format(&c->values, "%d%s", verbatim, path);
    map_entry *entry = map_put(&l->voxel_pieces, key, strlen(key));
    if (entry->pointer)
        return entry->pointer;
    size_t errors = work->error_count;
    const char *body = voxel_file_as_body(work, path, where, verbatim);
    buffer text = {0};
    buffer_format(&text, "piece voxels {\n%s\n}\n", body ? body : "");
    const source *file = source_from_text(work, path, text.items, text.count);
    c->fuel += (int64_t)text.count * FUEL_PER_BYTE;
    free(text.items);
    value *made = entry->pointer = new_value(&work->pool, VALUE_ERROR, 0);
    declaration *piece =
        file ? find_declaration(&c->files, load_generated(&c->files, file), "voxels", where) : NULL;
    if (piece && errors == work->error_count)
        *made = (value){.kind = VALUE_PIECE, .subject = piece};
    return made;
}

void lower_voxels(lowering *l, const scope *in, const node *verb) {
    given name = verb_subject(l, in, verb);
    const char *file = as_text(l->c, name);
    placement how = placement_of(l, in, verb);
    bool verbatim = flag_or(l, verb_option(l, in, verb, "verbatim"), false);
    if (*file || name.value->kind == VALUE_STRING)
        place_value(l,
                    given_as(name, voxel_piece(l, path_beside(l->c->work, in->home->file, file),
                                               verbatim, name.where)),
                    &how);
}

const value *bounds_of_piece(checker *c, const value *piece, span where) {
    lowering *l = (lowering *)c;
    term_list arguments = {0};
    const routine *measured = routine_for(l, piece, where, &arguments);
    free(arguments.items);
    stvm_box box = box_is_empty(&measured->made.claim) ? (stvm_box){{0, 0, 0}, {-1, -1, -1}}
                                                       : measured->made.claim;
    value *ranges = new_value(&c->values, VALUE_TUPLE, 3);
    FOR_AXES (axis)
        ranges->items[axis] =
            pair_value(&c->values, VALUE_RANGE,
                       scalar_value(&c->values, VALUE_INTEGER, number(l, box.min[axis])),
                       scalar_value(&c->values, VALUE_INTEGER, number(l, box.max[axis])));
    return ranges;
}
