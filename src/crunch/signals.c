#include "crunch/signals.h"

#include <math.h>
#include <signal.h>
#include <time.h>

static const double FAR_FUTURE = 9e9; /* the kernel counts nanoseconds in 63 bits */

static pz_stop stop;
static atomic_int caught;

static void on_signal(int number) {
    int none = 0;
    if (number != SIGALRM)
        atomic_compare_exchange_strong(&caught, &none, number);
    pz_stop_raise(&stop);
}

static void watch(int number) {
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
    sigset_t just_this;
    sigemptyset(&just_this);
    sigaddset(&just_this, number);
    pthread_sigmask(SIG_UNBLOCK, &just_this, NULL);
}

const pz_stop *pz_signals_watch(void) {
    watch(SIGINT);
    watch(SIGTERM);
    watch(SIGUSR1);
    signal(SIGPIPE, SIG_IGN);
    return &stop;
}

pz_status pz_signals_stop_at(double moment, pz_error *error) {
    watch(SIGALRM);
    double whole;
    const double fraction = modf(fmin(moment, FAR_FUTURE), &whole);
    const struct itimerspec once = {.it_value = {(time_t)whole, (long)(fraction * 1e9)}};
    timer_t timer;
    if (timer_create(CLOCK_REALTIME, NULL, &timer) != 0 ||
        timer_settime(timer, TIMER_ABSTIME, &once, NULL) != 0)
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "cannot set a timer for the deadline");
    return PZ_OK;
}

int pz_signals_caught(void) {
    return atomic_load(&caught);
}

const char *pz_signals_caught_name(void) {
    const int number = pz_signals_caught();
    return number == SIGINT ? "SIGINT" : number == SIGTERM ? "SIGTERM" : "SIGUSR1";
}
