/* Structures: their spacing, their CONDs as rules that `why` can name, and their proved reach. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lower/lowering.h"

enum {
    DEFAULT_SPACING = 64,
    DEFAULT_SLOT_DEPTH = 3,
    DEFAULT_SLOT_LIMIT = 256
};

typedef struct {
    lowering *l;
    declaration *declared;
    const node *properties; /* its body, or NULL for a bare rule */
    scope in;               /* with its parameters */
    scope defined;          /* and its lets and legends */
    stvm_box hull;
    span furthest;
    VECTOR(sbc_cond) conds;
} structure;

static given property(structure *made, const char *name) {
    return option(made->l, &made->defined, made->properties, properties[DECLARE_STRUCTURE], name);
}

static int32_t whole_property(structure *made, const char *name, int32_t absent, int32_t low,
                              int32_t high) {
    given it = property(made, name);
    return it.value ? known_within(made->l->c, it, low, high) : absent;
}

/* A parameter's default gives its type; a range also bounds it, which lets reach be proved. */
static sbc_list read_parameters(structure *made) {
    lowering *l = made->l;
    checker *c = l->c;
    const node *parameters =
        made->properties ? tree_child(made->declared->tree, NODE_PARAMETERS) : NULL;
    sbc_list list = {IMAGE_COUNT(&c->out, parameters), 0};
    for (const node *each = parameters ? parameters->child : NULL; each; each = each->next) {
        given initial =
            each->child ? give(c, &made->in, each->child) : (given){.value = &error_value};
        /* Of a tuple of strings the first is the default, and a request may give any. */
        bool listed = initial.value->kind == VALUE_TUPLE && initial.value->count;
        for (uint32_t i = 0; listed && i < initial.value->count; i++)
            image_string(&c->out, as_text(c, given_item(initial, i)));
        initial = listed ? given_item(initial, 0) : initial;
        sbc_parameter row = {image_string(&c->out, each->text), initial.value->kind == VALUE_STRING,
                             0, INT32_MIN, INT32_MAX};
        value *passed = new_value(
            &c->values,
            row.is_text || is_scalar(initial.value) ? initial.value->kind : VALUE_INTEGER, 0);
        if (!each->child) {
            fail(c, "arguments", each->where,
                 "a structure's parameter needs a default, as in '%s = 3..9'", each->text);
        } else if (row.is_text) {
            row.initial = image_string(&c->out, as_text(c, initial));
        } else if (is_scalar(initial.value)) {
            row.initial = known(c, initial.value->term, initial.where);
            row.low = passed->kind == VALUE_BOOLEAN ? 0 : row.low;
            row.high = passed->kind == VALUE_BOOLEAN ? 1 : row.high;
        } else {
            term_range range = as_range(c, initial, VALUE_INTEGER, false);
            row.initial = row.low = known(c, range.low, initial.where);
            row.high = known(c, range.high, initial.where);
        }
        passed->term = term_register(terms_of(l), 1 + list.count++, row.low, row.high, ON_RUN);
        made->in = with_value(c, made->in, each->text, passed);
        IMAGE_ADD(&c->out, parameters, row);
        if (list.count == SBC_MAX_PARAMETERS)
            fail(c, "limit", each->where, "a structure has fewer than %d parameters",
                 SBC_MAX_PARAMETERS);
    }
    return list;
}

typedef struct {
    term_list rules;
    VECTOR(const node *) tests; /* of the rules */
    const term *low, *high;     /* of POS; NULL while nothing bounds it */
    buffer text;                /* of the rules that do */
} condition;

static bool is_pos(const value *v) {
    return v->kind == VALUE_INTEGER && v->term->op == SBC_READ && v->term->number == SBC_READ_POS;
}

