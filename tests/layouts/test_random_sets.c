/* The guarantees hold for room sets that nobody designed, in every style.
 *
 * A set's terms are taken from a layout that the same rooms gave under no terms, so each can be
 * met. THOROUGH=20 tries twenty times as many sets, and an argument prints the set of that number.
 */
#include "compiler/support/sides.h"
#include "tests/layouts/guarantees.h"

enum {
    SETS = 40,
    SEEDS = 20,
    FLOODS = 2
};

typedef enum {
    FRONTIER,
    SPRAWL,
    BRANCHING,
    PLOTS,
    STYLE_COUNT
} style;

static const char *const style_names[] = {"frontier", "sprawl", "branching", "plots"};
static const char *const room_names[] = {"r0", "r1", "r2", "r3", "r4", "r5", "r6"};

typedef struct {
    uint64_t random;
    style how;
    bool ground, nested, capped;
    int kind_count;
    buffer pieces;
    const char *fixed_options[MAX_KINDS], *fixed_properties;
    layout_terms terms;
    arena pool;
} room_set;

static int draw(room_set *set, int low, int high) {
    set->random = set->random * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((set->random >> 33) % (high - low + 1));
}

static bool one_in(room_set *set, int odds) {
    return draw(set, 1, odds) == 1;
}

static const char *any_room(room_set *set) {
    return room_names[draw(set, 0, set->kind_count - 1)];
}

/* `size` is the least that the room may have; its x is `w` in the source. */
static void add_connector(room_set *set, const int size[3], stvm_side side, bool common) {
    static const char *const types[] = {", type: \"plug\", to: \"socket\"",
                                        ", type: \"socket\", to: \"plug\"", ", type: \"hall\""};
    int axis = side >= STVM_UP ? 1 : side % 2 ? 0 : 2;
    bool far = side == STVM_EAST || side == STVM_SOUTH || side == STVM_UP;
    bool wide = !common && one_in(set, 3);
    buffer_format(&set->pieces, "  connector %s at (", side_name(side));
    for (int along = 0; along < 3; along++) {
        int length = 1 + (along == 1 || (wide && (axis != 1 || along == 0)));
        int start = along == 1 && set->ground ? 1 : draw(set, 1, size[along] - 1 - length);
        if (along != axis)
            buffer_format(&set->pieces, "%d..%d", start, start + length - 1);
        else if (far && axis == 0)
            buffer_text(&set->pieces, "w - 1");
        else
            buffer_format(&set->pieces, "%d", far ? size[axis] - 1 : 0);
        buffer_text(&set->pieces, along < 2 ? ", " : "), open: AIR");
    }
    if (!common && one_in(set, 3))
        buffer_text(&set->pieces, types[draw(set, 0, 2)]);
    if (axis == 1 && one_in(set, 2))
        buffer_format(&set->pieces, ", facing: %s", side_name(draw(set, 0, 3)));
    if (!common && one_in(set, 6))
        buffer_format(&set->pieces, ", chance: %d%%", draw(set, 10, 90));
    if (!common && one_in(set, 6)) {
        const char *first = any_room(set);
        buffer_format(&set->pieces, ", pool: [3: %s, 1: %s]", first, any_room(set));
    }
    buffer_text(&set->pieces, "\n");
}

/* Each room has a connector of the common sort, and the first has three. */
static void add_piece(room_set *set, int index) {
    bool hall = set->nested && index == 1;
    int size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = hall ? 11 : draw(set, 4, axis == 1 ? 6 : 10);
    buffer_format(&set->pieces, "piece %s {\n  let w = pick %d..%d\n  place shell(w, %d, %d)\n",
                  room_names[index], size[0], size[0] + (one_in(set, 3) ? 3 : 0), size[1], size[2]);
    int first = draw(set, 0, 3), sides = set->ground || set->how == PLOTS ? 4 : 6;
    for (int i = 0; i < sides; i++) {
        bool common = i == 0 || (index == 0 && i < 3);
        if (common || one_in(set, 2))
            add_connector(set, size, i < 4 ? (first + i) % 4 : i, common);
    }
    if (hall)
        buffer_text(&set->pieces,
                    "  connector up at (5, 2, 5), type: \"inner\", seal: AIR, pool: [nest]\n");
    buffer_text(&set->pieces, "}\n");
    bool mirrors = one_in(set, 2);
    set->terms.kinds[index] = (room_terms){room_names[index], .never_mirrored = !mirrors};
    set->fixed_options[index] =
        arena_format(&set->pool, ", weight: %d%s%s", draw(set, 1, 10),
                     mirrors ? ", mirror: any" : "", set->ground ? ", ground: true" : "");
}

