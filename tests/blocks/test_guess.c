/* Guessing what a native block is like. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "compiler/blocks/guess.h"
#include "compiler/support/memory.h"

static void reads_form_and_variety(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"minecraft:red_nether_brick_stairs", "NETHER_BRICK_STAIRS"},
        {"minecraft:spruce_wall_sign", "WALL_SIGN"},
        {"minecraft:soul_wall_torch", "SOUL_TORCH"},
        {"minecraft:potted_oak_sapling", "FLOWER_POT"},
        {"minecraft:light_blue_terracotta", "LIGHT_BLUE_CONCRETE"},
        {"minecraft:water_cauldron", "CAULDRON"},
        {"nether_brick", "NETHER_BRICKS"},
        {"mcl_core:cobble", "COBBLE"},
        {"mcl_stairs:stair_birchwood_outer", "BIRCH_STAIRS"},
        {"stairs:slab_wood", "OAK_SLAB"},
        {"wool:violet", "PURPLE_WOOL"},
        {"biomesoplenty:fir_leaves", "OAK_LEAVES"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_non_null(guess_portable(cases[i][0]));
        assert_string_equal(guess_portable(cases[i][0]), cases[i][1]);
    }
}

static void gives_up_on_other_names(void **unused) {
    (void)unused;
    assert_null(guess_portable(""));
    assert_null(guess_portable(":"));
    assert_null(guess_portable("stoneworks:chair"));

    char name[300] = {0};
    for (size_t length = 1; length < sizeof name; length++) {
        memset(name, 'q', length);
        name[length - 1] = ':';
        assert_null(guess_portable(name));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_form_and_variety),
        cmocka_unit_test(gives_up_on_other_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
