/* The external sort, scenes, and the blend that bench compares with. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/bench/row_blend.h"
#include "compiler/scene/json.h"
#include "compiler/scene/scene.h"
#include "compiler/scene/sorter.h"

typedef struct {
    int32_t at[3];
    size_t count;
} order_check;

/* A record's size and bytes follow from its cell. */
static size_t size_for(const int32_t at[3]) {
    return at[0] == 7 ? 3000 : (size_t)(at[0] & 15);
}

static bool check_record(void *user, const sorted_record *record) {
    order_check *seen = user;
    assert_true(!seen->count++ || compare_cells(seen->at, record->at) <= 0);
    memcpy(seen->at, record->at, sizeof seen->at);
    assert_int_equal(record->size, size_for(record->at));
    for (uint32_t i = 0; i < record->size; i++)
        assert_int_equal(record->bytes[i], (char)record->at[2]);
    return true;
}

static void records_come_out_whole_and_in_order_whatever_the_memory(void **state) {
    (void)state;
    const size_t limits[] = {1, 2000, 100000, 1 << 30};
    for (size_t l = 0; l < COUNT_OF(limits); l++) {
        sorter records = {.memory_limit = limits[l]};
        stvm_error error;
        uint32_t random = 1;
        for (int i = 0; i < 5000; i++) {
            int32_t at[3];
            char bytes[3000];
            for (int axis = 0; axis < 3; axis++)
                at[axis] = (int32_t)((random = random * 1664525 + 1013904223) >> 26) - 32;
            memset(bytes, at[2], size_for(at));
            assert_true(sorter_add(&records, at, bytes, size_for(at), &error));
        }
        assert_int_equal(records.spilled != NULL, l < 3);
        order_check seen = {0};
        assert_true(sorter_drain(&records, check_record, &seen, &error));
        assert_int_equal(seen.count, 5000);
        sorter_free(&records);
    }
}

static void rows_cross_sections(void **state) {
    (void)state;
    scene view = scene_new(NULL, NULL, EMPTY_BOX);
    scene_cell row[50] = {[2] = 1, [19] = 2, [20] = 3, [47] = 4}, back[50];
    assert_true(scene_put_row(&view, (int32_t[]){-20, -1, 5}, row, 50));
    assert_true(scene_put(&view, 0, -1, 5, 3));
    scene_get_row(&view, -20, -1, 5, 50, back);
    assert_memory_equal(row, back, sizeof row);
    assert_int_equal(scene_get(&view, -1, -1, 5), 2);
    assert_int_equal(scene_get(&view, -1, 15, 5), 0);
    assert_int_equal(view.cell_count, 4);
    assert_memory_equal(&view.bounds, (&(stvm_box){{-18, -1, 5}, {27, -1, 5}}), sizeof(stvm_box));
    scene_free(&view);
}

static void marker_data_nests_and_stays_text(void **state) {
    (void)state;
    const stvm_field fields[] = {
        {"a", STVM_FIELD_LIST, 2, NULL},          {"", STVM_FIELD_RECORD, 1, NULL},
        {"on", STVM_FIELD_BOOLEAN, 1, NULL},      {"", STVM_FIELD_PERCENT, 40 * STVM_PERCENT, NULL},
        {"b\"", STVM_FIELD_TEXT, 0, "x/\n\"y\""}, {"c", STVM_FIELD_INTEGER, -3, NULL}};
    json_object *data = marker_data_json(&(stvm_marker){.fields = fields, .field_count = 6});
    assert_string_equal(json_line(data),
                        "{\"a\":[{\"on\":true},0.4],\"b\\\"\":\"x/\\n\\\"y\\\"\",\"c\":-3}");
    json_object_put(data);
}

static void the_blend_writes_its_box_and_nothing_else(void **state) {
    (void)state;
    uint16_t source[2 * BLEND_WIDTH + 30], chunk[3][16][16] = {0};
    for (size_t i = 0; i < COUNT_OF(source); i++)
        source[i] = i % 4 ? i : BLEND_KEEP;
    /* 5 by 2 by 3 cells, at (4, 1, 2). */
    blend_job job = {source + BLEND_WIDTH - 4, 5, 15, 18 * 16, 2, 3, 4, 8};
    blend_rows(&job, 1, &chunk[0][0][0]);
    for (int y = 0; y < 3; y++)
        for (int z = 0; z < 16; z++)
            for (int x = 0; x < 16; x++) {
                int i = BLEND_WIDTH + (y - 1) * 15 + (z - 2) * 5 + x - 4;
                bool inside = y >= 1 && z >= 2 && z <= 4 && x >= 4 && x <= 8;
                assert_int_equal(chunk[y][z][x], inside && i % 4 ? i : 0);
            }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_come_out_whole_and_in_order_whatever_the_memory),
        cmocka_unit_test(rows_cross_sections),
        cmocka_unit_test(marker_data_nests_and_stays_text),
        cmocka_unit_test(the_blend_writes_its_box_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
