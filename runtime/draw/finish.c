/* The last step of drawing, over the finished instance. */
#include "runtime/draw/chunk.h"
#include "runtime/draw/render.h"

typedef struct {
    chunk_job *job;
    instance_view *view;
    const layer *from;
    int32_t x, y, z;
    int32_t last_held, last_settled; /* the last `over`, which the next is likely to repeat */
    uint32_t last_id;
} finishing;

ALWAYS_INLINE int32_t neighbour(const finishing *cell, int side) {
    return *layer_cell(cell->from, cell->x + side_step(side, AXIS_X),
                       cell->y + side_step(side, AXIS_Y), cell->z + side_step(side, AXIS_Z));
}

static bool neighbour_is_solid(const finishing *cell, int side) {
    int32_t material = neighbour(cell, side);
    if (material)
        return cell->view->generator->program->material_traits[material] & SBC_SOLID;
    return cell->y + side_step(side, AXIS_Y) <
           ground_at(cell->view, cell->x + side_step(side, AXIS_X),
                     cell->z + side_step(side, AXIS_Z), UINT32_MAX);
}

static bool neighbour_is_gone(const finishing *cell, int side) {
    return cell->view->generator->program->material_traits[neighbour(cell, side)] & SBC_GONE;
}

static int32_t gone(const finishing *cell) {
    return gone_material(cell->view->generator, cell->y,
                         ground_at(cell->view, cell->x, cell->z, UINT32_MAX));
}

static int32_t lean(const finishing *cell, int32_t material) {
    int32_t sides = cell->view->generator->program->materials[material].flags >> SBC_LEAN_SHIFT;
    for (int side = 0; side < STVM_NO_SIDE; side++) {
        if (sides >> side & 1 && neighbour_is_gone(cell, side))
            return gone(cell);
    }
    return material;
}

static int32_t attach(const finishing *cell, int32_t material) {
    const stvm_program *program = cell->view->generator->program;
    const sbc_variant *variants = program->variants + program->materials[material].variants.first;
    bool support_destroyed = false;
    for (int i = 0; i < 5; i++) {
        int side = i < 4 ? i : STVM_DOWN;
        if (variants[i].material == SBC_KEEP)
            continue;
        if (neighbour_is_solid(cell, side))
            return variants[i].material;
        support_destroyed |= neighbour_is_gone(cell, side);
    }
    return support_destroyed ? gone(cell) : material;
}

static int32_t connect(const finishing *cell, int32_t material) {
    const stvm_program *program = cell->view->generator->program;
    const sbc_material *row = &program->materials[material];
    int sides = 0;
    for (int side = 0; side < 4; side++) {
        if (program->materials[neighbour(cell, side)].family == row->family ||
            neighbour_is_solid(cell, side))
            sides |= 1 << side;
    }
    return program->variants[row->variants.first + sides].material;
}

static uint32_t engine_id(const finishing *cell) {
    const chunk_job *job = cell->job;
    uint32_t id = canvas_get(&job->on, canvas_offset(&job->on, cell->x, cell->y, cell->z));
    if (job->chunk->terrain_id && id == job->chunk->blank_id)
        return job->chunk->terrain_id(job->chunk->user, cell->x, cell->y, cell->z);
    return id;
}

static int32_t settle(finishing *cell, const uint16_t *held) {
    uint32_t id = engine_id(cell);
    if (*held != cell->last_held || id != cell->last_id || cell->from->chains) {
        cell->last_settled = layer_settle(cell->from, cell->view->generator, held, id);
        cell->last_held = *held;
        cell->last_id = id;
    }
    return cell->last_settled;
}

static int32_t finish_cell(finishing *cell, const uint16_t *held) {
    const uint16_t *traits = cell->view->generator->program->material_traits;
    int32_t material = *held;
    if (traits[material] & TRAIT_OVER)
        material = settle(cell, held);
    if (traits[material] & SBC_CONNECTS)
        material = connect(cell, material);
    else if (traits[material] & SBC_ATTACHES)
        material = attach(cell, material);
    else if (traits[material] & SBC_LEANS)
        material = lean(cell, material);
    if (traits[material] & TRAIT_MARKED)
        queue_block_marker(cell->job, cell->view->plan, material, cell->x, cell->y, cell->z);
    return material;
}

void finish_layer(chunk_job *job, instance_view *view, const layer *from, const stvm_box *box) {
    const canvas on = job->on;
    const uint16_t *traits = job->generator->program->material_traits;
    const uint32_t *ids = job->generator->ids;
    int32_t length = box_size(box, AXIS_X);
    finishing cell = {.job = job, .view = view, .from = from};
    for (int32_t y = box->min[1]; y <= box->max[1]; y++) {
        for (int32_t z = box->min[2]; z <= box->max[2]; z++) {
            const uint16_t *row = layer_cell(from, box->min[0], y, z);
            ptrdiff_t start = canvas_offset(&on, box->min[0], y, z);
            for (int32_t i = 0; (i = next_drawn(row, i, length)) < length; i++) {
                int32_t material = row[i];
                if (traits[material] & TRAITS_SPECIAL) {
                    cell.x = box->min[0] + i;
                    cell.y = y;
                    cell.z = z;
                    material = finish_cell(&cell, row + i);
                }
                if (ids[material] != on.keep_id)
                    canvas_set(&on, start + i * on.stride[AXIS_X], ids[material]);
            }
        }
    }
}
