/* Looks into trees, and prints expressions. */
#include "compiler/syntax/tree.h"

#include <ctype.h>
#include <stdlib.h>

/* Loosest first, as in the grammar. */
typedef enum {
    LEVEL_CHOOSE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_OVER,
    LEVEL_PICK,
    LEVEL_RANGE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_NEGATION,
    LEVEL_PRIMARY
} precedence;

static const struct {
    const char *spelling;
    precedence level;
} operators[] = {
    [OPERATOR_OR] = {"or", LEVEL_OR},
    [OPERATOR_AND] = {"and", LEVEL_AND},
    [OPERATOR_NOT] = {"not", LEVEL_NOT},
    [OPERATOR_EQUAL] = {"=", LEVEL_COMPARISON},
    [OPERATOR_NOT_EQUAL] = {"!=", LEVEL_COMPARISON},
    [OPERATOR_LESS] = {"<", LEVEL_COMPARISON},
    [OPERATOR_LESS_EQUAL] = {"<=", LEVEL_COMPARISON},
    [OPERATOR_GREATER] = {">", LEVEL_COMPARISON},
    [OPERATOR_GREATER_EQUAL] = {">=", LEVEL_COMPARISON},
    [OPERATOR_IN] = {"in", LEVEL_COMPARISON},
    [OPERATOR_OVER] = {"over", LEVEL_OVER},
    [OPERATOR_WITH] = {"with", LEVEL_OVER},
    [OPERATOR_PICK] = {"pick", LEVEL_PICK},
    [OPERATOR_ADD] = {"+", LEVEL_SUM},
    [OPERATOR_SUBTRACT] = {"-", LEVEL_SUM},
    [OPERATOR_MULTIPLY] = {"*", LEVEL_PRODUCT},
    [OPERATOR_DIVIDE] = {"/", LEVEL_PRODUCT},
    [OPERATOR_MOD] = {"mod", LEVEL_PRODUCT},
    [OPERATOR_NEGATE] = {"-", LEVEL_NEGATION},
};

const char *operator_spelling(operator_kind op) {
    return operators[op].spelling;
}

const char *declaration_spelling(declaration_kind kind) {
    static const char *const spellings[] = {
        [DECLARE_STRUCTURE] = "structure", [DECLARE_PIECE] = "piece",
        [DECLARE_LAYOUT] = "layout",       [DECLARE_THEME] = "theme",
        [DECLARE_FEATURE] = "feature",     [DECLARE_BLOCK] = "block",
        [DECLARE_TARGET] = "target",
    };
    return spellings[kind];
}

const node *tree_child(const node *parent, node_kind kind) {
    FOR_CHILDREN (each, parent)
        if (each->kind == kind)
            return each;
    return NULL;
}

size_t tree_child_count(const node *parent) {
    size_t count = 0;
    FOR_CHILDREN (each, parent)
        count++;
    return count;
}

bool tree_equal(const node *a, const node *b) {
    bool numeric = a->kind == NODE_NUMBER || a->kind == NODE_PERCENT;
    if (a->kind != b->kind || a->op != b->op ||
        (numeric ? a->number != b->number : a->text != b->text))
        return false;
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if (!tree_equal(a, b))
            return false;
    return !a && !b;
}

static precedence level_of(const node *expression) {
    switch (expression->kind) {
    case NODE_UNARY:
    case NODE_BINARY:
        return operators[expression->op].level;
    case NODE_RANGE:
        return LEVEL_RANGE;
    case NODE_CHOOSE:
        return LEVEL_CHOOSE;
    case NODE_NUMBER:
        return expression->number < 0 ? LEVEL_NEGATION : LEVEL_PRIMARY;
    default:
        return LEVEL_PRIMARY;
    }
}

static void print_operand(buffer *out, const node *operand, precedence loosest) {
    bool wrapped = level_of(operand) < loosest;
    buffer_text(out, wrapped ? "(" : "");
    tree_print_expression(out, operand);
    buffer_text(out, wrapped ? ")" : "");
}

