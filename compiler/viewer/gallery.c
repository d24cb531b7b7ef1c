/* Watches a compilation to learn its pieces and their themes, and compiles a file that imports the
 * program and has a structure for each piece. */
#include "compiler/viewer/gallery.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/formats/source/text.h"
#include "compiler/lower/lowering.h"

/* In the working folder, from which the paths of the sources start. */
static const char wrapper_path[] = "(gallery).struct";

typedef struct {
    const theme_stack *themes;
    bool placed;  /* by a structure */
    bool is_room; /* it has connectors, and a layout would accept it */
} piece_use;

typedef struct {
    gallery *pieces;
    map uses;                  /* by declaration */
    const theme_stack *themes; /* the last that anything was drawn with */
    map aliases;               /* by module */
    buffer imports;
    size_t public_names;
} survey;

static piece_use *use_of(survey *seen, const declaration *piece) {
    map_entry *entry = map_put(&seen->uses, &piece, sizeof piece);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(&seen->pieces->pool, piece_use);
    return entry->pointer;
}

static void note_placed(void *user, checker *c, const value *piece, const placement *how,
                        const summary *made) {
    (void)how, (void)made;
    if (c->setting.on_trial)
        return;
    piece_use *use = use_of(user, piece->subject);
    use->placed = true;
    use->themes = c->setting.themes;
    if (use->themes)
        ((survey *)user)->themes = use->themes;
}

static void note_function(void *user, checker *c) {
    const writer *w = ((const lowering *)c)->w;
    if (w->piece && declares(w->piece, DECLARE_PIECE))
        use_of(user, w->piece)->is_room = w->made.connectors.count && !w->made.varies;
}

/* Voxel files become modules too. */
static bool can_import(const module *home) {
    const char *dot = strrchr(home->file->path, '.');
    return dot && !strcmp(dot, ".struct");
}

/* Its place among the kept sources, which is also in its alias. */
static size_t import_module(survey *seen, const module *home) {
    gallery *pieces = seen->pieces;
    map_entry *alias = map_put(&seen->aliases, &home, sizeof home);
    if (alias->number)
        return alias->number - 1;
    kept_source kept = {.path = arena_format(&pieces->pool, "%s", home->file->path)};
    if (!home->file->built_in)
        buffer_append(&kept.text, home->file->text, home->file->size);
    buffer_format(&seen->imports, "import %s as file%zu\n", quote(&pieces->pool, kept.path),
                  pieces->sources.count);
    VECTOR_PUSH(pieces->sources, kept);
    alias->number = pieces->sources.count;
    return alias->number - 1;
}

/* The name by which the wrapper reaches it. */
static const char *qualified(survey *seen, const declaration *named) {
    size_t index = import_module(seen, named->home);
    if (*named->name != '_')
        return arena_format(&seen->pieces->pool, "file%zu.%s", index, named->name);
    size_t number = seen->public_names++;
    buffer_format(&seen->pieces->sources.items[index].text, "\nlet gallery_name%zu = %s\n", number,
                  named->name);
    return arena_format(&seen->pieces->pool, "file%zu.gallery_name%zu", index, number);
}

/* From the outermost in, as a later theme of a tuple wins. */
static void list_themes(survey *seen, const theme_stack *stack, buffer *spelt, buffer *names) {
    if (!stack)
        return;
    list_themes(seen, stack->outer, spelt, names);
    const module *home = stack->theme->home;
    if (!can_import(home) || (home->file->built_in && *stack->theme->name == '_'))
        return;
    buffer_format(spelt, "%s, ", qualified(seen, stack->theme));
    list_item(names, "%s", stack->theme->name);
}

static declaration *first_theme(checker *c, module *home) {
    FOR_CHILDREN (each, home->tree) {
        if (each->kind == NODE_DECLARATION && each->op == DECLARE_THEME)
            return find_declaration(&c->files, home, each->child->text, each->where);
    }
    return NULL;
}

static const char *obstacle_of(arena *memory, const declaration *piece) {
    buffer missing = {0};
    const node *parameters = tree_child(piece->tree, NODE_PARAMETERS);
    for (const node *each = parameters ? parameters->child : NULL; each; each = each->next)
        if (!each->child)
            list_item(&missing, "%s", each->text);
    return missing.count ? arena_format(memory, "needs arguments: %s", keep_text(memory, &missing))
                         : NULL;
}

/* A piece that nothing places borrows the program's themes, over one of the library's. */
static const char *theme_property(survey *seen, checker *c, const declaration *piece,
                                  exhibit *shown) {
    arena *memory = &seen->pieces->pool;
    const piece_use *use = use_of(seen, piece);
    buffer spelt = {0}, names = {0};
    if (use->placed) {
        list_themes(seen, use->themes, &spelt, &names);
    } else {
        theme_stack declared = {first_theme(c, piece->home), NULL};
        buffer_text(&spelt, "library.temperate_building, ");
        list_themes(seen, seen->themes || !declared.theme ? seen->themes : &declared, &spelt,
                    &names);
    }
    shown->theme = names.count ? keep_text(memory, &names) : "";
    return spelt.count ? arena_format(memory, ", theme: (%s)", keep_text(memory, &spelt)) : "";
}

