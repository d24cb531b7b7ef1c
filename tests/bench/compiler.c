/* The compiler's time and memory, each in a process of its own. */
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/base/arithmetic.h"
#include "tests/bench/bench.h"

typedef struct {
    double seconds, megabytes;
} cost;

static void write_entries(FILE *out, int32_t count, bool choices) {
    static const char *const blocks[] = {"STONE", "COBBLE", "AIR", "OAK_PLANKS"};
    fputs("COND: POS = HEIGHT {\n", out);
    for (int32_t i = 0; i < count; i++) {
        uint32_t which = hash_below(mix32((uint32_t)i), COUNT_OF(blocks));
        fprintf(out, "{%s, %d, %d, %d},\n",
                choices && which ? "[20:STONE, 30:COBBLE, 70:SANDSTONE]" : blocks[which], i % 100,
                i / 10000, i / 100 % 100);
    }
    fputs("}\n", out);
}

/* Runs the program as a user would, so that starting it and writing the file count. */
static cost cost_of(const char *path) {
    int channel[2];
    cost measured = {0};
    if (pipe(channel))
        exit(1);
    /* A process learns the memory of its children only as their maximum, so each needs its own
     * parent. */
    if (!fork()) {
        double start = wall_ns();
        if (!fork()) {
            execl(getenv("STRUCTC"), "structc", path, "-o", "/dev/null", (char *)NULL);
            _exit(1);
        }
        int status;
        struct rusage usage;
        wait(&status);
        getrusage(RUSAGE_CHILDREN, &usage);
        measured = (cost){(wall_ns() - start) / 1e9, (double)usage.ru_maxrss / 1024};
        _exit(status || write(channel[1], &measured, sizeof measured) < 0);
    }
    close(channel[1]);
    if (read(channel[0], &measured, sizeof measured) != sizeof measured)
        exit(1);
    close(channel[0]);
    wait(NULL);
    return measured;
}

static cost cost_of_entries(int32_t count, bool choices) {
    char path[] = "/tmp/structc-bench-XXXXXX";
    FILE *out = fdopen(mkstemp(path), "w");
    if (!out)
        exit(1);
    write_entries(out, count, choices);
    fclose(out);
    cost measured = cost_of(path);
    unlink(path);
    return measured;
}

static double median_ms(const char *path) {
    double times[21];
    for (size_t i = 0; i < COUNT_OF(times); i++)
        times[i] = cost_of(path).seconds * 1e3;
    return nth_smallest(times, COUNT_OF(times), COUNT_OF(times) / 2);
}

void bench_compiler(void) {
    print_heading("The compiler, as a command");
    print_target("a small file, examples/well.struct, with the library",
                 median_ms("examples/well.struct"), "ms", 10);
    print_figure("examples/keep.struct, with most of the library",
                 median_ms("examples/keep.struct"), "ms");
    for (int choices = 0; choices < 2; choices++) {
        cost tenth = cost_of_entries(100000, choices), million = cost_of_entries(1000000, choices);
        print_target(choices ? "a million entries, three quarters of them choices"
                             : "a million plain entries",
                     million.seconds, "s", 2);
        print_target("  memory", million.megabytes, "MB", 300);
        print_figure("  time / that of a tenth as many", million.seconds / tenth.seconds, "x");
    }
}
