/* Terms: the integers that a program computes at run time. Equal terms are one object, constants
 * fold as terms are made, and each knows the least and most that it can be. That is how reach is
 * proved. */
#ifndef EMIT_TERM_H
#define EMIT_TERM_H

#include "compiler/support/map.h"
#include "runtime/bytecode/format.h"

/* Beside the opcodes of instructions that only compute a value. */
enum {
    TERM_REGISTER = SBC_OPCODE_COUNT, /* a parameter or a loop's counter */
    TERM_INPUT,                       /* an sbc_cell_input */
    TERM_NARROWED                     /* its operand, where that is known to lie closer */
};

/* What a term depends on. */
enum {
    ON_CELL = 1,   /* the cell's x, y or z in the piece */
    ON_COLUMN = 2, /* where in the world the cell is, or the ground there */
    ON_CELL_Y = 4, /* varies within a column */
    ON_LOCAL = 8,  /* a register of the function being written */
    ON_PLACE = 16, /* where the piece stands */
    ON_POS = 32,
    ON_SURVEY = 64, /* many columns of terrain, or other structures */
    ON_RUN = 128,   /* anything else that only the runtime knows */
    PER_CELL = ON_CELL | ON_COLUMN
};

enum {
    MAX_TERM_DEPTH = 10000
};

typedef struct term {
    int32_t op;
    int32_t number; /* the constant, variable, register, input or structure */
    int32_t low, high;
    const struct term *operands[4];
    int32_t depends;
    int32_t depth;
    struct term_notes *notes;
} term;

/* What a walk over terms remembers of each. */
typedef struct term_notes {
    const struct code_block *block; /* where it was last computed, and into which register */
    int32_t in_register;
    uint32_t walk;
    const term *result;
    int32_t index;
} term_notes;

/* A zeroed one is ready. */
typedef struct {
    map interned;
    arena notes;
    const term *small[1024];
    uint32_t walks;
    bool too_deep;
} term_pool;

void terms_free(term_pool *pool);

static inline bool is_constant(const term *t) {
    return t->op == SBC_CONSTANT;
}

static inline bool is_number(const term *t, int32_t number) {
    return is_constant(t) && t->number == number;
}

const term *constant(term_pool *pool, int32_t number);
const term *term_register(term_pool *pool, int32_t number, int32_t low, int32_t high, int depends);
const term *term_input(term_pool *pool, sbc_cell_input input, int32_t low, int32_t high);
const term *term_read(term_pool *pool, sbc_variable variable);
const term *term_narrowed(term_pool *pool, const term *of, int32_t low, int32_t high);
const term *term_near(term_pool *pool, int32_t structure, const term *distance);
/* The ground changes with `level`, so only reads of the same era are the same term. */
const term *term_ground(term_pool *pool, const term *x, const term *z, int32_t era);
/* An operator, or HEIGHT_AT, BIOME_AT, WORLD_X, WORLD_Z or CLAIMED. Unused operands are NULL. */
const term *term_apply(term_pool *pool, sbc_opcode op, const term *a, const term *b, const term *c,
                       const term *d);

static inline const term *term_binary(term_pool *pool, sbc_opcode op, const term *a,
                                      const term *b) {
    return term_apply(pool, op, a, b, NULL, NULL);
}

static inline const term *term_select(term_pool *pool, const term *condition, const term *yes,
                                      const term *no) {
    return term_apply(pool, SBC_SELECT, condition, yes, no, NULL);
}

static inline const term *term_with(term_pool *pool, sbc_opcode op, const term *a, int32_t b) {
    return term_binary(pool, op, a, constant(pool, b));
}

static inline const term *term_not(term_pool *pool, const term *a) {
    return term_with(pool, SBC_EQUAL, a, 0);
}

static inline const term *term_and(term_pool *pool, const term *a, const term *b) {
    return term_binary(pool, SBC_MIN, a, b);
}

static inline const term *term_or(term_pool *pool, const term *a, const term *b) {
    return term_binary(pool, SBC_MAX, a, b);
}

static inline const term *term_at_most(term_pool *pool, const term *a, const term *b) {
    return term_not(pool, term_binary(pool, SBC_LESS, b, a));
}

/* Replaces the cell's inputs; one whose entry is NULL stays. */
const term *term_substitute(term_pool *pool, const term *in,
                            const term *const inputs[SBC_CELL_INPUTS]);

#endif
