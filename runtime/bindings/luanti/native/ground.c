/* Flat's ground is a formula. That of v7 is found by descending from above the mountains. */
#include "runtime/bindings/luanti/native/ground.h"

#include <math.h>
#include <stddef.h>

static const float RIVER_WIDTH = 0.2F, MAP_LIMIT = 32767;
static const float ROUNDING = 1e-4F, WORTHWHILE_FALL = 8;

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float smaller(float a, float b) {
    return a < b ? a : b;
}

static int32_t to_level(float value) {
    return (int32_t)smaller(larger(value, -MAP_LIMIT), MAP_LIMIT);
}

static void flat_tops(const flat_settings *flat, const patch *at, int32_t *tops) {
    float terrain[PATCH_AREA] = {0};
    if (flat->hills || flat->lakes)
        noise_2d(&flat->terrain, at, NULL, terrain);
    for (int32_t i = 0; i < at->width * at->depth; i++) {
        tops[i] = flat->ground_level;
        if (flat->lakes && terrain[i] < flat->lake_threshold)
            tops[i] -= to_level((flat->lake_threshold - terrain[i]) * flat->lake_steepness);
        else if (flat->hills && terrain[i] > flat->hill_threshold)
            tops[i] += to_level((terrain[i] - flat->hill_threshold) * flat->hill_steepness);
    }
}

static void v7_base_tops(const v7_settings *v7, const patch *at, int32_t *tops) {
    float persistence[PATCH_AREA], base[PATCH_AREA], alt[PATCH_AREA], select[PATCH_AREA];
    noise_2d(&v7->terrain_persist, at, NULL, persistence);
    noise_2d(&v7->terrain_base, at, persistence, base);
    noise_2d(&v7->terrain_alt, at, persistence, alt);
    noise_2d(&v7->height_select, at, NULL, select);
    for (int32_t i = 0; i < at->width * at->depth; i++) {
        float share = smaller(larger(select[i], 0), 1);
        tops[i] = to_level(alt[i] > base[i] ? alt[i] : base[i] * share + alt[i] * (1 - share));
    }
}

/* The search for the tops of a patch's columns. */
typedef struct {
    const mapgen *of;
    int32_t count;
    int32_t *tops;              /* of the base terrain, until a column is settled */
    float ceiling[PATCH_AREA];  /* no stone of a mountain is higher; -INFINITY once settled */
    float thinning[PATCH_AREA]; /* what the mountains' density loses with each node of height */
    float river[PATCH_AREA];    /* how far inside a river's banks; below 0 outside them */
    noise_shaft mountain, ridge;
} descent;

/* Lowers the ceilings of the columns with no mountain at y. Fine octaves are looked at only if
 * the coarse ones leave a doubt. */
static void lower_ceilings(descent *down, int32_t y) {
    const v7_settings *v7 = &down->of->v7;
    float density[PATCH_AREA], rise[PATCH_AREA], span = MAP_LIMIT, spare, level = (float)y;
    for (int32_t i = 0; i < down->count; i++) {
        rise[i] = down->thinning[i];
        density[i] = v7->mountain.offset - (float)(y - v7->mount_zero_level) * rise[i];
    }
    for (int next = 0;;) {
        if (next < v7->mountain.octaves)
            span = smaller(span, noise_add_octave(&down->mountain, next++, y, density, rise));
        spare = down->mountain.spare[next];
        int doubts = 0;
        for (int32_t i = 0; i < down->count; i++)
            doubts += (density[i] + spare + WORTHWHILE_FALL * larger(rise[i], 0) >= 0) &
                      (down->ceiling[i] > level - WORTHWHILE_FALL);
        if (!doubts || next == v7->mountain.octaves)
            break;
    }
    for (int32_t i = 0; i < down->count; i++) {
        float gap = -(density[i] + spare);
        float fall = smaller((gap - ROUNDING) / larger(rise[i], ROUNDING), span + 1);
        float clear = level - (float)(int32_t)larger(fall, 1);
        down->ceiling[i] = smaller(down->ceiling[i], gap > 0 ? clear : level);
    }
}

static bool may_be_mountain(const descent *down, int32_t y) {
    int count = 0;
    for (int32_t i = 0; i < down->count; i++)
        count += (down->ceiling[i] >= (float)y) & (down->tops[i] < y);
    return count;
}

static void find_ridges(descent *down, int32_t y, float *ridge) {
    float rise[PATCH_AREA];
    for (int32_t i = 0; i < down->count; i++) {
        ridge[i] = down->of->v7.ridge.offset;
        rise[i] = 0;
    }
    for (int octave = 0; y > down->of->water_level && octave < down->of->v7.ridge.octaves; octave++)
        noise_add_octave(&down->ridge, octave, y, ridge, rise);
}

