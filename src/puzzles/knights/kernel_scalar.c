/* The portable kernel, which compilers give to SSE2 or NEON. */
#define KERNEL pz_stencil_scalar
#define VECTOR_BYTES 16
#include "puzzles/knights/kernel_template.h"
