/* The boxes of each shape. They are given for a block that faces north, and then turned. */
#include "compiler/preview/shapes.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/blocks/states.h"
#include "compiler/support/sides.h"

enum {
    WOOD = 0x7a5a32,
    IRON = 0x3b3f48,
    SILVER = 0xd0d0d0,
    STEM = 0x4f8a35,
    LINEN = 0xeeeeea
};

typedef struct {
    block_text portable, native;
    block_shape shape;
    /* For the boxes that are added next. */
    int turns;
    bool upside_down;
    uint32_t color;
    box_finish finish;
} builder;

/* "" when the block does not have it. */
static const char *state(const builder *b, const char *key) {
    const char *value = block_text_get(&b->portable, key);
    if (!value)
        value = block_text_get(&b->native, key);
    return value ? value : "";
}

static bool is(const builder *b, const char *key, const char *value) {
    return !strcmp(state(b, key), value);
}

static bool named(const builder *b, const char *part) {
    return strstr(b->portable.name, part);
}

/* Quarter turns from north, or -1 if the text names no side. */
static int turns_to(const char *side) {
    for (int turns = 0; turns < 4; turns++)
        if (strstr(side, side_name(turns)))
            return turns;
    return -1;
}

/* Walls say "low", "tall" or "none" where fences say "true" or "false". */
static bool links(const builder *b, int side) {
    const char *value = state(b, side_name(side));
    return *value && strcmp(value, "false") != 0 && strcmp(value, "none") != 0;
}

static bool has_links(const builder *b) {
    return links(b, 0) || links(b, 1) || links(b, 2) || links(b, 3);
}

static void add_painted(builder *b, uint32_t color, int x0, int y0, int z0, int x1, int y1,
                        int z1) {
    shape_box box = {{x0, y0, z0}, {x1, y1, z1}, b->finish, color};
    if (b->upside_down) {
        box.min[1] = SHAPE_UNITS - y1;
        box.max[1] = SHAPE_UNITS - y0;
    }
    for (int turn = 0; turn < b->turns; turn++) {
        shape_box before = box;
        box.min[0] = SHAPE_UNITS - before.max[2];
        box.max[0] = SHAPE_UNITS - before.min[2];
        box.min[2] = before.min[0];
        box.max[2] = before.max[0];
    }
    b->shape.boxes[b->shape.count++] = box;
}

static void add(builder *b, int x0, int y0, int z0, int x1, int y1, int z1) {
    add_painted(b, b->color, x0, y0, z0, x1, y1, z1);
}

static void build_cube(builder *b) {
    if (named(b, "GLOWSTONE") || named(b, "LANTERN") || (named(b, "LAMP") && is(b, "lit", "true")))
        b->finish = FINISH_GLOWING;
    add(b, 0, 0, 0, 16, 16, 16);
    b->shape.cube = true;
}

static void build_liquid(builder *b) {
    b->finish = named(b, "LAVA") ? FINISH_GLOWING : FINISH_WATER;
    build_cube(b);
}

static void build_glass(builder *b) {
    b->finish = FINISH_GLASS;
    build_cube(b);
}

static void build_stairs(builder *b) {
    const char *corner = state(b, "shape");
    int left = strstr(corner, "left") ? 0 : 8;
    b->upside_down = is(b, "half", "top");
    add(b, 0, 0, 0, 16, 8, 16);
    if (strstr(corner, "outer"))
        add(b, left, 8, 0, left + 8, 16, 8);
    else
        add(b, 0, 8, 0, 16, 16, 8);
    if (strstr(corner, "inner"))
        add(b, left, 8, 8, left + 8, 16, 16);
}

static void build_slab(builder *b) {
    b->upside_down = is(b, "type", "top");
    if (is(b, "type", "double"))
        build_cube(b);
    else
        add(b, 0, 0, 0, 16, 8, 16);
}

/* From the middle to each linked side. */
static void add_arms(builder *b, int half_width, int y0, int y1) {
    for (b->turns = 0; b->turns < 4; b->turns++)
        if (links(b, b->turns))
            add(b, 8 - half_width, y0, 0, 8 + half_width, y1, 8);
    b->turns = 0;
}

static void build_fence(builder *b) {
    add(b, 6, 0, 6, 10, 16, 10);
    add_arms(b, 1, 6, 9);
    add_arms(b, 1, 12, 15);
}

static void build_wall(builder *b) {
    add(b, 4, 0, 4, 12, 16, 12);
    add_arms(b, 3, 0, 14);
}

