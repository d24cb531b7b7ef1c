/* The table of output formats. */
#include "compiler/cli/output_formats.h"

#include <string.h>
#include <strings.h>

#include "compiler/cli/run_options.h"
#include "compiler/formats/export/scene_grid.h"
#include "compiler/viewer/page.h"

static bool write_picture(const scene *view, const command_line *line, FILE *out,
                          stvm_error *error) {
    command_line checked = *line;
    picture_options options = read_picture_options(&checked, view->origin[1]);
    canvas image = {0};
    bool written =
        draw_picture(view, &options, &image, error) && canvas_write_png(&image, out, error);
    free(image.pixels);
    return written;
}

static bool write_page(const scene *view, const command_line *line, FILE *out, stvm_error *error) {
    command_line checked = *line;
    picture_options options = read_picture_options(&checked, view->origin[1]);
    return write_scene_page(view, &options, out, error);
}

static bool write_voxel_file(const scene *view, const command_line *line, FILE *out,
                             stvm_error *error) {
    return write_scene_voxels(view, voxel_format_of(option_text(line, "--output")), out, error);
}

static const output_format formats[] = {
    {".txt", NULL},
    {".png", write_picture},
    {".html", write_page},
    {".nbt", write_voxel_file},
    {".schem", write_voxel_file},
    {".litematic", write_voxel_file},
    {".mts", write_voxel_file},
    {".vox", write_voxel_file},
};

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && !strcasecmp(dot, extension);
}

bool is_text_output(const char *path) {
    return !path || has_extension(path, ".txt") || !strcmp(path, "-") ||
           !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/null");
}

const output_format *format_by_extension(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

const output_format *find_output_format(command_line *line, const char *path) {
    const output_format *format = format_by_extension(is_text_output(path) ? ".txt" : path);
    if (format)
        return format;
    buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        buffer_format(&known, " %s", formats[i].extension);
    usage_error(line, "cannot tell the format of '%s'; the name must end in one of%s", path,
                known.items);
    free(known.items);
    return NULL;
}
