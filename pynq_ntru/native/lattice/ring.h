// The rings Z_q[x] / (x^n + 1), and arithmetic mod q with no branch and no division.
//
// A polynomial is n coefficients in [0, q), but noise e is held as q + e. A vector or a matrix is its
// polynomials one after another, row by row.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LATTICE_MAX_N 1024

// For code whose loops unroll, and whose shifts fold, only once its arguments are constants.
#define SPECIALISED static inline __attribute__((always_inline))

struct lattice_ring {
    unsigned n;
    uint32_t q;
    // A transform leaves the values at root^(2 reversed[i] + 1), for i from 0 to n - 1. Where q has
    // no 2n-th root of unity it stops a layer short, and leaves pairs: FIPS 203, algorithm 9.
    bool has_pairs;
    uint32_t one, scale;  // the factors of 1, and of what ends an inverse transform
    uint32_t reciprocal;  // ceil(2^LATTICE_RECIPROCAL_BITS / q)
    // Factors: for the butterflies from [1], layer by layer; then one for each pair.
    uint32_t twiddles[LATTICE_MAX_N];
    uint16_t reversed[LATTICE_MAX_N];  // each index, with its bits in the other order
};

#define LATTICE_RECIPROCAL_BITS 43

// They are filled in when the library loads.
extern struct lattice_ring lattice_ring_3329, lattice_ring_7681, lattice_ring_12289_512,
    lattice_ring_12289_1024;

static inline uint32_t high_product(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

// a w mod q, in [0, q), where the factor of w is ceil(2^32 w / q). The first product is the fraction
// of a w / q, and it is exact enough while a < 2^32 / q, which is over 28 q in every ring.
static inline uint32_t times(uint32_t a, uint32_t factor, uint32_t q) {
    return high_product(a * factor, q);
}

// Barrett's reduction of any a, to [0, 2 q).
static inline uint32_t shrink(uint32_t a, uint32_t one, uint32_t q) {
    return a - high_product(a, one - 1) * q;
}
