/* Reads `block` declarations, and finds what an engine's own block is like. */
#include <stdlib.h>
#include <string.h>

#include "compiler/blocks/guess.h"
#include "compiler/check/catalog.h"

enum {
    MAX_STATES = 32,
    MAX_STATE_VALUES = 65536
};

static const char shapes[] =
    "cube none liquid glass leaves stairs slab fence wall pane gate door "
    "trapdoor torch ladder vine plant carpet rail chest lantern bed sign post";

static const block_type plain_type = {.color = 0x9a9a9a, .shape = "cube", .solid = true};

static void add_state(checker *c, block_type *type, state_spec added) {
    if (find_state(type, added.key) || type->state_count == MAX_STATES)
        return;
    state_spec *states = ARENA_ARRAY(&c->work->pool, state_spec, type->state_count + 1);
    for (size_t i = 0; i < type->state_count; i++)
        states[i] = type->states[i];
    states[type->state_count++] = added;
    type->states = states;
}

static void read_state(checker *c, block_type *type, const char *key, given values) {
    const value *v = values.value;
    state_spec state = {key, NULL, v->kind == VALUE_TUPLE ? v->count : 1};
    int32_t first = 0;
    if (v->kind == VALUE_RANGE) {
        term_range range = as_range(c, values, VALUE_INTEGER, true);
        first = known(c, range.low, values.where);
        state.count = (size_t)clamp32((int64_t)known(c, range.high, values.where) - first + 1, 0,
                                      MAX_STATE_VALUES + 1);
    }
    if (!key || !state.count || state.count > MAX_STATE_VALUES || type->state_count == MAX_STATES) {
        fail(c, "block", values.where,
             "a block has up to %d states, each with a key and 1 to %d values", MAX_STATES,
             MAX_STATE_VALUES);
        return;
    }
    state.values = ARENA_ARRAY(&c->work->pool, const char *, state.count);
    for (size_t i = 0; i < state.count; i++) {
        const value *item = v->kind == VALUE_TUPLE ? v->items[i] : v;
        if (v->kind == VALUE_RANGE)
            item = scalar_value(&c->values, VALUE_INTEGER, constant(&c->terms, first + (int32_t)i));
        state.values[i] = state_text(c, item);
        if (!state.values[i]) {
            mismatch(c, values.where, "a string, a number, true or false", item);
            return;
        }
    }
    add_state(c, type, state);
}

static void read_states(checker *c, block_type *type, given states) {
    type->state_count = 0;
    if (states.value->kind != VALUE_TUPLE)
        mismatch(c, states.where, "states, as in (lit: (false, true))", states.value);
    for (uint32_t i = 0; states.value->kind == VALUE_TUPLE && i < states.value->count; i++)
        read_state(c, type, states.value->keys ? states.value->keys[i] : NULL,
                   given_item(states, i));
}

static uint32_t read_color(checker *c, given it) {
    const char *text = as_text(c, it);
    if (*text == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6)
        return (uint32_t)strtoul(text + 1, NULL, 16);
    if (!is_error(it.value))
        fail(c, "block", it.where, "a colour is written \"#rrggbb\"");
    return plain_type.color;
}

static void read_property(checker *c, block_type *type, const scope *in, const node *pair) {
    const struct {
        const char *key;
        bool *flag;
    } flags[] = {{"solid", &type->solid},
                 {"empty", &type->empty},
                 {"fragile", &type->fragile},
                 {"unbreakable", &type->unbreakable},
                 {"attach", &type->attaches}};
    const char *key = pair->text;
    if (!strcmp(key, "damaged") || !strcmp(key, "like") || !strcmp(key, "turns"))
        return;
    given it = give(c, in, pair->child);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (!strcmp(key, flags[i].key))
            *flags[i].flag = known(c, as_boolean(c, it), it.where);
    }
    if (!strcmp(key, "color")) {
        type->color = read_color(c, it);
    } else if (!strcmp(key, "states")) {
        read_states(c, type, it);
    } else if (!strcmp(key, "connect")) {
        type->family = it.value->kind == VALUE_NONE ? NULL : as_text(c, it);
    } else if (!strcmp(key, "shape")) {
        as_word(c, it, shapes, -1);
        type->shape = as_text(c, it);
    } else if (!strcmp(key, "foliage")) {
        as_word(c, it, "sapling flower", 2);
        type->foliage = it.value->text;
    } else if (!strcmp(key, "param2")) {
        type->has_param2 = true;
        if (!param2_kind_named(as_text(c, it), &type->param2) && !is_error(it.value))
            fail(c, "block", it.where, "this is no paramtype2 of Luanti, such as \"facedir\"");
    }
}

