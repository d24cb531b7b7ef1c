/* The tables of the language's vocabulary. */
#include "compiler/check/vocabulary.h"

#include <string.h>

// clang-format off
#define TURN {"turn", "0, 90, 180, 270 or any", "Turns it clockwise, seen from above.", "any"}
#define MIRROR {"mirror", "\"x\", \"z\", none or any", "Negates that axis, before turning.", "any"}
#define WITHIN {"within", "a box", "Confines the pass.", NULL}
#define SETTINGS \
    {"theme", "a theme", "Fills roles for all that is drawn inside. It may be a choice.", NULL}, \
    {"protect", "true or false", "Exempts what is drawn inside from damage.", NULL}, \
    {"foliage", "staged, grown or none", "What becomes of saplings and flowers (staged).", "staged grown"}
#define TAGS {"tags", "strings", "Makes it a zone, which features with these tags decorate.", NULL}
#define ROOM_OPTIONS \
    {"weight", "a number", "Its odds (1). May use DEPTH and PARENT; 0 or less excludes it.", NULL}, \
    {"count", "a range", "How many there are. The low end is a guarantee.", NULL}, \
    {"depth", "a range", "How many joins from the start it may lie.", NULL}, \
    {"repeat_penalty", "a number", "Weight lost for each touching room of its kind, down to 1.", NULL}, \
    {"no_repeat", "true or false", "Never touches a room of its kind.", NULL}, \
    {"turn", "any, or some of 0, 90, 180, 270", "The turns that it may take (any).", "any"}, \
    MIRROR, \
    {"when", "a condition", "Must hold at the room's own origin.", NULL}, \
    {"ground", "true or false", "Its entrance stands on the ground; it docks and collides in x and z only.", NULL}
#define TRAIL_OPTIONS \
    {"rooms", "a range", "How long it is, with its end.", NULL}, \
    {"straightness", "a percentage", "How often it leaves a room opposite its entrance (50%).", NULL}, \
    {"only", "rooms", "The rooms that it is made of.", NULL}, \
    {"end", "a room or a choice", "Its last room, which needs no room line.", NULL}
#define OPTIONS(...) (const option_spec[]){__VA_ARGS__, {0}}
#define NO_OPTIONS (const option_spec[]){{0}}

