// What this folder's files share. Names follow the specification: the private key is f, the inverse
// of f mod 3, and the inverse of the public key h. Phi is (x^n - 1) / (x - 1).
#pragma once

#include "../ring/ring.h"
#include "api.h"

struct params {
    size_t n;
    unsigned bits;  // of q
    size_t weight;  // of g and m in HPS; 0 in HRSS, where it is free
};

#define TRIT_BYTES(n) (((n) + 3) / 5)
#define COEFFICIENT_BYTES(n, bits) ((((n) - 1) * (bits) + 7) / 8)
#define COIN_BYTES(n, weight) ((n) - 1 + ((weight) ? 30 * ((n) - 1) / 8 : (n) - 1))

struct prepared_key {
    struct ring_poly h;  // in a private key, right only mod Phi
    struct ring_ternary f, f_inverse;
    struct ring_poly h_inverse;
    struct ring_terms h_inverse_mod4;
};

static inline uint32_t q_mask(const struct params *params) { return (1u << params->bits) - 1; }

// ---- encoding.c. The last of the n coefficients is left out.

void ntrukem_pack_trits(size_t n, const struct ring_poly *ternary, uint8_t *bytes);
void ntrukem_unpack_trits(size_t n, const uint8_t *bytes, struct ring_poly *ternary);
void ntrukem_pack(const struct params *params, const struct ring_poly *poly, uint8_t *bytes);

// The last coefficient becomes 0, or else what makes their sum 0. Returns the bytes' unused bits.
uint32_t ntrukem_unpack(const struct params *params, const uint8_t *bytes, bool sums_to_zero,
                        struct ring_poly *poly);

// ---- sampling.c. Each pair is made of COIN_BYTES, the first from the first n - 1.

void ntrukem_sample_first(const struct params *params, const uint8_t *coins, bool for_key,
                          struct ring_poly *ternary);
void ntrukem_sample_second(const struct params *params, const uint8_t *coins, bool for_key,
                           struct ring_poly *ternary);

// ---- keys.c

kem_step ntrukem_generate;
const char *ntrukem_prepare(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes,
                            void *prepared);
void ntrukem_prepare_generated(const struct kem_scheme *scheme, const uint8_t *result, void *prepared);

// ---- encapsulation.c

kem_step ntrukem_encapsulate, ntrukem_decapsulate;

static inline struct ring ring_of(const struct kem_job *job) {
    const struct params *params = job->scheme->params;
    return (struct ring){params->n, job->link ? job->link->fabric : NULL};
}

// Multiplies by x - 1.
static inline void differentiate(size_t n, struct ring_poly *poly) {
    uint16_t before = poly->at[n - 1];
    for (size_t i = 0; i < n; i++) {
        const uint16_t here = poly->at[i];
        poly->at[i] = (uint16_t)(before - here);
        before = here;
    }
}

// The ternary polynomial that equals `poly` mod 3 and Phi. Its coefficients differ by under 2^12.
static inline void reduce_mod3(size_t n, const struct ring_poly *poly, struct ring_poly *ternary) {
    const uint32_t offset = (1u << 12) - poly->at[n - 1];  // 2^12 is 1 mod 3
    for (size_t i = 0; i < n; i++)
        ternary->at[i] = (uint16_t)(ring_mod3((poly->at[i] + offset) & RING_MASK) - 1);
}
