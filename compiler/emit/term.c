/* Makes, folds and bounds terms. */
#include "compiler/emit/term.h"

#include <stddef.h>

#include "runtime/structvm.h"

enum {
    HEIGHT_LIMIT = STVM_MAX_Y + 1,
    FRAME_LIMIT = 1 << 25
};

void terms_free(term_pool *pool) {
    map_free(&pool->interned);
    arena_free(&pool->notes);
}

/* The entry's key is the term itself. */
static const term *interned(term_pool *pool, term made) {
    for (int i = 0; i < 4 && made.operands[i]; i++) {
        made.depends |= made.operands[i]->depends;
        made.depth = max32(made.depth, made.operands[i]->depth + 1);
    }
    if (made.depth > MAX_TERM_DEPTH) {
        pool->too_deep = true;
        return constant(pool, 0);
    }
    map_entry *entry = map_put(&pool->interned, &made, offsetof(term, notes));
    if (!entry->pointer) {
        made.notes = ARENA_NEW(&pool->notes, term_notes);
        entry->pointer = arena_copy(&pool->notes, &made, sizeof made);
    }
    return entry->pointer;
}

const term *constant(term_pool *pool, int32_t number) {
    term made = {.op = SBC_CONSTANT, .number = number, .low = number, .high = number};
    uint32_t slot = (uint32_t)number + COUNT_OF(pool->small) / 2;
    if (slot >= COUNT_OF(pool->small))
        return interned(pool, made);
    if (!pool->small[slot])
        pool->small[slot] = interned(pool, made);
    return pool->small[slot];
}

static const term *bounded(term_pool *pool, term made, int64_t low, int64_t high) {
    if (low < INT32_MIN || high > INT32_MAX) {
        low = INT32_MIN;
        high = INT32_MAX;
    }
    made.low = (int32_t)low;
    made.high = (int32_t)high;
    return low >= high ? constant(pool, made.low) : interned(pool, made);
}

const term *term_register(term_pool *pool, int32_t number, int32_t low, int32_t high, int depends) {
    return bounded(pool,
                   (term){.op = TERM_REGISTER, .number = number, .depends = depends | ON_LOCAL},
                   low, high);
}

const term *term_input(term_pool *pool, sbc_cell_input input, int32_t low, int32_t high) {
    int depends = (input <= SBC_CELL_Z ? ON_CELL : ON_COLUMN) |
                  (input == SBC_CELL_Y || input == SBC_CELL_KEY ? ON_CELL_Y : 0);
    return bounded(pool, (term){.op = TERM_INPUT, .number = input, .depends = depends}, low, high);
}

const term *term_read(term_pool *pool, sbc_variable variable) {
    term made = {.op = SBC_READ, .number = variable, .depends = ON_RUN};
    switch (variable) {
    case SBC_READ_SLOPE:
        made.depends |= ON_SURVEY;
        return bounded(pool, made, 0, 2 * HEIGHT_LIMIT);
    case SBC_READ_DEPTH:
        return bounded(pool, made, 0, SBC_MAX_ROOMS);
    case SBC_READ_ORIGIN_Y:
        made.depends |= ON_PLACE;
        return bounded(pool, made, -FRAME_LIMIT, FRAME_LIMIT);
    case SBC_READ_X:
    case SBC_READ_Z:
    case SBC_READ_BIOME:
    case SBC_READ_PARENT:
    case SBC_READ_WORLD_SEED:
    case SBC_READ_INSTANCE_SEED:
        return bounded(pool, made, INT32_MIN, INT32_MAX);
    default:
        made.depends |= variable == SBC_READ_POS ? ON_POS : 0;
        made.depends |= variable == SBC_READ_LOWEST || variable == SBC_READ_HIGHEST ? ON_SURVEY : 0;
        return bounded(pool, made, -HEIGHT_LIMIT, HEIGHT_LIMIT);
    }
}

const term *term_narrowed(term_pool *pool, const term *of, int32_t low, int32_t high) {
    if (low <= of->low && high >= of->high)
        return of;
    return bounded(pool, (term){.op = TERM_NARROWED, .operands = {of}}, max32(low, of->low),
                   min32(high, of->high));
}

const term *term_near(term_pool *pool, int32_t structure, const term *distance) {
    return bounded(pool,
                   (term){.op = SBC_NEAR,
                          .number = structure,
                          .operands = {distance},
                          .depends = ON_RUN | ON_SURVEY},
                   0, 1);
}

const term *term_ground(term_pool *pool, const term *x, const term *z, int32_t era) {
    return bounded(
        pool,
        (term){.op = SBC_GROUND, .number = era, .operands = {x, z}, .depends = ON_RUN | ON_PLACE},
        -FRAME_LIMIT, FRAME_LIMIT);
}

static bool is_boolean(const term *t) {
    return t->low >= 0 && t->high <= 1;
}

/* An existing term that the operation comes to, or NULL. */
static const term *simplified(term_pool *pool, sbc_opcode op, const term *a, const term *b,
                              const term *c) {
    switch (op) {
    case SBC_ADD:
        return is_number(a, 0) ? b : is_number(b, 0) ? a : NULL;
    case SBC_SUBTRACT:
        return is_number(b, 0) ? a : a == b ? constant(pool, 0) : NULL;
    case SBC_MULTIPLY:
        return is_number(a, 1) ? b : is_number(b, 1) ? a : NULL;
    case SBC_DIVIDE:
        return is_number(b, 1) ? a : NULL;
    case SBC_MODULO:
        return a->low >= 0 && a->high < b->low ? a : NULL;
    case SBC_MIN:
        return a == b || a->high <= b->low ? a : b->high <= a->low ? b : NULL;
    case SBC_MAX:
        return a == b || a->low >= b->high ? a : b->low >= a->high ? b : NULL;
    case SBC_EQUAL:
        if (is_number(b, 0) && a->op == SBC_EQUAL && is_number(a->operands[1], 0) &&
            is_boolean(a->operands[0]))
            return a->operands[0];
        return a == b ? constant(pool, 1) : is_number(b, 1) && is_boolean(a) ? a : NULL;
    case SBC_LESS:
        return a == b ? constant(pool, 0) : NULL;
    case SBC_SELECT:
        return is_number(a, 0) ? c : a->low > 0 || a->high < 0 || b == c ? b : NULL;
    case SBC_BETWEEN:
        return b == c ? b : NULL;
    default:
        return NULL;
    }
}

