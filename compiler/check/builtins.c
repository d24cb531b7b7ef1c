/* The built-in names, placeholders and functions. */
#include <assert.h>
#include <string.h>

#include "compiler/check/catalog.h"

static const value *integer(checker *c, const term *of) {
    return scalar_value(&c->values, VALUE_INTEGER, of);
}

static const value *run_time_string(checker *c, const term *of, bool is_biome) {
    value *made = new_value(&c->values, VALUE_STRING, 0);
    made->term = of;
    made->is_biome = is_biome;
    c->reads_biome |= is_biome;
    return made;
}

const value *builtin_name(checker *c, const char *name) {
    if (!find_builtin(builtin_names, name))
        return NULL;
    for (sbc_variable variable = 0; variable <= SBC_READ_PARENT; variable++) {
        if (strcmp(name, sbc_variable_name(variable)) != 0)
            continue;
        const term *read = term_read(&c->terms, variable);
        return variable == SBC_READ_BIOME || variable == SBC_READ_PARENT
                   ? run_time_string(c, read, variable == SBC_READ_BIOME)
                   : integer(c, read);
    }
    int truth = word_number("false true", name);
    if (truth >= 0)
        return scalar_value(&c->values, VALUE_BOOLEAN, constant(&c->terms, truth));
    if (word_number(SIDE_WORDS, name) >= 0)
        return string_value(&c->values, intern(c->work, name));
    return !strcmp(name, "none") ? &none_value
                                 : value_of_block(c, *name == 'K' ? &keep_block : &flood_block);
}

const value *placeholder(checker *c, const scope *in, const char *name) {
    enum {
        FAR_Y = 1 << 25
    };
    term_pool *terms = &c->terms;
    c->used_setting = true;
    if (in->in_cond)
        return builtin_name(c, name);
    if (*name == 'X' || *name == 'Z')
        return integer(c, term_input(terms, *name == 'X' ? SBC_CELL_WORLD_X : SBC_CELL_WORLD_Z,
                                     INT32_MIN, INT32_MAX));
    const term *ground = term_input(terms, SBC_CELL_GROUND, -FAR_Y, FAR_Y);
    const term *sea = term_binary(terms, SBC_SUBTRACT, term_read(terms, SBC_READ_SEA),
                                  term_read(terms, SBC_READ_ORIGIN_Y));
    return integer(c, *name == 'H'           ? ground
                      : !strcmp(name, "SEA") ? sea
                                             : term_binary(terms, SBC_MAX, ground, sea));
}

typedef struct {
    checker *c;
    const scope *in;
    const node *call;
    given *arguments; /* those without a name */
    uint32_t count;
} invocation;

/* The arguments as numbers, or all as percentages; NULL after an error. */
static const term **quantities(const invocation *call, value_kind *kind) {
    checker *c = call->c;
    const term **terms = ARENA_ARRAY(&c->values, const term *, call->count);
    *kind = VALUE_INTEGER;
    for (uint32_t i = 0; i < call->count; i++) {
        call->arguments[i].value = as_quantity(c, call->arguments[i]);
        if (is_error(call->arguments[i].value))
            return NULL;
        *kind = call->arguments[i].value->kind == VALUE_PERCENT ? VALUE_PERCENT : *kind;
    }
    for (uint32_t i = 0; i < call->count; i++)
        terms[i] = (*kind == VALUE_PERCENT ? as_percent : as_integer)(c, call->arguments[i]);
    return terms;
}

static const value *call_arithmetic(const invocation *call) {
    term_pool *pool = &call->c->terms;
    const char *name = call->call->text;
    value_kind kind;
    const term **terms = quantities(call, &kind);
    if (!terms)
        return &error_value;
    const term *result = terms[0];
    if (!strcmp(name, "abs")) {
        const term *negated = term_binary(pool, SBC_SUBTRACT, constant(pool, 0), result);
        result = term_narrowed(pool, term_binary(pool, SBC_MAX, result, negated),
                               result->low == INT32_MIN ? INT32_MIN : 0, INT32_MAX);
    } else if (!strcmp(name, "clamp")) {
        result = term_binary(pool, SBC_MIN, term_binary(pool, SBC_MAX, result, terms[1]), terms[2]);
    } else {
        for (uint32_t i = 1; i < call->count; i++)
            result = term_binary(pool, !strcmp(name, "min") ? SBC_MIN : SBC_MAX, result, terms[i]);
    }
    return scalar_value(&call->c->values, kind, result);
}

static const value *call_sqrt(const invocation *call) {
    checker *c = call->c;
    return integer(
        c, term_apply(&c->terms, SBC_ROOT, as_integer(c, call->arguments[0]), NULL, NULL, NULL));
}

