/* What planning costs a room, and how that grows with the layout. */
#include <stdlib.h>
#include <string.h>

#include "tests/bench/bench.h"

static const char own_rooms[] =
    "piece shell(w, d) {\n{BRICKS, 0..w, 0..4, 0..d}\n{AIR, 1..w - 1, 1..3, 1..d - 1}\n"
    "connector west at (0, 1..2, 2), open: AIR\nconnector east at (w, 1..2, 2), open: AIR\n}\n"
    "piece cross {\nplace shell(6, 6)\nconnector north at (3, 1..2, 0), open: AIR\nconnector south "
    "at (3, 1..2, 6), open: AIR\n}\n"
    "piece ramp {\n{STONE, 0..8, 0..10, 0..4}\nconnector west at (0, 1..2, 2)\nconnector east at "
    "(8, 7..8, 2)\n}\n"
    "layout maze(n) {\nrooms: n, radius: 2000, seal: BRICKS, start: cross\n"
    "room shell(8, 4), weight: 6\nroom cross, weight: 4\nroom ramp\nroom shell(14, 12), count: 1, "
    "depth: 5..\n}\n";

typedef struct {
    subject of;
    int instances;
    double rooms, bytes;
} planning;

static void plan_all(void *context) {
    planning *job = context;
    for (int seed = 0; seed < job->instances; seed++) {
        stvm_set_seed(job->of.generator, (uint64_t)seed);
        stvm_locate(job->of.generator, 0, 0, 0, 0, &(stvm_site){0});
    }
}

/* Nanoseconds a room. The structure stands at column 0,0. */
static double time_a_room(const char *rooms, const char *placed, int instances, const char *label) {
    buffer text = {0};
    buffer_format(&text,
                  "%s\nstructure a {\nspacing: 8192, separation: 8191, overlap: true\nCOND: POS = "
                  "100 { place %s }\n}\n",
                  rooms, placed);
    planning job = {.instances = instances};
    subject_open(&job.of, "rooms.struct", text.items, 32);
    for (int seed = 0; seed < instances; seed++) {
        stvm_instance *instance;
        stvm_set_seed(job.of.generator, (uint64_t)seed);
        if (stvm_plan(job.of.generator, &(stvm_request){.natural = true}, &instance, NULL) !=
            STVM_OK)
            exit(1);
        job.rooms += stvm_instance_report(instance)->room_count;
        job.bytes += (double)stvm_instance_report(instance)->plan_bytes;
        stvm_instance_free(instance);
    }
    double ns = median_ns(plan_all, &job) / job.rooms;
    printf("  %-26s %8.0f rooms an instance, %5.2f us a room, %4.0f bytes a room\n", label,
           job.rooms / instances, ns / 1e3, job.bytes / job.rooms);
    subject_close(&job.of);
    free(text.items);
    return ns;
}

/* The fort's rooms, in a layout of exactly so many. */
static char *counted_fort(const char *fort) {
    const char *property = "depth: depth, radius: radius", *at = strstr(fort, property);
    buffer text = {0};
    buffer_format(&text, "%.*srooms: depth, radius: radius%s", (int)(at - fort), fort,
                  at + strlen(property));
    return text.items;
}

static void bench_fort(char *fort) {
    subject whole;
    subject_open(&whole, "nether_fort.struct", fort, 32);
    bench_figures f = subject_measure(&whole, world_columns(&whole.host, 0, 0, 1023, 1023));
    print_heading("The nether fort, on flat ground");
    print_figure("whole path over 64x64 chunks, cold", f.chunks_per_s, "chunks/s");
    print_figure("a chunk with no structure", f.empty_chunk_ns, "ns");
    print_figure("load and verify", f.load_us, "us");
    print_target("bytecode", (double)whole.bytes.count, "bytes", 10344);
    subject_close(&whole);
    *strstr(fort, "structure nether_fort") = '\0';
    print_target("plan", time_a_room(fort, "nether_fort", 40, "depth 12") / 1e3, "us a room", 3);
    char *counted = counted_fort(fort);
    double few = time_a_room(counted, "nether_fort(100, 2000)", 40, "exactly 100");
    time_a_room(counted, "nether_fort(1000, 2000)", 8, "exactly 1,000");
    print_target("a room at 10,000 / at 100",
                 time_a_room(counted, "nether_fort(10000, 2000)", 3, "exactly 10,000") / few, "x",
                 2);
    free(counted);
    free(fort);
}

void bench_layouts(void) {
    char *fort = text_or_skip("../shared/workloads/nether_fort.struct", "the nether fort");
    if (fort)
        bench_fort(fort);
    print_heading("A maze with a guaranteed room, loops and seals");
    double few = time_a_room(own_rooms, "maze(100)", 40, "exactly 100");
    print_target("a room at 10,000 / at 100",
                 time_a_room(own_rooms, "maze(10000)", 3, "exactly 10,000") / few, "x", 2);
    time_a_room(own_rooms, "maze(100000)", 1, "exactly 100,000");
}
