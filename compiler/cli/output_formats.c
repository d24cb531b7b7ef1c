/* The table of output formats. */
#include "compiler/cli/output_formats.h"

#include <string.h>
#include <strings.h>

static const output_format formats[] = {
    {".txt", NULL},
};

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && !strcasecmp(dot, extension);
}

const output_format *find_output_format(command_line *line, const char *path) {
    if (!path || !strcmp(path, "-"))
        path = ".txt";
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_extension(path, formats[i].extension))
            return &formats[i];
    buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        buffer_format(&known, " %s", formats[i].extension);
    usage_error(line, "cannot tell the format of '%s'; the name must end in one of%s", path,
                known.items);
    free(known.items);
    return NULL;
}
