/* The instruction set, defined once for the compiler, the verifier, the machine and the dump. */
#ifndef STVM_OPCODES_H
#define STVM_OPCODES_H

#include "runtime/base/arithmetic.h"

/* Pure operators: name, operand count, result from a, b, c and d. Booleans are 0 and 1, so MIN and
 * MAX serve as `and` and `or`. */
#define SBC_OPERATORS(X)                                                                           \
    X(ADD, 2, (int32_t)((uint32_t)a + (uint32_t)b))                                                \
    X(SUBTRACT, 2, (int32_t)((uint32_t)a - (uint32_t)b))                                           \
    X(MULTIPLY, 2, (int32_t)((uint32_t)a * (uint32_t)b))                                           \
    X(DIVIDE, 2, floor_divide(a, b))                                                               \
    X(MODULO, 2, floor_modulo(a, b))                                                               \
    X(MIN, 2, min32(a, b))                                                                         \
    X(MAX, 2, max32(a, b))                                                                         \
    X(EQUAL, 2, a == b)                                                                            \
    X(LESS, 2, a < b)                                                                              \
    X(SELECT, 3, a ? b : c)                                                                        \
    X(ROOT, 1, square_root(a))                                                                     \
    X(SCALE, 3, c ? (int32_t)floor_divide64((int64_t)a *b, c) : 0)                                 \
    X(HASH, 2, (int32_t)hash_pair((uint32_t)a, (uint32_t)b))                                       \
    X(BETWEEN, 3, hash_between((uint32_t)a, b, c))                                                 \
    X(NOISE, 4, smooth_noise(a, b, c, (uint32_t)d))

/* Other instructions: name and operands, one letter each.
 *   d  a register to write     v  a value: register * 2, or number * 2 + 1
 *   n  a plain number          j  an offset in this function's code
 *   *  a count, then that many values
 *   a capital letter: an index into the table with that letter (format.h)
 * A box is six values: low x, y, z, then high x, y, z, in the running piece's coordinates. */
#define SBC_INSTRUCTIONS(X)                                                                        \
    X(HEIGHT_AT, "dvv")           /* of the world's column x, z */                                 \
    X(BIOME_AT, "dvv")            /* likewise */                                                   \
    X(CONSTANT, "dn")             /* for numbers that do not fit a value */                        \
    X(MOVE, "dv")                 /* copies */                                                     \
    X(READ, "dn")                 /* an sbc_variable */                                            \
    X(WORLD_X, "dvv")             /* of the piece's column x, z */                                 \
    X(WORLD_Z, "dvv")             /* likewise */                                                   \
    X(GROUND, "dvv")              /* its height after `level`, as the piece's y */                 \
    X(NEAR, "dTv")                /* structure, distance */                                        \
    X(CLAIMED, "dvvvv")           /* low x, low z, high x, high z */                               \
    X(HERE, "d")                  /* how many operations the plan has: where a scope starts */     \
    X(JUMP, "j")                  /* always */                                                     \
    X(JUMP_UNLESS, "vj")          /* if the value is 0 */                                          \
    X(RETURN, "v")                /* ends the function */                                          \
    X(CALL, "Fvvvv*")             /* x, y, z, transform, arguments */                              \
    X(STAMP, "Svvvv")             /* low corner; a paint for all its cells, or -1 */               \
    X(BOX, "vvvvvvv")             /* box, paint */                                                 \
    X(FILL, "Ivvvvvv*")           /* box; paints, then captured values */                          \
    X(MARK, "Mvvvv*")             /* x, y, z, seed, computed fields */                             \
    X(SLOT, "dOvvvv")             /* x, y, z, option drawn or -1; gives the option to build */     \
    X(ZONE, "Zvvvvvv")            /* box */                                                        \
    X(HULL, "vdddddd")            /* the box around what was drawn since a scope's start */        \
    X(BOUNDS, "vvvvvv")           /* the box that this piece claims */                             \
    X(CONNECTOR, "Cvvvvvvvvvvvv") /* box, side, facing, chance, paints: open, seal, door */        \
    X(LAYOUT, "L*")               /* arguments */                                                  \
    X(PASS, "nvvvvvvvvvvvvv")     /* sbc_pass, scope, seed, box to stay within, five settings */   \
    X(SCATTER, "Fvvvvvvvvvvvvvv") /* scope, seed, box, sbc_spot, cluster, chance, each (2), least  \
                                   */

