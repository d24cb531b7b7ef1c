/* Works out from the trail what kind of word belongs at the cursor, and lists the vocabulary's. */
#include <ctype.h>
#include <string.h>

#include "compiler/lsp/view.h"
#include "compiler/syntax/tokens.h"

#define PLACEABLE (SENSE_BIT(SENSE_PIECE) | SENSE_BIT(SENSE_LAYOUT))
/* Fits where no block, piece or theme does. */
#define PLAIN_VALUE SENSE_BIT(SENSE_BUILT_IN)

// clang-format off
static const builtin_spec file_keywords[] = {
    {"import", "import \"rooms/crypt\" as crypt", "Reads a file beside this one, or one of the library: \"std/shapes\"."},
    {"structure", "structure tower { COND: POS = HEIGHT { } }", "Says where in the world something is built."},
    {"piece", "piece hut(depth = 5) { }", "A part that can be placed, turned and mirrored."},
    {"layout", "layout dungeon { room cell }", "Grows rooms that dock at their connectors."},
    {"theme", "theme plain { wall = STONE }", "Fills roles, such as $wall."},
    {"feature", "feature webs { tag: \"old\", put: COBWEB }", "Scatters something through the zones that have its tag."},
    {"block", "block LAMP { solid: false }", "Declares a portable block, or describes an engine's own."},
    {"target", "target mygame { STONE = \"mygame:rock\" }", "Maps portable blocks and biomes to an engine's."},
    {0}};
static const builtin_spec let_keyword = {"let", "let name = value, let f(a, b) = value", "Names a value or a function."};
static const builtin_spec cond_keyword = {"COND", "COND: POS = HEIGHT { }", "A rule for where to build, and what. The first that holds is built."};
static const builtin_spec control_keywords[] = {
    {"for", "for i in 0..4, step: 2 { }", "Repeats its body for each number of a range, or item of a tuple."},
    {"if", "if condition { } else { }", "Runs its body if the condition holds."},
    {0}};
static const option_spec loop_options[] = {{"step", "a number", "Between rounds (1).", NULL}, {0}};
static const option_spec mark_options[] = {{"facing", "a side", "Turns with the piece. Any other key is data.", NULL}, {0}};
// clang-format on

static bool is_step(const view *v, size_t index, int kind) {
    return view_step(v, index)->kind == kind;
}

static bool is_one_of(const view *v, size_t index, token_set kinds) {
    return kinds & TOKEN_BIT(view_step(v, index)->kind);
}

static void add_keyword(view *v, const builtin_spec *keyword, const char *separator) {
    add_sense(v, (sense){keyword->name, SENSE_KEYWORD, RANK_POSSIBLE, separator, keyword->form,
                         .summary = keyword->summary});
}

static void add_words(view *v, const char *words, sense_kind kind, sense_rank rank) {
    const char *word;
    for (size_t length; next_word(&words, &word, &length);) {
        const char *name = intern_bytes(&v->work, word, length);
        const builtin_spec *built_in = find_builtin(builtin_names, name);
        add_sense(v, (sense){name, kind, rank, .summary = built_in ? built_in->summary : NULL});
    }
}

static void add_verb(view *v, verb_id id, sense_rank rank) {
    add_sense(v, (sense){verbs[id].name, SENSE_VERB, rank, .form = verbs[id].example,
                         .summary = verbs[id].summary});
}

static bool is_given(const view *v, const char *key) {
    for (size_t at = v->path.cursor; (at = sibling_before(&v->path, at, TOKEN_KEY));) {
        if (!strcmp(view_step(v, at)->text, key))
            return true;
    }
    return false;
}

static const char *form_of_option(view *v, const option_spec *option) {
    return VIEW_FORMAT(v, "%s: %s", option->name, option->takes);
}

static void add_options(view *v, const option_spec *options) {
    for (const option_spec *each = options; each && each->name; each++)
        add_sense(v, (sense){each->name, SENSE_KEY,
                             is_given(v, each->name) ? RANK_UNFIT : RANK_EXPECTED, ": ",
                             form_of_option(v, each), .summary = each->summary});
}

