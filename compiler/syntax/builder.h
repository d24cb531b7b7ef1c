/* Makes the nodes that the grammar's actions ask for, and keeps the tree within its limit. */
#ifndef SYNTAX_BUILDER_H
#define SYNTAX_BUILDER_H

#include "compiler/syntax/tree.h"

enum {
    MAX_TREE_DEPTH = 2000
};

typedef struct {
    node *first, *last;
} node_list;

typedef struct {
    workspace *work;
    node_list declarations;
    bool too_deep;
    node *spare; /* nodes to use again, linked by `next` */
    size_t entry_count;
    struct recent_entries *recent; /* for sharing; the parser's caller frees it */
} tree_builder;

static inline node_list list_join(node_list head, node_list tail) {
    if (!head.first)
        return tail;
    head.last->next = tail.first;
    return (node_list){head.first, tail.first ? tail.last : head.last};
}

/* Adding NULL changes nothing. */
static inline node_list list_add(node_list list, node *item) {
    return list_join(list, (node_list){item, item});
}

static inline node_list list_of(node *const *items, size_t count) {
    node_list list = {0};
    for (size_t i = 0; i < count; i++)
        list = list_add(list, items[i]);
    return list;
}

static inline node *with_text(node *made, const char *text) {
    made->text = text;
    return made;
}

static inline node *with_op(node *made, int op) {
    made->op = (uint8_t)op;
    return made;
}

node *build_node(tree_builder *tree, node_kind kind, span where, node_list children);
/* `on_literal` says that the operand starts with a digit. */
node *build_negation(tree_builder *tree, span where, node *operand, bool on_literal);
node *build_entry(tree_builder *tree, span where, node_list parts);
node *build_declaration(tree_builder *tree, span where, const char *keyword, node_list parts);
/* Ends a run of entries: from here on, a name may mean something else. */
void build_change_scope(tree_builder *tree);
/* Adds to the top of the file. */
void build_declare(tree_builder *tree, node *declaration);
void build_refuse_depth(tree_builder *tree, span where);

#endif
