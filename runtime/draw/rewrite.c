/* The passes that change a layer in place. Each reads a copy of the layer, never its own output. */
#include <string.h>

#include "runtime/draw/render.h"

enum {
    KNOWN_SWAPS = 32,
    PATCH_SCALE = 7,
    STRAND_LENGTH = 3,
    RUIN_COARSE_SCALE = 13,
    RUIN_FINE_SCALE = 3,
    RUBBLE_DROP = 4, /* floors this close under the cut catch some */
    RUBBLE_ON_CUT = CERTAIN / 2,
    RUBBLE_ON_FLOOR = CERTAIN / 6,
    RUBBLE_ON_GROUND = CERTAIN / 4
};

typedef struct {
    int32_t from, paint;
} known_swap;

typedef struct {
    instance_view *view;
    const stvm_program *program;
    const uint16_t *traits;
    const operation *op;
    const pass_data *data;
    layer *out;
    const uint16_t *before; /* laid out as the layer is */
    ptrdiff_t south, up;
    stvm_box box;
    const int32_t *ground;   /* of the box's columns */
    known_swap *known_swaps; /* recent ones, by material */
} rewrite;

int32_t gone_material(const stvm_generator *generator, int32_t y, int32_t ground) {
    return y >= ground && y < generator->options.sea_level ? SBC_GONE_WATER : SBC_GONE_AIR;
}

ALWAYS_INLINE uint16_t *output(const rewrite *pass, const uint16_t *cell) {
    return (uint16_t *)pass->out->on.cells + (cell - pass->before);
}

ALWAYS_INLINE const uint16_t *input(const rewrite *pass, int32_t x, int32_t y, int32_t z) {
    return pass->before + canvas_offset(&pass->out->on, x, y, z);
}

ALWAYS_INLINE int32_t ground_of(const rewrite *pass, int32_t x, int32_t z) {
    return pass->ground[column_index(&pass->box, x, z)];
}

ALWAYS_INLINE bool rolls(const rewrite *pass, int32_t chance, int32_t x, int32_t y, int32_t z) {
    return hash_chance(cell_hash((uint32_t)pass->data->seed, x, y, z), chance);
}

ALWAYS_INLINE bool is_solid(const rewrite *pass, const uint16_t *cell) {
    return pass->traits[*cell] & SBC_SOLID;
}

ALWAYS_INLINE bool can_be_damaged(const rewrite *pass, const uint16_t *cell) {
    return *cell && !(pass->traits[*cell] & (SBC_EMPTY | SBC_PROTECTED));
}

/* A block that still waits on `over` may never have been there, so it leaves nothing. */
static void destroy(const rewrite *pass, const uint16_t *cell, int32_t x, int32_t y, int32_t z) {
    *output(pass, cell) =
        (uint16_t)(pass->traits[*cell] & TRAIT_OVER
                       ? SBC_KEEP
                       : gone_material(pass->view->generator, y, ground_of(pass, x, z)));
}

static void put_paint(const rewrite *pass, const uint16_t *cell, int32_t x, int32_t y, int32_t z) {
    int32_t paint = pass->data->settings[0];
    layer_put(pass->out, pass->view->generator, output(pass, cell), y,
              paint_material(pass->view, paint, pass->op->transform, x, y, z));
}

static int32_t swapped_paint(const stvm_program *program, int32_t swap, int32_t material) {
    sbc_list pairs = program->swaps[swap].pairs;
    for (int32_t low = pairs.first, high = pairs.first + pairs.count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (program->pairs[middle].from == material)
            return program->pairs[middle].to;
        if (program->pairs[middle].from < material)
            low = middle + 1;
        else
            high = middle;
    }
    return SBC_NO_PAINT;
}

