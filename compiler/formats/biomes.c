/* The biome tags that Minecraft 1.21 has built in. */
#include "compiler/formats/biomes.h"

#include <string.h>

#include "compiler/support/memory.h"

const vanilla_biome vanilla_biomes[] = {
    {"plains", ""},
    {"sunflower_plains", ""},
    {"snowy_plains", ""},
    {"ice_spikes", ""},
    {"desert", ""},
    {"swamp", ""},
    {"mangrove_swamp", ""},
    {"stony_shore", ""},
    {"mushroom_fields", ""},
    {"dripstone_caves", ""},
    {"lush_caves", ""},
    {"deep_dark", ""},
    {"beach", "is_beach"},
    {"snowy_beach", "is_beach"},
    {"meadow", "is_mountain"},
    {"frozen_peaks", "is_mountain"},
    {"jagged_peaks", "is_mountain"},
    {"stony_peaks", "is_mountain"},
    {"snowy_slopes", "is_mountain"},
    {"cherry_grove", "is_mountain"},
    {"badlands", "is_badlands"},
    {"eroded_badlands", "is_badlands"},
    {"wooded_badlands", "is_badlands"},
    {"windswept_hills", "is_hill"},
    {"windswept_forest", "is_hill"},
    {"windswept_gravelly_hills", "is_hill"},
    {"taiga", "is_taiga"},
    {"snowy_taiga", "is_taiga"},
    {"old_growth_pine_taiga", "is_taiga"},
    {"old_growth_spruce_taiga", "is_taiga"},
    {"bamboo_jungle", "is_jungle"},
    {"jungle", "is_jungle"},
    {"sparse_jungle", "is_jungle"},
    {"forest", "is_forest"},
    {"flower_forest", "is_forest"},
    {"birch_forest", "is_forest"},
    {"old_growth_birch_forest", "is_forest"},
    {"dark_forest", "is_forest"},
    {"grove", "is_forest"},
    {"savanna", "is_savanna"},
    {"savanna_plateau", "is_savanna"},
    {"windswept_savanna", "is_savanna"},
    {"nether_wastes", "is_nether"},
    {"soul_sand_valley", "is_nether"},
    {"crimson_forest", "is_nether"},
    {"warped_forest", "is_nether"},
    {"basalt_deltas", "is_nether"},
    {"the_end", "is_end"},
    {"end_highlands", "is_end"},
    {"end_midlands", "is_end"},
    {"small_end_islands", "is_end"},
    {"end_barrens", "is_end"},
    {"ocean", "is_ocean"},
    {"cold_ocean", "is_ocean"},
    {"frozen_ocean", "is_ocean"},
    {"lukewarm_ocean", "is_ocean"},
    {"warm_ocean", "is_ocean"},
    {"deep_ocean", "is_ocean"},
    {"deep_cold_ocean", "is_ocean"},
    {"deep_frozen_ocean", "is_ocean"},
    {"deep_lukewarm_ocean", "is_ocean"},
    {"river", "is_river"},
    {"frozen_river", "is_river"},
};
const size_t vanilla_biome_count = COUNT_OF(vanilla_biomes);

bool biome_has_tag(const vanilla_biome *biome, const char *tag) {
    if (!strcmp(tag, "is_overworld"))
        return strcmp(biome->tag, "is_nether") != 0 && strcmp(biome->tag, "is_end") != 0;
    if (!strcmp(tag, "is_deep_ocean"))
        return !strcmp(biome->tag, "is_ocean") && !strncmp(biome->name, "deep_", 5);
    return *tag && !strcmp(biome->tag, tag);
}
