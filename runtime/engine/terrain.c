/* Heights come from the engine in small square patches, and the recent ones are kept. */
#include "runtime/engine/terrain.h"

enum {
    PATCH_BITS = 3,
    PATCH_SIDE = 1 << PATCH_BITS,
    PATCHES_ACROSS = 32,
    LONE_COLUMNS = 2048
};

typedef struct {
    int32_t x, z;
    bool filled;
    int32_t heights[PATCH_SIDE * PATCH_SIDE];
} terrain_patch;

typedef struct {
    int32_t x, z, height;
    bool filled;
} lone_column;

typedef struct terrain_cache {
    terrain_patch patches[PATCHES_ACROSS * PATCHES_ACROSS];
    lone_column columns[LONE_COLUMNS];
} terrain_cache;

static int32_t in_world(int32_t coordinate) {
    return clamp32(coordinate, -STVM_MAX_COORDINATE - FAR_AWAY, STVM_MAX_COORDINATE + FAR_AWAY);
}

ALWAYS_INLINE void ask_heights(const stvm_options *options, int32_t x, int32_t z, int32_t side,
                               int32_t *out) {
    for (int32_t i = 0; i < side * side; i++)
        out[i] = options->sea_level;
    if (options->heights)
        options->heights(options->user, x, z, side, side, out);
    int32_t low = options->min_y, high = options->max_y + 1;
    for (int32_t i = 0; i < side * side; i++)
        out[i] = out[i] == STVM_UNKNOWN_HEIGHT ? out[i] : min32(max32(out[i], low), high);
}

static terrain_patch *patch_slot(const stvm_generator *generator, int32_t x, int32_t z) {
    return &generator->terrain->patches[(z >> PATCH_BITS & (PATCHES_ACROSS - 1)) * PATCHES_ACROSS +
                                        (x >> PATCH_BITS & (PATCHES_ACROSS - 1))];
}

static bool patch_holds(const terrain_patch *patch, int32_t x, int32_t z) {
    return patch->filled && patch->x == (x & -PATCH_SIDE) && patch->z == (z & -PATCH_SIDE);
}

/* The column's place in its patch. */
static const int32_t *cached_height(stvm_generator *generator, int32_t x, int32_t z) {

    terrain_patch *patch = patch_slot(generator, x, z);
    if (!patch_holds(patch, x, z)) {
        patch->x = x & -PATCH_SIDE;
        patch->z = z & -PATCH_SIDE;
        patch->filled = true;
        ask_heights(&generator->options, patch->x, patch->z, PATCH_SIDE, patch->heights);
    }
    return &patch->heights[(z - patch->z) * PATCH_SIDE + x - patch->x];
}

void terrain_heights(stvm_generator *generator, const stvm_box *columns, int32_t *out) {
    int32_t width = box_size(columns, AXIS_X);
    stvm_box part;
    FOR_SQUARES (part, *columns, PATCH_SIDE) {
        const int32_t *from = cached_height(generator, part.min[0], part.min[2]);
        int32_t *to = out + column_index(columns, part.min[0], part.min[2]);
        int32_t length = box_size(&part, AXIS_X);
        for (int32_t z = part.min[2]; z <= part.max[2]; z++, from += PATCH_SIDE, to += width) {
            for (int32_t i = 0; i < length; i++)
                to[i] = from[i];
        }
    }
}

int32_t terrain_height(stvm_generator *generator, int32_t x, int32_t z) {
    return *cached_height(generator, in_world(x), in_world(z));
}

int32_t terrain_lone_height(stvm_generator *generator, int32_t x, int32_t z) {
    if (patch_holds(patch_slot(generator, x, z), x, z))
        return terrain_height(generator, x, z);
    lone_column *column =
        &generator->terrain->columns[hash_below(cell_hash(0, x, 0, z), LONE_COLUMNS)];
    if (!column->filled || column->x != x || column->z != z) {
        *column = (lone_column){.x = x, .z = z, .filled = true};
        ask_heights(&generator->options, in_world(x), in_world(z), 1, &column->height);
    }
    return column->height;
}

int32_t terrain_biome(stvm_generator *generator, int32_t x, int32_t z) {
    const stvm_options *options = &generator->options;
    int32_t biome = STVM_OTHER_BIOME;
    if (options->biomes)
        options->biomes(options->user, in_world(x), in_world(z), 1, 1, &biome);
    return biome;
}

bool terrain_claimed(stvm_generator *generator, const stvm_box *box) {
    const stvm_options *options = &generator->options;
    return options->claimed && !box_is_empty(box) && options->claimed(options->user, box);
}

void terrain_forget(stvm_generator *generator) {
    for (int i = 0; i < PATCHES_ACROSS * PATCHES_ACROSS; i++)
        generator->terrain->patches[i].filled = false;
    for (int i = 0; i < LONE_COLUMNS; i++)
        generator->terrain->columns[i].filled = false;
}

terrain_cache *terrain_cache_new(heap *memory) {
    return heap_zeroed(memory, sizeof(terrain_cache));
}
