/* Reads the options that the commands which run a program share. Mistakes go to the line's status.
 */
#ifndef CLI_RUN_OPTIONS_H
#define CLI_RUN_OPTIONS_H

#include "compiler/cli/command_line.h"
#include "compiler/preview/picture.h"

/* Seeds from `first` to `first + more`. A seed and the same less 2^64 are one seed. */
typedef struct {
    uint64_t first, more;
    bool is_signed; /* it was typed with a minus, and is printed so */
} seed_range;

typedef struct {
    char digits[24];
} seed_text;

/* From --seeds, else --seed. */
seed_range read_seeds(command_line *line);
seed_text print_seed(const seed_range *seeds, uint64_t seed);

/* All but the seed, and an image's pixels: for that the kind is TERRAIN_IMAGE. */
terrain read_terrain(command_line *line);
/* Columns from --area, at y = 0; empty without it. */
stvm_box read_area(command_line *line);
/* 0 without --scale. */
double read_scale(command_line *line);
/* --slice is a cut above the origin of an instance, which is at `origin_y`. */
picture_options read_picture_options(command_line *line, int32_t origin_y);

#endif
