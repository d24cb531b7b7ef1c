/* Writes big-endian NBT. */
#include <string.h>

#include "compiler/formats/nbt/nbt.h"
#include "compiler/support/utf8.h"

void put_big_endian(buffer *out, uint64_t value, int size) {
    uint8_t bytes[8];
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    buffer_append(out, bytes, size);
}

void nbt_put_character(buffer *out, uint32_t character) {
    if (!character) {
        put_big_endian(out, 0xc080, 2);
    } else if (character < 0x10000) {
        utf8_append(out, character);
    } else {
        uint32_t high = (character - 0x10000) >> 10, low = character & 0x3ff;
        put_big_endian(out, 0xeda080 | high >> 6 << 8 | (high & 63), 3);
        put_big_endian(out, 0xedb080 | low >> 6 << 8 | (low & 63), 3);
    }
}

static bool put_string(buffer *out, const char *text) {
    put_big_endian(out, 0, 2);
    size_t start = out->count;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character;
        text += utf8_decode(text, end, &character);
        nbt_put_character(out, character == UTF8_INVALID ? 0xfffd : character);
    }
    bool fits = out->count - start <= UINT16_MAX;
    if (!fits)
        out->count = start + UINT16_MAX;
    out->items[start - 2] = (char)((out->count - start) >> 8);
    out->items[start - 1] = (char)(out->count - start);
    return fits;
}

void nbt_put_tag(buffer *out, nbt_type type, const char *key) {
    if (key) {
        put_big_endian(out, type, 1);
        put_string(out, key);
    }
}

void nbt_put_end(buffer *out) {
    put_big_endian(out, NBT_ABSENT, 1);
}

void nbt_put_integer(buffer *out, nbt_type type, const char *key, int64_t value) {
    nbt_put_tag(out, type, key);
    put_big_endian(out, (uint64_t)value, 1 << (type - NBT_BYTE));
}

void nbt_put_real(buffer *out, nbt_type type, const char *key, double value) {
    union {
        float narrow;
        double wide;
        uint32_t narrow_bits;
        uint64_t wide_bits;
    } number = {.wide = value};
    nbt_put_tag(out, type, key);
    if (type == NBT_FLOAT) {
        number.narrow = (float)value;
        put_big_endian(out, number.narrow_bits, 4);
    } else {
        put_big_endian(out, number.wide_bits, 8);
    }
}

bool nbt_put_text(buffer *out, const char *key, const char *text) {
    nbt_put_tag(out, NBT_STRING, key);
    return put_string(out, text);
}

void nbt_put_list(buffer *out, const char *key, nbt_type item_type, size_t count) {
    nbt_put_tag(out, NBT_LIST, key);
    put_big_endian(out, count ? item_type : NBT_ABSENT, 1);
    put_big_endian(out, count, 4);
}

void nbt_put_array(buffer *out, nbt_type type, const char *key, size_t count) {
    nbt_put_tag(out, type, key);
    put_big_endian(out, count, 4);
}

void nbt_put_members(buffer *out, nbt compound, const char *const *skipped) {
    for (nbt_cursor member = nbt_walk(compound); nbt_next(&member);) {
        const uint8_t *tag = member.key.at - 1;
        if (!nbt_is_among(member.key, skipped))
            buffer_append(out, tag, member.next - tag);
    }
}
