/* The portable kernel, which compilers vectorize with SSE2 or NEON. */
#define KERNEL pz_print_run_scalar
#define VECTOR_BYTES 16
#include "puzzles/knights/kernel_template.h"
