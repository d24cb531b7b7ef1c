/* The readers of Minecraft's formats, on the cases that are easy to get wrong. */
#include "tests/formats/grids.h"

static void structure_keeps_unlisted_cells(void **state) {
    (void)state;
    start_nbt(false, "{size:[4,1,1],palette:[{Name:'m:log',Properties:{b:'2',a:'1'}},"
                     "{Name:'minecraft:air'},{Name:'minecraft:structure_void'}],"
                     "blocks:[{pos:[0,0,0],state:0},{state:1,pos:[2,0,0]},{pos:[3,0,0],state:2}]}");
    assert_read("a.nbt");
    assert_source_has("\"#\" = \"m:log[a=1,b=2]\"", "\".\" = AIR", "\"# . \"");
}

static void structure_draws_one_of_its_palettes(void **state) {
    (void)state;
    const char *text = "{size:[2,1,1],palettes:[[{Name:'m:oak'},{Name:'m:rock'}],"
                       "[{Name:'m:birch'},{Name:'m:rock'}]],"
                       "blocks:[{pos:[0,0,0],state:0},{pos:[1,0,0],state:1}]}";
    start_nbt(false, text);
    assert_read("a.nbt");
    assert_source_has("let palette = pick 0..1", "nth((\"m:oak\", \"m:birch\"), palette)",
                      "= \"m:rock\"");
    start_nbt(true, text);
    assert_read("a.nbt");
    assert_source_has("= \"m:oak\"", "takes the first");
}

static void jigsaws_become_connectors(void **state) {
    (void)state;
    const char *text =
        "{size:[3,1,1],palette:[{Name:'minecraft:jigsaw',Properties:{orientation:'up_east'}},"
        "{Name:'minecraft:jigsaw',Properties:{facing:'west'}},{Name:'minecraft:structure_block'}],"
        "blocks:[{pos:[0,0,0],state:0,nbt:{name:'m:a',target:'b',pool:'minecraft:empty',"
        "joint:'aligned',final_state:'oak_log[axis=x]'}},"
        "{pos:[1,0,0],state:1,nbt:{attachement_type:'m:old',target_pool:'m:p',"
        "final_state:'minecraft:structure_void'}},"
        "{pos:[2,0,0],state:2,nbt:{mode:'DATA',metadata:'chest'}}]}";
    start_nbt(false, text);
    assert_read("a.nbt");
    assert_source_has("connector up at (0, 0, 0), type: \"m:a\", to: \"minecraft:b\", facing: east",
                      "connector west at (1, 0, 0), type: \"m:old\"\n", "the pool 'm:p'",
                      "\"minecraft:oak_log[axis=x]\"", "\"#  \"",
                      "mark \"data\" at (2, 0, 0), metadata: \"chest\"");
    start_nbt(true, text);
    assert_read("a.nbt");
    assert_source_has("\"minecraft:jigsaw[facing=west]\" with (kind: \"block_entity\"");
}

static void data_stays_text(void **state) {
    (void)state;
    start_nbt(false, "{size:[1,1,1],palette:[{Name:'m:sign'}],blocks:[{pos:[0,0,0],state:0,"
                     "nbt:{id:'m:s',x:9,LootTable:'m:l',Text:'\")}\\n{TNT'}}],entities:[{pos:"
                     "[0.25d,0d,0.5d],nbt:{id:'m:pig',Rotation:[-90f,0f]}},{pos:[1e9d,0d,0d]}]}");
    assert_read("a.nbt");
    assert_source_has(
        "id: \"m:s\", loot: \"m:l\", nbt: \"{LootTable:'m:l',Text:'\\\")}\\n{TNT'}\")",
        "mark \"entity\" at (0, 0, 0), facing: east, offset: (25%, 0%, 50%), id: \"m:pig\"",
        "far outside");
}

static void many_block_entities_become_marks(void **state) {
    (void)state;
    buffer text = {0};
    buffer_text(&text, "{size:[9000,1,1],palette:[{Name:'m:sign'}],blocks:[");
    for (int x = 0; x < 9000; x++)
        buffer_format(&text, "{pos:[%d,0,0],state:0,nbt:{n:%d}},", x, x);
    buffer_text(&text, "]}");
    start_nbt(false, text.items);
    free(text.items);
    assert_read("a.nbt");
    assert_source_has("nbt: \"{n:8000}\")",
                      "mark \"block_entity\" at (8999, 0, 0), nbt: \"{n:8999}\"");
}

