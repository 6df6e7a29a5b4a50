/* The loop of every steps kernel. The file that includes it first defines:
 *
 *     lanes, LANES        a vector of 32-bit words, and how many it holds
 *     splat, load, store
 *     load_raised(terms)  the first vector of x * terms: a zero, then terms[0], terms[1], ...
 *     add_modulo(a, b, prime)
 */
#ifndef PZ_CORE_KNIGHTS_STEPS_KERNEL_H
#define PZ_CORE_KNIGHTS_STEPS_KERNEL_H

#include "core/knights/steps.h"

static inline void run_steps(const pz_slots *shared, const pz_step *steps, size_t count) {
    const pz_slots slots = *shared; /* a copy, which the stores below cannot alias */
    const lanes prime = splat(slots.prime);
    const size_t top = (slots.terms - 1) / LANES * LANES;
    for (const pz_step *step = steps; step < steps + count; step++) {
        uint32_t *sum = pz_slot(&slots, step->sum);
        const uint32_t *without = pz_slot(&slots, step->without);
        const uint32_t *with = pz_slot(&slots, step->with);
        const uint32_t *soon = pz_slot(&slots, step[PZ_STEPS_AHEAD].without);
        const uint32_t *also = pz_slot(&slots, step[PZ_STEPS_AHEAD].with);
        /* Downwards, since the sum may overwrite `with`. */
        for (size_t k = top; k > 0; k -= LANES) {
            __builtin_prefetch(soon + k);
            __builtin_prefetch(also + k);
            store(sum + k, add_modulo(load(without + k), load(with + k - 1), prime));
        }
        __builtin_prefetch(soon);
        __builtin_prefetch(also);
        store(sum, add_modulo(load(without), load_raised(with), prime));
    }
}

#endif
