/* Expands a data pack's tags. */
#include <string.h>

#include "compiler/formats/packs/jigsaw.h"

typedef struct {
    pack *folder;
    const char *kind;
    id_list *ids;
    map seen;
} expansion;

static void expand(expansion *walk, json_object *value, int depth) {
    pack *folder = walk->folder;
    arena *pool = &folder->out->pool;
    for (size_t i = 0; i < item_count(value); i++)
        expand(walk, item_at(value, i), depth);
    const char *text = member(value, "id") ? scalar_text(member(value, "id")) : scalar_text(value);
    if (!text)
        return;
    bool is_tag = *text == '#';
    const char *id = full_id(pool, text + is_tag);
    const char *key = is_tag ? arena_format(pool, "#%s", id) : id;
    if (map_put(&walk->seen, key, strlen(key))->number++)
        return;

    /* Folders had plural names before 1.21. */
    pack_file *file = NULL;
    for (int plural = 0; is_tag && !file && plural < 2; plural++)
        file = pack_resource(folder, arena_format(pool, "tags/%s%s", walk->kind, plural ? "s" : ""),
                             id, ".json");
    if (!file)
        VECTOR_PUSH(*walk->ids, key);
    else if (depth == PACK_MAX_DEPTH)
        refuse_input(folder->out, "its tags nest deeper than the limit of 32 levels");
    else
        expand(walk, list_member(folder, pack_document(folder, file), "values"), depth + 1);
}

void expand_ids(pack *folder, const char *kind, json_object *value, id_list *ids) {
    const char *file = folder->out->file;
    expansion walk = {.folder = folder, .kind = kind, .ids = ids};
    expand(&walk, value, 0);
    map_free(&walk.seen);
    folder->out->file = file;
}
