/* Text output: a line for each written cell, by y, z, x, and then for each marker. */
#ifndef SCENE_LISTING_H
#define SCENE_LISTING_H

#include "compiler/scene/sorter.h"
#include "compiler/scene/sweep.h"

typedef struct {
    const stvm_contents *contents;
    sorter rows, markers;
} listing;

listing listing_new(const stvm_contents *contents);
cell_sink listing_sink(listing *lines);
/* Stops early if the stream fails, which its owner must check. */
bool listing_write(listing *lines, FILE *out, stvm_error *error);
void listing_free(listing *lines);

#endif
