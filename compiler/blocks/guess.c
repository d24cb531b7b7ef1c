/* Guesses the portable block that a native one resembles. A name usually gives a form (stairs,
 * leaves, wool) and a variety of it (spruce, mossy, red); failing a form, a material. In each table
 * the first row that fits wins. */
#include "compiler/blocks/guess.h"

#include <stdbool.h>
#include <string.h>

#include "compiler/support/memory.h"

/* Patterns are separated by spaces, and any may fit. Each is looked for in the name, where `_`
 * stands for any break between words, or either end. */
typedef struct {
    const char *patterns;
    const char *block;
} resemblance;

// clang-format off
#define WOODS(form) \
    {"dark_oak darkwood darktree _mangrove_", "DARK_OAK_" form}, \
    {"spruce _pine_", "PINE_" form}, {"birch _aspen_ _bamboo_ _pale_", "BIRCH_" form}, \
    {"jungle _cherry_", "JUNGLE_" form}, {"acacia", "ACACIA_" form}

#define STONES(form) \
    {"mossy", "MOSSY_COBBLE_" form}, {"nether", "NETHER_BRICK_" form}, \
    {"deepslate blackstone obsidian", "DEEPSLATE_BRICK_" form}, {"cobble", "COBBLE_" form}, \
    {"red_sandstone redsandstone _desert_", "RED_SANDSTONE_" form}, \
    {"sandstone _end_", "SANDSTONE_" form}, {"stone_brick stonebrick", "STONE_BRICK_" form}, \
    {"brick granite", "BRICK_" form}

#define COLORS(form) \
    {"light_gray light_grey _silver_", "LIGHT_GRAY_" form}, {"light_blue", "LIGHT_BLUE_" form}, \
    {"_gray_ _grey_", "GRAY_" form}, {"_black_", "BLACK_" form}, {"_brown_", "BROWN_" form}, \
    {"_red_", "RED_" form}, {"_orange_", "ORANGE_" form}, {"_yellow_", "YELLOW_" form}, \
    {"_lime_", "LIME_" form}, {"_green_", "GREEN_" form}, {"_cyan_", "CYAN_" form}, \
    {"_blue_", "BLUE_" form}, {"_purple_ _violet_", "PURPLE_" form}, \
    {"_magenta_", "MAGENTA_" form}, {"_pink_", "PINK_" form}, {"_white_", "WHITE_" form}
// clang-format on

/* A list of rows that ends with its default. */
#define VARIETIES(fallback, ...) ((const resemblance[]){__VA_ARGS__, {NULL, fallback}})
#define ONLY(block) ((const resemblance[]){{NULL, block}})
#define METAL "_iron_ _steel_ _copper_"
#define CUT(form)                                                                                  \
    VARIETIES("STONE_" form, WOODS(form), {"_oak_ wood plank crimson warped", "OAK_" form},        \
              {"quartz diorite _silver_ snow", "QUARTZ_" form}, STONES(form))

