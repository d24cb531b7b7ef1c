/* What the loader refuses: files that are cut short or altered, and tables that break a rule. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "compiler/emit/image.h"
#include "runtime/bytecode/checksum.h"
#include "runtime/bytecode/program.h"
#include "tests/support/run.h"

static const char text[] = "piece hall {\n"
                           "  {[STONE, COBBLE], 0..4, 0, 0..4}\n"
                           "  {GLASS, 1..3, 1, 2}\n"
                           "  connector west at (0, 0, 2)\n"
                           "  connector east at (4, 0, 2)\n"
                           "}\n"
                           "layout halls { rooms: 3\n room hall }\n"
                           "COND: POS = HEIGHT {\n"
                           "  place halls at (70, 0, 0)\n"
                           "  {FLOOD, 0..9, 9, 0} where x + X > 3\n"
                           "  mark \"spawn\" at (0, 1, 0), levels: (1, 2)\n"
                           "}\n";

static buffer compiled(bool uncompressed) {
    buffer file =
        compile_for_test("a.struct", text, (compile_options){.uncompressed = uncompressed});
    assert_true(file.count > SBC_HEADER_BYTES);
    return file;
}

/* With a reason of NULL, it must load. The copy has no spare byte, so overruns show. */
static void assert_refused(const char *bytes, size_t size, const char *reason) {
    char *exact = memcpy(must_realloc(NULL, size, 1), bytes, size);
    stvm_program *program;
    stvm_error error = {"it loads"};
    stvm_status status = stvm_load(exact, size, NULL, &program, &error);
    if (status != (reason ? STVM_ERROR_BYTECODE : STVM_OK) ||
        (reason && (program || !strstr(error.message, reason))))
        fail_msg("%zu bytes: '%s', not '%s'", size, error.message, reason ? reason : "it loads");
    stvm_unload(program);
    free(exact);
}

static void set_word(buffer *file, size_t at, uint32_t word) {
    for (int i = 0; i < 4; i++)
        file->items[at + i] = (char)(word >> 8 * i);
}

/* Makes the header agree with the first `size` bytes. */
static void reseal(buffer *file, size_t size, bool uncompressed) {
    size -= SBC_HEADER_BYTES;
    if (uncompressed)
        set_word(file, 8, (uint32_t)size);
    set_word(file, 12, sbc_checksum((uint8_t *)file->items + SBC_HEADER_BYTES, size));
}

static void every_truncation(void **state) {
    (void)state;
    for (int uncompressed = 0; uncompressed < 2; uncompressed++) {
        buffer file = compiled(uncompressed);
        assert_refused(file.items, file.count, NULL);
        for (size_t size = 0; size < file.count; size++)
            assert_refused(file.items, size, size < 4 ? "not a .sbc file" : "cut short");
        for (size_t size = SBC_HEADER_BYTES; size < file.count; size++) {
            reseal(&file, size, uncompressed);
            assert_refused(file.items, size, "damaged");
        }
        buffer_text(&file, "?");
        reseal(&file, file.count, uncompressed);
        assert_refused(file.items, file.count, "damaged");
        free(file.items);
    }
}

static void every_flipped_bit(void **state) {
    (void)state;
    buffer file = compiled(false);
    for (size_t bit = 0; bit < 8 * file.count; bit++) {
        uint8_t *byte = (uint8_t *)file.items + bit / 8;
        *byte ^= 1U << bit % 8;
        assert_refused(file.items, file.count, bit / 16 == 2 ? "this runtime reads version" : "");
        *byte ^= 1U << bit % 8;
    }
    free(file.items);
}

static void a_stated_size_is_not_believed(void **state) {
    (void)state;
    buffer file = compiled(false);
    set_word(&file, 8, SBC_MAX_PAYLOAD);
    assert_refused(file.items, file.count, "the header is wrong");
    set_word(&file, 8, SBC_MAX_PAYLOAD + 1);
    assert_refused(file.items, file.count, "limit of 256 MB");
    free(file.items);
}

static image image_of(const stvm_program *program) {
    image out = {0};
    for (int32_t i = 0; i < ROW_COUNT(program, strings); i++)
        image_string(&out, program->strings[i]);
    buffer_append(&out.bytes, program->bytes, ROW_COUNT(program, bytes));
    for (int table = 0; table < SBC_TABLE_COUNT; table++)
        image_add(&out, table, program->tables[table], program->counts[table]);
    return out;
}

static void assert_image_refused(image *tables, const char *reason) {
    buffer file = {0};
    assert_true(image_write(tables, false, &file));
    assert_refused(file.items, file.count, reason);
    free(file.items);
    image_free(tables);
}

#define FIELD(table, row, name) SBC_TABLE_##table, offsetof(sbc_##row, name) / sizeof(int32_t)

