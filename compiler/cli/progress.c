/* A progress bar. */
#include "compiler/cli/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const char bar[] = "########################################";
static const double quiet_seconds = 0.5, seconds_between = 0.1;

static double next_time; /* 0 until the work starts */
static bool shown;

void show_progress(double share_done) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (!next_time)
        next_time = now + quiet_seconds;
    if (now < next_time)
        return;
    next_time = now + seconds_between;
    shown = isatty(STDERR_FILENO);
    int width = sizeof bar - 1;
    if (shown)
        fprintf(stderr, "\r[%-*.*s] %3.0f%%", width, (int)(share_done * width), bar,
                100 * share_done);
}

void end_progress(void) {
    if (shown)
        fprintf(stderr, "\r%*s\r", (int)sizeof bar + 6, "");
    shown = false;
}