static const struct {
    const char *patterns;
    const resemblance *varieties;
} forms[] = {
    {"_air_ _hidden_ _mark_", ONLY("AIR")},
    {"_potted_ _pot_ _bottle_", ONLY("FLOWER_POT")},
    {"_stairs_ _stair_", CUT("STAIRS")},
    {"_slab_ _slab2_ _slab3_ _slab4_", CUT("SLAB")},
    {"trapdoor", VARIETIES("OAK_TRAPDOOR", {METAL, "IRON_TRAPDOOR"}, WOODS("TRAPDOOR"))},
    {"_door_", VARIETIES("OAK_DOOR", {METAL, "IRON_DOOR"}, WOODS("DOOR"))},
    {"_gate_", VARIETIES("OAK_FENCE_GATE", WOODS("FENCE_GATE"))},
    {"_fence_", VARIETIES("OAK_FENCE", {"nether", "NETHER_BRICK_FENCE"}, WOODS("FENCE"))},
    {"_pane_", ONLY("GLASS_PANE")},
    {"_bars_ _bar_", ONLY("IRON_BARS")},
    {"_torch_", VARIETIES("TORCH", {"redstone", "REDSTONE_TORCH"}, {"_soul_", "SOUL_TORCH"})},
    {"_sign_ _banner_", VARIETIES("SIGN", {"_wall_", "WALL_SIGN"})},
    {"_skull_ _head_", VARIETIES("SKULL", {"piston", "OAK_PLANKS"})},
    {"_fan_ _bud_ _cluster_ _pickle_ _dripleaf_ _pointed_", ONLY("TALL_GRASS")},
    {"_wall_ _walls_", VARIETIES("COBBLE_WALL", STONES("WALL"))},
    {"_button_ _lever_ _hook_", ONLY("LEVER")},
    {"_plate_ _repeater_ _comparator_", ONLY("PRESSURE_PLATE")},
    {"_carpet_", VARIETIES("WHITE_CARPET", {"_moss_", "GREEN_CARPET"}, COLORS("CARPET"))},
    {"_bed_", ONLY("BED")},
    {"_candle_ post_light", ONLY("LANTERN")},
    {"_ore_ _stone_with_",
     VARIETIES("IRON_ORE", {"coal", "COAL_ORE"}, {"gold", "GOLD_ORE"}, {"copper", "COPPER_ORE"},
               {"diamond lapis", "DIAMOND_ORE"}, {"emerald", "EMERALD_ORE"})},
    {"sapling _propagule_", VARIETIES("OAK_SAPLING", WOODS("SAPLING"))},
    {"leaves _needles_", VARIETIES("OAK_LEAVES", WOODS("LEAVES"))},
    {"_wool_", VARIETIES("WHITE_WOOL", COLORS("WOOL"))},
    {"_glass_", VARIETIES("GLASS", COLORS("STAINED_GLASS"))},
    {"_concrete_ _shulker_", VARIETIES("WHITE_CONCRETE", COLORS("CONCRETE"))},
    {"_terracotta_ hardened_clay", VARIETIES("TERRACOTTA", COLORS("CONCRETE"))},
    {"_log_ _log2_ tree_ _hyphae_ crimson_stem warped_stem", VARIETIES("OAK_LOG", WOODS("LOG"))},
    {"_planks_ wood_", VARIETIES("OAK_PLANKS", {"ladder", "LADDER"}, WOODS("PLANKS"))},
    {"brick", VARIETIES("BRICKS", {"mossy", "MOSSY_STONE_BRICKS"}, {"nether", "NETHER_BRICKS"},
                        {"deepslate blackstone obsidian", "DEEPSLATE_BRICKS"},
                        {"sandstone _end_", "CUT_SANDSTONE"}, {"prismarine", "PRISMARINE"},
                        {"quartz", "QUARTZ_BLOCK"}, {"cracked", "CRACKED_STONE_BRICKS"},
                        {"stone _tuff_", "STONE_BRICKS"})},
};

