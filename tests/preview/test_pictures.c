/* Pictures are judged by where blocks of a loud colour show, and how much of them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/preview/floor_plan.h"
#include "compiler/preview/picture.h"
#include "compiler/preview/shapes.h"

enum {
    RED = 1,
    GREY,
    GLASS,
    AIR
};

static const stvm_block blocks[] = {{"R", "", "cube", .color = 0xff0000},
                                    {"G", "", "cube", .color = 0x808080},
                                    {"GLASS", "", "glass", .color = 0xc8e6ee},
                                    {"AIR", "", "none", .color = 0}};
static const stvm_contents usual = {.blocks = blocks, .block_count = 4};
static const stvm_contents mirrored = {.left_handed = true, .blocks = blocks, .block_count = 4};
static const terrain flat = {TERRAIN_FLAT, .sea_level = 0, .min_y = -64, .max_y = 319,
                             .flat_height = 10};
static const stvm_box area = {{-10, -64, -10}, {9, 319, 9}};

/* The red pixels: how many, and their middle as seen from the picture's. */
typedef struct {
    int count;
    double x, y;
} spot;

static spot find_red(const canvas *image) {
    spot found = {0};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = image->pixels + (y * image->width + x) * 3;
            if (pixel[0] > pixel[1] + 40 && pixel[0] > pixel[2] + 40)
                found = (spot){found.count + 1, found.x + x - image->width / 2.0,
                               found.y + y - image->height / 2.0};
        }
    free(image->pixels);
    return found;
}

static spot look(const scene *view, picture_options options) {
    canvas image;
    stvm_error error;
    options.scale = 8;
    assert_true(draw_picture(view, &options, &image, &error));
    return find_red(&image);
}

static void assert_quadrant(spot seen, int x, int y) {
    assert_true(seen.count > 0 && seen.x * x > 0 && seen.y * y > 0);
}

static void views_angles_and_handedness(void **state) {
    (void)state;
    scene view = scene_new(&usual, &flat, area);
    scene_put(&view, 8, 10, 3, RED);
    spot from_above = look(&view, (picture_options){.from_above = true});
    assert_int_equal(from_above.count, 8 * 8);
    assert_quadrant(from_above, 1, 1);
    assert_quadrant(look(&view, (picture_options){.from_above = true, .angle = 90}), -1, 1);
    assert_quadrant(look(&view, (picture_options){0}), 1, 1);
    assert_quadrant(look(&view, (picture_options){.angle = 180}), -1, -1);
    view.contents = &mirrored;
    assert_quadrant(look(&view, (picture_options){.from_above = true}), 1, -1);
    assert_quadrant(look(&view, (picture_options){.from_above = true, .angle = 90}), 1, 1);
    assert_quadrant(look(&view, (picture_options){0}), -1, 1);
    scene_free(&view);
}

static void a_cut_removes_a_roof_and_glass_hides_nothing(void **state) {
    (void)state;
    scene view = scene_new(&usual, &flat, area);
    scene_put(&view, 0, 10, 0, RED);
    scene_put(&view, 0, 11, 0, GREY);
    picture_options options = {.from_above = true, .has_cut = true, .cut = 11};
    assert_int_equal(look(&view, options).count, 0);
    options.cut = 10;
    assert_int_equal(look(&view, options).count, 64);
    options.cut = 9;
    assert_int_equal(look(&view, options).count, 0);
    scene_put(&view, 0, 11, 0, GLASS);
    assert_in_range(look(&view, (picture_options){.from_above = true}).count, 36, 64);
    scene_free(&view);
}

static void a_buried_block_shows_whole_from_every_side(void **state) {
    (void)state;
    scene view = scene_new(&usual, &flat, area);
    scene_put(&view, 0, -30, 0, RED);
    for (int angle = 0; angle < 360; angle += 45)
        for (int single = 0; single < 2; single++) {
            view.single = single;
            int bare = look(&view, (picture_options){.angle = angle, .no_terrain = true}).count;
            assert_in_range(look(&view, (picture_options){.angle = angle}).count, bare * 3 / 4,
                            bare * 5 / 4);
        }
    assert_int_equal(look(&view, (picture_options){.from_above = true}).count, 64);
    scene_free(&view);
}

static void a_cellar_stays_hidden_and_air_carves_the_ground(void **state) {
    (void)state;
    scene view = scene_new(&usual, &flat, area);
    scene_put(&view, 0, 8, 0, RED);
    scene_put(&view, -1, 10, 0, GREY);
    scene_put(&view, -1, 10, 1, GREY);
    assert_int_equal(look(&view, (picture_options){.from_above = true}).count, 0);
    scene_put(&view, 0, 9, 0, AIR);
    assert_int_equal(look(&view, (picture_options){.from_above = true}).count, 64);
    scene_free(&view);
}

