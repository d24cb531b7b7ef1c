/* Runs the benchmarks, or those named on the command line. */
#include "tests/bench/bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "compiler/support/files.h"
#include "tests/support/run.h"

static void must(bool succeeded, const char *path, const stvm_error *error) {
    if (succeeded)
        return;
    fprintf(stderr, "%s: %s\n", path, error->message);
    exit(1);
}

void subject_open(subject *of, const char *path, const char *text, int32_t ground) {
    terrain land = terrain_default();
    land.kind = ground == HILLS ? TERRAIN_HILLS : TERRAIN_FLAT;
    land.flat_height = ground;
    stvm_error error;
    of->bytes = compile_for_test(path, text, (compile_options){0});
    must(stvm_load(of->bytes.items, of->bytes.count, NULL, &of->program, &error) == STVM_OK &&
             world_open(&of->host, of->program, land, &error) &&
             stvm_generator_new(of->program, &of->host.options, &of->generator, &error) == STVM_OK,
         path, &error);
}

void subject_close(subject *of) {
    stvm_generator_free(of->generator);
    world_close(&of->host);
    stvm_unload(of->program);
    free(of->bytes.items);
}

bench_figures subject_measure(subject *of, stvm_box area) {
    bench_figures figures;
    stvm_error error;
    must(measure_program(&of->host, of->bytes.items, of->bytes.count, area, 0.6, &figures, &error),
         "bench", &error);
    return figures;
}

char *text_or_skip(const char *path, const char *what) {
    buffer text = {0};
    if (read_file(path, SIZE_MAX / 2, &text))
        return text.items;
    printf("  skipped %s: there is no %s\n", what, path);
    free(text.items);
    return NULL;
}

static double clock_ns(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

double processor_ns(void) {
    return clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

double wall_ns(void) {
    return clock_ns(CLOCK_MONOTONIC);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double nth_smallest(double *times, size_t count, size_t nth) {
    qsort(times, count, sizeof *times, ascending);
    return times[nth];
}

double median_ns(void (*run)(void *), void *context) {
    double times[101], end = processor_ns() + 3e8;
    size_t count = 0;
    while (count < 3 || (count < COUNT_OF(times) && processor_ns() < end)) {
        double start = processor_ns();
        run(context);
        times[count++] = processor_ns() - start;
    }
    return nth_smallest(times, count, count / 2);
}

void print_heading(const char *title) {
    printf("\n%s\n", title);
}

static void print_row(const char *name, double figure, const char *unit) {
    printf("  %-58s %10.*f %s", name,
           figure >= 100  ? 0
           : figure >= 10 ? 1
           : figure >= 1  ? 2
                          : 3,
           figure, unit);
}

void print_figure(const char *name, double figure, const char *unit) {
    print_row(name, figure, unit);
    putchar('\n');
}

void print_target(const char *name, double figure, const char *unit, double target) {
    print_row(name, figure, unit);
    printf("  (target: at %s %g, %s)\n", target < 0 ? "least" : "most", fabs(target),
           (target < 0 ? figure >= -target : figure <= target) ? "met" : "MISSED");
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } benches[] = {{"drawing", bench_drawing},   {"layouts", bench_layouts},
                   {"features", bench_features}, {"city", bench_city},
                   {"world", bench_world},       {"compiler", bench_compiler}};
    for (size_t i = 0; i < COUNT_OF(benches); i++) {
        bool wanted = argc == 1;
        for (int k = 1; k < argc; k++)
            wanted |= !strcmp(argv[k], benches[i].name);
        if (wanted)
            benches[i].run();
        fflush(stdout);
    }
    return 0;
}
