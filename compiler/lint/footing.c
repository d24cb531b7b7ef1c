/* How a structure, or a room that stands on the ground, meets the terrain. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lint/site.h"

enum {
    SKY_GAP = 16,     /* what is this far above the ground is meant to fly */
    VISIBLE_GAP = 2,  /* under part of a base */
    DEEP_COVER = 2,   /* of terrain, over what should show */
    BURIED_DEPTH = 3, /* an origin this far below the ground is meant to be */
    NOTHING = INT32_MAX
};

typedef struct {
    site *at;
    const char *piece, *name;
    stvm_box box;
    int32_t level;     /* the first cell above the ground that it was designed for */
    bool is_at_ground; /* that level is, and not at the top of a trunk or in a cave */
} building;

static bool is_built(const site *at, uint16_t id) {
    return id && !(at->eye->traits[id] & CELL_AIR);
}

/* By column_index: the y of the lowest block, or NOTHING. */
static int32_t *undersides(const building *of) {
    const site *at = of->at;
    stvm_box box = box_with_y(of->box, max32(of->box.min[1] - 1, at->box.min[1]), of->box.max[1]);
    int32_t *lowest = must_realloc(NULL, box_area(&box), sizeof *lowest),
            width = box_size(&box, AXIS_X);
    for (size_t i = 0; i < box_area(&box); i++)
        lowest[i] = NOTHING;
    for (int32_t y = box.max[1]; y >= box.min[1]; y--) {
        for (int32_t z = box.min[2]; z <= box.max[2]; z++) {
            const uint16_t *row = at->cells + cell_index(&at->box, box.min[0], y, z);
            int32_t *out = lowest + column_index(&box, box.min[0], z);
            for (int32_t i = 0; i < width; i++) {
                if (is_built(at, row[i]))
                    out[i] = y;
            }
        }
    }
    return lowest;
}

/* Water carries boats and jetties. A block below the bounds is a foundation's or a level's. */
static int32_t gap_under(const building *of, int32_t x, int32_t y, int32_t z) {
    int32_t surface = max32(height_at(of->at, x, z), of->at->eye->ground->sea_level);
    return y < of->box.min[1] || y == of->at->box.min[1] ? 0 : y - surface;
}

/* How far some columns go along x, z and the two diagonals. */
typedef struct {
    int64_t low[4], high[4];
    int64_t count;
} spread;

static void add_column(spread *to, int64_t x, int64_t z) {
    const int64_t along[] = {x, z, x + z, x - z};
    for (size_t i = 0; i < COUNT_OF(along); i++) {
        to->low[i] = to->count && to->low[i] < along[i] ? to->low[i] : along[i];
        to->high[i] = to->count && to->high[i] > along[i] ? to->high[i] : along[i];
    }
    to->count++;
}

/* As a bridge is by its ends, and a house by its stilts. */
static bool is_borne_all_round(const spread *base, const spread *borne) {
    for (size_t i = 0; i < COUNT_OF(base->low); i++) {
        int64_t slack = 1 + (base->high[i] - base->low[i]) / 5;
        if (borne->low[i] > base->low[i] + slack || borne->high[i] < base->high[i] - slack)
            return false;
    }
    return borne->count;
}

/* The base is the lowest layer and, in what was designed to stand at the ground, the floor too. */
static int32_t top_of_base(const building *of, const int32_t *lowest) {
    int32_t y = NOTHING;
    for (size_t i = 0; i < box_area(&of->box); i++)
        y = min32(y, lowest[i]);
    return of->is_at_ground ? max32(y, of->level) : y;
}

