/* Two checks stand between residues and counts. The spare prime finds a fault in any one run, or in
 * what was stored. The closed formulas find one in the tables that all runs share. */
#include "solvers/knights/count/crt.h"

#include <assert.h>
#include <stdlib.h>

#include "solvers/knights/count/extrapolate.h"
#include "solvers/knights/count/formula.h"
#include "solvers/knights/count/residues.h"

struct pz_crt {
    pz_board_family family;
    bool extrapolates;
    pz_extrapolation extrapolation;
    size_t board_starts[PZ_MAX_CELLS / 2 + 1]; /* by length, if it does not extrapolate */
    size_t count;
    mpz_t counts[]; /* in the order of the residues */
};

static pz_status recombine(pz_crt *crt, const uint32_t *residues, uint32_t primes,
                           pz_error *error) {
    pz_recombiner recombiner;
    pz_recombiner_init(&recombiner, primes);
    bool agree = true;
    for (size_t i = 0; i < crt->count && agree; i++)
        agree = pz_recombine(&recombiner, residues + i, crt->count, crt->counts[i]);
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

static pz_status check_boards(pz_crt *crt, pz_error *error) {
    pz_pass passes[PZ_FRONTIER_MAX_WIDTH];
    const uint32_t pass_count = pz_board_family_passes(&crt->family, passes);
    size_t start = 0;
    for (const pz_pass *pass = passes; pass < passes + pass_count; pass++)
        for (uint32_t length = pass->shortest; length <= pass->longest; length++) {
            const uint32_t terms = pz_pass_terms(pass, length);
            PZ_TRY(
                check_board(pz_shape_of(pass->width, length), crt->counts + start, terms, error));
            crt->board_starts[length] = start;
            start += terms;
        }
    return PZ_OK;
}

static pz_status read_residues(pz_crt *crt, const uint32_t *residues, uint32_t primes,
                               pz_error *error) {
    PZ_TRY(recombine(crt, residues, primes, error));
    PZ_TRY(check_boards(crt, error));
    if (crt->family.family_kind != PZ_FAMILY_BOARDS) {
        PZ_TRY(pz_extrapolation_init(&crt->extrapolation, &crt->family, crt->counts, error));
        crt->extrapolates = true;
    }
    return PZ_OK;
}

pz_status pz_crt_open(pz_crt **crt, const pz_board_family *family, const uint32_t *residues,
                      pz_error *error) {
    const pz_board_family_cost cost = pz_board_family_measure(family, PZ_ISA_SCALAR);
    pz_crt *opened = calloc(1, sizeof *opened + cost.residues * sizeof(mpz_t));
    if (!opened)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    opened->family = *family;
    for (; opened->count < cost.residues; opened->count++)
        mpz_init(opened->counts[opened->count]);
    const pz_status status = read_residues(opened, residues, cost.primes, error);
    if (status == PZ_OK)
        *crt = opened;
    else
        pz_crt_close(opened);
    return status;
}

void pz_crt_close(pz_crt *crt) {
    if (!crt)
        return;
    if (crt->extrapolates)
        pz_extrapolation_clear(&crt->extrapolation);
    for (size_t i = 0; i < crt->count; i++)
        mpz_clear(crt->counts[i]);
    free(crt);
}

mpz_srcptr pz_crt_count(pz_crt *crt, pz_shape shape, uint32_t k) {
    assert(pz_board_family_answers(&crt->family, shape, k));
    if (crt->extrapolates)
        return pz_extrapolate(&crt->extrapolation, shape, k);
    return crt->counts[crt->board_starts[shape.length] + k];
}

pz_status pz_crt_compute(pz_crt **crt, const pz_board_family *family, pz_isa isa, pz_error *error) {
    const pz_board_family_cost cost = pz_board_family_measure(family, isa);
    pz_board_family_tables tables;
    PZ_TRY(pz_board_family_open(&tables, family, NULL, error));
    uint32_t *residues = calloc(cost.primes, cost.residues * sizeof *residues);
    pz_status status = residues ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t i = 0; i < cost.primes && status == PZ_OK; i++)
        status =
            pz_board_family_run(&tables, i, isa, NULL, NULL, residues + i * cost.residues, error);
    pz_board_family_close(&tables);
    if (status == PZ_OK)
        status = pz_crt_open(crt, family, residues, error);
    free(residues);
    return status;
}
