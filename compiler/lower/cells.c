/* Collects the cells that are known when compiling, and cuts them into stamps. They are kept in
 * small bricks, so memory follows their number however far apart they lie. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lower/lowering.h"

enum {
    BRICK_BITS = 2,
    BRICK_SIDE = 1 << BRICK_BITS,
    BRICK_CELLS = BRICK_SIDE * BRICK_SIDE * BRICK_SIDE,
    /* A stamp may be this much larger than the cells that it draws. */
    SPARSENESS = 24,
    SPARE_CELLS = 256
};

typedef struct brick {
    stvm_box used;
    int32_t count;
    uint16_t inks[BRICK_CELLS]; /* from 1 */
} brick;

typedef struct ink {
    const term *paint;
    bool see_through;
    uint32_t stamp; /* the last that gave it an entry */
    int32_t entry;
} ink;

static size_t place_in_brick(int32_t x, int32_t y, int32_t z) {
    const int32_t mask = BRICK_SIDE - 1;
    return (size_t)((y & mask) << BRICK_BITS | (z & mask)) << BRICK_BITS | (size_t)(x & mask);
}

static brick *brick_at(cell_store *store, int32_t x, int32_t y, int32_t z) {
    const int32_t key[3] = {x >> BRICK_BITS, y >> BRICK_BITS, z >> BRICK_BITS};
    if (store->last && !memcmp(key, store->last_key, sizeof key))
        return store->last;
    map_entry *entry = map_put(&store->bricks, key, sizeof key);
    if (!entry->pointer) {
        brick *added = entry->pointer = ARENA_NEW(&store->bricks.entries, brick);
        added->used = no_box();
        VECTOR_PUSH(store->brick_list, added);
    }
    memcpy(store->last_key, key, sizeof key);
    return store->last = entry->pointer;
}

static uint16_t ink_for(lowering *l, cell_store *store, const term *paint) {
    uint16_t *recent = &store->recent_inks[(uint32_t)paint->high % COUNT_OF(store->recent_inks)];
    if (*recent && store->inks.items[*recent - 1].paint == paint)
        return *recent;
    map_entry *entry = map_put(&store->ink_numbers, &paint, sizeof paint);
    if (!entry->number) {
        VECTOR_PUSH(store->inks, (ink){paint, is_see_through(&l->palette, paint), 0, 0});
        entry->number = store->inks.count;
    }
    return *recent = (uint16_t)entry->number;
}

void put_cell(lowering *l, int32_t x, int32_t y, int32_t z, const term *paint) {
    cell_store *store = &l->w->cells;
    if (store->inks.count == UINT16_MAX)
        flush_cells(l);
    uint16_t own = ink_for(l, store, paint);
    brick *in = brick_at(store, x, y, z);
    uint16_t *cell = &in->inks[place_in_brick(x, y, z)];
    if (*cell && store->inks.items[own - 1].see_through) {
        flush_cells(l);
        put_cell(l, x, y, z, paint);
        return;
    }
    stvm_box box = cell_box(x, y, z);
    box_join(&in->used, &box);
    in->count += !*cell;
    *cell = own;
}

typedef struct {
    lowering *l;
    cell_store *store;
    uint32_t stamps;
    stvm_box box;
    uint16_t *inks; /* of the box's cells */
    VECTOR(ink *) used;
} cutter;

/* With `only`, a mask of that ink, whose paint is known at run time; else all the constant inks. */
static void emit_stamp(cutter *cut, const ink *only) {
    lowering *l = cut->l;
    const ink *inks = cut->store->inks.items;
    stvm_box box = no_box();
    const uint16_t *cell = cut->inks;
    FOR_CELLS (x, y, z, cut->box) {
        if (*cell && (only ? &inks[*cell - 1] == only : inks[*cell - 1].entry > 0))
            box_join(&box, &(stvm_box){{x, y, z}, {x, y, z}});
        cell++;
    }
    if (box_is_empty(&box))
        return;
    uint8_t *entries = must_calloc(box_volume(&box), 1), *entry = entries;
    FOR_CELLS (x, y, z, box) {
        uint16_t own = cut->inks[cell_index(&cut->box, x, y, z)];
        *entry++ = !own ? 0 : only ? &inks[own - 1] == only : (uint8_t)inks[own - 1].entry;
    }
    int32_t legend[SBC_MAX_LEGEND], count = 0;
    for (size_t i = 0; !only && i < cut->used.count; i++) {
        if (cut->used.items[i]->entry)
            legend[count++] = cut->used.items[i]->paint->number;
    }
    image *out = &l->c->out;
    sbc_grid grid = {box_size(&box, AXIS_X),
                     box_size(&box, AXIS_Y),
                     box_size(&box, AXIS_Z),
                     {0, (int32_t)box_volume(&box)}};
    sbc_stamp stamp = {image_share(out, SBC_TABLE_grids, &grid, entries), {0, count}};
    free(entries);
    const term *corner[3];
    FOR_AXES (axis)
        corner[axis] =
            term_with(terms_of(l), SBC_ADD,
                      cut->store->offset ? cut->store->offset[axis] : number(l, 0), box.min[axis]);
    code_emit(&l->w->code, SBC_STAMP,
              (operand_list){NUMBERS(image_share(out, SBC_TABLE_stamps, &stamp, legend)),
                             VALUES(corner[0], corner[1], corner[2],
                                    only ? only->paint : number(l, SBC_NO_PAINT))});
}

