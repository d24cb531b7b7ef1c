/* What code may ask about the world. Heights are dear to engines, so each is asked only when read.
 */
#include "runtime/engine/terrain.h"
#include "runtime/vm/planner.h"

static int32_t site_height(planner *p) {
    site *at = &p->site;
    if (!at->has_height)
        at->height = known_height(
            &p->view, terrain_lone_height(p->view.generator, at->origin[0], at->origin[2]));
    at->has_height = true;
    return at->height;
}

static const site *site_with_relief(planner *p) {
    site *at = &p->site;
    if (at->has_relief || !planner_spend(p, box_area(&at->footprint) / 4))
        return at;
    at->has_relief = true;
    at->lowest = FAR_AWAY;
    at->highest = -FAR_AWAY;
    scratch_mark mark = p->memory->top;
    /* In squares, so that the memory does not grow with the footprint. */
    stvm_box part;
    FOR_SQUARES (part, at->footprint, TILE_SIDE) {
        const int32_t *heights = ground_under(&p->view, &part, 0);
        for (size_t i = 0, area = heights ? box_area(&part) : 0; i < area; i++) {
            at->lowest = min32(at->lowest, heights[i]);
            at->highest = max32(at->highest, heights[i]);
        }
        p->memory->top = mark;
    }
    return at;
}

static int32_t site_biome(planner *p) {
    site *at = &p->site;
    if (!at->has_biome)
        at->biome = terrain_biome(p->view.generator, at->origin[0], at->origin[2]);
    at->has_biome = true;
    return at->biome;
}

static int32_t variable_value(planner *p, sbc_variable variable) {
    const stvm_options *options = &p->view.generator->options;
    switch (variable) {
    case SBC_READ_POS:
        return p->site.origin[1];
    case SBC_READ_HEIGHT:
        return site_height(p);
    case SBC_READ_SEA:
        return options->sea_level;
    case SBC_READ_SURFACE:
        return max32(site_height(p), options->sea_level);
    case SBC_READ_LOWEST:
        return site_with_relief(p)->lowest;
    case SBC_READ_HIGHEST:
        return site_with_relief(p)->highest;
    case SBC_READ_SLOPE:
        site_with_relief(p);
        return p->site.highest - p->site.lowest;
    case SBC_READ_BIOME:
        return site_biome(p);
    case SBC_READ_X:
        return p->site.origin[0];
    case SBC_READ_Z:
        return p->site.origin[2];
    case SBC_READ_DEPTH:
        return p->room_depth;
    case SBC_READ_PARENT:
        return p->parent_piece;
    case SBC_READ_ORIGIN_Y:
        return p->at.origin[1];
    case SBC_READ_WORLD_BOTTOM:
        return options->min_y;
    case SBC_READ_WORLD_SEED:
        return (int32_t)(mix64(options->seed) >> 32);
    default:
        return (int32_t)p->view.plan->seed;
    }
}

static void trace_biome(planner *p, const char *label, int32_t biome) {
    const char *name = string_or_empty(p->program, biome);
    trace_value(p->notes, *name ? "%s = \"%s\"" : "%s is none that the program names%s", label,
                name);
}

int32_t read_variable(planner *p, sbc_variable variable) {
    int32_t value = variable_value(p, variable);
    if (!p->notes || !p->notes->cond || variable >= SBC_READ_DEPTH)
        return value;
    if (variable == SBC_READ_BIOME)
        trace_biome(p, "BIOME", value);
    else
        trace_value(p->notes, "%s = %d", sbc_variable_name(variable), value);
    return value;
}

int32_t read_column(planner *p, sbc_opcode opcode, int32_t x, int32_t z) {
    stvm_generator *generator = p->view.generator;
    bool noted = p->notes && p->notes->cond;
    if (opcode == SBC_HEIGHT_AT) {
        int32_t height = known_height(&p->view, terrain_lone_height(generator, x, z));
        if (noted)
            trace_value(p->notes, "height(%d, %d) = %d", x, z, height);
        return height;
    }
    if (opcode == SBC_BIOME_AT) {
        int32_t biome = terrain_biome(generator, x, z);
        if (noted)
            trace_biome(p, "biome(..)", biome);
        return biome;
    }
    frame column = frame_within(p, (const int32_t[]){x, 0, z}, 0);
    if (opcode != SBC_GROUND)
        return column.origin[opcode == SBC_WORLD_X ? AXIS_X : AXIS_Z];
    /* A room is measured as if it stood on flat ground. */
    if (p->measuring)
        return -p->at.origin[1];
    planner_spend(p, p->view.plan->levels.count / 64);
    return ground_at(&p->view, column.origin[0], column.origin[2], UINT32_MAX) - p->at.origin[1];
}

bool read_claimed(planner *p, const int32_t *values) {
    const stvm_options *options = &p->view.generator->options;
    stvm_box box = frame_box(
        &p->at, local_box((const int32_t[]){values[0], 0, values[1], values[2], 0, values[3]}));
    box = box_with_y(box, options->min_y, options->max_y);
    return !p->measuring && terrain_claimed(p->view.generator, &box);
}
