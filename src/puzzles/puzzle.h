/* The puzzle interface: the table of functions that each puzzle implements.
 *
 * Data flows one way: text -> case -> job -> units -> result -> text. The table covers every step,
 * so a command needs to know its puzzle only for what one puzzle alone has, such as formulas. Each
 * puzzle's folder has puzzle.c (the table), input.c and answer.c (the judge's formats), select.c,
 * jobs.c, check.c and draw.c, and generate.c if it has random cases. */
#pragma once

#include <stdio.h>

#include "io/lines.h"
#include "puzzles/case.h"
#include "puzzles/chunk.h"
#include "puzzles/problem.h"
#include "puzzles/proposal.h"
#include "puzzles/recheck.h"
#include "puzzles/registry.h"
#include "puzzles/selector.h"
#include "table/table.h"

/* How one case's answer is to be written. */
typedef struct {
    FILE *out;
    uint64_t position; /* of the case in its input, from 1 */
    pz_language language;
    pz_answer_style style;
    bool colour;
    uint64_t offset, limit;  /* within a list; UINT64_MAX is no limit */
    pz_chunk_source *chunks; /* may be NULL if the record is not `listed` */
} pz_output_options;

/* Receives pictures, each the elements of an SVG drawing that is `width` by `height` units. */
typedef struct pz_canvas pz_canvas;
struct pz_canvas {
    pz_status (*add)(pz_canvas *canvas, const char *caption, uint32_t width, uint32_t height,
                     const char *elements, pz_error *error);
};

/* The extra functions of a puzzle whose answers can show a list of boards. */
typedef struct {
    bool (*is_shown)(const pz_case *key, pz_answer_style style);

    /* A quick lower bound on the count, up to rounding. */
    double (*min_boards)(const pz_case *key);

    /* How many boards the options would show of a solved record, and their bytes in the judge's
     * format. Fails with PZ_BAD_INPUT if the list or the offset is past a limit. */
    pz_status (*measure)(const pz_record *record, const pz_output_options *options, double *boards,
                         double *bytes, pz_error *error);
} pz_listing;

/* The extra functions of a puzzle whose lists can be stored. */
typedef struct {
    uint64_t max_cells; /* no list is stored for a board whose m * n is larger */

    /* Whether the wants call for a stored list. False while the count is unknown. */
    bool (*wanted)(const pz_record *record);

    /* The least that the list can be expected to take on disk, by its count or a bound on it. */
    double (*min_bytes)(const pz_record *record);

    /* Sets the m, n and k of the case that a list job is for. False if the job is malformed. */
    bool (*case_of_job)(const pz_job *job, pz_case *key);

    /* Makes a chunk of the output of a list job's unit. It borrows `output`. */
    pz_status (*make_chunk)(const pz_job *job, uint64_t unit, pz_bytes output, pz_chunk *chunk,
                            pz_error *error);

    /* Decodes a `listed` record's chunks: are the boards legal, in order and as many as its count?
     * Returns PZ_DAMAGED with the first fault. */
    pz_status (*verify)(const pz_record *record, pz_chunk_source *chunks, const pz_stop *stop,
                        pz_error *error);
} pz_list_support;

/* How a puzzle whose case is a board, rather than m, n and k, stores it as text. */
typedef struct {
    void (*to_text)(const pz_case *key, char text[PZ_BOARD_TEXT_SIZE]);

    /* Sets key->board. False unless the text is a well-formed board within the limits. */
    bool (*from_text)(const char *text, pz_case *key);
} pz_board_codec;

/* For a puzzle whose counts are summed over k for each m x n board. Only one puzzle may have this,
 * until a migration adds a puzzle column to the table board_total. */
typedef struct {
    const char *view;                          /* that shows the sums */
    uint64_t (*max_k)(uint32_t m, uint32_t n); /* every larger k has a count of 0 */
} pz_board_totals;

/* A request for random cases. */
typedef struct pz_generator pz_generator;
struct pz_generator {
    uint64_t count, seed;
    pz_case_sink *sink;

    /* The value of a command-line option: "" for a flag, and NULL if it was not given. */
    const char *(*option)(const pz_generator *generator, const char *name);
};

