/* The grammar of .struct files. Its actions only build the tree of compiler/syntax/tree.h.
 * compiler/syntax/tokens.c has already decided where statements end, which words are keywords or
 * keys, and what each bracket opens. */

%require "3.8"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.location.type {span}
%define api.header.include {"grammar/parser.h"}
%define lr.type ielr
%define parse.error custom
%define parse.lac full
%locations
%expect 0
%parse-param {struct token_stream *in} {tree_builder *tree}
%lex-param {struct token_stream *in}

%code requires {
#include "compiler/syntax/builder.h"

struct token_stream;
}

%code {
#include <ctype.h>

#include "compiler/syntax/mistakes.h"

/* More than any tree within the limit on depth needs. */
#define YYMAXDEPTH (10 * MAX_TREE_DEPTH)
#define YYLLOC_DEFAULT(whole, parts, count)                                                        \
    ((whole) = (span){(count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end,                 \
                      YYRHSLOC(parts, count).end})

#define grammar_lex(value, where, in) tokens_next(in, value, where)
#define grammar_error(where, in, tree, message) build_refuse_depth(tree, *(where))

/* Children that are NULL are left out. */
#define LIST(...) list_of((node *[]){__VA_ARGS__}, COUNT_OF(((node *[]){__VA_ARGS__})))
#define NONE ((node_list){0})
#define NODE(kind, where, children) build_node(tree, NODE_##kind, where, children)
#define NAMED(kind, where, text, children) with_text(NODE(kind, where, children), text)
#define UNARY(op, where, operand) with_op(NODE(UNARY, where, LIST(operand)), OPERATOR_##op)
#define BINARY(op, where, left, right) with_op(NODE(BINARY, where, LIST(left, right)), OPERATOR_##op)
}

%union {
    const char *text;
    int32_t number;
    node *node;
    node_list list;
}

%token FILE_END 0 "the end of the file"
%token END "the end of the line"
%token MISTAKE
%token <number> NUMBER "a number" PERCENT "a percentage"
%token <text> ROLE "a role" ROW "a row" KEY "a key" VERB "a verb" STRING "a string"

/* The words, which scanner.h knows by their order: first those that can also be names. */
%token <text> NAME "a name" DECLARE "a declaration"
%token IMPORT "import" LET "let" FOR "for" COND "COND"
%token AT "at" AS "as" MOD "mod" OVER "over" WITH "with"
%token AND "and" OR "or" THEN "then" ELSE "else" WHERE "where" IN "in" IF "if" NOT "not" PICK "pick"

%token EQUAL "=" NOT_EQUAL "!=" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">="
%token PLUS "+" MINUS "-" TIMES "*" DIVIDE "/" DOTS ".." NEGATE COMMA "," COLON ":"
%token BODY_OPEN "{" BODY_CLOSE "}" ENTRY_OPEN ENTRY_CLOSE
%token PAREN_OPEN "(" PAREN_CLOSE ")" CHOICE_OPEN "[" STATES_OPEN SQUARE_CLOSE "]"

%type <node> declaration label parameters parameter let cond body statement entry condition
%type <node> verb subject at if pair binding expression item arm state
%type <list> parameter_list statements pairs options bindings items item_list arms states
%type <text> new_name

%precedence "else"
%left "or"
%left "and"
%precedence "not"
%nonassoc "=" "!=" "<" "<=" ">" ">=" "in"
%left "over" "with"
%precedence "pick"
%nonassoc ".."
%left "+" "-"
%left "*" "/" "mod"
%precedence NEGATE
%precedence STATES_OPEN

%%

file
    : %empty
    | file declaration END              { build_declare(tree, $2); yyerrok; }
    | file broken END                   { yyerrok; }
    ;

/* The body of a statement whose head is wrong is still searched for errors. */
broken: error | error body;

declaration
    : "import" STRING                   { $$ = NAMED(IMPORT, @$, $2, NONE); }
    | "import" STRING "as" new_name
        { $$ = NAMED(IMPORT, @$, $2, LIST(NAMED(NAME, @4, $4, NONE))); }
    | DECLARE label body                { $$ = build_declaration(tree, @$, $1, LIST($2, $3)); }
    | DECLARE label parameters body     { $$ = build_declaration(tree, @$, $1, LIST($2, $3, $4)); }
    | let
    | cond
    | verb
    ;

label
    : new_name                          { $$ = NAMED(NAME, @$, $1, NONE); }
    | STRING                            { $$ = NAMED(STRING, @$, $1, NONE); }
    ;

new_name: NAME                          { check_new_name(in, @1, $1); $$ = $1; };

parameters
    : "(" ")"                           { $$ = NODE(PARAMETERS, @$, NONE); }
    | "(" parameter_list comma ")"      { $$ = NODE(PARAMETERS, @$, $2); }
    ;

parameter_list
    : parameter                         { $$ = LIST($1); }
    | parameter_list "," parameter      { $$ = list_add($1, $3); }
    ;

parameter
    : new_name                          { $$ = NAMED(PARAMETER, @$, $1, NONE); }
    | new_name "=" expression           { $$ = NAMED(PARAMETER, @$, $1, LIST($3)); }
    ;

comma: %empty | ",";

let
    : "let" new_name "=" expression             { $$ = NAMED(LET, @$, $2, LIST($4)); }
    | "let" new_name parameters "=" expression  { $$ = NAMED(LET, @$, $2, LIST($3, $5)); }
    ;

cond: "COND" ":" expression body        { $$ = NODE(COND, @$, LIST($3, $4)); };

body: "{" statements "}"                { $$ = NODE(BODY, @$, $2); };

statements
    : %empty                            { $$ = NONE; build_change_scope(tree); yyerrok; }
    | statements statement END          { $$ = list_add($1, $2); }
    | statements broken END             { $$ = $1; yyerrok; }
    ;

statement
    : entry
    | ROW                               { $$ = NAMED(STRING, @$, $1, NONE); }
    | pairs                             { $$ = NODE(PROPERTIES, @$, $1); }
    | bindings                          { $$ = NODE(BINDINGS, @$, $1); }
    | "for" new_name "in" expression options body
        { $$ = NAMED(FOR, @$, $2, list_add(list_join(LIST($4), $5), $6)); }
    | verb
    | let
    | cond
    | if
    ;

entry
    : ENTRY_OPEN expression "," expression "," expression "," expression comma ENTRY_CLOSE condition
        { $$ = build_entry(tree, @$, LIST($2, $4, $6, $8, $11)); }
    ;

condition
    : %empty                            { $$ = NULL; }
    | "where" expression                { $$ = $2; }
    ;

verb
    : VERB subject at options           { $$ = NAMED(VERB, @$, $1, list_join(LIST($2, $3), $4)); }
    | VERB subject at options body
        { $$ = NAMED(VERB, @$, $1, list_add(list_join(LIST($2, $3), $4), $5)); }
    | VERB pairs                        { $$ = NAMED(VERB, @$, $1, $2); }
    | VERB pairs body                   { $$ = NAMED(VERB, @$, $1, list_add($2, $3)); }
    ;

subject
    : %empty                            { $$ = NULL; }
    | expression                        { $$ = NODE(SUBJECT, @$, LIST($1)); }
    ;

at
    : %empty                            { $$ = NULL; }
    | "at" expression                   { $$ = NODE(AT, @$, LIST($2)); }
    ;

options
    : %empty                            { $$ = NONE; }
    | "," pairs                         { $$ = $2; }
    ;

pairs
    : pair                              { $$ = LIST($1); }
    | pairs "," pair                    { $$ = list_add($1, $3); }
    ;

pair: KEY ":" expression                { $$ = NAMED(PAIR, @$, $1, LIST($3)); };

bindings
    : binding                           { $$ = LIST($1); }
    | bindings "," binding              { $$ = list_add($1, $3); }
    ;

binding
    : KEY "=" expression
        {
            node *key = *tokens_text(in, @1) == '"' ? NODE(STRING, @1, NONE) : NODE(NAME, @1, NONE);
            $$ = NODE(BINDING, @$, LIST(with_text(key, $1), $3));
        }
    ;

if
    : "if" expression body              { $$ = NODE(IF, @$, LIST($2, $3)); }
    | "if" expression body "else" body  { $$ = NODE(IF, @$, LIST($2, $3, $5)); }
    | "if" expression body "else" if    { $$ = NODE(IF, @$, LIST($2, $3, $5)); }
    ;

expression
    : NUMBER                            { $$ = NODE(NUMBER, @$, NONE); $$->number = $1; }
    | PERCENT                           { $$ = NODE(PERCENT, @$, NONE); $$->number = $1; }
    | STRING                            { $$ = NAMED(STRING, @$, $1, NONE); }
    | ROLE                              { $$ = NAMED(ROLE, @$, $1, NONE); }
    | NAME                              { $$ = NAMED(NAME, @$, $1, NONE); }
    | NAME "(" items ")"                { $$ = NAMED(CALL, @$, $1, $3); }
    | "(" ")"                           { $$ = NODE(TUPLE, @$, NONE); }
    | "(" item_list "," ")"             { $$ = NODE(TUPLE, @$, $2); }
    | "(" item_list ")"
        { $$ = $2.first == $2.last && $2.first->kind != NODE_PAIR ? $2.first : NODE(TUPLE, @$, $2); }
    | "[" "]"                           { $$ = NODE(CHOICE, @$, NONE); }
    | "[" arms comma "]"                { $$ = NODE(CHOICE, @$, $2); }
    | expression STATES_OPEN "]"        { $$ = NODE(STATES, @$, LIST($1)); }
    | expression STATES_OPEN states comma "]" { $$ = NODE(STATES, @$, list_join(LIST($1), $3)); }
    | NEGATE expression
        { $$ = build_negation(tree, @$, $2, isdigit((unsigned char)*tokens_text(in, @2))); }
    | expression "*" expression         { $$ = BINARY(MULTIPLY, @$, $1, $3); }
    | expression "/" expression         { $$ = BINARY(DIVIDE, @$, $1, $3); }
    | expression "mod" expression       { $$ = BINARY(MOD, @$, $1, $3); }
    | expression "+" expression         { $$ = BINARY(ADD, @$, $1, $3); }
    | expression "-" expression         { $$ = BINARY(SUBTRACT, @$, $1, $3); }
    | expression ".." expression        { $$ = NODE(RANGE, @$, LIST($1, $3)); }
    | expression ".."                   { $$ = NODE(RANGE, @$, LIST($1)); }
    | "pick" expression                 { $$ = UNARY(PICK, @$, $2); }
    | expression "over" expression      { $$ = BINARY(OVER, @$, $1, $3); }
    | expression "with" expression      { $$ = BINARY(WITH, @$, $1, $3); }
    | expression "=" expression         { $$ = BINARY(EQUAL, @$, $1, $3); }
    | expression "!=" expression        { $$ = BINARY(NOT_EQUAL, @$, $1, $3); }
    | expression "<" expression         { $$ = BINARY(LESS, @$, $1, $3); }
    | expression "<=" expression        { $$ = BINARY(LESS_EQUAL, @$, $1, $3); }
    | expression ">" expression         { $$ = BINARY(GREATER, @$, $1, $3); }
    | expression ">=" expression        { $$ = BINARY(GREATER_EQUAL, @$, $1, $3); }
    | expression "in" expression        { $$ = BINARY(IN, @$, $1, $3); }
    | "not" expression                  { $$ = UNARY(NOT, @$, $2); }
    | expression "and" expression       { $$ = BINARY(AND, @$, $1, $3); }
    | expression "or" expression        { $$ = BINARY(OR, @$, $1, $3); }
    | "if" expression "then" expression "else" expression
        { $$ = NODE(CHOOSE, @$, LIST($2, $4, $6)); }
    ;

items
    : %empty                            { $$ = NONE; }
    | item_list comma                   { $$ = $1; }
    ;

item_list
    : item                              { $$ = LIST($1); }
    | item_list "," item                { $$ = list_add($1, $3); }
    ;

item: expression | pair;

arms
    : arm                               { $$ = LIST($1); }
    | arms "," arm                      { $$ = list_add($1, $3); }
    ;

arm
    : expression condition
        { $$ = with_op(NODE(ARM, @$, LIST($1, $2)), $2 ? ARM_CONDITIONAL : 0); }
    | expression ":" expression condition
        { $$ = with_op(NODE(ARM, @$, LIST($1, $3, $4)), ARM_WEIGHTED | ($4 ? ARM_CONDITIONAL : 0)); }
    ;

states
    : state                             { $$ = LIST($1); }
    | states "," state                  { $$ = list_add($1, $3); }
    ;

state: KEY "=" expression               { $$ = NAMED(PAIR, @$, $1, LIST($3)); };

%%

static int yyreport_syntax_error(const yypcontext_t *context, token_stream *in, tree_builder *tree) {
    (void)tree;
    yysymbol_kind_t kinds[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    token_set expected = 0;
    for (int i = 0; i < count; i++)
        expected |= TOKEN_BIT(kinds[i]);
    report_unexpected(in, expected);
    return 0;
}

_Static_assert(YYNTOKENS <= 64, "a token_set has a bit for each kind of token");

const char *token_name(int kind) {
    return yysymbol_name((yysymbol_kind_t)kind);
}