typedef enum {
#define X(name, ...) SBC_##name,
    SBC_OPERATORS(X)
    SBC_INSTRUCTIONS(X)
#undef X
        SBC_OPCODE_COUNT
} sbc_opcode;

enum {
    SBC_OPERATOR_COUNT = SBC_HEIGHT_AT,
    /* A fill's steps may use the operators and the instructions up to here. */
    SBC_LAST_STEP = SBC_CONSTANT,
    SBC_MOST_OPERANDS = 16 /* before a list */
};

static inline const char *sbc_signature(sbc_opcode opcode) {
    static const char signatures[][SBC_MOST_OPERANDS + 1] = {
#define X(name, count, result)                                                                     \
    {'d', 'v', (count) > 1 ? 'v' : 0, (count) > 2 ? 'v' : 0, (count) > 3 ? 'v' : 0},
        SBC_OPERATORS(X)
#undef X
#define X(name, signature) signature,
            SBC_INSTRUCTIONS(X)
#undef X
    };
    return signatures[opcode];
}

ALWAYS_INLINE int32_t sbc_apply(sbc_opcode opcode, int32_t a, int32_t b, int32_t c, int32_t d) {
    switch (opcode) {
#define X(name, count, result)                                                                     \
    case SBC_##name:                                                                               \
        return result;
        SBC_OPERATORS(X)
#undef X
    default:
        return 0;
    }
}

#define SBC_VARIABLES(V)                                                                           \
    V(POS)                                                                                         \
    V(HEIGHT)                                                                                      \
    V(SEA)                                                                                         \
    V(SURFACE)                                                                                     \
    V(LOWEST)                                                                                      \
    V(HIGHEST)                                                                                     \
    V(SLOPE)                                                                                       \
    V(BIOME)                                                                                       \
    V(X)                                                                                           \
    V(Z)                                                                                           \
    V(DEPTH)                                                                                       \
    V(PARENT)                                                                                      \
    V(ORIGIN_Y) /* of the running piece; this and the rest have no name in the language */         \
    V(WORLD_BOTTOM)                                                                                \
    V(WORLD_SEED)                                                                                  \
    V(INSTANCE_SEED)

typedef enum {
#define VARIABLE(name) SBC_READ_##name,
    SBC_VARIABLES(VARIABLE)
#undef VARIABLE
    SBC_VARIABLE_COUNT
} sbc_variable;

static inline const char *sbc_variable_name(sbc_variable variable) {
#define VARIABLE(name) #name,
    static const char names[][16] = {SBC_VARIABLES(VARIABLE)};
#undef VARIABLE
    return names[variable];
}

/* With their settings. A paint of -1 means none. */
typedef enum {
    SBC_PASS_REPLACE,    /* chance, swap */
    SBC_PASS_DECAY,      /* chance */
    SBC_PASS_RUIN,       /* rubble paint, lowest share kept, highest */
    SBC_PASS_OVERGROW,   /* paint, chance */
    SBC_PASS_BLAST,      /* debris paint, radius, x, y, z */
    SBC_PASS_FOUNDATION, /* paint, skirt */
    SBC_PASS_LEVEL,      /* fill paint, blend, top paint; the box is the level ground */
    SBC_PASS_COUNT
} sbc_pass;

enum {
    SBC_PASS_SETTINGS = 5,
    /* How far beyond what was drawn, or beyond its radius, a pass may write. */
    SBC_RUBBLE_SPREAD = 2,
    SBC_OVERGROW_SPREAD = 1,
    SBC_BLAST_SPREAD = 4,
    SBC_BLAST_HEADROOM = 64
};

typedef enum {
    SBC_ON_FLOOR,
    SBC_ON_WALL,
    SBC_ON_CEILING,
    SBC_ON_CORNER
} sbc_spot;

/* The first registers of a fill; its captured values and then its steps follow. */
typedef enum {
    SBC_CELL_X,
    SBC_CELL_Y,
    SBC_CELL_Z,
    SBC_CELL_WORLD_X,
    SBC_CELL_WORLD_Z,
    SBC_CELL_GROUND,
    SBC_CELL_KEY, /* the instance's seed plus cell_key */
    SBC_CELL_INPUTS
} sbc_cell_input;

#endif
