/* The inner loops of the count. They are written once, in kernel_loops.h, and compiled for each
 * instruction set on top of that set's few primitives. Every kernel gives the same counts. */
#pragma once

#include "base/isa.h"
#include "base/stop.h"
#include "solvers/queens/words.h"

enum { PZ_QUEENS_SAMPLE = 128 };

/* Placements to hold against a block: first those whose matches count twice, then the others. */
typedef struct {
    const uint64_t *at;
    size_t twice, once;
} pz_queens_probes;

/* The functions that write a list return its length. */
typedef struct {
    size_t block_size;

    /* Writes word | added for each word that shares no bit with `added`. */
    size_t (*extend)(pz_word_span words, uint64_t added, uint64_t *out);

    /* Extends the longer list by each word of the shorter. */
    size_t (*combine)(pz_word_span a, pz_word_span b, uint64_t *out);

    /* Writes the words that lack `bit`, in their order. */
    size_t (*sift)(pz_word_span words, uint64_t bit, uint64_t *out);

    /* Writes all the words, those with `bit` first, and returns how many those are. Unlike the
     * others, it spoils nothing past the end. */
    size_t (*partition)(pz_word_span words, uint64_t bit, uint64_t *out);

    /* How often each bit is set in PZ_QUEENS_SAMPLE of the words, evenly spread. */
    void (*sample)(pz_word_span words, uint8_t frequency[64]);

    /* The weighted number of pairs of a probe and a word of the block that share no bit. The block
     * has at most block_size words, and all words fit in `bits` bits, at most 56. */
    uint64_t (*match)(pz_word_span block, pz_queens_probes probes, uint32_t bits);
} pz_queens_kernel;

extern const pz_queens_kernel pz_queens_scalar, pz_queens_neon, pz_queens_avx2, pz_queens_avx512;

/* `isa` is one that pz_isa_supported allows. */
const pz_queens_kernel *pz_queens_kernel_for(pz_isa isa);

/* What one thread counts with. The lists start as {0}, and any function may spoil them. */
typedef struct {
    const pz_queens_kernel *kernel;
    const pz_stop *stop;
    pz_words scratch[2];
} pz_queens_tools;
