/* Runs the scripts in this folder's .structs files, which carry their expectations in comments.
 *
 *   // --- title         begins a script, which is a whole program
 *   // file: a/b.struct  the lines below are another file, which the script may import
 *   // run: options      how to run it for the expectations below; see read_option
 *   // expect: claim     holds for every seed of the run; see claim_holds
 *   // expect 5..9%: claim    holds for that share of its seeds
 *   //| text             a line of the diagnostics, which must be these and no others
 *
 * By default one instance is built at column 0,0 with seed 0, where HEIGHT is 0 and SEA is -10.
 * Every script must also give the same when it is respelt in ways that mean nothing.
 * An argument selects scripts by a pattern for "file: title". */
#include <glob.h>

#include "compiler/fmt/format.h"
#include "compiler/support/files.h"
#include "tests/scripts/claims.h"
#include "tests/syntax/parsing.h"

typedef struct {
    const char *title;
    char **lines;
    size_t line_count;
} script;

typedef enum {
    AS_WRITTEN,
    AS_ON_WINDOWS, /* a BOM, CRLF, tabs and comments */
    AS_FORMATTED,
    AS_REVERSED, /* declarations in the opposite order, and nothing baked */
    SPELLING_COUNT
} spelling;

typedef struct {
    uint64_t seed, seed_count;
    terrain ground;
    const char *target, *structure;
    stvm_request request;
    stvm_argument argument, slot;
    bool has_area, has_claim;
    stvm_box area, claim;
} run;

typedef struct {
    const char *claim;
    int least, most; /* per cent of the seeds */
    uint64_t held;
    stvm_error last_miss;
} expectation;

typedef VECTOR(expectation) expectations;

static arena pool;

/* The text after the prefix, or NULL. */
static char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? (char *)text + strlen(prefix) : NULL;
}

static stvm_box read_columns(const char *text) {
    stvm_box box = BOX(0, 0, -64, 319, 0, 0);
    assert_int_equal(sscanf(text, "%d,%d,%d,%d", box.min, box.min + 2, box.max, box.max + 2), 4);
    return box;
}

static void read_option(run *r, char *option) {
    char *value;
    if ((value = after(option, "seed=")))
        r->seed = atoi(value);
    else if ((value = after(option, "seeds=")))
        r->seed_count = atoi(value);
    else if ((value = after(option, "terrain=flat:")))
        r->ground = flat_terrain(atoi(value));
    else if (!strcmp(option, "terrain=valley"))
        r->ground = valley_terrain();
    else if (!strcmp(option, "terrain=hills"))
        r->ground = terrain_default();
    else if ((value = after(option, "sea=")))
        r->ground.sea_level = atoi(value);
    else if ((value = after(option, "biome=")))
        r->ground.biome = value;
    else if ((value = after(option, "target=")))
        r->target = value;
    else if ((value = after(option, "structure=")))
        r->structure = value;
    else if ((value = after(option, "at=")))
        assert_int_equal(sscanf(value, "%d,%d", &r->request.x, &r->request.z), 2);
    else if (!strcmp(option, "natural"))
        r->request.natural = true;
    else if ((value = after(option, "area=")))
        r->has_area = true, r->area = read_columns(value);
    else if ((value = after(option, "claimed=")))
        r->has_claim = true, r->claim = read_columns(value);
    else if ((value = after(option, "slot=")))
        r->slot.name = strtok_r(value, "=", &value), r->slot.text = value;
    else if ((value = after(option, "arg=")))
        r->argument.name = strtok_r(value, "=", &value), r->argument.number = atoi(value);
    else
        fail_msg("unknown option '%s'", option);
}

static run read_run(const char *options) {
    run r = {.seed_count = 1, .ground = flat_terrain(0)};
    char *rest = arena_format(&pool, "%s", options), *option;
    while ((option = strtok_r(rest, " ", &rest)))
        read_option(&r, option);
    return r;
}

