/* A census is the passes that answer a family of boards, for every K up to its reach. It is run
 * once for each of its primes, in any order, and a ledger (ledger.h) reads the counts from that. */
#pragma once

#include "solvers/knights/count/pass.h"
#include "solvers/knights/maximum.h"

enum {
    PZ_STRIP_REACH = 50,
    PZ_PLANE_REACH = 12, /* beyond it the boards to count are too wide */
    PZ_MAX_CELLS = 2500, /* of a board that is counted row by row */
};

typedef enum {
    PZ_FAMILY_BOARDS, /* one width, and the lengths from `shortest` to `longest` */
    PZ_FAMILY_STRIP,  /* one width, and every length */
    PZ_FAMILY_PLANE,  /* every board */
} pz_family_kind;

/* Fields that the family does not use are zero. */
typedef struct {
    pz_family_kind family_kind;
    uint32_t width, shortest, longest;
    uint32_t reach;
} pz_board_family;

/* The most rows that k knights, chained by attacks, can span. */
static inline uint32_t pz_longest_chain(uint32_t k) {
    return 2 * k - 1;
}

/* All the other functions need a valid census. */
bool pz_board_family_valid(const pz_board_family *family);
bool pz_board_family_answers(const pz_board_family *family, pz_shape shape, uint64_t k);

/* The cheapest census that answers one case, which is within the limits and has no formula. */
pz_board_family pz_board_family_for(pz_shape shape, uint32_t k);

/* Returns how many there are. */
uint32_t pz_board_family_passes(const pz_board_family *family,
                                pz_pass passes[PZ_FRONTIER_MAX_WIDTH]);

typedef struct {
    uint32_t primes;
    size_t residues;      /* for each prime */
    uint64_t table_bytes; /* shared by all runs */
    uint64_t run_bytes;
    double seconds; /* of the tables and all the runs */
} pz_board_family_cost;

pz_board_family_cost pz_board_family_measure(const pz_board_family *family, pz_isa isa);

/* Seconds by which to choose among censuses, whatever the kernel. */
static inline double pz_board_family_price(const pz_board_family *family) {
    return pz_board_family_measure(family, PZ_ISA_SCALAR).seconds;
}

typedef struct {
    uint32_t count;
    pz_pass passes[PZ_FRONTIER_MAX_WIDTH];
    pz_frontier frontiers[PZ_FRONTIER_MAX_WIDTH];
} pz_board_family_tables;

/* On failure there is nothing to close. */
pz_status pz_board_family_open(pz_board_family_tables *tables, const pz_board_family *family,
                               const pz_stop *stop, pz_error *error);
void pz_board_family_close(pz_board_family_tables *tables);

/* Writes the residues of each pass in turn, modulo the prime of that number. Thread-safe. */
pz_status pz_board_family_run(const pz_board_family_tables *tables, uint32_t prime_number,
                              pz_isa isa, const pz_stop *stop, pz_progress *progress,
                              uint32_t *residues, pz_error *error);
