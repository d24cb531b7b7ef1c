/* Whole dungeons keep their guarantees, and the checker notices when one does not. */
#include "compiler/support/files.h"
#include "tests/layouts/guarantees.h"

static const layout_terms mine_terms = {
    .rooms = {25, 40},
    .depth = 12,
    .radius = 48,
    .start = "pithead",
    .kinds = {{"pithead", .count = {1, 1}},
              {"tunnel", .never_mirrored = true},
              {"junction", .no_repeat = true},
              {"shaft", .count = {2, 8}},
              {"crawl", .count = {0, 4}},
              {"cavern", .count = {1, 2}, .depth = {2, 6}},
              {"shrine", .count = {0, 2}},
              {"lode", .count = {2, 2}, .depth = {5, NO_LIMIT}, .no_repeat = true},
              {"face", .no_repeat = true, .cap = true}}};

/* With the first `old` in its text replaced. */
static void open_mine(stage *s, const char *old, const char *replacement) {
    buffer text = {0}, changed = {0};
    assert_true(read_file("tests/layouts/mine.struct", 1 << 20, &text));
    const char *at = strstr(text.items, old);
    assert_non_null(at);
    buffer_format(&changed, "%.*s%s%s", (int)(at - text.items), text.items, replacement,
                  at + strlen(old));
    stage_open(s, changed.items, flat_terrain(64));
    free(text.items);
    free(changed.items);
}

static void check_nearly_all_placed(stage *s, const layout_terms *terms, int seeds) {
    int placed = check_seeds(s, terms, seeds, thoroughness() > 1 ? seeds : 100);
    print_message("%s: %d of %d seeds placed\n", s->report->structure, placed, seeds);
    assert_true(placed * 1000 >= seeds * 999);
}

static void the_mine(void **unused) {
    (void)unused;
    stage s;
    open_mine(&s, "", "");
    check_nearly_all_placed(&s, &mine_terms, 1000 * thoroughness());
    stage_close(&s);
}

static void the_sample_dungeons(void **unused) {
    (void)unused;
    static const struct {
        const char *structure;
        layout_terms terms;
    } samples[] = {
        {"tiles",
         {.rooms = {12, 12},
          .start = "hub",
          .kinds = {{"hub", .count = {1, 1}},
                    {"corridor"},
                    {"bend", .no_repeat = true},
                    {"crossing", .count = {0, 3}},
                    {"dead_end", .cap = true}}}},
        {"stronghold",
         {.rooms = {30, 50},
          .start = "hub",
          .kinds = {{"hub", .count = {1, 1}},
                    {"corridor"},
                    {"bend"},
                    {"crossing"},
                    {"boss", .count = {1, 1}, .depth = {6, NO_LIMIT}}}}},
        {"gauntlet",
         {.rooms = {9 + 2 * 2, 12 + 3 * 3},
          .start = "hub",
          .no_loops = true,
          .kinds = {{"hub", .count = {1, 1}},
                    {"corridor"},
                    {"bend"},
                    {"crossing"},
                    {"boss", .count = {1, 1}, .depth = {8, 11}}}}},
    };
    stage s;
    stage_open_sample(&s, "dungeon.struct", flat_terrain(64));
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        stage_choose(&s, samples[i].structure);
        check_nearly_all_placed(&s, &samples[i].terms, 10000);
    }
    stage_close(&s);
}

/* Each change to the source breaks what mine_terms ask for, on some seed. */
static void the_checker_notices_other_sources(void **unused) {
    (void)unused;
    static const char *const changes[][3] = {
        {"rooms: 25..40", "rooms: 20..40", "there are"},
        {"radius: 48", "radius: 60", "beyond the radius"},
        {"depth: 12", "depth: 12, seal: none", "left open"},
        {"depth: 5..", "depth: 2..", "may not be at depth"},
        {"count: 2..8", "count: 9..12", "the count of shaft"},
        {"weight: 4, no_repeat: true", "weight: 4", "repeat"},
        {"repeat_penalty: 3", "mirror: any", "is mirrored"},
        {"start: pithead", "start: junction", "it starts with"},
        {"cap face,", "room face,", "a stranger"},
        {"depth: 12", "depth: 12, seal: AIR", "air leaks out"},
        {"3..5), open: AIR", "3..5), open: STONE", "cannot be reached"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        stage s;
        open_mine(&s, changes[i][0], changes[i][1]);
        stvm_error broken = {"nothing"};
        for (int seed = 0; seed < 200; seed++)
            if (!plan_keeps_terms(&s, stage_plan(&s, seed), &mine_terms, &broken) ||
                !air_is_whole_and_enclosed(&s, &broken))
                break;
        if (!strstr(broken.message, changes[i][2]))
            fail_msg("with '%s' it noticed %s", changes[i][1], broken.message);
        stage_close(&s);
    }
}

static void assert_notices(const stage *s, const stvm_report *plan, const char *words) {
    stvm_error broken = {""};
    assert_false(plan_keeps_terms(s, plan, &mine_terms, &broken));
    if (!strstr(broken.message, words))
        fail_msg("it noticed %s, not '%s'", broken.message, words);
}

/* No source makes the planner overlap rooms or miss a join, so these plans are forged. */
static void the_checker_notices_forged_plans(void **unused) {
    (void)unused;
    stage s;
    open_mine(&s, "", "");
    stvm_report plan = *stage_plan(&s, 1);
    stvm_room *rooms = arena_copy(&s.work.pool, plan.rooms, plan.room_count * sizeof *rooms);
    plan.rooms = rooms;
    const stvm_room real = rooms[1];

    rooms[1].bounds = box_grown(real.bounds, 1);
    assert_notices(&s, &plan, "overlap");
    rooms[1] = real;
    rooms[1].parent = -1;
    assert_notices(&s, &plan, "not connected");
    rooms[1] = real;
    rooms[1].depth++;
    assert_notices(&s, &plan, "wrong depth");
    rooms[1] = real;
    rooms[1].ground = true;
    assert_notices(&s, &plan, "off the ground");

    for (int forgery = 0; forgery < 4; forgery++) {
        stvm_connector *openings =
            arena_copy(&s.work.pool, real.connectors, real.connector_count * sizeof *openings);
        rooms[1] = real;
        rooms[1].connectors = openings;
        while (openings->to != 0)
            openings++;
        openings->type = forgery == 0 ? "other" : openings->type;
        openings->side = forgery == 1 ? STVM_UP : openings->side;
        openings->bounds.max[1] += forgery >= 2;
        openings->bounds.min[1] += forgery == 3;
        assert_notices(&s, &plan, "does not dock");
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mine),
        cmocka_unit_test(the_sample_dungeons),
        cmocka_unit_test(the_checker_notices_other_sources),
        cmocka_unit_test(the_checker_notices_forged_plans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