static void empty_scenes_draw_and_huge_ones_are_refused(void **state) {
    (void)state;
    scene view = scene_new(&usual, &flat, area);
    assert_int_equal(look(&view, (picture_options){.no_terrain = true}).count, 0);
    canvas image;
    stvm_error error;
    view.area.max[0] = view.area.max[2] = 100;
    assert_false(draw_picture(&view, &(picture_options){.scale = 256}, &image, &error));
    assert_non_null(strstr(error.message, "pixels"));
    view.area.max[0] = view.area.max[2] = 5000;
    assert_false(draw_picture(&view, &(picture_options){0}, &image, &error));
    assert_non_null(strstr(error.message, "4096"));
    scene_free(&view);
}

static void a_floor_plan_shows_an_open_connector_on_its_side(void **state) {
    (void)state;
    for (int open = 0; open < 2; open++) {
        stvm_connector gap = {
            STVM_SOUTH, {{30, 1, 39}, {32, 3, 39}}, "", open ? STVM_OPEN : STVM_SEALED, -1};
        stvm_room room = {"hall", "", .parent = -1, {{0, 0, 0}, {39, 4, 39}}, &gap, 1};
        stvm_report report = {.bounds = room.bounds, .rooms = &room, .room_count = 1};
        canvas image;
        stvm_error error;
        assert_true(draw_floor_plan(&report, "hall", false, 24, &image, &error));
        spot seen = find_red(&image);
        /* The key has a red square of its own. */
        assert_int_equal(seen.count, 14 * 14 + open * 72 * 12);
        if (open)
            assert_quadrant(seen, 1, 1);
    }
}

static bool fills(const char *name, const char *shape, int x, int y, int z) {
    block_shape found = shape_of_block(&(stvm_block){name, "", shape, .color = 0});
    for (const shape_box *box = found.boxes; box < found.boxes + found.count; box++)
        if (x >= box->min[0] && x < box->max[0] && y >= box->min[1] && y < box->max[1] &&
            z >= box->min[2] && z < box->max[2])
            return true;
    return false;
}

static void shapes_follow_their_states(void **state) {
    (void)state;
    const struct {
        const char *name, *shape;
        int filled[3], free[3];
    } cases[] = {
        {"s[facing=east]", "stairs", {12, 12, 8}, {3, 12, 8}},
        {"s[facing=south,half=top]", "stairs", {8, 3, 12}, {8, 3, 3}},
        {"s[facing=north,shape=outer_left]", "stairs", {3, 12, 3}, {12, 12, 3}},
        {"s[facing=north,shape=inner_right]", "stairs", {12, 12, 12}, {3, 12, 12}},
        {"s[type=top]", "slab", {8, 12, 8}, {8, 3, 8}},
        {"f[east=true,west=false]", "fence", {15, 7, 8}, {0, 7, 8}},
        {"w[north=low,south=none]", "wall", {8, 7, 0}, {8, 7, 15}},
        {"t", "torch", {8, 0, 8}, {8, 4, 15}},
        {"t[facing=east]", "torch", {0, 4, 8}, {8, 0, 8}},
        {"l[facing=south]", "ladder", {3, 8, 0}, {3, 8, 15}},
        {"d[facing=north]", "door", {8, 8, 15}, {0, 8, 8}},
        {"d[facing=north,open=true]", "door", {0, 8, 8}, {8, 8, 15}},
        {"v[west=true]", "vine", {0, 8, 8}, {15, 8, 8}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const int *a = cases[i].filled, *b = cases[i].free;
        if (!fills(cases[i].name, cases[i].shape, a[0], a[1], a[2]) ||
            fills(cases[i].name, cases[i].shape, b[0], b[1], b[2]))
            fail_msg("%s as %s", cases[i].name, cases[i].shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_angles_and_handedness),
        cmocka_unit_test(a_cut_removes_a_roof_and_glass_hides_nothing),
        cmocka_unit_test(a_buried_block_shows_whole_from_every_side),
        cmocka_unit_test(a_cellar_stays_hidden_and_air_carves_the_ground),
        cmocka_unit_test(empty_scenes_draw_and_huge_ones_are_refused),
        cmocka_unit_test(a_floor_plan_shows_an_open_connector_on_its_side),
        cmocka_unit_test(shapes_follow_their_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
