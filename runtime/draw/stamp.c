/* Bakes and draws stamps. */
#include "runtime/draw/stamp.h"

#include <string.h>

typedef struct baked_header {
    struct baked_header *next;
    uint64_t alignment;
} baked_header;

void *baked_alloc(stvm_generator *generator, uint64_t size) {
    baked_header *header = heap_zeroed(&generator->memory, sizeof *header + size);
    if (!header)
        return NULL;
    header->next = generator->baked;
    generator->baked = header;
    generator->baked_bytes += sizeof *header + (size_t)size;
    return header + 1;
}

void free_baked(stvm_generator *generator) {
    if (!generator->baked)
        return;
    while (generator->baked) {
        baked_header *next = generator->baked->next;
        heap_release(&generator->memory, generator->baked);
        generator->baked = next;
    }
    memset(generator->baked_by_stamp, 0,
           (size_t)ROW_COUNT(generator->program, stamps) * TRANSFORM_COUNT * sizeof(baked_stamp *));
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
                           baked_stamp *baked, uint32_t *arm_ids, legend_lookup *lookup) {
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
            *lookup->choices[entry] = (stamp_choice){
                {{SBC_MAX_GRID_SIDE, SBC_MAX_GRID_SIDE, SBC_MAX_GRID_SIDE}, {0, 0, 0}},
                paint,
                (uint8_t)entry,
                ink_into(program, on, paint, op->transform, arm_ids)};
            arm_ids += arms.count;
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
    uint64_t arms = 0;
    for (int32_t i = 0; i < legend.count; i++) {
        int32_t count = program->paints[program->legends[legend.first + i].paint].arms.count;
        choices += count > 1;
        arms += count > 1 ? (uint64_t)count : 0;
    }
    size_t cells = (size_t)box_volume(&op->box);
    uint64_t head = sizeof(baked_stamp) + (size_t)choices * sizeof(stamp_choice) +
                    arms * sizeof(uint32_t) + PLANE_PADDING;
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
    look_up_legend(program, on, op, baked, (uint32_t *)(baked->choices + choices), &lookup);
    turn_cells(program, on, op, baked, &lookup);
    baked->blends_as_it_paints =
        baked->ids && choices && 2 * box_volume(&baked->choices->box) > cells;
    return baked;
}

const baked_stamp *bake_stamp(stvm_generator *generator, const canvas *on, const operation *op) {
    baked_stamp *baked = bake(generator, on, op), **list = baked_forms(generator, op);
    if (baked) {
        baked->form = stamp_form(on);
        baked->next = *list;
        *list = baked;
    }
    return baked;
}

void draw_stamp_choices(instance_view *view, const canvas *on, const operation *op,
                        const baked_stamp *baked, const stvm_box *box) {
    volume entries = stamp_volume(op, baked, baked->entries),
           ids = stamp_volume(op, baked, baked->ids);
    for (int32_t i = 0; i < baked->choice_count; i++) {
        const stamp_choice *choice = &baked->choices[i];
        bool blending = !i && baked->blends_as_it_paints;
        stvm_box part = box_shift(choice->box, op->box.min);
        part = box_clip(&part, box);
        ink with = {choice->with.arms, choice->with.ids, choice->with.arm_count,
                    paint_seed(view, choice->paint)};
        canvas_paint(on, blending ? box : &part,
                     &(cell_mask){&entries, choice->entry, blending ? &ids : NULL}, &with);
    }
    if (op->data >= 0) {
        scratch_mark mark = view->generator->memory.top;
        ink with = ink_of_paint(view, on, op->data, op->transform);
        canvas_paint(on, box, &(cell_mask){&entries, 1, NULL}, &with);
        view->generator->memory.top = mark;
    }
}

stvm_box stamp_special_box(instance_view *view, const canvas *on, const operation *op) {
    if (op->data >= 0)
        return op->box;
    const baked_stamp *baked = find_baked(view->generator, on, op);
    return baked && !box_is_empty(&baked->special) ? box_shift(baked->special, op->box.min)
                                                   : no_box();
}
