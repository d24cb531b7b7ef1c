/* The cells of one instance and of the terrain around it, by what they are to a builder. */
#ifndef LINT_SITE_H
#define LINT_SITE_H

#include "compiler/lint/inspect.h"
#include "runtime/base/geometry.h"

enum {
    CELL_AIR = 1,
    CELL_LIQUID = 2,
    CELL_BLOCKS = 4, /* a player cannot pass */
    CELL_STEP = 8,   /* it blocks, but is walked up without a jump */
    CELL_CLIMBS = 16,
    CELL_DOOR = 32,
    CELL_OPENS = 64,    /* a connector's door, whatever it is made of */
    CELL_UNDRAWN = 128, /* the terrain's own */
    CELL_ATTACHES = 256,
    CELL_STANDS = 512, /* it needs a block below */
    CELL_RESTS = 1024, /* it needs one on some side */
    CELL_TERRAIN = CELL_UNDRAWN | CELL_BLOCKS
};

typedef struct {
    inspector *eye;
    const stvm_report *report;
    const intent *meant; /* of the structure */
    stvm_box box;
    uint16_t *cells; /* ids, by cell_index; 0 where nothing was drawn */
    /* By column_index. Runs of columns are filled in when they are first asked for. */
    int32_t *heights;
    bool *surveyed;
} site;

void survey_column(site *at, int32_t x, int32_t z);

/* The first cell above the bare ground, in a column of the box. */
static inline int32_t height_at(site *at, int32_t x, int32_t z) {
    size_t column = column_index(&at->box, x, z);
    if (!at->surveyed[column])
        survey_column(at, x, z);
    return at->heights[column];
}

/* Beyond the box, all is rock. */
static inline int traits_at(site *at, int32_t x, int32_t y, int32_t z) {
    if (!box_holds(&at->box, x, y, z))
        return CELL_TERRAIN;
    uint16_t id = at->cells[cell_index(&at->box, x, y, z)];
    if (id)
        return at->eye->traits[id];
    return CELL_UNDRAWN | (y < height_at(at, x, z)          ? CELL_BLOCKS
                           : y < at->eye->ground->sea_level ? CELL_LIQUID
                                                            : CELL_AIR);
}

static inline int traits_beside(site *at, int32_t x, int32_t y, int32_t z, int side) {
    return traits_at(at, x + side_step(side, AXIS_X), y + side_step(side, AXIS_Y),
                     z + side_step(side, AXIS_Z));
}

static inline bool is_terrain(int traits) {
    return (traits & CELL_TERRAIN) == CELL_TERRAIN;
}

/* The DAMAGE_ flags of what may have hit the room, or with NULL any part of the structure. */
int damage_to(const site *at, const stvm_room *room);

static inline bool may_be_broken(const site *at, const stvm_room *room) {
    return damage_to(at, room) & DAMAGE_BREAK;
}

bool is_in_doorway(const stvm_room *room, int32_t x, int32_t y, int32_t z);

void check_walking(site *at);
void check_holes(site *at);
void check_support(site *at);
void check_footing(site *at);

#endif
