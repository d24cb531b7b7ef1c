/* Engines whose terrain is unknown or absurd, at the edges of the world. Under the sanitizers this
 * also shows that no arithmetic overflows. */
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "runtime/base/geometry.h"
#include "tests/support/run.h"

enum {
    SIDE = 24,
    TALL = 40,
    CELLS = SIDE * TALL * SIDE,
    FAR = 30000000
};

typedef struct {
    int32_t usual, odd; /* heights */
    uint32_t rarity;    /* one column in so many is odd */
    int32_t min_y, max_y, sea_level;
} land;

static void heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                    int32_t *out) {
    const land *of = user;
    for (int32_t i = 0; i < width * depth; i++)
        out[i] = cell_hash(5, x0 + i % width, 1, z0 + i / width) % of->rarity ? of->usual : of->odd;
}

static stvm_generator *generator_on(const stvm_program *program, const land *ground) {
    stvm_options options = stvm_default_options();
    options.user = (void *)ground;
    options.heights = options.biomes = heights; /* which are no biome's numbers either */
    options.min_y = ground->min_y;
    options.max_y = ground->max_y;
    options.sea_level = ground->sea_level;
    stvm_generator *generator;
    assert_int_equal(stvm_generator_new(program, &options, &generator, NULL), STVM_OK);
    return generator;
}

/* Draws the box in chunks of that width, and returns how many cells were written. */
static int draw(const stvm_program *program, const land *ground, stvm_box box, int32_t width,
                uint32_t *cells) {
    stvm_generator *generator = generator_on(program, ground);
    memset(cells, 0xff, CELLS * sizeof *cells);
    stvm_chunk chunk = stvm_chunk_at(0, 0, 0, SIDE, TALL, SIDE, NULL, 32);
    FOR_SQUARES (chunk.box, box, width) {
        chunk.cells = cells + cell_index(&box, chunk.box.min[0], box.min[1], chunk.box.min[2]);
        assert_int_equal(stvm_generate(generator, &chunk, NULL), STVM_OK);
    }
    stvm_generator_free(generator);
    int written = 0;
    FOR_CELLS (x, y, z, box) {
        bool is_written = cells[cell_index(&box, x, y, z)] != UINT32_MAX;
        assert_false(is_written && (y < ground->min_y || y > ground->max_y));
        written += is_written;
    }
    return written;
}

/* About the instances nearest to each corner of the world. */
static int check_program(const stvm_program *program, const land *ground, int turn) {
    static const int32_t columns[][2] = {{0, 0},
                                         {FAR, -FAR},
                                         {-FAR, FAR},
                                         {STVM_MAX_COORDINATE, STVM_MAX_COORDINATE},
                                         {-STVM_MAX_COORDINATE, -STVM_MAX_COORDINATE}};
    static uint32_t whole[CELLS], parts[CELLS];
    int written = 0;
    for (uint32_t i = 0; i < stvm_program_contents(program)->structure_count; i++) {
        const int32_t *column = columns[(i + turn) % COUNT_OF(columns)];
        stvm_generator *generator = generator_on(program, ground);
        stvm_site site = {.origin = {column[0], ground->sea_level, column[1]}};
        stvm_status status = stvm_locate(generator, (int32_t)i, column[0], column[1], 150, &site);
        assert_true(status == STVM_OK || status == STVM_NOT_FOUND);
        stvm_generator_free(generator);
        int32_t *at = site.origin, edge = STVM_MAX_COORDINATE;
        stvm_box box =
            stvm_chunk_at(clamp32(at[0] - SIDE / 2, -edge, edge - SIDE + 1), at[1] - TALL / 2,
                          clamp32(at[2] - SIDE / 2, -edge, edge - SIDE + 1), SIDE, TALL, SIDE, NULL,
                          0)
                .box;
        written += draw(program, ground, box, 64, whole);
        draw(program, ground, box, 8, parts);
        assert_true(!memcmp(whole, parts, sizeof whole));
    }
    return written;
}

static void the_law_holds_on_any_terrain(void **state) {
    (void)state;
    static const land lands[] = {
        {70, STVM_UNKNOWN_HEIGHT, 400, -64, 319, 63},
        {70, INT32_MAX, 30, -64, 319, 63},
        {70, INT32_MIN + 1, 30, -64, 319, 63},
        {INT32_MAX, INT32_MIN + 1, 2, -64, 319, 63},
        {STVM_MAX_Y - 3, INT32_MAX, 50, -STVM_MAX_Y, STVM_MAX_Y, STVM_MAX_Y},
        {INT32_MIN + 1, 3 - STVM_MAX_Y, 2, -STVM_MAX_Y, STVM_MAX_Y, -STVM_MAX_Y},
        {0, INT32_MAX, 200, -STVM_MAX_Y, STVM_MAX_Y, 0},
        {5, INT32_MAX, 9, 5, 5, 5}};
    int written[COUNT_OF(lands)] = {0};
    glob_t found;
    assert_int_equal(glob("tests/runtime/programs/*.struct", 0, NULL, &found), 0);
    for (size_t file = 0; file < found.gl_pathc; file++) {
        stvm_program *program = load_for_test(found.gl_pathv[file], NULL, (compile_options){0});
        for (size_t i = 0; i < COUNT_OF(lands); i++)
            written[i] += check_program(program, &lands[i], (int)i);
        stvm_unload(program);
    }
    globfree(&found);
    for (size_t i = 0; i < COUNT_OF(lands); i++)
        assert_true(written[i] > 100);
}

static const char deck[] = "structure deck { spacing: 1024, separation: 1023\n"
                           "  COND: POS = HEIGHT + 3 { {STONE, 0..23, 0, 0..23}\n foundation } }";

static void unknown_ground_gets_no_instance(void **state) {
    (void)state;
    stvm_program *program = load_for_test("deck.struct", deck, (compile_options){0});
    land unknown = {0, STVM_UNKNOWN_HEIGHT, 1, -64, 319, 63};
    stvm_generator *generator = generator_on(program, &unknown);
    stvm_instance *instance;
    assert_int_equal(stvm_plan(generator, &(stvm_request){0}, &instance, NULL), STVM_OK);
    assert_false(stvm_instance_report(instance)->placed);
    assert_non_null(strstr(stvm_instance_report(instance)->reason, "know"));
    stvm_instance_free(instance);
    assert_int_equal(stvm_locate(generator, 0, 0, 0, 9999, &(stvm_site){0}), STVM_NOT_FOUND);
    stvm_generator_free(generator);
    stvm_unload(program);
}

static void while_drawing_it_reads_as_the_origins_height(void **state) {
    (void)state;
    static uint32_t holed[CELLS], flat[CELLS];
    stvm_program *program = load_for_test("deck.struct", deck, (compile_options){0});
    stvm_box box = stvm_chunk_at(0, 50, 0, SIDE, TALL, SIDE, NULL, 0).box;
    assert_int_equal(draw(program, &(land){70, 70, 1, -64, 319, 63}, box, 16, flat),
                     4 * SIDE * SIDE);
    draw(program, &(land){70, STVM_UNKNOWN_HEIGHT, 11, -64, 319, 63}, box, 16, holed);
    assert_true(!memcmp(holed, flat, sizeof flat));
    stvm_unload(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_law_holds_on_any_terrain),
        cmocka_unit_test(unknown_ground_gets_no_instance),
        cmocka_unit_test(while_drawing_it_reads_as_the_origins_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
