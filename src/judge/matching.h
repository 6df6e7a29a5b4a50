/* Matching a student's files to the tests that they answer, by name. */
#pragma once

#include "package/package.h"
#include "store/tables/inputs.h"

/* A test's output, or why it has none. */
typedef struct {
    const pz_member *output;       /* or NULL */
    const pz_member *tie;          /* another that fits just as well, so that neither is taken */
    const pz_member *ambiguous;    /* one that fits this test and another equally */
    const pz_member *own;          /* any that fits and is not named like the jury's answer */
    bool other_folder;             /* the tie is in another folder */
    uint32_t folder_fit, name_fit; /* how well the output fits the test */
} pz_match;

/* Fills in a match for each of the `count` tests. */
void pz_match_outputs(const pz_input *const *tests, size_t count, const pz_package *outputs,
                      pz_match *matches);
