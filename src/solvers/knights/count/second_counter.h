/* The second knights counter, for checking large boards. It shares no code with the first, and
 * gives residues modulo one prime rather than counts. */
#pragma once

#include <stdint.h>

#include "base/stop.h"

/* With `terms` 0, it evaluates each board's whole polynomial at `point`, and the prime is below
 * 2^31. Otherwise it gives that many of the lowest coefficients, and the prime is below 2^15. */
typedef struct {
    uint32_t width, length; /* the width is from 1 to 24 */
    uint32_t terms;
    uint32_t prime, point;
} pz_second_counter_task;

/* Estimates. A run takes no more bytes than this. */
uint64_t pz_second_counter_bytes(const pz_second_counter_task *task);
double pz_second_counter_seconds(const pz_second_counter_task *task);

/* For each length from 1 to task->length in turn, writes its one value or its coefficients. */
pz_status pz_second_counter_run(const pz_second_counter_task *task, const pz_stop *stop,
                                uint32_t *residues, pz_error *error);
