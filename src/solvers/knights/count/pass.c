/* Runs a frontier's programs, one for each row, from the bottom of the board to the top.
 *
 * After each row the polynomial of the empty state counts the board so far, so one pass gives
 * every length. Polynomials never move: between rows only the slots' names change. They are as
 * long as the rows so far have room for knights, which on average halves the work. */
#include "solvers/knights/count/pass.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "solvers/knights/count/kernel.h"
#include "solvers/knights/maximum.h"

enum { TERMS_BETWEEN_STOPS = 1 << 21 }; /* milliseconds, even if every page is new */

uint32_t pz_pass_terms(const pz_pass *pass, uint32_t length) {
    const uint64_t maximum = pz_knights_maximum(pass->width, length);
    return 1 + (maximum < pass->reach ? (uint32_t)maximum : pass->reach);
}

size_t pz_pass_counts(const pz_pass *pass) {
    size_t counts = 0;
    for (uint32_t length = pass->shortest; length <= pass->longest; length++)
        counts += pz_pass_terms(pass, length);
    return counts;
}

static size_t stride_of(const pz_pass *pass) {
    const size_t terms = pz_pass_terms(pass, pass->longest);
    return (terms + PZ_LINE_TERMS - 1) / PZ_LINE_TERMS * PZ_LINE_TERMS;
}

/* The polynomials, and two arrays of their places. */
uint64_t pz_pass_bytes(const pz_pass *pass) {
    const uint64_t slots = pz_frontier_measure(pass->width).slots;
    return slots * (stride_of(pass) + 2) * sizeof(uint32_t);
}

/* Polynomials grow evenly until they meet the reach. */
static double mean_lines(const pz_pass *pass) {
    const double terms = pz_pass_terms(pass, pass->longest);
    const double uncut = (double)pz_knights_maximum(pass->width, pass->longest) + 1;
    return fmax(1, terms * (1 - terms / uncut / 2) / PZ_LINE_TERMS + 0.5);
}

/* Fitted to timings. Each line costs more as the table outgrows the caches, and past the last of
 * them each step also waits for memory. The top two rows together cost a third of any other. */
double pz_pass_seconds(const pz_pass *pass, pz_isa isa) {
    const double megabytes = (double)pz_pass_bytes(pass) / (1 << 20);
    const double line =
        (isa == PZ_ISA_SCALAR || isa == PZ_ISA_NEON ? 3 : 1.9) + 0.28 * log2(1 + megabytes);
    const double step = 2.5 + 2.5 * log2(fmax(1, megabytes / 16)) + line * mean_lines(pass);
    const double steps =
        0.75 * pz_frontier_measure(pass->width).steps * fmax(1, pass->longest - 1.7);
    return 2e-5 + 2e-4 * megabytes + 1e-9 * step * steps;
}

static pz_steps_kernel *kernel_for(pz_isa isa) {
    switch (isa) {
#if defined(__x86_64__)
    case PZ_ISA_AVX512:
        return pz_run_steps_avx512;
    case PZ_ISA_AVX2:
        return pz_run_steps_avx2;
#elif defined(__aarch64__)
    case PZ_ISA_NEON:
        return pz_run_steps_neon;
#endif
    default:
        return pz_run_steps_scalar;
    }
}

static const pz_row_program *program_for(const pz_frontier *frontier, uint32_t rows_above) {
    const uint32_t last = PZ_FRONTIER_PROGRAMS - 1;
    return &frontier->rows[rows_above < last ? rows_above : last];
}

/* A step's time goes by its lines, and is about half a line's besides. */
static double step_work(uint32_t terms) {
    return ceil((double)terms / PZ_LINE_TERMS) + 0.5;
}

static double pass_work(const pz_pass *pass, const pz_frontier *frontier) {
    double work = 0;
    for (uint32_t length = 1; length <= pass->longest; length++)
        work += step_work(pz_pass_terms(pass, length)) *
                (double)program_for(frontier, pass->longest - length)->step_count;
    return work;
}

/* With no row left there is one placement, of no knights, whatever the state. The other slots are
 * written too, so that waiting for new pages does not pass for the pace of the first rows. */
static pz_status start(const pz_polynomials *slots, uint32_t states, uint32_t count,
                       const pz_stop *stop, pz_error *error) {
    for (size_t slot = 0; slot < count; slot++) {
        PZ_TRY(pz_stop_check(stop, error));
        slots->table[slot * slots->stride] = slot < states;
    }
    return PZ_OK;
}

static void rename_slots(pz_polynomials *slots, uint32_t **spare, const uint32_t *renamed,
                         size_t count) {
    uint32_t *place = *spare;
    for (size_t slot = 0; slot < count; slot++)
        place[slot] = slots->place[renamed[slot]];
    *spare = slots->place;
    slots->place = place;
}

static pz_status add_row(const pz_polynomials *slots, const pz_row_program *row, pz_isa isa,
                         const pz_stop *stop, pz_progress *progress, double whole_work,
                         pz_error *error) {
    const size_t batch = TERMS_BETWEEN_STOPS / slots->stride;
    for (size_t done = 0; done < row->step_count; done += batch) {
        PZ_TRY(pz_stop_check(stop, error));
        const size_t left = row->step_count - done, steps = left < batch ? left : batch;
        kernel_for(isa)(slots, row->steps + done, steps);
        pz_progress_advance(progress, (double)steps * step_work(slots->terms) / whole_work);
    }
    return PZ_OK;
}

pz_status pz_pass_run(const pz_pass *pass, const pz_frontier *frontier, uint32_t prime, pz_isa isa,
                      const pz_stop *stop, pz_progress *progress, uint32_t *residues,
                      pz_error *error) {
    pz_progress_begin_setup(progress);
    uint32_t *pages = pz_pages_allocate(pz_pass_bytes(pass), error);
    if (!pages)
        return PZ_FAILED;
    const uint32_t count = frontier->size.slots;
    pz_polynomials slots = {.table = pages, .stride = stride_of(pass), .prime = prime};
    slots.place = slots.table + count * slots.stride;
    uint32_t *spare = slots.place + count;
    for (uint32_t slot = 0; slot < count; slot++)
        slots.place[slot] = slot;

    const double work = pass_work(pass, frontier);
    pz_status status;
    PZ_TRY_OUT(start(&slots, program_for(frontier, pass->longest - 1)->inputs, count, stop, error));
    pz_progress_begin(progress);
    for (uint32_t length = 1; length <= pass->longest; length++) {
        const pz_row_program *row = program_for(frontier, pass->longest - length);
        slots.terms = pz_pass_terms(pass, length);
        rename_slots(&slots, &spare, row->renamed, count);
        PZ_TRY_OUT(add_row(&slots, row, isa, stop, progress, work, error));
        if (length >= pass->shortest) {
            memcpy(residues, pz_polynomial(&slots, 0), slots.terms * sizeof *residues);
            residues += slots.terms;
        }
    }
out:
    pz_pages_free(pages, pz_pass_bytes(pass));
    return status;
}