/* If the test compares POS with something that does not need it, narrows POS's range by it. */
static bool read_pos_bound(lowering *l, const scope *in, const node *test, condition *out) {
    checker *c = l->c;
    term_pool *terms = terms_of(l);
    operator_kind op = test->op;
    if (test->kind != NODE_BINARY || op < OPERATOR_EQUAL || op > OPERATOR_IN ||
        op == OPERATOR_NOT_EQUAL)
        return false;
    given sides[] = {give(c, in, test->child), give(c, in, test->child->next)};
    bool on_left = is_pos(sides[0].value), on_right = op != OPERATOR_IN && is_pos(sides[1].value);
    given other = sides[on_left];
    if ((!on_left && !on_right) || value_depends(other.value) & ON_POS)
        return false;
    if (op == OPERATOR_IN && other.value->kind == VALUE_TUPLE)
        other.value = pick(c, other);
    term_range range = as_range(c, other, VALUE_INTEGER, false);
    if (op != OPERATOR_EQUAL && op != OPERATOR_IN) {
        const term *limit = as_integer(c, other);
        int strict = op == OPERATOR_LESS || op == OPERATOR_GREATER;
        range =
            (op <= OPERATOR_LESS_EQUAL) == on_left
                ? (term_range){number(l, INT32_MIN), term_with(terms, SBC_SUBTRACT, limit, strict)}
                : (term_range){term_with(terms, SBC_ADD, limit, strict), number(l, INT32_MAX)};
    }
    out->low = out->low ? term_binary(terms, SBC_MAX, out->low, range.low) : range.low;
    out->high = out->high ? term_binary(terms, SBC_MIN, out->high, range.high) : range.high;
    buffer_text(&out->text, out->text.count ? " and " : "");
    tree_print_expression(&out->text, test);
    return true;
}

static void read_rules(lowering *l, const scope *in, const node *test, condition *out) {
    if (test->kind == NODE_BINARY && test->op == OPERATOR_AND) {
        read_rules(l, in, test->child, out);
        read_rules(l, in, test->child->next, out);
    } else if (!read_pos_bound(l, in, test, out)) {
        VECTOR_PUSH(out->rules, as_boolean(l->c, give_here(l, in, test)));
        VECTOR_PUSH(out->tests, test);
    }
}

/* Cheap rules go first, since the first that fails ends the test; those that need POS go last. */
static sbc_list write_rules(structure *made, const condition *read) {
    lowering *l = made->l;
    image *out = &l->c->out;
    sbc_list list = {IMAGE_COUNT(out, rules), (int32_t)read->rules.count};
    for (int cost = 0; cost < 4; cost++) {
        for (size_t i = 0; i < read->rules.count; i++) {
            const term *holds = read->rules.items[i];
            bool needs_pos = holds->depends & ON_POS;
            if (2 * needs_pos + !!(holds->depends & ON_SURVEY) != cost)
                continue;
            buffer text = {0};
            tree_print_expression(&text, read->tests.items[i]);
            sbc_rule row = {image_string(out, text.items), {0}, needs_pos};
            row.test = amount_of(l, holds, made->declared->name);
            IMAGE_ADD(out, rules, row);
            free(text.items);
        }
    }
    return list;
}

/* Whether POS is compared in a way that looks meant to set it: under `or`, or with something added.
 */
static bool tries_to_set_pos(const node *part, bool indirect) {
    if (part->kind == NODE_NAME)
        return indirect && !strcmp(part->text, "POS");
    operator_kind op = part->op;
    if (part->kind != NODE_BINARY || op == OPERATOR_NOT_EQUAL || op > OPERATOR_SUBTRACT)
        return false;
    indirect |= op == OPERATOR_OR || op >= OPERATOR_ADD;
    return tries_to_set_pos(part->child, indirect) || tries_to_set_pos(part->child->next, indirect);
}

static void write_condition(structure *made, const node *test, sbc_cond *row) {
    lowering *l = made->l;
    scope in = made->in;
    in.in_cond = true;
    in = made->properties ? with_definitions(l, in, made->properties) : in;
    condition read = {0};
    if (test)
        read_rules(l, &in, test, &read);
    for (size_t i = 0; !read.low && i < read.tests.count; i++) {
        if (tries_to_set_pos(read.tests.items[i], false))
            report_help(l->c->work,
                        fail(l->c, "type", read.tests.items[i]->where,
                             "this does not give POS a range to be drawn from"),
                        "compare POS itself, joined to other rules by 'and'; for an 'or', write a "
                        "second COND");
    }
    if (!read.low) {
        read.low = read.high = term_read(terms_of(l), SBC_READ_HEIGHT);
        buffer_text(&read.text, "POS = HEIGHT");
    }
    row->text = image_string(&l->c->out, read.text.items);
    row->low =
        amount_of(l, in_column(l, read.low, number(l, 0), number(l, 0)), made->declared->name);
    row->high =
        amount_of(l, in_column(l, read.high, number(l, 0), number(l, 0)), made->declared->name);
    row->rules = write_rules(made, &read);
    OBSERVE(l->c, cond, l->c, test, read.low, read.high, read.rules.items, read.rules.count);
    free(read.tests.items);
    free(read.rules.items);
    free(read.text.items);
}