static const value *call_nth(const invocation *call) {
    checker *c = call->c;
    term_pool *terms = &c->terms;
    const value *tuple = decide(c, call->arguments[0]);
    const term *index = as_integer(c, call->arguments[1]);
    if (tuple->kind != VALUE_TUPLE || !tuple->count)
        return mismatch(c, call->arguments[0].where, "a tuple with a fixed number of items", tuple);
    int32_t last = (int32_t)tuple->count - 1;
    if (index->high < 0 || index->low > last) {
        fail(c, "range", call->arguments[1].where,
             "this is not an index of the tuple, which are 0..%d", last);
        return &error_value;
    }
    if (is_constant(index))
        return tuple->items[index->number];
    index = term_with(terms, SBC_MIN, term_with(terms, SBC_MAX, index, 0), last);
    value *cases = new_value(&c->values, VALUE_CASES, tuple->count);
    for (uint32_t i = 0; i < tuple->count; i++) {
        cases->terms[i] = term_with(terms, SBC_EQUAL, index, (int32_t)i);
        cases->items[i] = tuple->items[i];
    }
    return join_cases(c, cases);
}

static const value *call_range_part(const invocation *call) {
    checker *c = call->c;
    const char *name = call->call->text;
    given it = given_as(call->arguments[0], decide(c, call->arguments[0]));
    bool length = !strcmp(name, "length"), low = !strcmp(name, "low");
    if (length && it.value->kind == VALUE_TUPLE)
        return integer(c, constant(&c->terms, (int32_t)it.value->count));
    const value *typical = typical_value(it.value);
    value_kind ends =
        typical->kind == VALUE_RANGE && !length ? typical->items[0]->kind : VALUE_INTEGER;
    term_range range = as_range(c, it, ends, !low);
    if (!length)
        return scalar_value(&c->values, ends, low ? range.low : range.high);
    const term *apart = term_binary(&c->terms, SBC_SUBTRACT, range.high, range.low);
    return integer(c, term_with(&c->terms, SBC_MAX, term_with(&c->terms, SBC_ADD, apart, 1), 0));
}

/* Strings count by their text, since their numbers change with the rest of the program. */
static const term *hash_input(checker *c, given it) {
    const value *cases = cases_of(c, it);
    const term *result = constant(&c->terms, 0);
    for (uint32_t i = 0; i < cases->count; i++) {
        const value *v = cases->items[i];
        const term *own = result;
        if (v->kind == VALUE_STRING && v->text)
            own = constant(&c->terms, (int32_t)hash_text(v->text));
        else if (is_scalar(v))
            own = v->term;
        else
            mismatch(c, it.where, "a number, or a string that the program spells out", v);
        result = i ? term_select(&c->terms, cases->terms[i], own, result) : own;
    }
    return result;
}

static const value *call_random(const invocation *call) {
    checker *c = call->c;
    term_pool *terms = &c->terms;
    const term *hash = term_read(terms, SBC_READ_WORLD_SEED);
    for (uint32_t i = 0; i < call->count; i++)
        hash = term_binary(terms, SBC_HASH, hash, hash_input(c, call->arguments[i]));
    return scalar_value(&c->values, VALUE_PERCENT,
                        term_apply(terms, SBC_BETWEEN, hash, constant(terms, 0),
                                   constant(terms, CERTAIN - 1), NULL));
}

/* An argument that may be given by place or by name; `value` is NULL if it is not. */
static given optional(const invocation *call, uint32_t place, const char *name) {
    const node *named = find_pair(call->call, name);
    return named                 ? give(call->c, call->in, named)
           : place < call->count ? call->arguments[place]
                                 : (given){0};
}

static const value *call_noise(const invocation *call) {
    checker *c = call->c;
    term_pool *terms = &c->terms;
    given scale = optional(call, 2, "scale"), salt = optional(call, 3, "salt");
    const term *x = as_integer(c, call->arguments[0]), *z = as_integer(c, call->arguments[1]);
    const term *size = scale.value ? as_integer(c, scale) : constant(terms, 32);
    if (size->high < 1)
        fail(c, "range", scale.where, "the scale must be 1 or more");
    const term *key =
        term_binary(terms, SBC_HASH, salt.value ? hash_input(c, salt) : constant(terms, 0),
                    term_read(terms, SBC_READ_WORLD_SEED));
    return scalar_value(&c->values, VALUE_PERCENT, term_apply(terms, SBC_NOISE, x, z, size, key));
}

static const value *call_column(const invocation *call) {
    checker *c = call->c;
    bool biome = *call->call->text == 'b';
    const term *x = as_integer(c, call->arguments[0]), *z = as_integer(c, call->arguments[1]);
    const term *read = term_binary(&c->terms, biome ? SBC_BIOME_AT : SBC_HEIGHT_AT, x, z);
    return biome ? run_time_string(c, read, true) : integer(c, read);
}

