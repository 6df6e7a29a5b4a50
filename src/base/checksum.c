#include "base/checksum.h"

#include <endian.h>
#include <string.h>

#include "base/random.h"

uint64_t pz_checksum_word(uint64_t sum, uint64_t word) {
    return pz_mix(sum + word + 1);
}

uint64_t pz_checksum_bytes(uint64_t sum, pz_bytes bytes) {
    sum = pz_checksum_word(sum, bytes.size);
    size_t at = 0;
    for (uint64_t word; bytes.size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        sum = pz_checksum_word(sum, le64toh(word));
    }
    uint64_t tail = 0;
    for (; at < bytes.size; at++)
        tail = tail << 8 | bytes.data[at];
    return pz_checksum_word(sum, tail);
}

uint64_t pz_checksum_text(uint64_t sum, const char *text) {
    if (!text)
        return pz_checksum_word(sum, UINT64_MAX);
    return pz_checksum_bytes(sum, (pz_bytes){(const uint8_t *)text, strlen(text)});
}
