/* The passes that work column by column between a structure and the ground: foundation and level.
 */
#include "runtime/draw/render.h"

stvm_box earthwork_box(instance_view *view, const operation *op, const stvm_box *box) {
    heap *memory = &view->generator->memory;
    scratch_mark mark = memory->top;
    const int32_t *ground = ground_under(view, box, operation_number(view->plan, op));
    int32_t low = FAR_AWAY, high = -FAR_AWAY;
    for (size_t i = 0, area = ground ? box_area(box) : 0; i < area; i++) {
        low = min32(low, ground[i]);
        high = max32(high, ground[i]);
    }
    memory->top = mark;
    if (op->kind == OP_FOUNDATION)
        return box_with_y(*box, max32(low, box->min[1]), box->max[1]);
    int32_t y = pass_data_of(view->plan, op)->settings[3];
    return box_with_y(*box, min32(low - 1, y), max32(high - 1, y));
}

/* ---- foundation ---- */

typedef struct {
    const drawing *around;
    const operation *op;
    stvm_box box;
    int32_t skirt;
    stvm_box base;       /* the part of the scope's lowest layer that bears on the box */
    uint16_t *materials; /* by column of the box: what stands on it, or SBC_KEEP */
    int32_t *tops, *bottoms;
} foundation;

static bool render_base(const foundation *work, layer *out) {
    const drawing *around = work->around;
    hit_list scope = scope_hits(around->view->plan, around->near, work->op);
    hit_list kept = {SCRATCH(&around->view->generator->memory, hit, scope.count), 0};
    for (uint32_t i = 0; kept.items && i < scope.count; i++) {
        if (scope.items[i].op->kind != OP_FOUNDATION)
            kept.items[kept.count++] = scope.items[i];
    }
    return render(around, kept, &work->base, out);
}

/* Each solid cell of the base holds up its own column and, a step lower each, those of its skirt.
 */
static void find_tops(const foundation *work, const layer *base) {
    const stvm_program *program = work->around->view->generator->program;
    int32_t y = work->base.min[1], length = box_size(&work->base, AXIS_X);
    for (int32_t z = work->base.min[2]; z <= work->base.max[2]; z++) {
        const uint16_t *row = layer_cell(base, work->base.min[0], y, z);
        for (int32_t i = 0; (i = next_drawn(row, i, length)) < length; i++) {
            if (!(program->material_traits[row[i]] & SBC_SOLID))
                continue;
            int32_t x = work->base.min[0] + i;
            stvm_box held = box_grow(cell_box(x, y, z), work->skirt);
            held = box_clip(&held, &work->box);
            FOR_COLUMNS (east, south, held) {
                size_t at = column_index(&work->box, east, south);
                int32_t top = y - 1 - max32(max32(east - x, x - east), max32(south - z, z - south));
                if (!work->materials[at] || top > work->tops[at]) {
                    work->tops[at] = top;
                    work->materials[at] = (uint16_t)program->materials[row[i]].plain;
                }
            }
        }
    }
}

static void stop_at_rooms(const foundation *work) {
    int32_t y = work->base.min[1];
    stvm_box own = box_with_y(box_grow(work->op->box, -work->skirt), y, y);
    for (uint32_t i = 0; i < work->around->near.count; i++) {
        const operation *room = work->around->near.items[i].op;
        if (room->kind != OP_CLAIM || room->box.min[1] >= y || boxes_overlap(&room->box, &own))
            continue;
        stvm_box under = box_clip(&room->box, &work->box);
        FOR_COLUMNS (x, z, under) {
            int32_t *bottom = &work->bottoms[column_index(&work->box, x, z)];
            *bottom = max32(*bottom, room->box.max[1] + 1);
        }
    }
}

