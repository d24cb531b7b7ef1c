/* The promises of structvm.h that no picture of the world shows: refusals, budgets and searches. */
#include <stdio.h>

#include "tests/support/run.h"
#include "tests/support/stage.h"

static const char text[] = "piece flag { {RED_WOOL, 0, 0, 0} }\n"
                           "structure hut(width = 2..9, owner = (\"ann\", \"bob\")) {\n"
                           "  spacing: none\n"
                           "  {STONE, 1..width, 0, 0}\n"
                           "  {OAK_STAIRS[facing=east], 0, 0, 0}\n"
                           "  {OAK_STAIRS[facing=west], 0, 1, 0}\n"
                           "  if owner = \"bob\" { {GLASS, 0, 2, 0} }\n"
                           "  slot top at (0, 3, 0), options: [flag]\n"
                           "}\n"
                           "structure ring {\n"
                           "  spacing: 256, separation: 255\n"
                           "  COND: POS = 70 { zone \"yard\", tags: \"calm\" {\n"
                           "    {BRICKS, -200..-190, 0, -9..9}\n"
                           "    let far = pick 20..21\n"
                           "    {BRICKS, far..30, 0, -9..9}\n"
                           "  } }\n"
                           "}\n";

enum {
    HUT,
    RING
};

static stvm_program *program;
static stvm_generator *generator;
static stvm_error error;

static void use_options(stvm_options options) {
    stvm_generator_free(generator);
    assert_int_equal(stvm_generator_new(program, &options, &generator, NULL), STVM_OK);
}

static int set_up(void **state) {
    (void)state;
    program = load_for_test("a.struct", text, (compile_options){0});
    use_options(stvm_default_options());
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    stvm_generator_free(generator);
    generator = NULL;
    stvm_unload(program);
    return 0;
}

static void assert_says(const char *words) {
    if (!strstr(error.message, words))
        fail_msg("'%s' lacks '%s'", error.message, words);
}

/* The reason goes to `error`; the report's pointers are of no use. */
static stvm_report plan(stvm_request request) {
    stvm_instance *instance;
    assert_int_equal(stvm_plan(generator, &request, &instance, NULL), STVM_OK);
    stvm_report report = *stvm_instance_report(instance);
    snprintf(error.message, sizeof error.message, "%s", report.reason);
    stvm_instance_free(instance);
    return report;
}

static void assert_bad_request(stvm_request request, const char *words) {
    stvm_instance *instance;
    assert_int_equal(stvm_plan(generator, &request, &instance, &error), STVM_ERROR_ARGUMENT);
    assert_null(instance);
    assert_says(words);
}

#define WITH(...) ((stvm_request){.arguments = &(stvm_argument){__VA_ARGS__}, .argument_count = 1})
#define WISH(...) ((stvm_request){.slots = &(stvm_argument){__VA_ARGS__, 0}, .slot_count = 1})

static void requests(void **state) {
    (void)state;
    assert_int_equal(plan(WITH("width", NULL, 9)).bounds.max[0], 9);
    assert_int_equal(plan(WITH("owner", "bob", 0)).box_count,
                     plan(WITH("owner", "ann", 0)).box_count + 1);
    assert_int_equal(plan(WISH("top", "none")).bounds.max[1], 63 + 1);
    assert_int_equal(plan((stvm_request){.has_y = true, .y = -5}).origin[1], -5);
    assert_true(plan((stvm_request){.x = STVM_MAX_COORDINATE, .z = -STVM_MAX_COORDINATE}).placed);
    assert_false(plan((stvm_request){.natural = true}).placed);
    assert_says("only on request");

    assert_bad_request(WITH("width", NULL, 10), "takes 2..9");
    assert_bad_request(WITH("width", "wide", 0), "takes a number");
    assert_bad_request(WITH("owner", NULL, 0), "takes text");
    assert_bad_request(WITH("owner", "cat", 0), "only text that the program has");
    assert_bad_request(WITH("depth", NULL, 1), "no parameter 'depth'");
    assert_bad_request(WISH("top", "lamp"), "no option 'lamp'");
    assert_bad_request(WISH("side", "flag"), "no slot 'side'");
    assert_bad_request((stvm_request){.structure = 2}, "no structure number 2");
    assert_bad_request((stvm_request){.z = STVM_MAX_COORDINATE + 1}, "within 1000000000");
}

static void each_budget_holds_to_the_unit(void **state) {
    (void)state;
    stvm_report free_run = plan((stvm_request){0});
    stvm_options exact = stvm_default_options();
    exact.max_steps = free_run.steps;
    exact.max_work = free_run.work;
    use_options(exact);
    assert_true(plan((stvm_request){0}).placed);

    stvm_options short_of[] = {exact, exact, exact};
    short_of[0].max_steps--;
    short_of[1].max_work--;
    short_of[2].max_plan_bytes = 1;
    const char *reasons[] = {"planning takes more", "drawing it takes more", "its plan takes more"};
    for (size_t i = 0; i < COUNT_OF(short_of); i++) {
        use_options(short_of[i]);
        assert_false(plan((stvm_request){0}).placed);
        assert_says(reasons[i]);
    }
}

