/* Single characters of UTF-8 text, whatever the locale. */
#ifndef SUPPORT_UTF8_H
#define SUPPORT_UTF8_H

#include <stdint.h>

#include "compiler/support/memory.h"

/* Stands for a byte that starts no valid character. */
#define UTF8_INVALID UINT32_MAX

/* Reads the character at `text`, which is before `end`, and returns its size: at least 1. */
size_t utf8_decode(const char *text, const char *end, uint32_t *character);
void utf8_append(buffer *out, uint32_t character);
/* Each invalid byte counts as one. */
size_t utf8_count(const char *text, size_t size);
/* The size of the byte order mark that the text starts with, or 0. */
size_t utf8_bom_size(const char *text, size_t size);

#endif
