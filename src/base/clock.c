#include "base/clock.h"

#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double pz_clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double pz_clock_thread(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void pz_clock_sleep(double seconds) {
    const time_t whole = (time_t)seconds;
    const struct timespec span = {whole, (long)((seconds - (double)whole) * 1e9)};
    nanosleep(&span, NULL);
}