static bool only_stone(void *user, const stvm_block *block, uint32_t *id) {
    *id = *(uint32_t *)user;
    return !strcmp(block->name, "STONE");
}

static bool any_block(void *user, const stvm_block *block, uint32_t *id) {
    only_stone(user, block, id);
    return true;
}

static void missing_blocks_are_named_once(void **state) {
    (void)state;
    stvm_options options = stvm_default_options();
    options.block_id = only_stone;
    options.user = &(uint32_t){1};
    stvm_generator *lacking;
    assert_int_equal(stvm_generator_new(program, &options, &lacking, &error),
                     STVM_ERROR_MISSING_BLOCKS);
    assert_null(lacking);
    assert_says("'GLASS'");
    assert_says("'OAK_STAIRS'");
    assert_null(strstr(strstr(error.message, "OAK_STAIRS") + 1, "OAK_STAIRS"));
    assert_null(strstr(error.message, "'STONE'"));

    buffer many = {0};
    for (int i = 0; i < 200; i++)
        buffer_format(&many, "COND: POS = 0 { {\"mod:block_%d\", 0, 0, 0} }\n", i);
    stvm_program *other = load_for_test("b.struct", many.items, (compile_options){0});
    assert_int_equal(stvm_generator_new(other, &options, &lacking, &error),
                     STVM_ERROR_MISSING_BLOCKS);
    assert_string_equal(strrchr(error.message, '\''), "' ...");
    stvm_unload(other);
    free(many.items);
}

