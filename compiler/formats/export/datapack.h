/* Bakes seeds of a structure into a data pack that unmodded Minecraft generates. */
#ifndef FORMATS_EXPORT_DATAPACK_H
#define FORMATS_EXPORT_DATAPACK_H

#include "compiler/formats/voxel/grid.h"
#include "compiler/scene/terrain.h"

enum {
    DATAPACK_MAX_SEEDS = 1000
};

typedef struct {
    const char *path; /* within the pack */
    buffer bytes;
} datapack_file;

/* A zeroed one is empty. */
typedef struct {
    VECTOR(datapack_file) files;
    arena pool;
} datapack;

typedef struct {
    const stvm_program *program;
    stvm_request request;
    const char *space; /* the pack's namespace */
    uint64_t first_seed;
    size_t seed_count;
} bake_request;

/* Adds the structure's files, and with the first of them pack.mcmeta. False with the reason. */
bool bake_structure(datapack *pack, const bake_request *request, stvm_error *error);
void datapack_free(datapack *pack);
/* The text in the few characters that the game's ids may have. */
const char *datapack_name(arena *pool, const char *text);

#endif
