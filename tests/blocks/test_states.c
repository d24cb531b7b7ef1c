/* Blocks as text. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "compiler/blocks/states.h"

static void prints_one_spelling(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"STONE", "STONE"},
        {" default:stone\t", "default:stone"},
        {"minecraft:torch[]", "minecraft:torch"},
        {"a[half=top,facing=north]", "a[facing=north,half=top]"},
        {"a [ half = top , facing = north, ] ", "a[facing=north,half=top]"},
        {"a[\"minecraft:block_face\"=\"up\",\"age\"=2]", "a[age=2,minecraft:block_face=up]"},
        {"mod:pâté/1[n=-1]", "mod:pâté/1[n=-1]"},
    };
    arena pool = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        block_text block;
        assert_null(block_text_parse(&pool, cases[i][0], &block));
        assert_string_equal(block_text_print(&pool, &block), cases[i][1]);
    }
    arena_free(&pool);
}

static void says_what_is_wrong(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"", "the block has no name"},
        {"[a=b]", "the block has no name"},
        {"oak stairs", "only states in '[ ]' may follow the name 'oak'"},
        {"a\nb", "only states in '[ ]' may follow the name 'a'"},
        {"a[", "the '[' is never closed"},
        {"a[b=c", "the '[' is never closed"},
        {"a[,]", "expected the name of a state"},
        {"a[b]", "expected '=' and a value after 'b'"},
        {"a[b=]", "expected '=' and a value after 'b'"},
        {"a[b=\"c]", "expected '=' and a value after 'b'"},
        {"a[b=c d=e]", "expected ',' or ']' after 'b=c'"},
        {"a[b=c]{Items:1}", "nothing may follow the ']'"},
        {"a[b=1,c=2,b=1]", "the state 'b' is given twice"},
    };
    arena pool = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        block_text block;
        const char *problem = block_text_parse(&pool, cases[i][0], &block);
        assert_non_null(problem);
        assert_string_equal(problem, cases[i][1]);
    }
    arena_free(&pool);
}

static void setting_a_state_makes_a_copy(void **unused) {
    (void)unused;
    arena pool = {0};
    block_text block;
    assert_null(block_text_parse(&pool, "a[b=1,d=2]", &block));
    block_text added = block_text_set(&pool, block, "c", "3");
    block_text replaced = block_text_set(&pool, block, "b", "4");
    assert_string_equal(block_text_print(&pool, &added), "a[b=1,c=3,d=2]");
    assert_string_equal(block_text_print(&pool, &replaced), "a[b=4,d=2]");
    assert_string_equal(block_text_get(&block, "b"), "1");
    assert_null(block_text_get(&block, "c"));
    arena_free(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_one_spelling),
        cmocka_unit_test(says_what_is_wrong),
        cmocka_unit_test(setting_a_state_makes_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