static void worlds_have_limits(void **state) {
    (void)state;
    static const int32_t wrong[][3] = {
        {1, 0, 0}, {-STVM_MAX_Y - 1, 0, 0}, {0, STVM_MAX_Y + 1, 0}, {0, 0, STVM_MAX_Y + 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        stvm_options options = {
            .min_y = wrong[i][0], .max_y = wrong[i][1], .sea_level = wrong[i][2]};
        stvm_generator *none;
        assert_int_equal(stvm_generator_new(program, &options, &none, &error), STVM_ERROR_ARGUMENT);
        assert_says("within 32767");
    }
}

static stvm_status generate_cell(int32_t x, int32_t width, int id_bits) {
    stvm_chunk chunk = stvm_chunk_at(x, 70, 0, width, 1, 1, &(uint32_t){0}, id_bits);
    return stvm_generate(generator, &chunk, NULL);
}

static void bad_chunks_are_refused(void **state) {
    (void)state;
    assert_int_equal(generate_cell(STVM_MAX_COORDINATE, 1, 16), STVM_OK);
    assert_int_equal(generate_cell(STVM_MAX_COORDINATE + 1, 1, 16), STVM_ERROR_ARGUMENT);
    assert_int_equal(generate_cell(0, 0, 16), STVM_ERROR_ARGUMENT);
    assert_int_equal(generate_cell(0, 1, 8), STVM_ERROR_ARGUMENT);
    stvm_options options = stvm_default_options();
    options.block_id = any_block;
    for (uint32_t id = UINT16_MAX; id <= UINT16_MAX + 1; id++) {
        options.user = &id;
        use_options(options);
        assert_int_equal(generate_cell(25, 1, 16), id > UINT16_MAX ? STVM_ERROR_ARGUMENT : STVM_OK);
        assert_int_equal(generate_cell(25, 1, 32), STVM_OK);
    }
}

static void count_site(void *count, const stvm_site *site) {
    assert_int_equal(site->structure, RING);
    ++*(int *)count;
}

static int sites_in(stvm_box box) {
    int count = 0;
    return stvm_sites_in(generator, &box, count_site, &count) == STVM_OK ? count : -1;
}

static void searches(void **state) {
    (void)state;
    assert_int_equal(sites_in(BOX(25, 25, 70, 70, 0, 0)), 1);
    assert_int_equal(sites_in(BOX(25, 25, 71, 71, 0, 0)), 0);
    assert_int_equal(sites_in(BOX(-9, 9, 0, 99, -9, 9)), 0); /* between its two parts */
    assert_int_equal(sites_in(BOX(-200, 30, 0, 99, -300, 300)), 3);
    assert_int_equal(sites_in(BOX(1, 0, 0, 0, 0, 0)), -1);
    assert_int_equal(sites_in(BOX(0, STVM_MAX_COORDINATE + 1, 0, 0, 0, 0)), -1);

    stvm_site site;
    assert_int_equal(stvm_locate(generator, RING, 286, 40, 50, &site), STVM_OK);
    assert_int_equal(site.origin[0], 256);
    assert_int_equal(stvm_locate(generator, RING, 286, 40, 49, &site), STVM_NOT_FOUND);
    assert_int_equal(stvm_locate(generator, HUT, 0, 0, INT32_MAX, &site), STVM_NOT_FOUND);
    assert_int_equal(stvm_locate(generator, RING, 0, 0, -1, &site), STVM_ERROR_ARGUMENT);
    assert_int_equal(stvm_locate(generator, 2, 0, 0, 1, &site), STVM_ERROR_ARGUMENT);
}

static bool square_is_reached(int32_t x, int32_t z) {
    stvm_chunk chunk = stvm_chunk_at(x, -64, z, 16, 384, 16, NULL, 16);
    stvm_box touched;
    assert_int_equal(stvm_generate(generator, &chunk, &touched), STVM_OK);
    return touched.min[0] <= touched.max[0];
}

static void occupancy_narrows_to_what_is_planned(void **state) {
    (void)state;
    uint64_t unplanned = stvm_occupancy(generator, -1, -1), reached = 0;
    for (int square = 0; square < 64; square++)
        reached |= (uint64_t)square_is_reached(square % 8 * 16 - 128, square / 8 * 16 - 128)
                   << square;
    uint64_t planned = stvm_occupancy(generator, -128, -128);
    assert_true(unplanned == UINT64_MAX);
    assert_true(planned == (uint64_t)0xff << 56); /* the ring's extent, along z = -9..9 */
    assert_true(reached && !(reached & ~planned));
    assert_true(stvm_occupancy(generator, STVM_MAX_COORDINATE + 1, 0) == UINT64_MAX);
}

static void count_columns(void *count, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                          int32_t *out) {
    (void)x0, (void)z0;
    memset(out, 0, sizeof *out * width * depth);
    ++*(int *)count;
}

static void a_search_gives_up_on_dear_candidates(void **state) {
    (void)state;
    stvm_generator_free(generator);
    generator = NULL;
    stvm_unload(program);
    program = load_for_test("b.struct",
                            "COND: POS = HEIGHT { for i in 0..99999 { {STONE, 0, i, 0} \n"
                            "mark \"m\" at (0, 0, 0), n: random(i) } }",
                            (compile_options){0});
    int tried = 0;
    stvm_options options = stvm_default_options();
    options.max_steps = 1000;
    options.user = &tried;
    options.heights = count_columns;
    use_options(options);
    assert_int_equal(stvm_locate(generator, 0, 0, 0, 9999, &(stvm_site){0}), STVM_NOT_FOUND);
    assert_in_range(tried, 256, 2 * 256);
}

static void count_zone(void *count, const stvm_zone *zone) {
    assert_string_equal(zone->name, "yard");
    assert_int_equal(zone->tag_count, 1);
    assert_string_equal(zone->tags[0], "calm");
    ++*(int *)count;
}

static void a_zone_arrives_once_from_a_wide_box(void **state) {
    (void)state;
    static uint16_t cells[231 * 40];
    int count = 0;
    stvm_chunk chunk = stvm_chunk_at(-200, 70, -20, 231, 1, 40, NULL, 16);
    chunk.user = &count;
    chunk.on_zone = count_zone;
    stvm_box foreseen, touched;
    assert_int_equal(stvm_generate(generator, &chunk, &foreseen), STVM_OK);
    assert_int_equal(count, 0);
    chunk.cells = cells;
    assert_int_equal(stvm_generate(generator, &chunk, &touched), STVM_OK);
    assert_int_equal(count, 1);
    assert_memory_equal(&touched, &BOX(-200, 30, 70, 70, -9, 9), sizeof touched);
    assert_memory_equal(&foreseen, &touched, sizeof touched);

    /* Between its two parts nothing is drawn, but an engine that skips empty boxes needs the zone.
     */
    chunk = stvm_chunk_at(-99, 70, 0, 4, 1, 4, NULL, 16);
    assert_int_equal(stvm_generate(generator, &chunk, &foreseen), STVM_OK);
    assert_memory_equal(&foreseen, &chunk.box, sizeof foreseen);
}

static void each_status_has_its_own_text(void **state) {
    (void)state;
    for (stvm_status a = STVM_OK; a <= STVM_ERROR_MISSING_BLOCKS; a++)
        for (stvm_status b = STVM_OK; b < a; b++)
            assert_string_not_equal(stvm_status_text(a), stvm_status_text(b));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(requests),
        TEST(each_budget_holds_to_the_unit),
        TEST(missing_blocks_are_named_once),
        TEST(worlds_have_limits),
        TEST(bad_chunks_are_refused),
        TEST(searches),
        TEST(occupancy_narrows_to_what_is_planned),
        TEST(a_search_gives_up_on_dear_candidates),
        TEST(a_zone_arrives_once_from_a_wide_box),
        TEST(each_status_has_its_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
