/* Any bytes are a voxel file or an error, and the source that is written for one parses. The first
 * byte chooses the mode. NBT is read uncompressed as it is, and for .mts the bytes after the first
 * "\xff\xff" are compressed here, so that the fuzzer works past the compression. The file is named
 * $FUZZ_RUN, whose extension keeps a run to one format. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/compression.h"
#include "compiler/formats/source/build.h"
#include "compiler/formats/voxel/formats.h"
#include "compiler/syntax/tree.h"
#include "tests/fuzz/fuzzer.h"

enum {
    QUICK_CELLS = 1 << 18 /* a few bytes can claim a vast, empty box */
};

static void make_file(const uint8_t *data, size_t size, buffer *file) {
    size_t plain = size;
    if (size > 4 && !memcmp(data, "MTSM", 4))
        for (plain = 4; plain < size && !(data[plain - 2] == 255 && data[plain - 1] == 255);)
            plain++;
    buffer_append(file, data, plain < size ? plain - 2 : size);
    if (plain < size) {
        compressor packer;
        compressor_open(&packer, file, false, size);
        buffer_append(&packer.pending, data + plain, size - plain);
        compressor_close(&packer);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    voxel_grid grid = {.verbatim = *data & 1};
    make_file(data + 1, size - 1, &grid.file);
    if (!read_voxels(&grid, getenv("FUZZ_RUN")) && grid_volume(&grid) <= QUICK_CELLS) {
        workspace work = {0};
        source_writer out = {.work = &work, .file = "input", .verbatim = grid.verbatim};
        if (put_build(&out, &grid, "input")) {
            parse_source(&work, source_from_text(&work, "output", out.text.items, out.text.count));
            if (work.error_count) {
                print_diagnostics(&work, stderr);
                abort();
            }
        }
        writer_free(&out);
        workspace_free(&work);
    }
    grid_free(&grid);
    return 0;
}
