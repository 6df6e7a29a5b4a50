/* Clocks, in seconds. */
#pragma once

/* The monotonic clock. */
double pz_clock_now(void);

/* The processor time that the calling thread has used. */
double pz_clock_thread(void);

/* May return early when a signal arrives. */
void pz_clock_sleep(double seconds);