/* Whether the statement that starts at `first` is that declaration or verb. */
static bool is_statement(const view *v, size_t first, const char *keyword) {
    return is_one_of(v, first, ONE_TOKEN(DECLARE) | ONE_TOKEN(VERB)) &&
           !strcmp(view_step(v, first)->text, keyword);
}

static const option_spec *properties_of(const view *v, size_t owner) {
    for (declaration_kind kind = 0; kind <= DECLARE_TARGET; kind++) {
        if (is_statement(v, owner, declaration_spelling(kind)))
            return properties[kind];
    }
    return NULL;
}

static const option_spec *options_of_verb(const char *name) {
    verb_id id = find_verb(name);
    return id == VERB_MARK ? mark_options : verbs[id].options;
}

/* The keys that the statement of that step can have. */
static const option_spec *options_of(const view *v, size_t index) {
    const step *first = view_step(v, view_step(v, index)->statement);
    if (first->kind == TOKEN_VERB)
        return options_of_verb(first->text);
    if (first->kind == TOKEN_FOR)
        return loop_options;
    return first->kind == TOKEN_KEY ? properties_of(v, owner_of(&v->path, index)) : NULL;
}

/* Adds the names that a body of `name = value` lines can bind. */
static void add_binding_keys(view *v, size_t owner) {
    if (is_statement(v, owner, "theme"))
        add_roles(v, " = ");
    else if (is_statement(v, owner, "target"))
        add_portable_blocks(v, " = ");
}

static void add_body_statements(view *v, size_t owner) {
    size_t outermost = owner;
    while (owner_of(&v->path, outermost))
        outermost = owner_of(&v->path, outermost);
    bool in_layout = is_statement(v, outermost, "layout");
    for (verb_id id = 0; id < VERB_COUNT; id++)
        add_verb(v, id, (id >= VERB_ROOM) == in_layout ? RANK_LOCAL : RANK_UNFIT);
    add_keyword(v, &let_keyword, NULL);
    for (const builtin_spec *each = control_keywords; each->name; each++)
        add_keyword(v, each, NULL);
}

static void add_statement_starts(view *v) {
    size_t cursor = v->path.cursor, owner = owner_of(&v->path, cursor);
    if (!owner) {
        for (const builtin_spec *each = file_keywords; each->name; each++)
            add_keyword(v, each, NULL);
        add_keyword(v, &let_keyword, NULL);
        add_keyword(v, &cond_keyword, ": ");
        add_verb(v, VERB_LEGEND, RANK_POSSIBLE);
        return;
    }
    /* Until it is typed in full, what continues a statement looks like a new one. */
    if (v->path.open_verb)
        add_options(v, options_of_verb(v->path.open_verb));
    add_words(v, v->path.sequel, SENSE_KEYWORD, RANK_POSSIBLE);
    if (is_statement(v, owner, "structure"))
        add_keyword(v, &cond_keyword, ": ");
    if (!is_step(v, cursor + 1, TOKEN_EQUAL))
        add_options(v, properties_of(v, owner));
    if (!is_step(v, cursor + 1, TOKEN_COLON))
        add_binding_keys(v, owner);
    bool draws = word_number("theme target block legend layer", view_step(v, owner)->text) < 0;
    if (draws && !is_step(v, cursor, TOKEN_KEY))
        add_body_statements(v, owner);
}

/* The words that an option's description spells out: `"x", "z", none or any`. */
static void add_described_words(view *v, const option_spec *option, bool in_string) {
    size_t first = v->senses.count;
    const char *rest = option->takes, *word;
    for (size_t length; next_word(&rest, &word, &length);) {
        length -= word[length - 1] == ',';
        size_t quotes = in_string && *word == '"';
        const char *name = intern_bytes(&v->work, word + quotes, length - 2 * quotes);
        if (*word == '"' ||
            (!in_string && (isdigit((unsigned char)*word) || find_builtin(builtin_names, name))))
            add_words(v, name, SENSE_WORD, RANK_EXPECTED);
    }
    add_words(v, strcmp(option->takes, "a side") ? option->words : SIDE_WORDS, SENSE_WORD,
              RANK_EXPECTED);
    for (size_t i = first; i < v->senses.count; i++) {
        v->senses.items[i].form = form_of_option(v, option);
        v->senses.items[i].summary = option->summary;
    }
}

