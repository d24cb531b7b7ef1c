/* Collects diagnostics, and finds what a misspelt word was meant to be. */
#include "compiler/support/workspace.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SUGGESTED_LENGTH = 96,
    /* A wrong case costs 1, and a wrong character this much. */
    EDIT_COST = 2
};

diagnostic *report(workspace *work, severity level, const char *rule, span where,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&work->pool, format, arguments);
    va_end(arguments);
    diagnostic *made = ARENA_NEW(&work->pool, diagnostic);
    *made = (diagnostic){level, intern(work, rule), where, message, NULL};
    if (level == SEVERITY_ERROR)
        work->error_count++;

    /* A repeat stays off the list, and so do the remarks that are then added to it. */
    buffer key = {0};
    buffer_format(&key, "%u %u %s %s", where.start, where.end, rule, message);
    if (!map_put(&work->reported, key.items, key.count)->number++)
        VECTOR_PUSH(work->diagnostics, made);
    free(key.items);
    return made;
}

static void add_remark(workspace *work, diagnostic *to, span where, const char *message) {
    remark **last = &to->remarks;
    while (*last)
        last = &(*last)->next;
    *last = ARENA_NEW(&work->pool, remark);
    **last = (remark){where, message, NULL};
}

void report_note(workspace *work, diagnostic *to, span where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_remark(work, to, where, arena_vformat(&work->pool, format, arguments));
    va_end(arguments);
}

void report_help(workspace *work, diagnostic *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_remark(work, to, (span){0}, arena_vformat(&work->pool, format, arguments));
    va_end(arguments);
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours, whatever the case. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][MAX_SUGGESTED_LENGTH + 1] = {0};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(row[j - 1], above[j]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(suggestion *nearest, const char *candidate) {
    size_t length = strlen(nearest->word), candidate_length = strlen(candidate);
    size_t longer = length > candidate_length ? length : candidate_length;
    size_t allowed = smaller(longer / 3, 3);
    if (longer > MAX_SUGGESTED_LENGTH || longer - smaller(length, candidate_length) > allowed ||
        !strcmp(nearest->word, candidate))
        return;
    size_t edits = count_edits(nearest->word, length, candidate, candidate_length);
    bool other_case =
        !islower((unsigned char)*nearest->word) != !islower((unsigned char)*candidate);
    size_t distance = edits * EDIT_COST + other_case;
    /* Ties go by spelling, so that the order of the offers does not matter. */
    if (edits <= allowed &&
        (!nearest->best || distance < nearest->distance ||
         (distance == nearest->distance && strcmp(candidate, nearest->best) < 0))) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

bool report_suggestion(workspace *work, diagnostic *to, const suggestion *nearest) {
    if (nearest->best)
        report_help(work, to, "did you mean '%s'?", nearest->best);
    return nearest->best != NULL;
}
