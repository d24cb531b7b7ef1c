/* Features: finds the free cells of a zone that suit one, and runs its piece at some of them. */
#include <stdlib.h>

#include "runtime/draw/render.h"
#include "runtime/vm/planner.h"

enum {
    CLUSTER_SIDE = 4 /* cells are listed in squares, so that a run of them lies together */
};

typedef struct {
    int32_t position[3];
    uint32_t hash;
    uint8_t wall; /* the side of a wall beside it, else north */
    bool drawn, chosen;
} spot;

typedef struct {
    planner *p;
    sbc_spot wanted;
    uint32_t seed;
    stvm_box box, around;
    layer cells;
    const int32_t *ground; /* of `around` */
    bool has_drawn_air;
    hit_list inner; /* the zones in its scope */
    ARRAY(spot) spots;
} search;

static bool is_solid(const search *zone, int32_t x, int32_t y, int32_t z) {
    uint16_t material = *layer_cell(&zone->cells, x, y, z);
    return material ? zone->p->program->material_traits[material] & SBC_SOLID
                    : y < zone->ground[column_index(&zone->around, x, z)];
}

static bool is_by_a_connector(const planner *p, int32_t x, int32_t y, int32_t z) {
    stvm_box beside = box_with_y(box_grow(cell_box(x, y, z), 1), y, y);
    for (uint32_t i = 0; i < p->doorways.count; i++) {
        if (boxes_overlap(&p->doorways.items[i], &beside))
            return true;
    }
    for (uint32_t i = 0; i < p->connectors.count; i++) {
        if (boxes_overlap(&p->connectors.items[i].box, &beside))
            return true;
    }
    return false;
}

static void consider(search *zone, int32_t x, int32_t y, int32_t z) {
    planner *p = zone->p;
    uint16_t material = *layer_cell(&zone->cells, x, y, z);
    if (material ? (p->program->material_traits[material] & (SBC_EMPTY | SBC_LIQUID)) != SBC_EMPTY
                 : is_solid(zone, x, y, z) || y < p->view.generator->options.sea_level)
        return;
    zone->has_drawn_air |= material != SBC_KEEP;
    int walls = 0;
    for (int side = 0; side < 4; side++)
        walls |= is_solid(zone, x + side_step(side, AXIS_X), y, z + side_step(side, AXIS_Z))
                 << side;
    const int north_south = 1 << STVM_NORTH | 1 << STVM_SOUTH, east_west = north_south << 1;
    bool floor = is_solid(zone, x, y - 1, z), ceiling = is_solid(zone, x, y + 1, z);
    bool suits = zone->wanted == SBC_ON_FLOOR  ? floor
                 : zone->wanted == SBC_ON_WALL ? walls != 0
                 : zone->wanted == SBC_ON_CEILING
                     ? ceiling
                     : walls & north_south && walls & east_west && (floor || ceiling);
    bool in_a_gap = walls == north_south || walls == east_west;
    if (!suits || in_a_gap || !planner_spend(p, 8 + p->connectors.count + p->doorways.count) ||
        is_by_a_connector(p, x, y, z))
        return;
    spot found = {{x, y, z},
                  mix32(zone->seed + cell_key(x, y, z)),
                  (uint8_t)(walls ? __builtin_ctz((unsigned)walls) : STVM_NORTH),
                  material != SBC_KEEP,
                  false};
    (void)ARRAY_PUSH(p->memory, zone->spots, found);
}

static bool is_in_an_inner_zone(const search *zone, const int32_t *at) {
    for (uint32_t i = 0; i < zone->inner.count && planner_spend(zone->p, 1); i++) {
        if (box_holds(&zone->inner.items[i].box, at[0], at[1], at[2]))
            return true;
    }
    return false;
}

