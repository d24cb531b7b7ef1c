/* A blast needs its whole box to tell what falls. So its crater is worked out once, as the cells
 * that change, and chunks copy their part of it. */
#include "runtime/draw/render.h"
#include "runtime/draw/stamp.h"

enum {
    RIM_DEPTH = 2,
    FRAGILE_DEPTH = 3,
    RIM_DAMAGE = CERTAIN * 3 / 5,
    DEBRIS_AT_CENTRE = CERTAIN * 2 / 5
};

/* What is known of a cell. */
enum {
    TERRAIN = 1,
    BUILT = 2,
    HELD_BEFORE = 4, /* joined to the terrain, a protected block or the edge of the box */
    HELD_AFTER = 8
};

typedef struct {
    instance_view *view;
    const uint16_t *traits;
    const operation *op;
    const pass_data *data;
    stvm_box box;
    layer scope;
    const int32_t *ground;
    int32_t water_top; /* the crater floods below this */
    uint8_t *states;
    uint32_t *queue;
    uint16_t *changes;
} explosion;

static crater *crater_of(const instance_view *view, const operation *blast) {
    return &view->plan->craters.items[pass_data_of(view->plan, blast)->low];
}

static bool is_baked(const instance_view *view, const operation *blast) {
    const crater *made = crater_of(view, blast);
    return made->cells && made->era == view->generator->baked_era;
}

static void survey(explosion *blast) {
    uint8_t *state = blast->states;
    FOR_CELLS (x, y, z, blast->box) {
        uint16_t material = *layer_cell(&blast->scope, x, y, z);
        if (material)
            *state++ = blast->traits[material] & SBC_EMPTY ? 0 : BUILT;
        else
            *state++ = y < blast->ground[column_index(&blast->box, x, z)] ? TERRAIN : 0;
    }
}

/* Marks the built cells that are held up, by a flood from the anchors. */
static void find_held(explosion *blast, uint8_t held) {
    const stvm_box *box = &blast->box;
    stvm_box inner = box_grow(*box, -1);
    ptrdiff_t south = box_size(box, AXIS_X), up = (ptrdiff_t)box_area(box);
    const ptrdiff_t steps[6] = {-1, 1, -south, south, -up, up};
    ptrdiff_t end = (ptrdiff_t)box_volume(box);
    uint8_t *states = blast->states;
    uint32_t count = 0, at = 0;
    FOR_CELLS (x, y, z, *box) {
        if (states[at] & BUILT) {
            bool anchored = !box_holds(&inner, x, y, z) ||
                            blast->traits[*layer_cell(&blast->scope, x, y, z)] & SBC_PROTECTED;
            for (int side = 0; !anchored && side < 6; side++)
                anchored = states[at + steps[side]] & TERRAIN;
            if (anchored) {
                states[at] |= held;
                blast->queue[count++] = at;
            }
        }
        at++;
    }
    /* A step off one edge lands on another, and edges are anchors anyway. */
    while (count) {
        ptrdiff_t from = blast->queue[--count];
        for (int side = 0; side < 6; side++) {
            ptrdiff_t next = from + steps[side];
            if (next >= 0 && next < end && (states[next] & (BUILT | held)) == BUILT) {
                states[next] |= held;
                blast->queue[count++] = (uint32_t)next;
            }
        }
    }
}

static void clear_cell(const explosion *blast, size_t at, int32_t x, int32_t y, int32_t z) {
    int32_t ground = blast->ground[column_index(&blast->box, x, z)];
    blast->changes[at] = (uint16_t)gone_material(blast->view->generator, y, ground);
    blast->states[at] = 0;
}

