#include "core/knights/maximum.h"

uint64_t pz_knights_maximum(uint32_t m, uint32_t n) {
    const uint64_t width = m < n ? m : n, length = m < n ? n : m;
    if (width == 1)
        return length;
    if (width == 2)
        return 4 * (length / 4) + 2 * (length % 4 < 2 ? length % 4 : 2);
    return (width * length + 1) / 2;
}