typedef struct {
    int64_t low, high;
} interval;

static const interval anything = {INT32_MIN, INT32_MAX};

static interval around(int64_t a, int64_t b, int64_t c, int64_t d) {
    const int64_t corners[] = {b, c, d};
    interval hull = {a, a};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        hull.low = corners[i] < hull.low ? corners[i] : hull.low;
        hull.high = corners[i] > hull.high ? corners[i] : hull.high;
    }
    return hull;
}

static interval product(const term *a, const term *b) {
    interval made = around((int64_t)a->low * b->low, (int64_t)a->low * b->high,
                           (int64_t)a->high * b->low, (int64_t)a->high * b->high);
    made.low = a == b && made.low < 0 ? 0 : made.low;
    return made;
}

static interval quotient(interval a, const term *b) {
    if (b->low <= 0 && b->high >= 0)
        return b->low == 0 ? around(a.low, a.high, 0, 0) : around(a.low, a.high, -a.low, -a.high);
    return around(floor_divide64(a.low, b->low), floor_divide64(a.low, b->high),
                  floor_divide64(a.high, b->low), floor_divide64(a.high, b->high));
}

static interval bounds_of(sbc_opcode op, const term *a, const term *b, const term *c) {
    switch (op) {
    case SBC_ADD:
        return (interval){(int64_t)a->low + b->low, (int64_t)a->high + b->high};
    case SBC_SUBTRACT:
        return (interval){(int64_t)a->low - b->high, (int64_t)a->high - b->low};
    case SBC_MULTIPLY:
        return product(a, b);
    case SBC_DIVIDE:
        return quotient((interval){a->low, a->high}, b);
    case SBC_SCALE:
        return quotient(product(a, b), c);
    case SBC_MODULO:
        return (interval){b->low < 0 ? b->low + 1 : 0, b->high > 0 ? b->high - 1 : 0};
    case SBC_MIN:
        return (interval){min32(a->low, b->low), min32(a->high, b->high)};
    case SBC_MAX:
        return (interval){max32(a->low, b->low), max32(a->high, b->high)};
    case SBC_EQUAL:
        return (interval){0, a->low <= b->high && b->low <= a->high};
    case SBC_LESS:
        return (interval){a->high < b->low, a->low < b->high};
    case SBC_SELECT:
        return around(b->low, b->high, c->low, c->high);
    case SBC_ROOT:
        return (interval){square_root(a->low), square_root(a->high)};
    case SBC_BETWEEN:
        return (interval){b->low, max32(b->high, c->high)};
    case SBC_NOISE:
        return (interval){0, CERTAIN - 1};
    case SBC_HEIGHT_AT:
        return (interval){-HEIGHT_LIMIT, HEIGHT_LIMIT};
    case SBC_CLAIMED:
        return (interval){0, 1};
    default:
        return anything;
    }
}

const term *term_apply(term_pool *pool, sbc_opcode op, const term *a, const term *b, const term *c,
                       const term *d) {
    term made = {.op = op, .operands = {a, b, c, d}};
    int32_t numbers[4] = {0};
    bool known = (int)op < SBC_OPERATOR_COUNT;
    for (int i = 0; i < 4 && made.operands[i]; i++) {
        known &= is_constant(made.operands[i]);
        numbers[i] = made.operands[i]->number;
    }
    if (known)
        return constant(pool, sbc_apply(op, numbers[0], numbers[1], numbers[2], numbers[3]));
    const term *simpler = simplified(pool, op, a, b, c);
    if (simpler)
        return simpler;
    if ((int)op >= SBC_OPERATOR_COUNT)
        made.depends = ON_RUN | (op == SBC_HEIGHT_AT || op == SBC_BIOME_AT ? 0 : ON_PLACE);
    interval range = bounds_of(op, a, b, c);
    return bounded(pool, made, range.low, range.high);
}

static const term *substitute(term_pool *pool, const term *in, const term *const *inputs) {
    if (in->op == TERM_INPUT && inputs[in->number])
        return inputs[in->number];
    if (!(in->depends & PER_CELL) || in->op == TERM_INPUT)
        return in;
    if (in->notes->walk == pool->walks)
        return in->notes->result;
    const term *operands[4] = {0};
    for (int i = 0; i < 4 && in->operands[i]; i++)
        operands[i] = substitute(pool, in->operands[i], inputs);
    const term *result =
        in->op == TERM_NARROWED ? term_narrowed(pool, operands[0], in->low, in->high)
        : in->op == SBC_NEAR
            ? term_near(pool, in->number, operands[0])
            : term_apply(pool, in->op, operands[0], operands[1], operands[2], operands[3]);
    in->notes->walk = pool->walks;
    return in->notes->result = result;
}

const term *term_substitute(term_pool *pool, const term *in,
                            const term *const inputs[SBC_CELL_INPUTS]) {
    pool->walks++;
    return substitute(pool, in, inputs);
}
