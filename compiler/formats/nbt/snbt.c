/* NBT as text, the way that Minecraft's commands take it. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/nbt/nbt.h"
#include "compiler/support/utf8.h"

static const char bare_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.+";
static const char *const suffixes[] = {[NBT_BYTE] = "b", [NBT_SHORT] = "s", [NBT_INT] = "",
                                       [NBT_LONG] = "L", [NBT_FLOAT] = "f", [NBT_DOUBLE] = "d"};

/* ---- Printing ---- */

/* Single quotes need no escape inside a string of .struct source. */
static void print_string(buffer *out, nbt string, bool may_be_bare) {
    const uint8_t *at = string.at + 2, *end = string.at + nbt_size(string);
    bool bare = may_be_bare && at < end;
    for (const uint8_t *each = at; bare && each < end; each++)
        bare = *each && strchr(bare_characters, *each);
    if (!bare)
        buffer_text(out, "'");
    while (at < end) {
        uint32_t character;
        size_t size = nbt_decode_character(at, end, &character);
        if (!character || character == UTF8_INVALID)
            buffer_format(out, "\\x%02x", character ? *at : 0);
        else if (character == '\'' || character == '\\')
            buffer_format(out, "\\%c", *at);
        else
            utf8_append(out, character);
        at += size;
    }
    if (!bare)
        buffer_text(out, "'");
}

/* With the fewest digits that read back as the same number. */
static void print_real(buffer *out, nbt value) {
    double number = nbt_real(value);
    char text[32];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((value.type == NBT_FLOAT ? strtof(text, NULL) : strtod(text, NULL)) == number)
            break;
    }
    buffer_text(out, isnan(number)    ? "NaN"
                     : !isinf(number) ? text
                     : number < 0     ? "-1e999"
                                      : "1e999");
}

static void print_value(buffer *out, nbt value) {
    if (value.type == NBT_COMPOUND) {
        snbt_print(out, value, NULL);
    } else if (value.type == NBT_STRING) {
        print_string(out, value, false);
    } else if (nbt_is_number(value)) {
        if (value.type >= NBT_FLOAT)
            print_real(out, value);
        else
            buffer_format(out, "%" PRId64, nbt_integer(value));
        buffer_text(out, suffixes[value.type]);
    } else {
        buffer_text(out, value.type == NBT_LIST         ? "["
                         : value.type == NBT_BYTE_ARRAY ? "[B;"
                         : value.type == NBT_INT_ARRAY  ? "[I;"
                                                        : "[L;");
        for (nbt_cursor item = nbt_walk(value); nbt_next(&item);) {
            print_value(out, item.value);
            buffer_text(out, item.left ? "," : "");
        }
        buffer_text(out, "]");
    }
}

void snbt_print(buffer *out, nbt compound, const char *const *skipped) {
    const char *separator = "";
    buffer_text(out, "{");
    for (nbt_cursor member = nbt_walk(compound); member.keyed && nbt_next(&member);) {
        if (nbt_is_among(member.key, skipped))
            continue;
        buffer_text(out, separator);
        print_string(out, member.key, true);
        buffer_text(out, ":");
        print_value(out, member.value);
        separator = ",";
    }
    buffer_text(out, "}");
}

/* ---- Parsing ---- */

typedef struct {
    buffer *out;
    const char *at, *end;
    const char *problem;
} parser;

static nbt_type refuse(parser *text, const char *problem) {
    if (!text->problem)
        text->problem = problem;
    return NBT_ABSENT;
}

static bool take(parser *text, char wanted) {
    text->at += strspn(text->at, " \t\r\n");
    bool found = *text->at == wanted;
    text->at += found && wanted;
    return found;
}

static void patch(buffer *out, size_t offset, size_t value, int size) {
    for (int i = 0; i < size; i++)
        out->items[offset + i] = (char)(value >> 8 * (size - 1 - i));
}

/* The character that follows a backslash. */
static uint32_t parse_escape(parser *text) {
    static const char letters[] = "bfnrst\\'\"", meanings[] = "\b\f\n\r \t\\'\"";
    const char *letter = *text->at ? strchr(letters, *text->at) : NULL;
    if (letter) {
        text->at++;
        return (uint8_t)meanings[letter - letters];
    }
    size_t digits = *text->at == 'x' ? 2 : *text->at == 'u' ? 4 : 0;
    if (!digits || strspn(text->at + 1, "0123456789abcdefABCDEF") < digits)
        return refuse(text, "a backslash starts no known escape");
    char hex[5] = {0};
    memcpy(hex, text->at + 1, digits);
    text->at += 1 + digits;
    return (uint32_t)strtoul(hex, NULL, 16);
}