enum { PZ_MAX_COLUMNS = 12 };

typedef struct pz_selector_support pz_selector_support; /* see selection.h */

struct pz_puzzle {
    const char *name;
    uint32_t number;         /* stored in databases, so it never changes */
    uint32_t keys;           /* a bit, 1 << PZ_KEY_..., for each of m, n, k that a case has */
    uint32_t judge_wants;    /* what the judge's answer needs, a list being streamed */
    uint32_t distinct_wants; /* what gives the count up to symmetry; 0 if there is none */
    const pz_job_kind *const *kinds; /* ends with NULL */
    const char *const *columns;      /* of its SQL view; ends with NULL */
    const pz_listing *listing;       /* or NULL */
    const pz_list_support *lists;    /* or NULL */
    const pz_board_codec *board;     /* NULL if a case is its m, n and k */
    const pz_problem *problem;       /* for export --package; or NULL */
    const pz_board_totals *totals;   /* or NULL */
    bool transposable;               /* swapping m and n leaves the count the same */
    bool one_case_per_input;         /* in the judge's format */

    /* Text to cases. */

    /* Whether the start of a file looks like this puzzle's input, even a malformed one: 0 for no, 1
     * for possibly, 2 for certainly. */
    int32_t (*detect)(const char *preview);

    /* The words that an answer file may start with, then NULL. NULL if it holds only numbers. */
    const char *const *answer_starts;

    /* Refuses malformed text with PZ_BAD_INPUT, and a case that is too large with PZ_PAST_LIMIT. */
    pz_status (*read)(pz_lines *lines, pz_case_sink *sink, pz_error *error);

    /* NULL for a puzzle whose cases are selected by `id`, which only a database can look up. */
    const pz_selector_support *select;

    /* Gives the same cases for the same request on every machine, and checks the options before it
     * gives any. May be NULL. */
    pz_status (*generate)(const pz_generator *generator, pz_error *error);

    /* Whether a case from an untrusted source is well formed and, for these wants, within
     * limits. */
    pz_status (*validate)(const pz_case *key, uint32_t wants, pz_error *error);

    /* Why the original judge would not set this case, as a constant phrase; NULL if it would. */
    const char *(*beyond_judge)(const pz_case *key);

    /* Cases to jobs to results. */

    /* Fills in the proposal. Pure. The job's kind then turns its total into results. */
    pz_status (*propose)(pz_proposal *proposal, pz_error *error);

    /* Fills in those of `wants` that the result lacks and a closed form gives at once. May be NULL.
     */
    void (*closed_form)(pz_record *record, uint32_t wants);

    /* Solves again, with the reference solvers, those of `wants` that they can reach, and leaves
     * the rest NULL. */
    pz_status (*reference)(const pz_case *key, uint32_t wants, const pz_stop *stop,
                           pz_result *result, pz_error *error);

    /* Proves to an independent checker that a first answer is the first, where the reference solver
     * cannot reach. Returns PZ_DISAGREES if it is not. `*steps` starts as 0, and lets a proof that
     * was stopped go on. May be NULL. */
    pz_status (*prove_first)(const pz_record *record, uint32_t *steps, const pz_stop *stop,
                             pz_error *error);

    /* Checks counts by a second method, and fills in checks[i] for each record. A disagreement is
     * an outcome, not a failure. Returns PZ_STOPPED at the stop, or at once if it would take longer
     * than the request allows. May be NULL. */
    pz_status (*recheck)(const pz_recheck_request *request, pz_check *checks, pz_error *error);

    /* The same for the distinct counts of one board, in order of k. The request has no job. NULL if
     * `recheck` covers them. */
    pz_status (*recheck_distinct)(const pz_recheck_request *request, pz_check *checks,
                                  pz_error *error);

    /* Derives them from the result's counts. False if those are unknown or impossible. May be NULL.
     */
    bool (*turns)(const pz_case *key, const pz_result *result, pz_turns *turns);

    /* Judging. */

