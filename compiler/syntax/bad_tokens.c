/* Explains text that is no token: mostly habits from other languages and from word processors. */
#include "compiler/syntax/mistakes.h"

#include <ctype.h>
#include <string.h>

#include "compiler/support/utf8.h"

typedef struct {
    const char *start; /* of the token; the first row that fits is used */
    const char *rule;
    const char *message; /* NULL for "unexpected 'x'" */
    const char *help;
} explanation;

#define CURLY_QUOTE(bytes)                                                                         \
    {                                                                                              \
        bytes, "bad-character", "this is a curly quote",                                           \
            "strings stand in straight quotes: \"text\""                                           \
    }
#define DASH(bytes)                                                                                \
    { bytes, "bad-character", "this is a dash, not a minus sign", "write '-'" }

static const explanation explanations[] = {
    {"\"", "unclosed-string", "this string is not closed on its line", "add the closing '\"'"},
    {"/*", "unclosed-comment", "this comment is never closed", "end it with '*/'"},
    {"'", "bad-character", "strings do not use single quotes", "write \"text\""},
    {"#", "bad-character", "'#' does not start a comment",
     "comments start with '//'; a colour or a key of a legend stands in quotes"},
    {";", "bad-character", NULL, "a statement ends at the end of its line: remove the ';'"},
    {"&", "bad-character", NULL, "write 'and'"},
    {"|", "bad-character", NULL, "write 'or'"},
    {"!", "bad-character", NULL, "write 'not'"},
    {"%", "bad-character", NULL,
     "write 'mod' for a remainder; a percentage has no space before its sign, as in 40%"},
    {"<>", "bad-character", NULL, "write '!='"},
    {"~", "bad-character", NULL,
     "write '!=' for 'not equal'; coordinates are relative as they are"},
    {"=>", "bad-character", NULL, "write '>='"},
    {"=<", "bad-character", NULL, "write '<='"},
    {"**", "bad-character", NULL, "there is no operator for powers: write x * x"},
    {"^", "bad-character", NULL, "there is no operator for powers: write x * x"},
    {"?", "bad-character", NULL, "write 'if condition then a else b'"},
    {"..", "bad-character", NULL, "a range has two dots and includes both ends, as in 0..4"},
    {".", "bad-character", NULL, "a range is written 0..4, and a small percentage 0.5%"},
    {"$", "bad-character", NULL, "a role has its name right after the sign, as in $wall"},
    {"\\", "bad-character", NULL, "a line goes on by itself after an operator or a comma"},
    {"\033", "bad-character", "this is a colour code from a terminal", "remove it"},
    CURLY_QUOTE("\u201c"),
    CURLY_QUOTE("\u201d"),
    CURLY_QUOTE("\u201e"),
    CURLY_QUOTE("\u2018"),
    CURLY_QUOTE("\u2019"),
    DASH("\u2013"),
    DASH("\u2014"),
    DASH("\u2212"),
    {"\u2026", "bad-character", NULL, "a range has two dots, as in 0..4"},
};

static explanation explain(const char *text, size_t size) {
    if (isdigit((unsigned char)*text) && memchr(text, '.', size))
        return (explanation){text, "bad-number", "numbers cannot have a fraction",
                             "use an integer, or a percentage: 150% * n is one and a half times n"};
    if (isdigit((unsigned char)*text))
        return (explanation){
            text, "bad-number", "this is neither a number nor a name",
            "a number has only the digits 0 to 9, and a name cannot start with one"};
    for (size_t i = 0; i < COUNT_OF(explanations); i++)
        if (!strncmp(text, explanations[i].start, strlen(explanations[i].start)))
            return explanations[i];
    uint32_t character;
    utf8_decode(text, text + size, &character);
    if (character == UTF8_INVALID)
        return (explanation){text, "bad-encoding", "this is not valid UTF-8",
                             "save the file as UTF-8"};
    return (explanation){text, "bad-character", NULL,
                         character < 0x80 ? NULL
                                          : "outside strings and comments, only ASCII is allowed"};
}

void report_bad_token(token_stream *in) {
    span where = in->current.where;
    const char *text = tokens_text(in, where);
    size_t size = where.end - where.start;
    in->braces_in_doubt |= memchr(text, '{', size) || memchr(text, '}', size);
    if (in->body.broken)
        return;
    explanation why = explain(text, size);
    if (*text == '"' && size > 2 && !strncmp(text + size - 2, "\\\"", 2))
        why.help = "\\\" is a quote inside the string; write \\\\ for a backslash";
    diagnostic *error = why.message ? report_mistake(in, why.rule, where, "%s", why.message)
                                    : report_mistake(in, why.rule, where, "unexpected %s",
                                                     quote_token(in, &in->current));
    if (why.help)
        report_help(in->work, error, "%s", why.help);
}

bool check_encoding(workspace *work, const source *file) {
    const char *text = file->text, *nul = memchr(text, '\0', file->size);
    bool marked = !strncmp(text, "\xff\xfe", 2) || !strncmp(text, "\xfe\xff", 2);
    if (marked ||
        (file->size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3])) {
        diagnostic *error = report(work, SEVERITY_ERROR, "bad-encoding",
                                   (span){file->start, file->start}, "this file is in UTF-16");
        report_help(work, error, "save it as UTF-8");
        return false;
    }
    if (nul) {
        uint32_t offset = file->start + (uint32_t)(nul - text);
        diagnostic *error = report(work, SEVERITY_ERROR, "bad-encoding", (span){offset, offset + 1},
                                   "this file has a NUL byte, so it is not source text");
        report_help(work, error, "'structc import' turns files of other formats into source");
    }
    return !nul;
}