/* Lists the bricks' inks and numbers the constant ones. False if a legend cannot hold them. */
static bool list_inks(cutter *cut, brick **bricks, size_t count) {
    int32_t entries = 0;
    cut->stamps++;
    cut->used.count = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < BRICK_CELLS; k++) {
            ink *each = bricks[i]->inks[k] ? &cut->store->inks.items[bricks[i]->inks[k] - 1] : NULL;
            if (!each || each->stamp == cut->stamps)
                continue;
            each->stamp = cut->stamps;
            each->entry = is_constant(each->paint) ? ++entries : 0;
            VECTOR_PUSH(cut->used, each);
        }
    }
    return cut->used.count <= SBC_MAX_LEGEND;
}

static void emit_stamps(cutter *cut, brick **bricks, size_t count) {
    cut->inks = must_calloc(box_volume(&cut->box), sizeof *cut->inks);
    for (size_t i = 0; i < count; i++) {
        FOR_CELLS (x, y, z, bricks[i]->used)
            cut->inks[cell_index(&cut->box, x, y, z)] = bricks[i]->inks[place_in_brick(x, y, z)];
    }
    emit_stamp(cut, NULL);
    for (size_t i = 0; i < cut->used.count; i++) {
        if (!cut->used.items[i]->entry)
            emit_stamp(cut, cut->used.items[i]);
    }
    free(cut->inks);
}

/* Halves the bricks along their longest side until each part makes a small, dense stamp. */
static void cut_bricks(cutter *cut, brick **bricks, size_t count) {
    stvm_box box = no_box();
    uint64_t cells = 0;
    for (size_t i = 0; i < count; i++) {
        box_join(&box, &bricks[i]->used);
        cells += (uint64_t)bricks[i]->count;
    }
    int longest = AXIS_X, bricks_along = 0;
    FOR_AXES (axis) {
        int along = (box.max[axis] >> BRICK_BITS) - (box.min[axis] >> BRICK_BITS) + 1;
        longest = along > bricks_along ? axis : longest;
        bricks_along = max32(along, bricks_along);
    }
    cut->box = box;
    bool small =
        max32(max32(box_size(&box, 0), box_size(&box, 1)), box_size(&box, 2)) <= SBC_MAX_GRID_SIDE;
    if (small && box_volume(&box) <= SPARE_CELLS + SPARSENESS * cells &&
        list_inks(cut, bricks, count)) {
        emit_stamps(cut, bricks, count);
        return;
    }
    int32_t middle = ((box.min[longest] >> BRICK_BITS) + bricks_along / 2) * BRICK_SIDE;
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        brick *each = bricks[i];
        if (each->used.min[longest] < middle) {
            bricks[i] = bricks[before];
            bricks[before++] = each;
        }
    }
    cut_bricks(cut, bricks, before);
    cut_bricks(cut, bricks + before, count - before);
}

void flush_cells(lowering *l) {
    cell_store *store = &l->w->cells;
    if (!store->brick_list.count)
        return;
    cutter cut = {.l = l, .store = store};
    cut_bricks(&cut, store->brick_list.items, store->brick_list.count);
    free(cut.used.items);
    map_free(&store->bricks);
    map_free(&store->ink_numbers);
    free(store->brick_list.items);
    free(store->inks.items);
    *store = (cell_store){.offset = store->offset};
}