static void sponge_has_three_versions(void **state) {
    (void)state;
    const char *const texts[] = {
        "{Width:2s,Height:1s,Length:1s,PaletteMax:1,Palette:{'m:a':0,'m:b[z=1,y=2]':300},"
        "BlockData:[B;0b,-84b,2b],TileEntities:[{x:1,y:0,z:0,id:'m:t',k:7}],"
        "Entities:[{x:1.5d,y:0d,z:0.5d,id:'m:e'}]}",
        "{Version:2,Width:2s,Height:1s,Length:1s,Offset:[I;100,60,-5],"
        "Palette:{'m:a':0,'m:b[z=1,y=2]':1},BlockData:[B;0b,1b],"
        "BlockEntities:[{Pos:[I;1,0,0],Id:'m:t',k:7}],Entities:[{Pos:[101.5d,60d,-4.5d],Id:'m:e'}]"
        "}",
        "{Schematic:{Version:3,Width:2s,Height:1s,Length:1s,Offset:[I;-1,0,0],Blocks:{"
        "Palette:{'m:a':0,'m:b[z=1,y=2]':1},Data:[B;0b,1b],BlockEntities:[{Pos:[I;1,0,0],Id:'m:t',"
        "Data:{k:7}}]},Entities:[{Pos:[1.5d,0d,0.5d],Id:'m:e',Data:{}}]}}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        start_nbt(false, texts[i]);
        assert_read(i ? "a.schem" : "misnamed.schematic");
        assert_string_equal(block_at(0, 0, 0), "m:a");
        assert_source_has(
            "\"m:b[y=2,z=1]\" with (kind: \"block_entity\", id: \"m:t\", nbt: \"{k:7}\")",
            "mark \"entity\" at (1, 0, 0), offset: (50%, 0%, 50%), id: \"m:e\"");
    }
}

/* With five states an entry has three bits, so the 22nd has one in the first long. */
static void litematic_runs_back_and_straddles(void **state) {
    (void)state;
    start_nbt(false,
              "{Regions:{a:{Position:{x:5,y:0,z:0},Size:{x:-22,y:1,z:1},BlockStatePalette:"
              "[{Name:'minecraft:air'},{Name:'m:1'},{Name:'m:2'},{Name:'m:3'},{Name:'m:4'}],"
              "BlockStates:[L;-9223372036854775804L,1L],TileEntities:[{x:0,y:0,z:0}],"
              "Entities:[{Pos:[0.5d,0d,0d]}]},"
              "b:{Position:{x:5,y:2,z:0},Size:{x:1,y:1,z:1},"
              "BlockStatePalette:[{Name:'minecraft:air'},{Name:'m:1'}],BlockStates:[L;1L]}}}");
    assert_read("a.litematic");
    assert_size(22, 3, 1);
    assert_string_equal(block_at(0, 0, 0), "m:4");
    assert_string_equal(block_at(1, 0, 0), "minecraft:air");
    assert_string_equal(block_at(21, 0, 0), "m:3");
    assert_string_equal(block_at(21, 1, 0), "");
    assert_string_equal(block_at(21, 2, 0), "m:1");
    assert_int_equal(grid.block_entities.items[0].cell[0], 0);
    assert_int_equal(grid.entities.items[0].cell[0], 21);
}

static void legacy_ids_are_unsigned_and_extended(void **state) {
    (void)state;
    start_nbt(true, "{Width:4s,Height:1s,Length:1s,Blocks:[B;-5b,54b,4b,4b],Data:[B;14b,0b,3b,0b],"
                    "AddBlocks:[B;0b,1b]}");
    assert_read("a.schematic");
    assert_string_equal(block_at(0, 0, 0), "minecraft:red_concrete");
    assert_string_equal(block_at(1, 0, 0), "minecraft:chest[facing=north,type=single]");
    assert_string_equal(block_at(2, 0, 0), "legacy:260[data=3]");
    assert_string_equal(block_at(3, 0, 0), "minecraft:cobblestone");
    start_nbt(true, "{Width:2s,Height:1s,Length:1s,Blocks:[B;4b,4b],Data:[B;0b,0b],"
                    "AddBlocks:[B;1b],SchematicaMapping:{'m:ore':260s}}");
    assert_read("a.schematic");
    assert_string_equal(block_at(0, 0, 0), "minecraft:cobblestone");
    assert_string_equal(block_at(1, 0, 0), "m:ore");
}

static void legacy_blocks_learn_from_neighbours(void **state) {
    (void)state;
    start_nbt(false, "{Width:4s,Height:2s,Length:2s,"
                     "Blocks:[B;53b,85b,1b,64b, 53b,54b,54b,63b, 0b,0b,0b,64b, 0b,0b,0b,0b],"
                     "Data:[B;0b,0b,0b,1b, 3b,2b,2b,0b, 0b,0b,0b,8b, 0b,0b,0b,0b]}");
    assert_read("a.schematic");
    const char *const expected[] = {
        "oak_stairs[facing=east,half=bottom,shape=straight]",
        "oak_fence[east=true,north=false,south=false,west=false]",
        "stone",
        "oak_door[facing=south,half=lower,hinge=left,open=false,powered=false]",
        "oak_stairs[facing=north,half=bottom,shape=outer_right]",
        "chest[facing=north,type=left]",
        "chest[facing=north,type=right]",
        "oak_sign[rotation=0]"};
    for (int i = 0; i < 8; i++)
        assert_string_equal(block_at(i % 4, 0, i / 4) + strlen("minecraft:"), expected[i]);
    assert_string_equal(
        block_at(3, 1, 0),
        "minecraft:oak_door[facing=south,half=upper,hinge=left,open=false,powered=false]");
}

