/* The tables of a .sbc file. Their fields are listed once, for the writer, the loader and the dump;
 * docs/bytecode.md says what they mean. */
#ifndef STVM_FORMAT_H
#define STVM_FORMAT_H

#include "runtime/bytecode/opcodes.h"

#define SBC_MAGIC "\x89SBC"

enum {
    SBC_VERSION = 1,
    SBC_HEADER_BYTES = 16, /* magic, version (2 bytes), flags (2), payload size (4), CRC-32 (4) */
    SBC_COMPRESSED = 1,

    SBC_MAX_PAYLOAD = 256 << 20,
    SBC_MAX_MATERIALS = 65535,
    SBC_MAX_STRUCTURES = 16384,
    SBC_MAX_REACH = 4096,
    SBC_MAX_SPACING = 1 << 24,
    SBC_MAX_REACH_IN_CELLS = 64, /* reach / spacing */
    SBC_MAX_CROWD = 1000000,     /* the sum of sbc_crowd over all structures */
    SBC_MAX_REGISTERS = 1 << 22,
    SBC_MAX_PARAMETERS = 4096,
    SBC_MAX_GRID_SIDE = 64,
    SBC_MAX_LEGEND = 255,
    SBC_COARSE_START = 1 << 15, /* paints whose arms start at multiples of this draw fastest */
    SBC_MAX_FILL_REGISTERS = 8192,
    SBC_MAX_CALL_DEPTH = 512,
    SBC_MAX_ROOMS = 1000000,
    SBC_MAX_BLAST_RADIUS = 64,
    SBC_MAX_MARGIN = 64, /* how far the passes of a scope may look, all told */
    SBC_MAX_SKIRT = 16,
    SBC_MAX_BLEND = 64
};

/* A field is a NUMBER; an INDEX into a table; an OPTION, which is an index or -1; a LIST of rows
 * of a table that only this field owns; or an AMOUNT, which a function may compute. */
// clang-format off
#define SBC_PROGRAM_FIELDS(F) F(INDEX, target, strings) F(NUMBER, left_handed, none)
#define SBC_BIOME_FIELDS(F) F(INDEX, name, strings) F(INDEX, value, strings) F(NUMBER, native, none)
#define SBC_BLOCK_FIELDS(F) \
    F(INDEX, name, strings) F(INDEX, portable, strings) F(INDEX, shape, strings) \
    F(NUMBER, color, none) F(NUMBER, solid, none) F(NUMBER, attaches, none)
#define SBC_MATERIAL_FIELDS(F) \
    F(OPTION, block, blocks) F(NUMBER, kind, none) F(NUMBER, flags, none) F(NUMBER, family, none) \
    F(OPTION, over, sets) F(OPTION, marker, markers) F(INDEX, turned, materials) \
    F(INDEX, mirrored, materials) F(INDEX, damaged, materials) F(INDEX, settled, materials) \
    F(INDEX, plain, materials) F(LIST, variants, variants)
#define SBC_MATERIAL_LINK_FIELDS(F) F(INDEX, material, materials)
#define SBC_SET_FIELDS(F) F(LIST, members, members)
#define SBC_PAINT_FIELDS(F) F(NUMBER, salt, none) F(LIST, arms, arms)
#define SBC_ARM_FIELDS(F) F(NUMBER, start, none) F(INDEX, material, materials)
#define SBC_SWAP_FIELDS(F) F(LIST, pairs, pairs)
#define SBC_PAIR_FIELDS(F) F(INDEX, from, materials) F(INDEX, to, paints)
#define SBC_GRID_FIELDS(F) \
    F(NUMBER, width, none) F(NUMBER, height, none) F(NUMBER, depth, none) F(LIST, cells, bytes)
#define SBC_STAMP_FIELDS(F) F(INDEX, grid, grids) F(LIST, legend, legends)
#define SBC_LEGEND_FIELDS(F) F(INDEX, paint, paints)
#define SBC_FILL_FIELDS(F) \
    F(NUMBER, paints, none) F(NUMBER, captures, none) F(NUMBER, low, none) F(NUMBER, high, none) \
    F(NUMBER, result, none) F(LIST, steps, steps)
#define SBC_STEP_FIELDS(F) \
    F(NUMBER, opcode, none) F(NUMBER, a, none) F(NUMBER, b, none) F(NUMBER, c, none) \
    F(NUMBER, d, none)
#define SBC_MARKER_FIELDS(F) F(INDEX, kind, strings) F(LIST, fields, fields)
#define SBC_FIELD_FIELDS(F) \
    F(INDEX, key, strings) F(NUMBER, type, none) F(NUMBER, computed, none) F(NUMBER, value, none)
#define SBC_ZONE_FIELDS(F) F(INDEX, name, strings) F(LIST, tags, tags)
#define SBC_TAG_FIELDS(F) F(INDEX, name, strings)
#define SBC_SLOT_FIELDS(F) F(INDEX, name, strings) F(LIST, options, options)
#define SBC_OPTION_FIELDS(F) F(INDEX, piece, strings) F(NUMBER, cyclic, none)
#define SBC_CONNECTOR_FIELDS(F) \
    F(INDEX, type, strings) F(INDEX, to, strings) F(NUMBER, pool, none) F(NUMBER, caps, none) \
    F(OPTION, open, functions) F(OPTION, seal, functions) F(OPTION, door, functions) \
    F(OPTION, door_marker, markers)
