/* Coefficients are added modulo primes just below 2^31, so that a sum of two fits a 32-bit lane. A
 * proven bound (bound.c) says how many primes the CRT needs. One more takes no part in the CRT and
 * checks its result, so a wrong residue goes unnoticed once in 2^31 times. */
#include "solvers/knights/count/coefficient_encoding.h"

#include <assert.h>

/* Stored totals depend on the primes' order: first those after FIRST_START, and then, because there
 * are too few of those below 2^31, those after SECOND_START. */
enum { FIRST_START = INT32_MAX - 4095, FIRST_COUNT = 96, SECOND_START = FIRST_START - 8192 };

/* The product of p primes is above 2^(31p - 1). */
uint32_t pz_primes_needed(uint32_t bits) {
    return bits / 31 + 2;
}

void pz_first_primes(uint32_t *primes, uint32_t count) {
    assert(count <= PZ_MAX_PRIMES);
    mpz_t prime;
    mpz_init_set_ui(prime, FIRST_START);
    for (uint32_t i = 0; i < count; i++) {
        if (i == FIRST_COUNT)
            mpz_set_ui(prime, SECOND_START);
        mpz_nextprime(prime, prime);
        primes[i] = (uint32_t)mpz_get_ui(prime);
        assert(primes[i] <= (i < FIRST_COUNT ? INT32_MAX : FIRST_START));
    }
    mpz_clear(prime);
}

void pz_recombiner_init(pz_recombiner *recombiner, uint32_t primes) {
    assert(primes >= 2);
    uint32_t prime[PZ_MAX_PRIMES] = {0};
    pz_first_primes(prime, primes);
    recombiner->primes = primes - 1;
    recombiner->spare = prime[primes - 1];
    mpz_init_set_ui(recombiner->modulus, 1);
    for (uint32_t i = 0; i < recombiner->primes; i++)
        mpz_mul_ui(recombiner->modulus, recombiner->modulus, prime[i]);

    mpz_t inverse;
    mpz_init(inverse);
    for (uint32_t i = 0; i < recombiner->primes; i++) {
        mpz_ptr others = recombiner->basis[i];
        mpz_init(others);
        mpz_divexact_ui(others, recombiner->modulus, prime[i]);
        mpz_set_ui(inverse, prime[i]);
        mpz_invert(inverse, others, inverse);
        mpz_mul(others, others, inverse);
    }
    mpz_clear(inverse);
}

void pz_recombiner_clear(pz_recombiner *recombiner) {
    for (uint32_t i = 0; i < recombiner->primes; i++)
        mpz_clear(recombiner->basis[i]);
    mpz_clear(recombiner->modulus);
}

bool pz_recombine(const pz_recombiner *recombiner, const uint32_t *residues, size_t stride,
                  mpz_t value) {
    mpz_set_ui(value, 0);
    for (uint32_t i = 0; i < recombiner->primes; i++)
        mpz_addmul_ui(value, recombiner->basis[i], residues[i * stride]);
    mpz_mod(value, value, recombiner->modulus);
    return mpz_fdiv_ui(value, recombiner->spare) == residues[recombiner->primes * stride];
}