static void build_pane(builder *b) {
    if (!named(b, "BARS")) {
        b->finish = FINISH_GLASS;
        add(b, 7, 0, 7, 9, 16, 9);
        add_arms(b, 1, 0, 16);
        return;
    }
    add(b, 7, 0, 7, 9, 16, 9);
    add_arms(b, 1, 12, 14);
    for (b->turns = 0; b->turns < 4; b->turns++)
        if (links(b, b->turns))
            add(b, 7, 0, 2, 9, 16, 4);
}

static void build_gate(builder *b) {
    add(b, 0, 5, 7, 2, 16, 9);
    add(b, 14, 5, 7, 16, 16, 9);
    for (int y = 6; y <= 12; y += 6)
        if (is(b, "open", "true")) {
            add(b, 0, y, 1, 2, y + 3, 7);
            add(b, 14, y, 1, 16, y + 3, 7);
        } else {
            add(b, 2, y, 7, 14, y + 3, 9);
        }
    if (!is(b, "open", "true"))
        add(b, 6, 9, 7, 10, 12, 9);
}

static void build_door(builder *b) {
    if (is(b, "open", "true"))
        b->turns += is(b, "hinge", "right") ? 3 : 1;
    if (!is(b, "half", "upper")) {
        add(b, 0, 0, 13, 16, 16, 16);
        return;
    }
    add(b, 0, 0, 13, 16, 5, 16);
    add(b, 0, 13, 13, 16, 16, 16);
    add(b, 0, 5, 13, 3, 13, 16);
    add(b, 7, 5, 13, 9, 13, 16);
    add(b, 13, 5, 13, 16, 13, 16);
}

static void build_trapdoor(builder *b) {
    b->upside_down = is(b, "half", "top");
    if (is(b, "open", "true"))
        add(b, 0, 0, 13, 16, 16, 16);
    else
        add(b, 0, 0, 0, 16, 3, 16);
}

static void build_torch(builder *b) {
    bool on_wall = turns_to(state(b, "facing")) >= 0;
    int y = on_wall ? 3 : 0, z = on_wall ? 12 : 7;
    add_painted(b, WOOD, 7, y, z, 9, y + 8, z + 2);
    if (on_wall)
        add_painted(b, WOOD, 7, y, 14, 9, y + 3, 16);
    b->finish = named(b, "LEVER") ? FINISH_MATTE : FINISH_GLOWING;
    add(b, 6, y + 8, z - 1, 10, y + 12, z + 3);
}

static void build_ladder(builder *b) {
    add(b, 2, 0, 14, 4, 16, 16);
    add(b, 12, 0, 14, 14, 16, 16);
    for (int y = 1; y < 16; y += 4)
        add(b, 4, y, 14, 12, y + 2, 15);
}

static void add_strands(builder *b) {
    add(b, 1, 0, 0, 5, 16, 1);
    add(b, 6, 5, 0, 10, 16, 1);
    add(b, 11, 2, 0, 15, 14, 1);
}

static void build_vine(builder *b) {
    if (!has_links(b)) {
        b->turns += 2;
        add_strands(b);
        return;
    }
    for (b->turns = 0; b->turns < 4; b->turns++)
        if (links(b, b->turns))
            add_strands(b);
}

static void build_plant(builder *b) {
    int red = (int)(b->color >> 16), green = (int)(b->color >> 8 & 255);
    bool bushy = (green > red && green < 200) || named(b, "BUSH") || named(b, "WHEAT");
    if (named(b, "COBWEB")) {
        b->finish = FINISH_GLASS;
        add(b, 1, 1, 7, 15, 15, 8);
        add(b, 7, 1, 1, 8, 15, 15);
    } else if (bushy || named(b, "FIRE")) {
        b->finish = named(b, "FIRE") ? FINISH_GLOWING : FINISH_MATTE;
        add(b, 7, 0, 7, 9, 13, 9);
        add(b, 3, 0, 4, 5, 9, 6);
        add(b, 11, 0, 3, 13, 7, 5);
        add(b, 4, 0, 11, 6, 6, 13);
        add(b, 11, 0, 10, 13, 10, 12);
    } else {
        add_painted(b, named(b, "MUSHROOM") ? LINEN : STEM, 7, 0, 7, 9, 7, 9);
        add(b, 5, 7, 5, 11, 11, 11);
    }
}

static void build_carpet(builder *b) {
    add(b, 0, 0, 0, 16, 1, 16);
}