const verb_spec verbs[] = {
    {"place", "place hut(depth: 7) at (3, 0, 4), turn: 90", "Builds a piece or a layout with its origin at the point.",
     ALWAYS, MAYBE, NEVER, OPTIONS(TURN, MIRROR, SETTINGS)},
    {"slot", "slot spire at (8, 20, 8), options: [3: tall, 1: none]", "Draws one piece of several, and builds it.",
     ALWAYS, MAYBE, NEVER, OPTIONS(
        {"options", "a choice of pieces", "What it may hold; none leaves it empty.", NULL},
        {"jitter", "a range", "Shifts it up or down.", NULL}, TURN, MIRROR, SETTINGS)},
    {"layer", "layer 0..2 at (-1, 0, -1) { \"#.#\" }", "Draws rows of legend characters, north to south, at each y. A space is KEEP.",
     ALWAYS, MAYBE, ALWAYS, NO_OPTIONS},
    {"legend", "legend { \"#\" = STONE, \".\" = AIR }", "Gives characters their blocks, in the file or body where it stands.",
     NEVER, NEVER, ALWAYS, NO_OPTIONS},
    {"voxels", "voxels \"church.nbt\" at (0, -1, 0)", "Draws an editor's file, found beside this one.",
     ALWAYS, MAYBE, NEVER, OPTIONS(
        {"verbatim", "true or false", "Places every stored cell as it is, converting nothing.", NULL}, TURN, MIRROR)},
    {"mark", "mark \"spawner\" at (3, 1, 3), facing: north, mob: \"zombie\"", "Sends the engine a marker with any data; facing turns with the piece.",
     ALWAYS, MAYBE, NEVER, NULL},
    {"zone", "zone \"cellar\" at (0..6, -4..-1, 0..6), tags: \"damp\" { }", "A part with its own tags, settings and passes. With no box, it is the box around what it draws.",
     ALWAYS, MAYBE, MAYBE, OPTIONS(TAGS, SETTINGS)},
    {"connector", "connector north at (2..4, 1..3, 0), open: AIR", "An opening at which a layout may dock another room.",
     ALWAYS, ALWAYS, NEVER, OPTIONS(
        {"type", "a string", "What it is (\"\").", NULL},
        {"to", "a string", "The type that may dock on it (its own).", NULL},
        {"open", "a block or a piece", "Fills the opening when it is joined.", NULL},
        {"seal", "a block, a piece or none", "Fills it when it is not (the layout's seal).", NULL},
        {"door", "a block or a piece", "Closes it when joined, with a marker for the engine.", NULL},
        {"shut", "true or false", "Whether the door starts shut (true).", NULL},
        {"pool", "a choice of rooms", "The rooms allowed here, with their weights; none ends growth.", NULL},
        {"cap", "a choice of rooms", "The caps to use in place of the layout's.", NULL},
        {"facing", "a side", "On up and down: both rooms must agree on it.", NULL},
        {"chance", "a percentage", "How likely the layout grows here (the layout's chance).", NULL})},
    {"replace", "replace STONE_BRICKS, by: MOSSY_STONE_BRICKS, chance: 20%", "Swaps blocks, keeping the states that both have.",
     ALWAYS, NEVER, NEVER, OPTIONS(
        {"by", "a block", "What they become.", NULL},
        {"chance", "a percentage", "For each block (100%).", NULL}, WITHIN)},
    {"decay", "decay 15%", "That share of blocks takes its damaged form, or goes.",
     ALWAYS, NEVER, NEVER, OPTIONS(WITHIN)},
    {"ruin", "ruin keep: 40%..80%, rubble: COBBLE", "Cuts each column at a share of the height that varies smoothly.",
     NEVER, NEVER, NEVER, OPTIONS(
        {"keep", "a range of percentages", "Of the height (40%..80%).", NULL},
        {"rubble", "a block", "Left on the cut and on the ground around.", NULL}, WITHIN)},
    {"overgrow", "overgrow VINE, chance: 8%", "Hangs a block on exposed faces.",
     ALWAYS, NEVER, NEVER, OPTIONS({"chance", "a percentage", "For each cell beside a face (10%).", NULL}, WITHIN)},
    {"blast", "blast at (8, 4, 8), radius: 9, debris: GRAVEL", "Makes a crater in structure and terrain; what it cuts loose falls.",
     NEVER, ALWAYS, NEVER, OPTIONS(
        {"radius", "a number", "Of the crater (6).", NULL},
        {"debris", "a block", "Lands in and around it.", NULL}, WITHIN)},
    {"foundation", "foundation COBBLE, skirt: 3", "Fills from the lowest layer's solid cells down to the ground. With no block, each column repeats its own.",
     MAYBE, NEVER, NEVER, OPTIONS({"skirt", "a number", "How far it slopes outward (0).", NULL}, WITHIN)},
    {"level", "level at (0..15, -1, 0..15), blend: 4", "Cuts and fills the terrain so that y is its top cell.",
     NEVER, ALWAYS, NEVER, OPTIONS(
        {"blend", "a number", "Over how many cells it eases into the land around (0).", NULL},
        {"fill", "a block", "Under the top (DIRT).", NULL},
        {"top", "a block", "The new surface (GRASS).", NULL})},
    {"room", "room boss, count: 1, depth: 5..", "A piece that the layout may use.",
     ALWAYS, NEVER, NEVER, OPTIONS(ROOM_OPTIONS)},
    {"cap", "cap dead_end", "A piece that closes an opening left after growth. It does not count as a room.",
     ALWAYS, NEVER, NEVER, OPTIONS(ROOM_OPTIONS)},
    {"trunk", "trunk rooms: 6..9, straightness: 80%, end: boss", "The main path of a branching layout, with the start.",
     NEVER, NEVER, NEVER, OPTIONS(TRAIL_OPTIONS)},
    {"branch", "branch count: 2..4, rooms: 2..3, end: vault", "Paths from the trunk's unused connectors.",
     NEVER, NEVER, NEVER, OPTIONS({"count", "a range", "How many (1). The low end is a guarantee.", NULL}, TRAIL_OPTIONS)},
    {0}};

