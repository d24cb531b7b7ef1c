/* Evaluates and checks expressions. A piece is checked for the arguments and the theme that it is
 * really placed with, so types are exact and no annotation is needed. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "compiler/check/modules.h"
#include "compiler/check/observer.h"
#include "compiler/check/value.h"
#include "compiler/check/vocabulary.h"
#include "compiler/emit/image.h"

enum {
    MAX_NESTING = 500,   /* of pieces in pieces, and of functions in functions */
    FUEL_PER_BYTE = 16,  /* of source: the limit on steps grows with the program */
    MAX_DESCENTS = 4000, /* of all kinds together, which is what the C stack must hold */
    MAX_CASES = 4096     /* that one value may be split into */
};

typedef struct theme_stack {
    declaration *theme;
    const struct theme_stack *outer;
} theme_stack;

typedef enum {
    FOLIAGE_STAGED,
    FOLIAGE_GROWN,
    FOLIAGE_NONE
} foliage_setting;

/* What holds for all that is drawn inside a piece, a zone or a `place`. */
typedef struct {
    const theme_stack *themes; /* interned */
    const char *tags;          /* interned; each is followed by a newline */
    int32_t slots_left;        /* before a cycle of slots is cut */
    uint8_t foliage;
    bool protected;
    bool on_trial; /* an unused piece is being checked, so an unfilled role is no error */
} setting;

typedef struct binding {
    const char *name;   /* interned; NULL for a legend */
    const value *value; /* NULL for a function */
    const node *tree;   /* a function's LET; a legend; or a body whose legends all hold */
    const struct binding *outer;
    int32_t depth; /* how many are outside it */
} binding;

/* Where an expression stands. */
typedef struct {
    module *home;
    const binding *names;
    const term *seed; /* differs for each placement and each round of a loop */
    bool at_top;      /* of a file: a choice made here is drawn where it is used */
    bool in_cond;     /* placeholders stand for the origin's own values */
} scope;

/* A piece or function being worked on, for notes on errors inside it. */
typedef struct activity {
    const char *name;
    span from;
    const struct activity *outer;
} activity;

typedef struct checker {
    workspace *work;
    program_files files;
    term_pool terms;
    image out;

    /* An entry's values are freed when it ends, unless `keeps` rose: then something holds them. */
    arena values;
    uint64_t keeps;

    setting setting;
    bool used_setting; /* by the top-level `let` being evaluated, whose value cannot then be kept */
    const activity *activity;
    int32_t nesting, descents;
    int64_t fuel;
    bool halted; /* a limit was passed; all work stops */

    map block_types, blocks, native_likes, theme_stacks, roles, biomes;
    bool reads_biome;
    VECTOR(const char *) biome_names;
    declaration *structure;            /* being lowered */
    VECTOR(struct near_use) near_uses; /* to find cycles among them */
    /* Lowering supplies this, as only it knows what a piece draws. */
    const value *(*piece_bounds)(struct checker *, const value *piece, span where);
} checker;

typedef struct near_use {
    declaration *asker, *asked;
    span where;
} near_use;

/* An expression's value with what is needed to draw it and to complain of it. */
typedef struct {
    const value *value;
    const term *seed;
    uint32_t site;
    span where;
} given;

/* checker.c */
void checker_free(checker *c);
/* Reports an error, with a note of where the failing piece or function was used. */
diagnostic *fail(checker *c, const char *rule, span where, const char *format, ...) PRINTF_LIKE(4);
/* Reports that something else was wanted, unless the value is already an error. */
const value *mismatch(checker *c, span where, const char *wanted, const value *got);
/* Counts work against the limit. False when all must stop. */
bool spend(checker *c, int64_t work, span where);
/* Goes a level deeper into a piece or function. If true, call leave_activity afterwards. */
bool enter_activity(checker *c, activity *entered, const char *name, span from);
void leave_activity(checker *c);
/* Counts a level of recursion. If true, take one off `descents` afterwards. */
bool descend(checker *c, span where);
/* Remembers a name that the program compares biomes with.  */
void note_biome(checker *c, const char *name);

scope top_scope(checker *c, declaration *of);
scope with_value(checker *c, scope in, const char *interned_name, const value *bound);
scope with_tree(checker *c, scope in, const char *interned_name, const node *tree);
/* Adds the bare words of an option, as strings. */
scope with_words(checker *c, scope in, const char *words);
const binding *find_binding(const scope *in, const char *interned_name);
/* In steps: nothing, unless there are many names to go through. */
static inline int32_t lookup_cost(const scope *in) {
    return in->names ? in->names->depth / 32 : 0;
}
/* The hash that decides a draw at that site. */
const term *draw_key(checker *c, const term *seed, uint32_t site);

