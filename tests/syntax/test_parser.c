/* The trees that the parser builds, its errors and its limits. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "compiler/support/files.h"
#include "tests/syntax/parsing.h"

/* As (kind text children), with leaves bare. */
static void dump(buffer *out, const node *tree) {
    static const char *const kinds[] = {[NODE_RANGE] = "..",
                                        [NODE_CHOOSE] = "choose",
                                        [NODE_TUPLE] = "tuple",
                                        [NODE_CALL] = "call",
                                        [NODE_STATES] = "states",
                                        [NODE_CHOICE] = "choice",
                                        [NODE_ARM] = "arm",
                                        [NODE_PAIR] = ":",
                                        [NODE_ENTRY] = "entry",
                                        [NODE_PROPERTIES] = "properties",
                                        [NODE_BINDINGS] = "bindings",
                                        [NODE_BINDING] = "bind",
                                        [NODE_VERB] = "verb",
                                        [NODE_SUBJECT] = "subject",
                                        [NODE_AT] = "at",
                                        [NODE_LET] = "let",
                                        [NODE_PARAMETERS] = "parameters",
                                        [NODE_PARAMETER] = "parameter",
                                        [NODE_FOR] = "for",
                                        [NODE_IF] = "if",
                                        [NODE_COND] = "COND",
                                        [NODE_BODY] = "body",
                                        [NODE_IMPORT] = "import",
                                        [NODE_FILE] = "file"};
    assert_int_equal(tree->site, 0);
    if (tree->kind <= NODE_ROLE) {
        tree_print_expression(out, tree);
        return;
    }
    buffer_format(out, "(%s",
                  tree->kind == NODE_DECLARATION ? declaration_spelling(tree->op)
                  : tree->kind <= NODE_BINARY    ? operator_spelling(tree->op)
                                                 : kinds[tree->kind]);
    if (tree->kind == NODE_ARM)
        buffer_format(out, "%d", tree->op);
    if (tree->text)
        buffer_format(out, " %s", tree->text);
    FOR_CHILDREN (child, tree) {
        buffer_text(out, " ");
        dump(out, child);
    }
    buffer_text(out, ")");
}

static void assert_children(const node *parent, const char *expected) {
    buffer text = {0};
    FOR_CHILDREN (child, parent) {
        dump(&text, child);
        buffer_text(&text, child->next ? " " : "");
    }
    assert_string_equal(text.items ? text.items : "", expected);
    free(text.items);
}

static const node *parse_let(workspace *work, const char *value) {
    return parse_cleanly(work, arena_format(&work->pool, "let v = %s", value))->child;
}

static const node *parse_body(workspace *work, const char *statements) {
    const char *text = arena_format(&work->pool, "piece p {%s}", statements);
    return tree_child(parse_cleanly(work, text)->child, NODE_BODY);
}

static void expressions(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"a or b and not c = d", "(or a (and b (not (= c d))))"},
        {"1 - 2 - 3 * 4 mod 5 / 6", "(- (- 1 2) (/ (mod (* 3 4) 5) 6))"},
        {"1 - (2 - 3)", "(- 1 (- 2 3))"},
        {"a -1 - -2 * -b", "(- (- a 1) (* -2 (- b)))"},
        {"(-2147483648, 2147483647, -(5), - -5)", "(tuple -2147483648 2147483647 (- 5) (- -5))"},
        {"(0.25%, 40%, 1.50000%)", "(tuple 0.25% 40% 1.5%)"},
        {"POS in 10..HEIGHT - 20", "(in POS (.. 10 (- HEIGHT 20)))"},
        {"0..pick 3..6", "(.. 0 (pick (.. 3 6)))"},
        {"2 * pick 9..12", "(* 2 (pick (.. 9 12)))"},
        {"(5.., 1..-1)", "(tuple (.. 5) (.. 1 -1))"},
        {"x in 5.. and y == 1", "(and (in x (.. 5)) (= y 1))"},
        {"pick [A, B] over C with (k: 1)",
         "(with (over (pick (choice (arm0 A) (arm0 B))) C) (tuple (: k 1)))"},
        {"if a\n then b\n else if c then d else e or f", "(choose a b (choose c d (or e f)))"},
        {"((), (a), (a,), (a, b,))", "(tuple (tuple) a (tuple a) (tuple a b))"},
        {"rooms.f(1, in: 2, \"a b\": 3,)", "(call rooms.f 1 (: in 2) (: a b 3))"},
        {"[w: A where x, B where y, 2: C,]", "(choice (arm3 w A x) (arm2 B y) (arm1 2 C))"},
        {"[HEIGHT] - 1", "(- (choice (arm0 HEIGHT)) 1)"},
        {"\"mod:x\"[param2 = 2 + n][]", "(states (states \"mod:x\" (: param2 (+ 2 n))))"},
        {"$stairs[in=a = b, half=top]", "(states $stairs (: in (= a b)) (: half top))"},
        {"mod mod mod + at + over + piece", "(+ (+ (+ (mod mod mod) at) over) piece)"},
        {"\"\\\"\\\\\\n\\t\\u{2588}\\u{1}é\"", "\"\\\"\\\\\\n\\t█\\u{1}é\""},
        {"1 +\xc2\xa0// \xff\n /* \n */ 2", "(+ 1 2)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace work = {0};
        const node *let = parse_let(&work, cases[i][0]);
        assert_children(let, cases[i][1]);
        buffer printed = {0};
        tree_print_expression(&printed, let->child);
        assert_true(tree_equal(let, parse_let(&work, printed.items)));
        free(printed.items);
        workspace_free(&work);
    }
}

