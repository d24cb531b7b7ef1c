/* Seeds, terrains, areas and picture options. */
#include "compiler/cli/run_options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "compiler/cli/output_formats.h"

static bool read_seed(const char **text, uint64_t *seed, bool *negative) {
    if (**text == '-' || **text == '+') {
        int64_t value = 0;
        bool valid = read_integer(text, &value);
        *seed = (uint64_t)value;
        *negative = value < 0;
        return valid;
    }
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    errno = 0;
    *seed = strtoull(*text, &end, 10);
    *text = end;
    *negative = false;
    return !errno;
}

static bool read_seed_range(const char *text, seed_range *seeds) {
    uint64_t last;
    bool last_negative;
    if (!read_seed(&text, &seeds->first, &seeds->is_signed) || strncmp(text, "..", 2) != 0)
        return false;
    text += 2;
    if (!read_seed(&text, &last, &last_negative) || *text)
        return false;
    seeds->more = last - seeds->first;
    if (seeds->is_signed == last_negative)
        return seeds->first <= last;
    return seeds->is_signed && last <= INT64_MAX;
}

seed_range read_seeds(command_line *line) {
    seed_range seeds = {0};
    const char *range = option_text(line, "--seeds"), *one = option_text(line, "--seed"),
               *rest = one;
    if (range && one)
        usage_error(line, "give --seed or --seeds, not both");
    else if (range && !read_seed_range(range, &seeds))
        usage_error(line, "--seeds takes A..B, two 64-bit integers in order, not '%s'", range);
    else if (one && (!read_seed(&rest, &seeds.first, &seeds.is_signed) || *rest))
        usage_error(line, "--seed takes a 64-bit integer, not '%s'", one);
    return seeds;
}

seed_text print_seed(const seed_range *seeds, uint64_t seed) {
    seed_text text;
    if (seeds->is_signed)
        snprintf(text.digits, sizeof text.digits, "%" PRId64, (int64_t)seed);
    else
        snprintf(text.digits, sizeof text.digits, "%" PRIu64, seed);
    return text;
}

static void read_terrain_kind(command_line *line, terrain *ground) {
    const char *name = option_text(line, "--terrain");
    if (!name || !strcmp(name, "hills"))
        return;
    bool flat = !strncmp(name, "flat:", 5);
    const char *rest = flat ? name + 5 : name;
    int64_t height;
    if (has_extension(name, ".png")) {
        ground->kind = TERRAIN_IMAGE;
    } else if (flat && read_integer(&rest, &height) && !*rest && height >= -STVM_MAX_Y &&
               height <= STVM_MAX_Y) {
        ground->kind = TERRAIN_FLAT;
        ground->flat_height = (int32_t)height;
    } else {
        usage_error(line, "--terrain takes hills, flat:H (H from %d to %d) or FILE.png, not '%s'",
                    -STVM_MAX_Y, STVM_MAX_Y, name);
    }
}

terrain read_terrain(command_line *line) {
    terrain ground = terrain_default();
    read_terrain_kind(line, &ground);
    ground.sea_level = option_integer(line, "--sea", ground.sea_level, -STVM_MAX_Y, STVM_MAX_Y);
    ground.biome = option_text(line, "--biome");
    const char *limits = option_text(line, "--world-y");
    int64_t y[2] = {ground.min_y, ground.max_y};
    option_integers(line, "--world-y", limits && strchr(limits, ',') ? "," : "..", 2, -STVM_MAX_Y,
                    STVM_MAX_Y, y);
    if (y[0] > y[1])
        usage_error(line, "--world-y takes the lowest y first, not '%s'", limits);
    ground.min_y = y[0];
    ground.max_y = y[1];
    return ground;
}

stvm_box read_area(command_line *line) {
    int64_t at[4];
    if (!option_integers(line, "--area", ",", 4, -STVM_MAX_COORDINATE, STVM_MAX_COORDINATE, at))
        return EMPTY_BOX;
    return box_around(box_of_cell((int32_t[]){at[0], 0, at[1]}),
                      box_of_cell((int32_t[]){at[2], 0, at[3]}));
}

double read_scale(command_line *line) {
    const char *text = option_text(line, "--scale");
    if (!text)
        return 0;
    char *end;
    double scale = strtod(text, &end);
    if (*end || !(scale >= 0.05 && scale <= 256))
        usage_error(line, "--scale takes pixels to a block, from 0.05 to 256, not '%s'", text);
    return scale;
}

picture_options read_picture_options(command_line *line, int32_t origin_y) {
    bool cut = option_given(line, "--cut"), slice = option_given(line, "--slice");
    if (cut && slice)
        usage_error(line, "give --cut or --slice, not both");
    return (picture_options){
        .from_above = option_choice(line, "--view") == 1,
        .angle = option_integer(line, "--angle", 0, -360, 360),
        .no_terrain = option_given(line, "--no-terrain"),
        .has_cut = cut || slice,
        .cut = (slice ? origin_y : 0) +
               option_integer(line, slice ? "--slice" : "--cut", 0, -STVM_MAX_Y, STVM_MAX_Y),
        .scale = read_scale(line),
    };
}
