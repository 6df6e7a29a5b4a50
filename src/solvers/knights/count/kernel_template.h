/* The loop of every steps kernel. The file that includes it first defines:
 *
 *     lanes, LANES        a vector of 32-bit words, and how many it holds
 *     splat, load, store
 *     load_raised(terms)  the first vector of x * terms: a zero, then terms[0], terms[1], ...
 *     add_modulo(a, b, prime)
 */
#pragma once

#include "solvers/knights/count/kernel.h"

/* A line's terms from `first` on. Downwards, since the sum may overwrite `with`. */
static inline void add_line(uint32_t *sum, const uint32_t *without, const uint32_t *with,
                            ptrdiff_t first, lanes prime) {
#pragma GCC unroll 4
    for (ptrdiff_t k = PZ_LINE_TERMS - LANES; k >= first; k -= LANES)
        store(sum + k, add_modulo(load(without + k), load(with + k - 1), prime));
}

static inline void run_steps(const pz_polynomials *shared, const pz_step *steps, size_t count) {
    const pz_polynomials slots = *shared; /* a copy, which the stores below cannot alias */
    const lanes prime = splat(slots.prime);
    const size_t last_line = (slots.terms - 1) / PZ_LINE_TERMS * PZ_LINE_TERMS;
    for (const pz_step *step = steps; step < steps + count; step++) {
        uint32_t *sum = pz_polynomial(&slots, step->sum);
        const uint32_t *without = pz_polynomial(&slots, step->without);
        const uint32_t *with = pz_polynomial(&slots, step->with);
        const uint32_t *later_without = pz_polynomial(&slots, step[PZ_STEPS_AHEAD].without);
        const uint32_t *later_with = pz_polynomial(&slots, step[PZ_STEPS_AHEAD].with);
        for (size_t line = last_line; line > 0; line -= PZ_LINE_TERMS) {
            __builtin_prefetch(later_without + line);
            __builtin_prefetch(later_with + line);
            add_line(sum + line, without + line, with + line, 0, prime);
        }
        __builtin_prefetch(later_without);
        __builtin_prefetch(later_with);
        add_line(sum, without, with, LANES, prime);
        store(sum, add_modulo(load(without), load_raised(with), prime));
    }
}
