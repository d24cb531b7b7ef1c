/* The voxel file formats. Readers and writers run under grid_try. */
#ifndef FORMATS_VOXEL_FORMATS_H
#define FORMATS_VOXEL_FORMATS_H

#include "compiler/formats/voxel/grid.h"

enum {
    MINECRAFT_DATA_VERSION = 3955 /* 1.21.1, whose names the `minecraft` target has */
};

typedef struct {
    const char *extension;
    const char *title;
    void (*read)(voxel_grid *grid, nbt root); /* those without NBT read `grid->file` */
    void (*write)(voxel_grid *grid, const char *name, buffer *out); /* NULL if only read */
    const char *target; /* whose names it holds; NULL for colours */
    bool has_markers;
} voxel_format;

/* By the extension, in any case; NULL if it is none of ours. */
const voxel_format *voxel_format_of(const char *path);

/* Reads `grid->file`, telling its format by its contents, which the extension of `path` must not
 * contradict. Returns NULL, or what is wrong. */
const char *read_voxels(voxel_grid *grid, const char *path);
/* The same, after loading the file. */
const char *read_voxel_file(voxel_grid *grid, const char *path);
/* Appends the whole file. Returns NULL, or why the format cannot hold the grid. */
const char *write_voxels(voxel_grid *grid, const voxel_format *format, const char *name,
                         buffer *out);

void read_structure_nbt(voxel_grid *grid, nbt root);
void read_sponge(voxel_grid *grid, nbt root);
void read_litematic(voxel_grid *grid, nbt root);
void read_schematic(voxel_grid *grid, nbt root);
void read_mcstructure(voxel_grid *grid, nbt root);
void read_mts(voxel_grid *grid, nbt root);
void read_vox(voxel_grid *grid, nbt root);

void write_structure_nbt(voxel_grid *grid, const char *name, buffer *file);
void write_sponge(voxel_grid *grid, const char *name, buffer *file);
void write_litematic(voxel_grid *grid, const char *name, buffer *file);
void write_mts(voxel_grid *grid, const char *name, buffer *out);
void write_vox(voxel_grid *grid, const char *name, buffer *out);

/* Inflates a gzip or zlib stream into `grid->inflated`. */
void inflate_into_grid(voxel_grid *grid, const void *bytes, size_t size);

#endif
