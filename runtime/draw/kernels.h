/* The inner loops of drawing. Every set of them gives the same cells. */
#ifndef STVM_KERNELS_H
#define STVM_KERNELS_H

#include "runtime/bytecode/format.h"
#include "runtime/structvm.h"

enum {
    PLANE_PADDING = 32, /* bytes that must be readable before and after a plane's cells */
    MOST_VECTOR_ARMS = 16,
    LANE_GROUP = 8 /* a fill's step runs on a multiple of this many cells */
};

/* Cells seen as rows: index 0 runs along a row, 1 across rows and 2 across layers. */
typedef struct {
    void *first;
    ptrdiff_t stride[3];
} plane;

typedef struct {
    plane cells;
    int32_t size[3];
    /* Cells from the first to the end of its row in the whole canvas. A vector that would pass
     * that end is moved back, so nothing outside the canvas is touched. */
    int32_t room;
    bool wide; /* 32-bit ids */
    uint32_t keep_id;
} rows;

/* A paint in a canvas's ids. A cell takes the last arm whose start its hash reaches. */
typedef struct {
    const sbc_arm *arms;
    const uint32_t *ids;
    int32_t arm_count;
    uint32_t key;          /* of the first cell */
    uint32_t key_steps[3]; /* by the rows' indexes */
} brush;

typedef struct {
    plane bytes;
    uint8_t chosen;
    plane others; /* ids to blend in the same sweep; keep_id in the chosen cells */
} stencil;

/* Copies the ids that are not keep_id. */
typedef void blend_kernel(const rows *to, const plane *ids);
/* Paints the chosen cells, or with no stencil all. */
typedef void paint_kernel(const rows *to, const stencil *through, const brush *with);
typedef void step_kernel(sbc_opcode opcode, int32_t count, int32_t *out,
                         const int32_t *const operands[4]);

typedef struct kernels {
    /* Rows must be this long in the canvas and have a stride of 1, and with 16-bit ids arms must
     * start at multiples of SBC_COARSE_START; else use the plain set. */
    int32_t vector_bytes;
    blend_kernel *blend[2]; /* by `wide` */
    paint_kernel *paint[2];
    step_kernel *step;
} kernels;

extern const kernels plain_kernels, portable_kernels;
/* NULL where the processor lacks them. */
const kernels *avx2_kernels(void);

/* Hashes are compared as signed numbers, as vector instructions do. */
static inline int32_t hash_at_start(int32_t start) {
    return (int32_t)((uint32_t)start * 2 + 0x80000000U);
}

static inline int32_t arm_for_hash(const sbc_arm *arms, int32_t count, uint32_t hash) {
    int32_t low = 0;
    for (int32_t high = count; high - low > 1;) {
        int32_t middle = (low + high) / 2;
        if ((int32_t)hash >= hash_at_start(arms[middle].start))
            low = middle;
        else
            high = middle;
    }
    return low;
}

#endif
