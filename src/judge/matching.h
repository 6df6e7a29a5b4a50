/* Which tests a file's name fits, and what the name says about the file. */
#pragma once

#include "judge/layout.h"

/* An index of the tests' names. */
typedef struct {
    struct pz_name_entry {
        char *text;
        size_t test;
    } * entries; /* by text */
    size_t count, capacity;
} pz_matcher;

pz_matcher pz_matcher_of(const pz_test *tests, size_t count);
void pz_matcher_free(pz_matcher *matcher);

typedef struct {
    const struct pz_name_entry *tests; /* those that it fits best */
    size_t count;
    uint64_t spare_words; /* a checksum of those left over from its base name, or 0 for none */
} pz_fit;

pz_fit pz_matcher_find(const pz_matcher *matcher, const char *name, bool is_from_canvas);

typedef enum {
    PZ_NAMED_OTHER,  /* main.c */
    PZ_NAMED_INPUT,  /* 1.in, input1.txt */
    PZ_NAMED_TEXT,   /* 1.txt and 01, which may be an input, an output or notes */
    PZ_NAMED_OUTPUT, /* 1.out, 1_output.txt, out/1.txt */
} pz_name_kind;

pz_name_kind pz_kind_of_name(const char *name);