const option_spec *const properties[] = {
    [DECLARE_STRUCTURE] = OPTIONS(
        {"spacing", "a number or none", "The side of the cells that hold one candidate each (64); none: only on request.", NULL},
        {"separation", "a number", "The part of a cell that its candidate avoids (0).", NULL},
        {"chance", "a percentage", "That a cell has a candidate (100%).", NULL},
        {"priority", "a number", "Lower ones yield where instances collide (0).", NULL},
        {"overlap", "true or false", "Neither yields nor makes others yield.", NULL},
        {"reach", "a number", "How far it may go in x and z, where the compiler cannot prove that.", NULL},
        {"footprint", "(xs, zs)", "The ground that LOWEST, HIGHEST and SLOPE look at.", NULL},
        {"slot_depth", "a number", "How deep a cycle of slots may nest (3).", NULL},
        {"slot_limit", "a number", "How many slots of cycles an instance may fill (256).", NULL},
        TURN, MIRROR, TAGS, SETTINGS),
    [DECLARE_PIECE] = OPTIONS(
        {"bounds", "a box", "The space that it claims, in place of the box around what it draws.", NULL},
        TAGS, SETTINGS),
    [DECLARE_LAYOUT] = OPTIONS(
        {"style", "frontier, sprawl, branching or plots", "How it grows (frontier).", "frontier sprawl branching plots"},
        {"rooms", "a range", "How many, with the start and without caps (1..12). The low end is a guarantee.", NULL},
        {"depth", "a number", "The most joins from the start to a room.", NULL},
        {"radius", "a number", "How far rooms may reach from the origin along any axis (128).", NULL},
        {"start", "a room or a choice", "The first room (drawn by weight).", NULL},
        {"chance", "a percentage", "Of growing at an opening (100%).", NULL},
        {"loops", "a percentage", "Of joining two unused openings that happen to dock (100%).", NULL},
        {"seal", "a block or none", "Fills unjoined openings (the block beside each).", NULL},
        {"surround", "a block", "A shell around every room.", NULL},
        {"grid", "(x, z)", "For plots: how many groups.", NULL},
        {"group", "(x, z)", "For plots: the plots in a group (1, 1).", NULL},
        {"corridor", "a number", "For plots: the width between groups (3).", NULL},
        {"path", "a block", "For plots: the corridors' floor, at y = 0.", NULL},
        {"fence", "a block", "For plots: around all, with one gate.", NULL},
        {"share_walls", "true or false", "For plots: neighbours in a group overlap by one.", NULL},
        TAGS, SETTINGS),
    [DECLARE_THEME] = OPTIONS({"base", "a theme", "Fills the roles that this one does not.", NULL}),
    [DECLARE_FEATURE] = OPTIONS(
        {"tag", "strings", "It decorates zones that have one of these.", NULL},
        {"on", "floor, wall, ceiling or corner", "The free cells that it takes (floor).", "floor wall ceiling corner"},
        {"put", "a block, marker or piece", "What it scatters. By a wall, that wall is to its north.", NULL},
        {"cluster", "a number", "About how many cells make a cluster (10).", NULL},
        {"chance", "a percentage", "That a cluster gets any (100%).", NULL},
        {"each", "a range", "How many a cluster gets (1).", NULL},
        {"at_least", "a number", "How many a zone gets, where there is room (0).", NULL}),
    [DECLARE_BLOCK] = OPTIONS(
        {"like", "a block", "Takes that block's properties, but for damaged.", NULL},
        {"color", "\"#rrggbb\"", "For previews.", NULL},
        {"shape", "a string", "For previews: \"cube\", \"stairs\", \"slab\", \"plant\", ...", NULL},
        {"solid", "true or false", "Holds up torches, and stands on foundations (true).", NULL},
        {"empty", "true or false", "Air or a liquid, which damage leaves alone.", NULL},
        {"damaged", "a block", "What decay and a blast's rim make of it.", NULL},
        {"fragile", "true or false", "Breaks in a wider ring around a blast.", NULL},
        {"unbreakable", "true or false", "No damage touches it.", NULL},
        {"attach", "true or false", "With no stated facing, it finds a solid neighbour.", NULL},
        {"connect", "a string", "With no stated sides, it joins this family and solid blocks.", NULL},
        {"turns", "true or false", "It has a facing of north, east, south or west.", NULL},
        {"foliage", "\"sapling\" or \"flower\"", "What the foliage setting takes it for.", NULL},
        {"states", "(key: values, ...)", "Its states. The first value of each is the default.", NULL},
        {"param2", "a string", "For a Luanti node, its paramtype2.", NULL}),
    [DECLARE_TARGET] = OPTIONS(
        {"base", "a target's name", "Maps what this one does not.", "minecraft luanti"},
        {"handedness", "left or right", "Of the engine's axes, for previews (right).", "left right"},
        {"keep_states", "true or false", "Stated states carry over to a name without brackets (true).", NULL})};

