/* The kernel for AVX2, which serves AVX-512 too. */
#define KERNEL pz_stencil_avx2
#define VECTOR_BYTES 32
#include "puzzles/knights/kernel_template.h"
