/* The kernels in the compiler's generic vectors: one source for every instruction set. The includer
 * defines VECTOR_BYTES, and gets VECTOR_KERNELS. */

#define GLUE_NOW(a, b) a##b
#define GLUE(a, b) GLUE_NOW(a, b)
#define NAMED(name) GLUE(GLUE(name, _), VARIANT)
#define WORD_LANES (VECTOR_BYTES / 4)

typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES)));

ALWAYS_INLINE words lane_numbers(void) {
    words lane = {0};
#pragma GCC unroll 8
    for (uint32_t i = 0; i < WORD_LANES; i++)
        lane[i] = i;
    return lane;
}

/* choice_hash, a vector at a time. */
ALWAYS_INLINE words mix_words(words keys) {
    keys *= keys;
    return (keys ^ keys >> 15) * MIX_SECOND;
}

/* These load a byte for each lane, select by a mask, and keep the high half of each word. GCC makes poor code of the
 * generic forms on x86. */
#ifndef WIDEN_16
#define WIDEN_16(bytes) __builtin_convertvector(*(const bytes_16 *)(bytes), ids_16)
#define WIDEN_32(bytes) __builtin_convertvector(*(const bytes_32 *)(bytes), ids_32)
#define SELECT_16(mask, yes, no) (((yes) & (mask)) | ((no) & ~(mask)))
#define SELECT_32 SELECT_16
#define INTERLEAVE_HIGH(even, odd) ((even) >> 16 | ((odd)&0xffff0000))
#endif

#define VARIANT 32
#define ID_BITS 32
#define LANES WORD_LANES
#define ROLLS(keys, step) mix_words(keys)
#include "runtime/draw/vector_rows.inc"

/* Short rows of 16-bit ids need only one vector of hashes. */
#ifdef PACK_HIGH
#define VARIANT short
#define ID_BITS 16
#define LANES WORD_LANES
#define ROLLS(keys, step) PACK_HIGH(mix_words(keys))
#define PAINT_ONLY
#include "runtime/draw/vector_rows.inc"
#undef PAINT_ONLY
#endif

/* One vector of hashes serves the even lanes and another the odd ones, which saves shuffling. */
#define VARIANT 16
#define ID_BITS 16
#define LANES (2 * WORD_LANES)
#define ROLLS(keys, step) INTERLEAVE_HIGH(mix_words(keys), mix_words((keys) + (step)))
#include "runtime/draw/vector_rows.inc"

static void paint_any_16(const rows *to, const stencil *through, const brush *with) {
#ifdef PACK_HIGH
    if (to->size[0] <= WORD_LANES) {
        paint_short(to, through, with);
        return;
    }
#endif
    paint_16(to, through, with);
}

/* With no overlap and a whole number of vectors, each loop needs no scalar twin. */
ALWAYS_INLINE void step_lanes(sbc_opcode opcode, int32_t count, int32_t *restrict out,
                              const int32_t *restrict as, const int32_t *restrict bs,
                              const int32_t *restrict cs, const int32_t *restrict ds) {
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

static void step(sbc_opcode opcode, int32_t count, int32_t *out, const int32_t *const operands[4]) {
    step_lanes(opcode, count, out, operands[0], operands[1], operands[2], operands[3]);
}

#define VECTOR_KERNELS                                                                             \
    { VECTOR_BYTES, {blend_16, blend_32}, {paint_any_16, paint_32}, step }
