/* Two checks stand between residues and counts. The spare prime finds a fault in any one run, or in
 * what was stored. The closed formulas find one in the tables that all runs share. */
#include "solvers/knights/count/crt.h"

#include <assert.h>
#include <stdlib.h>

#include "solvers/knights/count/extrapolate.h"
#include "solvers/knights/count/formula.h"
#include "solvers/knights/count/residues.h"

struct pz_ledger {
    pz_census census;
    bool extrapolates;
    pz_extrapolation extrapolation;
    size_t board_starts[PZ_MOST_CELLS / 2 + 1]; /* by length, if it does not extrapolate */
    size_t count;
    mpz_t counts[]; /* in the order of the residues */
};

static pz_status recombine(pz_ledger *ledger, const uint32_t *residues, uint32_t primes,
                           pz_error *error) {
    pz_recombiner recombiner;
    pz_recombiner_init(&recombiner, primes);
    bool agree = true;
    for (size_t i = 0; i < ledger->count && agree; i++)
        agree = pz_recombine(&recombiner, residues + i, ledger->count, ledger->counts[i]);
    pz_recombiner_clear(&recombiner);
    return agree ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "the counts disagree with the spare prime");
}

static pz_status check_board(pz_shape shape, mpz_t *counts, uint32_t terms, pz_error *error) {
    for (uint32_t k = 0; k < terms; k++)
        if (pz_formula_applies(shape, k) && pz_formula_check(shape, k, counts[k], error) != PZ_OK) {
            pz_error_prefix(error, "%ux%u with K=%u", shape.width, shape.length, k);
            return PZ_FAILED;
        }
    return PZ_OK;
}

static pz_status check_boards(pz_ledger *ledger, pz_error *error) {
    pz_pass passes[PZ_FRONTIER_WIDEST];
    const uint32_t pass_count = pz_census_passes(&ledger->census, passes);
    size_t start = 0;
    for (const pz_pass *pass = passes; pass < passes + pass_count; pass++)
        for (uint32_t length = pass->shortest; length <= pass->longest; length++) {
            const uint32_t terms = pz_pass_terms(pass, length);
            PZ_TRY(check_board(pz_shape_of(pass->width, length), ledger->counts + start, terms,
                               error));
            ledger->board_starts[length] = start;
            start += terms;
        }
    return PZ_OK;
}

static pz_status read_residues(pz_ledger *ledger, const uint32_t *residues, uint32_t primes,
                               pz_error *error) {
    PZ_TRY(recombine(ledger, residues, primes, error));
    PZ_TRY(check_boards(ledger, error));
    if (ledger->census.family != PZ_CENSUS_BOARDS) {
        PZ_TRY(
            pz_extrapolation_init(&ledger->extrapolation, &ledger->census, ledger->counts, error));
        ledger->extrapolates = true;
    }
    return PZ_OK;
}

pz_status pz_ledger_open(pz_ledger **ledger, const pz_census *census, const uint32_t *residues,
                         pz_error *error) {
    const pz_census_cost cost = pz_census_measure(census, PZ_ISA_SCALAR);
    pz_ledger *opened = calloc(1, sizeof *opened + cost.residues * sizeof(mpz_t));
    if (!opened)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    opened->census = *census;
    for (; opened->count < cost.residues; opened->count++)
        mpz_init(opened->counts[opened->count]);
    const pz_status status = read_residues(opened, residues, cost.primes, error);
    if (status == PZ_OK)
        *ledger = opened;
    else
        pz_ledger_close(opened);
    return status;
}

void pz_ledger_close(pz_ledger *ledger) {
    if (!ledger)
        return;
    if (ledger->extrapolates)
        pz_extrapolation_clear(&ledger->extrapolation);
    for (size_t i = 0; i < ledger->count; i++)
        mpz_clear(ledger->counts[i]);
    free(ledger);
}

mpz_srcptr pz_ledger_count(pz_ledger *ledger, pz_shape shape, uint32_t k) {
    assert(pz_census_answers(&ledger->census, shape, k));
    if (ledger->extrapolates)
        return pz_extrapolate(&ledger->extrapolation, shape, k);
    return ledger->counts[ledger->board_starts[shape.length] + k];
}

pz_status pz_ledger_compute(pz_ledger **ledger, const pz_census *census, pz_isa isa,
                            pz_error *error) {
    const pz_census_cost cost = pz_census_measure(census, isa);
    pz_census_tables tables;
    PZ_TRY(pz_census_open(&tables, census, NULL, error));
    uint32_t *residues = calloc(cost.primes, cost.residues * sizeof *residues);
    pz_status status = residues ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t i = 0; i < cost.primes && status == PZ_OK; i++)
        status = pz_census_run(&tables, i, isa, NULL, NULL, residues + i * cost.residues, error);
    pz_census_close(&tables);
    if (status == PZ_OK)
        status = pz_ledger_open(ledger, census, residues, error);
    free(residues);
    return status;
}
