/* Cuts a source into tokens, with no regard to context: compiler/syntax/tokens.c adds that. What
 * cannot be a token becomes MISTAKE, to be explained if the parser gets that far. Some rules match
 * a little too much and give it back, so that the automaton never backs up (see `flex -b`). */

%option reentrant nodefault noyywrap never-interactive 8bit full warn
%option noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="scanner_" extra-type="scanner *"

%top{
#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"
#include "compiler/syntax/scanner.h"

/* Fills the whole buffer, which doubles as needed: a huge token is then read in linear time. */
#define YY_READ_BUF_SIZE (1 << 30)
}

%{
#define YY_DECL static int scan(yyscan_t yyscanner)
#define YY_INPUT(into, got, room) ((got) = (int)read_input(yyextra, into, (size_t)(room)))
#define YY_USER_ACTION                                                                             \
    yyextra->where = (span){yyextra->where.end, yyextra->where.end + (uint32_t)yyleng};
#define KEEP_ONLY(count)                                                                           \
    do {                                                                                           \
        int kept = (count);                                                                        \
        yyextra->where.end = yyextra->where.start + (uint32_t)kept;                                \
        yyless(kept);                                                                              \
    } while (0)

static size_t read_input(scanner *in, char *into, size_t room) {
    size_t left = (size_t)(in->end - in->unread), size = left < room ? left : room;
    memcpy(into, in->unread, size);
    in->unread += size;
    return size;
}

static void start_line(scanner *in, const char *text) {
    in->starts_line = true;
    for (in->indent = 0; *text == ' ' || *text == '\t'; text++)
        in->indent += *text == '\t' ? 4 : 1;
}

/* Text pasted from a page or a word processor has these where spaces were meant. */
static bool is_unicode_space(const char *text, int size) {
    uint32_t c;
    return utf8_decode(text, text + size, &c) == (size_t)size &&
           (c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x3000 || c == 0xfeff);
}
%}

word        [A-Za-z_][A-Za-z0-9_]*
name        {word}("."{word})*
digits      [0-9]+
characters  ([^"\\\r\n]|\\[^\r\n])*
comment     "/*"([^*]|"*"+[^*/])*

%%

[ \t\f\v]+                  ;
[\r\n]+[ \t]*               start_line(yyextra, yytext + strspn(yytext, "\r\n"));
"//"[^\r\n]*                ;
{comment}"*"+"/"            yyextra->starts_line |= strpbrk(yytext, "\r\n") != NULL;
{comment}"*"*               return TOKEN_MISTAKE;

"if"                        return TOKEN_IF;
"then"                      return TOKEN_THEN;
"else"                      return TOKEN_ELSE;
"and"                       return TOKEN_AND;
"or"                        return TOKEN_OR;
"not"                       return TOKEN_NOT;
"in"                        return TOKEN_IN;
"pick"                      return TOKEN_PICK;
"where"                     return TOKEN_WHERE;
"mod"                       return TOKEN_MOD;
"over"                      return TOKEN_OVER;
"with"                      return TOKEN_WITH;
"as"                        return TOKEN_AS;
"at"                        return TOKEN_AT;
"let"                       return TOKEN_LET;
"for"                       return TOKEN_FOR;
"COND"                      return TOKEN_COND;
"import"                    return TOKEN_IMPORT;
structure|piece|layout|theme|feature|block|target return TOKEN_DECLARE;
{name}                      return TOKEN_NAME;
{name}"."                   KEEP_ONLY(yyleng - 1); return TOKEN_NAME;
"$"{word}                   return TOKEN_ROLE;

{digits}                    return TOKEN_NUMBER;
{digits}"."                 KEEP_ONLY(yyleng - 1); return TOKEN_NUMBER;
{digits}("."{digits})?"%"   return TOKEN_PERCENT;
{digits}("."{digits}|{word}) return TOKEN_MISTAKE;

\"{characters}\"            return TOKEN_STRING;
\"{characters}\\?           return TOKEN_MISTAKE;

"{"                         return TOKEN_BODY_OPEN;
"}"                         return TOKEN_BODY_CLOSE;
"("                         return TOKEN_PAREN_OPEN;
")"                         return TOKEN_PAREN_CLOSE;
"["                         return TOKEN_CHOICE_OPEN;
"]"                         return TOKEN_SQUARE_CLOSE;
","                         return TOKEN_COMMA;
":"                         return TOKEN_COLON;
".."                        return TOKEN_DOTS;
"="|"=="                    return TOKEN_EQUAL;
"!="                        return TOKEN_NOT_EQUAL;
"<"                         return TOKEN_LESS;
"<="                        return TOKEN_LESS_EQUAL;
">"                         return TOKEN_GREATER;
">="                        return TOKEN_GREATER_EQUAL;
"+"                         return TOKEN_PLUS;
"-"                         return TOKEN_MINUS;
"*"                         return TOKEN_TIMES;
"/"                         return TOKEN_DIVIDE;

"#"[^\r\n]*                 |
'[^'\r\n]*'?                |
"&&"|"||"|"<>"|"=>"|"=<"|"**"|"..."|"..=" |
[\x00-\x7f]                 return TOKEN_MISTAKE;
[\x80-\xff][\x80-\xbf]*     {
                                if (!is_unicode_space(yytext, yyleng))
                                    return TOKEN_MISTAKE;
                            }

<<EOF>>                     yyextra->where.start = yyextra->where.end; return TOKEN_FILE_END;

%%

/* With these, flex never meets the lack of memory that it would exit on. */
void *yyalloc(size_t size, yyscan_t flex) {
    return yyrealloc(NULL, size, flex);
}

void *yyrealloc(void *memory, size_t size, yyscan_t flex) {
    (void)flex;
    return must_realloc(memory, size, 1);
}

void yyfree(void *memory, yyscan_t flex) {
    (void)flex;
    free(memory);
}

void scanner_open(scanner *in, const source *file) {
    uint32_t bom = (uint32_t)utf8_bom_size(file->text, file->size);
    *in = (scanner){.unread = file->text + bom,
                    .end = file->text + file->size,
                    .where.end = file->start + bom};
    start_line(in, in->unread);
    yylex_init_extra(in, &in->flex);
}

void scanner_next(scanner *in, token *out) {
    out->kind = (uint8_t)scan(in->flex);
    out->starts_line = in->starts_line;
    out->indent = in->indent;
    out->where = in->where;
    in->starts_line = false;
}

void scanner_close(scanner *in) {
    yylex_destroy(in->flex);
}
