/* Flat's ground is a formula. That of v7 is found by descending from above the mountains. */
#include "runtime/bindings/luanti/native/ground.h"

#include <math.h>
#include <stddef.h>

#include "runtime/base/geometry.h"

static const float RIVER_WIDTH = 0.2F, MAP_LIMIT = 32767;
static const float ROUNDING = 1e-4F, WORTHWHILE_FALL = 8;

/* Below any level. */
enum {
    SETTLED = -(1 << 20)
};

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float smaller(float a, float b) {
    return a < b ? a : b;
}

static int32_t to_level(float value) {
    return (int32_t)smaller(larger(value, -MAP_LIMIT), MAP_LIMIT);
}

static void flat_tops(flat_settings *flat, const patch *at, int32_t *tops) {
    float terrain[PATCH_AREA] = {0};
    if (flat->hills || flat->lakes)
        noise_2d(&flat->terrain, at, NULL, terrain);
    for (int32_t i = 0; i < PATCH_AREA; i++) {
        tops[i] = flat->ground_level;
        if (flat->lakes && terrain[i] < flat->lake_threshold)
            tops[i] -= to_level((flat->lake_threshold - terrain[i]) * flat->lake_steepness);
        else if (flat->hills && terrain[i] > flat->hill_threshold)
            tops[i] += to_level((terrain[i] - flat->hill_threshold) * flat->hill_steepness);
    }
}

static void v7_base_tops(v7_settings *v7, const patch *at, int32_t *tops) {
    float persistence[PATCH_AREA], base[PATCH_AREA], alt[PATCH_AREA], select[PATCH_AREA];
    noise_2d(&v7->terrain_persist, at, NULL, persistence);
    noise_2d(&v7->terrain_base, at, persistence, base);
    noise_2d(&v7->terrain_alt, at, persistence, alt);
    noise_2d(&v7->height_select, at, NULL, select);
    for (int32_t i = 0; i < PATCH_AREA; i++) {
        float share = smaller(larger(select[i], 0), 1);
        tops[i] = to_level(alt[i] > base[i] ? alt[i] : base[i] * share + alt[i] * (1 - share));
    }
}

/* The search for the tops of a patch's columns. Levels are floats, which vectorise best. */
typedef struct {
    mapgen *of;
    float base[PATCH_AREA];     /* the top of the base terrain */
    float ceiling[PATCH_AREA];  /* no stone of a mountain is higher */
    float top[PATCH_AREA];      /* SETTLED until it is */
    float thinning[PATCH_AREA]; /* what the mountains' density loses with each node of height */
    float river[PATCH_AREA];    /* how far inside a river's banks; below 0 outside them */
    bool has_river;
    noise_shaft mountain, ridge;
} descent;

/* Lowers the ceilings of the columns with no mountain at y. Fine octaves are looked at only if
 * the coarse ones leave a doubt. */
static void lower_ceilings(descent *down, int32_t y) {
    const v7_settings *v7 = &down->of->v7;
    float density[PATCH_AREA], rise[PATCH_AREA], span = MAP_LIMIT, spare, level = (float)y;
    for (int32_t i = 0; i < PATCH_AREA; i++) {
        rise[i] = down->thinning[i];
        density[i] = v7->mountain.offset - (float)(y - v7->mount_zero_level) * rise[i];
    }
    for (int next = 0;;) {
        if (next < v7->mountain.octaves)
            span = smaller(span, noise_add_octave(&down->mountain, next++, y, density, rise));
        spare = down->mountain.spare[next];
        int doubts = 0;
        for (int32_t i = 0; i < PATCH_AREA; i++)
            doubts += (density[i] + spare + WORTHWHILE_FALL * larger(rise[i], 0) >= 0) &
                      (down->ceiling[i] > level - WORTHWHILE_FALL);
        if (!doubts || next == v7->mountain.octaves)
            break;
    }
    for (int32_t i = 0; i < PATCH_AREA; i++) {
        float gap = -(density[i] + spare);
        float fall = smaller((gap - ROUNDING) / larger(rise[i], ROUNDING), span + 1);
        float clear = level - (float)(int32_t)larger(fall, 1);
        down->ceiling[i] = smaller(down->ceiling[i], gap > 0 ? clear : level);
    }
}

static bool may_be_mountain(const descent *down, float level) {
    int count = 0;
    for (int i = 0; i < PATCH_AREA; i++)
        count += (down->ceiling[i] == level) & (down->base[i] < level);
    return count;
}

