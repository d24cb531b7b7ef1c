/* NBT in bytes and as text. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "compiler/formats/nbt/nbt.h"

static void assert_reprints(const char *text, const char *expected) {
    buffer bytes = {0}, printed = {0};
    nbt_document document = {0};
    nbt root;
    assert_null(snbt_parse(&bytes, text));
    assert_null(nbt_open(&document, bytes.items, bytes.count, &root));
    assert_int_equal(nbt_size(root), bytes.count - 3);
    snbt_print(&printed, root, NULL);
    assert_string_equal(printed.items, expected ? expected : text);
    nbt_close(&document);
    free(bytes.items);
    free(printed.items);
}

static void every_type_survives_text(void **state) {
    (void)state;
    assert_reprints("{b:-128b,s:32767s,i:-2147483648,l:9223372036854775807L,f:0.1f,d:0.1d}", NULL);
    assert_reprints("{a:[B;1b,-1b],b:[I;],c:[L;5L],d:[],e:[[1],['x']],f:[{},{g:{}}]}", NULL);
    assert_reprints("{near:0.30000001192092896d,nan:NaNf,far:-1e999d,tiny:1e-45f}",
                    "{near:0.30000001192092896d,nan:NaNf,far:-1e999d,tiny:1.4013e-45f}");
    assert_reprints("{'a key':'it\\'s \"so\" \\\\ \xf0\x9f\x8f\xb0 \\x00','':''}", NULL);
}

static void text_is_read_as_commands_spell_it(void **state) {
    (void)state;
    assert_reprints(" { \"Count\" : 10 , id : stone , on : true, x: 1.5, y: 3B, z: [ 1 , 2 , ] } ",
                    "{Count:10,id:'stone',on:1b,x:1.5d,y:3b,z:[1,2]}");
    assert_reprints("{big:300b,version:1.2.3,n:\"a\\nb\\u00e9\"}",
                    "{big:'300b',version:'1.2.3',n:'a\nb\xc3\xa9'}");
}

static void bad_text_is_explained(void **state) {
    (void)state;
    const char *const cases[][2] = {{"[1]", "not a compound"},    {"{a:1", "',' or '}'"},
                                    {"{a 1}", "no ':'"},          {"{a:'x}", "not closed"},
                                    {"{a:[1,2b]}", "differ"},     {"{a:[B;1]}", "differ"},
                                    {"{a:}", "value is missing"}, {"{} x", "text follows"},
                                    {"{a:'\\q'}", "escape"},      {"", "value is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer bytes = {0};
        const char *problem = snbt_parse(&bytes, cases[i][0]);
        if (!problem || !strstr(problem, cases[i][1]))
            fail_msg("%s gave %s", cases[i][0], problem ? problem : "no problem");
        free(bytes.items);
    }
}

static void bytes_are_javas(void **state) {
    (void)state;
    buffer bytes = {0};
    assert_null(snbt_parse(&bytes, "{n:258,t:'\xf0\x9f\x8f\xb0\\x00'}"));
    const char expected[] =
        "\x0a\0\0\x03\0\1n\0\0\1\2\x08\0\1t\0\x08\xed\xa0\xbc\xed\xbf\xb0\xc0\x80";
    assert_int_equal(bytes.count, sizeof expected);
    assert_memory_equal(bytes.items, expected, sizeof expected);
    free(bytes.items);
}

static const char *open_bytes(const buffer *bytes, size_t size) {
    char *exact = memcpy(must_calloc(size, 1), bytes->items, size);
    nbt_document document = {0};
    nbt root;
    const char *problem = nbt_open(&document, exact, size, &root);
    nbt_close(&document);
    free(exact);
    return problem;
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    buffer bytes = {0};
    assert_null(snbt_parse(&bytes, "{a:[{b:[I;1,2],c:'text'},{d:[1d]}],e:[[]],f:1s}"));
    assert_null(open_bytes(&bytes, bytes.count));
    for (size_t size = 1; size < bytes.count; size++)
        assert_non_null(strstr(open_bytes(&bytes, size), "truncated"));
    free(bytes.items);
}

static void nesting_is_limited(void **state) {
    (void)state;
    for (int depth = NBT_MAX_DEPTH; depth <= NBT_MAX_DEPTH + 1; depth++) {
        buffer bytes = {0}, text = {0}, parsed = {0};
        for (int i = 0; i < depth; i++) {
            nbt_put_tag(&bytes, NBT_COMPOUND, "a");
            buffer_text(&text, i ? "a:{" : "{");
        }
        for (int i = 0; i < depth; i++) {
            nbt_put_end(&bytes);
            buffer_text(&text, "}");
        }
        assert_int_equal(open_bytes(&bytes, bytes.count) != NULL, depth > NBT_MAX_DEPTH);
        assert_int_equal(snbt_parse(&parsed, text.items) != NULL, depth > NBT_MAX_DEPTH);
        free(bytes.items);
        free(text.items);
        free(parsed.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_survives_text),
        cmocka_unit_test(text_is_read_as_commands_spell_it),
        cmocka_unit_test(bad_text_is_explained),
        cmocka_unit_test(bytes_are_javas),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(nesting_is_limited),
    };
    return cmocka_run_group_tests_name("nbt", tests, NULL, NULL);
}
