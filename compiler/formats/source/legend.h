/* Chooses a character for each block, so that layers read like a plan. */
#ifndef FORMATS_SOURCE_LEGEND_H
#define FORMATS_SOURCE_LEGEND_H

#include "compiler/formats/source/writer.h"

typedef struct {
    const char *value; /* as source */
    const char *name;  /* of the block, which suggests the character */
    uint32_t cell_count;
    char key[5];
} legend_entry;

/* Fills in the keys and writes the legend. It reorders the pointers. */
void put_legend(source_writer *out, legend_entry **entries, size_t count);

#endif
