/* Exact counts from their residues: how many primes they need, which, and the way back. */
#pragma once

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PZ_MAX_PRIMES = 96 };

/* No count of the board for K up to `reach` has more bits. The same on every machine. */
uint32_t pz_count_bits(uint32_t width, uint32_t length, uint32_t reach);

/* Enough primes for numbers of that many bits, and a spare one. */
uint32_t pz_primes_needed(uint32_t bits);
uint32_t pz_prime(uint32_t number);

typedef struct {
    uint32_t primes, spare;     /* `primes` leaves out the spare */
    mpz_t modulus;              /* their product */
    mpz_t basis[PZ_MAX_PRIMES]; /* 1 modulo one prime, and 0 modulo the others */
} pz_recombiner;

/* For the first `primes` primes, the last of them being the spare. */
void pz_recombiner_init(pz_recombiner *recombiner, uint32_t primes);
void pz_recombiner_clear(pz_recombiner *recombiner);

/* From residues that lie `stride` words apart. False if the spare disagrees with the rest. */
bool pz_recombine(const pz_recombiner *recombiner, const uint32_t *residues, size_t stride,
                  mpz_t value);