static const char *shape_of(room_set *set) {
    layout_terms *terms = &set->terms;
    terms->no_loops = set->how != PLOTS && one_in(set, 3);
    const char *loops = terms->no_loops ? ", loops: 0%" : "";
    int a = draw(set, 1, 3), b = draw(set, 1, 3), c = draw(set, 1, 2);
    if (set->how == PLOTS) {
        terms->plots = true;
        terms->rooms = (limits){a * b * c, a * b * c};
        return arena_format(&set->pool, "grid: (%d, %d), group: (%d, 1), path: GRAVEL", a, b, c);
    }
    terms->start = room_names[0];
    if (set->how == BRANCHING) {
        terms->rooms = (limits){3 * a + (b - 1) * c, 3 * a + 2 + b * (c + 1)};
        return arena_format(&set->pool,
                            "start: r0%s\n  trunk rooms: %d..%d, straightness: %d%%\n"
                            "  branch count: %d..%d, rooms: %d..%d",
                            loops, 3 * a, 3 * a + 2, draw(set, 0, 100), b - 1, b, c, c + 1);
    }
    terms->rooms = (limits){4 * a * b, 4 * a * b + 5 * (c - 1)};
    return arena_format(&set->pool, "start: r0, rooms: %d..%d, chance: %d%%%s", terms->rooms.low,
                        terms->rooms.high, draw(set, 40, 100), loops);
}

static room_set invent_set(int number) {
    room_set set = {.random = number * 0x9E3779B97F4A7C15U, .how = number % STYLE_COUNT};
    set.kind_count = draw(&set, 2, COUNT_OF(room_names));
    set.ground = set.how != PLOTS && one_in(&set, 5);
    set.nested = set.how < BRANCHING && !set.ground && one_in(&set, 3);
    set.capped = set.how != PLOTS && one_in(&set, 2);
    buffer_text(&set.pieces, "piece shell(w, h, d) {\n  {STONE, 0..w - 1, 0..h - 1, 0..d - 1}\n"
                             "  {AIR, 1..w - 2, 1..h - 2, 1..d - 2}\n}\n"
                             "piece nest {\n  place shell(3, 3, 5)\n"
                             "  connector down at (1, 0, 1), type: \"inner\", open: AIR\n}\n"
                             "piece stub {\n  place shell(3, 4, 3)\n"
                             "  connector west at (0, 1..2, 1), open: AIR\n}\n");
    for (int i = 0; i < set.kind_count; i++)
        add_piece(&set, i);
    set.terms.kinds[set.kind_count] = (room_terms){.piece = "nest"};
    set.terms.kinds[set.kind_count + 1] = (room_terms){"stub", .cap = true};
    set.fixed_properties = shape_of(&set);
    return set;
}

static void append_limits(buffer *text, const char *key, limits range) {
    if (range.high)
        buffer_format(text, ", %s: %d..%d", key, range.low, range.high);
}

static const char *source_of(room_set *set) {
    buffer text = {0};
    const layout_terms *terms = &set->terms;
    buffer_format(&text, "%slayout grown {\n  style: %s, %s\n", set->pieces.items,
                  style_names[set->how], set->fixed_properties);
    if (terms->depth)
        buffer_format(&text, "  depth: %d\n", terms->depth);
    if (terms->radius)
        buffer_format(&text, "  radius: %d\n", terms->radius);
    for (int i = 0; i < set->kind_count; i++) {
        buffer_format(&text, "  room %s%s", room_names[i], set->fixed_options[i]);
        append_limits(&text, "count", terms->kinds[i].count);
        append_limits(&text, "depth", terms->kinds[i].depth);
        buffer_text(&text, terms->kinds[i].no_repeat ? ", no_repeat: true\n" : "\n");
    }
    if (set->capped)
        buffer_format(&text, "  cap stub%s\n", set->ground ? ", ground: true" : "");
    buffer_text(&text, "}\nstructure s {\n  turn: any, mirror: any\n"
                       "  COND: POS = HEIGHT - 1 { place grown }\n}\n");
    const char *kept = arena_text(&set->pool, text.items, text.count);
    free(text.items);
    return kept;
}

