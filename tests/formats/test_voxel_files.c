/* Luanti's and MagicaVoxel's files, all writers against their readers, and the limits. */
#include "compiler/syntax/tree.h"
#include "tests/formats/grids.h"

/* One column of four nodes: leaves with the three chances given, and then `ignore`. */
static void start_mts(bool verbatim, int version, const char *slices, const uint8_t chances[3]) {
    start_file(verbatim);
    buffer_text(&grid.file, "MTSM");
    put_big_endian(&grid.file, (uint64_t)version << 48 | 0x100040001, 8);
    buffer_append(&grid.file, slices, version >= 3 ? 4 : 0);
    buffer_append(&grid.file, "\0\2\0\6m:leaf\0\6ignore", 18);
    uint8_t nodes[] = {0, 0, 0, 0, 0, 0, 0, 1, chances[0], chances[1], chances[2], 0, 3, 0, 0, 0};
    append_compressed(&grid.file, false, nodes, sizeof nodes);
}

static void mts_chances_differ_by_version(void **state) {
    (void)state;
    start_mts(false, 1, "", (uint8_t[]){0, 128, 255});
    assert_read("a.mts");
    assert_string_equal(block_at(0, 3, 0), "");
    assert_source_has("= \"m:leaf[param2=3]\" over AIR", "= [49.61%: \"m:leaf\" over AIR]");

    start_mts(false, 3, "\xff\x80\xff\xff", (uint8_t[]){0, 128, 255});
    assert_read("a.mts");
    assert_string_equal(block_at(0, 0, 0), "");
    assert_source_has("let sunk_1 = pick [49.61%: 0, 50.39%: 1]", "if sunk_1 = 0 {",
                      "layer 2 at (0, -sunk_1, 0)");

    start_mts(false, 4, "\x7f\x7f\x7f\x7f", (uint8_t[]){255, 128 + 64, 128});
    assert_read("a.mts");
    assert_string_equal(block_at(0, 2, 0), "");
    assert_source_has("= \"m:leaf[param2=3]\"\n", "= [49.61%: \"m:leaf\"]");

    start_mts(true, 4, "\1\1\1\1", (uint8_t[]){0, 1, 64});
    assert_read("a.mts");
    assert_source_has("= \"m:leaf\"\n", "layer 1..2 {");

    start_mts(false, 5, "....", (uint8_t[]){0, 0, 0});
    assert_refused("a.mts", "version 5");
}

/* In `layout`, i is a 32-bit number and s a text with its length. */
static void put_chunk(const char *id, const char *layout, ...) {
    buffer *out = &grid.scratch;
    buffer_text(out, id);
    put_big_endian(out, 0, 8);
    size_t start = out->count;
    va_list values;
    va_start(values, layout);
    for (; *layout; layout++) {
        const char *text = *layout == 's' ? va_arg(values, const char *) : NULL;
        put_big_endian(out, __builtin_bswap32(text ? (int)strlen(text) : va_arg(values, int)), 4);
        buffer_text(out, text ? text : "");
    }
    va_end(values);
    out->items[start - 8] = (char)(out->count - start);
}

static void finish_vox(void) {
    buffer_append(&grid.file, "VOX \x96\0\0\0MAIN\0\0\0\0", 16);
    put_big_endian(&grid.file, __builtin_bswap32(grid.scratch.count), 4);
    buffer_append(&grid.file, grid.scratch.items, grid.scratch.count);
}

/* A bar along x, white then red, placed as it is, turned to run along y, and hidden. */
static void start_scene(bool verbatim, int last_child) {
    start_file(verbatim);
    put_chunk("SIZE", "iii", 2, 1, 1);
    put_chunk("XYZI", "iii", 2, 0x01000000, (int)0xd8000001);
    put_chunk("nTRN", "iiiiiii", 0, 0, 1, -1, -1, 1, 0);
    put_chunk("nGRP", "iiiiii", 1, 0, 3, 2, 3, last_child);
    put_chunk("nTRN", "iiiiiii", 2, 0, 5, -1, 0, 1, 0);
    put_chunk("nTRN", "iiiiiiissss", 3, 0, 5, -1, 0, 1, 2, "_r", "17", "_t", "0 0 2");
    put_chunk("nTRN", "iiiiiiiss", 4, 0, 5, -1, 1, 1, 1, "_t", "9 9 9");
    put_chunk("nSHP", "iiiii", 5, 0, 1, 0, 0);
    put_chunk("LAYR", "iissi", 1, 1, "_hidden", "1", -1);
    finish_vox();
}

static void vox_scenes_place_their_models(void **state) {
    (void)state;
    start_scene(false, 4);
    assert_read("a.vox");
    assert_size(2, 3, 2);
    assert_string_equal(block_at(0, 0, 0), "index:1");
    assert_string_equal(block_at(1, 0, 0), "index:216");
    assert_string_equal(block_at(0, 2, 1), "index:1");
    assert_string_equal(block_at(0, 2, 0), "index:216");
    assert_source_has("color_ee0000 = RED_", "= $color_ffffff", "1 hidden");

    start_scene(true, 4);
    assert_read("a.vox");
    assert_size(2, 1, 1);
    assert_source_has("block \"index:216\" { color: \"#ee0000\" }");

    start_scene(false, 0);
    assert_refused("a.vox", "contains itself");

    /* Each group holds the next one twice. */
    start_file(false);
    for (int id = 0; id < 21; id++)
        put_chunk("nGRP", "iiiii", id, 0, 2, id + 1, id + 1);
    put_chunk("nGRP", "iii", 21, 0, 0);
    finish_vox();
    assert_refused("a.vox", "limit of 1,048,576 nodes");
}

