/* The tables of a .sbc file while they are being filled. */
#ifndef EMIT_IMAGE_H
#define EMIT_IMAGE_H

#include "compiler/support/map.h"
#include "runtime/bytecode/format.h"

typedef VECTOR(int32_t) word_list;

/* A zeroed one is empty. */
typedef struct {
    word_list tables[SBC_TABLE_COUNT];
    buffer strings, bytes;
    map string_numbers;
    map shared_rows;
} image;

void image_free(image *out);
int32_t image_string(image *out, const char *text);
int32_t image_count(const image *out, sbc_table table);
/* Adds rows, given in the table's own type, and returns where they stand. */
sbc_list image_add(image *out, sbc_table table, const void *rows, size_t count);
/* Valid until the table next grows. */
void *image_row(image *out, sbc_table table, int32_t index);
/* Adds a row whose last field may be a list, whose `items` (rows of its table, or bytes) it adds
 * too, unless an equal row with equal items is there already. The list need only have its count
 * set. */
int32_t image_share(image *out, sbc_table table, const void *row, const void *items);

static inline int32_t image_add_row(image *out, sbc_table table, const void *row) {
    return image_add(out, table, row, 1).first;
}

#define IMAGE_ADD(out, table, ...) image_add_row(out, SBC_TABLE_##table, &(__VA_ARGS__))
#define IMAGE_COUNT(out, table) image_count(out, SBC_TABLE_##table)

/* Appends the file. False if it is past the limit on size. */
bool image_write(const image *in, bool compressed, buffer *file);

#endif
