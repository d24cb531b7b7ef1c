/* Running one function on several threads. */
#ifndef SCENE_PARALLEL_H
#define SCENE_PARALLEL_H

enum {
    MAX_THREADS = 256
};

int processor_count(void);
/* Calls `work` on up to `count` threads, this one among them, and waits. The system may grant
 * fewer, so each call must take jobs from a shared queue until it is empty. */
void run_on_threads(int count, void *(*work)(void *shared), void *shared);

#endif