static void write_footprint(structure *made, stvm_box drawn, sbc_cond *row) {
    checker *c = made->l->c;
    given stated = property(made, "footprint");
    stated = stated.value ? as_tuple(c, stated, 2, "a footprint (xs, zs)") : stated;
    for (uint32_t i = 0; stated.value && i < 2; i++) {
        term_range range = as_range(c, given_item(stated, i), VALUE_INTEGER, true);
        drawn = box_with_y(drawn, 0, 0);
        drawn.min[2 * i] = known(c, range.low, stated.where);
        drawn.max[2 * i] = known(c, range.high, stated.where);
    }
    int32_t reach = whole_property(made, "reach", SBC_MAX_REACH, 0, SBC_MAX_REACH);
    stvm_box limits = box_with_y(box_grow(cell_box(0, 0, 0), stated.value ? SBC_MAX_REACH : reach),
                                 -FAR_AWAY, FAR_AWAY);
    if (stated.value && (box_is_empty(&drawn) || !box_contains(&limits, &drawn)))
        fail(c, "range", stated.where,
             "a footprint cannot be empty, nor go further than %d from the origin", SBC_MAX_REACH);
    drawn = box_clip(&drawn, &limits);
    drawn = box_is_empty(&drawn) ? cell_box(0, 0, 0) : drawn;
    row->west = drawn.min[0];
    row->north = drawn.min[2];
    row->east = drawn.max[0];
    row->south = drawn.max[2];
}

/* With no test, the body is the structure's own. */
static void add_cond(structure *made, const node *test, const node *body) {
    lowering *l = made->l;
    sbc_cond row = {0};
    writer w;
    begin_function(l, &w, l->w->code.parameters);
    for (setting_walk walk =
             settings_of(l, &made->defined, made->properties, properties[DECLARE_STRUCTURE]);
         next_setting(l, &walk);)
        lower_scope(l, test ? &made->defined : &made->in, body,
                    walk.tagged ? made->declared->name : NULL, NULL);
    row.body = end_function(l, made->declared->name, NULL);
    free(w.made.connectors.items);
    made->furthest =
        reach_of(&w.made.hull) > reach_of(&made->hull) ? w.made.furthest : made->furthest;
    box_join(&made->hull, &w.made.hull);
    write_condition(made, test, &row);
    write_footprint(made, w.made.footprint, &row);
    VECTOR_PUSH(made->conds, row);
}

static void add_conds(structure *made) {
    const node *tree = made->declared->tree;
    if (!made->properties) {
        add_cond(made, tree->child, tree->child->next);
        return;
    }
    if (!tree_child(made->properties, NODE_COND)) {
        add_cond(made, NULL, made->properties);
        return;
    }
    FOR_CHILDREN (statement, made->properties) {
        if (made->l->c->halted)
            return;
        if (statement->kind == NODE_COND)
            add_cond(made, statement->child, statement->child->next);
        else if (statement->kind != NODE_PROPERTIES && statement->kind != NODE_LET &&
                 !is_verb(statement, VERB_LEGEND))
            fail(made->l->c, "misplaced", statement->where,
                 "in a structure with a COND, this belongs inside one");
    }
}

static void settle_reach(structure *made, sbc_structure *row) {
    checker *c = made->l->c;
    int32_t proved = reach_of(&made->hull),
            stated = whole_property(made, "reach", ABSENT, 0, SBC_MAX_REACH);
    span where = made->furthest.start ? made->furthest : made->declared->where;
    row->reach = min32(proved, stated == ABSENT ? SBC_MAX_REACH : stated);
    if (c->work->error_count)
        return;
    if (proved > SBC_MAX_REACH && stated == ABSENT && (row->spacing || proved < STVM_MAX_Y)) {
        diagnostic *error =
            proved >= STVM_MAX_Y
                ? fail(c, "reach", where, "cannot prove how far this takes '%s' from its origin",
                       made->declared->name)
                : fail(c, "reach", where,
                       "this may lie %d blocks from the origin of '%s', past the limit of %d",
                       proved, made->declared->name, SBC_MAX_REACH);
        report_note(c->work, error, made->declared->where,
                    made->properties ? "state the furthest that it may go here, as in 'reach: 40'"
                                     : "to state the furthest that it may go, put this in "
                                       "'structure name { reach: 40 ... }'");
    } else if (row->spacing && row->reach / row->spacing > SBC_MAX_REACH_IN_CELLS) {
        fail(c, "limit", made->declared->where,
             "'%s' reaches %d blocks, past the limit of %d times its spacing of %d",
             made->declared->name, row->reach, SBC_MAX_REACH_IN_CELLS, row->spacing);
    }
}

