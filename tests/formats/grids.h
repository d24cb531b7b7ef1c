/* Reads voxel files that the tests spell out, and looks at the result. */
#ifndef TESTS_FORMATS_GRIDS_H
#define TESTS_FORMATS_GRIDS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "compiler/formats/compression.h"
#include "compiler/formats/source/build.h"
#include "compiler/formats/voxel/formats.h"

/* The file that was read last. */
static voxel_grid grid;

static inline void start_file(bool verbatim) {
    grid_free(&grid);
    grid.verbatim = verbatim;
}

static inline int free_grid(void **state) {
    (void)state;
    grid_free(&grid);
    return 0;
}

static inline void assert_read(const char *path) {
    const char *problem = read_voxels(&grid, path);
    if (problem)
        fail_msg("%s: %s", path, problem);
}

static inline void assert_refused(const char *path, const char *reason) {
    const char *problem = read_voxels(&grid, path);
    if (!problem || !strstr(problem, reason))
        fail_msg("%s: expected '%s', but: %s", path, reason, problem ? problem : "it was read");
}

static inline void start_nbt(bool verbatim, const char *text) {
    start_file(verbatim);
    assert_null(snbt_parse(&grid.file, text));
}

static inline void append_compressed(buffer *out, bool gzip, const void *bytes, size_t size) {
    compressor packer;
    compressor_open(&packer, out, gzip, size);
    buffer_append(&packer.pending, bytes, size);
    compressor_close(&packer);
}

/* "" where nothing is stored. */
static inline const char *block_at(int32_t x, int32_t y, int32_t z) {
    grid_cell cell = grid_get(&grid, x, y, z);
    return cell ? grid.blocks.items[cell].name : "";
}

static inline void assert_size(int32_t x, int32_t y, int32_t z) {
    assert_memory_equal(grid.size, ((int32_t[]){x, y, z}), sizeof grid.size);
}

/* Writes the grid as source, which must have each of the texts. */
static inline void check_source(const char *const *texts) {
    workspace work = {0};
    source_writer out = {.work = &work, .file = "test", .verbatim = grid.verbatim};
    assert_true(put_build(&out, &grid, "test"));
    for (; *texts; texts++)
        if (!strstr(out.text.items, *texts))
            fail_msg("no '%s' in:\n%s", *texts, out.text.items);
    writer_free(&out);
    workspace_free(&work);
}

#define assert_source_has(...) check_source((const char *const[]){__VA_ARGS__, NULL})

#endif
