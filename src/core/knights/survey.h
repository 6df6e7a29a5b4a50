/* A survey is the passes that answer a family of boards, for every K up to its reach. It is run
 * once for each of its primes, in any order, and a tally (tally.h) reads the counts from that. */
#ifndef PZ_CORE_KNIGHTS_SURVEY_H
#define PZ_CORE_KNIGHTS_SURVEY_H

#include "core/knights/maximum.h"
#include "core/knights/pass.h"

enum {
    PZ_STRIP_REACH = 50,
    PZ_PLANE_REACH = 12,  /* beyond it the boards to count are too wide */
    PZ_MOST_CELLS = 2500, /* of a board that is counted row by row */
};

typedef enum {
    PZ_SURVEY_BOARDS, /* one width, and the lengths from `shortest` to `longest` */
    PZ_SURVEY_STRIP,  /* one width, and every length */
    PZ_SURVEY_PLANE,  /* every board */
} pz_survey_family;

/* Fields that the family does not use are zero. */
typedef struct {
    pz_survey_family family;
    uint32_t width, shortest, longest;
    uint32_t reach;
} pz_survey;

/* The most rows that k knights, chained by attacks, can span. */
static inline uint32_t pz_longest_chain(uint32_t k) {
    return 2 * k - 1;
}

/* All the other functions need a valid survey. */
bool pz_survey_valid(const pz_survey *survey);
bool pz_survey_answers(const pz_survey *survey, pz_shape shape, uint64_t k);

/* The cheapest survey that answers one case, which is within the limits and has no formula. */
pz_survey pz_survey_for(pz_shape shape, uint32_t k);

/* Returns how many there are. */
uint32_t pz_survey_passes(const pz_survey *survey, pz_pass passes[PZ_FRONTIER_WIDEST]);

typedef struct {
    uint32_t primes;
    size_t residues;      /* for each prime */
    uint64_t table_bytes; /* shared by all runs */
    uint64_t run_bytes;
    double seconds; /* of the tables and all the runs */
} pz_survey_cost;

pz_survey_cost pz_survey_measure(const pz_survey *survey, pz_isa isa);

/* Seconds by which to choose among surveys: the same on every machine. */
static inline double pz_survey_price(const pz_survey *survey) {
    return pz_survey_measure(survey, PZ_ISA_SCALAR).seconds;
}

typedef struct {
    uint32_t count;
    pz_pass passes[PZ_FRONTIER_WIDEST];
    pz_frontier frontiers[PZ_FRONTIER_WIDEST];
} pz_survey_tables;

/* On failure there is nothing to close. */
pz_status pz_survey_open(pz_survey_tables *tables, const pz_survey *survey, const pz_stop *stop,
                         pz_error *error);
void pz_survey_close(pz_survey_tables *tables);

/* Writes the residues of each pass in turn, modulo the prime of that number. Thread-safe. */
pz_status pz_survey_run(const pz_survey_tables *tables, uint32_t prime_number, pz_isa isa,
                        const pz_stop *stop, uint32_t *residues, pz_error *error);

#endif
