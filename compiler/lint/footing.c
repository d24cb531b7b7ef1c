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

/* The traits of the four cells around that the instance left alone. */
static int undrawn_around(site *at, int32_t x, int32_t y, int32_t z) {
    int found = 0;
    for (int side = 0; side < 4; side++) {
        int traits = traits_beside(at, x, y, z, side);
        found |= traits & CELL_UNDRAWN ? traits : 0;
    }
    return found;
}

/* What only follows the ground, as a path does, is none. */
static bool is_wall(site *at, int32_t x, int32_t low, int32_t high, int32_t z) {
    while (low <= high && (traits_at(at, x, low, z) & CELL_TERRAIN) == CELL_BLOCKS)
        low++;
    return low > high;
}

/* How many columns of some sort there are, and how many of them the terrain hides. */
typedef struct {
    int64_t all, hidden;
    int32_t example[3];
} share;

static void add_to_share(share *to, bool hidden, int32_t x, int32_t y, int32_t z) {
    to->all++;
    if (hidden && !to->hidden++)
        memcpy(to->example, (const int32_t[]){x, y, z}, sizeof to->example);
}

typedef struct {
    share columns, walls, doors;
} burial;

/* A column is covered if terrain is left on one of its blocks, be that a roof or a floor. An outer
 * wall is if the terrain comes more than halfway up. */
static void measure_column(const building *of, int32_t x, int32_t bottom, int32_t z, burial *out) {
    site *at = of->at;
    int32_t top = NOTHING, covered = NOTHING;
    for (int32_t y = max32(bottom, of->level - 1); y <= of->box.max[1]; y++) {
        uint16_t id = at->cells[cell_index(&at->box, x, y, z)];
        if (!is_built(at, id))
            continue;
        top = y;
        if (y > of->level && at->eye->traits[id] & traits_at(at, x, y - 1, z) & CELL_DOOR)
            add_to_share(&out->doors, is_terrain(undrawn_around(at, x, y, z)), x, y, z);
        if (is_terrain(traits_at(at, x, y + 1, z)) && y + DEEP_COVER < height_at(at, x, z))
            covered = y;
    }
    if (top == NOTHING)
        return;
    add_to_share(&out->columns, covered != NOTHING, x, covered, z);
    int32_t middle = of->level + max32(DEEP_COVER, (top - of->level + 1) / 2);
    int outside =
        middle < top && is_wall(at, x, of->level, middle, z) ? undrawn_around(at, x, middle, z) : 0;
    if (outside)
        add_to_share(&out->walls, is_terrain(outside), x, middle, z);
}

static bool report_share(const building *of, const share *part, const char *what) {
    if (!part->hidden || 4 * part->hidden < part->all)
        return false;
    add_flaw(of->at->eye, RULE_SINKS, of->piece, "",
             "the terrain buries %d%% of %s'%s', as at (%d, %d, %d)",
             (int)(100 * part->hidden / part->all), what, of->name, part->example[0],
             part->example[1], part->example[2]);
    return true;
}

static void check_sinking(const building *of, const int32_t *lowest) {
    burial found = {0};
    FOR_COLUMNS (x, z, of->box)
        measure_column(of, x, lowest[column_index(&of->box, x, z)], z, &found);
    if (!report_share(of, &found.doors, "the doors of ") && !report_share(of, &found.columns, ""))
        report_share(of, &found.walls, "the walls of ");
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