ALWAYS_INLINE void replace_cell(const rewrite *pass, const uint16_t *cell, int32_t x, int32_t y,
                                int32_t z) {
    int transform = pass->op->transform;
    known_swap *known = &pass->known_swaps[*cell % KNOWN_SWAPS];
    if (known->from != *cell) {
        int32_t unturned = transform_material(pass->program, transform_inverse(transform), *cell);
        *known =
            (known_swap){*cell, swapped_paint(pass->program, pass->data->settings[1], unturned)};
    }
    if (known->paint < 0 || !rolls(pass, pass->data->settings[0], x, y, z))
        return;
    int32_t material = paint_material(pass->view, known->paint, transform, x, y, z);
    if (material && pass->traits[*cell] & TRAIT_OVER)
        *output(pass, cell) = SBC_KEEP;
    layer_put(pass->out, pass->view->generator, output(pass, cell), y, material);
}

static bool decays_away(const rewrite *pass, const uint16_t *cell, int32_t x, int32_t y,
                        int32_t z) {
    return can_be_damaged(pass, cell) && !pass->program->materials[*cell].damaged &&
           rolls(pass, pass->data->settings[0], x, y, z);
}

/* Whether it is all that joins two walls that stay. */
static bool holds_a_corner(const rewrite *pass, const uint16_t *cell, int32_t x, int32_t y,
                           int32_t z) {
    for (int corner = 0; corner < 4; corner++) {
        int32_t dx = corner & 1 ? 1 : -1, dz = corner & 2 ? 1 : -1;
        const uint16_t *across = cell + dx, *along = cell + dz * pass->south;
        if (is_solid(pass, across) && is_solid(pass, along) && !is_solid(pass, along + dx) &&
            !decays_away(pass, across, x + dx, y, z) && !decays_away(pass, along, x, y, z + dz))
            return true;
    }
    return false;
}

ALWAYS_INLINE void decay_cell(const rewrite *pass, const uint16_t *cell, int32_t x, int32_t y,
                              int32_t z) {
    if (!rolls(pass, pass->data->settings[0], x, y, z) || !can_be_damaged(pass, cell))
        return;
    int32_t damaged = pass->program->materials[*cell].damaged;
    if (damaged)
        *output(pass, cell) = (uint16_t)damaged;
    else if (!is_solid(pass, cell) || !holds_a_corner(pass, cell, x, y, z))
        destroy(pass, cell, x, y, z);
}

ALWAYS_INLINE void each_drawn_cell(const rewrite *pass,
                                   void (*visit)(const rewrite *, const uint16_t *, int32_t,
                                                 int32_t, int32_t)) {
    const stvm_box *box = &pass->box;
    int32_t length = box_size(box, AXIS_X);
    for (int32_t y = box->min[1]; y <= box->max[1]; y++) {
        for (int32_t z = box->min[2]; z <= box->max[2]; z++) {
            const uint16_t *row = input(pass, box->min[0], y, z);
            for (int32_t i = 0; (i = next_drawn(row, i, length)) < length; i++)
                visit(pass, row + i, box->min[0] + i, y, z);
        }
    }
}

static bool is_open_air(const rewrite *pass, const uint16_t *cell, int32_t x, int32_t y,
                        int32_t z) {
    if (*cell)
        return (pass->traits[*cell] & (SBC_EMPTY | SBC_LIQUID | SBC_PROTECTED)) == SBC_EMPTY;
    return y >= ground_of(pass, x, z) && y >= pass->view->generator->options.sea_level;
}

/* Such a hole must stay one, so that what leant on it goes too. */
static bool was_a_support(const rewrite *pass, const uint16_t *cell) {
    const ptrdiff_t steps[6] = {-1, 1, -pass->south, pass->south, -pass->up, pass->up};
    for (int side = 0; pass->traits[*cell] & SBC_GONE && side < 6; side++) {
        if (pass->traits[cell[steps[side]]] & (SBC_ATTACHES | SBC_LEANS))
            return true;
    }
    return false;
}

