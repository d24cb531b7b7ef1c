/* The row kernels for one size of id. The includer defines VECTOR_BYTES, ID_BITS and NAMED. */

#define LANES (VECTOR_BYTES * 8 / ID_BITS)
#define ID GLUE(GLUE(int, ID_BITS), _t)
#define IDS NAMED(ids)

typedef ID IDS __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
typedef uint8_t NAMED(bytes) __attribute__((vector_size(LANES), aligned(1), may_alias));

/* Where the vector that covers the row from `start` lies, and which of its lanes lie
 * outside the row. */
ALWAYS_INLINE IDS NAMED(window)(const rows *to, int32_t start, int32_t *at) {
    IDS lane = {0};
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
        lane[i] = (ID)i;
    *at = min32(start, to->room - LANES);
    return (lane < (ID)(start - *at)) | (lane > (ID)min32(to->size[0] - *at - 1, LANES));
}

ALWAYS_INLINE void NAMED(store)(ID *cells, IDS ids, IDS kept) {
    *(IDS *)cells = (*(IDS *)cells & kept) | (ids & ~kept);
}

/* The longer of the two other sides makes the inner loop, whose end is hard to predict. */
static void NAMED(blend)(const rows *to, const plane *from) {
    const int inner = to->size[2] > to->size[1] ? 2 : 1, outer = 3 - inner;
    const ptrdiff_t cell_step = to->cells.stride[inner], id_step = from->stride[inner];
    const ptrdiff_t cell_leap = to->cells.stride[outer], id_leap = from->stride[outer];
    const int32_t length = to->size[0], steps = to->size[inner], leaps = to->size[outer];
    const IDS keep = (IDS){0} + (ID)to->keep_id;
    for (int32_t start = 0, at; start < length; start += LANES) {
        IDS outside = NAMED(window)(to, start, &at);
        ID *cells = (ID *)to->cells.first + at;
        const ID *ids = (const ID *)from->first + at;
        for (int32_t leap = 0; leap < leaps; leap++) {
#pragma GCC unroll 2
            for (int32_t i = 0; i < steps; i++) {
                IDS new_ids = *(const IDS *)(ids + leap * id_leap + i * id_step);
                IDS kept = outside | (new_ids == keep);
                NAMED(store)(cells + leap * cell_leap + i * cell_step, new_ids, kept);
            }
        }
    }
}

/* Hashes have 32 bits. With 16-bit ids, one vector of them serves the even lanes and another the
 * odd ones, which saves shuffling. */
ALWAYS_INLINE IDS NAMED(choose)(const arm_vectors *arms, int32_t count, words keys, uint32_t step) {
#if ID_BITS == 16
    return (IDS)(choose_words(arms, count, keys) | choose_words(arms, count, keys + step) << 16);
#else
    (void)step;
    return (IDS)choose_words(arms, count, keys);
#endif
}

ALWAYS_INLINE void NAMED(paint_rows)(const rows *target, const plane *source, uint8_t chosen,
                                     const brush *with, int32_t arm_count, bool masked) {
    const rows to = *target;
    const plane mask = masked ? *source : (plane){0};
    const uint32_t step = with->key_steps[0], row_step = with->key_steps[1];
    arm_vectors arms;
    spread_arms(&arms, with, arm_count);
    for (int32_t start = 0, at; start < to.size[0]; start += LANES) {
        IDS outside = NAMED(window)(&to, start, &at);
        words first_keys = lane_numbers() * (step * (32 / ID_BITS)) + (uint32_t)at * step;
        for (int32_t layer = 0; layer < to.size[2]; layer++) {
            ID *cells = (ID *)to.cells.first + at + layer * to.cells.stride[2];
            ptrdiff_t mask_start = at + layer * mask.stride[2];
            words keys = first_keys + (with->key + (uint32_t)layer * with->key_steps[2]);
            for (int32_t row = 0; row < to.size[1]; row++, keys += row_step) {
                IDS ids = NAMED(choose)(&arms, arm_count, keys, step);
                IDS kept = outside | (ids == (ID)to.keep_id);
                if (masked) {
                    const uint8_t *bytes = (uint8_t *)mask.first + mask_start + row * mask.stride[1];
                    kept |= NAMED(WIDEN)(bytes) != (ID)chosen;
                }
                NAMED(store)(cells + row * to.cells.stride[1], ids, kept);
            }
        }
    }
}

/* The common numbers of arms get loops of their own, with the arms in registers. */
static void NAMED(paint)(const rows *to, const plane *mask, uint8_t chosen, const brush *with) {
    if (!mask && with->arm_count == 1)
        NAMED(paint_rows)(to, mask, chosen, with, 1, false);
    else if (!mask)
        NAMED(paint_rows)(to, mask, chosen, with, with->arm_count, false);
    else if (with->arm_count == 1)
        NAMED(paint_rows)(to, mask, chosen, with, 1, true);
    else if (with->arm_count == 2)
        NAMED(paint_rows)(to, mask, chosen, with, 2, true);
    else if (with->arm_count == 3)
        NAMED(paint_rows)(to, mask, chosen, with, 3, true);
    else
        NAMED(paint_rows)(to, mask, chosen, with, with->arm_count, true);
}

#undef LANES
#undef ID
#undef IDS