static void every_rule_of_the_tables(void **state) {
    (void)state;
    static const struct {
        sbc_table table;
        size_t word;
        int32_t value; /* for every row */
        const char *reason;
    } changes[] = {
        {FIELD(program, program, target), -1, "index"},
        {FIELD(materials, material, block), 9999, "index"},
        {FIELD(paints, paint, arms.count), 9999, "index"},
        {FIELD(materials, material, block), 0, "a material"},
        {FIELD(materials, material, turned), SBC_KEEP, "a material"},
        {FIELD(materials, material, variants.count), 0, "a material"},
        {FIELD(arms, arm, start), 0, "a choice"},
        {FIELD(arms, arm, start), 1, "a choice"},
        {FIELD(paints, paint, arms.count), 0, "a choice"},
        {FIELD(grids, grid, width), 0, "a stamp"},
        {FIELD(grids, grid, height), SBC_MAX_GRID_SIDE, "a stamp"},
        {FIELD(fills, fill, paints), 0, "a fill"},
        {FIELD(fills, fill, captures), SBC_MAX_FILL_REGISTERS, "a fill"},
        {FIELD(fills, fill, result), 999, "a fill"},
        {FIELD(fills, fill, low), 0, "a fill"},
        {FIELD(steps, step, opcode), SBC_CALL, "a fill"},
        {FIELD(steps, step, b), 999, "a fill"},
        {FIELD(fields, field, type), 9, "a marker"},
        {FIELD(fields, field, value), -1, "a marker"},
        {FIELD(fields, field, value), 3, "a marker"},
        {FIELD(offers, offer, kind), 1, "a layout"},
        {FIELD(layouts, layout, style), SBC_BRANCHING, "a layout"},
        {FIELD(layouts, layout, style), SBC_PLOTS + 1, "a layout"},
        {FIELD(conds, cond, east), SBC_MAX_REACH + 1, "a structure"},
        {FIELD(structures, structure, conds.count), 0, "a structure"},
        {FIELD(structures, structure, reach), SBC_MAX_REACH, NULL},
        {FIELD(structures, structure, reach), SBC_MAX_REACH + 1, "a structure"},
        {FIELD(structures, structure, spacing), SBC_MAX_SPACING, NULL},
        {FIELD(structures, structure, spacing), SBC_MAX_SPACING + 1, "a structure"},
        {FIELD(structures, structure, spacing), 1, "a structure"},
        {FIELD(structures, structure, separation), 64, "a structure"},
        {FIELD(functions, function, registers), SBC_MAX_REGISTERS, NULL},
        {FIELD(functions, function, registers), SBC_MAX_REGISTERS + 1, "code"},
        {FIELD(functions, function, parameters), -1, "code"},
        {FIELD(functions, function, code.count), 0, "code"},
    };
    stvm_program *program = load_for_test("a.struct", text, (compile_options){0});
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        image tables = image_of(program);
        for (int32_t row = 0; row < image_count(&tables, changes[i].table); row++)
            ((int32_t *)image_row(&tables, changes[i].table, row))[changes[i].word] =
                changes[i].value;
        assert_image_refused(&tables, changes[i].reason);
    }
    stvm_unload(program);
}

/* Of a function with two registers. The value 1 is the number 0. */
static void every_rule_of_code(void **state) {
    (void)state;
#define CODE(...) {__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t)
    static const struct {
        bool sound;
        int32_t words[20];
        size_t count;
    } bodies[] = {
        {true, CODE(SBC_MOVE, 1, 2, SBC_JUMP, 5, SBC_RETURN, 1)},
        {false, CODE(SBC_MOVE, 2, 2, SBC_RETURN, 1)},
        {false, CODE(SBC_MOVE, 1, 4, SBC_RETURN, 1)},
        {false, CODE(SBC_MOVE, 1, -2, SBC_RETURN, 1)},
        {false, CODE(SBC_MOVE, 1, 2)},
        {false, CODE(SBC_RETURN)},
        {false, CODE(SBC_OPCODE_COUNT, SBC_RETURN, 1)},
        {false, CODE(SBC_JUMP, 3, SBC_RETURN, 1)},
        {false, CODE(SBC_JUMP, 4, SBC_RETURN, 1)},
        {false, CODE(SBC_READ, 0, SBC_VARIABLE_COUNT, SBC_RETURN, 1)},
        {true, CODE(SBC_NEAR, 0, 0, 1, SBC_RETURN, 1)},
        {false, CODE(SBC_NEAR, 0, 1, 1, SBC_RETURN, 1)},
        {true, CODE(SBC_LAYOUT, 0, 1, 2, SBC_RETURN, 1)},
        {false, CODE(SBC_LAYOUT, 0, 1, 4, SBC_RETURN, 1)},
        {false, CODE(SBC_LAYOUT, 0, 3, SBC_RETURN, 1)},
        {false, CODE(SBC_CALL, 0, 1, 1, 1, 1, 7, 1, 1, 1, 1, 1, 1, 1, SBC_RETURN, 1)},
        {false, CODE(SBC_FILL, 0, 1, 1, 1, 1, 1, 1, 0, SBC_RETURN, 1)},
        {false, CODE(SBC_PASS, SBC_PASS_COUNT, [15] = SBC_RETURN, 1)},
    };
    stvm_program *program = load_for_test("a.struct", text, (compile_options){0});
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        image tables = image_of(program);
        sbc_list code = image_add(&tables, SBC_TABLE_code, bodies[i].words, bodies[i].count);
        IMAGE_ADD(&tables, functions, (sbc_function){.registers = 2, .code = code});
        assert_image_refused(&tables, bodies[i].sound ? NULL : "a function's code");
    }
    stvm_unload(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation),
        cmocka_unit_test(every_flipped_bit),
        cmocka_unit_test(a_stated_size_is_not_believed),
        cmocka_unit_test(every_rule_of_the_tables),
        cmocka_unit_test(every_rule_of_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
