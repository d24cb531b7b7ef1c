/* The row kernels for one kind of vector. The includer defines VARIANT, ID_BITS, LANES and ROLLS,
 * which gives the high bits of each lane's hash; they are undefined at the end. */

#define ID GLUE(GLUE(int, ID_BITS), _t)
#define IDS NAMED(ids)

typedef ID IDS __attribute__((vector_size(LANES * ID_BITS / 8), aligned(1), may_alias));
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
    *(IDS *)cells = NAMED(SELECT)(kept, *(IDS *)cells, ids);
}

#ifndef PAINT_ONLY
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
#endif

/* Starts rise, so a cell's id is the first id flipped by the change at each start that it reaches.
 */
ALWAYS_INLINE void NAMED(paint_rows)(const rows *to, const stencil *through, const brush *with,
                                     int32_t arm_count, bool masked, bool may_keep) {
    IDS below_start[MOST_VECTOR_ARMS], change[MOST_VECTOR_ARMS];
    change[0] = (IDS){0} + (ID)with->ids[0];
    for (int32_t i = 1; i < arm_count; i++) {
        int32_t own = min32(i, with->arm_count - 1); /* a spare arm changes nothing */
        below_start[i] =
            (IDS){0} + (ID)((hash_at_start(with->arms[own].start) - 1) >> (32 - ID_BITS));
        change[i] = (IDS){0} + (ID)(with->ids[own] ^ with->ids[i - 1]);
    }
    const int inner = to->size[2] > to->size[1] ? 2 : 1, outer = 3 - inner;
    const ptrdiff_t cell_step = to->cells.stride[inner], cell_leap = to->cells.stride[outer];
    const ptrdiff_t mask_step = masked ? through->bytes.stride[inner] : 0;
    const ptrdiff_t mask_leap = masked ? through->bytes.stride[outer] : 0;
    const ptrdiff_t other_step = masked ? through->others.stride[inner] : 0;
    const ptrdiff_t other_leap = masked ? through->others.stride[outer] : 0;
    const IDS chosen = (IDS){0} + (ID)(masked ? through->chosen : 0);
    const uint32_t step = with->key_steps[0], key_step = with->key_steps[inner];
    const uint32_t key_leap = with->key_steps[outer];
    const int32_t length = to->size[0], steps = to->size[inner], leaps = to->size[outer];
    const IDS keep = (IDS){0} + (ID)to->keep_id;
    for (int32_t start = 0, at; start < length; start += LANES) {
        IDS outside = NAMED(window)(to, start, &at);
        ID *cells = (ID *)to->cells.first + at;
        const uint8_t *bytes = masked ? (const uint8_t *)through->bytes.first + at : NULL;
        const ID *others =
            masked ? (const ID *)through->others.first + at * through->others.stride[0] : NULL;
        words first_keys = lane_numbers() * (step * (uint32_t)(LANES * 4 / VECTOR_BYTES)) +
                           (with->key + (uint32_t)at * step);
        for (int32_t leap = 0; leap < leaps; leap++, first_keys += key_leap) {
            words keys = first_keys;
            for (int32_t i = 0; i < steps; i++, keys += key_step) {
                IDS rolls = (IDS)ROLLS(keys, step), ids = change[0];
                for (int32_t arm = 1; arm < arm_count; arm++)
                    ids ^= (rolls > below_start[arm]) & change[arm];
                /* What the cell is without the paint does not wait for the hash. */
                ID *cell = cells + leap * cell_leap + i * cell_step;
                IDS old = *(IDS *)cell, kept = outside;
                if (masked) {
                    IDS other = *(const IDS *)(others + leap * other_leap + i * other_step);
                    IDS unblended = outside | (other == keep);
                    old = NAMED(SELECT)(unblended, old, other);
                    kept |= NAMED(WIDEN)(bytes + leap * mask_leap + i * mask_step) != chosen;
                }
                if (may_keep)
                    kept |= ids == keep;
                *(IDS *)cell = NAMED(SELECT)(kept, old, ids);
            }
        }
    }
}

/* Common brushes get loops of their own, with their arms in registers. */
static void NAMED(paint)(const rows *to, const stencil *through, const brush *with) {
    int32_t common = with->arm_count;
    for (int32_t i = 0; i < with->arm_count; i++)
        common = with->ids[i] == to->keep_id ? 0 : common;
    if (!through && common == 1 && LANES * ID_BITS == VECTOR_BYTES * 8)
        NAMED(paint_rows)(to, through, with, 1, false, false);
    else if (!through)
        NAMED(paint_rows)(to, through, with, with->arm_count, false, true);
    else if (VECTOR_BYTES > 16 && common == 1)
        NAMED(paint_rows)(to, through, with, 1, true, false);
    else if (VECTOR_BYTES > 16 && common > 1 && common <= 3)
        NAMED(paint_rows)(to, through, with, 3, true, false);
    else
        NAMED(paint_rows)(to, through, with, with->arm_count, true, true);
}

#undef LANES
#undef ID
#undef IDS
#undef VARIANT
#undef ID_BITS
#undef ROLLS
