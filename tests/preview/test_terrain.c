/* The built-in terrains and height maps. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compiler/scene/terrain.h"
#include "compiler/support/map.h"

static int32_t height_at(const terrain *ground, int32_t x, int32_t z) {
    int32_t height;
    terrain_row(ground, x, z, 1, &height, NULL);
    return height;
}

static void a_column_does_not_depend_on_its_row(void **state) {
    (void)state;
    terrain ground = terrain_default();
    const int32_t starts[] = {-150, 700, -STVM_MAX_COORDINATE, STVM_MAX_COORDINATE - 300};
    for (size_t s = 0; s < COUNT_OF(starts); s++) {
        int32_t heights[300];
        uint8_t biomes[300];
        terrain_row(&ground, starts[s], starts[s], 300, heights, biomes);
        for (int32_t i = 0; i < 300; i++) {
            int32_t height;
            uint8_t biome;
            terrain_row(&ground, starts[s] + i, starts[s], 1, &height, &biome);
            assert_int_equal(height, heights[i]);
            assert_int_equal(biome, biomes[i]);
            assert_int_equal(height_at(&ground, starts[s] + i, starts[s]), heights[i]);
        }
    }
}

static void the_middle_is_gentle_and_dry_for_every_seed(void **state) {
    (void)state;
    terrain ground = terrain_default();
    for (int i = 0; i < 300; i++) {
        ground.seed = ground.seed * 6364136223846793005u + 1;
        for (int32_t z = -50; z <= 50; z += 10) {
            int32_t heights[101];
            uint8_t biomes[101];
            terrain_row(&ground, -50, z, 101, heights, biomes);
            for (int x = 1; x <= 100; x++) {
                assert_in_range(heights[x], ground.sea_level + 1, 76);
                assert_true(abs(heights[x] - heights[x - 1]) <= 1);
                assert_int_equal(biomes[x], BIOME_PLAINS);
            }
        }
    }
}

static void hills_have_every_biome_and_are_the_same_everywhere(void **state) {
    (void)state;
    terrain ground = terrain_default();
    static int32_t heights[8192];
    static uint8_t biomes[8192];
    int counts[BIOME_COUNT] = {0};
    uint32_t digest = 0;
    for (int32_t z = -4096; z < 4096; z += 128) {
        terrain_row(&ground, -4096, z, 8192, heights, biomes);
        for (int i = 0; i < 8192; i++) {
            counts[biomes[i]]++;
            digest = digest * 31 + heights[i] * BIOME_COUNT + biomes[i];
            if (biomes[i] == BIOME_OCEAN)
                assert_true(heights[i] < ground.sea_level);
        }
    }
    for (int biome = 0; biome < BIOME_COUNT; biome++)
        assert_in_range(counts[biome], 64 * 8192 / 200, 64 * 8192 / 3);
    assert_int_equal(digest, 0x16a1d954);
    int32_t before = height_at(&ground, 1000, 1000);
    ground.seed = 1ULL << 63;
    assert_int_not_equal(height_at(&ground, 1000, 1000), before);
}

/* Two pixels in a row, marked with a gamma that must not be applied. */
static bool load(terrain *ground, int bits, int color_type, const uint8_t *row, long cut,
                 stvm_error *error) {
    char path[] = "/tmp/structc-test-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 2, 1, bits, color_type, PNG_INTERLACE_NONE, 0, 0);
    png_set_gAMA(png, info, 0.25);
    if (color_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{90, 90, 90}, {30, 30, 30}}, 2);
    png_write_info(png, info);
    png_write_row(png, row);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    long size = ftell(file);
    fclose(file);
    assert_int_equal(truncate(path, size - cut), 0);
    *ground = terrain_default();
    bool loaded = terrain_load_image(ground, path, error);
    unlink(path);
    return loaded;
}

static void height_maps_are_exact_and_repeat(void **state) {
    (void)state;
    const struct {
        int bits, color_type;
        uint8_t row[6];
        int32_t heights[2];
    } cases[] = {
        {8, PNG_COLOR_TYPE_GRAY, {70, 255}, {70, 255}},
        {16, PNG_COLOR_TYPE_GRAY, {0, 70, 1, 44}, {70, 300}},
        {8, PNG_COLOR_TYPE_GRAY_ALPHA, {70, 9, 80, 255}, {70, 80}},
        {8, PNG_COLOR_TYPE_RGB, {5, 5, 5, 6, 6, 6}, {5, 6}},
        {8, PNG_COLOR_TYPE_PALETTE, {1, 0}, {30, 90}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        terrain ground;
        stvm_error error;
        assert_true(load(&ground, cases[i].bits, cases[i].color_type, cases[i].row, 0, &error));
        int32_t heights[5];
        terrain_row(&ground, -3, -7, 5, heights, NULL);
        for (int x = 0; x < 5; x++)
            assert_int_equal(heights[x], cases[i].heights[(x + 1) % 2]);
        terrain_free(&ground);
    }
}

static void bad_height_maps_name_the_cause(void **state) {
    (void)state;
    terrain ground;
    stvm_error error;
    assert_false(load(&ground, 8, PNG_COLOR_TYPE_RGB, (uint8_t[]){5, 5, 5, 6, 6, 7}, 0, &error));
    assert_non_null(strstr(error.message, "pixel 1,0 has a colour"));
    assert_false(load(&ground, 8, PNG_COLOR_TYPE_GRAY, (uint8_t[]){1, 2}, 20, &error));
    assert_non_null(strstr(error.message, "cut short"));
    assert_false(terrain_load_image(&ground, "Makefile", &error));
    assert_string_equal(error.message, "it is not a PNG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_does_not_depend_on_its_row),
        cmocka_unit_test(the_middle_is_gentle_and_dry_for_every_seed),
        cmocka_unit_test(hills_have_every_biome_and_are_the_same_everywhere),
        cmocka_unit_test(height_maps_are_exact_and_repeat),
        cmocka_unit_test(bad_height_maps_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
