#include "base/isa.h"

#include <stdlib.h>
#include <strings.h>

const char *pz_isa_name(pz_isa isa) {
    static const char *const names[PZ_ISA_COUNT] = {"scalar", "neon", "avx2", "avx512"};
    return names[isa];
}

#if defined(__x86_64__)
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void) {
#ifdef PZ_EMULATE_AVX512 /* a test build, whose AVX-512 intrinsics are portable C */
    return true;
#else
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
}
#endif

bool pz_isa_supported(pz_isa isa) {
#if defined(__x86_64__)
    if (isa == PZ_ISA_AVX2 || isa == PZ_ISA_AVX512)
        return has_avx2() && (isa == PZ_ISA_AVX2 || has_avx512());
#elif defined(__aarch64__)
    if (isa == PZ_ISA_NEON)
        return true;
#endif
    return isa == PZ_ISA_SCALAR;
}

pz_status pz_isa_choose(pz_isa *isa, pz_error *error) {
    const char *forced = getenv("PUZZLEDB_ISA");
    if (!forced || !*forced) {
        for (*isa = PZ_ISA_COUNT - 1; !pz_isa_supported(*isa);)
            --*isa;
        return PZ_OK;
    }
    for (*isa = 0; *isa < PZ_ISA_COUNT; ++*isa) {
        if (strcasecmp(forced, pz_isa_name(*isa)) != 0)
            continue;
        if (pz_isa_supported(*isa))
            return PZ_OK;
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "PUZZLEDB_ISA asks for %s, which this processor lacks; unset it",
                       pz_isa_name(*isa));
    }
    return PZ_FAIL(error, PZ_BAD_INPUT,
                   "PUZZLEDB_ISA is '%s'; expected scalar, avx2, avx512 or neon", forced);
}
