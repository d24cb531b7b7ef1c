/* Drawing against the bare row blend, and what each feature costs a cell. */
#include <stdlib.h>
#include <string.h>

#include "runtime/base/arithmetic.h"
#include "tests/bench/bench.h"

static const char gallery_path[] = "../shared/workloads/fort_gallery.struct";

/* Hollow boxes of many sizes with windows, at all four turns: a gallery that is always there. */
static char *own_gallery(void) {
    buffer text = {0};
    buffer_text(&text,
                "legend { \"#\" = BRICKS, \".\" = AIR, \"^\" = OAK_STAIRS[facing=north] }\n");
    for (uint32_t piece = 0; piece < 36; piece++) {
        int32_t size[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            size[axis] = hash_between(hash_pair(piece, axis), 5, 16);
        buffer_format(&text, "piece p%u {\n", piece);
        for (int32_t y = 0; y < size[1]; y++) {
            buffer_format(&text, "  layer %d {\n", y);
            for (int32_t z = 0; z < size[2]; z++) {
                buffer_text(&text, "    \"");
                for (int32_t x = 0; x < size[0]; x++) {
                    bool wall = !x || !z || x == size[0] - 1 || z == size[2] - 1;
                    buffer_text(&text, y == size[1] - 1  ? "^"
                                       : !wall           ? "."
                                       : (x + y + z) % 3 ? "#"
                                                         : " ");
                }
                buffer_text(&text, "\"\n");
            }
            buffer_text(&text, "  }\n");
        }
        buffer_text(&text, "}\n");
    }
    buffer_text(&text, "structure gallery {\n  spacing: 2560, separation: 2559\n");
    for (int i = 0; i < 36 * 4; i++)
        buffer_format(&text, "  place p%d at (%d, 0, %d), turn: %d\n", i / 4, i / 4 * 64,
                      i % 4 * 64, i % 4 * 90);
    buffer_text(&text, "}\n");
    return text.items;
}

/* Makes a quarter of all the cells of all layers, chosen at random, a choice of three blocks. */
static char *with_weighted_quarter(const char *gallery) {
    buffer text = {0};
    buffer_text(&text, "legend { \"?\" = [5: COBBLE, 3: GRAVEL, 2: MOSSY_COBBLE] }\n");
    for (const char *line = gallery, *end; (end = strchr(line, '\n')); line = end + 1) {
        size_t start = text.count, indent = strspn(line, " ");
        buffer_append(&text, line, (size_t)(end - line) + 1);
        bool is_row =
            line[indent] == '"' && end[-1] == '"' && !memchr(line, '=', (size_t)(end - line));
        for (size_t i = start + indent + 1; is_row && i + 2 < text.count; i++) {
            if (hash_chance(mix32((uint32_t)i), CERTAIN / 4))
                text.items[i] = '?';
        }
    }
    return text.items;
}

static void bench_gallery(const char *title, char *plain) {
    char *texts[] = {plain, with_weighted_quarter(plain)};
    print_heading(title);
    for (int weighted = 0; weighted < 2; weighted++) {
        subject gallery;
        subject_open(&gallery, "gallery.struct", texts[weighted], 32);
        bench_figures f =
            subject_measure(&gallery, world_columns(&gallery.host, -32, -32, 2303, 223));
        print_figure(weighted ? "draw, a quarter of the cells weighted" : "draw",
                     f.draw_ns_per_cell, "ns a cell");
        print_figure("  the bare blend of the same rows", f.blend_ns_per_cell, "ns a cell");
        print_target("  draw / blend", f.draw_ns_per_cell / f.blend_ns_per_cell, "x",
                     weighted ? 5 : 2);
        subject_close(&gallery);
        free(texts[weighted]);
    }
}

void bench_drawing(void) {
    char *gallery = text_or_skip(gallery_path, "the fort gallery");
    if (gallery)
        bench_gallery("The fort gallery", gallery);
    bench_gallery("A gallery of hollow boxes", own_gallery());
}

#define HOUSE                                                                                      \
    "{STONE_BRICKS, 0..47, 0..15, 0..47} where x mod 8 = 0 or z mod 8 = 0 or y mod 5 = 0\n"
#define HOUSES "{AIR, 0..47, 0..15, 0..47}\n" HOUSE

void bench_features(void) {
    static const struct {
        const char *name, *body;
    } features[] = {
        {"a baked shape", HOUSES},
        {"a box of run-time size", "{STONE, 0..pick 44..47, 0..15, 0..47}"},
        {"a box of three weighted blocks", "{[STONE, COBBLE, GRAVEL], 0..47, 0..15, 0..47}"},
        {"a theme chosen by biome", "zone \"z\", theme: if BIOME = \"taiga\" then a else b "
                                    "{\n{$wall, 0..47, 0..15, 0..47} where x mod 4 = 0\n}"},
        {"a sphere of run-time radius",
         "let r = pick 20..24\n{STONE, -r..r, -r..r, -r..r} where x * x + y * y + z * z <= r * r"},
        {"a lattice of run-time pitch",
         "let n = pick 5..9\n{STONE, 0..47, 0..15, 0..47} where x mod n = 0 or y mod n = 0"},
        {"a shape cut by noise",
         "{STONE, 0..47, 0..15, 0..47} where noise([X], [Z], scale: 9) * 16 > y"},
        {"a draped path", "{GRAVEL, 0..200, [HEIGHT] - 1, 0..4}"},
        {"over", "{OAK_LEAVES over AIR, 0..47, 4..19, 0..47}"},
        {"FLOOD", "{FLOOD, 0..47, -15..0, 0..47}"},
        {"fences that connect",
         "{OAK_FENCE, 0..47, 0..15, 0..47} where x mod 8 = 0 or z mod 8 = 0"},
        {"replace", HOUSES "replace STONE_BRICKS, by: COBBLE, chance: 30%"},
        {"decay", HOUSES "decay 15%"},
        {"ruin", HOUSES "ruin rubble: COBBLE"},
        {"overgrow", HOUSES "overgrow VINE"},
        {"blast", HOUSES "blast at (24, 8, 24), radius: 14, debris: GRAVEL"},
        {"foundation", "place base at (0, 15, 0)"},
        {"level", HOUSES "level at (0..47, -1, 0..47), blend: 6"},
        {"a feature", "zone \"z\", tags: \"old\" {\n" HOUSES "}"},
    };
    print_heading(
        "Features on hills: a chunk that they touch, with plans cached, and from a cold cache");
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        buffer text = {0};
        buffer_format(
            &text,
            "theme a { wall = STONE }\ntheme b { wall = BRICKS }\nfeature webs { tag: \"old\", on: "
            "corner, put: COBWEB }\n"
            "piece base {\n" HOUSE
            "foundation COBBLE, skirt: 2\n}\nstructure s {\nspacing: 256, separation: 255\n%s\n}\n",
            features[i].body);
        subject each;
        subject_open(&each, "feature.struct", text.items, HILLS);
        bench_figures f = subject_measure(&each, world_columns(&each.host, -32, -32, 479, 479));
        double busy = (double)(f.chunks - f.empty_chunks);
        printf("  %-34s %7.2f us warm, %7.2f us cold, %6.2f ns a cell, %5.1f x the blend\n",
               features[i].name, f.draw_ns_per_cell * (double)f.cells / busy / 1e3,
               (double)f.chunks / f.chunks_per_s / busy * 1e6, f.draw_ns_per_cell,
               f.draw_ns_per_cell / f.blend_ns_per_cell);
        subject_close(&each);
        free(text.items);
    }
}