static void statements(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"{A,0,0,0}{B,1,1,1},{\nC,\n2,2\n,2,\n} where x {D,3,3,3} where y,",
         "(entry A 0 0 0) (entry B 1 1 1) (entry C 2 2 2 x) (entry D 3 3 3 y)"},
        {"{A,0,0,0}\n where x\n and y\nwhere: 1",
         "(entry A 0 0 0 (and x y)) (properties (: where 1))"},
        {"layer 0 at (1,2,3) { \"a\" \"b\", \"c\"\n\"d\" }",
         "(verb layer (subject 0) (at (tuple 1 2 3)) (body \"a\" \"b\" \"c\" \"d\"))"},
        {"foundation\n{A,0,0,0}", "(verb foundation) (entry A 0 0 0)"},
        {"foundation\nskirt: 3", "(verb foundation) (properties (: skirt 3))"},
        {"trunk rooms: 6..9,\n end: boss", "(verb trunk (: rooms (.. 6 9)) (: end boss))"},
        {"blast at (1), radius: 9", "(verb blast (at 1) (: radius 9))"},
        {"room boss, depth: 5..\ncap end",
         "(verb room (subject boss) (: depth (.. 5))) (verb cap (subject end))"},
        {"decay [1, 2],\nlayer -1 { }",
         "(verb decay (subject (choice (arm0 1) (arm0 2)))) (verb layer (subject -1) (body))"},
        {"base: plain, ground = X, \"k\" = a = b, if: 1,",
         "(properties (: base plain)) (bindings (bind ground X) (bind \"k\" (= a b))) "
         "(properties (: if 1))"},
        {"spacing: 9,\nCOND: a\n{ }", "(properties (: spacing 9)) (COND a (body))"},
        {"for level in 0..4, step: 2 { }", "(for level (.. 0 4) (: step 2) (body))"},
        {"if a\n{ }\nelse if b { }\nelse\n{ }", "(if a (body) (if b (body) (body)))"},
        {"let block(theme, step = 1,) =\n 2",
         "(let block (parameters (parameter theme) (parameter step 1)) 2)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace work = {0};
        assert_children(parse_body(&work, cases[i][0]), cases[i][1]);
        workspace_free(&work);
    }
}

static void declarations(void **unused) {
    (void)unused;
    workspace work = {0};
    assert_children(parse_cleanly(&work, "\xef\xbb\xbfimport \"x\" as y\r\npiece layout(a)\r{ }\n"
                                         "block \"m:x\" { } legend\n{ }"),
                    "(import x y) (piece layout (parameters (parameter a)) (body)) "
                    "(block \"m:x\" (body)) (verb legend (body))");
    assert_children(parse_cleanly(&work, ""), "");
    assert_children(parse_source(&work, add_text(&work, "piece a {\n  x +\n  cap y\npiece b { }")),
                    "(piece a (body (verb cap (subject y)))) (piece b (body))");
    workspace_free(&work);
}

static void spans_cover_the_text(void **unused) {
    (void)unused;
    workspace work = {0};
    const node *verb = parse_body(&work, " place a, turn: (1 + 2) * -3 // c\n")->child;
    const node *pair = tree_child(verb, NODE_PAIR);
    const node *nodes[] = {verb, pair, pair->child, pair->child->child->next};
    const char *expected[] = {"place a, turn: (1 + 2) * -3", "turn: (1 + 2) * -3", "(1 + 2) * -3",
                              "-3"};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        span where = nodes[i]->where;
        const char *text = work.sources.items[0]->text + where.start - 1;
        assert_string_equal(arena_text(&work.pool, text, where.end - where.start), expected[i]);
    }
    workspace_free(&work);
}

