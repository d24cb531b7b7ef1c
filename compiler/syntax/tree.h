/* The syntax tree. Every node has the same shape; its kind says what the children are. */
#ifndef SYNTAX_TREE_H
#define SYNTAX_TREE_H

#include "compiler/support/workspace.h"

/* Children are listed in order; `?` marks an optional one and `*` any number. */
typedef enum {
    NODE_NUMBER,  /* number; a minus sign directly on a literal is folded into it */
    NODE_PERCENT, /* number, in millionths: 40% is 400000 */
    NODE_STRING,  /* text, unescaped; as a statement, a row of a layer */
    NODE_NAME,    /* text; "rooms.crypt" is one name; true, false and none are names */
    NODE_ROLE,    /* text, without the $ */
    NODE_UNARY,   /* op: operand */
    NODE_BINARY,  /* op: left, right */
    NODE_RANGE,   /* low, high? */
    NODE_CHOOSE,  /* condition, then, else */
    NODE_TUPLE,   /* (expression or PAIR)*; `(a)` is just a, but `(a,)` and `(k: v)` are tuples */
    NODE_CALL,    /* text: (expression or PAIR)* */
    NODE_STATES,  /* block, PAIR* */
    NODE_CHOICE,  /* ARM*; the placeholder [HEIGHT] is parsed as a choice with one arm */
    NODE_ARM,     /* op has ARM_ flags: weight?, value, condition? */
    NODE_PAIR,    /* text is the key, and the span starts at it: value */

    NODE_ENTRY,      /* block, x, y, z, condition? */
    NODE_PROPERTIES, /* PAIR* */
    NODE_BINDINGS,   /* BINDING* */
    NODE_BINDING,    /* key (NAME or STRING), value */
    NODE_VERB,       /* text: SUBJECT?, AT?, PAIR*, BODY?; `legend { }` is a verb, at the top too */
    NODE_SUBJECT,    /* expression */
    NODE_AT,         /* expression */
    NODE_LET,        /* text: PARAMETERS?, value */
    NODE_PARAMETERS, /* PARAMETER* */
    NODE_PARAMETER,  /* text: default? */
    NODE_FOR,        /* text is the variable: range or tuple, PAIR*, BODY */
    NODE_IF,         /* condition, BODY, (BODY or IF)? */
    NODE_COND,       /* condition, BODY */
    NODE_BODY,       /* statement* */

    NODE_IMPORT,      /* text is the path: NAME? (the alias) */
    NODE_DECLARATION, /* op is a declaration_kind: NAME or STRING, PARAMETERS?, BODY */
    NODE_FILE         /* (IMPORT, DECLARATION, LET, COND or the VERB legend)* */
} node_kind;

typedef enum {
    OPERATOR_OR,
    OPERATOR_AND,
    OPERATOR_NOT,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IN,
    OPERATOR_OVER,
    OPERATOR_WITH,
    OPERATOR_PICK,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_MOD,
    OPERATOR_NEGATE
} operator_kind;

typedef enum {
    DECLARE_STRUCTURE,
    DECLARE_PIECE,
    DECLARE_LAYOUT,
    DECLARE_THEME,
    DECLARE_FEATURE,
    DECLARE_BLOCK,
    DECLARE_TARGET
} declaration_kind;

enum {
    ARM_WEIGHTED = 1,
    ARM_CONDITIONAL = 2
};

typedef struct node {
    uint8_t kind; /* node_kind */
    uint8_t op;
    uint32_t site; /* left 0 by the parser; names this place in the hashes of random draws */
    span where;
    struct node *child;
    struct node *next;
    union {
        const char *text; /* interned */
        int32_t number;
    };
} node;

#define FOR_CHILDREN(each, parent) for (const node *each = (parent)->child; each; each = each->next)

/* The first child of that kind, or NULL. */
const node *tree_child(const node *parent, node_kind kind);
size_t tree_child_count(const node *parent);
/* Whether both say the same, wherever they stand. */
bool tree_equal(const node *a, const node *b);
/* "+", "mod", ... */
const char *operator_spelling(operator_kind op);
/* "structure", "piece", ... */
const char *declaration_spelling(declaration_kind kind);
/* Appends an expression on one line, in a spelling that no layout or comment affects. */
void tree_print_expression(buffer *out, const node *expression);

/* Parses a file into the workspace's arena. Never NULL: after syntax errors, which go to the
 * workspace, it holds what could be recovered. The limit on nesting keeps it shallow enough to
 * walk by recursion. In a run of thousands of entries, equal literal arms and coordinates may be
 * one node, with the span of the first. */
node *parse_source(workspace *work, const source *file);

#endif