/* Only a room reports its connectors, so a piece that has some becomes a layout of one. */
static void write_source(survey *seen, checker *c, const declaration *piece, exhibit *shown) {
    arena *memory = &seen->pieces->pool;
    const char *subject = qualified(seen, piece), *layout = "";
    if (use_of(seen, piece)->is_room) {
        layout = arena_format(memory, "layout %s { rooms: 1, start: %s, seal: none }\n",
                              shown->structure, subject);
        subject = shown->structure;
    }
    shown->source =
        arena_format(memory, "%sstructure %s {\n  spacing: none%s\n  place %s\n}\n", layout,
                     shown->structure, theme_property(seen, c, piece, shown), subject);
}

static void list_pieces(void *user, checker *c) {
    survey *seen = user;
    gallery *pieces = seen->pieces;
    map names = {0};
    buffer_text(&seen->imports, "import \"std/themes\" as library\n");
    for (size_t i = 0; i < c->files.pieces.count; i++) {
        const declaration *piece = c->files.pieces.items[i];
        const source *file = piece->home->file;
        if (file->built_in || !can_import(piece->home))
            continue;
        exhibit shown = {.name = arena_format(&pieces->pool, "%s", piece->name),
                         .file = arena_format(&pieces->pool, "%s", file->path),
                         .theme = "",
                         .obstacle = obstacle_of(&pieces->pool, piece)};
        size_t namesakes = map_put(&names, piece->name, strlen(piece->name))->number++;
        shown.id =
            namesakes ? arena_format(&pieces->pool, "%s (%s)", shown.name, shown.file) : shown.name;
        shown.structure = arena_format(&pieces->pool, "gallery%zu_%s", namesakes, shown.name);
        if (!shown.obstacle)
            write_source(seen, c, piece, &shown);
        VECTOR_PUSH(pieces->exhibits, shown);
    }
    pieces->imports = keep_text(&pieces->pool, &seen->imports);
    map_free(&names);
}

bool compile_with_gallery(workspace *work, compile_options options, buffer *out, gallery *pieces) {
    survey seen = {.pieces = pieces};
    options.observer = &(observer){.placed = note_placed,
                                   .function_end = note_function,
                                   .finished = list_pieces,
                                   .user = &seen};
    bool compiled = compile(work, &options, out);
    map_free(&seen.uses);
    map_free(&seen.aliases);
    if (!compiled)
        gallery_free(pieces);
    return compiled;
}

void gallery_free(gallery *pieces) {
    for (size_t i = 0; i < pieces->sources.count; i++)
        free(pieces->sources.items[i].text.items);
    free(pieces->sources.items);
    free(pieces->exhibits.items);
    stvm_unload(pieces->joint);
    stvm_unload(pieces->single);
    arena_free(&pieces->pool);
    *pieces = (gallery){0};
}

const exhibit *find_exhibit(const gallery *pieces, const char *id) {
    for (size_t i = 0; i < pieces->exhibits.count; i++)
        if (!strcmp(pieces->exhibits.items[i].id, id))
            return &pieces->exhibits.items[i];
    return NULL;
}

/* NULL after errors, which go to `messages` unless that is NULL. */
static stvm_program *compile_exhibits(const gallery *pieces, const exhibit *first, size_t count,
                                      compile_options options, FILE *messages) {
    buffer text = {0}, bytecode = {0};
    buffer_text(&text, pieces->imports);
    for (const exhibit *each = first; each < first + count; each++)
        buffer_text(&text, each->obstacle ? "" : each->source);
    workspace work = {0};
    for (size_t i = 0; i < pieces->sources.count; i++) {
        const kept_source *kept = &pieces->sources.items[i];
        if (kept->text.count)
            source_from_text(&work, kept->path, kept->text.items, kept->text.count);
    }
    const char **files = ARENA_ARRAY(&work.pool, const char *, options.file_count + 1);
    memcpy(files, options.files, options.file_count * sizeof *files);
    files[options.file_count++] = wrapper_path;
    options.files = files;
    stvm_program *program = NULL;
    stvm_error error;
    bool compiled = source_from_text(&work, wrapper_path, text.items, text.count) &&
                    compile(&work, &options, &bytecode);
    if (compiled && stvm_load(bytecode.items, bytecode.count, NULL, &program, &error) && messages)
        fputs(error.message, messages);
    if (!compiled && messages)
        print_diagnostics(&work, messages);
    workspace_free(&work);
    free(text.items);
    free(bytecode.items);
    return program;
}

const stvm_program *exhibit_program(gallery *pieces, const exhibit *shown, compile_options options,
                                    FILE *messages) {
    if (shown->obstacle) {
        fprintf(messages, "%s cannot be shown alone (%s)", shown->name, shown->obstacle);
        return NULL;
    }
    if (!pieces->joint_tried)
        pieces->joint =
            compile_exhibits(pieces, pieces->exhibits.items, pieces->exhibits.count, options, NULL);
    pieces->joint_tried = true;
    if (pieces->joint)
        return pieces->joint;
    stvm_unload(pieces->single);
    return pieces->single = compile_exhibits(pieces, shown, 1, options, messages);
}
