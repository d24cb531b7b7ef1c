/* Our tables of Minecraft's blocks and biomes, against npm's minecraft-data. */
#include <json-c/json.h>

#include "compiler/formats/biomes.h"
#include "compiler/formats/voxel/legacy.h"
#include "tests/formats/grids.h"

#define DATA "tests/node_modules/minecraft-data/minecraft-data/data/pc/"

static const char *tidied(arena *pool, const char *text) {
    block_text block;
    assert_null(block_text_parse(pool, text, &block));
    return block_text_print(pool, &block);
}

static void legacy_names_agree(void **state) {
    (void)state;
    json_object *file = json_object_from_file(DATA "common/legacy.json");
    json_object *blocks = json_object_object_get(file, "blocks");
    arena pool = {0};
    int compared = 0;
    for (unsigned id = 0; id < 256; id++) {
        const char *lowest = NULL;
        for (int pass = 0; pass < 32; pass++) {
            const char *key = arena_format(&pool, "%u:%d", id, pass % 16);
            const char *listed = json_object_get_string(json_object_object_get(blocks, key));
            lowest = lowest ? lowest : listed;
            if (pass < 16)
                continue;
            buffer name = {0};
            assert_int_equal(legacy_block_name(&name, id, pass % 16), lowest != NULL);
            if (lowest)
                assert_string_equal(tidied(&pool, name.items),
                                    tidied(&pool, listed ? listed : lowest));
            compared += listed != NULL;
            free(name.items);
        }
    }
    assert_int_equal(compared, json_object_object_length(blocks));
    arena_free(&pool);
    json_object_put(file);
}

static void biomes_agree(void **state) {
    (void)state;
    json_object *biomes = json_object_from_file(DATA "1.20.5/biomes.json");
    size_t found = 0;
    for (size_t i = 0; i < json_object_array_length(biomes); i++) {
        json_object *biome = json_object_array_get_idx(biomes, i);
        const char *name = json_object_get_string(json_object_object_get(biome, "name"));
        const char *dimension = json_object_get_string(json_object_object_get(biome, "dimension"));
        for (size_t k = 0; k < vanilla_biome_count; k++) {
            if (strcmp(vanilla_biomes[k].name, name) != 0)
                continue;
            assert_int_equal(biome_has_tag(&vanilla_biomes[k], "is_overworld"),
                             !strcmp(dimension, "overworld"));
            found++;
        }
    }
    assert_int_equal(found, vanilla_biome_count);
    assert_int_equal(found + 1, json_object_array_length(biomes)); /* all but the_void */
    json_object_put(biomes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(legacy_names_agree),
                                       cmocka_unit_test(biomes_agree)};
    return cmocka_run_group_tests_name("tables", tests, NULL, NULL);
}
