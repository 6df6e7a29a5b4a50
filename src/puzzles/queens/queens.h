/* The parts of pz_queens_puzzle; puzzles/puzzle.h says what each must do. */
#ifndef PZ_PUZZLES_QUEENS_QUEENS_H
#define PZ_PUZZLES_QUEENS_QUEENS_H

#include "puzzles/puzzle.h"
#include "solvers/queens/queens.h"

/* read.c: text to cases and claims. */
int32_t pz_queens_detect(const char *preview);
pz_status pz_queens_read(pz_lines *lines, pz_case_sink *sink, pz_error *error);
pz_status pz_queens_select(const pz_selector *selector, pz_case_sink *sink, pz_error *error);
pz_status pz_queens_validate(const pz_case *key, uint32_t wants, pz_error *error);
pz_status pz_queens_read_answer(pz_lines *lines, const pz_case *key, uint64_t position,
                                pz_given_answer *given_answer, pz_language *language,
                                pz_error *error);

/* jobs.c: cases to results. */
extern const pz_job_kind *const pz_queens_kinds[];
pz_status pz_queens_plan(pz_record **records, size_t count, pz_planner *planner, pz_error *error);
pz_status pz_queens_finish(const pz_job *job, pz_bytes total, pz_record *const *records,
                           size_t count, pz_error *error);
pz_status pz_queens_reference(const pz_case *key, uint32_t wants, const pz_stop *stop,
                              pz_result *result, pz_error *error);

/* check.c: judging. */
pz_status pz_queens_check(const pz_case *key, const pz_given_answer *given_answer,
                          const pz_result *truth, pz_error *error);
pz_status pz_queens_check_counts(const pz_case *key, const pz_result *result, pz_error *error);

/* solution.c: a solution and the judge's first line, such as "2 4 1 3". */

/* The caller frees the line. It is empty if there is no solution, or no queen in it. */
char *pz_queens_line(uint32_t n, const pz_queens_solution *solution);

/* Returns PZ_DISAGREES with the first rule that the line breaks. */
pz_status pz_queens_solution_of(uint32_t n, const char *line, pz_queens_solution *solution,
                                pz_error *error);

static inline bool pz_queens_solvable(uint32_t n) {
    return n != 2 && n != 3;
}

#endif