static void read_spacing(structure *made, sbc_structure *row) {
    lowering *l = made->l;
    given spacing = property(made, "spacing"), chance = property(made, "chance");
    row->spacing = !spacing.value ? DEFAULT_SPACING
                   : spacing.value->kind == VALUE_NONE
                       ? 0
                       : known_within(l->c, spacing, 1, SBC_MAX_SPACING);
    row->separation = whole_property(made, "separation", 0, 0, SBC_MAX_SPACING);
    if (row->spacing && row->separation >= row->spacing)
        fail(l->c, "range", property(made, "separation").where,
             "the separation must be less than the spacing, which is %d", row->spacing);
    row->chance = known(l->c, chance_or(l, chance, CERTAIN), chance.where);
    row->priority = whole_property(made, "priority", 0, INT32_MIN, INT32_MAX);
    row->overlap = flag_or(l, property(made, "overlap"), false);
    row->slot_limit = whole_property(made, "slot_limit", DEFAULT_SLOT_LIMIT, 0, INT32_MAX);
}

static void lower_structure(lowering *l, declaration *declared) {
    checker *c = l->c;
    number_sites(declared);
    structure made = {.l = l, .declared = declared, .hull = no_box()};
    made.properties = declared->tree->kind == NODE_COND ? NULL : body_of(declared);
    made.in = (scope){.home = declared->home, .seed = any_value_in(l, 0)};
    c->structure = declared;
    c->setting = (setting){0};
    sbc_structure row = {.name = image_string(&c->out, declared->name),
                         .salt = (int32_t)hash_text(declared->name)};
    row.parameters = read_parameters(&made);
    /* The functions of a structure take their number of parameters from this one, which is not
     * kept. */
    writer outer = {.code.parameters = 1 + row.parameters.count};
    l->w = &outer;
    made.defined = made.properties ? with_definitions(l, made.in, made.properties) : made.in;
    c->setting.slots_left = whole_property(&made, "slot_depth", DEFAULT_SLOT_DEPTH, 0, 256);
    read_spacing(&made, &row);
    given turn = property(&made, "turn");
    row.transform = amount_of(l, transform_of(l, turn, property(&made, "mirror")), declared->name);
    add_conds(&made);
    settle_reach(&made, &row);
    l->w = NULL;
    row.conds = image_add(&c->out, SBC_TABLE_conds, made.conds.items, made.conds.count);
    IMAGE_ADD(&c->out, structures, row);
    free(made.conds.items);
}

static bool asks_about(checker *c, declaration *from, const declaration *goal, int32_t depth) {
    if (from == goal || from->busy || depth > SBC_MAX_CALL_DEPTH / 16)
        return !from->busy || from == goal;
    bool found = false;
    from->busy = true;
    for (size_t i = 0; i < c->near_uses.count && !found && spend(c, 1, from->where); i++)
        found = c->near_uses.items[i].asker == from &&
                asks_about(c, c->near_uses.items[i].asked, goal, depth + 1);
    from->busy = false;
    return found;
}

static void check_crowd(checker *c) {
    int64_t crowd = 0;
    for (int32_t i = 0; i < IMAGE_COUNT(&c->out, structures) && !c->work->error_count; i++) {
        crowd += sbc_crowd(image_row(&c->out, SBC_TABLE_structures, i));
        if (crowd > SBC_MAX_CROWD)
            fail(c, "limit", c->files.structures.items[i]->where,
                 "with this structure, the candidates that can reach one square of 128 blocks are "
                 "past the limit of %d; give some a wider spacing",
                 SBC_MAX_CROWD);
    }
}

void lower_structures(lowering *l) {
    checker *c = l->c;
    if (c->files.structures.count > SBC_MAX_STRUCTURES)
        fail(c, "limit", c->files.structures.items[SBC_MAX_STRUCTURES]->where,
             "a program has at most %d structures", SBC_MAX_STRUCTURES);
    for (size_t i = 0; i < c->files.structures.count && i < SBC_MAX_STRUCTURES && !c->halted; i++)
        lower_structure(l, c->files.structures.items[i]);
    c->structure = NULL;
    check_crowd(c);
    for (size_t i = 0; i < c->near_uses.count; i++) {
        near_use use = c->near_uses.items[i];
        if (asks_about(c, use.asked, use.asker, 0))
            fail(c, "cycle", use.where,
                 "whether '%s' stands would depend on itself, or on too long a chain, through "
                 "near()",
                 use.asker->name);
    }
}