static void check_floating(const building *of, const int32_t *lowest) {
    spread base = {0}, borne = {0};
    int32_t top = top_of_base(of, lowest), least_gap = NOTHING, widest_gap = 0, widest_at[3] = {0};
    FOR_COLUMNS (x, z, of->box) {
        int32_t y = lowest[column_index(&of->box, x, z)];
        if (y == NOTHING || (least_gap <= 0 && y > top))
            continue;
        int32_t gap = gap_under(of, x, y, z);
        least_gap = min32(least_gap, gap);
        if (y > top)
            continue;
        add_column(&base, x, z);
        if (gap < VISIBLE_GAP)
            add_column(&borne, x, z);
        if (gap > widest_gap)
            memcpy(widest_at, (const int32_t[]){x, y, z}, sizeof widest_at);
        widest_gap = max32(widest_gap, gap);
    }
    int64_t hanging = base.count - borne.count;
    if (least_gap > 0 && least_gap < SKY_GAP)
        add_flaw(of->at->eye, RULE_FLOATS, of->piece, "",
                 "'%s' touches the ground nowhere: it hangs %d above it", of->name, least_gap);
    else if (least_gap <= 0 && hanging && 4 * hanging >= base.count &&
             !is_borne_all_round(&base, &borne))
        add_flaw(of->at->eye, RULE_FLOATS, of->piece, "",
                 "%d%% of the base of '%s' hangs in the air, by %d at (%d, %d, %d)",
                 (int)(100 * hanging / base.count), of->name, widest_gap, widest_at[0],
                 widest_at[1], widest_at[2]);
}

static bool is_buried_door(site *at, int32_t x, int32_t y, int32_t z) {
    if (!(traits_at(at, x, y, z) & traits_at(at, x, y - 1, z) & CELL_DOOR))
        return false;
    for (int side = 0; side < 4; side++) {
        if (is_terrain(traits_beside(at, x, y, z, side)))
            return true;
    }
    return false;
}

/* A column is covered if terrain is left on one of its blocks, be that a roof or a floor. */
static void check_sinking(const building *of, const int32_t *lowest) {
    site *at = of->at;
    int64_t columns = 0, covered = 0;
    int32_t example[3] = {0};
    FOR_COLUMNS (x, z, of->box) {
        int32_t bottom = lowest[column_index(&of->box, x, z)];
        bool shows = false, is_covered = false;
        for (int32_t y = max32(bottom, of->level - 1); y <= of->box.max[1] && !is_covered; y++) {
            if (!is_built(at, at->cells[cell_index(&at->box, x, y, z)]))
                continue;
            if (y > of->level && is_buried_door(at, x, y, z)) {
                add_flaw(at->eye, RULE_SINKS, of->piece, "",
                         "the terrain buries a door of '%s', at (%d, %d, %d)", of->name, x, y, z);
                return;
            }
            shows = true;
            is_covered =
                y + DEEP_COVER < height_at(at, x, z) && is_terrain(traits_at(at, x, y + 1, z));
            if (is_covered && !covered++) {
                example[0] = x;
                example[1] = y;
                example[2] = z;
            }
        }
        columns += shows;
    }
    if (covered && 4 * covered >= columns)
        add_flaw(at->eye, RULE_SINKS, of->piece, "",
                 "the terrain covers %d%% of '%s', as at (%d, %d, %d)",
                 (int)(100 * covered / columns), of->name, example[0], example[1], example[2]);
}

static void check_building(building of, bool may_sink) {
    stvm_box inside = box_grow(of.at->box, -1);
    of.box = box_clip(&of.box, &inside);
    if (box_is_empty(&of.box))
        return;
    int32_t *lowest = undersides(&of);
    check_floating(&of, lowest);
    if (!may_sink)
        check_sinking(&of, lowest);
    free(lowest);
}

void check_footing(site *at) {
    const stvm_report *report = at->report;
    bool by_room = false;
    for (uint32_t i = 0; i < report->room_count; i++) {
        const stvm_room *room = &report->rooms[i];
        by_room |= room->ground;
        for (uint32_t k = 0; room->ground && k < room->connector_count; k++) {
            if (room->parent < 0 ? k : room->connectors[k].to != room->parent)
                continue;
            check_building((building){at, room->piece, room->piece, room->bounds,
                                      room->connectors[k].bounds.min[1], true},
                           may_be_broken(at, room));
            break;
        }
    }
    if (by_room)
        return;
    const int32_t *origin = report->origin;
    int32_t height;
    terrain_row(at->eye->ground, origin[0], origin[2], 1, &height, NULL);
    check_building((building){at, NULL, report->structure, report->bounds, origin[1],
                              abs(origin[1] - height) < BURIED_DEPTH},
                   origin[1] <= height - BURIED_DEPTH || may_be_broken(at, NULL));
}