static uint32_t kinds_described(const char *takes) {
    uint32_t kinds = (strstr(takes, "block") ? SENSE_BIT(SENSE_BLOCK) : 0) |
                     (strstr(takes, "piece") || strstr(takes, "room") ? PLACEABLE : 0) |
                     (strstr(takes, "theme") ? SENSE_BIT(SENSE_THEME) : 0);
    return kinds ? kinds : PLAIN_VALUE;
}

static uint32_t kinds_of_subject(verb_id verb) {
    if (verb == VERB_PLACE || verb == VERB_ROOM || verb == VERB_CAP)
        return PLACEABLE;
    bool of_blocks = verb == VERB_REPLACE || verb == VERB_OVERGROW || verb == VERB_FOUNDATION;
    return of_blocks ? SENSE_BIT(SENSE_BLOCK) : PLAIN_VALUE;
}

/* The first step of the value that the cursor is, or is an arm or an item of. */
static size_t start_of_value(const view *v) {
    size_t at = v->path.cursor;
    for (;;) {
        size_t opener = view_step(v, at)->opener;
        bool is_list = is_step(v, opener, TOKEN_CHOICE_OPEN) ||
                       (is_step(v, opener, TOKEN_PAREN_OPEN) && !callee_of(&v->path, at));
        if (!is_list ||
            (at - 1 != opener && !is_one_of(v, at - 1, ONE_TOKEN(COMMA) | ONE_TOKEN(COLON))))
            return at;
        at = opener;
    }
}

static const option_spec *option_of_value(const view *v, size_t start) {
    const option_spec *options = options_of(v, start);
    bool follows_key = is_step(v, start - 1, TOKEN_COLON) &&
                       is_step(v, view_step(v, start)->opener, TOKEN_BODY_OPEN);
    return options && follows_key ? find_option(options, view_step(v, start - 2)->text) : NULL;
}

static uint32_t wanted_kinds(const view *v, size_t start) {
    const option_spec *option = option_of_value(v, start);
    if (option)
        return kinds_described(option->takes);
    if (is_step(v, start - 1, TOKEN_VERB))
        return kinds_of_subject(find_verb(view_step(v, start - 1)->text));
    if (is_one_of(v, start - 1, ONE_TOKEN(ENTRY_OPEN) | ONE_TOKEN(OVER)) ||
        (is_step(v, start - 2, TOKEN_KEY) && is_statement(v, owner_of(&v->path, start), "legend")))
        return SENSE_BIT(SENSE_BLOCK);
    bool is_coordinate =
        is_step(v, view_step(v, start)->opener, TOKEN_ENTRY_OPEN) && item_number(&v->path, start);
    return is_coordinate || is_one_of(v, start - 1, ONE_TOKEN(AT) | TOKEN_RUN(LESS, NEGATE))
               ? PLAIN_VALUE
               : 0;
}

static void add_values(view *v) {
    size_t start = start_of_value(v);
    const option_spec *option = option_of_value(v, start);
    if (option)
        add_described_words(v, option, false);
    if (is_statement(v, start - 1, "connector"))
        add_words(v, SIDE_WORDS, SENSE_WORD, RANK_EXPECTED);
    uint32_t wanted = wanted_kinds(v, start);
    add_names(v, wanted);
    if (wanted != PLACEABLE)
        add_words(v, "if not pick", SENSE_KEYWORD, RANK_POSSIBLE);
}

static void add_after_operand(view *v) {
    size_t cursor = v->path.cursor;
    const step *first = view_step(v, view_step(v, cursor)->statement);
    if (first->kind == TOKEN_IMPORT)
        add_words(v, "as", SENSE_KEYWORD, RANK_EXPECTED);
    else if (is_step(v, cursor - 2, TOKEN_FOR))
        add_words(v, "in", SENSE_KEYWORD, RANK_EXPECTED);
    else if (is_step(v, cursor - 1, TOKEN_ENTRY_CLOSE))
        add_words(v, "where", SENSE_KEYWORD, RANK_EXPECTED);
    else if (!is_one_of(v, cursor - 2, ONE_TOKEN(DECLARE) | ONE_TOKEN(LET)))
        add_words(v, "and or in mod over with then else where", SENSE_KEYWORD, RANK_POSSIBLE);
    if (first->kind == TOKEN_VERB && view_step(v, cursor)->opener == first->opener &&
        verbs[find_verb(first->text)].at != NEVER && !sibling_before(&v->path, cursor, TOKEN_AT))
        add_words(v, "at", SENSE_KEYWORD, RANK_EXPECTED);
}