static const value *call_near(const invocation *call) {
    checker *c = call->c;
    const node *name = call->call->child;
    bool is_name = name->kind == NODE_NAME || name->kind == NODE_STRING;
    declaration *asked = is_name ? find_structure(&c->files, name->text) : NULL;
    if (!asked) {
        diagnostic *error =
            fail(c, "unknown-name", name->where, "expected the name of a structure");
        suggestion nearest = {.word = is_name ? name->text : ""};
        for (size_t i = 0; i < c->files.structures.count; i++)
            suggestion_offer(&nearest, c->files.structures.items[i]->name);
        report_suggestion(c->work, error, &nearest);
        return &error_value;
    }
    c->used_setting = true;
    if (call->in->in_cond && c->structure)
        VECTOR_PUSH(c->near_uses, (near_use){c->structure, asked, name->where});
    return scalar_value(&c->values, VALUE_BOOLEAN,
                        term_near(&c->terms, asked->index, as_integer(c, call->arguments[1])));
}

static const value *call_claimed(const invocation *call) {
    checker *c = call->c;
    term_range xs = as_range(c, call->arguments[0], VALUE_INTEGER, true);
    term_range zs = as_range(c, call->arguments[1], VALUE_INTEGER, true);
    return scalar_value(&c->values, VALUE_BOOLEAN,
                        term_apply(&c->terms, SBC_CLAIMED, xs.low, zs.low, xs.high, zs.high));
}

static const value *call_tagged(const invocation *call) {
    checker *c = call->c;
    bool found = false;
    c->used_setting = true;
    for (uint32_t i = 0; i < call->count; i++)
        found |= has_tag(&c->setting, as_text(c, call->arguments[i]));
    return scalar_value(&c->values, VALUE_BOOLEAN, constant(&c->terms, found));
}

static const value *call_bounds(const invocation *call) {
    checker *c = call->c;
    given it = call->arguments[0];
    value *cases = (value *)cases_of(c, it);
    c->used_setting = true;
    for (uint32_t i = 0; i < cases->count; i++) {
        const value *piece = cases->items[i];
        cases->items[i] = piece->kind == VALUE_PIECE ? c->piece_bounds(c, piece, it.where)
                                                     : mismatch(c, it.where, "a piece", piece);
    }
    return join_cases(c, cases);
}

static const value *call_marker(const invocation *call) {
    checker *c = call->c;
    node data = {.kind = NODE_TUPLE, .where = call->call->where, .child = call->call->child->next};
    const value *tuple = evaluate(c, call->in, &data);
    if (is_error(tuple))
        return tuple;
    value *made = arena_copy(&c->values, tuple, sizeof *made);
    made->kind = VALUE_MARKER;
    made->text = as_text(c, call->arguments[0]);
    return made;
}

typedef struct {
    const char *name;
    const value *(*run)(const invocation *);
    uint32_t fewest, most;
    const char *named; /* the arguments that may have names; NULL for any */
} implementation;

/* One for each of builtin_functions. */
static const implementation implementations[] = {{"min", call_arithmetic, 1, UINT32_MAX, ""},
                                                 {"max", call_arithmetic, 1, UINT32_MAX, ""},
                                                 {"abs", call_arithmetic, 1, 1, ""},
                                                 {"clamp", call_arithmetic, 3, 3, ""},
                                                 {"sqrt", call_sqrt, 1, 1, ""},
                                                 {"nth", call_nth, 2, 2, ""},
                                                 {"length", call_range_part, 1, 1, ""},
                                                 {"low", call_range_part, 1, 1, ""},
                                                 {"high", call_range_part, 1, 1, ""},
                                                 {"random", call_random, 0, UINT32_MAX, ""},
                                                 {"noise", call_noise, 2, 4, "scale salt"},
                                                 {"height", call_column, 2, 2, ""},
                                                 {"biome", call_column, 2, 2, ""},
                                                 {"near", call_near, 2, 2, ""},
                                                 {"claimed", call_claimed, 2, 2, ""},
                                                 {"tagged", call_tagged, 1, UINT32_MAX, ""},
                                                 {"bounds", call_bounds, 1, 1, ""},
                                                 {"marker", call_marker, 1, 1, NULL}};

static const implementation *implementation_of(const builtin_spec *spec) {
    const implementation *each = implementations;
    while (strcmp(each->name, spec->name) != 0) {
        each++;
        assert(each < implementations + COUNT_OF(implementations));
    }
    return each;
}

const value *builtin_call(checker *c, const scope *in, const node *call) {
    const builtin_spec *spec = find_builtin(builtin_functions, call->text);
    const implementation *function = implementation_of(spec);
    invocation made = {c, in, call, ARENA_ARRAY(&c->values, given, tree_child_count(call)), 0};
    const node *stray = NULL, *named = NULL;
    FOR_CHILDREN (argument, call) {
        if (argument->kind == NODE_PAIR) {
            named = argument;
            stray = function->named && word_number(function->named, argument->text) < 0 ? argument
                                                                                        : stray;
        } else if (named) {
            stray = argument;
        } else if (function->run == call_near && !made.count) {
            made.count++; /* a structure's name, which is no value */
        } else {
            made.arguments[made.count++] = give(c, in, argument);
        }
    }
    if (!stray && made.count >= function->fewest && made.count <= function->most)
        return function->run(&made);
    fail(c, "arguments", (stray ? stray : call)->where, "this function is called as %s",
         spec->form);
    return &error_value;
}
