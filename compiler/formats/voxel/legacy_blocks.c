/* What each numeric block of Minecraft 1.12 became in 1.13. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/voxel/legacy.h"

/* A pattern is a name and its states, with spaces between them. Braces take the bits of a mask from
 * the data value: {4} as false or true, {7#} as a number, {3:a|b} as one of a list. A state that is
 * left with no value is absent. */
#define COLORS                                                                                     \
    "{15:white|orange|magenta|light_blue|yellow|lime|pink|gray|light_gray|cyan|purple|blue|brown|" \
    "green|red|black}"
#define WOODS "{7:oak|spruce|birch|jungle|acacia|dark_oak}"
#define DOOR                                                                                       \
    "facing={15:east|south|west|north|east|south|west|north|east|east|east|east} "                 \
    "half={8:lower|upper} "                                                                        \
    "hinge={15:right|right|right|right|right|right|right|right|left|right|left|right} open={4} "   \
    "powered={14:false|false|false|false|false|true}"
#define STAIRS "facing={3:east|west|south|north} half={4:bottom|top}"
#define GATE "facing={3:south|west|north|east} in_wall=false open={4} powered={8}"
#define BUTTON                                                                                     \
    "face={7:ceiling|wall|wall|wall|wall|floor} "                                                  \
    "facing={15:east|east|west|south|north|east|||south|east|west|south|north|south} powered={8}"
#define RAIL                                                                                       \
    "powered={8} "                                                                                 \
    "shape={7:north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_"      \
    "south}"
#define UNJOINED "east=false north=false south=false west=false"
#define SIX_WAYS "facing={7:down|up|north|south|west|east}"
#define FOUR_WAYS "facing={3:south|west|north|east}"
#define ON_WALL "facing={3:west|east|north|south}"
#define AXIS "axis={12:y|x|z}"
#define MUSHROOM                                                                                   \
    "down={12:false|false|false|true} "                                                            \
    "east={15:false|false|false|true|false|false|true|false|false|true|true||||true|true} "        \
    "north={15:false|true|true|true|false|false|false|false|false|false|true||||true|true} "       \
    "south={15:false|false|false|false|false|false|false|true|true|true|true||||true|true} "       \
    "up={15:false|true|true|true|true|true|true|true|true|true|false||||true|true} "               \
    "west={15:false|true|false|false|true|false|false|true|false|false|true||||true|true}"

typedef enum {
    PART,
    CUBE
} legacy_shape;

