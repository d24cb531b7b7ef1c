/* Voxel files that a piece uses in place. */
#include "compiler/formats/voxels.h"

#include "compiler/formats/source/body.h"
#include "compiler/support/files.h"

const char *voxel_file_as_body(workspace *work, const char *path, span wanted_at, bool verbatim) {
    source_writer out = {.work = work, .file = path, .where = wanted_at, .verbatim = verbatim};
    voxel_grid grid = {0};
    bool is_file = !is_stream(path) || refuse_input(&out, "it is a pipe or a device, not a file");
    bool written =
        is_file && load_grid(&out, path, &grid) && put_body(&out, &grid, &(body_style){0});
    grid_free(&grid);
    const char *text = written ? keep_text(&work->pool, &out.text) : NULL;
    writer_free(&out);
    return text;
}
