/* Opens layers, and lays one on another. */
#include "runtime/draw/layer.h"

bool layer_open(layer *out, stvm_generator *generator, const stvm_box *box) {
    canvas *on = &out->on;
    *out = (layer){.on.box = *box};
    /* Rows at least a vector long. */
    on->box.max[0] = max32(box->max[0], box->min[0] + PLANE_PADDING / 2 - 1);
    on->stride[AXIS_X] = 1;
    on->stride[AXIS_Z] = box_size(&on->box, AXIS_X);
    on->stride[AXIS_Y] = (ptrdiff_t)box_area(&on->box);
    on->cells = scratch_zeroed(&generator->memory, box_volume(&on->box) * 2 + PLANE_PADDING);
    canvas_prepare(on, generator);
    return on->cells;
}

void layer_close(layer *in, stvm_generator *generator) {
    heap_release(&generator->memory, in->chains);
}

static uint32_t *chain_of(const layer *in, const uint16_t *cell) {
    return in->chains ? &in->chains[cell - (const uint16_t *)in->on.cells] : NULL;
}

static void chain(layer *in, stvm_generator *generator, const uint16_t *cell, int32_t material) {
    heap *memory = &generator->memory;
    if (!in->chains)
        in->chains = heap_zeroed(memory, layer_cell_count(in) * sizeof *in->chains);
    if (!in->chains || !ARRAY_ROOM(memory, generator->chain_links, 2))
        return;
    uint32_t *last = chain_of(in, cell);
    generator->chain_links.count += !generator->chain_links.count; /* link 0 means none */
    uint32_t added = generator->chain_links.count++;
    chain_link *links = generator->chain_links.items;
    links[added] = (chain_link){(uint32_t)material, *last ? links[*last].next : added};
    if (*last)
        links[*last].next = added;
    *last = added;
}

/* What is in a drawn cell after an `over` block meets it. */
static int32_t lay_over(const stvm_program *program, int32_t material, int32_t held) {
    sbc_list members = program->sets[program->materials[material].over].members;
    for (int32_t i = members.first; i < members.first + members.count; i++) {
        if (program->materials[program->members[i].material].kind == program->materials[held].kind)
            return program->materials[material].settled;
    }
    return held;
}

void layer_put(layer *in, stvm_generator *generator, uint16_t *cell, int32_t y, int32_t material) {
    const stvm_program *program = generator->program;
    const uint16_t *traits = program->material_traits;
    if (traits[material] & SBC_FLOODS) {
        int32_t forms = program->materials[material].variants.first;
        material = program->variants[forms + (y < generator->options.sea_level)].material;
    }
    if (material == SBC_KEEP)
        return;
    if (!(traits[material] & TRAIT_OVER)) {
        *cell = (uint16_t)material;
    } else if (*cell == SBC_KEEP) {
        *cell = (uint16_t)material;
        if (in->chains)
            *chain_of(in, cell) = 0;
    } else if (traits[*cell] & TRAIT_OVER) {
        chain(in, generator, cell, material);
    } else {
        *cell = (uint16_t)lay_over(program, material, *cell);
    }
}

/* Steps through a cell's chain. `link` starts as 0. */
static bool next_link(const layer *in, const stvm_generator *generator, const uint16_t *cell,
                      uint32_t *link) {
    uint32_t last = in->chains ? *chain_of(in, cell) : 0;
    if (*link == last)
        return false;
    *link = generator->chain_links.items[*link ? *link : last].next;
    return true;
}

void layer_lay_on(layer *below, stvm_generator *generator, const layer *above,
                  const stvm_box *box) {
    const uint16_t *traits = generator->program->material_traits;
    int32_t length = box_size(box, AXIS_X);
    stvm_box row_starts = *box;
    row_starts.max[0] = box->min[0];
    FOR_CELLS (x, y, z, row_starts) {
        const uint16_t *from = layer_cell(above, x, y, z);
        uint16_t *to = layer_cell(below, x, y, z);
        /* With no chains, like cells on like cells give like results. */
        uint16_t last_from = SBC_KEEP, last_under = SBC_KEEP, last_result = SBC_KEEP;
        for (int32_t i = 0; (i = next_drawn(from, i, length)) < length; i++) {
            if (!(traits[from[i]] & TRAITS_CONDITIONAL)) {
                to[i] = from[i];
                continue;
            }
            if (from[i] == last_from && to[i] == last_under && !above->chains && !below->chains) {
                to[i] = last_result;
                continue;
            }
            last_from = from[i];
            last_under = to[i];
            layer_put(below, generator, to + i, y, from[i]);
            last_result = to[i];
            for (uint32_t link = 0; next_link(above, generator, from + i, &link);)
                layer_put(below, generator, to + i, y,
                          (int32_t)generator->chain_links.items[link].material);
        }
    }
}

/* An empty set stands for any of the engine's cells, and none of the instance's. */
static int32_t lay_over_engine(const stvm_generator *generator, int32_t material, uint32_t id) {
    const stvm_program *program = generator->program;
    sbc_list members = program->sets[program->materials[material].over].members;
    bool matches = !members.count;
    for (int32_t i = members.first; !matches && i < members.first + members.count; i++)
        matches = generator->ids[program->members[i].material] == id;
    return matches ? program->materials[material].settled : SBC_KEEP;
}

int32_t layer_settle(const layer *in, const stvm_generator *generator, const uint16_t *cell,
                     uint32_t engine_id) {
    int32_t held = lay_over_engine(generator, *cell, engine_id);
    for (uint32_t link = 0; next_link(in, generator, cell, &link);) {
        int32_t material = (int32_t)generator->chain_links.items[link].material;
        held = held ? lay_over(generator->program, material, held)
                    : lay_over_engine(generator, material, engine_id);
    }
    return held;
}