static nbt_type parse_string(parser *text) {
    put_big_endian(text->out, 0, 2);
    size_t start = text->out->count;
    char quote = take(text, '"') ? '"' : take(text, '\'') ? '\'' : 0;
    if (!quote) {
        size_t length = strspn(text->at, bare_characters);
        if (!length)
            return refuse(text, "a key or a value is missing");
        buffer_append(text->out, text->at, length);
        text->at += length;
    }
    while (quote && !text->problem) {
        if (text->at == text->end)
            return refuse(text, "a string is not closed");
        uint32_t character;
        text->at += utf8_decode(text->at, text->end, &character);
        if (character == (uint32_t)quote)
            break;
        if (character == '\\')
            character = parse_escape(text);
        nbt_put_character(text->out, character == UTF8_INVALID ? 0xfffd : character);
    }
    if (text->out->count - start > UINT16_MAX)
        return refuse(text, "a string is longer than 65,535 bytes");
    patch(text->out, start - 2, text->out->count - start, 2);
    return NBT_STRING;
}

/* NBT_ABSENT, with nothing taken, when the word is not a number; it is then a string. */
static nbt_type parse_number(buffer *out, const char *word, size_t length) {
    if ((length == 4 && !memcmp(word, "true", 4)) || (length == 5 && !memcmp(word, "false", 5))) {
        nbt_put_integer(out, NBT_BYTE, NULL, length == 4);
        return NBT_BYTE;
    }
    size_t digits = strncmp(word, "NaN", 3) ? strspn(word, "0123456789+-.eE") : 3;
    if (!digits || digits + 1 < length)
        return NBT_ABSENT;
    nbt_type type = strspn(word, "0123456789+-") == digits ? NBT_INT : NBT_DOUBLE;
    if (digits < length) {
        for (type = NBT_DOUBLE; type && tolower(*suffixes[type]) != tolower(word[digits]);)
            type--;
    }
    char *end = NULL;
    if (type >= NBT_FLOAT) {
        double number = type == NBT_FLOAT ? strtof(word, &end) : strtod(word, &end);
        if (end != word + digits)
            return NBT_ABSENT;
        nbt_put_real(out, type, NULL, number);
    } else if (type) {
        errno = 0;
        int64_t number = strtoll(word, &end, 10);
        int64_t highest = INT64_MAX >> (64 - (8 << (type - NBT_BYTE)));
        if (errno || end != word + digits || number > highest || number < -highest - 1)
            return NBT_ABSENT;
        nbt_put_integer(out, type, NULL, number);
    }
    return type;
}

static nbt_type parse_value(parser *text, int depth);

static nbt_type parse_compound(parser *text, int depth) {
    while (!text->problem && !take(text, '}')) {
        size_t tag = text->out->count;
        nbt_put_end(text->out);
        if (parse_string(text) && !take(text, ':'))
            return refuse(text, "a key has no ':'");
        patch(text->out, tag, parse_value(text, depth), 1);
        if (!take(text, ',') && *text->at != '}')
            return refuse(text, "a ',' or '}' is missing");
    }
    nbt_put_end(text->out);
    return NBT_COMPOUND;
}

static nbt_type parse_list(parser *text, int depth) {
    nbt_type type = NBT_LIST, item_type = NBT_ABSENT;
    char letter = *text->at;
    if (letter && strchr("BIL", letter) && text->at[1] == ';') {
        type = letter == 'B' ? NBT_BYTE_ARRAY : letter == 'I' ? NBT_INT_ARRAY : NBT_LONG_ARRAY;
        item_type = letter == 'B' ? NBT_BYTE : letter == 'I' ? NBT_INT : NBT_LONG;
        text->at += 2;
    }
    put_big_endian(text->out, 0, type == NBT_LIST ? 5 : 4);
    size_t start = text->out->count, count = 0;
    for (; !text->problem && !take(text, ']'); count++) {
        nbt_type found = parse_value(text, depth);
        if (item_type && found != item_type)
            return refuse(text, "the items of a list differ in type");
        item_type = found;
        if (!take(text, ',') && *text->at != ']')
            return refuse(text, "a ',' or ']' is missing");
    }
    patch(text->out, start - 4, count, 4);
    if (type == NBT_LIST)
        patch(text->out, start - 5, item_type, 1);
    return type;
}

static nbt_type parse_value(parser *text, int depth) {
    bool is_compound = take(text, '{');
    if (is_compound || take(text, '[')) {
        if (depth == NBT_MAX_DEPTH)
            return refuse(text, "it nests deeper than 512 levels");
        return is_compound ? parse_compound(text, depth + 1) : parse_list(text, depth + 1);
    }
    size_t length = strspn(text->at, bare_characters);
    nbt_type type = parse_number(text->out, text->at, length);
    if (!type)
        return parse_string(text);
    text->at += length;
    return type;
}

const char *snbt_parse(buffer *out, const char *source_text) {
    parser text = {.out = out, .at = source_text, .end = source_text + strlen(source_text)};
    nbt_put_tag(out, NBT_COMPOUND, "");
    if (parse_value(&text, 0) != NBT_COMPOUND)
        refuse(&text, "it is not a compound, in { }");
    if (!take(&text, '\0'))
        refuse(&text, "text follows the closing '}'");
    return text.problem;
}
