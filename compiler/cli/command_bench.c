/* structc bench: what the structures cost an engine. */
#include <math.h>

#include "compiler/bench/measure.h"
#include "compiler/cli/session.h"
#include "compiler/scene/json.h"

static const double measuring_seconds = 1;

typedef struct {
    const char *key;
    double value;
    int decimals;
    const char *meaning;
} figure;

static void print_figures(const figure *figures, size_t count, bool json, stvm_box area) {
    json_object *object = json_object_new_object();
    if (!json)
        printf("area %d,%d,%d,%d\n", area.min[0], area.min[2], area.max[0], area.max[2]);
    for (const figure *f = figures; f < figures + count; f++) {
        char text[32] = "-";
        if (!isnan(f->value))
            snprintf(text, sizeof text, "%.*f", f->decimals, f->value);
        json_object_object_add(object, f->key,
                               isnan(f->value) ? NULL : json_object_new_double_s(f->value, text));
        if (!json)
            printf("%-18s %12s  %s\n", f->key, text, f->meaning);
    }
    json_object_object_add(object, "area", box_json(area));
    if (json)
        puts(json_line(object));
    json_object_put(object);
}

static int bench(session *run) {
    stvm_box area = read_area(&run->line);
    run->compress = true;
    int status = session_load(run);
    if (status)
        return status;
    bench_figures f;
    if (!measure_program(&run->host, run->bytecode.items, run->bytecode.count, area,
                         measuring_seconds, &f, &run->error))
        return session_failed(run);
    const figure figures[] = {
        {"load_us", f.load_us, 2, "to verify and load the bytecode"},
        {"plan_ns_per_room", f.plan_ns_per_room, 1, "an instance with no rooms counts as one"},
        {"draw_ns_per_cell", f.draw_ns_per_cell, 4, "of clipped volume, with plans cached"},
        {"blend_ns_per_cell", f.blend_ns_per_cell, 4, "the limit: a bare blend of the same rows"},
        {"chunks_per_s", f.chunks_per_s, 0, "over the area, from a cold cache"},
        {"empty_chunk_ns", f.empty_chunk_ns, 1, "for a chunk that receives nothing"},
        {"instances", (double)f.instances, 0, "that reach the area"},
        {"rooms", (double)f.rooms, 0, "in those, with caps"},
        {"blocks", (double)f.blocks, 0, "written in the area"},
        {"cells", (double)f.cells, 0, "of clipped volume"},
        {"chunks", (double)f.chunks, 0, "in the area"},
        {"empty_chunks", (double)f.empty_chunks, 0, "among them"},
        {"bytes", (double)run->bytecode.count, 0, "of bytecode"},
    };
    print_figures(figures, COUNT_OF(figures), option_given(&run->line, "--json"), f.area);
    return EXIT_SUCCESS;
}

int command_bench(int argc, char **argv) {
    return run_session(argc, argv, bench);
}