static bool is_river_channel(const descent *down, int column, int32_t y, float ridge) {
    float altitude = (float)(y - down->of->water_level);
    return ridge * larger(altitude, 0) / 7 + down->river[column] * ((altitude + 17) / 2.5F) >= 0.6F;
}

/* Settles what it can of the open columns, and lists the others anew. Gives the next y to try. */
static int32_t settle(descent *down, int32_t y, uint8_t *open, int32_t *open_count) {
    float ridge[PATCH_AREA];
    bool has_ridges = false;
    int32_t kept = 0, next = INT32_MIN;
    for (int32_t i = 0; i < *open_count; i++) {
        int column = open[i];
        int32_t ceiling = to_level(down->ceiling[column]), base = down->tops[column];
        int32_t top = ceiling > base ? ceiling : base;
        bool settled = top >= y || (top == base && down->river[column] < 0);
        top = top < y ? top : y;
        if (settled && down->river[column] >= 0) {
            if (!has_ridges)
                find_ridges(down, y, ridge);
            has_ridges = true;
            settled = !is_river_channel(down, column, y, ridge[column]);
            top -= !settled;
        }
        if (settled) {
            down->tops[column] = top;
            down->ceiling[column] = -INFINITY;
        } else {
            open[kept++] = (uint8_t)column;
            next = top > next ? top : next;
        }
    }
    *open_count = kept;
    return next;
}

/* Gives a y above which there is no mountain. */
static int32_t prepare_mountains(descent *down, const patch *at) {
    const v7_settings *v7 = &down->of->v7;
    float heights[PATCH_AREA];
    noise_2d(&v7->mount_height, at, NULL, heights);
    noise_shaft_open(&down->mountain, &v7->mountain, at);
    float densest = v7->mountain.offset + down->mountain.spare[0], peak = -MAP_LIMIT;
    for (int32_t i = 0; i < down->count; i++) {
        down->thinning[i] = 1 / larger(heights[i], 1);
        down->ceiling[i] = MAP_LIMIT;
        peak = larger(peak, densest * larger(heights[i], 1));
    }
    return v7->mount_zero_level + to_level(peak) + 1;
}

static void prepare_rivers(descent *down, const patch *at) {
    const v7_settings *v7 = &down->of->v7;
    bool any = false;
    noise_2d(&v7->ridge_uwater, at, NULL, down->river);
    for (int32_t i = 0; i < down->count; i++) {
        down->river[i] = RIVER_WIDTH - fabsf(down->river[i]) * 2;
        any |= down->river[i] >= 0;
    }
    if (any)
        noise_shaft_open(&down->ridge, &v7->ridge, at);
}

static void v7_tops(const mapgen *of, const patch *at, int32_t *tops) {
    descent down;
    uint8_t open[PATCH_AREA];
    int32_t open_count = at->width * at->depth;
    down.of = of;
    down.tops = tops;
    down.count = open_count;
    for (int32_t i = 0; i < down.count; i++) {
        open[i] = (uint8_t)i;
        down.ceiling[i] = -INFINITY;
        down.river[i] = -1;
    }
    v7_base_tops(&of->v7, at, tops);
    int32_t y = of->v7.mountains ? prepare_mountains(&down, at) : INT32_MIN;
    for (int32_t i = 0; i < down.count; i++)
        y = tops[i] > y ? tops[i] : y;
    if (of->v7.ridges)
        prepare_rivers(&down, at);
    for (; open_count; y = settle(&down, y, open, &open_count)) {
        if (of->v7.mountains && may_be_mountain(&down, y))
            lower_ceilings(&down, y);
    }
}

/* Patches are cut at multiples of their side, so that none crosses a mapchunk's border. */
static int32_t patch_length(int32_t from, int32_t end) {
    int32_t cut = (from | (PATCH_SIDE - 1)) + 1;
    return (cut < end ? cut : end) - from;
}

void ground_heights(const mapgen *of, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                    int32_t *out) {
    patch at = {.chunk_size = of->chunk_size};
    for (at.z = z0; at.z < z0 + depth; at.z += at.depth) {
        at.depth = patch_length(at.z, z0 + depth);
        for (at.x = x0; at.x < x0 + width; at.x += at.width) {
            at.width = patch_length(at.x, x0 + width);
            int32_t tops[PATCH_AREA];
            if (of->kind == MAPGEN_V7)
                v7_tops(of, &at, tops);
            else
                flat_tops(&of->flat, &at, tops);
            for (int32_t z = 0; z < at.depth; z++) {
                for (int32_t x = 0; x < at.width; x++)
                    out[(at.z - z0 + z) * width + at.x - x0 + x] = tops[z * at.width + x] + 1;
            }
        }
    }
}