static void put_reversed(buffer *out, const uint8_t *bytes, size_t size) {
    while (size)
        buffer_append(out, bytes + --size, 1);
}

static void put_little_endian(buffer *out, nbt value) {
    if (nbt_is_number(value)) {
        put_reversed(out, value.at, nbt_size(value));
        return;
    }
    if (value.type == NBT_STRING) {
        put_reversed(out, value.at, 2);
        buffer_append(out, value.at + 2, nbt_size(value) - 2);
    } else if (value.type == NBT_LIST) {
        buffer_append(out, value.at, 1);
        put_reversed(out, value.at + 1, 4);
    }
    for (nbt_cursor each = nbt_walk(value); nbt_next(&each);) {
        if (each.keyed) {
            put_big_endian(out, each.value.type, 1);
            put_little_endian(out, each.key);
        }
        put_little_endian(out, each.value);
    }
    if (value.type == NBT_COMPOUND)
        nbt_put_end(out);
}

static void bedrock_has_z_fastest_and_two_layers(void **state) {
    (void)state;
    start_file(false);
    assert_null(snbt_parse(
        &grid.scratch,
        "{size:[2,1,2],structure_world_origin:[10,0,0],structure:{block_indices:[[0,-1,1,0],"
        "[-1,-1,-1,2]],entities:[{identifier:'m:e',Pos:[11.5f,0f,0f]}],palette:{default:{"
        "block_palette:[{name:'m:a',states:{up:1b,n:3,s:'x'}},{name:'m:b'},{name:'m:water'}],"
        "block_position_data:{'2':{block_entity_data:{id:'Chest'}}}}}}}"));
    buffer_append(&grid.file, grid.scratch.items, 3);
    put_little_endian(&grid.file, (nbt){NBT_COMPOUND, (const uint8_t *)grid.scratch.items + 3,
                                        &(nbt_document){0}});
    assert_read("a.mcstructure");
    assert_string_equal(block_at(0, 0, 0), "m:a[n=3,s=x,up=true]");
    assert_string_equal(block_at(0, 0, 1), "");
    assert_source_has("\"m:b\" with (kind: \"block_entity\", id: \"Chest\"",
                      "with (second_layer: \"m:water\")", "mark \"entity\" at (1, 0, 0)");
}

static void damage_is_named(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"a.nbt", "{Data:{}}", "not a structure"},
        {"a.nbt", "{size:[1,1,1],blocks:[]}", "'palette' is missing"},
        {"a.nbt", "{size:[1,1,1],palette:[{Name:'a b'}],blocks:[]}", "'a b[]' is not a block"},
        {"a.nbt", "{size:[1,1,1],palette:[],blocks:[{pos:[0,0,0],state:0}]}", "not in its palette"},
        {"a.nbt", "{size:[1,1,1],palette:[],blocks:[{pos:[0,1,0],state:0}]}", "outside its size"},
        {"a.nbt", "{size:[1,-1,1]}", "is negative"},
        {"a.nbt", "{size:[32768,1,1]}", "limit of 32,767"},
        {"a.nbt", "{size:[512,512,513]}", "limit of 134,217,728"},
        {"a.nbt", "{Width:1s}", "it is a Sponge schematic, not a Minecraft structure"},
        {"a.schem", "{Version:4,Width:1s}", "version 4"},
        {"a.schem", "{Width:2s,Height:1s,Length:1s,Palette:{a:0},BlockData:[B;0b]}", "1 of its 2"},
        {"a.schem", "{Width:1s,Height:1s,Length:1s,Palette:{a:1},BlockData:[B;0b]}",
         "block 0 is not"},
        {"a.schematic", "{Width:2s,Height:1s,Length:1s,Blocks:[B;0b]}", "1 bytes for 2 cells"},
        {"a.litematic",
         "{Regions:{a:{Position:[0,0,0],Size:[40,1,1],BlockStatePalette:[],"
         "BlockStates:[L;0L]}}}",
         "too few blocks"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_nbt(false, cases[i][1]);
        assert_refused(cases[i][0], cases[i][2]);
    }
    start_nbt(false, "{size:[1,257,1],palette:[],blocks:[]}");
    assert_read("a.nbt");
    assert_source_has("at 257 cells high it passes the top");
    start_nbt(false, "{size:[32767,1,4096],palette:[],blocks:[]}");
    assert_read("a.nbt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structure_keeps_unlisted_cells),
        cmocka_unit_test(structure_draws_one_of_its_palettes),
        cmocka_unit_test(jigsaws_become_connectors),
        cmocka_unit_test(data_stays_text),
        cmocka_unit_test(many_block_entities_become_marks),
        cmocka_unit_test(sponge_has_three_versions),
        cmocka_unit_test(litematic_runs_back_and_straddles),
        cmocka_unit_test(legacy_ids_are_unsigned_and_extended),
        cmocka_unit_test(legacy_blocks_learn_from_neighbours),
        cmocka_unit_test(bedrock_has_z_fastest_and_two_layers),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests_name("minecraft files", tests, NULL, free_grid);
}