static void errors_read_as_pinned(void **unused) {
    (void)unused;
    buffer cases = {0};
    assert_true(read_file("tests/syntax/errors.txt", SIZE_MAX, &cases));
    size_t count = 0;
    for (char *next = strstr(cases.items, "\n===="); next; count++) {
        char *text = strchr(next + 1, '\n') + 1, *expected = strstr(text, "----\n");
        *expected = '\0';
        expected += strlen("----\n");
        if ((next = strstr(expected, "\n====")))
            *next = '\0';
        workspace work = {0};
        parse_source(&work, add_text(&work, text));
        assert_string_equal(printed_diagnostics(&work), expected);
        workspace_free(&work);
    }
    assert_true(count > 10);
    free(cases.items);
}

static void other_encodings_are_named(void **unused) {
    (void)unused;
    static const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } cases[] = {
        {"\xff\xfel\0e\0t\0", 8, "this file is in UTF-16"},
        {"\0l\0e\0t", 6, "this file is in UTF-16"},
        {"let a = \"\0\"", 11, "this file has a NUL byte, so it is not source text"},
        {"let a = \"\xe9\"", 11, "this string is not valid UTF-8"},
        {"let \xe9 = 1", 9, "this is not valid UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace work = {0};
        parse_source(&work, source_from_text(&work, "t.struct", cases[i].bytes, cases[i].size));
        assert_int_equal(work.diagnostics.count, 1);
        assert_string_equal(work.diagnostics.items[0]->message, cases[i].message);
        workspace_free(&work);
    }
}

static size_t height_of(const node *tree) {
    size_t below = 0;
    FOR_CHILDREN (child, tree) {
        size_t height = height_of(child);
        below = height > below ? height : below;
    }
    return below + 1;
}

static void depth_is_limited(void **unused) {
    (void)unused;
    static const struct {
        const char *start, *open, *middle, *close, *end;
        size_t most;
    } shapes[] = {
        {"let a = ", "(", "1", ")", "", 2000},
        {"let a = ", "[", "1", "]", "", 998},
        {"let a = ", "not ", "1", "", "", 1997},
        {"let a = 1", " + 1", "", "", "", 1997},
        {"let a = ", "if a then 1 else ", "1", "", "", 1997},
        {"piece p {", "if a { } else ", "{ }", "", "}", 1996},
        {"piece p {", "if a {", "", "}", "}", 998},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const size_t counts[] = {shapes[i].most, shapes[i].most + 1, 30000};
        for (size_t j = 0; j < COUNT_OF(counts); j++) {
            buffer text = {0};
            buffer_text(&text, shapes[i].start);
            repeat_text(&text, shapes[i].open, counts[j]);
            buffer_text(&text, shapes[i].middle);
            repeat_text(&text, shapes[i].close, counts[j]);
            buffer_text(&text, shapes[i].end);
            workspace work = {0};
            assert_true(height_of(parse_source(&work, add_text(&work, text.items))) <= 2000);
            assert_int_equal(work.diagnostics.count, j > 0);
            if (j > 0)
                assert_string_equal(work.diagnostics.items[0]->message,
                                    "this is nested deeper than the limit of 2000 levels");
            workspace_free(&work);
            free(text.items);
        }
    }
}

static void stops_after_many_errors(void **unused) {
    (void)unused;
    workspace work = {0};
    buffer text = {0};
    buffer_text(&text, "piece p {\n");
    repeat_text(&text, "  {A, 0, 0};\n", 1000);
    parse_source(&work, add_text(&work, text.items));
    assert_int_equal(work.diagnostics.count, 100);
    free(text.items);
    workspace_free(&work);
}

static void shared_entries_keep_their_values(void **unused) {
    (void)unused;
    enum {
        COUNT = 10000
    };
    workspace work = {0};
    buffer text = {0}, expected = {0};
    for (int i = 0; i < COUNT; i++) {
        buffer_format(&text, "{[%d: A, B], %d, %d, %d}%s\n", i % 300, i, i % 7 - 3, i % 514,
                      i % 5 ? "" : " where c");
        buffer_format(&expected, "%s(entry (choice (arm1 %d A) (arm0 B)) %d %d %d%s)", i ? " " : "",
                      i % 300, i, i % 7 - 3, i % 514, i % 5 ? "" : " c");
    }
    const node *body = parse_body(&work, text.items);
    assert_children(body, expected.items);
    size_t shared = 0;
    FOR_CHILDREN (entry, body)
        shared += entry->child->next->next->where.start < entry->where.start;
    assert_in_range(shared, 1, COUNT / 2);
    free(text.items);
    free(expected.items);
    workspace_free(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions),
        cmocka_unit_test(statements),
        cmocka_unit_test(declarations),
        cmocka_unit_test(spans_cover_the_text),
        cmocka_unit_test(errors_read_as_pinned),
        cmocka_unit_test(other_encodings_are_named),
        cmocka_unit_test(depth_is_limited),
        cmocka_unit_test(stops_after_many_errors),
        cmocka_unit_test(shared_entries_keep_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