static void hit_cell(const explosion *blast, size_t at, int32_t x, int32_t y, int32_t z,
                     int32_t distance_squared) {
    int32_t radius = blast->data->settings[1];
    uint32_t hash = cell_hash((uint32_t)blast->data->seed, x, y, z);
    uint16_t material = *layer_cell(&blast->scope, x, y, z);
    uint16_t traits = blast->traits[material];
    bool wet = y < blast->water_top;
    if (traits & SBC_PROTECTED)
        return;
    if (distance_squared <= radius * radius - (int32_t)(hash >> 8 & 255) * radius / 256) {
        if (blast->states[at] & TERRAIN)
            blast->changes[at] = (uint16_t)(SBC_CRATER_AIR + wet);
        else if (blast->states[at] & BUILT || (material && wet && !(traits & SBC_LIQUID)))
            blast->changes[at] = (uint16_t)(SBC_GONE_AIR + wet);
        blast->states[at] = 0;
    } else if (blast->states[at] & BUILT && traits & SBC_FRAGILE) {
        clear_cell(blast, at, x, y, z);
    } else if (blast->states[at] & BUILT && !(traits & TRAIT_OVER) &&
               distance_squared <= (radius + RIM_DEPTH) * (radius + RIM_DEPTH) &&
               hash_chance(hash, RIM_DAMAGE)) {
        blast->changes[at] = (uint16_t)blast->view->generator->program->materials[material].damaged;
    }
}

static void carve(const explosion *blast) {
    const int32_t *centre = blast->data->settings + 2;
    int32_t reach = blast->data->settings[1] + FRAGILE_DEPTH;
    size_t at = 0;
    FOR_CELLS (x, y, z, blast->box) {
        int32_t dx = x - centre[0], dy = y - centre[1], dz = z - centre[2];
        int32_t distance_squared = dx * dx + dy * dy + dz * dz;
        if (distance_squared <= reach * reach)
            hit_cell(blast, at, x, y, z, distance_squared);
        at++;
    }
}

static int32_t material_now(const explosion *blast, int32_t x, int32_t y, int32_t z) {
    uint16_t changed = blast->changes[cell_index(&blast->box, x, y, z)];
    return changed ? changed : *layer_cell(&blast->scope, x, y, z);
}

/* Whether something can come to rest in the cell, which is above the box's lowest layer. */
static bool is_resting_place(const explosion *blast, int32_t x, int32_t y, int32_t z) {
    size_t at = cell_index(&blast->box, x, y, z);
    uint8_t under = blast->states[at - box_area(&blast->box)];
    return !blast->states[at] && !(blast->traits[material_now(blast, x, y, z)] & SBC_PROTECTED) &&
           (under & TERRAIN ||
            (under && blast->traits[material_now(blast, x, y - 1, z)] & SBC_SOLID));
}

/* Loose solid blocks pile up on what is below them; the others break. */
static void drop_column(const explosion *blast, int32_t x, int32_t z) {
    const stvm_program *program = blast->view->generator->program;
    int32_t landing = blast->box.min[1];
    for (int32_t y = blast->box.min[1]; y <= blast->box.max[1]; y++) {
        size_t at = cell_index(&blast->box, x, y, z);
        if (blast->states[at] != (BUILT | HELD_BEFORE)) {
            landing = blast->states[at] ? y + 1 : landing;
            continue;
        }
        int32_t material = material_now(blast, x, y, z);
        clear_cell(blast, at, x, y, z);
        if ((blast->traits[material] & (SBC_SOLID | SBC_FRAGILE | TRAIT_OVER)) != SBC_SOLID ||
            landing == blast->box.min[1] || !is_resting_place(blast, x, landing, z))
            continue;
        at = cell_index(&blast->box, x, landing++, z);
        blast->changes[at] = (uint16_t)program->materials[material].plain;
        blast->states[at] = BUILT | HELD_AFTER;
    }
}

