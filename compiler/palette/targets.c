/* Maps portable blocks and biomes to an engine's. */
#include <stdlib.h>
#include <string.h>

#include "compiler/palette/palette.h"

typedef struct {
    declaration *target;
    const node *key; /* its value follows it */
} mapping;

static void load_built_in(checker *c, const char *name) {
    load_library(&c->files, arena_format(&c->values, "std/targets/%s", name));
}

void open_target(palette *p, const char *wanted) {
    checker *c = p->c;
    if (!wanted || !strpbrk(wanted, "./")) {
        p->target.name = wanted ? intern(c->work, wanted) : NULL;
        return;
    }
    const module *file = load_file(&c->files, wanted, (span){0});
    for (size_t i = c->files.targets.count; file && i--;) {
        if (c->files.targets.items[i]->home == file)
            p->target.name = c->files.targets.items[i]->name;
    }
    if (file && !p->target.name)
        fail(c, "target", (span){0}, "%s declares no target", wanted);
}

static void read_settings(checker *c, target *into, declaration *each) {
    scope in = with_words(c, top_scope(c, each), "left right");
    const node *hand = find_pair(body_of(each), "handedness"),
               *keep = find_pair(body_of(each), "keep_states");
    if (hand)
        into->left_handed = known(c, as_word(c, give(c, &in, hand), "right left", -1), hand->where);
    if (keep)
        into->keeps_states = known(c, as_boolean(c, give(c, &in, keep)), keep->where);
    FOR_CHILDREN (line, body_of(each)) {
        for (const node *pair = line->kind == NODE_BINDINGS ? line->child : NULL; pair;
             pair = pair->next) {
            const node *key = pair->child;
            map *table = key->kind == NODE_STRING ? &into->biomes : &into->blocks;
            map_put(table, key->text, strlen(key->text))->pointer =
                arena_copy(&c->work->pool, &(mapping){each, key}, sizeof(mapping));
        }
    }
}

static void report_unknown_target(checker *c, const char *name, span where) {
    diagnostic *error = fail(c, "target", where, "there is no target '%s'", name);
    suggestion nearest = {.word = name};
    load_built_in(c, "minecraft");
    load_built_in(c, "luanti");
    for (size_t i = 0; i < c->files.targets.count; i++)
        suggestion_offer(&nearest, c->files.targets.items[i]->name);
    if (!report_suggestion(c->work, error, &nearest))
        report_help(c->work, error, "the library has minecraft and luanti");
}

/* Declarations of one name add up: first the library's, then the user's, each after its base. */
static void read_named(checker *c, target *into, const char *name, span where) {
    bool found = false;
    load_built_in(c, name);
    for (int users = 0; users < 2; users++) {
        for (size_t i = 0; i < c->files.targets.count; i++) {
            declaration *each = c->files.targets.items[i];
            if (each->name != name || each->home->file->built_in == users)
                continue;
            const node *base = find_pair(body_of(each), "base");
            found = true;
            if (each->busy || (base && base->kind != NODE_NAME) || !descend(c, where)) {
                fail(c, "target", base ? base->where : where,
                     "a base is the name of another target");
                return;
            }
            each->busy = true;
            if (base)
                read_named(c, into, base->text, base->where);
            each->busy = false;
            c->descents--;
            read_settings(c, into, each);
        }
    }
    if (!found)
        report_unknown_target(c, name, where);
}

void read_target(palette *p) {
    p->target.keeps_states = true;
    if (p->target.name)
        read_named(p->c, &p->target, p->target.name, (span){0});
    image *out = &p->c->out;
    IMAGE_ADD(out, program,
              (sbc_program){image_string(out, p->target.name ? p->target.name : ""),
                            p->target.left_handed});
}

static const value *state_as_value(checker *c, const char *text) {
    char *end;
    long number = strtol(text, &end, 10);
    int truth = word_number("false true", text);
    if (truth >= 0 || (!*end && number >= INT32_MIN && number <= INT32_MAX))
        return scalar_value(&c->values, truth >= 0 ? VALUE_BOOLEAN : VALUE_INTEGER,
                            constant(&c->terms, truth >= 0 ? truth : (int32_t)number));
    return string_value(&c->values, text);
}

/* A block that the target leaves out takes the mapping of what it is like, if the user declared it.
 */
