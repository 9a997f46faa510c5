// Coefficients go high bit first, behind the set's id. Five trits go in a byte, the first highest.
#include <string.h>

#include "pke.h"

static inline void pack_eight(const uint16_t *values, uint8_t *bytes) {
    uint32_t words[3] = {0};
#pragma GCC unroll 8
    for (unsigned k = 0; k < 8; k++) {
        const uint32_t value = (uint32_t)values[k] << (32 - Q_BITS), at = k * Q_BITS;
        words[at / 32] |= value >> at % 32;
        if (at % 32 + Q_BITS > 32)
            words[at / 32 + 1] |= value << (32 - at % 32);
    }
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        words[i] = __builtin_bswap32(words[i]);
    memcpy(bytes, words, Q_BITS);
}

static inline void unpack_eight(const uint8_t *bytes, uint16_t *values) {
#pragma GCC unroll 8
    for (unsigned k = 0; k < 8; k++) {
        const unsigned at = k * Q_BITS, from = at / 8 + 4 < Q_BITS ? at / 8 : Q_BITS - 4;
        uint32_t word;
        memcpy(&word, bytes + from, sizeof word);
        values[k] = (uint16_t)(__builtin_bswap32(word) << (at - 8 * from) >> (32 - Q_BITS));
    }
}

void pke_pack(const struct pke_params *params, const struct ring_poly *poly, uint8_t *bytes) {
    const size_t groups = params->n / 8;
    *bytes++ = params->id;
    for (size_t i = 0; i < groups; i++)
        pack_eight(&poly->at[8 * i], bytes + Q_BITS * i);
    uint16_t last_values[8] = {0};
    uint8_t last_bytes[Q_BITS];
    memcpy(last_values, &poly->at[8 * groups], params->n % 8 * sizeof *last_values);
    pack_eight(last_values, last_bytes);
    memcpy(bytes + Q_BITS * groups, last_bytes, params->public_bytes - 1 - Q_BITS * groups);
}

bool pke_unpack(const struct pke_params *params, const uint8_t *bytes, struct ring_poly *poly) {
    const size_t groups = params->n / 8;
    for (size_t i = 0; i < groups; i++)
        unpack_eight(bytes + 1 + Q_BITS * i, &poly->at[8 * i]);
    uint8_t last_bytes[Q_BITS] = {0};
    memcpy(last_bytes, bytes + 1 + Q_BITS * groups, params->public_bytes - 1 - Q_BITS * groups);
    unpack_eight(last_bytes, &poly->at[8 * groups]);
    return bytes[0] == params->id && poly->at[params->n] == 0;
}

void pke_pack_trits(size_t n, const struct ring_poly *ternary, uint8_t *bytes) {
    for (size_t first = 0; first < n; first += 5) {
        uint32_t byte = 0;
        for (size_t i = first; i < first + 5; i++)
            byte = 3 * byte + (i < n ? ring_digit_of(ternary->at[i]) : 0);
        *bytes++ = (uint8_t)byte;
    }
}

// The reference leaves the last byte's unused digits unset, so they mean nothing.
void pke_unpack_trits(size_t n, const uint8_t *bytes, struct ring_poly *ternary) {
    for (size_t first = 0; first < n; first += 5) {
        uint32_t rest = *bytes++;
        for (size_t i = first + 5; i-- > first; rest /= 3)
            ternary->at[i] = ring_trit_of(rest % 3);
    }
}
