/* Bakes and draws stamps. */
#include "runtime/draw/stamp.h"

#include <string.h>

typedef struct baked_header {
    struct baked_header *next;
    uint64_t alignment;
} baked_header;

/* An entry of the legend that is drawn anew for every cell. */
typedef struct {
    stvm_box box;
    int32_t paint;
    uint8_t entry;
} stamp_choice;

/* Boxes count from the low corner of the turned stamp. */
typedef struct baked_stamp {
    struct baked_stamp *next;
    int form;
    ptrdiff_t stride[3];
    void *ids;        /* NULL when no entry is a single material */
    uint8_t *entries; /* NULL when all are */
    stvm_box special;
    int32_t choice_count;
    stamp_choice choices[];
} baked_stamp;

void *baked_alloc(stvm_generator *generator, uint64_t size) {
    baked_header *header = heap_zeroed(&generator->memory, sizeof *header + size);
    if (!header)
        return NULL;
    header->next = generator->baked;
    generator->baked = header;
    generator->baked_bytes += sizeof *header + (size_t)size;
    return header + 1;
}

void trim_baked(stvm_generator *generator, size_t cap) {
    if (generator->baked_bytes <= cap)
        return;
    while (generator->baked) {
        baked_header *next = generator->baked->next;
        heap_release(&generator->memory, generator->baked);
        generator->baked = next;
    }
    memset(generator->baked_by_stamp, 0,
           (size_t)ROW_COUNT(generator->program, stamps) * sizeof(baked_stamp *));
    generator->baked_bytes = 0;
    generator->baked_era++;
}

/* By entry; 0 and entries past the legend keep the cell. */
typedef struct {
    uint32_t ids[SBC_MAX_LEGEND + 1];
    stamp_choice *choices[SBC_MAX_LEGEND + 1];
    bool special[SBC_MAX_LEGEND + 1];
} legend_lookup;

static void look_up_legend(const stvm_program *program, const canvas *on, const operation *op,
                           baked_stamp *baked, legend_lookup *lookup) {
    sbc_list legend = program->stamps[op->index].legend;
    for (int entry = 0; entry <= SBC_MAX_LEGEND; entry++)
        lookup->ids[entry] = on->keep_id;
    for (int entry = 1; entry <= legend.count; entry++) {
        int32_t paint = program->legends[legend.first + entry - 1].paint;
        sbc_list arms = program->paints[paint].arms;
        lookup->special[entry] = program->paint_traits[paint] & TRAITS_SPECIAL;
        if (arms.count == 1) {
            int32_t material = program->arms[arms.first].material;
            lookup->ids[entry] =
                canvas_id(on, transform_material(program, op->transform, material));
        } else {
            lookup->choices[entry] = &baked->choices[baked->choice_count++];
            *lookup->choices[entry] = (stamp_choice){no_box(), paint, (uint8_t)entry};
        }
    }
}

static void turn_cells(const stvm_program *program, const canvas *on, const operation *op,
                       baked_stamp *baked, const legend_lookup *lookup) {
    const sbc_grid *grid = &program->grids[program->stamps[op->index].grid];
    const uint8_t *entries = program->bytes + grid->cells.first;
    stvm_box cells = {{0, 0, 0}, {grid->width - 1, grid->height - 1, grid->depth - 1}};
    stvm_box turned = transform_box(op->transform, cells);
    canvas ids = {.cells = baked->ids, .wide = on->wide};
    FOR_CELLS (x, y, z, cells) {
        int32_t east = x, south = z;
        transform_column(op->transform, &east, &south);
        stvm_box cell = cell_box(east - turned.min[0], y, south - turned.min[2]);
        ptrdiff_t at =
            cell.min[0] * baked->stride[0] + y * baked->stride[1] + cell.min[2] * baked->stride[2];
        uint8_t entry = *entries++;
        if (baked->ids)
            canvas_set(&ids, at, lookup->ids[entry]);
        if (baked->entries)
            baked->entries[at] = entry;
        if (lookup->choices[entry])
            box_join(&lookup->choices[entry]->box, &cell);
        if (lookup->special[entry])
            box_join(&baked->special, &cell);
    }
}

static baked_stamp *bake(stvm_generator *generator, const canvas *on, const operation *op) {
    const stvm_program *program = generator->program;
    sbc_list legend = program->stamps[op->index].legend;
    int32_t choices = 0;
    for (int32_t i = 0; i < legend.count; i++)
        choices += program->paints[program->legends[legend.first + i].paint].arms.count > 1;
    size_t cells = (size_t)box_volume(&op->box);
    size_t head = sizeof(baked_stamp) + (size_t)choices * sizeof(stamp_choice) + PLANE_PADDING;
    size_t id_bytes = choices < legend.count ? cells * (2U << on->wide) : 0;
    size_t entry_bytes = choices || !legend.count ? cells : 0;
    baked_stamp *baked = baked_alloc(generator, head + id_bytes + entry_bytes + PLANE_PADDING);
    if (!baked)
        return NULL;
    baked->ids = id_bytes ? (char *)baked + head : NULL;
    baked->entries = entry_bytes ? (uint8_t *)baked + head + id_bytes : NULL;
    baked->special = no_box();
    ptrdiff_t stride = 1;
    FOR_AXES (i) {
        baked->stride[on->axes[i]] = stride;
        stride *= box_size(&op->box, on->axes[i]);
    }
    legend_lookup lookup = {0};
    look_up_legend(program, on, op, baked, &lookup);
    turn_cells(program, on, op, baked, &lookup);
    return baked;
}

static const baked_stamp *find_baked(stvm_generator *generator, const canvas *on,
                                     const operation *op) {
    int form = op->transform | on->axes[0] << 3 | on->wide << 5 | !on->ids << 6;
    baked_stamp **list = &generator->baked_by_stamp[op->index];
    for (const baked_stamp *baked = *list; baked; baked = baked->next) {
        if (baked->form == form)
            return baked;
    }
    baked_stamp *baked = bake(generator, on, op);
    if (baked) {
        baked->form = form;
        baked->next = *list;
        *list = baked;
    }
    return baked;
}

void draw_stamp(instance_view *view, const canvas *on, const operation *op, const stvm_box *box) {
    const baked_stamp *baked = find_baked(view->generator, on, op);
    if (!baked)
        return;
    volume cells = {baked->ids,
                    {op->box.min[0], op->box.min[1], op->box.min[2]},
                    {baked->stride[0], baked->stride[1], baked->stride[2]}};
    if (baked->ids)
        canvas_blend(on, box, &cells);
    cells.values = baked->entries;
    if (op->data >= 0 && baked->entries) {
        ink with = ink_of_paint(view, on, op->data, op->transform);
        canvas_paint(on, box, &cells, 1, &with);
    }
    for (int32_t i = 0; i < baked->choice_count; i++) {
        const stamp_choice *choice = &baked->choices[i];
        if (box_is_empty(&choice->box))
            continue;
        stvm_box part = box_shift(choice->box, op->box.min);
        part = box_clip(&part, box);
        ink with = ink_of_paint(view, on, choice->paint, op->transform);
        canvas_paint(on, &part, &cells, choice->entry, &with);
    }
}

stvm_box stamp_special_box(instance_view *view, const canvas *on, const operation *op) {
    if (op->data >= 0)
        return op->box;
    const baked_stamp *baked = find_baked(view->generator, on, op);
    return baked && !box_is_empty(&baked->special) ? box_shift(baked->special, op->box.min)
                                                   : no_box();
}
