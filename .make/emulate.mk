# make BUILD=build/avx512 EMULATE_AVX512=1 test-core
#
# A build for tests alone, which runs the AVX-512 kernels on any processor with AVX2. Their
# intrinsics come from SIMDe (Debian's libsimde-dev), through tests/emulate/immintrin.h.

ifdef EMULATE_AVX512
LANGUAGE     += -DPZ_EMULATE_AVX512
AVX512_FLAGS := $(AVX2_FLAGS) -isystem tests/emulate -Wno-psabi
endif
