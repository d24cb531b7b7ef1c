/* Reads a terrain's heights from a PNG. The samples are taken as they are, with no gamma, which is
 * why this does not use libpng's simplified interface. */
#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/scene/failure.h"
#include "compiler/scene/terrain.h"

enum {
    MAX_SIDE = 16384,
    SIGNATURE_SIZE = 8
};

static void on_error(png_structp png, png_const_charp message) {
    fail_with(png_get_error_ptr(png), "the PNG is damaged or cut short (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* Editors often save grey pictures with a palette or as RGB, so only a real colour is refused. */
static bool take_heights(terrain *ground, png_structp png, png_infop info, stvm_error *error) {
    png_bytepp rows = png_get_rows(png, info);
    size_t sample_size = png_get_bit_depth(png, info) / 8, channels = png_get_channels(png, info);
    uint32_t width = png_get_image_width(png, info), depth = png_get_image_height(png, info);
    uint16_t *pixels = must_calloc((size_t)width * depth, sizeof *pixels);
    for (uint32_t z = 0; z < depth; z++)
        for (uint32_t x = 0; x < width; x++) {
            png_const_bytep pixel = rows[z] + x * channels * sample_size;
            if (channels >= 3 && memcmp(pixel, pixel + sample_size, 2 * sample_size) != 0) {
                free(pixels);
                return fail_with(error, "pixel %u,%u has a colour; a height map is grey", x, z);
            }
            pixels[(size_t)z * width + x] = sample_size == 2 ? png_get_uint_16(pixel) : *pixel;
        }
    ground->kind = TERRAIN_IMAGE;
    ground->pixels = pixels;
    ground->image_width = width;
    ground->image_depth = depth;
    return true;
}

static bool read_png(terrain *ground, png_structp png, png_infop info, stvm_error *error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_sig_bytes(png, SIGNATURE_SIZE);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND, NULL);
    return take_heights(ground, png, info, error);
}

/* Looks at the signature and the size in the header, and leaves the file after the former. */
static bool check_header(FILE *file, stvm_error *error) {
    png_byte start[24];
    if (fread(start, 1, sizeof start, file) != sizeof start ||
        png_sig_cmp(start, 0, SIGNATURE_SIZE))
        return fail_with(error, "%s", ferror(file) ? strerror(errno) : "it is not a PNG");
    uint32_t width = png_get_uint_32(start + 16), depth = png_get_uint_32(start + 20);
    if (width > MAX_SIDE || depth > MAX_SIDE)
        return fail_with(error, "it is %u by %u pixels; the limit is %d a side", width, depth,
                         MAX_SIDE);
    return !fseek(file, SIGNATURE_SIZE, SEEK_SET) || fail_with(error, "%s", strerror(errno));
}

bool terrain_load_image(terrain *ground, const char *path, stvm_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail_with(error, "%s", strerror(errno));
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    bool loaded = (info || fail_with(error, "out of memory")) && check_header(file, error) &&
                  read_png(ground, png, info, error);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return loaded;
}
