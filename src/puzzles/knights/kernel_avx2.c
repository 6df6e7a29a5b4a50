/* The kernel for AVX2, which serves AVX-512 too. */
#define KERNEL pz_print_run_avx2
#define VECTOR_BYTES 32
#include "puzzles/knights/kernel_template.h"
