/* Spells values as .struct source, so that whatever a file holds stays a value. */
#ifndef FORMATS_SOURCE_TEXT_H
#define FORMATS_SOURCE_TEXT_H

#include <stdbool.h>
#include <stdint.h>

#include "compiler/support/memory.h"

/* Appends what goes between a string's quotes. It is safe in a comment too. */
void append_escaped(buffer *out, const char *text, bool in_string);
const char *quote(arena *pool, const char *text);
/* 0.125 is "12.5%". It is rounded to a millionth, and kept between 0% and 100%. */
const char *percent(arena *pool, double share);
/* "3", or "3..7". */
const char *range_text(arena *pool, int64_t low, int64_t high);
/* Moves the text into the pool, and frees the buffer. */
const char *keep_text(arena *pool, buffer *text);
/* Appends an item to a list that has commas between them. */
void list_item(buffer *list, const char *format, ...) PRINTF_LIKE(2);

#endif