static void drop_debris(const explosion *blast, int32_t x, int32_t z) {
    const pass_data *data = blast->data;
    int32_t dx = x - data->settings[2], dz = z - data->settings[4];
    int32_t reach = data->settings[1] + SBC_BLAST_SPREAD;
    int32_t chance = DEBRIS_AT_CENTRE / (reach * reach) * (reach * reach - dx * dx - dz * dz);
    if (!hash_chance(cell_hash(~(uint32_t)data->seed, x, 0, z), chance))
        return;
    int32_t y = clamp32(data->settings[3] + reach, blast->box.min[1], blast->box.max[1]);
    while (y > blast->box.min[1] && !is_resting_place(blast, x, y, z))
        y--;
    if (y == blast->box.min[1])
        return;
    int32_t debris = paint_material(blast->view, data->settings[0], blast->op->transform, x, y, z);
    if (material_now(blast, x, y, z))
        debris = blast->view->generator->program->materials[debris].settled;
    if (debris)
        blast->changes[cell_index(&blast->box, x, y, z)] = (uint16_t)debris;
}

static void explode(explosion *blast) {
    const int32_t *settings = blast->data->settings;
    /* A crater that is sealed underground stays dry. */
    int32_t x = clamp32(settings[2], blast->box.min[0], blast->box.max[0]);
    int32_t z = clamp32(settings[4], blast->box.min[2], blast->box.max[2]);
    bool open = settings[3] + settings[1] >= blast->ground[column_index(&blast->box, x, z)];
    blast->water_top = open ? blast->view->generator->options.sea_level : -FAR_AWAY;
    survey(blast);
    find_held(blast, HELD_BEFORE);
    carve(blast);
    find_held(blast, HELD_AFTER);
    FOR_COLUMNS (east, south, blast->box) {
        drop_column(blast, east, south);
        if (settings[0] >= 0)
            drop_debris(blast, east, south);
    }
}

static void bake_crater(instance_view *view, const operation *op) {
    stvm_generator *generator = view->generator;
    heap *memory = &generator->memory;
    uint32_t number = operation_number(view->plan, op);
    uint64_t cells = box_volume(&op->box);
    explosion blast = {.view = view,
                       .traits = generator->program->material_traits,
                       .op = op,
                       .data = pass_data_of(view->plan, op),
                       .box = op->box,
                       .ground = ground_under(view, &op->box, number),
                       .states = SCRATCH(memory, uint8_t, cells),
                       .queue = SCRATCH(memory, uint32_t, cells),
                       .changes = baked_alloc(generator, cells * sizeof(uint16_t) + PLANE_PADDING)};
    if (render_range(view, (uint32_t)op->index, number, &op->box, &blast.scope)) {
        explode(&blast);
        *crater_of(view, op) = (crater){blast.changes, generator->baked_era};
    }
    layer_close(&blast.scope, generator);
}

/* The first unbaked blast that this one's input needs, or NULL. */
static const operation *unbaked_input(const instance_view *view, const operation *blast) {
    const plan *of = view->plan;
    hit_list hits = plan_hits(of, &view->generator->memory, &blast->box, of->margin,
                              (uint32_t)blast->index, operation_number(of, blast));
    for (uint32_t i = 0; i < hits.count; i++) {
        if (hits.items[i].op->kind == OP_BLAST && !is_baked(view, hits.items[i].op))
            return hits.items[i].op;
    }
    return NULL;
}

void draw_blast(instance_view *view, layer *on, const operation *blast, const stvm_box *box) {
    heap *memory = &view->generator->memory;
    scratch_mark mark = memory->top;
    /* Earlier craters first, in a loop: a long chain of them must not recurse. */
    for (const operation *next = blast; !is_baked(view, blast); memory->top = mark) {
        const operation *input = unbaked_input(view, next);
        if (!input)
            bake_crater(view, next);
        if (memory->exhausted)
            return;
        next = input ? input : blast;
    }
    const stvm_box *whole = &blast->box;
    layer changes = {.on = {.cells = crater_of(view, blast)->cells,
                            .box = *whole,
                            .stride = {1, (ptrdiff_t)box_area(whole), box_size(whole, AXIS_X)}}};
    layer_lay_on(on, view->generator, &changes, box);
}
