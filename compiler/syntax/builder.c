/* Builds the tree. Until a node has a parent, its `site` holds the height of what is below it. */
#include "compiler/syntax/builder.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/syntax/mistakes.h"

/* In a long run of entries, those with equal choices or an equal y and z share the nodes, which
 * halves the memory. Short runs, as people write them, keep every span exact. */
enum {
    UNSHARED_ENTRIES = 4096,
    CHOICE_SLOTS = 1 << 8,
    PLACE_SLOTS = 1 << 16
};

struct recent_entries {
    node *choices[CHOICE_SLOTS];
    node *places[PLACE_SLOTS]; /* a y, followed by its z */
};

void build_refuse_depth(tree_builder *tree, span where) {
    if (!tree->too_deep)
        report_too_deep(tree->work, where);
    tree->too_deep = true;
}

void build_change_scope(tree_builder *tree) {
    tree->entry_count = 0;
}

node *build_node(tree_builder *tree, node_kind kind, span where, node_list children) {
    node *made = tree->spare;
    if (made)
        tree->spare = made->next;
    else
        made = ARENA_NEW(&tree->work->pool, node);
    *made = (node){.kind = (uint8_t)kind, .where = where, .child = children.first};
    for (node *child = children.first; child; child = child->next) {
        if (made->site <= child->site)
            made->site = child->site + 1;
        child->site = 0;
    }
    /* The file is one level, and a leaf another. */
    if (made->site + 2 > MAX_TREE_DEPTH && kind != NODE_FILE)
        build_refuse_depth(tree, where);
    if (kind == NODE_BODY || kind == NODE_LET)
        build_change_scope(tree);
    return made;
}

node *build_negation(tree_builder *tree, span where, node *operand, bool on_literal) {
    if (operand->kind != NODE_NUMBER || !on_literal)
        return with_op(build_node(tree, NODE_UNARY, where, list_of(&operand, 1)), OPERATOR_NEGATE);
    operand->where = where;
    operand->number = (int32_t)(0U - (uint32_t)operand->number);
    return operand;
}

static void recycle(tree_builder *tree, node *siblings) {
    while (siblings) {
        node *next = siblings->next;
        recycle(tree, siblings->child);
        siblings->next = tree->spare;
        tree->spare = siblings;
        siblings = next;
    }
}

static size_t mix(size_t hash, const node *leaf) {
    bool numeric = leaf->kind == NODE_NUMBER || leaf->kind == NODE_PERCENT;
    return hash * 257 + (numeric ? (uint32_t)leaf->number : hash_text(leaf->text));
}

static void share_choice(tree_builder *tree, node *choice) {
    size_t hash = 0;
    FOR_CHILDREN (arm, choice) {
        FOR_CHILDREN (part, arm) {
            if (part->kind > NODE_ROLE)
                return;
            hash = mix(hash, part);
        }
    }
    node **recent = &tree->recent->choices[hash % CHOICE_SLOTS];
    if (*recent && tree_equal(*recent, choice)) {
        recycle(tree, choice->child);
        choice->child = (*recent)->child;
    } else {
        *recent = choice;
    }
}

static void share_place(tree_builder *tree, node *x) {
    node *y = x->next, *z = y->next;
    if (y->kind != NODE_NUMBER || z->kind != NODE_NUMBER || z->next)
        return;
    node **recent = &tree->recent->places[mix(mix(0, y), z) % PLACE_SLOTS];
    if (*recent && (*recent)->number == y->number && (*recent)->next->number == z->number) {
        recycle(tree, y);
        x->next = *recent;
    } else {
        *recent = y;
    }
}

node *build_entry(tree_builder *tree, span where, node_list parts) {
    node *entry = build_node(tree, NODE_ENTRY, where, parts);
    if (++tree->entry_count == UNSHARED_ENTRIES) {
        free(tree->recent);
        tree->recent = must_calloc(1, sizeof *tree->recent);
    }
    if (tree->entry_count >= UNSHARED_ENTRIES) {
        if (parts.first->kind == NODE_CHOICE)
            share_choice(tree, parts.first);
        share_place(tree, parts.first->next);
    }
    return entry;
}

node *build_declaration(tree_builder *tree, span where, const char *keyword, node_list parts) {
    declaration_kind kind = DECLARE_STRUCTURE;
    while (strcmp(declaration_spelling(kind), keyword) != 0)
        kind++;
    return with_op(build_node(tree, NODE_DECLARATION, where, parts), kind);
}

void build_declare(tree_builder *tree, node *declaration) {
    if (declaration->site + 2 <= MAX_TREE_DEPTH)
        tree->declarations = list_add(tree->declarations, declaration);
}

node *parse_source(workspace *work, const source *file) {
    tree_builder tree = {.work = work};
    if (check_encoding(work, file)) {
        token_stream in;
        tokens_open(&in, work, file);
        grammar_parse(&in, &tree);
        tokens_close(&in);
    }
    free(tree.recent);
    node *root = build_node(&tree, NODE_FILE, (span){file->start, file->start + file->size},
                            tree.declarations);
    root->site = 0;
    return root;
}