/* Growth comes in patches, and hangs in strands. On average it keeps to its chance. */
static void overgrow(const rewrite *pass) {
    const stvm_box *box = &pass->box;
    ptrdiff_t south = pass->south;
    uint32_t seed = (uint32_t)pass->data->seed;
    int32_t chance = clamp32(pass->data->settings[1], 0, CERTAIN),
            swing = min32(chance, CERTAIN - chance);
    FOR_COLUMNS (x, z, *box) {
        int32_t own_chance =
            chance + (int32_t)((int64_t)swing *
                               (2 * smooth_noise(x, z, PATCH_SCALE, seed) - CERTAIN) / CERTAIN);
        int32_t phase = (int32_t)hash_below(cell_hash(~seed, x, 0, z), STRAND_LENGTH);
        for (int32_t strand = floor_divide(box->min[1] + phase, STRAND_LENGTH);
             strand * STRAND_LENGTH - phase <= box->max[1]; strand++) {
            if (!rolls(pass, own_chance, x, strand, z))
                continue;
            int32_t low = strand * STRAND_LENGTH - phase;
            for (int32_t y = max32(low, box->min[1]); y < low + STRAND_LENGTH && y <= box->max[1];
                 y++) {
                const uint16_t *cell = input(pass, x, y, z);
                if ((is_solid(pass, cell - 1) || is_solid(pass, cell + 1) ||
                     is_solid(pass, cell - south) || is_solid(pass, cell + south)) &&
                    is_open_air(pass, cell, x, y, z) && !was_a_support(pass, cell))
                    put_paint(pass, cell, x, y, z);
            }
        }
    }
}

/* The lowest y that the ruin takes from a column. */
static int32_t ruin_cut(const rewrite *pass, int32_t x, int32_t z) {
    const pass_data *data = pass->data;
    uint32_t seed = (uint32_t)data->seed;
    int64_t noise = (4 * (int64_t)smooth_noise(x, z, RUIN_COARSE_SCALE, seed) +
                     smooth_noise(x, z, RUIN_FINE_SCALE, ~seed)) /
                    5;
    /* Noise keeps near its middle; stretching it lets both ends of the range show. */
    noise = clamp32(noise * 3 / 2 - CERTAIN / 4, 0, CERTAIN);
    int64_t share = data->settings[1] + (data->settings[2] - data->settings[1]) * noise / CERTAIN;
    return data->low + (int32_t)(((data->high - data->low + 1) * share + CERTAIN / 2) / CERTAIN);
}

static bool is_near_a_wall(const rewrite *pass, const uint16_t *cell) {
    for (int dz = -SBC_RUBBLE_SPREAD; dz <= SBC_RUBBLE_SPREAD; dz++) {
        for (int dx = -SBC_RUBBLE_SPREAD; dx <= SBC_RUBBLE_SPREAD; dx++) {
            const uint16_t *other = cell + dx + dz * pass->south;
            if (is_solid(pass, other) && can_be_damaged(pass, other))
                return true;
        }
    }
    return false;
}

static void drop_rubble(const rewrite *pass, int32_t x, int32_t z, int32_t cut) {
    const stvm_box *box = &pass->box;
    if (cut <= pass->data->high) {
        for (int32_t y = max32(cut - RUBBLE_DROP, box->min[1]); y <= min32(cut, box->max[1]); y++) {
            const uint16_t *cell = input(pass, x, y, z), *under = cell - pass->up;
            if (!is_solid(pass, under) || !can_be_damaged(pass, under) ||
                pass->traits[*output(pass, under)] & SBC_GONE)
                continue;
            if (y == cut && can_be_damaged(pass, cell)
                    ? rolls(pass, RUBBLE_ON_CUT, x, y, z)
                    : is_open_air(pass, cell, x, y, z) && rolls(pass, RUBBLE_ON_FLOOR, x, y, z))
                put_paint(pass, cell, x, y, z);
        }
    }
    int32_t y = ground_of(pass, x, z);
    if (y < box->min[1] || y > box->max[1] || pass->data->settings[1] >= CERTAIN)
        return;
    const uint16_t *cell = input(pass, x, y, z);
    if (!*cell && (!cell[-pass->up] || is_solid(pass, cell - pass->up)) &&
        rolls(pass, RUBBLE_ON_GROUND, x, y, z) && is_near_a_wall(pass, cell))
        put_paint(pass, cell, x, y, z);
}

