/* A case is one question; a record is a case with what is wanted of it and what is known. */
#ifndef PZ_PUZZLES_CASE_H
#define PZ_PUZZLES_CASE_H

#include <puzzledb/tour.h>

#include "base/buffer.h"

enum { PZ_MAX_CASES = 10000000 }; /* in one ingest, sweep or selector */

typedef struct pz_puzzle pz_puzzle;

/* Fields that the puzzle does not use are zero. */
typedef struct {
    const pz_puzzle *puzzle;
    uint32_t m, n; /* queens: n */
    uint64_t k;
    pz_tour_board board;
} pz_case;

/* Bits that add up. Their values are stored in databases. */
typedef enum {
    PZ_WANT_FIRST = 1,      /* the first answer in order: a tour's path, a queens solution */
    PZ_WANT_COUNT = 2,      /* how many solutions there are */
    PZ_WANT_SHORT_LIST = 4, /* the list stored, if it is short and within the limits */
    PZ_WANT_LIST = 8,       /* the list stored, however long */
} pz_want;

/* Starts as {0}. The strings are owned, and NULL until known. Counts are exact decimals. */
typedef struct {
    char *first; /* as the judge prints it: "h8h2e5", "impossible", "2 4 1 3", "" */
    char *solutions;
    char *distinct; /* up to the board's symmetries */
    bool listed;    /* all `solutions` boards are stored */
} pz_result;

typedef struct {
    pz_case key;
    pz_result result;
    uint32_t wants;

    /* Where the record is in a database; zero otherwise. */
    bool failed; /* the job that it waits on has failed */
    int64_t id;
    int64_t job_id;       /* the job that it waits on, or else the last that served it */
    int64_t count_job_id; /* the job that gave `solutions` */
    double seconds;       /* processor time that the count took */
    uint64_t stored_bytes;
} pz_record;

/* What an answer file or a sweep says about a case. Starts as {0}; the strings are owned, and NULL
 * where it says nothing. A list is too long to keep, so it is held against the solver as it is
 * read, and only its first fault is kept. */
typedef struct {
    char *first;
    char *solutions;
    char *wrong_board, *right_board; /* rows joined by '/', or words for a board that is absent */
    char *list_fault;                /* the same fault, explained */
} pz_given_answer;

/* Takes cases one at a time. A failure ends the reading. */
typedef struct pz_case_sink pz_case_sink;
struct pz_case_sink {
    pz_status (*take)(pz_case_sink *sink, const pz_case *key, uint32_t wants, pz_error *error);
};

/* A growing array of records, which is also a sink. It refuses more than PZ_MAX_CASES. */
typedef struct {
    pz_case_sink sink;
    pz_record *items;
    size_t count, capacity;
} pz_records;

pz_records pz_records_empty(void);
pz_record *pz_records_add(pz_records *records);             /* a zeroed one */
pz_record **pz_records_pointers(const pz_records *records); /* to each; the caller frees it */
void pz_records_free(pz_records *records);

/* Appends a copy, to which the result passes. */
void pz_records_take(pz_records *records, pz_record *record);

bool pz_case_equal(const pz_case *a, const pz_case *b);
uint64_t pz_case_hash(const pz_case *key); /* the same on every machine */

/* Whether all that is wanted of it is known. */
bool pz_record_done(const pz_record *record);

/* As a selector names it: "queens n=8", "tour id=12". */
void pz_record_describe(const pz_record *record, pz_buffer *text);

/* How many of its values a result has. */
uint32_t pz_result_extent(const pz_result *result);

/* The wants that a result's first answer and count satisfy. */
uint32_t pz_result_wants(const pz_result *result);

/* Returns PZ_DISAGREES if a value that both know differs. `source` says where `other` is from. */
pz_status pz_result_compare(const pz_result *result, const pz_result *other, const char *source,
                            pz_error *error);

void pz_result_free(pz_result *result);
void pz_given_answer_free(pz_given_answer *given_answer);

#endif
