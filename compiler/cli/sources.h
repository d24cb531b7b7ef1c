/* What commands share about their input files. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "compiler/cli/command_line.h"
#include "compiler/compile.h"
#include "compiler/support/files.h"

/* The operands, --target and -I. The folders go on the list, which must outlive the options. */
compile_options compile_options_of(const command_line *line, path_list *folders);
/* Compiles with those, and prints the diagnostics. `default_target` may be NULL. */
bool compile_operands(const command_line *line, workspace *work, const char *default_target,
                      bool uncompressed, buffer *out);
/* Reads a .sbc. False after a message. */
bool read_bytecode(const char *path, buffer *out);

/* Whether both paths lead to one regular file. */
bool is_same_file(const char *a, const char *b);
/* False, after a usage error, if writing there would destroy an operand or a source. */
bool spares_inputs(command_line *line, const workspace *work, const char *output);
/* Where the file's name starts, and its length without the extension. */
const char *file_stem(const char *path, size_t *length);
/* Reports errno, and returns EXIT_FAILURE. */
int write_failed(const char *path);

#endif
