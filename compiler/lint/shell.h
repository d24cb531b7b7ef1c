/* Words of a command that is printed for the user to run. */
#ifndef LINT_SHELL_H
#define LINT_SHELL_H

#include <string.h>

#include "compiler/support/memory.h"

/* Appends a space and the word, in quotes if a shell would not take it as it is. */
static inline void append_shell_word(buffer *out, const char *word) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+.,/:";
    const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";
    buffer_format(out, " %s", quote);
    for (; *word; word++)
        buffer_append(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    buffer_text(out, quote);
}

#endif
