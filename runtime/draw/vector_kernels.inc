/* The kernels in the compiler's generic vectors: one source for every instruction set. The includer
 * defines VECTOR_BYTES, and gets VECTOR_KERNELS. */

#define GLUE_NOW(a, b) a##b
#define GLUE(a, b) GLUE_NOW(a, b)
#define NAMED(name) GLUE(GLUE(name, _), ID_BITS)

typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t signed_words __attribute__((vector_size(VECTOR_BYTES)));

/* Starts rise, so a cell's id is the first id flipped by the change at each start it reaches. */
typedef struct {
    signed_words below_start[MOST_VECTOR_ARMS];
    words change[MOST_VECTOR_ARMS];
} arm_vectors;

ALWAYS_INLINE void spread_arms(arm_vectors *arms, const brush *with, int32_t count) {
    arms->change[0] = (words){0} + with->ids[0];
    for (int32_t i = 1; i < count; i++) {
        arms->below_start[i] = (signed_words){0} + (with->arms[i].start - 1);
        arms->change[i] = (words){0} + (with->ids[i] ^ with->ids[i - 1]);
    }
}

ALWAYS_INLINE words lane_numbers(void) {
    words lane = {0};
#pragma GCC unroll 8
    for (uint32_t i = 0; i < VECTOR_BYTES / 4; i++)
        lane[i] = i;
    return lane;
}

/* mix_high and arm_for_hash, a vector at a time. */
ALWAYS_INLINE words choose_words(const arm_vectors *arms, int32_t count, words keys) {
    keys = (keys ^ keys >> 16) * MIX_FIRST;
    signed_words rolls = (signed_words)((keys ^ keys >> 15) * MIX_SECOND >> 1);
    words ids = arms->change[0];
    for (int32_t i = 1; i < count; i++)
        ids ^= (words)(rolls > arms->below_start[i]) & arms->change[i];
    return ids;
}

/* Loads a byte for each lane. GCC makes poor code of the generic form on x86. */
#ifndef WIDEN_16
#define WIDEN_16(bytes) __builtin_convertvector(*(const bytes_16 *)(bytes), ids_16)
#define WIDEN_32(bytes) __builtin_convertvector(*(const bytes_32 *)(bytes), ids_32)
#endif

#define ID_BITS 16
#include "runtime/draw/vector_rows.inc"
#undef ID_BITS
#define ID_BITS 32
#include "runtime/draw/vector_rows.inc"
#undef ID_BITS

static void step(sbc_opcode opcode, int32_t count, int32_t *restrict out,
                 const int32_t *const operands[4]) {
    const int32_t *restrict as = operands[0], *restrict bs = operands[1];
    const int32_t *restrict cs = operands[2], *restrict ds = operands[3];
    count &= -LANE_GROUP;
    switch (opcode) {
#define X(name, ...)                                                                               \
    case SBC_##name:                                                                               \
        for (int32_t i = 0; i < count; i++)                                                        \
            out[i] = sbc_apply(SBC_##name, as[i], bs[i], cs[i], ds[i]);                            \
        break;
        SBC_OPERATORS(X)
#undef X
    default:
        break;
    }
}

#define VECTOR_KERNELS                                                                             \
    { VECTOR_BYTES, {blend_16, blend_32}, {paint_16, paint_32}, step }
