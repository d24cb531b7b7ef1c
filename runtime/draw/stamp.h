/* Stamps, baked for each turn and kind of canvas so that drawing one is a blend of rows. */
#ifndef STVM_STAMP_H
#define STVM_STAMP_H

#include "runtime/draw/canvas.h"

/* An entry of the legend that is drawn anew for every cell. */
typedef struct {
    stvm_box box;
    int32_t paint;
    uint8_t entry;
    ink with; /* but for its seed, which is the instance's */
} stamp_choice;

/* Boxes count from the low corner of the turned stamp. */
typedef struct baked_stamp {
    struct baked_stamp *next;
    int form;
    ptrdiff_t stride[3];
    void *ids;        /* NULL when no entry is a single material */
    uint8_t *entries; /* NULL when all are */
    stvm_box special;
    bool blends_as_it_paints; /* its first choice is spread so widely that one sweep does both */
    int32_t choice_count;
    stamp_choice choices[];
} baked_stamp;

/* Zeroed memory that lasts until the next free_baked. */
void *baked_alloc(stvm_generator *generator, uint64_t size);
/* Not to be called while drawing. */
void free_baked(stvm_generator *generator);

const baked_stamp *bake_stamp(stvm_generator *generator, const canvas *on, const operation *op);
void draw_stamp_choices(instance_view *view, const canvas *on, const operation *op,
                        const baked_stamp *baked, const stvm_box *box);

static inline int stamp_form(const canvas *on) {
    return on->axes[0] | on->wide << 2 | !on->ids << 3;
}

static inline baked_stamp **baked_forms(const stvm_generator *generator, const operation *op) {
    return &generator->baked_by_stamp[(size_t)op->index * TRANSFORM_COUNT + op->transform];
}

/* NULL without memory. */
ALWAYS_INLINE const baked_stamp *find_baked(stvm_generator *generator, const canvas *on,
                                            const operation *op) {
    const baked_stamp *baked = *baked_forms(generator, op);
    while (baked && baked->form != stamp_form(on))
        baked = baked->next;
    return baked ? baked : bake_stamp(generator, on, op);
}

ALWAYS_INLINE volume stamp_volume(const operation *op, const baked_stamp *baked, void *values) {
    return (volume){values,
                    {op->box.min[0], op->box.min[1], op->box.min[2]},
                    {baked->stride[0], baked->stride[1], baked->stride[2]}};
}

/* A small stamp takes less time to draw than a few calls would. */
ALWAYS_INLINE void draw_stamp(instance_view *view, const canvas *on, const operation *op,
                              const stvm_box *box) {
    const baked_stamp *baked = find_baked(view->generator, on, op);
    if (baked && baked->ids && !baked->blends_as_it_paints) {
        volume ids = stamp_volume(op, baked, baked->ids);
        canvas_blend(on, box, &ids);
    }
    if (baked && baked->entries)
        draw_stamp_choices(view, on, op, baked, box);
}

/* Where its special materials are. */
stvm_box stamp_special_box(instance_view *view, const canvas *on, const operation *op);

#endif
