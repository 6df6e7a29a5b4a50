/* Residues become counts only if they pass two checks. The spare moduli find a fault in any one
 * unit, or in what was stored. The closed forms find one in the tables that all units share. */
#include "solvers/knights/count/crt.h"

#include <assert.h>
#include <stdlib.h>

#include "solvers/knights/count/closed_form.h"
#include "solvers/knights/count/extrapolate.h"
#include "solvers/knights/count/numbers.h"

struct pz_crt {
    pz_board_family family;
    pz_extrapolation *extrapolation;           /* for a strip or a plane */
    size_t board_starts[PZ_MAX_CELLS / 2 + 1]; /* in `counts`, by length; for other families */
    mpz_t *counts;                             /* by pass, then by length, then by K */
    size_t count;
};

static pz_status wrong_size(size_t count, pz_error *error) {
    return PZ_FAIL(error, PZ_DISAGREES, "a knights count cannot have %zu residues", count);
}

/* More primes than the bound asks for are accepted, because release 1.0.0 had a weaker bound. */
static pz_status read_coefficients(pz_crt *crt, const uint32_t *residues, size_t count,
                                   pz_error *error) {
    const size_t primes = count / crt->count;
    if (count % crt->count || primes > PZ_MAX_PRIMES ||
        primes < pz_board_family_measure(&crt->family, PZ_COEFFICIENTS, PZ_ISA_SCALAR).units)
        return wrong_size(count, error);
    pz_recombiner recombiner;
    pz_recombiner_init(&recombiner, (uint32_t)primes);
    bool agree = true;
    for (size_t i = 0; i < crt->count && agree; i++)
        agree = pz_recombine(&recombiner, residues + i, crt->count, crt->counts[i]);
    pz_recombiner_clear(&recombiner);
    return agree ? PZ_OK : PZ_FAIL(error, PZ_DISAGREES, "the counts disagree with the spare prime");
}

static pz_status read_remainders(pz_crt *crt, const pz_pass *pass, const uint32_t *residues,
                                 size_t count, pz_error *error) {
    pz_remainder_layout layout;
    pz_remainder_layout_init(&layout, pass->width, pass->longest);
    const size_t stride = pz_pass_residues(pass, PZ_REMAINDERS), terms = 2 * (size_t)layout.pairs;
    if (count != layout.units * stride)
        return wrong_size(count, error);
    mpz_t *board, *next = crt->counts;
    PZ_TRY(pz_numbers_new(&board, terms, error));
    pz_status status = PZ_OK;
    for (uint32_t length = pass->shortest; length <= pass->longest && status == PZ_OK; length++) {
        status = pz_remainders_decode(&layout, residues, stride, board, error);
        for (uint32_t k = 0; k < pz_pass_terms(pass, length); k++)
            mpz_swap(*next++, board[k]);
        residues += PZ_LINE_MODULI;
    }
    pz_numbers_free(board, terms);
    return status;
}

static pz_status check_board(pz_shape shape, mpz_t *counts, uint32_t terms, pz_error *error) {
    for (uint32_t k = 0; k < terms; k++)
        if (pz_closed_form_applies(shape, k) &&
            pz_closed_form_check(shape, k, counts[k], error) != PZ_OK) {
            pz_error_prefix(error, "%ux%u with K=%u", shape.width, shape.length, k);
            return PZ_DISAGREES;
        }
    return PZ_OK;
}

static pz_status read_residues(pz_crt *crt, const uint32_t *residues, size_t count,
                               pz_error *error) {
    pz_pass passes[PZ_FRONTIER_MAX_WIDTH];
    const bool remainders =
        crt->family.kind != PZ_FAMILY_PLANE && count > 0 && residues[0] & PZ_REMAINDER_TAG;
    if (remainders && crt->family.kind == PZ_FAMILY_BOARDS)
        crt->family.reach = (uint32_t)pz_knights_maximum(crt->family.width, crt->family.longest);
    const uint32_t pass_count = pz_board_family_passes(&crt->family, passes);
    for (uint32_t i = 0; i < pass_count; i++)
        crt->count += pz_pass_counts(&passes[i]);
    assert(crt->count > 0);
    PZ_TRY(pz_numbers_new(&crt->counts, crt->count, error));
    if (remainders)
        PZ_TRY(read_remainders(crt, passes, residues, count, error));
    else
        PZ_TRY(read_coefficients(crt, residues, count, error));

    size_t start = 0;
    for (const pz_pass *pass = passes; pass < passes + pass_count; pass++)
        for (uint32_t length = pass->shortest; length <= pass->longest; length++) {
            const uint32_t terms = pz_pass_terms(pass, length);
            PZ_TRY(
                check_board(pz_shape_of(pass->width, length), crt->counts + start, terms, error));
            crt->board_starts[length] = start;
            start += terms;
        }
    if (crt->family.kind == PZ_FAMILY_BOARDS)
        return PZ_OK;
    return pz_extrapolation_open(&crt->extrapolation, &crt->family, crt->counts, error);
}

pz_status pz_crt_open(pz_crt **crt, const pz_board_family *family, const uint32_t *residues,
                      size_t count, pz_error *error) {
    pz_crt *opened = calloc(1, sizeof *opened);
    if (!opened)
        return PZ_FAIL(error, PZ_FAILED, "out of memory");
    opened->family = *family;
    const pz_status status = read_residues(opened, residues, count, error);
    if (status == PZ_OK)
        *crt = opened;
    else
        pz_crt_close(opened);
    return status;
}

void pz_crt_close(pz_crt *crt) {
    if (!crt)
        return;
    pz_extrapolation_close(crt->extrapolation);
    pz_numbers_free(crt->counts, crt->count);
    free(crt);
}

const pz_board_family *pz_crt_family(const pz_crt *crt) {
    return &crt->family;
}

mpz_srcptr pz_crt_count(pz_crt *crt, pz_shape shape, uint32_t k) {
    assert(pz_board_family_answers(&crt->family, shape, k));
    if (crt->extrapolation)
        return pz_extrapolate(crt->extrapolation, shape, k);
    return crt->counts[crt->board_starts[shape.length] + k];
}

pz_status pz_crt_compute(pz_crt **crt, const pz_board_family *family, pz_encoding encoding,
                         pz_isa isa, pz_error *error) {
    pz_board_family_tables tables;
    PZ_TRY(pz_board_family_open(&tables, family, encoding, NULL, error));
    uint32_t *residues = calloc(tables.units, tables.residues * sizeof *residues);
    pz_status status = residues ? PZ_OK : PZ_FAIL(error, PZ_FAILED, "out of memory");
    for (uint32_t i = 0; i < tables.units && status == PZ_OK; i++)
        status =
            pz_board_family_run(&tables, i, isa, NULL, NULL, residues + i * tables.residues, error);
    pz_board_family_close(&tables);
    if (status == PZ_OK)
        status = pz_crt_open(crt, family, residues, tables.units * tables.residues, error);
    free(residues);
    return status;
}