static const struct {
    uint16_t data_values; /* a bit for each that the block had */
    legacy_shape shape;
    const char *pattern;
} legacy_blocks[256] = {
    [0] = {0x1, PART, "air"},
    [1] =
        {0x7f, CUBE,
         "{7:stone|granite|polished_granite|diorite|polished_diorite|andesite|polished_andesite}"},
    [2] = {0x1, CUBE, "grass_block snowy=false"},
    [3] = {0x7, CUBE, "{3:dirt|coarse_dirt|podzol} snowy={2:|false}"},
    [4] = {0x1, CUBE, "cobblestone"},
    [5] = {0x3f, CUBE, WOODS "_planks"},
    [6] = {0x3f3f, PART, WOODS "_sapling stage={8#}"},
    [7] = {0x1, CUBE, "bedrock"},
    [8] = {0xffff, PART, "water level={15#}"},
    [9] = {0xffff, PART, "water level={15#}"},
    [10] = {0xffff, PART, "lava level={15#}"},
    [11] = {0xffff, PART, "lava level={15#}"},
    [12] = {0x3, CUBE, "{1:sand|red_sand}"},
    [13] = {0x1, CUBE, "gravel"},
    [14] = {0x1, CUBE, "gold_ore"},
    [15] = {0x1, CUBE, "iron_ore"},
    [16] = {0x1, CUBE, "coal_ore"},
    [17] =
        {0xffff, CUBE,
         "{15:oak_log|spruce_log|birch_log|jungle_log|oak_log|spruce_log|birch_log|jungle_log|oak_"
         "log|spruce_log|birch_log|jungle_log|oak_wood|spruce_wood|birch_wood|jungle_wood} " AXIS},
    [18] = {0xffff, PART, "{3:oak|spruce|birch|jungle}_leaves distance=1 persistent={4}"},
    [19] = {0x3, CUBE, "{1:sponge|wet_sponge}"},
    [20] = {0x1, CUBE, "glass"},
    [21] = {0x1, CUBE, "lapis_ore"},
    [22] = {0x1, CUBE, "lapis_block"},
    [23] = {0x3f3f, CUBE, "dispenser " SIX_WAYS " triggered={8}"},
    [24] = {0x7, CUBE, "{3:sandstone|chiseled_sandstone|cut_sandstone}"},
    [25] = {0x1, CUBE, "note_block"},
    [26] = {0xffff, PART, "red_bed " FOUR_WAYS " occupied={4} part={8:foot|head}"},
    [27] = {0x3f3f, PART, "powered_rail " RAIL},
    [28] = {0x3f3f, PART, "detector_rail " RAIL},
    [29] = {0x3f3f, PART, "sticky_piston extended={8} " SIX_WAYS},
    [30] = {0x1, PART, "cobweb"},
    [31] = {0x7, PART, "{3:dead_bush|grass|fern}"},
    [32] = {0x1, PART, "dead_bush"},
    [33] = {0x3f3f, PART, "piston extended={8} " SIX_WAYS},
    [34] = {0x3f3f, PART, "piston_head " SIX_WAYS " short=false type={8:normal|sticky}"},
    [35] = {0xffff, CUBE, COLORS "_wool"},
    [36] = {0x3f3f, PART, "moving_piston " SIX_WAYS " type={8:normal|sticky}"},
    [37] = {0x1, PART, "dandelion"},
    [38] = {0x1ff, PART,
            "{15:poppy|blue_orchid|allium|azure_bluet|red_tulip|orange_tulip|white_tulip|pink_"
            "tulip|oxeye_daisy}"},
    [39] = {0x1, PART, "brown_mushroom"},
    [40] = {0x1, PART, "red_mushroom"},
    [41] = {0x1, CUBE, "gold_block"},
    [42] = {0x1, CUBE, "iron_block"},
    [43] = {0xffff, CUBE,
            "{15:stone_slab|sandstone_slab|petrified_oak_slab|cobblestone_slab|brick_slab|stone_"
            "brick_slab|nether_brick_slab|quartz_slab|smooth_stone|smooth_sandstone|petrified_oak_"
            "slab|cobblestone_slab|brick_slab|stone_brick_slab|nether_brick_slab|smooth_quartz} "
            "type={15:double|double|double|double|double|double|double|double|||double|double|"
            "double|double|double}"},
    [44] = {0xffff, PART,
            "{7:stone|sandstone|petrified_oak|cobblestone|brick|stone_brick|nether_brick|quartz}_"
            "slab type={8:bottom|top}"},
    [45] = {0x1, CUBE, "bricks"},
    [46] = {0x3, CUBE, "tnt unstable={1}"},
    [47] = {0x1, CUBE, "bookshelf"},
    [48] = {0x1, CUBE, "mossy_cobblestone"},
    [49] = {0x1, CUBE, "obsidian"},
    [50] = {0x3e, PART,
            "{7:|wall_torch|wall_torch|wall_torch|wall_torch|torch} "
            "facing={7:|east|west|south|north}"},
    [51] = {0xffff, PART, "fire age={15#} " UNJOINED " up=false"},
    [52] = {0x1, CUBE, "spawner"},
    [53] = {0xff, PART, "oak_stairs " STAIRS " shape=outer_right"},
    [54] = {0x3c, PART, "chest " ON_WALL " type=single"},
    [55] = {0xffff, PART, "redstone_wire east=none north=none power={15#} south=none west=none"},
    [56] = {0x1, CUBE, "diamond_ore"},
    [57] = {0x1, CUBE, "diamond_block"},
    [58] = {0x1, CUBE, "crafting_table"},
    [59] = {0xff, PART, "wheat age={7#}"},
    [60] = {0xff, PART, "farmland moisture={7#}"},
    [61] = {0x3c, CUBE, "furnace " ON_WALL " lit=false"},
    [62] = {0x3c, CUBE, "furnace " ON_WALL " lit=true"},
    [63] = {0xffff, PART, "sign rotation={15#}"},
    [64] = {0xfff, PART, "oak_door " DOOR},
    [65] = {0x3c, PART, "ladder " ON_WALL},
    [66] = {0x3ff, PART,
            "rail "
            "shape={15:north_south|east_west|ascending_east|ascending_west|ascending_north|"
            "ascending_south|south_east|south_west|north_west|north_east}"},
    [67] = {0xff, PART, "cobblestone_stairs " STAIRS " shape=straight"},
    [68] = {0x3c, PART, "wall_sign " ON_WALL},
    [69] = {0xffff, PART,
            "lever face={7:ceiling|wall|wall|wall|wall|floor|floor|ceiling} "
            "facing={7:north|east|west|south|north|east|north|east} powered={8}"},
    [70] = {0x3, PART, "stone_pressure_plate powered={1}"},
    [71] = {0xfff, PART, "iron_door " DOOR},
    [72] = {0x3, PART, "oak_pressure_plate powered={1}"},
    [73] = {0x1, CUBE, "redstone_ore lit=false"},
    [74] = {0x1, CUBE, "redstone_ore lit=true"},
    [75] = {0x3e, PART,
            "{7:|redstone_wall|redstone_wall|redstone_wall|redstone_wall|redstone}_torch "
            "facing={7:|east|west|south|north} lit=false"},
    [76] = {0x3e, PART,
            "{7:|redstone_wall|redstone_wall|redstone_wall|redstone_wall|redstone}_torch "
            "facing={7:|east|west|south|north} lit=true"},
    [77] = {0x3f3f, PART, "stone_button " BUTTON},
    [78] = {0xff, PART, "snow layers={7:1|2|3|4|5|6|7|8}"},
    [79] = {0x1, CUBE, "ice"},
    [80] = {0x1, CUBE, "snow_block"},
    [81] = {0xffff, PART, "cactus age={15#}"},
    [82] = {0x1, CUBE, "clay"},
    [83] = {0xffff, PART, "sugar_cane age={15#}"},
    [84] = {0x3, CUBE, "jukebox has_record={1}"},
    [85] = {0x1, PART, "oak_fence " UNJOINED},
    [86] = {0xf, PART, "carved_pumpkin " FOUR_WAYS},
    [87] = {0x1, CUBE, "netherrack"},
    [88] = {0x1, PART, "soul_sand"},
    [89] = {0x1, CUBE, "glowstone"},
    [90] = {0x6, PART, "nether_portal axis={1:z|x}"},
    [91] = {0xf, PART, "jack_o_lantern " FOUR_WAYS},
    [92] = {0x7f, PART, "cake bites={7#}"},
    [93] = {0xffff, PART, "repeater delay={12:1|2|3|4} " FOUR_WAYS " locked=false powered=false"},
    [94] = {0xffff, PART, "repeater delay={12:1|2|3|4} " FOUR_WAYS " locked=false powered=true"},
    [95] = {0xffff, CUBE, COLORS "_stained_glass"},
    [96] =
        {0xffff, PART,
         "oak_trapdoor facing={3:north|south|west|east} half={8:bottom|top} open={4} powered={4}"},
    [97] = {0x3f, CUBE,
            "{7:infested_stone|infested_cobblestone|infested_stone_bricks|infested_mossy_stone_"
            "bricks|infested_cracked_stone_bricks|infested_chiseled_stone_bricks}"},
    [98] = {0xf, CUBE, "{3:stone|mossy_stone|cracked_stone|chiseled_stone}_bricks"},
    [99] = {0xc7ff, CUBE,
            "{15:brown_mushroom_block|brown_mushroom_block|brown_mushroom_block|brown_mushroom_"
            "block|brown_mushroom_block|brown_mushroom_block|brown_mushroom_block|brown_mushroom_"
            "block|brown_mushroom_block|brown_mushroom_block|mushroom_stem||||brown_mushroom_block|"
            "mushroom_stem} " MUSHROOM},
    [100] =
        {0xc7ff, CUBE,
         "{15:red_mushroom_block|red_mushroom_block|red_mushroom_block|red_mushroom_block|red_"
         "mushroom_block|red_mushroom_block|red_mushroom_block|red_mushroom_block|red_mushroom_"
         "block|red_mushroom_block|mushroom_stem||||red_mushroom_block|mushroom_stem} " MUSHROOM},
    [101] = {0x1, PART, "iron_bars " UNJOINED},
    [102] = {0x1, PART, "glass_pane " UNJOINED},
    [103] = {0x1, PART, "melon"},
    [104] = {0xff, PART, "pumpkin_stem age={7#}"},
    [105] = {0xff, PART, "melon_stem age={7#}"},
    [106] = {0xffff, PART, "vine east={8} north={4} south={1} up=false west={2}"},
    [107] = {0xffff, PART, "oak_fence_gate " GATE},
    [108] = {0xff, PART, "brick_stairs " STAIRS " shape=straight"},
    [109] = {0xff, PART, "stone_brick_stairs " STAIRS " shape=straight"},
    [110] = {0x1, CUBE, "mycelium snowy=false"},
    [111] = {0x1, PART, "lily_pad"},
    [112] = {0x1, CUBE, "nether_bricks"},
    [113] = {0x1, PART, "nether_brick_fence " UNJOINED},
    [114] = {0xff, PART, "nether_brick_stairs " STAIRS " shape=straight"},
    [115] = {0xf, PART, "nether_wart age={3#}"},
    [116] = {0x1, PART, "enchanting_table"},
    [117] = {0xff, PART, "brewing_stand has_bottle_0={1} has_bottle_1={2} has_bottle_2={4}"},
    [118] = {0xf, PART, "cauldron level={3#}"},
    [119] = {0x1, PART, "end_portal"},
    [120] = {0xff, PART, "end_portal_frame eye={4} " FOUR_WAYS},
    [121] = {0x1, CUBE, "end_stone"},
    [122] = {0x1, PART, "dragon_egg"},
    [123] = {0x1, CUBE, "redstone_lamp lit=false"},
    [124] = {0x1, CUBE, "redstone_lamp lit=true"},
    [125] = {0x3f, CUBE, WOODS "_slab type=double"},
    [126] = {0x3f3f, PART, WOODS "_slab type={8:bottom|top}"},
    [127] = {0xfff, PART, "cocoa age={12#} " FOUR_WAYS},
    [128] = {0xff, PART, "sandstone_stairs " STAIRS " shape=straight"},
    [129] = {0x1, CUBE, "emerald_ore"},
    [130] = {0x3c, PART, "ender_chest " ON_WALL},
    [131] = {0xffff, PART, "tripwire_hook attached={4} " FOUR_WAYS " powered={8}"},
    [132] = {0x3333, PART,
             "tripwire attached={4} disarmed={8} east=false north=false powered={1} south=false "
             "west=false"},
    [133] = {0x1, CUBE, "emerald_block"},
    [134] = {0xff, PART, "spruce_stairs " STAIRS " shape=straight"},
    [135] = {0xff, PART, "birch_stairs " STAIRS " shape=straight"},
    [136] = {0xff, PART, "jungle_stairs " STAIRS " shape=straight"},
    [137] = {0x3f3f, CUBE, "command_block conditional={8} " SIX_WAYS},
    [138] = {0x1, CUBE, "beacon"},
    [139] = {0x3, PART, "{1:cobblestone|mossy_cobblestone}_wall " UNJOINED " up=false"},
    [140] = {0xffff, PART,
             "{15:flower_pot|potted_poppy|potted_dandelion|potted_oak_sapling|potted_spruce_"
             "sapling|potted_birch_sapling|potted_jungle_sapling|potted_red_mushroom|potted_brown_"
             "mushroom|potted_cactus|potted_dead_bush|potted_fern|potted_acacia_sapling|potted_"
             "dark_oak_sapling|potted_blue_orchid|potted_allium}"},
    [141] = {0xff, PART, "carrots age={7#}"},
    [142] = {0xff, PART, "potatoes age={7#}"},
    [143] = {0x3f3f, PART, "oak_button " BUTTON},
    [144] = {0x3f3f, PART,
             "{6:skeleton|skeleton_wall|skeleton_wall}_skull facing={7:||north|south|west|east} "
             "rotation={15:0|4|||||||8|12}"},
    [145] = {0xfff, PART, "{12:anvil|chipped_anvil|damaged_anvil} " FOUR_WAYS},
    [146] = {0x3c, PART, "trapped_chest " ON_WALL " type=single"},
    [147] = {0xffff, PART, "light_weighted_pressure_plate power={15#}"},
    [148] = {0xffff, PART, "heavy_weighted_pressure_plate power={15#}"},
    [149] = {0xffff, PART, "comparator " FOUR_WAYS " mode={4:compare|subtract} powered=false"},
    [150] = {0xffff, PART, "comparator " FOUR_WAYS " mode={4:compare|subtract} powered=true"},
    [151] = {0xffff, PART, "daylight_detector inverted=false power={15#}"},
    [152] = {0x1, CUBE, "redstone_block"},
    [153] = {0x1, CUBE, "nether_quartz_ore"},
    [154] = {0x3d3d, PART, "hopper enabled={8:true|false} facing={7:down||north|south|west|east}"},
    [155] = {0x45f, CUBE,
             "{7:quartz_block|chiseled_quartz_block|quartz_pillar|quartz_pillar|quartz_pillar||"
             "quartz_pillar} axis={15:||y|x|z||x||||z}"},
    [156] = {0xff, PART, "quartz_stairs " STAIRS " shape=straight"},
    [157] = {0x3f3f, PART, "activator_rail " RAIL},
    [158] = {0x3f3f, CUBE, "dropper " SIX_WAYS " triggered={8}"},
    [159] = {0xffff, CUBE, COLORS "_terracotta"},
    [160] = {0xffff, PART, COLORS "_stained_glass_pane " UNJOINED},
    [161] = {0x3333, PART, "{1:acacia|dark_oak}_leaves distance=1 persistent={4}"},
    [162] = {0x3333, CUBE,
             "{15:acacia_log|dark_oak_log|||acacia_log|dark_oak_log|||acacia_log|dark_oak_log|||"
             "acacia_wood|dark_oak_wood} " AXIS},
    [163] = {0xff, PART, "acacia_stairs " STAIRS " shape=straight"},
    [164] = {0xff, PART, "dark_oak_stairs " STAIRS " shape=straight"},
    [165] = {0x1, CUBE, "slime_block"},
    [166] = {0x1, PART, "barrier"},
    [167] = {0xffff, PART,
             "iron_trapdoor facing={3:north|south|west|east} half={8:bottom|top} open={4}"},
    [168] = {0x7, CUBE, "{3:prismarine|prismarine_bricks|dark_prismarine}"},
    [169] = {0x1, CUBE, "sea_lantern"},
    [170] = {0x111, CUBE, "hay_block " AXIS},
    [171] = {0xffff, PART, COLORS "_carpet"},
    [172] = {0x1, CUBE, "terracotta"},
    [173] = {0x1, CUBE, "coal_block"},
    [174] = {0x1, CUBE, "packed_ice"},
    [175] = {0x3f3f, PART,
             "{7:sunflower|lilac|tall_grass|large_fern|rose_bush|peony} half={8:lower|upper}"},
    [176] = {0xffff, PART, "white_banner rotation={15#}"},
    [177] = {0x3c, PART, "white_wall_banner " ON_WALL},
    [178] = {0xffff, PART, "daylight_detector inverted=true power={15#}"},
    [179] = {0x7, CUBE, "{3:red|chiseled_red|cut_red}_sandstone"},
    [180] = {0xff, PART, "red_sandstone_stairs " STAIRS " shape=straight"},
    [181] = {0x101, CUBE, "{8:red_sandstone_slab|smooth_red_sandstone} type={8:double}"},
    [182] = {0x101, PART, "red_sandstone_slab type={8:bottom|top}"},
    [183] = {0xffff, PART, "spruce_fence_gate " GATE},
    [184] = {0xffff, PART, "birch_fence_gate " GATE},
    [185] = {0xffff, PART, "jungle_fence_gate " GATE},
    [186] = {0xffff, PART, "dark_oak_fence_gate " GATE},
    [187] = {0xffff, PART, "acacia_fence_gate " GATE},
    [188] = {0x1, PART, "spruce_fence " UNJOINED},
    [189] = {0x1, PART, "birch_fence " UNJOINED},
    [190] = {0x1, PART, "jungle_fence " UNJOINED},
    [191] = {0x1, PART, "dark_oak_fence " UNJOINED},
    [192] = {0x1, PART, "acacia_fence " UNJOINED},
    [193] = {0xfff, PART, "spruce_door " DOOR},
    [194] = {0xfff, PART, "birch_door " DOOR},
    [195] = {0xfff, PART, "jungle_door " DOOR},
    [196] = {0xfff, PART, "acacia_door " DOOR},
    [197] = {0xfff, PART, "dark_oak_door " DOOR},
    [198] = {0x3f, PART, "end_rod " SIX_WAYS},
    [199] = {0x1, PART, "chorus_plant down=false " UNJOINED " up=false"},
    [200] = {0x3f, PART, "chorus_flower age={7#}"},
    [201] = {0x1, CUBE, "purpur_block"},
    [202] = {0x111, CUBE, "purpur_pillar " AXIS},
    [203] = {0xff, PART, "purpur_stairs " STAIRS " shape=straight"},
    [204] = {0x1, CUBE, "purpur_slab type=double"},
    [205] = {0x101, PART, "purpur_slab type={8:bottom|top}"},
    [206] = {0x1, CUBE, "end_stone_bricks"},
    [207] = {0xf, PART, "beetroots age={3#}"},
    [208] = {0x1, PART, "grass_path"},
    [209] = {0x1, PART, "end_gateway"},
    [210] = {0x3f3f, CUBE, "repeating_command_block conditional={8} " SIX_WAYS},
    [211] = {0x3f3f, CUBE, "chain_command_block conditional={8} " SIX_WAYS},
    [212] = {0xf, CUBE, "frosted_ice age={3#}"},
    [213] = {0x1, CUBE, "magma_block"},
    [214] = {0x1, CUBE, "nether_wart_block"},
    [215] = {0x1, CUBE, "red_nether_bricks"},
    [216] = {0x111, CUBE, "bone_block " AXIS},
    [217] = {0x1, PART, "structure_void"},
    [218] = {0x3f3f, CUBE, "observer " SIX_WAYS " powered={8}"},
    [219] = {0x3f, PART, "white_shulker_box " SIX_WAYS},
    [220] = {0x3f, PART, "orange_shulker_box " SIX_WAYS},
    [221] = {0x3f, PART, "magenta_shulker_box " SIX_WAYS},
    [222] = {0x3f, PART, "light_blue_shulker_box " SIX_WAYS},
    [223] = {0x3f, PART, "yellow_shulker_box " SIX_WAYS},
    [224] = {0x3f, PART, "lime_shulker_box " SIX_WAYS},
    [225] = {0x3f, PART, "pink_shulker_box " SIX_WAYS},
    [226] = {0x3f, PART, "gray_shulker_box " SIX_WAYS},
    [227] = {0x3f, PART, "light_gray_shulker_box " SIX_WAYS},
    [228] = {0x3f, PART, "cyan_shulker_box " SIX_WAYS},
    [229] = {0x3f, PART, "purple_shulker_box " SIX_WAYS},
    [230] = {0x3f, PART, "blue_shulker_box " SIX_WAYS},
    [231] = {0x3f, PART, "brown_shulker_box " SIX_WAYS},
    [232] = {0x3f, PART, "green_shulker_box " SIX_WAYS},
    [233] = {0x3f, PART, "red_shulker_box " SIX_WAYS},
    [234] = {0x3f, PART, "black_shulker_box " SIX_WAYS},
    [235] = {0xf, CUBE, "white_glazed_terracotta " FOUR_WAYS},
    [236] = {0xf, CUBE, "orange_glazed_terracotta " FOUR_WAYS},
    [237] = {0xf, CUBE, "magenta_glazed_terracotta " FOUR_WAYS},
    [238] = {0xf, CUBE, "light_blue_glazed_terracotta " FOUR_WAYS},
    [239] = {0xf, CUBE, "yellow_glazed_terracotta " FOUR_WAYS},
    [240] = {0xf, CUBE, "lime_glazed_terracotta " FOUR_WAYS},
    [241] = {0xf, CUBE, "pink_glazed_terracotta " FOUR_WAYS},
    [242] = {0xf, CUBE, "gray_glazed_terracotta " FOUR_WAYS},
    [243] = {0xf, CUBE, "light_gray_glazed_terracotta " FOUR_WAYS},
    [244] = {0xf, CUBE, "cyan_glazed_terracotta " FOUR_WAYS},
    [245] = {0xf, CUBE, "purple_glazed_terracotta " FOUR_WAYS},
    [246] = {0xf, CUBE, "blue_glazed_terracotta " FOUR_WAYS},
    [247] = {0xf, CUBE, "brown_glazed_terracotta " FOUR_WAYS},
    [248] = {0xf, CUBE, "green_glazed_terracotta " FOUR_WAYS},
    [249] = {0xf, CUBE, "red_glazed_terracotta " FOUR_WAYS},
    [250] = {0xf, CUBE, "black_glazed_terracotta " FOUR_WAYS},
    [251] = {0xffff, CUBE, COLORS "_concrete"},
    [252] = {0xffff, CUBE, COLORS "_concrete_powder"},
    [255] = {0xf, CUBE, "structure_block mode={3:save|load|corner|data}"},
};

