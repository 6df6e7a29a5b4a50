/* A fast 64-bit checksum, the same on every machine. It detects damage but not tampering. */
#pragma once

#include "base/buffer.h"

/* Each continues from `sum`, the checksum of what came before. Databases hold these values, so the
 * functions never change. */
uint64_t pz_checksum_word(uint64_t sum, uint64_t word);
uint64_t pz_checksum_bytes(uint64_t sum, pz_bytes bytes);
uint64_t pz_checksum_text(uint64_t sum, const char *text); /* NULL differs from "" */
