/* The kernels a cell at a time: for any strides and sizes, and as the reference for the others. */
#include "runtime/draw/kernels.h"

#define FOR_ROW_CELLS(i, row, layer, to)                                                           \
    for (int32_t layer = 0; (layer) < (to)->size[2]; (layer)++)                                    \
        for (int32_t row = 0; (row) < (to)->size[1]; (row)++)                                      \
            for (int32_t i = 0; (i) < (to)->size[0]; (i)++)

static ptrdiff_t offset_in(const plane *of, int32_t i, int32_t row, int32_t layer) {
    return i * of->stride[0] + row * of->stride[1] + layer * of->stride[2];
}

static uint32_t load(const rows *to, const plane *ids, int32_t i, int32_t row, int32_t layer) {
    ptrdiff_t at = offset_in(ids, i, row, layer);
    return to->wide ? ((uint32_t *)ids->first)[at] : ((uint16_t *)ids->first)[at];
}

static void store(const rows *to, ptrdiff_t at, uint32_t id) {
    if (id == to->keep_id)
        return;
    if (to->wide)
        ((uint32_t *)to->cells.first)[at] = id;
    else
        ((uint16_t *)to->cells.first)[at] = (uint16_t)id;
}

static void blend(const rows *to, const plane *ids) {
    FOR_ROW_CELLS (i, row, layer, to)
        store(to, offset_in(&to->cells, i, row, layer), load(to, ids, i, row, layer));
}

static void paint(const rows *to, const stencil *through, const brush *with) {
    FOR_ROW_CELLS (i, row, layer, to) {
        bool chosen =
            !through ||
            ((uint8_t *)through->bytes.first)[offset_in(&through->bytes, i, row, layer)] ==
                through->chosen;
        uint32_t key = with->key + (uint32_t)i * with->key_steps[0] +
                       (uint32_t)row * with->key_steps[1] + (uint32_t)layer * with->key_steps[2];
        store(to, offset_in(&to->cells, i, row, layer),
              chosen ? with->ids[arm_for_hash(with->arms, with->arm_count, choice_hash(key))]
                     : load(to, &through->others, i, row, layer));
    }
}

static void step(sbc_opcode opcode, int32_t count, int32_t *out, const int32_t *const operands[4]) {
    for (int32_t i = 0; i < count; i++)
        out[i] = sbc_apply(opcode, operands[0][i], operands[1][i], operands[2][i], operands[3][i]);
}

const kernels plain_kernels = {0, {blend, blend}, {paint, paint}, step};