/* Expands from after an opening brace to after the closing one. */
static const char *expand_field(buffer *out, const char *pattern, unsigned data) {
    char *at;
    unsigned mask = strtoul(pattern, &at, 10), value = (data & mask) >> __builtin_ctz(mask);
    if (*at == '}') {
        buffer_text(out, value ? "true" : "false");
    } else if (*at == '#') {
        buffer_format(out, "%u", value);
    } else {
        for (; value && *at != '}'; value--)
            at += 1 + strcspn(at + 1, "|}");
        if (*at != '}')
            buffer_append(out, at + 1, strcspn(at + 1, "|}"));
    }
    return strchr(at, '}') + 1;
}

bool legacy_block_name(buffer *out, unsigned id, unsigned data) {
    if (id >= COUNT_OF(legacy_blocks) || !legacy_blocks[id].pattern)
        return false;
    if (!(legacy_blocks[id].data_values >> data & 1))
        data = __builtin_ctz(legacy_blocks[id].data_values);
    buffer_text(out, "minecraft:");
    const char *separator = "[";
    for (const char *at = legacy_blocks[id].pattern; *at; at += *at == ' ') {
        size_t start = out->count;
        while (*at && *at != ' ') {
            if (*at == '{')
                at = expand_field(out, at + 1, data);
            else
                buffer_append(out, at++, 1);
        }
        if (out->items[out->count - 1] == '=')
            out->count = start;
        else
            buffer_text(out, separator);
        separator = ",";
    }
    buffer_text(out, "]");
    return true;
}

bool legacy_block_is_cube(unsigned id) {
    return id < COUNT_OF(legacy_blocks) && legacy_blocks[id].shape == CUBE;
}
