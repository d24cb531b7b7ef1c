/* Spells values as .struct source. */
#include "compiler/formats/source/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"

/* Controls, and the characters that are invisible or reorder a line. */
static bool is_unprintable(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character <= 0xa0) || character == 0xfeff ||
           (character >= 0x200b && character <= 0x200f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

void append_escaped(buffer *out, const char *text, bool in_string) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character;
        text += utf8_decode(text, end, &character);
        if (character == UTF8_INVALID)
            character = 0xfffd;
        if (character == '\n' || character == '\t')
            buffer_text(out, character == '\n' ? "\\n" : "\\t");
        else if (in_string && (character == '"' || character == '\\'))
            buffer_text(out, character == '"' ? "\\\"" : "\\\\");
        else if (is_unprintable(character))
            buffer_format(out, "\\u{%x}", character);
        else
            utf8_append(out, character);
    }
}

const char *keep_text(arena *pool, buffer *text) {
    const char *kept = arena_text(pool, text->items, text->count);
    free(text->items);
    *text = (buffer){0};
    return kept;
}

const char *quote(arena *pool, const char *text) {
    buffer out = {0};
    buffer_text(&out, "\"");
    append_escaped(&out, text, true);
    buffer_text(&out, "\"");
    return keep_text(pool, &out);
}

const char *percent(arena *pool, double share) {
    int millionths = share >= 1 ? 1000000 : share > 0 ? (int)(share * 1e6 + 0.5) : 0;
    int fraction = millionths % 10000, digits = 4;
    if (!fraction)
        return arena_format(pool, "%d%%", millionths / 10000);
    for (; fraction % 10 == 0; fraction /= 10)
        digits--;
    return arena_format(pool, "%d.%0*d%%", millionths / 10000, digits, fraction);
}

const char *range_text(arena *pool, int64_t low, int64_t high) {
    return low == high ? arena_format(pool, "%" PRId64, low)
                       : arena_format(pool, "%" PRId64 "..%" PRId64, low, high);
}

void list_item(buffer *list, const char *format, ...) {
    arena pool = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_text(list, list->count ? ", " : "");
    buffer_text(list, arena_vformat(&pool, format, arguments));
    va_end(arguments);
    arena_free(&pool);
}
