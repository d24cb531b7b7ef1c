/* Measures, indexes and searches a plan's operations. */
#include "runtime/plan/plan.h"

#include <stdlib.h>

int32_t operation_margin(const plan *of, const operation *op) {
    switch (op->kind) {
    case OP_DECAY:
    case OP_OVERGROW:
        return 1;
    case OP_RUIN:
        return pass_data_of(of, op)->settings[0] >= 0 ? SBC_RUBBLE_SPREAD : 1;
    case OP_FOUNDATION:
        return pass_data_of(of, op)->settings[1];
    default:
        return 0;
    }
}

stvm_box operation_bounds(const plan *of, const operation *op) {
    if (op->kind != OP_FILL && op->kind != OP_LEVEL)
        return op->box;
    const int32_t *seen = of->data.items + op->data;
    return box_with_y(op->box, seen[0], seen[1]);
}

stvm_box geometry_bounds(const plan *of, uint32_t first, stvm_box *boxes) {
    stvm_box bounds = no_box(), hull = no_box();
    for (uint32_t i = first; i < of->operations.count; i++) {
        const operation *op = &of->operations.items[i];
        if (is_geometry(op)) {
            stvm_box seen = operation_bounds(of, op);
            box_join(&bounds, &seen);
        }
        if (op->kind <= OP_FOUNDATION)
            box_join(&hull, &op->box);
    }
    if (boxes)
        *boxes = hull;
    return bounds;
}

static stvm_box tiles_under(const stvm_box *box, int32_t margin) {
    return (stvm_box){
        {(box->min[0] - margin) >> TILE_BITS, 0, (box->min[2] - margin) >> TILE_BITS},
        {(box->max[0] + margin) >> TILE_BITS, 0, (box->max[2] + margin) >> TILE_BITS}};
}

stvm_box operation_tiles(const plan *of, const operation *op) {
    return tiles_under(&op->box, of->margin);
}

#define SHRINK(memory, array)                                                                      \
    do {                                                                                           \
        void *shrunk = (array).items ? heap_resize(memory, (array).items,                          \
                                                   (array).count * sizeof *(array).items)          \
                                     : NULL;                                                       \
        if (shrunk) {                                                                              \
            (array).items = shrunk;                                                                \
            (array).capacity = (array).count;                                                      \
        }                                                                                          \
    } while (0)

/* A draped fill may turn out to be empty, and then lies outside the extent. */
static stvm_box indexed_tiles(const plan *of, uint32_t number) {
    const operation *op = &of->operations.items[number];
    return box_is_empty(&op->box) ? no_box() : operation_tiles(of, op);
}

bool plan_index(plan *of, heap *memory) {
    SHRINK(memory, of->operations);
    SHRINK(memory, of->data);
    of->tiles =
        box_is_empty(&of->extent) ? cell_box(0, 0, 0) : tiles_under(&of->extent, of->margin);
    size_t tile_count = box_area(&of->tiles);
    uint32_t *starts = of->tile_starts = heap_zeroed(memory, (tile_count + 1) * sizeof *starts);
    if (!starts)
        return false;
    for (uint32_t i = 0; i < of->operations.count; i++) {
        stvm_box tiles = indexed_tiles(of, i);
        FOR_COLUMNS (x, z, tiles)
            starts[column_index(&of->tiles, x, z)]++;
    }
    for (size_t i = 1; i <= tile_count; i++)
        starts[i] += starts[i - 1];
    of->tile_entries = heap_resize(memory, NULL, (uint64_t)starts[tile_count] * sizeof(uint32_t));
    if (!of->tile_entries)
        return false;
    /* Each list fills from its end, which leaves every start in its place. */
    for (uint32_t i = of->operations.count; i--;) {
        stvm_box tiles = indexed_tiles(of, i);
        FOR_COLUMNS (x, z, tiles)
            of->tile_entries[--starts[column_index(&of->tiles, x, z)]] = i;
    }
    return true;
}

size_t plan_bytes(const plan *of) {
    size_t tile_count = box_area(&of->tiles);
    size_t index = of->tile_entries ? tile_count + 1 + of->tile_starts[tile_count] : 0;
    return sizeof *of + of->operations.capacity * sizeof(operation) +
           of->craters.capacity * sizeof(crater) + of->levels.capacity * sizeof(level_entry) +
           (of->data.capacity + index) * sizeof(uint32_t);
}

void plan_release(plan *of, heap *memory) {
    heap_release(memory, of->operations.items);
    heap_release(memory, of->data.items);
    heap_release(memory, of->levels.items);
    heap_release(memory, of->craters.items);
    heap_release(memory, of->tile_starts);
    heap_release(memory, of->tile_entries);
}

void plan_free(plan *of, heap *memory) {
    if (of)
        plan_release(of, memory);
    heap_release(memory, of);
}

static int in_plan_order(const void *a, const void *b) {
    const operation *first = ((const hit *)a)->op, *second = ((const hit *)b)->op;
    return (first > second) - (first < second);
}

static hit_list hits_by_scan(const plan *of, heap *memory, const stvm_box *region, uint32_t first,
                             uint32_t end) {
    hit_list hits = {SCRATCH(memory, hit, end - first), 0};
    for (uint32_t i = first; hits.items && i < end; i++) {
        const operation *op = &of->operations.items[i];
        if (columns_overlap(&op->box, region))
            hits.items[hits.count++] = (hit){op, box_clip(&op->box, region)};
    }
    return hits;
}

hit_list plan_hits(const plan *of, heap *memory, const stvm_box *columns, int32_t margin,
                   uint32_t first, uint32_t end) {
    stvm_box region = box_with_y(box_grow(*columns, margin), INT32_MIN, INT32_MAX);
    if (!of->tile_entries)
        return hits_by_scan(of, memory, &region, first, end);
    stvm_box tiles = tiles_under(columns, 0);
    tiles = box_clip(&tiles, &of->tiles);
    uint64_t listed = 0;
    FOR_COLUMNS (x, z, tiles) {
        const uint32_t *start = of->tile_starts + column_index(&of->tiles, x, z);
        listed += start[1] - start[0];
    }
    hit_list hits = {listed ? SCRATCH(memory, hit, listed) : NULL, 0};
    if (!hits.items)
        return hits;
    FOR_COLUMNS (x, z, tiles) {
        const uint32_t *start = of->tile_starts + column_index(&of->tiles, x, z);
        for (uint32_t entry = start[0]; entry < start[1]; entry++) {
            uint32_t number = of->tile_entries[entry];
            const operation *op = &of->operations.items[number];
            if (!columns_overlap(&op->box, &region) || number < first || number >= end)
                continue;
            /* An operation in several tiles is taken from the first of them. */
            stvm_box own = operation_tiles(of, op);
            if (x == max32(own.min[0], tiles.min[0]) && z == max32(own.min[2], tiles.min[2]))
                hits.items[hits.count++] = (hit){op, box_clip(&op->box, &region)};
        }
    }
    if (box_area(&tiles) > 1)
        qsort(hits.items, hits.count, sizeof *hits.items, in_plan_order);
    return hits;
}