/* Whether the cut would leave the cell with nothing under it or beside it. */
static bool is_left_hanging(const rewrite *pass, const uint16_t *cell, int32_t y, int32_t ground,
                            const int32_t *cut, ptrdiff_t cuts_south) {
    const ptrdiff_t steps[4] = {-1, 1, -pass->south, pass->south},
                    cut_steps[4] = {-1, 1, -cuts_south, cuts_south};
    bool was_held = cell[pass->up] && !(pass->traits[cell[pass->up]] & SBC_EMPTY) && y + 1 >= *cut;
    if (cell[-pass->up] ? !(pass->traits[cell[-pass->up]] & SBC_EMPTY) : y <= ground)
        return false;
    for (int side = 0; side < 4; side++) {
        if (!cell[steps[side]] || pass->traits[cell[steps[side]]] & SBC_EMPTY)
            continue;
        if (y < cut[cut_steps[side]])
            return false;
        was_held = true;
    }
    return was_held;
}

static void ruin(const rewrite *pass) {
    stvm_box around = box_grow(pass->box, 1);
    ptrdiff_t south = box_size(&around, AXIS_X);
    int32_t *cuts = SCRATCH(&pass->view->generator->memory, int32_t, box_area(&around)),
            *next = cuts;
    if (!cuts)
        return;
    FOR_COLUMNS (x, z, around)
        *next++ = ruin_cut(pass, x, z);
    FOR_COLUMNS (x, z, pass->box) {
        const int32_t *cut = &cuts[column_index(&around, x, z)];
        int32_t lowest =
            min32(min32(min32(cut[-1], cut[1]), min32(cut[-south], cut[south])), *cut - 1);
        for (int32_t y = max32(lowest, pass->box.min[1]); y <= pass->box.max[1]; y++) {
            const uint16_t *cell = input(pass, x, y, z);
            if (can_be_damaged(pass, cell) &&
                (y >= *cut || is_left_hanging(pass, cell, y, ground_of(pass, x, z), cut, south)))
                destroy(pass, cell, x, y, z);
        }
        if (pass->data->settings[0] >= 0)
            drop_rubble(pass, x, z, *cut);
    }
}

void rewrite_layer(instance_view *view, layer *in, const operation *op, const stvm_box *box) {
    const stvm_program *program = view->generator->program;
    size_t bytes = layer_cell_count(in) * sizeof(uint16_t) + PLANE_PADDING;
    uint16_t *before = scratch_take(&view->generator->memory, bytes);
    const int32_t *ground =
        op->kind == OP_REPLACE ? NULL : ground_under(view, box, operation_number(view->plan, op));
    if (!before || (!ground && op->kind != OP_REPLACE))
        return;
    rewrite pass = {view,
                    program,
                    program->material_traits,
                    op,
                    pass_data_of(view->plan, op),
                    in,
                    memcpy(before, in->on.cells, bytes),
                    in->on.stride[AXIS_Z],
                    in->on.stride[AXIS_Y],
                    *box,
                    ground,
                    (known_swap[KNOWN_SWAPS]){{0}}};
    if (op->kind == OP_REPLACE)
        each_drawn_cell(&pass, replace_cell);
    else if (op->kind == OP_DECAY)
        each_drawn_cell(&pass, decay_cell);
    else if (op->kind == OP_RUIN)
        ruin(&pass);
    else
        overgrow(&pass);
}