/* Takes the stone at y from the columns in which a river's channel has none. */
static void carve_channels(descent *down, int32_t y) {
    const noise *ridges = &down->of->v7.ridge;
    float ridge[PATCH_AREA], rise[PATCH_AREA] = {0}, level = (float)y;
    float altitude = (float)(y - down->of->water_level);
    for (int i = 0; i < PATCH_AREA; i++)
        ridge[i] = ridges->offset;
    for (int octave = 0; altitude > 0 && octave < ridges->octaves; octave++)
        noise_add_octave(&down->ridge, octave, y, ridge, rise);
    for (int i = 0; i < PATCH_AREA; i++) {
        float channel =
            ridge[i] * larger(altitude, 0) / 7 + down->river[i] * ((altitude + 17) / 2.5F);
        float limit = (down->river[i] >= 0) & (channel >= 0.6F) ? level - 1 : level;
        down->ceiling[i] = smaller(down->ceiling[i], limit);
        down->base[i] = smaller(down->base[i], limit);
    }
}

/* A column with stone at y has its top. Gives the next y at which another may, or SETTLED. */
static int32_t settle(descent *down, int32_t y) {
    /* One loop would have branches, and not be vectorised. */
    float stone[PATCH_AREA], limit[PATCH_AREA];
    for (int i = 0; i < PATCH_AREA; i++)
        stone[i] = larger(down->ceiling[i], down->base[i]);
    for (int i = 0; i < PATCH_AREA; i++) {
        bool open = (stone[i] < (float)y) & ((stone[i] > down->base[i]) | (down->river[i] >= 0));
        limit[i] = open ? -SETTLED : SETTLED;
    }
    int32_t next = SETTLED;
    for (int i = 0; i < PATCH_AREA; i++) {
        down->top[i] = larger(down->top[i], smaller(stone[i], -limit[i]));
        down->ceiling[i] = smaller(down->ceiling[i], limit[i]);
        down->base[i] = smaller(down->base[i], limit[i]);
        next = max32(next, (int32_t)smaller(stone[i], limit[i]));
    }
    return next;
}

static void prepare_mountains(descent *down, const patch *at) {
    v7_settings *v7 = &down->of->v7;
    float heights[PATCH_AREA];
    noise_2d(&v7->mount_height, at, NULL, heights);
    noise_shaft_open(&down->mountain, &v7->mountain, at);
    float densest = v7->mountain.offset + down->mountain.spare[0];
    for (int i = 0; i < PATCH_AREA; i++) {
        down->thinning[i] = 1 / larger(heights[i], 1);
        down->ceiling[i] =
            (float)(v7->mount_zero_level + to_level(densest * larger(heights[i], 1)) + 1);
    }
}

static void prepare_rivers(descent *down, const patch *at) {
    v7_settings *v7 = &down->of->v7;
    int count = 0;
    noise_2d(&v7->ridge_uwater, at, NULL, down->river);
    for (int i = 0; i < PATCH_AREA; i++) {
        down->river[i] = RIVER_WIDTH - fabsf(down->river[i]) * 2;
        count += down->river[i] >= 0;
    }
    down->has_river = count;
    if (down->has_river)
        noise_shaft_open(&down->ridge, &v7->ridge, at);
}

static void v7_tops(mapgen *of, const patch *at, int32_t *tops) {
    descent down;
    down.of = of;
    down.has_river = false;
    v7_base_tops(&of->v7, at, tops);
    for (int i = 0; i < PATCH_AREA; i++) {
        down.base[i] = (float)tops[i];
        down.ceiling[i] = down.top[i] = SETTLED;
        down.river[i] = -1;
    }
    if (of->v7.mountains)
        prepare_mountains(&down, at);
    if (of->v7.ridges)
        prepare_rivers(&down, at);
    for (int32_t y = -SETTLED; (y = settle(&down, y)) != SETTLED;) {
        if (may_be_mountain(&down, (float)y))
            lower_ceilings(&down, y);
        if (down.has_river)
            carve_channels(&down, y);
    }
    for (int i = 0; i < PATCH_AREA; i++)
        tops[i] = (int32_t)down.top[i];
}

static const int32_t *tops_of(mapgen *of, const patch *at) {
    if (of->last.chunk_size && of->last.x == at->x && of->last.z == at->z)
        return of->last_tops;
    if (of->kind == MAPGEN_V7)
        v7_tops(of, at, of->last_tops);
    else
        flat_tops(&of->flat, at, of->last_tops);
    of->last = *at;
    return of->last_tops;
}

void ground_heights(mapgen *of, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                    int32_t *out) {
    stvm_box columns = {{x0, 0, z0}, {x0 + width - 1, 0, z0 + depth - 1}}, part;
    FOR_SQUARES (part, columns, PATCH_SIDE) {
        patch at = {part.min[0] & -PATCH_SIDE, part.min[2] & -PATCH_SIDE, of->chunk_size};
        const int32_t *tops = tops_of(of, &at);
        FOR_COLUMNS (x, z, part)
            out[column_index(&columns, x, z)] = tops[(z - at.z) * PATCH_SIDE + x - at.x] + 1;
    }
}
