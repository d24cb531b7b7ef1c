/* The language's verbs, options, properties and built-in names. The checker, the suggestions, the
 * editor's completion and the reference page all read these tables. Each ends with a NULL name. */
#ifndef CHECK_VOCABULARY_H
#define CHECK_VOCABULARY_H

#include "compiler/syntax/tree.h"

typedef struct {
    const char *name;
    const char *takes;
    const char *summary;
    const char *words; /* bare words that are values here, with spaces between; or NULL */
} option_spec;

typedef enum {
    NEVER,
    MAYBE,
    ALWAYS
} presence;

typedef enum {
    VERB_PLACE,
    VERB_SLOT,
    VERB_LAYER,
    VERB_LEGEND,
    VERB_VOXELS,
    VERB_MARK,
    VERB_ZONE,
    VERB_CONNECTOR,
    VERB_REPLACE,
    VERB_DECAY,
    VERB_RUIN,
    VERB_OVERGROW,
    VERB_BLAST,
    VERB_FOUNDATION,
    VERB_LEVEL,
    VERB_ROOM, /* this and the rest belong in layouts */
    VERB_CAP,
    VERB_TRUNK,
    VERB_BRANCH,
    VERB_COUNT
} verb_id;

typedef struct {
    const char *name;
    const char *example;
    const char *summary;
    presence subject, at, body;
    const option_spec *options; /* NULL: any key is data */
} verb_spec;

/* By verb_id. */
extern const verb_spec verbs[];
/* By declaration_kind. */
extern const option_spec *const properties[];

typedef struct {
    const char *name;
    const char *form;
    const char *summary;
} builtin_spec;

extern const builtin_spec builtin_functions[], builtin_names[];

/* VERB_COUNT if there is none. */
verb_id find_verb(const char *name);
bool is_verb(const node *statement, verb_id id);
const option_spec *find_option(const option_spec *options, const char *name);
const builtin_spec *find_builtin(const builtin_spec *table, const char *name);
/* Steps through a list of words. `cursor` starts at the list, which may be NULL. */
bool next_word(const char **cursor, const char **word, size_t *length);
/* The word's place in the list, or -1. */
int word_number(const char *words, const char *word);

#define SIDE_WORDS "north east south west up down"
#define PORTABLE_BIOMES                                                                            \
    "plains forest taiga tundra desert savanna jungle swamp mountains beach ocean"

#endif
