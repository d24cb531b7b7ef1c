/* The biome tags that Minecraft 1.21 has built in. */
#ifndef FORMATS_BIOMES_H
#define FORMATS_BIOMES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name; /* without `minecraft:` */
    const char *tag;  /* its one "is_" tag, but for is_overworld and is_deep_ocean; or "" */
} vanilla_biome;

/* Land comes first. */
extern const vanilla_biome vanilla_biomes[];
extern const size_t vanilla_biome_count;

bool biome_has_tag(const vanilla_biome *biome, const char *tag);

#endif
