// The operands of a multiplication in Z[x] / (x^N - 1) mod 2048, and the sizes that follow from
// a parameter set.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "libntru.h"
#include "ntru_packets.h"

#define COEFFICIENT_BITS 11
#define COEFFICIENT_MASK 0x7ffu
#define MINUS (1u << INDEX_NEGATIVE_BIT)

#define MAX_SALT_BYTES 32  // the random value b
#define MAX_MESSAGE_BYTES 247
#define MAX_CIPHERTEXT_BYTES 2062

// Both are padded with zeros to a multiple of four entries, as the fabric takes them.
struct polynomial {
    _Alignas(8) uint16_t at[MAX_N];
};

struct terms {
    _Alignas(8) uint16_t at[MAX_N];  // an index, with MINUS set for a coefficient of -1
    unsigned weight;
};

static inline size_t words_for(size_t entries) { return (entries + 3) / 4; }

static inline void pad_to_word(uint16_t *entries, size_t count) {
    while (count % 4)
        entries[count++] = 0;
}

static inline size_t salt_bytes(const struct ntru_params *params) { return params->db / 8u; }

static inline size_t max_message_bytes(const struct ntru_params *params) {
    return params->n / 2u * 3 / 8 - 1 - salt_bytes(params);
}

static inline size_t ciphertext_bytes(const struct ntru_params *params) {
    return ((size_t)params->n * COEFFICIENT_BITS + 7) / 8;
}