static void print_string(buffer *out, const char *text) {
    buffer_text(out, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_format(out, "\\%c", *text);
        else if (*text == '\n' || *text == '\t')
            buffer_text(out, *text == '\n' ? "\\n" : "\\t");
        else if ((unsigned char)*text < 0x20 || *text == 0x7f)
            buffer_format(out, "\\u{%X}", (unsigned)*text);
        else
            buffer_append(out, text, 1);
    }
    buffer_text(out, "\"");
}

static void print_percentage(buffer *out, int32_t millionths) {
    buffer_format(out, "%d.%04d", millionths / 10000, abs(millionths % 10000));
    while (out->items[out->count - 1] == '0')
        out->count--;
    out->count -= out->items[out->count - 1] == '.';
    buffer_text(out, "%");
}

static void print_pair(buffer *out, const node *pair, const char *separator) {
    const char *end = pair->text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    if (*end || end == pair->text || isdigit((unsigned char)*pair->text))
        print_string(out, pair->text);
    else
        buffer_text(out, pair->text);
    buffer_text(out, separator);
    tree_print_expression(out, pair->child);
}

static void print_list(buffer *out, const char *open, const node *first, const char *separator,
                       const char *close) {
    buffer_text(out, open);
    for (const node *each = first; each; each = each->next) {
        if (each->kind == NODE_PAIR)
            print_pair(out, each, separator);
        else
            tree_print_expression(out, each);
        buffer_text(out, each->next ? ", " : "");
    }
    buffer_text(out, close);
}

static void print_arm(buffer *out, const node *arm) {
    const node *part = arm->child;
    if (arm->op & ARM_WEIGHTED) {
        tree_print_expression(out, part);
        buffer_text(out, ": ");
        part = part->next;
    }
    tree_print_expression(out, part);
    if (arm->op & ARM_CONDITIONAL) {
        buffer_text(out, " where ");
        tree_print_expression(out, part->next);
    }
}

void tree_print_expression(buffer *out, const node *expression) {
    const node *first = expression->child;
    precedence level = level_of(expression);
    switch (expression->kind) {
    case NODE_NUMBER:
        buffer_format(out, "%d", expression->number);
        break;
    case NODE_PERCENT:
        print_percentage(out, expression->number);
        break;
    case NODE_STRING:
        print_string(out, expression->text);
        break;
    case NODE_NAME:
        buffer_text(out, expression->text);
        break;
    case NODE_ROLE:
        buffer_format(out, "$%s", expression->text);
        break;
    case NODE_UNARY:
        buffer_text(out, operator_spelling(expression->op));
        buffer_text(out, level == LEVEL_NEGATION ? "" : " ");
        /* Without parentheses, a minus sign would become part of the number. */
        print_operand(out, first,
                      level == LEVEL_NEGATION && first->kind == NODE_NUMBER ? LEVEL_PRIMARY + 1
                                                                            : level);
        break;
    case NODE_BINARY:
        print_operand(out, first, level + (level == LEVEL_COMPARISON));
        buffer_format(out, " %s ", operator_spelling(expression->op));
        print_operand(out, first->next, level + 1);
        break;
    case NODE_RANGE:
        print_operand(out, first, LEVEL_SUM);
        buffer_text(out, "..");
        if (first->next)
            print_operand(out, first->next, LEVEL_SUM);
        break;
    case NODE_CHOOSE:
        buffer_text(out, "if ");
        tree_print_expression(out, first);
        buffer_text(out, " then ");
        tree_print_expression(out, first->next);
        buffer_text(out, " else ");
        tree_print_expression(out, first->next->next);
        break;
    case NODE_TUPLE:
        print_list(out, "(", first, ": ",
                   first && !first->next && first->kind != NODE_PAIR ? ",)" : ")");
        break;
    case NODE_CALL:
        buffer_text(out, expression->text);
        print_list(out, "(", first, ": ", ")");
        break;
    case NODE_STATES:
        print_operand(out, first, LEVEL_PRIMARY);
        print_list(out, "[", first->next, "=", "]");
        break;
    case NODE_CHOICE:
        print_list(out, "[", first, "", "]");
        break;
    case NODE_ARM:
        print_arm(out, expression);
        break;
    case NODE_PAIR:
        print_pair(out, expression, ": ");
        break;
    default:
        break;
    }
}