static void add_after_verb(view *v) {
    const verb_spec *verb = &verbs[find_verb(view_step(v, v->path.before)->text)];
    bool is_key = is_step(v, v->path.cursor, TOKEN_KEY);
    if (!is_key && verb->subject == NEVER && verb->at != NEVER)
        add_words(v, "at", SENSE_KEYWORD, RANK_EXPECTED);
    if (is_key || (verb->subject != ALWAYS && verb->at != ALWAYS))
        add_options(v, verb->options);
    /* A slot's subject is a new name. */
    if (!is_key && (!verb->name || verb->subject != NEVER) && verb != &verbs[VERB_SLOT])
        add_values(v);
}

static void add_item_starts(view *v) {
    size_t cursor = v->path.cursor, opener = view_step(v, cursor)->opener;
    size_t callee = callee_of(&v->path, cursor), first = view_step(v, cursor)->statement;
    if (is_step(v, opener, TOKEN_STATES_OPEN)) {
        add_states(v, opener);
    } else if (is_step(v, opener, TOKEN_BODY_OPEN)) {
        if (is_step(v, first + 1, TOKEN_EQUAL))
            add_binding_keys(v, owner_of(&v->path, cursor));
        else
            add_options(v, options_of(v, cursor));
    } else if (callee) {
        sense called = find_callee(v, callee);
        if (called.name && !called.defined_at.start && !strcmp(called.name, "near") &&
            opener == cursor - 1) {
            add_structures(v);
            return;
        }
        /* A name that is not followed by a colon is a value first. */
        if (!is_step(v, cursor, TOKEN_KEY))
            add_values(v);
        add_parameters(v, &called);
    } else if (!is_step(v, cursor, TOKEN_KEY)) {
        add_values(v);
    }
}

static void add_in_string(view *v) {
    const step *string = view_step(v, v->path.cursor);
    const char *text = view_text(v, string->where);
    size_t size = strlen(text);
    v->word.start++;
    v->word.end -= size > 1 && text[size - 1] == '"';
    const option_spec *option = option_of_value(v, start_of_value(v));
    if (string->kind == TOKEN_ROW)
        add_legend_character(v);
    else if (is_step(v, v->path.before, TOKEN_IMPORT) || is_statement(v, v->path.before, "voxels"))
        add_paths(v, is_step(v, v->path.before, TOKEN_IMPORT));
    else if (strchr(text, ':'))
        add_native_blocks(v);
    else if (option)
        add_described_words(v, option, true);
}

void find_senses(view *v) {
    size_t cursor = v->path.cursor, before = v->path.before;
    const step *word = view_step(v, cursor);
    v->word = word->where;
    if (!cursor)
        return;
    if (*view_text(v, word->where) == '"') {
        add_in_string(v);
    } else if (word->kind == TOKEN_ROLE) {
        v->word.start++;
        add_roles(v, NULL);
    } else if (word->statement == cursor) {
        add_statement_starts(v);
    } else if (is_step(v, before, TOKEN_VERB)) {
        add_after_verb(v);
    } else if (is_one_of(v, before, OPERAND_ENDS | ONE_TOKEN(ENTRY_CLOSE))) {
        add_after_operand(v);
    } else if (before == word->opener || is_step(v, before, TOKEN_COMMA)) {
        add_item_starts(v);
    } else if (is_step(v, word->opener, TOKEN_STATES_OPEN) && is_step(v, before - 1, TOKEN_KEY)) {
        add_state_values(v, word->opener, view_step(v, before - 1)->text);
        add_names(v, SENSE_BIT(SENSE_WORD));
    } else {
        add_values(v);
    }
}
