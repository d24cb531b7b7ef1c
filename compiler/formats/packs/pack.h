/* A folder of someone's files. It is listed once, and a name inside a file can only choose from
 * that list, so that nothing leads outside the folder. */
#ifndef FORMATS_PACKS_PACK_H
#define FORMATS_PACKS_PACK_H

#include <json-c/json.h>

#include "compiler/formats/source/writer.h"

enum {
    PACK_MAX_FILES = 100000,
    PACK_MAX_DEPTH = 32, /* of folders, and of JSON and YAML */
    PACK_MAX_TEXT_MEGABYTES = 16,
    PACK_MAX_SOURCE_MEGABYTES = 256
};

typedef struct {
    const char *path;     /* to open, and to show */
    const char *relative; /* to the folder */
    const char *resource; /* what follows `data/` in a data pack: "mod/structure/a.nbt"; or NULL */
    bool is_parsed;
    json_object *document;
    void *user;
} pack_file;

/* Start one with its writer. */
typedef struct {
    source_writer *out;
    const char *real_root;
    VECTOR(pack_file *) files; /* sorted by path */
    map by_relative, by_resource;
    size_t entry_count;
} pack;

/* Lists the folder or, unless NULL, only its entry `part`. False after an error. */
bool pack_open(pack *folder, const char *root, const char *part);
/* Adds a file that the user named, wherever it is. */
pack_file *pack_add(pack *folder, const char *path, const char *relative);
void pack_free(pack *folder);
/* False once there is an error, which passing the limit on written source is. */
bool pack_is_sound(pack *folder);

/* NULL when it is not there. */
pack_file *pack_find(const pack *folder, const char *relative);
/* As in ("worldgen/structure", "mod:tower", ".json"); the id must have its namespace. */
pack_file *pack_resource(pack *folder, const char *kind, const char *id, const char *extension);
/* The file's id if it is a resource of that kind, else NULL. */
const char *resource_id(pack *folder, const pack_file *file, const char *kind,
                        const char *extension);
/* What follows the namespace. */
const char *id_path(const char *id);
bool is_yaml(const char *path);

/* The file's JSON or YAML, which must be a mapping; NULL after an error. Diagnostics name this file
 * from now on. */
json_object *pack_document(pack *folder, pack_file *file);
/* YAML's scalars all become strings, and each mapping has its line as its user data. */
json_object *parse_yaml(source_writer *out, const source *file);

#endif