static void tighten_kind(room_set *set, room_terms *kind, const stvm_report *witness) {
    limits depths = {NO_LIMIT, 0};
    bool touches = false;
    for (const stvm_room *a = witness->rooms; a < witness->rooms + witness->room_count; a++) {
        if (strcmp(a->piece, kind->piece) != 0)
            continue;
        depths = (limits){smaller(depths.low, a->depth), larger(depths.high, a->depth)};
        for (const stvm_room *b = witness->rooms; b < a; b++)
            touches |= !strcmp(b->piece, kind->piece) && rooms_touch(a, b);
    }
    int count = count_rooms(witness, kind->piece);
    if (one_in(set, 3)) {
        kind->count.low = draw(set, count / 2, count);
        kind->count.high = count + draw(set, 0, 2);
    }
    if (depths.high && one_in(set, 3))
        kind->depth = (limits){depths.low, depths.high + draw(set, 0, 3)};
    kind->no_repeat = !touches && one_in(set, 3);
}

static void tighten(room_set *set, const stvm_report *witness) {
    for (int i = 0; i < set->kind_count; i++)
        tighten_kind(set, &set->terms.kinds[i], witness);
    int32_t depth = 0, radius = 0;
    for (const stvm_room *a = witness->rooms; a < witness->rooms + witness->room_count; a++) {
        depth = larger(depth, a->depth);
        for (int axis = 0; axis < 3; axis++)
            radius = larger(radius, larger(witness->origin[axis] - a->bounds.min[axis],
                                           a->bounds.max[axis] - witness->origin[axis]));
    }
    if (set->how != PLOTS && one_in(set, 3))
        set->terms.depth = depth;
    if (set->how != PLOTS && one_in(set, 3))
        set->terms.radius = radius + 8;
}

/* Connectors that nothing fits are part of the test, so warnings are let pass. */
static int check_set(stage *s, room_set *set) {
    const char *text = source_of(set);
    source_from_text(&s->work, STAGE_FILE, text, strlen(text));
    const char *printed = stage_compile(s, (compile_options){0});
    if (!s->program) {
        fprintf(stderr, "%s%s", text, printed);
        fail();
    }
    /* On hills, ground rooms meet with a step, through which air gets out. */
    stage_stand(s, set->ground ? terrain_default() : flat_terrain(64));
    return check_seeds(s, &set->terms, SEEDS, set->ground || set->how == PLOTS ? 0 : FLOODS);
}

/* Returns how many seeds were placed under the tight terms, or -1 if there was no witness. */
static int try_set(int number, bool print) {
    room_set set = invent_set(number);
    stage s = {0};
    int placed = -1, loosely = check_set(&s, &set);
    for (int seed = 0; loosely && placed < 0; seed++) {
        if (!stage_plan(&s, seed)->placed)
            continue;
        tighten(&set, s.report);
        stage_close(&s);
        placed = check_set(&s, &set);
    }
    if (print)
        fputs(source_of(&set), stdout);
    if (thoroughness() > 1 && placed < SEEDS)
        print_message("set %d: %d seeds placed loosely, %d tightly\n", number, loosely, placed);
    stage_close(&s);
    free(set.pieces.items);
    arena_free(&set.pool);
    return placed;
}

static void sets_of_one_style(void **state) {
    style how = *(const style *)*state;
    int sets = 0, placed = 0;
    for (int i = 0; i < SETS * thoroughness(); i++) {
        int count = try_set(i * STYLE_COUNT + how, false);
        sets += count >= 0;
        placed += larger(count, 0);
    }
    print_message("%s: %d of %d seeds placed\n", style_names[how], placed, sets * SEEDS);
    assert_true(sets * 10 >= SETS * thoroughness() * 9);
    assert_true(placed * 100 >= sets * SEEDS * 98);
}

int main(int argc, char **argv) {
    if (argc > 1)
        return try_set(atoi(argv[1]), true) < SEEDS;
    static style styles[] = {FRONTIER, SPRAWL, BRANCHING, PLOTS};
    struct CMUnitTest tests[STYLE_COUNT];
    for (style how = 0; how < STYLE_COUNT; how++)
        tests[how] =
            (struct CMUnitTest){style_names[how], sets_of_one_style, .initial_state = styles + how};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