#define SBC_LAYOUT_FIELDS(F) \
    F(INDEX, name, strings) F(NUMBER, style, none) F(AMOUNT, fewest, functions) \
    F(AMOUNT, most, functions) F(AMOUNT, depth, functions) F(AMOUNT, radius, functions) \
    F(AMOUNT, chance, functions) F(AMOUNT, loops, functions) F(AMOUNT, seal, functions) \
    F(AMOUNT, surround, functions) F(AMOUNT, grid_x, functions) F(AMOUNT, grid_z, functions) \
    F(AMOUNT, group_x, functions) F(AMOUNT, group_z, functions) F(AMOUNT, corridor, functions) \
    F(AMOUNT, path, functions) F(AMOUNT, fence, functions) F(NUMBER, share_walls, none) \
    F(NUMBER, plot, none) F(LIST, kinds, kinds) F(LIST, pools, pools) F(LIST, trails, trails)
#define SBC_KIND_FIELDS(F) \
    F(INDEX, piece, strings) F(INDEX, body, functions) F(NUMBER, transforms, none) \
    F(NUMBER, flags, none) F(AMOUNT, when, functions) F(AMOUNT, fewest, functions) \
    F(AMOUNT, most, functions) F(AMOUNT, shallowest, functions) F(AMOUNT, deepest, functions) \
    F(AMOUNT, penalty, functions)
#define SBC_POOL_FIELDS(F) F(NUMBER, id, none) F(LIST, offers, offers)
#define SBC_OFFER_FIELDS(F) F(NUMBER, kind, none) F(AMOUNT, weight, functions)
#define SBC_TRAIL_FIELDS(F) \
    F(AMOUNT, fewest, functions) F(AMOUNT, most, functions) F(AMOUNT, shortest, functions) \
    F(AMOUNT, longest, functions) F(AMOUNT, straightness, functions) F(NUMBER, pool, none) \
    F(NUMBER, end, none)
#define SBC_FUNCTION_FIELDS(F) \
    F(INDEX, name, strings) F(NUMBER, parameters, none) F(NUMBER, registers, none) \
    F(LIST, code, code)
#define SBC_WORD_FIELDS(F) F(NUMBER, word, none)
#define SBC_STRUCTURE_FIELDS(F) \
    F(INDEX, name, strings) F(NUMBER, salt, none) F(NUMBER, spacing, none) \
    F(NUMBER, separation, none) F(NUMBER, chance, none) F(NUMBER, priority, none) \
    F(NUMBER, overlap, none) F(NUMBER, reach, none) F(NUMBER, slot_limit, none) \
    F(AMOUNT, transform, functions) F(LIST, parameters, parameters) F(LIST, conds, conds)
#define SBC_PARAMETER_FIELDS(F) \
    F(INDEX, name, strings) F(NUMBER, is_text, none) F(NUMBER, initial, none) \
    F(NUMBER, low, none) F(NUMBER, high, none)
#define SBC_COND_FIELDS(F) \
    F(INDEX, text, strings) F(AMOUNT, low, functions) F(AMOUNT, high, functions) \
    F(INDEX, body, functions) F(NUMBER, west, none) F(NUMBER, north, none) F(NUMBER, east, none) \
    F(NUMBER, south, none) F(LIST, rules, rules)
#define SBC_RULE_FIELDS(F) \
    F(INDEX, text, strings) F(AMOUNT, test, functions) F(NUMBER, needs_pos, none)

/* Table, row type, fields, and the letter by which instructions refer to it. */
#define SBC_TABLES(X) \
    X(program, program, PROGRAM, 0) \
    X(biomes, biome, BIOME, 0) \
    X(blocks, block, BLOCK, 0) \
    X(materials, material, MATERIAL, 0) \
    X(variants, variant, MATERIAL_LINK, 0) \
    X(sets, set, SET, 0) \
    X(members, member, MATERIAL_LINK, 0) \
    X(paints, paint, PAINT, 0) \
    X(arms, arm, ARM, 0) \
    X(swaps, swap, SWAP, 0) \
    X(pairs, pair, PAIR, 0) \
    X(grids, grid, GRID, 0) \
    X(stamps, stamp, STAMP, 'S') \
    X(legends, legend, LEGEND, 0) \
    X(fills, fill, FILL, 'I') \
    X(steps, step, STEP, 0) \
    X(markers, marker, MARKER, 'M') \
    X(fields, field, FIELD, 0) \
    X(zones, zone, ZONE, 'Z') \
    X(tags, tag, TAG, 0) \
    X(slots, slot, SLOT, 'O') \
    X(options, option, OPTION, 0) \
    X(connectors, connector, CONNECTOR, 'C') \
    X(layouts, layout, LAYOUT, 'L') \
    X(kinds, kind, KIND, 0) \
    X(pools, pool, POOL, 0) \
    X(offers, offer, OFFER, 0) \
    X(trails, trail, TRAIL, 0) \
    X(functions, function, FUNCTION, 'F') \
    X(code, word, WORD, 0) \
    X(structures, structure, STRUCTURE, 'T') \
    X(parameters, parameter, PARAMETER, 0) \
    X(conds, cond, COND, 0) \
    X(rules, rule, RULE, 0)