static void append_lines(buffer *out, char **lines, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%s\n", lines[i]);
}

/* Bare rules are named by their order, so they keep it. */
static void append_reversed(buffer *out, char **lines, size_t count) {
    buffer rules = {0};
    for (size_t end = count, i = count; i-- > 0;) {
        if (i > 0 && !(lines[i][0] >= 'a' && lines[i][0] <= 'z') && !after(lines[i], "COND"))
            continue;
        if (after(lines[i], "COND")) {
            buffer later = rules;
            rules = (buffer){0};
            append_lines(&rules, lines + i, end - i);
            buffer_text(&rules, later.count ? later.items : "");
            free(later.items);
        } else {
            append_lines(out, lines + i, end - i);
        }
        end = i;
    }
    buffer_text(out, rules.count ? rules.items : "");
    free(rules.items);
}

static void append_spelt(buffer *out, char **lines, size_t count, spelling how) {
    if (how == AS_REVERSED) {
        append_reversed(out, lines, count);
    } else if (how == AS_ON_WINDOWS) {
        buffer_text(out, "\xEF\xBB\xBF/* Größe */\r\n\r\n");
        for (size_t i = 0; i < count; i++)
            buffer_format(out, "\t%s\t// 城 {\"\r\n", lines[i] + strspn(lines[i], " "));
    } else {
        append_lines(out, lines, count);
    }
    if (how == AS_FORMATTED) {
        workspace work = {0};
        const source *file = add_text(&work, out->items);
        out->count = 0;
        assert_true(format_source(&work, file, out));
        workspace_free(&work);
    }
}

static const char *compile_script(stage *s, const script *text, const run *r, spelling how) {
    const char *path = STAGE_FILE;
    for (size_t first = 0, i = 0; i <= text->line_count; i++) {
        const char *next = i < text->line_count ? after(text->lines[i], "// file: ") : "";
        if (!next)
            continue;
        buffer out = {0};
        append_spelt(&out, text->lines + first, i - first, how);
        source_from_text(&s->work, path, out.items, out.count);
        free(out.items);
        path = next;
        first = i + 1;
    }
    return stage_compile(s, (compile_options){.target = r->target, .unbaked = how == AS_REVERSED});
}

static void prepare(stage *s, const run *r) {
    s->claimed = r->has_claim ? &r->claim : NULL;
    stage_stand(s, r->ground);
    s->request = r->request;
    s->request.arguments = &r->argument;
    s->request.argument_count = r->argument.name != NULL;
    s->request.slots = &r->slot;
    s->request.slot_count = r->slot.name != NULL;
    if (r->structure)
        stage_choose(s, r->structure);
}

static outcome perform(stage *s, const run *r, uint64_t seed) {
    return observe(s, seed, r->has_area ? &r->area : NULL);
}

static void check_spellings(const script *text, const run *r, uint64_t expected) {
    for (spelling how = AS_ON_WINDOWS; how < SPELLING_COUNT; how++) {
        stage s = {0};
        const char *printed = compile_script(&s, text, r, how);
        if (!s.program)
            fail_msg("spelling %d does not compile:\n%s", how, printed);
        prepare(&s, r);
        outcome seen = perform(&s, r, r->seed);
        uint64_t found = fingerprint(&seen);
        free(seen.facts.items);
        stage_close(&s);
        if (found != expected)
            fail_msg("spelling %d gives something else", how);
    }
}

static const char *pinned_diagnostics(const script *text) {
    const char *pinned = "";
    for (size_t i = 0; i < text->line_count; i++) {
        const char *line = after(text->lines[i], "//|");
        if (line)
            pinned = arena_format(&pool, "%s%s\n", pinned, line + (*line == ' '));
    }
    return pinned;
}

static bool were_met(const expectations *wanted, const run *r) {
    bool met = true;
    for (const expectation *e = wanted->items; e < wanted->items + wanted->count; e++) {
        if (e->held * 100 >= e->least * r->seed_count && e->held * 100 <= e->most * r->seed_count)
            continue;
        met = false;
        fprintf(stderr, "'%s' held for %d of %d seeds; %s\n", e->claim, (int)e->held,
                (int)r->seed_count, e->last_miss.message);
    }
    return met;
}

