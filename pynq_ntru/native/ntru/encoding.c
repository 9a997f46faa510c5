#include "encoding.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied as they lie");

// Eight coefficients are eleven bytes.
#define GROUP 8
#define GROUP_BYTES 11

static void pack_group(const uint16_t c[GROUP], uint8_t out[GROUP_BYTES]) {
    uint32_t words[3] = {
        c[0] | (uint32_t)c[1] << 11 | (uint32_t)c[2] << 22,
        c[2] >> 10 | (uint32_t)c[3] << 1 | (uint32_t)c[4] << 12 | (uint32_t)c[5] << 23,
        c[5] >> 9 | (uint32_t)c[6] << 2 | (uint32_t)c[7] << 13,
    };
    memcpy(out, words, GROUP_BYTES);
}

static void unpack_group(const uint8_t packed[GROUP_BYTES], uint16_t c[GROUP]) {
    uint32_t words[3] = {0};
    memcpy(words, packed, GROUP_BYTES);
    c[0] = words[0] & COEFFICIENT_MASK;
    c[1] = words[0] >> 11 & COEFFICIENT_MASK;
    c[2] = (words[0] >> 22 | words[1] << 10) & COEFFICIENT_MASK;
    c[3] = words[1] >> 1 & COEFFICIENT_MASK;
    c[4] = words[1] >> 12 & COEFFICIENT_MASK;
    c[5] = (words[1] >> 23 | words[2] << 9) & COEFFICIENT_MASK;
    c[6] = words[2] >> 2 & COEFFICIENT_MASK;
    c[7] = words[2] >> 13 & COEFFICIENT_MASK;
}

static size_t tail_bytes(size_t n) { return (n % GROUP * COEFFICIENT_BITS + 7) / 8; }

void ntru_pack_coefficients(const struct polynomial *polynomial, size_t n, uint8_t *out) {
    const uint16_t *next = polynomial->at;
    for (size_t groups = n / GROUP; groups; groups--, next += GROUP, out += GROUP_BYTES)
        pack_group(next, out);

    uint16_t tail[GROUP] = {0};
    uint8_t packed[GROUP_BYTES];
    memcpy(tail, next, n % GROUP * sizeof *tail);
    pack_group(tail, packed);
    memcpy(out, packed, tail_bytes(n));
}

void ntru_unpack_coefficients(const uint8_t *packed, size_t n, struct polynomial *polynomial) {
    uint16_t *next = polynomial->at;
    for (size_t groups = n / GROUP; groups; groups--, next += GROUP, packed += GROUP_BYTES)
        unpack_group(packed, next);

    uint8_t tail[GROUP_BYTES] = {0};
    memcpy(tail, packed, tail_bytes(n));
    unpack_group(tail, next);
    pad_to_word(polynomial->at, n);
}

bool ntru_has_clean_tail(const uint8_t *packed, size_t n) {
    size_t bits = n * COEFFICIENT_BITS;
    return bits % 8 == 0 || packed[bits / 8] >> bits % 8 == 0;
}

size_t ntru_pack_mod4(const struct polynomial *polynomial, size_t n, uint8_t *out) {
    for (size_t i = 0; i < words_for(n); i++) {
        uint32_t pairs[2];
        memcpy(pairs, &polynomial->at[4 * i], sizeof pairs);
        uint32_t spread = (pairs[0] & 0x30003) | (pairs[1] & 0x30003) << 4;
        out[i] = (uint8_t)(spread | spread >> 14);
    }
    return words_for(n);
}

void ntru_bytes_to_trits(const uint8_t *bytes, size_t n, uint8_t *trits) {
    for (const uint8_t *end = trits + n; trits < end; bytes += 3) {
        uint32_t bits = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
        for (int pair = 0; pair < 8; pair++, bits >>= 3) {
            uint32_t high = (bits & 7) * 11 >> 5;  // a third, for values below 8
            *trits++ = (uint8_t)high;
            *trits++ = (uint8_t)((bits & 7) - 3 * high);
        }
    }
}

bool ntru_trits_to_bytes(uint8_t *trits, size_t n, uint8_t *bytes) {
    uint32_t seen = 0;
    memset(trits + n, 0, 16);
    for (const uint8_t *end = trits + n; trits < end;) {
        uint32_t bits = 0;
        for (int pair = 0; pair < 8; pair++, trits += 2) {
            uint32_t value = 3u * trits[0] + trits[1];
            seen |= value;
            bits |= value << 3 * pair;
        }
        *bytes++ = (uint8_t)bits;
        *bytes++ = (uint8_t)(bits >> 8);
        *bytes++ = (uint8_t)(bits >> 16);
    }
    return seen < 8;
}
