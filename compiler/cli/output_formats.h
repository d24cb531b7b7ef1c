/* The files that `place` and `world` can write, by extension. */
#ifndef CLI_OUTPUT_FORMATS_H
#define CLI_OUTPUT_FORMATS_H

#include "compiler/cli/command_line.h"
#include "compiler/scene/scene.h"

typedef struct {
    const char *extension; /* ".png" */
    /* False, with the reason, if the format cannot hold the scene. The caller checks the stream for
     * errors. NULL for text, which is streamed and needs no scene. */
    bool (*write)(const scene *view, const command_line *line, FILE *out, stvm_error *error);
} output_format;

/* By the extension, in any case; text for a NULL path. NULL after a usage error. */
const output_format *find_output_format(command_line *line, const char *path);
/* NULL when none has it. */
const output_format *format_by_extension(const char *path);
bool is_text_output(const char *path);
bool has_extension(const char *path, const char *extension);

#endif
