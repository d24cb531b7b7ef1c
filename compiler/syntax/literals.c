/* The values of numbers, percentages and strings. */
#include "compiler/syntax/literals.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"

enum {
    ONE_PERCENT = 10000
};

/* Steps past the digits. The value stops growing once it is too large for any use. */
static int64_t read_digits(const char **text) {
    int64_t value = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        if (value <= UINT32_MAX)
            value = value * 10 + (**text - '0');
    return value;
}

int32_t read_number(token_stream *in, span where, bool after_minus) {
    const char *text = tokens_text(in, where);
    int64_t value = read_digits(&text);
    if (value <= INT32_MAX)
        return (int32_t)value;
    if (after_minus && -value == INT32_MIN)
        return INT32_MIN;
    diagnostic *error = report(in->work, SEVERITY_ERROR, "bad-number", where,
                               "this number does not fit in 32 bits");
    report_help(in->work, error, "integers run from -2147483648 to 2147483647");
    return 1;
}

int32_t read_percentage(token_stream *in, span where) {
    const char *text = tokens_text(in, where);
    int64_t value = read_digits(&text) * ONE_PERCENT;
    text += *text == '.';
    for (int unit = ONE_PERCENT / 10; *text != '%'; unit /= 10, text++) {
        if (!unit && *text != '0') {
            diagnostic *error = report(in->work, SEVERITY_ERROR, "bad-number", where,
                                       "a percentage has at most 4 decimals");
            report_help(in->work, error, "round it: the smallest step is 0.0001%%");
            break;
        }
        value += unit * (*text - '0');
    }
    if (value <= INT32_MAX)
        return (int32_t)value;
    report(in->work, SEVERITY_ERROR, "bad-number", where,
           "this percentage is past the limit of 214748%%");
    return ONE_PERCENT;
}

static void refuse_string(token_stream *in, const char *start, const char *end, const char *message,
                          const char *help) {
    uint32_t offset = in->file->start + (uint32_t)(start - in->file->text);
    span where = {offset, offset + (uint32_t)(end - start)};
    report_help(in->work, report(in->work, SEVERITY_ERROR, "bad-string", where, "%s", message),
                "%s", help);
}

/* These append one character to the scratch buffer, and return what follows it or NULL. */
static const char *read_code_point(token_stream *in, const char *escape) {
    const char *digits = escape + 2 + (escape[2] == '{'), *end = digits;
    while (isxdigit((unsigned char)*end))
        end++;
    if (escape[2] != '{' || *end != '}' || end == digits || end - digits > 6) {
        refuse_string(in, escape, end, "this escape is malformed",
                      "write 1 to 6 hexadecimal digits in braces, as in \\u{2588}");
        return NULL;
    }
    unsigned long character = strtoul(digits, NULL, 16);
    if (!character || character > 0x10ffff || (character >= 0xd800 && character <= 0xdfff)) {
        refuse_string(in, escape, end + 1, "a string cannot hold this character",
                      "characters run from \\u{1} to \\u{10FFFF}, without \\u{D800} to \\u{DFFF}");
        return NULL;
    }
    utf8_append(&in->scratch, (uint32_t)character);
    return end + 1;
}

static const char *read_character(token_stream *in, const char *text, const char *end) {
    static const char escapes[] = "\"\\nt", meanings[] = "\"\\\n\t";
    bool escaped = *text == '\\';
    uint32_t character;
    const char *next = text + escaped + utf8_decode(text + escaped, end, &character);
    const char *escape = escaped ? strchr(escapes, text[1]) : NULL;
    if (character == UTF8_INVALID) {
        refuse_string(in, text, next, "this string is not valid UTF-8", "save the file as UTF-8");
        return NULL;
    }
    if (escaped && character == 'u')
        return read_code_point(in, text);
    if (escaped && !escape) {
        refuse_string(
            in, text, next, "unknown escape",
            "write \\\\ for a backslash; the other escapes are \\\" \\n \\t and \\u{...}");
        return NULL;
    }
    utf8_append(&in->scratch, escape ? (uint32_t)meanings[escape - escapes] : character);
    return next;
}

const char *read_text(token_stream *in, span where) {
    const char *text = tokens_text(in, where), *end = text + (where.end - where.start);
    if (*text != '"') {
        text += *text == '$';
        return intern_bytes(in->work, text, (size_t)(end - text));
    }
    text++;
    end--;
    in->scratch.count = 0;
    while (text) {
        const char *plain = text;
        while (text < end && *text != '\\' && (unsigned char)*text < 0x80)
            text++;
        buffer_append(&in->scratch, plain, (size_t)(text - plain));
        text = text < end ? read_character(in, text, end) : NULL;
    }
    return intern_bytes(in->work, in->scratch.items, in->scratch.count);
}
