/* Reads the members of a JSON or YAML mapping. One of the wrong type is an error about the current
 * file, and then counts as absent, so that readers need not stop at once. */
#ifndef FORMATS_PACKS_VALUES_H
#define FORMATS_PACKS_VALUES_H

#include "compiler/formats/packs/pack.h"

/* NULL when it is absent, or `owner` is no mapping. */
json_object *member(json_object *owner, const char *key);
/* Of a string, number or boolean; else NULL. */
const char *scalar_text(json_object *value);
/* 0 for what is not a list. */
size_t item_count(json_object *list);
json_object *item_at(json_object *list, size_t index);

/* Reports an error in the mapping, with its line where that is known. */
void refuse_value(pack *folder, json_object *owner, const char *format, ...) PRINTF_LIKE(3);

const char *text_member(pack *folder, json_object *owner, const char *key, const char *fallback);
/* Gives "" after an error. */
const char *required_text(pack *folder, json_object *owner, const char *key);
double number_member(pack *folder, json_object *owner, const char *key, double fallback, double min,
                     double max);
int32_t integer_member(pack *folder, json_object *owner, const char *key, int32_t fallback,
                       int32_t min, int32_t max);
bool flag_member(pack *folder, json_object *owner, const char *key, bool fallback);
json_object *list_member(pack *folder, json_object *owner, const char *key);

/* Notes the members that say something and are not among `known`, which has spaces between keys. */
void note_other_members(pack *folder, json_object *owner, const char *what, const char *known);

#endif
