/* The checker's errors, limits and scopes. */
#include "compiler/check/checker.h"

#include <stdlib.h>
#include <string.h>

/* The values of a program may take this much memory, and more for each byte of its source. */
enum {
    BASE_MEGABYTES = 400,
    MEMORY_PER_BYTE = 128
};

void checker_free(checker *c) {
    program_files_free(&c->files);
    terms_free(&c->terms);
    image_free(&c->out);
    arena_free(&c->values);
    map *maps[] = {&c->block_types,  &c->blocks, &c->native_likes,
                   &c->theme_stacks, &c->roles,  &c->biomes};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    free(c->biome_names.items);
    free(c->near_uses.items);
}

static bool is_built_in(checker *c, span where) {
    const source *file = locate_offset(c->work, where.start).file;
    return !file || file->built_in;
}

diagnostic *fail(checker *c, const char *rule, span where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&c->work->pool, format, arguments);
    va_end(arguments);
    /* An error inside the library is shown at the user's line that led to it. */
    const activity *blamed = c->activity;
    while (blamed && is_built_in(c, blamed->from))
        blamed = blamed->outer;
    bool moved = blamed && is_built_in(c, where);
    diagnostic *error =
        report(c->work, SEVERITY_ERROR, rule, moved ? blamed->from : where, "%s", message);
    if (error->remarks)
        return error;
    if (moved)
        report_note(c->work, error, where, "in '%s', here", c->activity->name);
    else if (blamed)
        report_note(c->work, error, blamed->from, "'%s' is used here", blamed->name);
    return error;
}

const value *mismatch(checker *c, span where, const char *wanted, const value *got) {
    const value *typical = typical_value(got);
    if (is_error(typical))
        return &error_value;
    diagnostic *error =
        fail(c, "type", where, "expected %s, but this is %s", wanted, describe_value(got));
    if (typical->kind == VALUE_INTEGER && is_constant(typical->term) &&
        !strcmp(wanted, "a percentage"))
        report_help(c->work, error, "did you mean '%d%%'?", typical->term->number);
    else if (typical->kind == VALUE_TUPLE && !strcmp(wanted, "a block"))
        report_help(c->work, error, "a choice is written in square brackets: [STONE, DIRT]");
    else if (typical->kind == VALUE_BLOCK && !strcmp(wanted, "a number"))
        report_help(c->work, error,
                    "an entry is {block, x, y, z}, and a choice's arm is 'weight: block'");
    return &error_value;
}

static bool holds_too_much(const checker *c) {
    uint64_t held = (uint64_t)arena_size(&c->values) + arena_size(&c->terms.interned.entries) +
                    arena_size(&c->terms.notes);
    uint64_t limit = (uint64_t)BASE_MEGABYTES << 20;
    for (size_t i = 0; held > limit && i < c->work->sources.count; i++)
        limit += (uint64_t)c->work->sources.items[i]->size * MEMORY_PER_BYTE;
    return held > limit;
}

bool spend(checker *c, int64_t work, span where) {
    c->fuel -= work;
    if (!c->halted && holds_too_much(c)) {
        fail(c, "limit", where,
             "the program takes more than the limit of %d MB to compile; "
             "something here multiplies itself",
             BASE_MEGABYTES);
        c->halted = true;
    }
    if (!c->halted && c->terms.too_deep)
        fail(c, "limit", where, "an expression here is more than the limit of %d operations deep",
             MAX_TERM_DEPTH);
    else if (!c->halted && c->fuel < 0)
        fail(c, "limit", where,
             "the program takes more than the limit of steps to compile; "
             "something here multiplies itself");
    c->halted |= c->terms.too_deep || c->fuel < 0;
    return !c->halted;
}

bool enter_activity(checker *c, activity *entered, const char *name, span from) {
    if (c->nesting >= MAX_NESTING && !c->halted) {
        diagnostic *error =
            fail(c, "limit", from, "'%s' nests deeper than the limit of %d", name, MAX_NESTING);
        report_help(c->work, error, "if it uses itself, an 'if' must stop that");
        c->halted = true;
    }
    if (!spend(c, 4, from))
        return false;
    *entered = (activity){name, from, c->activity};
    c->activity = entered;
    c->nesting++;
    return true;
}

void leave_activity(checker *c) {
    c->activity = c->activity->outer;
    c->nesting--;
}

scope top_scope(checker *c, declaration *of) {
    number_sites(of);
    return (scope){
        .home = of->home, .seed = term_read(&c->terms, SBC_READ_INSTANCE_SEED), .at_top = true};
}

static scope with_binding(checker *c, scope in, binding added) {
    added.outer = in.names;
    added.depth = in.names ? in.names->depth + 1 : 0;
    in.names = arena_copy(&c->values, &added, sizeof added);
    return in;
}

scope with_value(checker *c, scope in, const char *interned_name, const value *bound) {
    return with_binding(c, in, (binding){.name = interned_name, .value = bound});
}

scope with_tree(checker *c, scope in, const char *interned_name, const node *tree) {
    return with_binding(c, in, (binding){.name = interned_name, .tree = tree});
}

scope with_words(checker *c, scope in, const char *words) {
    const char *word;
    for (size_t length; next_word(&words, &word, &length);) {
        const char *name = intern_bytes(c->work, word, length);
        in = with_value(c, in, name, string_value(&c->values, name));
    }
    return in;
}

const binding *find_binding(const scope *in, const char *interned_name) {
    const binding *each = in->names;
    while (each && each->name != interned_name)
        each = each->outer;
    return each;
}

const term *draw_key(checker *c, const term *seed, uint32_t site) {
    return term_with(&c->terms, SBC_HASH, seed, (int32_t)(site >> 2));
}

bool descend(checker *c, span where) {
    if (c->descents >= MAX_DESCENTS && !c->halted) {
        fail(c, "limit", where,
             "pieces, functions and their bodies nest deeper than the limit of %d, all told",
             MAX_DESCENTS);
        c->halted = true;
    }
    c->descents += !c->halted;
    return !c->halted;
}

void note_biome(checker *c, const char *name) {
    if (!map_put(&c->biomes, name, strlen(name))->number++)
        VECTOR_PUSH(c->biome_names, name);
}