    /* Reads the answer to the case at `position`, and no further. Fails with PZ_BAD_INPUT if the
     * text is not laid out as an answer. Every language and style is read. */
    pz_status (*read_answer)(pz_lines *lines, const pz_case *key, uint64_t position,
                             pz_given_answer *given_answer, pz_error *error);

    /* Checks a given answer against the rules, and then against the known fields of `truth`.
     * Returns PZ_DISAGREES with the first fault, explained as a teacher would. */
    pz_status (*check)(const pz_case *key, const pz_given_answer *given_answer,
                       const pz_result *truth, pz_error *error);

    /* Checks a result against the identities that its counts must satisfy. May be NULL. */
    pz_status (*check_counts)(const pz_case *key, const pz_result *result, pz_error *error);

    /* Results to text. The caller looks for write errors with ferror; a long list ends at one. */

    /* "queens n=8", for messages. */
    void (*describe)(const pz_case *key, pz_buffer *text);

    /* The judge's input: what comes before the `count` cases (may be NULL), and one case. */
    void (*write_heading)(uint64_t count, FILE *out);
    void (*write_case)(const pz_case *key, FILE *out);

    /* Refuses a style that the case's answer is too large for, before it is solved. May be NULL. */
    pz_status (*validate_style)(const pz_case *key, pz_answer_style style, pz_error *error);

    /* The judge's answer, a drawing for the terminal, and SVG. They show what `wants` asks for. */
    pz_status (*write_answer)(const pz_record *record, const pz_output_options *options,
                              pz_error *error);
    pz_status (*draw)(const pz_record *record, const pz_output_options *options, pz_error *error);
    pz_status (*draw_svg)(const pz_record *record, const pz_output_options *options,
                          pz_canvas *canvas, pz_error *error);

    /* The one number of --format count, such as a tour's moves. NULL if it is `solutions`. */
    void (*write_count)(const pz_record *record, FILE *out);

    /* A cell for each column, as the view would give it. They may borrow from `scratch`. */
    void (*row)(const pz_record *record, pz_cell *cells, pz_buffer *scratch);
};

/* A puzzle's row ids start just above this, and a selector's `id` is relative to it. */
enum { PZ_CASE_ID_BITS = 48 };
static inline int64_t pz_puzzle_id_base(const pz_puzzle *puzzle) {
    return -((int64_t)puzzle->number << PZ_CASE_ID_BITS);
}

/* Fails with PZ_BAD_INPUT and a suggestion. */
pz_status pz_puzzle_named(const char *name, const pz_puzzle **puzzle, pz_error *error);

/* The puzzle whose input a file most looks like, or NULL. */
const pz_puzzle *pz_puzzle_detect(const char *preview);

/* NULL if no puzzle has a job kind of that name. */
const pz_job_kind *pz_job_kind_named(const char *name);
const pz_puzzle *pz_puzzle_of_kind(const pz_job_kind *kind);

uint64_t pz_case_hash(const pz_case *key); /* the same on every machine */

/* The wants that its result does not satisfy yet. A list counts only once the count is known. */
uint32_t pz_record_missing(const pz_record *record);

/* The wants that its result satisfies. A distinct count that comes with the count is part of it. */
uint32_t pz_record_known(const pz_record *record);

/* The wants for which a closed form gives a case's value, when it is asked for `wants`. Unless
 * `values` is NULL, it gets those values, and the caller frees it. */
uint32_t pz_case_closed_wants(const pz_case *key, uint32_t wants, pz_result *values);

static inline bool pz_record_done(const pz_record *record) {
    return !pz_record_missing(record);
}

/* As a selector names it: "queens n=8", "tour id=12". */
void pz_record_describe(const pz_record *record, pz_buffer *text);

/* Checks a stored result against the rules: the first answer, the counts' identities and the list.
 * Returns PZ_DAMAGED with the first fault. */
pz_status pz_record_verify(const pz_record *record, pz_chunk_source *chunks, pz_error *error);

/* Cells that the views share: `state`, a count's `solutions`, and an id that is NULL when 0. */
pz_cell pz_state_cell(const pz_record *record);
pz_cell pz_count_cell(const char *exact);
pz_cell pz_id_cell(int64_t id);