/* `turns`, `attach` and `connect` bring the states that they need. */
static void add_implied_states(checker *c, block_type *type, bool turns) {
    static const char *sides[] = {"up", "north", "east", "south", "west"},
                      *flag[] = {"false", "true"};
    bool directed = find_state(type, "facing") || find_state(type, "north");
    if (turns)
        add_state(c, type, (state_spec){"facing", sides + 1, 4});
    else if (type->attaches && !directed)
        add_state(c, type, (state_spec){"facing", sides, 5});
    for (size_t i = 1; type->family && !directed && i < COUNT_OF(sides); i++)
        add_state(c, type, (state_spec){sides[i], flag, 2});
}

static block_type inherit(const block_type *like, const char *name) {
    block_type type = like ? *like : plain_type;
    type.name = name;
    type.like = like;
    type.declared = NULL;
    type.damaged = NULL;
    type.portable = type.finds_neighbours = false;
    return type;
}

static const block_type *likeness(checker *c, const scope *in, const node *like) {
    const value *v = like ? evaluate(c, in, like) : NULL;
    if (v && v->kind == VALUE_BLOCK && ((const block *)v->subject)->type->declared)
        return ((const block *)v->subject)->type;
    if (v)
        mismatch(c, like->where, "a declared block", v);
    return NULL;
}

static const block_type *guessed_likeness(checker *c, const char *name);

const block_type *declared_type(checker *c, declaration *of) {
    map_entry *entry = map_put(&c->block_types, &of, sizeof of);
    activity reading;
    if (entry->pointer)
        return entry->pointer;
    if (of->busy)
        fail(c, "cycle", of->where, "'%s' is like itself", of->name);
    if (of->busy || !enter_activity(c, &reading, of->name, (span){0}))
        return &plain_type;
    of->busy = true;
    scope in = top_scope(c, of);
    const node *body = body_of(of), *turns = find_pair(body, "turns");
    const node *like = find_pair(body, "like");
    bool guessed = !like && of->tree->child->kind == NODE_STRING && !of->home->file->built_in;
    block_type type =
        inherit(guessed ? guessed_likeness(c, of->name) : likeness(c, &in, like), of->name);
    type.attaches &= !guessed;
    type.family = guessed ? NULL : type.family;
    FOR_CHILDREN (line, body) {
        for (const node *pair = line->kind == NODE_PROPERTIES ? line->child : NULL; pair;
             pair = pair->next)
            read_property(c, &type, &in, pair);
    }
    add_implied_states(c, &type,
                       turns && known(c, as_boolean(c, give(c, &in, turns)), turns->where));
    type.declared = of;
    type.damaged = find_pair(body, "damaged");
    type.portable = of->tree->child->kind == NODE_NAME;
    type.finds_neighbours = type.portable || (!of->home->file->built_in && !type.has_param2);
    of->busy = false;
    leave_activity(c);
    return entry->pointer = arena_copy(&c->work->pool, &type, sizeof type);
}

static void note_mentions(checker *c, const node *expression, const char *portable) {
    if (expression->kind == NODE_STRING) {
        map_entry *entry =
            map_put(&c->native_likes, expression->text, strcspn(expression->text, "["));
        entry->pointer = entry->pointer ? entry->pointer : (void *)portable;
    }
    FOR_CHILDREN (child, expression)
        note_mentions(c, child, portable);
}

/* A native that a built-in target maps a portable block to is like that block. */
static void read_built_in_targets(checker *c) {
    load_library(&c->files, "std/targets/minecraft");
    load_library(&c->files, "std/targets/luanti");
    for (size_t i = 0; i < c->files.targets.count; i++) {
        const declaration *target = c->files.targets.items[i];
        FOR_CHILDREN (line, body_of(target)) {
            for (const node *each = line->child; line->kind == NODE_BINDINGS && each;
                 each = each->next) {
                if (target->home->file->built_in && each->child->kind == NODE_NAME)
                    note_mentions(c, each->child->next, each->child->text);
            }
        }
    }
}

const char *portable_mapped_to(checker *c, const char *native) {
    if (!c->native_likes.count)
        read_built_in_targets(c);
    const map_entry *mentioned = map_find(&c->native_likes, native, strlen(native));
    return mentioned && (strchr(native, ':') || !strcmp(native, "air")) ? mentioned->pointer : NULL;
}

static const block_type *guessed_likeness(checker *c, const char *name) {
    const char *like = portable_mapped_to(c, name);
    like = like ? like : guess_portable(name);
    return like ? library_block(c, like, (span){0})->type : NULL;
}

const block_type *native_type(checker *c, const char *name) {
    if (!c->native_likes.count)
        read_built_in_targets(c);
    const map_entry *described = map_find(&c->files.natives, name, strlen(name));
    if (described)
        return declared_type(c, described->pointer);
    map_entry *entry = map_put(&c->block_types, name, strlen(name) + 1);
    if (!entry->pointer) {
        const block_type *like = guessed_likeness(c, name);
        block_type type = inherit(like, intern(c->work, name));
        /* Unknown blocks get colours that tell them apart. */
        type.color = like ? type.color : 0x505050 + (hash_text(name) & 0x7f7f7f);
        entry->pointer = arena_copy(&c->work->pool, &type, sizeof type);
    }
    return entry->pointer;
}
