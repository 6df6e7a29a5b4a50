/* Counts are added up modulo primes just below 2^31, so that a sum of two fits a 32-bit lane, and
 * put together by the Chinese remainder theorem. A proven bound says how many primes that takes.
 * One more takes no part in it: it lets a wrong residue through once in 2^31 times. */
#include "solvers/knights/count/residues.h"

#include <assert.h>

#include "solvers/knights/rules.h"

#define PRIMES_START (0x80000000u - 4096) /* with room for PZ_MAX_PRIMES */

enum { BIT = 1 << 20 }; /* logarithms are fixed-point numbers, rounded up */

typedef struct {
    int32_t rows, columns;
} board;

static bool on(board b, int32_t row, int32_t column) {
    return row >= 0 && row < b.rows && column >= 0 && column < b.columns;
}

static uint32_t moves_from(board b, int32_t row, int32_t column) {
    uint32_t moves = 0;
    for (size_t i = 0; i < PZ_KNIGHT_MOVES; i++)
        moves += on(b, row + pz_knight_moves[i][0], column + pz_knight_moves[i][1]);
    return moves;
}

/* log2(2^a + 2^b) / (a * b), of which each end of the move carries half. */
static uint64_t move_share(uint32_t a, uint32_t b) {
    static const uint32_t thousandths_above[8] = {1000, 585, 322, 170, 88, 45, 23, 12};
    const uint64_t bits = 1000 * (a > b ? a : b) + thousandths_above[a > b ? a - b : b - a];
    return bits * BIT / (2000 * a * b) + 1;
}

static uint64_t cell_share(board b, int32_t row, int32_t column) {
    const uint32_t moves = moves_from(b, row, column);
    uint64_t share = moves ? 0 : BIT;
    for (size_t i = 0; i < PZ_KNIGHT_MOVES && moves; i++) {
        const int32_t to_row = row + pz_knight_moves[i][0],
                      to_column = column + pz_knight_moves[i][1];
        if (on(b, to_row, to_column))
            share += move_share(moves, moves_from(b, to_row, to_column));
    }
    return share;
}

/* How many lines of a side are like line `i`, from 0 to 4: two moves deep, all are alike. */
static uint32_t lines_like(int32_t i, int32_t side) {
    const int32_t inside = side - 2 * i;
    return inside <= 0 ? 0 : i == 4 || inside < 2 ? (uint32_t)inside : 2;
}

/* A graph has at most the product, over its edges, of (2^a + 2^b - 1)^(1/ab) independent sets,
 * where a and b are the degrees of the edge's ends (Sah, Sawhney, Stoner and Zhao). */
static uint32_t bits_of_all_placements(board b) {
    uint64_t total = 0;
    for (int32_t row = 0; row <= 4; row++)
        for (int32_t column = 0; column <= 4; column++) {
            const uint64_t cells = lines_like(row, b.rows) * lines_like(column, b.columns);
            total += cells ? cells * cell_share(b, row, column) : 0;
        }
    return (uint32_t)(total / BIT + 1);
}

static uint32_t bits_of_all_choices(uint32_t cells, uint32_t reach) {
    mpz_t choices;
    mpz_init(choices);
    mpz_bin_uiui(choices, cells, reach < cells / 2 ? reach : cells / 2);
    const size_t bits = mpz_sizeinbase(choices, 2);
    mpz_clear(choices);
    return (uint32_t)bits;
}

uint32_t pz_count_bits(uint32_t width, uint32_t length, uint32_t reach) {
    const uint32_t placements = bits_of_all_placements((board){(int32_t)length, (int32_t)width});
    const uint32_t choices = bits_of_all_choices(width * length, reach);
    return placements < choices ? placements : choices;
}

/* The product of p primes is above 2^(31p - 1). */
uint32_t pz_primes_needed(uint32_t bits) {
    return bits / 31 + 2;
}

static void first_primes(uint32_t *primes, uint32_t count) {
    assert(count <= PZ_MAX_PRIMES);
    mpz_t prime;
    mpz_init_set_ui(prime, PRIMES_START);
    for (uint32_t i = 0; i < count; i++) {
        mpz_nextprime(prime, prime);
        primes[i] = (uint32_t)mpz_get_ui(prime);
    }
    mpz_clear(prime);
}

uint32_t pz_prime(uint32_t number) {
    uint32_t primes[PZ_MAX_PRIMES] = {0};
    first_primes(primes, number + 1);
    return primes[number];
}

void pz_recombiner_init(pz_recombiner *recombiner, uint32_t primes) {
    uint32_t prime[PZ_MAX_PRIMES] = {0};
    first_primes(prime, primes);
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
