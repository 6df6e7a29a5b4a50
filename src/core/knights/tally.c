/* Two checks stand between residues and counts. The spare prime finds a fault in any one run, or in
 * what was stored. The closed formulas find one in the tables that all runs share. */
#include "core/knights/tally.h"

#include <assert.h>
#include <stdlib.h>

#include "core/knights/extrapolate.h"
#include "core/knights/formula.h"
#include "core/knights/residues.h"

struct pz_tally {
    pz_survey survey;
    bool extrapolates;
    pz_extrapolation extrapolation;
    size_t board_starts[PZ_MOST_CELLS / 2 + 1]; /* by length, if it does not extrapolate */
    size_t count;
    mpz_t counts[]; /* in the order of the residues */
};

static pz_status recombine(pz_tally *tally, const uint32_t *residues, uint32_t primes,
                           pz_error *error) {
    pz_recombiner recombiner;
    pz_recombiner_init(&recombiner, primes);
    bool agree = true;
    for (size_t i = 0; i < tally->count && agree; i++)
        agree = pz_recombine(&recombiner, residues + i, tally->count, tally->counts[i]);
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

static pz_status check_boards(pz_tally *tally, pz_error *error) {
    pz_pass passes[PZ_FRONTIER_WIDEST];
    const uint32_t pass_count = pz_survey_passes(&tally->survey, passes);
    size_t start = 0;
    for (const pz_pass *pass = passes; pass < passes + pass_count; pass++)
        for (uint32_t length = pass->shortest; length <= pass->longest; length++) {
            const uint32_t terms = pz_pass_terms(pass, length);
            PZ_TRY(
                check_board(pz_shape_of(pass->width, length), tally->counts + start, terms, error));
            tally->board_starts[length] = start;
            start += terms;
        }
    return PZ_OK;
}

static pz_status read_residues(pz_tally *tally, const uint32_t *residues, uint32_t primes,
                               pz_error *error) {
    PZ_TRY(recombine(tally, residues, primes, error));
    PZ_TRY(check_boards(tally, error));
    if (tally->survey.family != PZ_SURVEY_BOARDS) {
        PZ_TRY(pz_extrapolation_init(&tally->extrapolation, &tally->survey, tally->counts, error));
        tally->extrapolates = true;
    }
    return PZ_OK;
}

pz_status pz_tally_open(pz_tally **tally, const pz_survey *survey, const uint32_t *residues,
                        pz_error *error) {
    const pz_survey_cost cost = pz_survey_measure(survey, PZ_ISA_SCALAR);
    pz_tally *opened = calloc(1, sizeof *opened + cost.residues * sizeof(mpz_t));
    if (!opened)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    opened->survey = *survey;
    for (; opened->count < cost.residues; opened->count++)
        mpz_init(opened->counts[opened->count]);
    const pz_status status = read_residues(opened, residues, cost.primes, error);
    if (status == PZ_OK)
        *tally = opened;
    else
        pz_tally_close(opened);
    return status;
}

void pz_tally_close(pz_tally *tally) {
    if (!tally)
        return;
    if (tally->extrapolates)
        pz_extrapolation_clear(&tally->extrapolation);
    for (size_t i = 0; i < tally->count; i++)
        mpz_clear(tally->counts[i]);
    free(tally);
}

mpz_srcptr pz_tally_count(pz_tally *tally, pz_shape shape, uint32_t k) {
    assert(pz_survey_answers(&tally->survey, shape, k));
    if (tally->extrapolates)
        return pz_extrapolate(&tally->extrapolation, shape, k);
    return tally->counts[tally->board_starts[shape.length] + k];
}

pz_status pz_tally_survey(pz_tally **tally, const pz_survey *survey, pz_isa isa, pz_error *error) {
    const pz_survey_cost cost = pz_survey_measure(survey, isa);
    pz_survey_tables tables;
    PZ_TRY(pz_survey_open(&tables, survey, NULL, error));
    uint32_t *residues = calloc(cost.primes, cost.residues * sizeof *residues);
    pz_status status = residues ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t i = 0; i < cost.primes && status == PZ_OK; i++)
        status = pz_survey_run(&tables, i, isa, NULL, residues + i * cost.residues, error);
    pz_survey_close(&tables);
    if (status == PZ_OK)
        status = pz_tally_open(tally, survey, residues, error);
    free(residues);
    return status;
}