/* evaluate.c */
const value *evaluate(checker *c, const scope *in, const node *expression);
scope with_let(checker *c, scope in, const node *let);
/* Tells the terms of names in a condition what its outcome implies. */
scope assuming(checker *c, scope in, const node *condition, bool holds);
/* The name in `[HEIGHT]` and the like, or NULL for a real choice. */
const char *placeholder_name(const node *choice);

/* calls.c */
const value *evaluate_call(checker *c, const scope *in, const node *call);
/* Binds a piece's or function's parameters to its arguments, and the rest to their defaults. */
scope with_parameters(checker *c, scope in, const node *declared, const value *arguments,
                      const char *name, span used_at);

/* builtins.c */
const value *builtin_name(checker *c, const char *name);
const value *builtin_call(checker *c, const scope *in, const node *call);
const value *placeholder(checker *c, const scope *in, const char *name);

/* operators.c */
const value *evaluate_unary(checker *c, const scope *in, const node *expression);
const value *evaluate_binary(checker *c, const scope *in, const node *expression);
/* An index into the program's strings. */
const term *string_term(checker *c, const value *string);

/* choices.c */
const value *evaluate_choice(checker *c, const scope *in, const node *choice);
/* Joins values that hold under conditions of which exactly one is true. Its items are filled in. */
const value *join_cases(checker *c, value *cases);
const value *either(checker *c, const term *condition, const value *yes, const value *no);
/* Reports it if the two cannot stand for the same thing. */
bool check_alike(checker *c, const value *first, const value *second, span where);
/* For each arm of a choice, the condition that this hash draws it; then that no arm has a weight.
 */
const term **arm_conditions(checker *c, const value *choice, const term *hash);
/* A choice among a tuple's items, all equally likely. */
const value *even_choice(checker *c, const value *tuple);
/* Draws choices of any kind, ranges and tuples once. */
const value *pick(checker *c, given from);
/* Looks up a role and draws a choice, so that the result is a plain value or cases of them. Choices
 * are drawn with their own hash, if they have one. */
const value *decide(checker *c, given it);
/* Always a VALUE_CASES, of the decided value. */
const value *cases_of(checker *c, given it);
/* The same, split further until each case is constant throughout; or an error. */
const value *constant_cases(checker *c, given it);

/* convert.c. After an error these return something harmless. */
typedef struct {
    const term *low, *high;
} term_range;

given give(checker *c, const scope *in, const node *expression);
/* An item of a tuple, choice or cases, with a site of its own. */
given given_item(given whole, uint32_t index);
static inline given given_as(given it, const value *other) {
    it.value = other;
    return it;
}

/* A VALUE_INTEGER or VALUE_PERCENT, or an error. Ranges and choices are drawn. */
const value *as_quantity(checker *c, given it);
const term *as_integer(checker *c, given it);
const term *as_percent(checker *c, given it);
const term *as_boolean(checker *c, given it);
/* A number stands for itself. An open range ends at INT32_MAX, or is an error if `closed`. */
term_range as_range(checker *c, given it, value_kind ends, bool closed);
/* A tuple of that many items, or an error. `form` shows what is wanted. */
given as_tuple(checker *c, given it, uint32_t count, const char *form);
const char *as_text(checker *c, given it);
/* The place in `words` of a string, with `none` as `none_number` unless that is -1. */
const term *as_word(checker *c, given it, const char *words, int none_number);
int32_t known(checker *c, const term *number, span where);
int32_t known_within(checker *c, given it, int32_t low, int32_t high);
/* A percentage within 0%..100%. */
const term *as_chance(checker *c, given it);

/* themes.c */
const theme_stack *push_theme(checker *c, const theme_stack *outer, declaration *theme);
/* The value of a role under the current setting; any other value as it is. */
const value *resolve_role(checker *c, const value *v);
/* Any theme that fills the role, whose name is interned; or NULL. */
const declaration *theme_with(checker *c, const char *role);
bool has_tag(const setting *in, const char *tag);

/* names.c */
/* Checks names, verbs and options in all the user's files, in code that is never reached too.
 * False if a statement is out of place or lacks a part, so that it cannot be lowered. */
bool check_names(checker *c);
const value *unknown_name(checker *c, const scope *in, const node *name);
/* The value of that option of a verb, or of that property in a body; or NULL. */
const node *find_pair(const node *verb_or_body, const char *key);

#endif
