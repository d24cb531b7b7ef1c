/* Expands the rules of grammar.txt, which explains their notation. */
#include "tests/fuzz/random_program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/files.h"
#include "tests/support/random.h"

#define GRAMMAR "tests/fuzz/grammar.txt"

enum {
    MOST_FORMS = 64
};

typedef struct {
    buffer grammar, out;
    uint32_t random;
    int deepest;
} expansion;

static uint32_t flag_bit(char letter) {
    return 1U << (letter - 'a');
}

static int32_t number_between(expansion *e, long low, long high) {
    return (int32_t)(low + next_random(&e->random) % (high - low + 1));
}

/* The text of a form after its conditions, or NULL if one fails. */
static const char *form_if_allowed(const char *form, uint32_t flags, bool too_deep) {
    for (; *form != ' '; form++) {
        bool holds = *form == '|'   ? true
                     : *form == '+' ? !too_deep
                     : *form >= 'a' ? flags & flag_bit(*form)
                                    : !(flags & flag_bit((char)(*form - 'A' + 'a')));
        if (!holds)
            return NULL;
    }
    return form + 1;
}

static const char *choose_form(expansion *e, const char *name, int length, uint32_t flags,
                               int depth) {
    char heading[64];
    snprintf(heading, sizeof heading, "\n%.*s:\n", length, name);
    const char *line = strstr(e->grammar.items, heading), *forms[MOST_FORMS];
    int count = 0;
    for (line = line ? line + strlen(heading) : ""; *line == '|' && count < MOST_FORMS;
         line = strchr(line, '\n') + 1) {
        forms[count] = form_if_allowed(line, flags, depth >= e->deepest);
        count += forms[count] != NULL;
    }
    if (!count) {
        fprintf(stderr, GRAMMAR ": no form of '%.*s' fits\n", length, name);
        abort();
    }
    return forms[number_between(e, 0, count - 1)];
}

static void expand(expansion *e, const char *form, uint32_t flags, int depth);

/* `at` follows the opening backquote. */
static void expand_reference(expansion *e, const char *at, uint32_t flags, int depth) {
    long times = 1;
    if (*at < 'a') {
        char *end;
        long low = strtol(at, &end, 10);
        times = number_between(e, low, strtol(end + 2, &end, 10));
        if (*end == '`') {
            buffer_format(&e->out, "%ld", times);
            return;
        }
        at = end + 1;
    }
    int length = (int)strcspn(at, " `");
    for (const char *change = at + length; *change != '`'; change++) {
        if (*change == '!')
            depth = -1;
        else if (*change >= 'a')
            flags |= flag_bit(*change);
        else if (*change != ' ')
            flags &= ~flag_bit((char)(*change - 'A' + 'a'));
    }
    while (times--)
        expand(e, choose_form(e, at, length, flags, depth + 1), flags, depth + 1);
}

static void expand(expansion *e, const char *form, uint32_t flags, int depth) {
    for (; *form != '\n'; form++) {
        if (*form == '`') {
            expand_reference(e, form + 1, flags, depth);
            form = strchr(form + 1, '`');
        } else {
            buffer_append(&e->out, *form == ';' ? "\n" : form, 1);
        }
    }
}

buffer random_program(uint32_t seed, bool overlapping) {
    expansion e = {.random = seed};
    if (!read_file(GRAMMAR, SIZE_MAX / 2, &e.grammar))
        abort();
    e.random = next_random(&e.random);
    e.deepest = number_between(&e, 1, 3);
    expand(&e, "`program`\n", overlapping ? flag_bit('o') : 0, 0);
    free(e.grammar.items);
    return e.out;
}
