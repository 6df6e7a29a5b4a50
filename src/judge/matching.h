/* Matching a student's files to the tests that they answer, by name. */
#pragma once

#include "judge/layout.h"
#include "judge/parsed_name.h"
#include "judge/submission.h"

/* A test's output, or why it has none. */
typedef struct {
    const pz_student_file *output;    /* or NULL */
    const pz_student_file *tie;       /* another that fits just as well, so that neither is taken */
    const pz_student_file *ambiguous; /* one that fits this test and another equally */
    const pz_student_file *own;       /* any that fits and is not named like the jury's answer */
    uint32_t ties;                    /* how many files tie with the output */
    uint32_t folder_fit, name_fit;    /* how well the output fits the test */
    bool other_folder;                /* the tie is in another folder */
    bool may_be_copies;               /* the output and its only tie are one student's */
    bool is_from_handout;             /* the output may be the jury's answer, handed back */
} pz_match;

/* An index of the tests' names. */
typedef struct pz_matcher pz_matcher;

/* Borrows the tests. pz_matcher_free allows NULL. */
pz_matcher *pz_matcher_new(const pz_test *tests, size_t count);
void pz_matcher_free(pz_matcher *matcher);
size_t pz_matcher_test_count(const pz_matcher *matcher);
const pz_parsed_name *pz_matcher_test_name(const pz_matcher *matcher, size_t test);

/* A submission's names, parsed once for any number of matchers. It borrows the submission. */
typedef struct pz_outputs pz_outputs;
pz_outputs *pz_outputs_new(const pz_submission *submission);
void pz_outputs_free(pz_outputs *outputs);
const pz_parsed_name *pz_output_name(const pz_outputs *outputs, const pz_student_file *file);

/* Fills in a match for each test. */
void pz_match_outputs(const pz_matcher *matcher, const pz_outputs *outputs, pz_match *matches);
