/* Blocks that an engine drops, or that look wrong, with nothing to hold them. */
#include <string.h>

#include "compiler/lint/site.h"

enum {
    CELL_NEEDS = CELL_ATTACHES | CELL_STANDS | CELL_RESTS,
    CELL_HOLDS = CELL_BLOCKS | CELL_OPENS
};

/* The side that its states say it hangs on, or STVM_NO_SIDE. */
static int wall_of(const stvm_block *block) {
    static const char *const facings[] = {"facing=north", "facing=east", "facing=south",
                                          "facing=west", "facing=up"};
    bool is_portable = *block->portable && strchr(block->portable, '[');
    const char *states = strchr(is_portable ? block->portable : block->name, '[');
    if (!states || strstr(states, "face=floor") || strstr(states, "face=ceiling"))
        return STVM_NO_SIDE;
    for (size_t side = 0; side < COUNT_OF(facings); side++) {
        if (strstr(states, facings[side]))
            return opposite_side((int)side);
    }
    return STVM_NO_SIDE;
}

/* What it lacks, or NULL. */
static const char *lack_of(site *at, const stvm_block *block, int32_t x, int32_t y, int32_t z) {
    int own = traits_at(at, x, y, z), around = 0;
    int wall = own & CELL_ATTACHES ? wall_of(block) : STVM_NO_SIDE;
    if (own & CELL_STANDS)
        return traits_at(at, x, y - 1, z) & CELL_AIR ? "nothing under it" : NULL;
    if (wall != STVM_NO_SIDE)
        return traits_beside(at, x, y, z, wall) & CELL_HOLDS ? NULL
               : wall == STVM_DOWN                           ? "nothing under it"
                                                             : "no wall behind it";
    bool may_hang = !(own & CELL_ATTACHES) || !strcmp(block->shape, "vine");
    if (may_hang && !(traits_at(at, x, y + 1, z) & CELL_AIR))
        return NULL;
    for (int side = 0; side < 6; side++) {
        int other = traits_beside(at, x, y, z, side);
        /* Of an engine's own block, it is not known that it cannot hang. */
        if (side != STVM_UP || strcmp(block->name, block->portable) != 0)
            around |= own & CELL_RESTS && !(other & CELL_AIR) ? CELL_BLOCKS : other;
    }
    return around & CELL_HOLDS ? NULL : "nothing to hold it";
}

/* The innermost, which comes last. */
static const stvm_room *room_at(const stvm_report *report, int32_t x, int32_t y, int32_t z) {
    for (uint32_t i = report->room_count; i--;) {
        if (box_holds(&report->rooms[i].bounds, x, y, z))
            return &report->rooms[i];
    }
    return NULL;
}

static void check_cell(site *at, map *told, uint16_t id, int32_t x, int32_t y, int32_t z) {
    const stvm_block *block = &at->eye->contents->blocks[id - 1];
    const char *lack = lack_of(at, block, x, y, z);
    if (!lack)
        return;
    const stvm_room *room = room_at(at->report, x, y, z);
    /* Damage takes away what it can; what it leaves hanging is not the author's to mend. */
    if (damage_to(at, room) && !(at->eye->traits[id] & CELL_ATTACHES))
        return;
    const void *key[] = {room ? room->piece : NULL, block};
    const char *name = arena_text(&at->eye->messages, block->name, strcspn(block->name, "["));
    if (!map_put(told, key, sizeof key)->number++)
        add_flaw(at->eye, RULE_UNSUPPORTED_BLOCK, key[0], name, "%s at (%d, %d, %d) has %s", name,
                 x, y, z, lack);
}

void check_support(site *at) {
    const uint16_t *traits = at->eye->traits;
    stvm_box box = box_grow(at->box, -1);
    map told = {0};

    for (int32_t y = box.min[1]; y <= box.max[1]; y++) {
        for (int32_t z = box.min[2]; z <= box.max[2]; z++) {
            const uint16_t *row = at->cells + cell_index(&at->box, box.min[0], y, z);
            for (int32_t i = 0, length = box_size(&box, AXIS_X); i < length; i++) {
                if (traits[row[i]] & CELL_NEEDS)
                    check_cell(at, &told, row[i], box.min[0] + i, y, z);
            }
        }
    }
    map_free(&told);
}
