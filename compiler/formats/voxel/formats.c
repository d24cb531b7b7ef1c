/* The table of voxel formats, and telling them apart. */
#include "compiler/formats/voxel/formats.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "compiler/formats/compression.h"
#include "compiler/support/files.h"

enum {
    STRUCTURE,
    SPONGE,
    LITEMATIC,
    SCHEMATIC,
    BEDROCK,
    LUANTI,
    MAGICA
};

static const voxel_format formats[] = {
    [STRUCTURE] = {".nbt", "Minecraft structure", read_structure_nbt, write_structure_nbt,
                   "minecraft", true},
    [SPONGE] = {".schem", "Sponge schematic", read_sponge, write_sponge, "minecraft", true},
    [LITEMATIC] = {".litematic", "Litematica schematic", read_litematic, write_litematic,
                   "minecraft", true},
    [SCHEMATIC] = {".schematic", "legacy schematic", read_schematic, NULL, "minecraft", true},
    [BEDROCK] = {".mcstructure", "Bedrock structure", read_mcstructure, NULL, "minecraft", true},
    [LUANTI] = {".mts", "Luanti schematic", read_mts, write_mts, "luanti", false},
    [MAGICA] = {".vox", "MagicaVoxel model", read_vox, write_vox, NULL, false},
};

const voxel_format *voxel_format_of(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(formats); i++)
        if (!strcasecmp(dot, formats[i].extension))
            return &formats[i];
    return NULL;
}

void inflate_into_grid(voxel_grid *grid, const void *bytes, size_t size) {
    switch (inflate_bytes(bytes, size, (size_t)GRID_MAX_MEGABYTES << 20, &grid->inflated)) {
    case INFLATE_TRUNCATED:
        grid_fail(grid, "it is truncated: its compressed data ends too soon");
    case INFLATE_DAMAGED:
        grid_fail(grid, "it is damaged: its compressed data does not inflate");
    case INFLATE_PAST_LIMIT:
        grid_fail(grid, "it inflates past the limit of %d MB", GRID_MAX_MEGABYTES);
    case INFLATED:
        break;
    }
}

static bool starts_with(const buffer *bytes, const char *magic) {
    return bytes->count >= strlen(magic) && !memcmp(bytes->items, magic, strlen(magic));
}

static _Noreturn void refuse_other_file(voxel_grid *grid, const buffer *bytes) {
    static const char *const others[][2] = {
        {"PK\3\4", "it is a zip archive; unpack it, and import the folder"},
        {"version https://git-lfs", "it is a Git LFS pointer; fetch the file itself"},
        {"\x89PNG", "it is a PNG picture, not a voxel file"},
        {"{", "it is JSON or SNBT text, not a voxel file; of a data pack, import the folder"},
        {"<", "it is HTML or XML, not a voxel file"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (starts_with(bytes, others[i][0]))
            grid_fail(grid, "%s", others[i][1]);
    if (bytes->count < 4)
        grid_fail(grid,
                  bytes->count ? "it is truncated: only its first bytes are there" : "it is empty");
    grid_fail(grid, "it is not a voxel file: it holds neither NBT, nor a .mts or .vox header");
}

/* Nothing in NBT gives its byte order, so the one that the name suggests is tried first. */
static nbt open_nbt(voxel_grid *grid, bool little_endian) {
    const buffer *bytes = &grid->file;
    if (starts_with(bytes, "\x1f\x8b") || starts_with(bytes, "\x78\x9c")) {
        inflate_into_grid(grid, bytes->items, bytes->count);
        bytes = &grid->inflated;
    }
    if (!starts_with(bytes, "\x0a"))
        refuse_other_file(grid, bytes);
    nbt root;
    grid->document.little_endian = little_endian;
    const char *problem = nbt_open(&grid->document, bytes->items, bytes->count, &root);
    if (problem) {
        nbt_close(&grid->document);
        grid->document.little_endian = !little_endian;
        if (nbt_open(&grid->document, bytes->items, bytes->count, &root))
            grid_fail(grid, "%s", problem);
    }
    return root;
}

static int nbt_format(voxel_grid *grid, nbt root) {
    if (nbt_get(root, "Regions").type)
        return LITEMATIC;
    if (nbt_get(root, "Blocks").type == NBT_BYTE_ARRAY)
        return SCHEMATIC;
    if (nbt_either(root, "Width", "Palette").type)
        return SPONGE;
    if (nbt_get(root, "structure").type)
        return BEDROCK;
    if (nbt_either(root, "size", "blocks").type)
        return STRUCTURE;
    grid_fail(grid, "it is NBT, but not a structure or a schematic: it has no size and no blocks");
}

static void read_any(voxel_grid *grid, const void *path) {
    const voxel_format *named = voxel_format_of(path), *found;
    nbt root = {0};
    if (starts_with(&grid->file, "MTSM")) {
        found = &formats[LUANTI];
    } else if (starts_with(&grid->file, "VOX ")) {
        found = &formats[MAGICA];
    } else {
        root = open_nbt(grid, named == &formats[BEDROCK]);
        if (nbt_get(root, "Schematic").type == NBT_COMPOUND)
            root = nbt_get(root, "Schematic");
        found = &formats[nbt_format(grid, root)];
    }
    if (named && named != found) {
        /* Editors themselves save either kind of schematic under the other's extension. */
        if (strncmp(named->extension, ".schem", 6) != 0 ||
            strncmp(found->extension, ".schem", 6) != 0)
            grid_fail(grid, "it is a %s, not a %s: its name should end in %s", found->title,
                      named->title, found->extension);
        grid_note(grid, "despite its name it is a %s (%s), and is read as one", found->title,
                  found->extension);
    }
    found->read(grid, root);
}

const char *read_voxels(voxel_grid *grid, const char *path) {
    return grid_try(grid, read_any, path);
}

const char *read_voxel_file(voxel_grid *grid, const char *path) {
    if (read_file(path, (size_t)GRID_MAX_MEGABYTES << 20, &grid->file))
        return read_voxels(grid, path);
    if (errno != EFBIG)
        return strerror(errno);
    return arena_format(&grid->pool, "it is larger than the limit of %d MB", GRID_MAX_MEGABYTES);
}

typedef struct {
    const voxel_format *format;
    const char *name;
    buffer *out;
} writing;

static void write_any(voxel_grid *grid, const void *input) {
    const writing *job = input;
    job->format->write(grid, job->name, job->out);
}

const char *write_voxels(voxel_grid *grid, const voxel_format *format, const char *name,
                         buffer *out) {
    return grid_try(grid, write_any, &(writing){format, name, out});
}