static const resemblance materials[] = {
    {"_cauldron_ _hopper_ _composter_", "CAULDRON"},
    {"_water_", "WATER"},
    {"_lava_", "LAVA"},
    {"_ladder_ _scaffolding_", "LADDER"},
    {"_vine_ _vines_ _lichen_ _vein_ _ivy_", "VINE"},
    {"rail_", "RAIL"},
    {"command_block structure_block _jigsaw_ _purpur_", "PURPLE_CONCRETE"},
    {"_chain_ _rod_", "CHAIN"},
    {"_chest_", "CHEST"},
    {"_anvil_ _grindstone_ stonecutter _lectern_ _stand_", "ANVIL"},
    {"furnace _smoker_ _dispenser_ _dropper_ _observer_ _piston_", "FURNACE"},
    {"shelf", "BOOKSHELF"},
    {"_table_ _loom_ _jukebox_ note _barrel_", "CRAFTING_TABLE"},
    {"spawner _vault_", "SPAWNER"},
    {"web_", "COBWEB"},
    {"campfire", "CAMPFIRE"},
    {"coral_block", "PRISMARINE"},
    {"_coral_ _blossom_ butterfly firefly", "TALL_GRASS"},
    {"_fire_ _flame_", "FIRE"},
    {"lamp glowstone shroomlight froglight _beacon_ sealantern sea_lantern", "GLOWSTONE"},
    {"_lantern_ _light_", "LANTERN"},
    {"_grass_block_ _with_grass_ _mycelium_", "GRASS"},
    {"_path_", "DIRT_PATH"},
    {"_soil_ _farmland_", "FARMLAND"},
    {"_with_snow_ snowblock _snow_block_ _powder_snow_", "SNOW_BLOCK"},
    {"_dirt_ _podzol_ _mud_ _permafrost_", "DIRT"},
    {"mushroom_block mushroom_stem _wart_block_", "TERRACOTTA"},
    {"mushroom _fungus_", "BROWN_MUSHROOM"},
    {"lily_pad waterlily _petals_", "LILY_PAD"},
    {"flower _rose_ _tulip_ _orchid_ _bluet_ _lilac_ _peony_ _lily_ _dandelion_", "POPPY"},
    {"_wheat_ _carrot _potato _beetroot _cotton_ _crop_", "WHEAT"},
    {"_sand_with_", "SAND"},
    {"kelp_block _moss_", "MOSS_BLOCK"},
    {"grass _fern_ bush_ _shrub_ _roots_ _sprouts_ _stem_ _kelp_ _plant_ _reeds_ _seedling_ "
     "_azalea_ _cocoa_",
     "TALL_GRASS"},
    {"pumpkin", "PUMPKIN"},
    {"_snow_", "SNOW"},
    {"_ice_", "ICE"},
    {"_hay_ _straw_", "HAY_BLOCK"},
    {"_bone_ _bones_", "BONE_BLOCK"},
    {"deepslate blackstone _basalt_ _sculk_", "DEEPSLATE"},
    {"mossy", "MOSSY_COBBLE"},
    {"cobble", "COBBLE"},
    {"red_sandstone redsandstone", "RED_SANDSTONE"},
    {"sandstone _end_stone_", "SANDSTONE"},
    {"_sand_", "SAND"},
    {"_gravel_", "GRAVEL"},
    {"_clay_", "CLAY"},
    {"quartz _calcite_ _marble_", "QUARTZ_BLOCK"},
    {"prismarine", "PRISMARINE"},
    {"obsidian", "OBSIDIAN"},
    {"bedrock", "BEDROCK"},
    {"nether _magma_ _nylium_ _redstone_", "NETHERRACK"},
    {"granite", "GRANITE"},
    {"diorite", "DIORITE"},
    {"_gold", "GOLD_BLOCK"},
    {"_copper _bronze", "COPPER_BLOCK"},
    {"_iron _steel _tin", "IRON_BLOCK"},
    {"stone andesite _tuff_ _rock_", "STONE"},
    {NULL, NULL},
};

static bool fits(const char *words, const char *patterns) {
    while (*patterns) {
        size_t length = strcspn(patterns, " ");
        for (const char *at = strchr(words, *patterns); at; at = strchr(at + 1, *patterns))
            if (strncmp(at, patterns, length) == 0)
                return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

static const char *first_fit(const char *words, const resemblance *row) {
    while (row->patterns && !fits(words, row->patterns))
        row++;
    return row->block;
}

/* Spells the name as patterns expect, cut short if need be. */
static void spell_words(char *words, size_t size, const char *name) {
    size_t length = 0;
    words[length++] = '_';
    for (; *name && length < size - 2; name++)
        words[length++] = strchr(":/.-", *name) ? '_' : *name;
    words[length++] = '_';
    words[length] = '\0';
}

const char *guess_portable(const char *native_name) {
    char name[128];
    spell_words(name, sizeof name, native_name);

    /* A mod's name mostly misleads (stairs:slab_wood), but after these comes only a variety. */
    size_t mod_length = strcspn(native_name, ":");
    bool skips_mod = native_name[mod_length] && mod_length < sizeof name - 3 &&
                     !fits(name, "_wool_ _walls_ _flowers_");
    const char *words = skips_mod ? name + 1 + mod_length : name;

    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (fits(words, forms[i].patterns))
            return first_fit(words, forms[i].varieties);
    return first_fit(words, materials);
}