typedef struct {
    int64_t size[3];
    int kinds;
} pattern;

static void fill_pattern(voxel_grid *made, const void *input) {
    const pattern *wanted = input;
    size_t volume = grid_resize(made, wanted->size);
    for (int i = 1; i <= wanted->kinds; i++) {
        const char *name = arena_format(&made->pool, "m:b%d[param2=%d]", i, 1 + i % 200);
        grid_add(made, (grid_block){.name = grid_block_name(made, name), .color = i});
    }
    uint32_t random = 1;
    for (size_t i = 0; i < volume; i++) {
        random = random * 1664525 + 1013904223;
        made->cells[i] =
            wanted->kinds == GRID_MAX_BLOCKS ? i + 1 : (random >> 8) % (wanted->kinds + 1);
    }
}

static void assert_round_trip(const char *path, pattern wanted) {
    voxel_grid made = {0};
    assert_null(grid_try(&made, fill_pattern, &wanted));
    start_file(false);
    assert_null(write_voxels(&made, voxel_format_of(path), "test", &grid.file));
    assert_read(path);
    assert_memory_equal(grid.size, made.size, sizeof grid.size);
    for (size_t i = 0; i < grid_volume(&made); i++) {
        const grid_block *before = &made.blocks.items[made.cells[i]];
        const grid_block *after = &grid.blocks.items[grid.cells[i]];
        if (grid.of_colors)
            assert_int_equal(after->color, before->color);
        else if (before->name)
            assert_string_equal(after->name, before->name);
        else
            assert_true(!after->name || is_vanilla(after->name, "structure_void"));
    }
    grid_free(&made);
}

static const char *const written_formats[] = {"a.nbt", "a.schem", "a.litematic", "a.mts", "a.vox"};

static void what_is_written_reads_back(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(written_formats); i++) {
        assert_round_trip(written_formats[i], (pattern){{1, 1, 1}, 1});
        assert_round_trip(written_formats[i], (pattern){{7, 5, 3}, 6});
        assert_round_trip(written_formats[i], (pattern){{259, 2, 3}, 200});
        assert_round_trip(written_formats[i], (pattern){{2, 258, 1}, 30});
        assert_round_trip(written_formats[i], (pattern){{3, 1, 515}, 30});
    }
    assert_round_trip("a.schem", (pattern){{40, 40, 40}, 20000});
}

static void every_truncation_is_named(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(written_formats); i++) {
        assert_round_trip(written_formats[i], (pattern){{3, 2, 2}, 3});
        buffer whole = grid.file;
        grid.file = (buffer){0};
        for (size_t size = 0; size < whole.count; size++) {
            start_file(false);
            buffer_append(&grid.file, whole.items, size);
            assert_refused(written_formats[i], size ? "truncated" : "empty");
        }
        start_file(false);
        grid.file = whole;
        assert_refused(written_formats[(i + 1) % COUNT_OF(written_formats)], "name should end in");
    }
}

static void inflating_stops_at_its_limit(void **state) {
    (void)state;
    buffer packed = {0}, out = {0};
    char *zeros = must_calloc(1 << 22, 1);
    append_compressed(&packed, true, zeros, 1 << 22);
    assert_int_equal(inflate_bytes(packed.items, packed.count, 1 << 22, &out), INFLATED);
    assert_int_equal(inflate_bytes(packed.items, packed.count, (1 << 22) - 1, &out),
                     INFLATE_PAST_LIMIT);
    out.count = 0;
    assert_int_equal(inflate_bytes(packed.items, packed.count, 1000, &out), INFLATE_PAST_LIMIT);
    assert_true(out.count < 1 << 20);
    packed.items[packed.count - 6] ^= 1;
    assert_int_equal(inflate_bytes(packed.items, packed.count, 1 << 22, &out), INFLATE_DAMAGED);
    free(zeros);
    free(packed.items);
    free(out.items);
}

static void the_largest_palette_gets_a_legend(void **state) {
    (void)state;
    start_file(false);
    assert_null(grid_try(&grid, fill_pattern, &(pattern){{255, 1, 257}, GRID_MAX_BLOCKS}));
    workspace work = {0};
    source_writer out = {.work = &work, .file = "test"};
    assert_true(put_build(&out, &grid, "test"));
    const node *file =
        parse_source(&work, source_from_text(&work, "test", out.text.items, out.text.count));
    assert_int_equal(work.error_count, 0);
    map keys = {0};
    FOR_CHILDREN (line, tree_child(tree_child(file->child->next, NODE_BODY)->child, NODE_BODY)) {
        map_put(&keys, line->child->child->text, strlen(line->child->child->text));
    }
    assert_int_equal(keys.count, GRID_MAX_BLOCKS);
    map_free(&keys);
    writer_free(&out);
    workspace_free(&work);

    start_file(false);
    assert_non_null(
        strstr(grid_try(&grid, fill_pattern, &(pattern){{1, 1, 1}, GRID_MAX_BLOCKS + 1}),
               "limit of 65,535"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mts_chances_differ_by_version),
        cmocka_unit_test(vox_scenes_place_their_models),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(every_truncation_is_named),
        cmocka_unit_test(inflating_stops_at_its_limit),
        cmocka_unit_test(the_largest_palette_gets_a_legend),
    };
    return cmocka_run_group_tests_name("voxel files", tests, NULL, free_grid);
}
