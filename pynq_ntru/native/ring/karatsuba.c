// The software product, against which the fabric's is timed: Karatsuba's method, down to unrolled
// schoolbook products of 11 to 16 coefficients. It is portable C, and works mod 2^16.
#include <string.h>

#include "ring.h"

#define SHORTEST 11
#define LONGEST 16

static inline __attribute__((always_inline)) void schoolbook(const uint16_t *restrict left,
                                                             const uint16_t *restrict right,
                                                             uint16_t *restrict product, size_t size) {
#pragma GCC unroll 32
    for (size_t k = 0; k < 2 * size; k++) {
        uint32_t sum = 0;
#pragma GCC unroll 16
        for (size_t i = 0; i < size; i++)
            if (k - i < size)
                sum += (uint32_t)left[i] * right[k - i];
        product[k] = (uint16_t)sum;
    }
}

static __attribute__((noinline)) void multiply_short(const uint16_t *left, const uint16_t *right,
                                                     uint16_t *product, size_t size) {
    switch (size) {
    case 11: schoolbook(left, right, product, 11); break;
    case 12: schoolbook(left, right, product, 12); break;
    case 13: schoolbook(left, right, product, 13); break;
    case 14: schoolbook(left, right, product, 14); break;
    default: schoolbook(left, right, product, 16); break;
    }
}

// The product has twice the size, and `spare` four times.
static void karatsuba(const uint16_t *restrict left, const uint16_t *restrict right,
                      uint16_t *restrict product, uint16_t *restrict spare, size_t size) {
    if (size <= LONGEST) {
        multiply_short(left, right, product, size);
        return;
    }
    const size_t half = size / 2;
    uint16_t *left_sum = spare, *right_sum = spare + half, *middle = spare + size;
    for (size_t i = 0; i < half; i++) {
        left_sum[i] = (uint16_t)(left[i] + left[half + i]);
        right_sum[i] = (uint16_t)(right[i] + right[half + i]);
    }
    karatsuba(left, right, product, spare + 2 * size, half);
    karatsuba(left + half, right + half, product + size, spare + 2 * size, half);
    karatsuba(left_sum, right_sum, middle, spare + 2 * size, half);
    uint16_t *low = product, *high = product + size;
    for (size_t i = 0; i < half; i++) {
        const int shared = low[half + i] - high[i];
        low[half + i] = (uint16_t)(middle[i] - low[i] + shared);
        high[i] = (uint16_t)(middle[half + i] - high[half + i] - shared);
    }
}

// The least size that halves down to one that multiply_short has.
static size_t padded(size_t n) {
    unsigned halvings = 0;
    while (n > (size_t)LONGEST << halvings)
        halvings++;
    const size_t leaf = ((n - 1) >> halvings) + 1;
    return (leaf < SHORTEST ? SHORTEST : leaf == LONGEST - 1 ? LONGEST : leaf) << halvings;
}

void ring_multiply_in_software(size_t n, const struct ring_poly *left, const struct ring_poly *right,
                               struct ring_poly *product) {
    const size_t size = padded(n);
    uint16_t operands[2][RING_ROOM], long_product[2 * RING_ROOM], spare[4 * RING_ROOM];
    memcpy(operands[0], left->at, n * sizeof *left->at);
    memcpy(operands[1], right->at, n * sizeof *right->at);
    for (size_t i = n; i < size; i++)
        operands[0][i] = operands[1][i] = 0;
    karatsuba(operands[0], operands[1], long_product, spare, size);
    for (size_t i = 0; i < n; i++)
        product->at[i] = (uint16_t)(long_product[i] + long_product[n + i]);
}
