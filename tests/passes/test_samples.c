/* The cemetery and the ruined district of ../shared/samples do what their comments say. */
#include "tests/support/stage.h"

static int count_markers(const stage *s, const char *kind, stvm_box box) {
    int count = 0;
    for (size_t i = 0; i < s->view.markers.count; i++) {
        const stvm_marker *marker = &s->view.markers.items[i];
        count += !strcmp(marker->kind, kind) && box_holds(box, box_of_cell(marker->position));
    }
    return count;
}

/* Returns how many cobwebs it has. */
static int check_crypt(const stage *s, const stvm_room *crypt) {
    stvm_box inside = box_grown(crypt->bounds, -1), door = crypt->connectors[0].bounds;
    assert_int_equal(stage_count(s, "AIR", door), 2);
    assert_int_equal(stage_count(s, "CHEST", inside), 1);
    assert_int_equal(stage_count(s, "TORCH", inside), 1);
    assert_int_equal(count_markers(s, "loot", inside), 1);
    assert_int_equal(count_markers(s, "spawn", inside), 1);
    door.min[1] = door.max[1] = crypt->bounds.min[1];
    assert_true(stage_count(s, "GRAVEL", box_grown(door, 1)) > 0);
    int cobwebs = stage_count(s, "COBWEB", inside);
    assert_true(cobwebs >= 4);
    return cobwebs;
}

static void cobwebs_hang_in_the_crypts_and_nowhere_else(void **unused) {
    (void)unused;
    for (int snowy = 0; snowy < 2; snowy++) {
        terrain ground = terrain_default();
        ground.biome = snowy ? "taiga" : "plains";
        stage s;
        stage_open_sample(&s, "cemetery.struct", ground);
        for (int seed = 0; seed < 8; seed++) {
            const stvm_report *plan = stage_build(&s, seed);
            assert_int_equal(plan->room_count, 6);
            int crypts = 0, cobwebs = 0;
            for (const stvm_room *room = plan->rooms; room < plan->rooms + 6; room++) {
                if (!strcmp(room->piece, "crypt"))
                    crypts++, cobwebs += check_crypt(&s, room);
                else
                    assert_int_equal(stage_count(&s, snowy ? "SNOW_BLOCK" : "GRASS", room->bounds),
                                     15);
            }
            assert_int_equal(crypts, 2);
            assert_int_equal(stage_count(&s, "COBWEB", s.view.bounds), cobwebs);
            assert_int_equal(stage_count(&s, snowy ? "GRASS" : "SNOW_BLOCK", s.view.bounds), 0);
        }
        stage_close(&s);
    }
}

static bool has_solid_neighbour(const stage *s, int x, int y, int z) {
    return stage_is_solid(s, x - 1, y, z) || stage_is_solid(s, x + 1, y, z) ||
           stage_is_solid(s, x, y, z - 1) || stage_is_solid(s, x, y, z + 1) ||
           stage_is_solid(s, x, y - 1, z) || y <= stage_height(s, x, z);
}

static void the_ruin_spares_the_masts_and_the_blast_does_not(void **unused) {
    (void)unused;
    terrain ground = flat_terrain(60);
    ground.sea_level = 63;
    stage s;
    stage_open_sample(&s, "ruin.struct", ground);
    int hit_masts = 0, vines = 0;
    for (int seed = 8; seed < 16; seed++) {
        stage_build(&s, seed);
        int whole_masts = 0;
        for (int x = 13; x <= 61; x += 16)
            whole_masts += stage_count(&s, "OAK_FENCE|GLOWSTONE", BOX(x, x, 63, 83, 7, 7)) == 21;
        assert_in_range(whole_masts, 2, 4);
        hit_masts += 4 - whole_masts;
        assert_int_equal(stage_count(&s, "AIR", BOX(-20, 80, 60, 61, -20, 80)), 0);
        assert_int_equal(stage_count(&s, "WATER", BOX(-20, 80, 63, 90, -20, 80)), 0);
        assert_int_equal(stage_count(&s, "CHEST", s.view.bounds),
                         count_markers(&s, "loot", s.view.bounds));
        FOR_CELLS (s.view.bounds, x, y, z) {
            if (stage_holds(&s, "TORCH|VINE", x, y, z) && !has_solid_neighbour(&s, x, y, z))
                fail_msg("seed %d: %s floats at %d %d %d", seed, stage_block(&s, x, y, z), x, y, z);
            vines += stage_holds(&s, "VINE", x, y, z);
        }
    }
    assert_true(hit_masts > 0 && vines > 0);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cobwebs_hang_in_the_crypts_and_nowhere_else),
        cmocka_unit_test(the_ruin_spares_the_masts_and_the_blast_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
