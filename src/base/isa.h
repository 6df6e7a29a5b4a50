/* The instruction sets that have vector kernels, and the choice among them at run time.
 *
 * A source file named *_avx2.c, *_avx512.c or *_neon.c is compiled with that set enabled, and only
 * for its architecture. No other file may assume more than the architecture's baseline. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

/* In increasing order of preference. AVX2 implies BMI1, BMI2, LZCNT, POPCNT and FMA; AVX-512
 * implies AVX2 and the F, BW, DQ and VL subsets. */
typedef enum { PZ_ISA_SCALAR, PZ_ISA_NEON, PZ_ISA_AVX2, PZ_ISA_AVX512, PZ_ISA_COUNT } pz_isa;

const char *pz_isa_name(pz_isa isa);
bool pz_isa_supported(pz_isa isa);

/* The set that PUZZLEDB_ISA names, or else the best that this processor has. */
pz_status pz_isa_choose(pz_isa *isa, pz_error *error);