static const mapping *mapping_for(const palette *p, const block_type *type) {
    for (; type;
         type = type->declared && type->declared->home->file->built_in ? NULL : type->like) {
        const map_entry *entry = map_find(&p->target.blocks, type->name, strlen(type->name));
        if (entry)
            return entry->pointer;
    }
    return NULL;
}

const char *target_name(palette *p, const block *of) {
    checker *c = p->c;
    if (!p->target.name || !of->type->portable)
        return of->name;
    const mapping *found = mapping_for(p, of->type);
    if (!found) {
        diagnostic *error = fail(c, "target", of->first_used, "the target '%s' does not map %s",
                                 p->target.name, of->type->name);
        if (p->first_damage.start &&
            (!of->first_used.start || locate_offset(c->work, of->first_used.start).file->built_in))
            report_note(c->work, error, p->first_damage, "damage may turn another block into it");
        report_help(c->work, error, "add it: target %s { %s = \"mod:name\" }", p->target.name,
                    of->type->name);
        return of->name;
    }
    scope in = top_scope(c, found->target);
    for (size_t i = 0; i < of->text.state_count; i++)
        in = with_value(c, in, of->text.states[i].key, state_as_value(c, of->text.states[i].value));
    given native = give(c, &in, found->key->next);
    const value *v = native.value;
    const char *text = v->kind == VALUE_BLOCK ? ((const block *)v->subject)->name
                       : v->kind == VALUE_STRING || v->kind == VALUE_INTEGER ? state_text(c, v)
                                                                             : NULL;
    block_text parsed;
    const char *fault = text ? block_text_parse(&c->values, text, &parsed) : NULL;
    if (fault)
        fail(c, "block", native.where, "this is not a block's name: %s", fault);
    else if (!text)
        mismatch(c, native.where, "the engine's name or number for it", v);
    if (!text || fault)
        return of->name;
    const char *states = strchr(of->name, '[');
    if (states && p->target.keeps_states && !v->has_brackets && !strchr(text, '[') &&
        v->kind != VALUE_INTEGER)
        return arena_format(&c->values, "%s%s", parsed.name, states);
    return block_text_print(&c->values, &parsed);
}

static void add_biome(checker *c, const char *name, const char *portable, bool native) {
    sbc_biome row = {image_string(&c->out, name), 0, native};
    row.value = image_string(&c->out, portable);
    image_share(&c->out, SBC_TABLE_biomes, &row, NULL);
}

static void note_listed_biomes(checker *c, const char *target_name) {
    for (size_t i = 0; i < c->files.targets.count; i++) {
        const declaration *each = c->files.targets.items[i];
        FOR_CHILDREN (line, body_of(each)) {
            for (const node *pair = line->child; line->kind == NODE_BINDINGS && pair;
                 pair = pair->next) {
                if (pair->child->kind == NODE_STRING && !strcmp(each->name, target_name))
                    note_biome(c, pair->child->text);
            }
        }
    }
}

/* The names that the program compares come first, so an engine's own name wins where it is used. */
void write_biomes(palette *p) {
    checker *c = p->c;
    const char *words = c->reads_biome ? PORTABLE_BIOMES : NULL, *word;
    for (size_t length; next_word(&words, &word, &length);)
        note_biome(c, intern_bytes(c->work, word, length));
    if (c->reads_biome && p->target.name)
        note_listed_biomes(c, p->target.name);
    for (int mapped = 0; mapped < 2; mapped++) {
        for (size_t i = 0; i < c->biome_names.count; i++) {
            const char *portable = c->biome_names.items[i];
            const map_entry *entry = map_find(&p->target.biomes, portable, strlen(portable));
            if (!entry && !mapped)
                add_biome(c, portable, portable, true);
            if (!entry || !mapped)
                continue;
            const mapping *found = entry->pointer;
            scope in = top_scope(c, found->target);
            given names = give(c, &in, found->key->next);
            bool several = names.value->kind == VALUE_TUPLE;
            for (uint32_t k = 0; k < (several ? names.value->count : 1); k++)
                add_biome(c, as_text(c, several ? given_item(names, k) : names), portable, true);
        }
    }
    /* Previews know only the portable names. */
    for (size_t i = 0; i < c->biome_names.count; i++)
        add_biome(c, c->biome_names.items[i], c->biome_names.items[i], false);
}
