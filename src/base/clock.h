/* Time in seconds. */
#ifndef PZ_BASE_CLOCK_H
#define PZ_BASE_CLOCK_H

/* Since some fixed moment; never steps back. */
double pz_clock_now(void);

/* The processor time that the calling thread has used. */
double pz_clock_thread(void);

/* May return early when a signal arrives. */
void pz_clock_sleep(double seconds);

#endif
