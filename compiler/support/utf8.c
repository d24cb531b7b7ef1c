/* Single characters of UTF-8 text. */
#include "compiler/support/utf8.h"

#include <string.h>

size_t utf8_decode(const char *text, const char *end, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t value = (unsigned char)*text;
    *character = value < 0x80 ? value : UTF8_INVALID;
    size_t size = value >= 0xf0 ? 4 : value >= 0xe0 ? 3 : 2;
    if (value < 0xc0 || value >= 0xf8 || size > (size_t)(end - text))
        return 1;
    value &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (text[i] & 0x3f);
    }
    if (value < smallest[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 1;
    *character = value;
    return size;
}

void utf8_append(buffer *out, uint32_t character) {
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    unsigned char bytes[4];
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        bytes[i] = 0x80 | (character & 0x3f);
    bytes[0] = lead[size] | character;
    buffer_append(out, bytes, size);
}

size_t utf8_count(const char *text, size_t size) {
    size_t count = 0;
    uint32_t character;
    for (const char *end = text + size; text < end; count++)
        text += utf8_decode(text, end, &character);
    return count;
}

size_t utf8_bom_size(const char *text, size_t size) {
    return size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? 3 : 0;
}
