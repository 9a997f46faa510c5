// Polynomials mod x^n - 1 for an odd n, with coefficients mod 2^13 or any smaller power of two.
// Bits above those are ignored, and -1 is all ones. No branch or address depends on a coefficient,
// nor do the fabric's cycles.
#pragma once

#include "../core/api.h"

#define RING_ROOM 832
#define RING_BITS 13
#define RING_MASK ((1u << RING_BITS) - 1)

struct ring {
    size_t n;
    struct fabric *fabric;  // inside a call; NULL for products in software
};

struct ring_poly {
    _Alignas(8) uint16_t at[RING_ROOM];
};

// A polynomial as the multiplier takes it: a sum of signed powers of x. Their number is public, so
// places that the polynomial does not need hold +1 and -1 in turn.
struct ring_terms {
    _Alignas(8) uint16_t at[RING_ROOM];
    size_t count;
    uint32_t surplus;  // 1 if a last +1 has no -1 to cancel it
    uint32_t balance;  // the polynomial's value at x = 1
};

// A polynomial of -1, 0 and 1, in the forms that software and the fabric multiply by.
struct ring_ternary {
    struct ring_poly poly;
    struct ring_terms terms;
};

static inline uint32_t ring_mod3(uint32_t value) {  // below 2^16
    return value - 3 * (value * 0xaaabu >> 17);
}

// 0, 1 and 2 to 0, 1 and -1, and back.
static inline uint16_t ring_trit_of(uint32_t digit) { return (uint16_t)(digit | (0u - (digit >> 1))); }
static inline uint32_t ring_digit_of(uint32_t trit) { return (trit & 1) + (trit >> 1 & 1); }

// ---- terms.c

// n terms for any ternary polynomial.
void ring_list_terms(size_t n, const struct ring_poly *ternary, struct ring_terms *terms);

// `count` terms for a polynomial of -1, 0, 1 and 2 that needs no more. A 2 needs two.
void ring_gather_terms(size_t n, const struct ring_poly *small, size_t count,
                       struct ring_terms *terms);

// ---- karatsuba.c

void ring_multiply_in_software(size_t n, const struct ring_poly *left, const struct ring_poly *right,
                               struct ring_poly *product);

// ---- multiply.c. A product may not lie over an operand.

enum status ring_multiply_by_terms(const struct ring *ring, const struct ring_poly *big,
                                   const struct ring_terms *terms, struct ring_poly *product);
enum status ring_multiply(const struct ring *ring, const struct ring_poly *big,
                          const struct ring_ternary *ternary, struct ring_poly *product);

// The same in two steps, between which the processor may do other work.
enum status ring_start(const struct ring *ring, const struct ring_poly *big,
                       const struct ring_ternary *ternary);
enum status ring_finish(const struct ring *ring, const struct ring_poly *big,
                        const struct ring_ternary *ternary, struct ring_poly *product);

// `other` has signed coefficients of `bits`. The fabric makes a pass for each digit in base 3.
enum status ring_multiply_wide(const struct ring *ring, const struct ring_poly *big,
                               const struct ring_poly *other, unsigned bits,
                               struct ring_poly *product);

// ---- inverse.c. Phi is (x^n - 1) / (x - 1). Where there is no inverse, the result is of no use.

// Mod 3 and Phi, of a ternary polynomial. The inverse is ternary, and its last coefficient 0.
void ring_invert_mod3(size_t n, const struct ring_poly *ternary, struct ring_poly *inverse);

// Mod 2^bits and Phi. If the sum of the coefficients is odd, also mod x^n - 1.
enum status ring_invert(const struct ring *ring, const struct ring_poly *poly, unsigned bits,
                        struct ring_poly *inverse);

// ---- sort.c

// Rising. There must be room for `count` rounded up to a multiple of 8.
void ring_sort(uint32_t *values, size_t count);