static void find_spots(search *zone) {
    const stvm_box *box = &zone->box;
    for (int32_t north = box->min[2]; north <= box->max[2]; north += CLUSTER_SIDE) {
        for (int32_t west = box->min[0]; west <= box->max[0]; west += CLUSTER_SIDE) {
            stvm_box square = {{west, box->min[1], north},
                               {west + CLUSTER_SIDE - 1, box->max[1], north + CLUSTER_SIDE - 1}};
            square = box_clip(&square, box);
            FOR_CELLS (x, y, z, square)
                consider(zone, x, y, z);
        }
    }
    /* Where a zone has carved an inside, the open air about it (under eaves, say) is not its own.
     */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < zone->spots.count; i++) {
        const spot *each = &zone->spots.items[i];
        if ((each->drawn || !zone->has_drawn_air) && !is_in_an_inner_zone(zone, each->position))
            zone->spots.items[kept++] = zone->spots.items[i];
    }
    zone->spots.count = kept;
}

static int by_hash(const void *a, const void *b) {
    const spot *first = a, *second = b;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    FOR_AXES (axis) {
        if (first->position[axis] != second->position[axis])
            return first->position[axis] < second->position[axis] ? -1 : 1;
    }
    return 0;
}

/* The settings are cluster, chance, each (low and high) and at_least. */
static void choose_spots(const search *zone, const int32_t *settings) {
    spot *spots = zone->spots.items;
    uint64_t count = zone->spots.count, size = (uint64_t)max32(settings[0], 1);
    uint64_t clusters = count < size ? 1 : (count + size / 2) / size;
    int64_t lacking = settings[4];
    for (uint64_t cluster = 0; cluster < clusters; cluster++) {
        uint64_t start = count * cluster / clusters, end = count * (cluster + 1) / clusters;
        uint32_t hash = hash_pair(zone->seed, (uint32_t)cluster);
        if (!hash_chance(hash, settings[1]))
            continue;
        qsort(spots + start, (size_t)(end - start), sizeof *spots, by_hash);
        for (int32_t each = hash_between(mix32(hash), settings[2], settings[3]);
             each > 0 && start < end; each--, lacking--)
            spots[start++].chosen = true;
    }
    qsort(spots, (size_t)count, sizeof *spots, by_hash);
    for (uint64_t i = 0; i < count && lacking > 0; i++) {
        lacking -= !spots[i].chosen;
        spots[i].chosen = true;
    }
}

void scatter(planner *p, int32_t function, const int32_t *values) {
    stvm_box world = reach_box(p);
    search zone = {.p = p,
                   .wanted = values[8],
                   .seed = (uint32_t)values[1],
                   .box = frame_box(&p->at, local_box(values + 2))};
    zone.box = box_clip(&zone.box, &world);
    uint32_t first = (uint32_t)clamp32(values[0], 0, (int32_t)operation_count(p));
    if (p->measuring || box_is_empty(&zone.box) || !spend_on_render(p, first, &zone.box))
        return;
    scratch_mark mark = p->memory->top;
    zone.around = box_grow(zone.box, 1);
    hit_list near = plan_hits(p->view.plan, p->memory, &zone.box, 0, first, operation_count(p));
    zone.inner.items = near.items;
    for (uint32_t i = 0; i < near.count; i++) {
        if (near.items[i].op->kind == OP_ZONE)
            zone.inner.items[zone.inner.count++] = near.items[i];
    }
    zone.ground = ground_under(&p->view, &zone.around, UINT32_MAX);
    if (render_range(&p->view, first, operation_count(p), &zone.around, &zone.cells))
        find_spots(&zone);
    layer_close(&zone.cells, p->view.generator);
    p->view.generator->chain_links.count = 0;
    p->memory->top = mark;
    if (zone.spots.count)
        choose_spots(&zone, values + 9);
    for (uint32_t i = 0; i < zone.spots.count && !p->failed; i++) {
        const spot *at = &zone.spots.items[i];
        bool by_wall = zone.wanted == SBC_ON_WALL || zone.wanted == SBC_ON_CORNER;
        frame here = {{at->position[0], at->position[1], at->position[2]},
                      by_wall ? at->wall : p->at.transform};
        if (at->chosen)
            run_piece(p, &here, function, (const int32_t[]){(int32_t)mix32(at->hash)}, 1);
    }
    heap_release(p->memory, zone.spots.items);
}