/* From the edge to the middle, starting at height y and changing by `rise` halfway. */
static void add_half_track(builder *b, int y, int rise) {
    for (int z = 0; z < 8; z += 4, y += rise) {
        add(b, 1, y, z + 1, 15, y + 1, z + 3);
        add_painted(b, SILVER, 3, y, z, 5, y + 2, z + 4);
        add_painted(b, SILVER, 11, y, z, 13, y + 2, z + 4);
    }
}

static void build_rail(builder *b) {
    const char *course = turns_to(state(b, "shape")) < 0 ? "north_south" : state(b, "shape");
    if (strstr(course, "ascending")) {
        b->turns = turns_to(course);
        add_half_track(b, 13, -4);
        b->turns += 2;
        add_half_track(b, 1, 4);
        return;
    }
    for (b->turns = 0; b->turns < 4 && b->shape.count < MAX_SHAPE_BOXES; b->turns++)
        if (strstr(course, side_name(b->turns)))
            add_half_track(b, 0, 0);
}

static void build_chest(builder *b) {
    int west = is(b, "type", "right") ? 0 : 1, east = is(b, "type", "left") ? 16 : 15;
    add(b, west, 0, 1, east, 9, 15);
    add_painted(b, IRON, west, 9, 1, east, 10, 15);
    add(b, west, 10, 1, east, 14, 15);
    if (named(b, "CHEST"))
        add_painted(b, SILVER, 7, 7, 0, 9, 11, 1);
}

static void build_lantern(builder *b) {
    bool hanging = is(b, "hanging", "true");
    int y = hanging ? 2 : 0;
    if (named(b, "LANTERN")) {
        add_painted(b, IRON, 6, y + 7, 6, 10, y + 9, 10);
        b->finish = FINISH_GLOWING;
    }
    add(b, 5, y, 5, 11, y + 7, 11);
    b->finish = FINISH_MATTE;
    if (hanging)
        add_painted(b, IRON, 7, y + 9, 7, 9, 16, 9);
}

static void build_bed(builder *b) {
    int pillow = is(b, "part", "head") ? 7 : 0;
    add_painted(b, WOOD, 0, 0, 0, 16, 4, 16);
    add(b, 0, 4, pillow, 16, 9, 16);
    if (pillow)
        add_painted(b, LINEN, 0, 4, 0, 16, 9, pillow);
}

static void build_sign(builder *b) {
    if (*state(b, "facing")) {
        add(b, 0, 4, 14, 16, 12, 16);
        return;
    }
    b->turns = (int)((strtoul(state(b, "rotation"), NULL, 10) + 2) / 4 % 4);
    add_painted(b, WOOD, 7, 0, 7, 9, 8, 9);
    add(b, 0, 8, 7, 16, 16, 9);
}

static void build_post(builder *b) {
    if (is(b, "axis", "x"))
        b->turns = 1;
    if (is(b, "axis", "x") || is(b, "axis", "z") || turns_to(state(b, "facing")) >= 0)
        add(b, 6, 6, 0, 10, 10, 16);
    else
        add(b, 6, 0, 6, 10, 16, 10);
}

static const struct {
    const char *name;
    void (*build)(builder *b);
} builders[] = {
    {"liquid", build_liquid}, {"glass", build_glass},   {"stairs", build_stairs},
    {"slab", build_slab},     {"fence", build_fence},   {"wall", build_wall},
    {"pane", build_pane},     {"gate", build_gate},     {"door", build_door},
    {"torch", build_torch},   {"ladder", build_ladder}, {"trapdoor", build_trapdoor},
    {"vine", build_vine},     {"plant", build_plant},   {"carpet", build_carpet},
    {"rail", build_rail},     {"chest", build_chest},   {"lantern", build_lantern},
    {"bed", build_bed},       {"sign", build_sign},     {"post", build_post},
};

static block_text parse_or_blank(arena *pool, const char *text) {
    block_text parsed;
    return block_text_parse(pool, text, &parsed) ? (block_text){.name = ""} : parsed;
}

block_shape shape_of_block(const stvm_block *block) {
    if (!strcmp(block->shape, "none"))
        return (block_shape){0};
    arena pool = {0};
    builder b = {.portable = parse_or_blank(&pool, block->portable),
                 .native = parse_or_blank(&pool, block->name),
                 .color = block->color};
    int turns = turns_to(state(&b, "facing"));
    b.turns = turns < 0 ? 0 : turns;
    void (*build)(builder *) = build_cube;
    for (size_t i = 0; i < COUNT_OF(builders); i++)
        if (!strcmp(block->shape, builders[i].name))
            build = builders[i].build;
    build(&b);
    arena_free(&pool);
    return b.shape;
}