typedef struct {
    int32_t first, count;
} sbc_list;

typedef struct {
    int32_t constant;
    int32_t function; /* -1: the constant holds */
} sbc_amount;

#define SBC_TYPE_NUMBER int32_t
#define SBC_TYPE_INDEX int32_t
#define SBC_TYPE_OPTION int32_t
#define SBC_TYPE_LIST sbc_list
#define SBC_TYPE_AMOUNT sbc_amount

#define F(kind, name, table) SBC_TYPE_##kind name;
#define X(table, row, fields, letter) typedef struct { SBC_##fields##_FIELDS(F) } sbc_##row;
SBC_TABLES(X)
#undef X
#undef F

typedef enum {
#define X(table, ...) SBC_TABLE_##table,
    SBC_TABLES(X)
#undef X
    SBC_TABLE_COUNT,
    SBC_TABLE_strings = SBC_TABLE_COUNT, /* these two are stored as bytes, before the tables */
    SBC_TABLE_bytes,
    SBC_TABLE_none
} sbc_table;

typedef enum { SBC_IS_NUMBER, SBC_IS_INDEX, SBC_IS_OPTION, SBC_IS_LIST, SBC_IS_AMOUNT } sbc_field_kind;

typedef struct {
    uint8_t kind;  /* sbc_field_kind */
    uint8_t table; /* sbc_table */
} sbc_column;

typedef struct {
    uint8_t words; /* of a row in memory */
    uint8_t column_count;
    sbc_column columns[22];
} sbc_schema;

static inline const sbc_schema *sbc_schema_of(sbc_table table) {
#define F(kind, name, table) {SBC_IS_##kind, SBC_TABLE_##table},
#define X(table, row, fields, letter) \
    {sizeof(sbc_##row) / sizeof(int32_t), \
     sizeof((sbc_column[]){SBC_##fields##_FIELDS(F)}) / sizeof(sbc_column), \
     {SBC_##fields##_FIELDS(F)}},
    static const sbc_schema schemas[] = {SBC_TABLES(X)};
#undef X
#undef F
    return &schemas[table];
}
// clang-format on

/* The most candidates of a structure that can reach a square of 128 columns. */
static inline int32_t sbc_crowd(const sbc_structure *of) {
    int32_t across = of->spacing ? (2 * of->reach + 126) / of->spacing + 2 : 0;
    return across * across;
}

/* Materials that the runtime itself writes. They have no block in a program that never needs them.
 */
enum {
    SBC_KEEP,
    SBC_AIR,
    SBC_WATER,
    SBC_GONE_AIR, /* a destroyed block; the next is its form under water */
    SBC_GONE_WATER,
    SBC_CRATER_AIR, /* destroyed terrain: only where the instance drew nothing */
    SBC_CRATER_WATER,
    SBC_FIXED_MATERIALS
};

/* Flags of a material. */
enum {
    SBC_SOLID = 1,
    SBC_EMPTY = 2, /* air and liquids */
    SBC_LIQUID = 4,
    SBC_FRAGILE = 8,
    SBC_PROTECTED = 16, /* or unbreakable */
    SBC_GONE = 32,
    SBC_FLOODS = 64,    /* variants: dry, wet */
    SBC_ATTACHES = 128, /* variants by its support: north, east, south, west, below */
    SBC_CONNECTS = 256, /* variants by a bit for each joined side */
    SBC_LEANS =
        512, /* goes if a neighbour is destroyed: one bit for each side, from SBC_LEAN_SHIFT */
    SBC_MATERIAL_FLAGS = 1023,
    SBC_LEAN_SHIFT = 16
};

enum {
    SBC_FIELD_SIDE = 16 /* beside stvm_field_type: a side that turns with the piece */
};

/* Values of a paint that a connector or layout may leave unstated. */
enum {
    SBC_NO_PAINT = -1,
    SBC_AS_DRAWN = -2 /* `seal: none` */
};

typedef enum {
    SBC_FRONTIER,
    SBC_SPRAWL,
    SBC_BRANCHING,
    SBC_PLOTS
} sbc_style;

/* The pools that every layout has. Connectors and trails name others; -1 is none. */
enum {
    SBC_POOL_START,
    SBC_POOL_ROOMS,
    SBC_POOL_CAPS,
    SBC_FIXED_POOLS
};

/* Flags of a kind of room. */
enum {
    SBC_NO_REPEAT = 1,
    SBC_ON_GROUND = 2,
    SBC_ONE_SHAPE = 4 /* its bounds and connectors are always the same */
};

#endif