/* One stroke for each material that stands on the foundation, or one for all with a paint. */
static void pour(const foundation *work, const canvas *on, int32_t *tops) {
    instance_view *view = work->around->view;
    int32_t paint = pass_data_of(view->plan, work->op)->settings[0];
    size_t area = box_area(&work->box);
    for (size_t first = 0; first < area; first++) {
        uint16_t material = work->materials[first];
        if (!material)
            continue;
        for (size_t i = 0; i < area; i++) {
            bool taken = paint >= 0 ? work->materials[i] : work->materials[i] == material;
            tops[i] = taken ? work->tops[i] : -FAR_AWAY;
            work->materials[i] = taken ? SBC_KEEP : work->materials[i];
        }
        if (paint < 0 && view->generator->program->material_traits[material] & TRAITS_SPECIAL)
            continue;
        ink with = paint >= 0 ? ink_of_paint(view, on, paint, work->op->transform)
                              : ink_of_material(view, on, material);
        canvas_paint_columns(on, &view->generator->memory, &work->box, work->bottoms, tops, &with);
    }
}

void draw_foundation(const drawing *around, const canvas *on, const operation *op,
                     const stvm_box *box) {
    instance_view *view = around->view;
    heap *memory = &view->generator->memory;
    size_t area = box_area(box);
    int32_t skirt = operation_margin(view->plan, op), y = op->box.max[1] + 1;
    stvm_box footing = box_with_y(box_grow(op->box, -skirt), y, y);
    stvm_box nearby = box_with_y(box_grow(*box, skirt), y, y);
    foundation work = {around,
                       op,
                       *box,
                       skirt,
                       box_clip(&footing, &nearby),
                       scratch_zeroed(memory, area * sizeof(uint16_t)),
                       scratch_zeroed(memory, area * sizeof(int32_t)),
                       ground_under(view, box, operation_number(view->plan, op))};
    int32_t *tops = SCRATCH(memory, int32_t, area);
    layer base;
    if (render_base(&work, &base)) {
        find_tops(&work, &base);
        stop_at_rooms(&work);
        pour(&work, on, tops);
    }
    layer_close(&base, view->generator);
}

/* ---- level ---- */

typedef enum {
    LEVEL_FILL,
    LEVEL_TOP,
    LEVEL_WATER,
    LEVEL_AIR,
    LEVEL_PARTS
} level_part;

void draw_level(instance_view *view, const canvas *on, const operation *op, const stvm_box *box) {
    heap *memory = &view->generator->memory;
    size_t area = box_area(box);
    const int32_t *ground = ground_under(view, box, operation_number(view->plan, op));
    int32_t *lows = SCRATCH(memory, int32_t, area * LEVEL_PARTS);
    int32_t *highs = SCRATCH(memory, int32_t, area * LEVEL_PARTS);
    if (memory->exhausted)
        return;
    int32_t sea = view->generator->options.sea_level;
    size_t i = 0;
    FOR_COLUMNS (x, z, *box) {
        int32_t old = ground[i], now = levelled_height(view->plan, op, x, z, old);
        bool changed = now != old || !distance_from_level(view->plan, op, x, z);
        const int32_t parts[LEVEL_PARTS][2] = {{old - 1, now - 2},
                                               {now - 1, changed ? now - 1 : -FAR_AWAY},
                                               {now, min32(old, sea) - 1},
                                               {max32(now, sea), old - 1}};
        for (size_t part = 0; part < LEVEL_PARTS; part++) {
            lows[part * area + i] = parts[part][0];
            highs[part * area + i] = parts[part][1];
        }
        i++;
    }
    const int32_t *settings = pass_data_of(view->plan, op)->settings;
    const ink inks[LEVEL_PARTS] = {ink_of_paint(view, on, settings[0], op->transform),
                                   ink_of_paint(view, on, settings[2], op->transform),
                                   ink_of_material(view, on, SBC_WATER),
                                   ink_of_material(view, on, SBC_AIR)};
    for (size_t part = 0; part < LEVEL_PARTS; part++)
        canvas_paint_columns(on, memory, box, lows + part * area, highs + part * area, &inks[part]);
}