static void check_run(const script *text, const run *r, expectations *wanted, bool respell) {
    stage s = {0};
    const char *printed = compile_script(&s, text, r, AS_WRITTEN);
    if (strcmp(printed, pinned_diagnostics(text)) != 0) {
        for (const char *line = printed; *line; line = strchr(line, '\n') + 1)
            fprintf(stderr, "//| %.*s\n", (int)strcspn(line, "\n"), line);
        fail_msg("the diagnostics are now the lines above");
    }
    if (wanted->count ? !s.program : !*printed)
        fail_msg("a script must either compile and expect something, or pin a diagnostic");
    if (wanted->count)
        prepare(&s, r);
    uint64_t first = 0;
    for (uint64_t i = 0; wanted->count && i < r->seed_count; i++) {
        outcome seen = perform(&s, r, r->seed + i);
        first = i ? first : fingerprint(&seen);
        for (expectation *e = wanted->items; e < wanted->items + wanted->count; e++)
            e->held += claim_holds(&seen, e->claim, &e->last_miss);
        free(seen.facts.items);
    }
    bool met = were_met(wanted, r);
    stage_close(&s);
    assert_true(met);
    if (respell && wanted->count)
        check_spellings(text, r, first);
    wanted->count = 0;
}

static expectation read_expectation(const char *text) {
    expectation e = {strstr(text, ": ") + 2, 100, 100, .last_miss = {"it never failed"}};
    if (*text != ':')
        assert_int_equal(sscanf(text, " %d..%d%%", &e.least, &e.most), 2);
    return e;
}

static void check_script(void **state) {
    const script *text = *state;
    run r = read_run("");
    expectations wanted = {0};
    bool is_first_run = true;
    for (size_t i = 0; i < text->line_count; i++) {
        const char *found;
        if ((found = strstr(text->lines[i], "// expect"))) {
            VECTOR_PUSH(wanted, read_expectation(after(found, "// expect")));
        } else if ((found = after(text->lines[i], "// run:"))) {
            if (wanted.count) {
                check_run(text, &r, &wanted, is_first_run);
                is_first_run = false;
            }
            r = read_run(found);
        }
    }
    check_run(text, &r, &wanted, is_first_run);
    free(wanted.items);
}

typedef VECTOR(struct CMUnitTest) test_list;

static void add_scripts(test_list *tests, const char *path) {
    buffer bytes = {0};
    assert_true(read_file(path, 1 << 20, &bytes));
    char **lines = ARENA_ARRAY(&pool, char *, bytes.count);
    script *current = NULL;
    for (char *line = arena_text(&pool, bytes.items, bytes.count), *end; (end = strchr(line, '\n'));
         line = end + 1) {
        *end = '\0';
        const char *title = after(line, "// --- ");
        if (title) {
            current = ARENA_NEW(&pool, script);
            *current = (script){arena_format(&pool, "%s: %s", strrchr(path, '/') + 1, title),
                                .lines = lines};
            VECTOR_PUSH(*tests, (struct CMUnitTest){current->title, check_script,
                                                    .initial_state = current});
        } else if (current) {
            *lines++ = line;
            current->line_count++;
        }
    }
    free(bytes.items);
}

int main(int argc, char **argv) {
    glob_t files;
    if (glob("tests/scripts/*.structs", 0, NULL, &files) != 0)
        return 1;
    test_list tests = {0};
    for (size_t i = 0; i < files.gl_pathc; i++)
        add_scripts(&tests, files.gl_pathv[i]);
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    int failures = _cmocka_run_group_tests("scripts", tests.items, tests.count, NULL, NULL);
    free(tests.items);
    globfree(&files);
    arena_free(&pool);
    return failures != 0;
}
