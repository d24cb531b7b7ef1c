/* What the benchmarks share. Times are of the processor, in nanoseconds. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "compiler/bench/measure.h"
#include "compiler/compile.h"

/* A compiled program on a terrain. It must not move. */
typedef struct {
    buffer bytes;
    stvm_program *program;
    world host;
    stvm_generator *generator;
} subject;

enum {
    HILLS = -1000
};

/* `text` may be NULL to read the file. `ground` is a flat height, or HILLS. Exits on failure. */
void subject_open(subject *of, const char *path, const char *text, int32_t ground);
void subject_close(subject *of);
/* With an empty area, about the nearest instance. */
bench_figures subject_measure(subject *of, stvm_box area);
/* The file's text; NULL, after saying that `what` is skipped, if it is absent. */
char *text_or_skip(const char *path, const char *what);

double processor_ns(void);
double wall_ns(void);
/* The median time of `run`, over as many runs as fit about a third of a second. */
double median_ns(void (*run)(void *), void *context);
double nth_smallest(double *times, size_t count, size_t nth);

void print_heading(const char *title);
void print_figure(const char *name, double figure, const char *unit);
/* With whether it is at most or, for a negative target, at least that. */
void print_target(const char *name, double figure, const char *unit, double target);

void bench_drawing(void);
void bench_layouts(void);
void bench_features(void);
void bench_city(void);
void bench_world(void);
void bench_compiler(void);

#endif
