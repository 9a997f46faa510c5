// Five trits go in a byte and eight coefficients in `bits` bytes, the lowest first.
#include <string.h>

#include "ntrukem.h"

#define INLINE static inline __attribute__((always_inline))

INLINE uint8_t byte_of(const uint16_t *trits, size_t count) {
    uint32_t byte = 0;
#pragma GCC unroll 5
    for (size_t i = count; i--;)
        byte = 3 * byte + ring_digit_of(trits[i]);
    return (uint8_t)byte;
}

void ntrukem_pack_trits(size_t n, const struct ring_poly *ternary, uint8_t *bytes) {
    const uint16_t *trits = ternary->at, *end = trits + n - 1;
    for (; end - trits >= 5; trits += 5)
        *bytes++ = byte_of(trits, 5);
    if (trits != end)
        *bytes = byte_of(trits, (size_t)(end - trits));
}

void ntrukem_unpack_trits(size_t n, const uint8_t *bytes, struct ring_poly *ternary) {
    for (size_t i = 0; i < n - 1; bytes++) {
        uint32_t rest = *bytes;
        for (size_t k = 0; k < 5 && i < n - 1; k++, rest = rest * 0xaaabu >> 17)
            ternary->at[i++] = ring_trit_of(ring_mod3(rest));
    }
    ternary->at[n - 1] = 0;
}

INLINE void pack_groups(const uint16_t *values, size_t groups, unsigned bits, uint8_t *bytes) {
    for (; groups--; values += 8, bytes += bits) {
        uint32_t words[4] = {0};
#pragma GCC unroll 8
        for (unsigned k = 0; k < 8; k++) {
            const uint32_t value = values[k] & ((1u << bits) - 1), at = k * bits;
            words[at / 32] |= value << at % 32;
            if (at % 32 + bits > 32)
                words[at / 32 + 1] |= value >> (32 - at % 32);
        }
        memcpy(bytes, words, bits);
    }
}

// Returns the sum of the coefficients.
INLINE uint32_t unpack_groups(const uint8_t *bytes, size_t groups, unsigned bits, uint16_t *values) {
    uint32_t sum = 0;
    for (; groups--; values += 8, bytes += bits) {
#pragma GCC unroll 8
        for (unsigned k = 0; k < 8; k++) {
            const unsigned at = k * bits, from = at / 8 + 4 < bits ? at / 8 : bits - 4;
            uint32_t word;
            memcpy(&word, bytes + from, sizeof word);
            sum += values[k] = (uint16_t)(word >> (at - 8 * from) & ((1u << bits) - 1));
        }
    }
    return sum;
}

// The compiler makes a copy for each width, with its shifts fixed.
static void pack_any(const uint16_t *values, size_t groups, unsigned bits, uint8_t *bytes) {
    switch (bits) {
    case 11: pack_groups(values, groups, 11, bytes); break;
    case 12: pack_groups(values, groups, 12, bytes); break;
    default: pack_groups(values, groups, 13, bytes); break;
    }
}

static uint32_t unpack_any(const uint8_t *bytes, size_t groups, unsigned bits, uint16_t *values) {
    switch (bits) {
    case 11: return unpack_groups(bytes, groups, 11, values);
    case 12: return unpack_groups(bytes, groups, 12, values);
    default: return unpack_groups(bytes, groups, 13, values);
    }
}

void ntrukem_pack(const struct params *params, const struct ring_poly *poly, uint8_t *bytes) {
    const size_t groups = (params->n - 1) / 8, left = (params->n - 1) % 8;
    pack_any(poly->at, groups, params->bits, bytes);
    uint16_t last_values[8] = {0};
    uint8_t last_bytes[RING_BITS];
    memcpy(last_values, &poly->at[8 * groups], left * sizeof *last_values);
    pack_any(last_values, 1, params->bits, last_bytes);
    memcpy(bytes + groups * params->bits, last_bytes, (left * params->bits + 7) / 8);
}

uint32_t ntrukem_unpack(const struct params *params, const uint8_t *bytes, bool sums_to_zero,
                        struct ring_poly *poly) {
    const size_t last = params->n - 1, groups = last / 8;
    uint8_t last_bytes[RING_BITS] = {0};
    memcpy(last_bytes, bytes + groups * params->bits, (last % 8 * params->bits + 7) / 8);
    const uint32_t sum = unpack_any(bytes, groups, params->bits, poly->at)
                       + unpack_any(last_bytes, 1, params->bits, &poly->at[8 * groups]);
    const uint32_t unused = poly->at[last];
    poly->at[last] = (uint16_t)(sums_to_zero ? unused - sum : 0);
    return unused;
}
