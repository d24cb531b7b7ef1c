/* What the parts of the importer of Lost Cities assets share. A palette becomes a theme with a role
 * for each character, a part a piece, and a building a piece that stacks parts. */
#ifndef FORMATS_PACKS_LOST_CITIES_H
#define FORMATS_PACKS_LOST_CITIES_H

#include "compiler/formats/packs/values.h"

typedef struct {
    const char *id;   /* with its namespace */
    const char *name; /* in the source */
    pack_file *file;
    bool has_markers;  /* a part with loot or mobs, which takes CITY_PARAMETERS */
    bool is_scattered; /* a building that stands alone, with no cellars and no top */
} city_asset;

typedef VECTOR(city_asset *) city_assets;

/* Where in a building a part is: what conditions can ask about. */
#define CITY_PARAMETERS "floor, floors, building"

typedef struct {
    pack *folder;
    source_writer *out;
    city_assets palettes, variants, conditions, styles, parts, buildings, multibuildings, scattered;
    const city_asset *style; /* the one that structures use, or NULL */
    const char *dresser;     /* the piece that places its argument in that style */
    map style_entries;       /* character to the palette entry that the style gives it last */
    map certain;             /* the characters that every draw of the style defines */
    map defined, used;       /* characters of any palette; of any part or filler */
    map described;           /* the blocks that join or have a damaged form; to that form, if any */
} lost_cities;

/* NULL, after a note, when the folder lacks it. `kind` is the folder: "parts". */
city_asset *find_city_asset(lost_cities *city, const char *kind, const char *id);
/* The first character of the text; after an error, a space. */
uint32_t city_character(lost_cities *city, json_object *owner, const char *key);
const char *character_role(lost_cities *city, uint32_t character);
const char *quoted_character(lost_cities *city, uint32_t character);
/* An entry's `factor` as a whole number in proportion to the list's others. Start `scale` at 0. */
int32_t city_weight(lost_cities *city, json_object *entries, size_t index, int32_t *scale);

/* The tests that an entry makes, as " where ..."; "" for none. */
const char *where_clause(lost_cities *city, json_object *entry, bool knows_part);
void put_conditions(lost_cities *city);
/* The fields of the marker for a palette entry's loot or mob, or NULL. `context` has the arguments
 * of a condition. */
const char *drawn_marker(lost_cities *city, json_object *entry, const char *context);

void put_palettes(lost_cities *city);
/* Writes the styles, and notes what the chosen one defines. */
void put_styles(lost_cities *city);
/* The theme of a part's or building's own palette, which it writes if need be; or NULL. */
const char *put_own_palette(lost_cities *city, const city_asset *owner, bool with_markers,
                            json_object **entries);
/* Writes the legend, and what stands in for the characters that a style may lack. */
void put_characters(lost_cities *city, const char *fallback_theme);
void put_block_descriptions(lost_cities *city);

void put_parts(lost_cities *city);

#endif
