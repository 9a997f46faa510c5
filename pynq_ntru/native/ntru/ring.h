// The operands of a multiplication in Z[x] / (x^N - 1) mod 2048, and the sizes that follow from
// a parameter set.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "api.h"
#include "multiplier_packets.h"

#define COEFFICIENT_BITS LIBNTRU_COEFFICIENT_BITS
#define COEFFICIENT_MASK ((1u << COEFFICIENT_BITS) - 1)
#define MINUS (1u << INDEX_NEGATIVE_BIT)

// Room in our arrays. ntru_params_fit holds each parameter set to these.
#define MAX_SALT_BYTES 32  // the random value b
#define MAX_MESSAGE_BYTES 247
#define MAX_CIPHERTEXT_BYTES 2062
#define MAX_POOL_BYTES 864  // the digests that index generation starts from
#define MAX_DRAW_BITS 13

#define SHA1_BYTES 20
#define SHA256_BYTES 32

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

// Every seed ends in this much of the packed public key.
static inline size_t key_prefix_bytes(const struct ntru_params *params) {
    return params->key_prefix_bits / 8u;
}

// Draws of this or more would make some indices likelier than others, and are dropped.
static inline unsigned draw_limit(const struct ntru_params *params) {
    return (1u << params->c) / params->n * params->n;
}
