/* Running one function on several threads. */
#include "compiler/scene/parallel.h"

#include <pthread.h>
#include <unistd.h>

int processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (int)count;
}

void run_on_threads(int count, void *(*work)(void *shared), void *shared) {
    pthread_t others[MAX_THREADS - 1];
    int started = 0;
    while (started < count - 1 && started < MAX_THREADS - 1 &&
           !pthread_create(&others[started], NULL, work, shared))
        started++;
    work(shared);
    while (started)
        pthread_join(others[--started], NULL);
}