const builtin_spec builtin_functions[] = {
    {"min", "min(a, b, ...)", "The least."},
    {"max", "max(a, b, ...)", "The greatest."},
    {"abs", "abs(a)", "Without its sign."},
    {"clamp", "clamp(a, low, high)", "The nearest value within low..high."},
    {"sqrt", "sqrt(a)", "Rounded down; 0 below zero."},
    {"nth", "nth(tuple, i)", "An item, counting from 0. At run time, i is clamped."},
    {"length", "length(a)", "How many items a tuple has, or numbers a range."},
    {"low", "low(range)", "Its low end."},
    {"high", "high(range)", "Its high end."},
    {"random", "random(a, b, ...)", "A percentage from the world's seed and the arguments alone."},
    {"noise", "noise(x, z, scale: 32, salt: 0)", "Like random, but smooth over about `scale` cells."},
    {"height", "height(x, z)", "HEIGHT at a column of the world."},
    {"biome", "biome(x, z)", "BIOME at a column of the world."},
    {"near", "near(structure, distance)", "Whether a candidate of it that passes its COND is that close."},
    {"claimed", "claimed(xs, zs)", "Whether the engine has something of its own on that ground."},
    {"tagged", "tagged(tag, ...)", "Whether the zone being drawn has one of these tags."},
    {"bounds", "bounds(piece)", "Its box, as three ranges."},
    {"marker", "marker(kind, key: value, ...)", "A marker for a feature to put."},
    {0}};

const builtin_spec builtin_names[] = {
    {"POS", "POS", "The y of the structure's origin."},
    {"HEIGHT", "HEIGHT, [HEIGHT]", "The first cell above the ground at the origin. In brackets: in the cell's own column, as a local y."},
    {"SEA", "SEA, [SEA]", "The first cell above the sea. In brackets: as a local y."},
    {"SURFACE", "SURFACE, [SURFACE]", "The higher of HEIGHT and SEA. In brackets: in the cell's own column, as a local y."},
    {"LOWEST", "LOWEST", "The least HEIGHT over the footprint."},
    {"HIGHEST", "HIGHEST", "The greatest HEIGHT over the footprint."},
    {"SLOPE", "SLOPE", "HIGHEST less LOWEST."},
    {"BIOME", "BIOME", "The biome's name at the origin."},
    {"X", "X, [X]", "The origin's x in the world. In brackets: the cell's."},
    {"Z", "Z, [Z]", "The origin's z in the world. In brackets: the cell's."},
    {"DEPTH", "DEPTH", "In a layout, a room's joins from the start."},
    {"PARENT", "PARENT", "In a layout, the piece that a room docks on."},
    {"KEEP", "KEEP", "Leaves the cell as it is."},
    {"FLOOD", "FLOOD", "Water below sea level, and air from there up."},
    {"true", "true", "Holds."},
    {"false", "false", "Does not hold."},
    {"none", "none", "No piece, block or value."},
    {"north", "north", "The side towards -z."},
    {"east", "east", "The side towards +x."},
    {"south", "south", "The side towards +z."},
    {"west", "west", "The side towards -x."},
    {"up", "up", "The side towards +y."},
    {"down", "down", "The side towards -y."},
    {0}};
// clang-format on

verb_id find_verb(const char *name) {
    verb_id id = 0;
    while (id < VERB_COUNT && strcmp(verbs[id].name, name) != 0)
        id++;
    return id;
}

bool is_verb(const node *statement, verb_id id) {
    return statement->kind == NODE_VERB && !strcmp(statement->text, verbs[id].name);
}

const option_spec *find_option(const option_spec *options, const char *name) {
    while (options->name && strcmp(options->name, name) != 0)
        options++;
    return options->name ? options : NULL;
}

const builtin_spec *find_builtin(const builtin_spec *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table : NULL;
}

bool next_word(const char **cursor, const char **word, size_t *length) {
    if (!*cursor || !**cursor)
        return false;
    *word = *cursor;
    *length = strcspn(*word, " ");
    *cursor += *length + ((*word)[*length] == ' ');
    return true;
}

int word_number(const char *words, const char *word) {
    const char *each;
    size_t length;
    for (int number = 0; next_word(&words, &each, &length); number++) {
        if (!strncmp(each, word, length) && !word[length])
            return number;
    }
    return -1;
}
