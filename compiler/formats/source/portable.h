/* Finds blocks of the built-in library by their colour, and by Minecraft's names. */
#ifndef FORMATS_SOURCE_PORTABLE_H
#define FORMATS_SOURCE_PORTABLE_H

#include "compiler/formats/source/writer.h"

/* The name of the plain building block that looks most like the colour (0xRRGGBB). */
const char *nearest_portable(source_writer *out, uint32_t color);
/* The portable wall that the `minecraft` target gives this name; or NULL. */
const char *portable_wall(source_writer *out, const char *minecraft_name);

#endif
