/* A census is the passes that answer a family of boards, for every K up to its reach. It is run
 * once for each of its primes, in any order, and a ledger (ledger.h) reads the counts from that. */
#ifndef PZ_SOLVERS_KNIGHTS_COUNT_BOARD_FAMILY_H
#define PZ_SOLVERS_KNIGHTS_COUNT_BOARD_FAMILY_H

#include "solvers/knights/count/pass.h"
#include "solvers/knights/maximum.h"

enum {
    PZ_STRIP_REACH = 50,
    PZ_PLANE_REACH = 12,  /* beyond it the boards to count are too wide */
    PZ_MOST_CELLS = 2500, /* of a board that is counted row by row */
};

typedef enum {
    PZ_CENSUS_BOARDS, /* one width, and the lengths from `shortest` to `longest` */
    PZ_CENSUS_STRIP,  /* one width, and every length */
    PZ_CENSUS_PLANE,  /* every board */
} pz_census_family;

/* Fields that the family does not use are zero. */
typedef struct {
    pz_census_family family;
    uint32_t width, shortest, longest;
    uint32_t reach;
} pz_census;

/* The most rows that k knights, chained by attacks, can span. */
static inline uint32_t pz_longest_chain(uint32_t k) {
    return 2 * k - 1;
}

/* All the other functions need a valid census. */
bool pz_census_valid(const pz_census *census);
bool pz_census_answers(const pz_census *census, pz_shape shape, uint64_t k);

/* The cheapest census that answers one case, which is within the limits and has no formula. */
pz_census pz_census_for(pz_shape shape, uint32_t k);

/* Returns how many there are. */
uint32_t pz_census_passes(const pz_census *census, pz_pass passes[PZ_FRONTIER_WIDEST]);

typedef struct {
    uint32_t primes;
    size_t residues;      /* for each prime */
    uint64_t table_bytes; /* shared by all runs */
    uint64_t run_bytes;
    double seconds; /* of the tables and all the runs */
} pz_census_cost;

pz_census_cost pz_census_measure(const pz_census *census, pz_isa isa);

/* Seconds by which to choose among censuses, whatever the kernel. */
static inline double pz_census_price(const pz_census *census) {
    return pz_census_measure(census, PZ_ISA_SCALAR).seconds;
}

typedef struct {
    uint32_t count;
    pz_pass passes[PZ_FRONTIER_WIDEST];
    pz_frontier frontiers[PZ_FRONTIER_WIDEST];
} pz_census_tables;

/* On failure there is nothing to close. */
pz_status pz_census_open(pz_census_tables *tables, const pz_census *census, const pz_stop *stop,
                         pz_error *error);
void pz_census_close(pz_census_tables *tables);

/* Writes the residues of each pass in turn, modulo the prime of that number. Thread-safe. */
pz_status pz_census_run(const pz_census_tables *tables, uint32_t prime_number, pz_isa isa,
                        const pz_stop *stop, pz_gauge *gauge, uint32_t *residues, pz_error *error);

#endif
