/* Source files, their imports, and the names that they declare. */
#ifndef CHECK_MODULES_H
#define CHECK_MODULES_H

#include "compiler/compile.h"
#include "compiler/syntax/tree.h"

typedef struct module module;

/* Anything named at the top of a file. A bare COND is a structure. */
typedef struct {
    const char *name;
    node *tree; /* a DECLARATION, LET or COND */
    span where; /* of its name */
    module *home;
    int32_t index; /* of a structure, in the program */
    bool numbered; /* its nodes have their sites */
    bool busy;     /* it is being evaluated, so a use of it now is a cycle */
    bool used;
    const void *meaning; /* what it came to, kept by whoever evaluates its kind */
    uint32_t versions;   /* how often a piece has been lowered */
} declaration;

typedef VECTOR(declaration *) declaration_list;

typedef struct {
    module *target;
    const char *alias; /* or NULL */
    const node *line;
} import;

struct module {
    const source *file;
    node *tree;
    map names;
    VECTOR(import) imports;
    VECTOR(const node *) legends;
    uint32_t search; /* the last that passed through it */
};

/* Set the first two members; the rest start as zero. */
typedef struct {
    workspace *work;
    const compile_options *options;
    VECTOR(module *) modules;
    map by_path;
    module *blocks; /* std/blocks, which every file sees */
    uint32_t searches;
    /* These are found across all files. */
    declaration_list structures, features, targets, pieces, themes;
    map natives; /* `block "mod:name"`, by name; the user's wins */
} program_files;

/* Loads the files and all that they import. Structures and features end up sorted by name. */
void load_program(program_files *files);
/* NULL, after a diagnostic, if it cannot be read. */
module *load_file(program_files *files, const char *path, span wanted_at);
/* A file of the built-in library, or NULL. */
module *load_library(program_files *files, const char *name);
/* Source that the compiler wrote itself, and that imports nothing. */
module *load_generated(program_files *files, const source *file);
void program_files_free(program_files *files);
/* The path of a file that `from` names, in the workspace's arena. */
const char *path_beside(workspace *work, const source *from, const char *name);

static inline bool declares(const declaration *d, declaration_kind kind) {
    return d->tree->kind == NODE_DECLARATION && d->tree->op == kind;
}

static inline const node *body_of(const declaration *d) {
    return tree_child(d->tree, NODE_BODY);
}

/* What a name means at the top of a file, or NULL. A name that two imports declare is an error. */
declaration *find_declaration(program_files *files, module *from, const char *name, span where);
declaration *find_structure(const program_files *files, const char *name);
/* Offers each name that the file can use. */
void suggest_declarations(program_files *files, module *from, suggestion *nearest);
/* Gives each node a site that depends only on the declaration's name and the node's place in it. */
void number_sites(declaration *d);
void number_subtree(node *tree, uint32_t site);

#endif
