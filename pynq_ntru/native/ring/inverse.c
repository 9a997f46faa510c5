// Inverses mod 2 and 3 by Bernstein and Yang's division steps, 32 coefficients at a time, and mod
// higher powers of 2 by Newton's iteration.
#include "../secret/secret.h"
#include "ring.h"

#define WORDS (RING_ROOM / 32)

// Bit i of each plane belongs to one coefficient. Mod 2, `negative` is unused.
struct planes {
    uint32_t nonzero, negative;
};

// sum + factor * term, where each plane of `factor` is all ones or all zeros.
static inline struct planes add_multiple(struct planes sum, struct planes factor, struct planes term,
                                         bool mod3) {
    const uint32_t nonzero = term.nonzero & factor.nonzero;
    if (!mod3)
        return (struct planes){sum.nonzero ^ nonzero, 0};
    const uint32_t negative = (term.negative ^ factor.negative) & nonzero;
    const uint32_t signs = sum.negative ^ negative;
    return (struct planes){(sum.nonzero ^ nonzero) | (sum.nonzero & ~signs),
                           (sum.nonzero ^ negative) & (sum.negative ^ nonzero)};
}

static inline void swap_if(uint32_t mask, struct planes *first, struct planes *second, bool mod3) {
    const uint32_t nonzero = (first->nonzero ^ second->nonzero) & mask;
    const uint32_t negative = mod3 ? (first->negative ^ second->negative) & mask : 0;
    *first = (struct planes){first->nonzero ^ nonzero, first->negative ^ negative};
    *second = (struct planes){second->nonzero ^ nonzero, second->negative ^ negative};
}

// The 32 coefficients that begin `shift` into `low`.
static inline struct planes window(struct planes high, struct planes low, unsigned shift) {
    return (struct planes){high.nonzero << (32 - shift) | low.nonzero >> shift,
                           high.negative << (32 - shift) | low.negative >> shift};
}

static inline __attribute__((always_inline)) void invert_mod(size_t n, const struct ring_poly *poly,
                                                             struct ring_poly *inverse, bool mod3) {
    struct planes f[WORDS] = {{0}}, g[WORDS] = {{0}}, v[WORDS] = {{0}}, w[WORDS] = {{1, 0}};
    const size_t words = (n + 31) / 32, degree = n - 1;
    for (size_t i = 0; i < n; i++)
        f[i / 32].nonzero |= 1u << i % 32;
    for (size_t i = 0; i < degree; i++) {  // reversed, and mod Phi
        const uint16_t difference = (uint16_t)(poly->at[degree - 1 - i] - poly->at[degree] + 6);
        const uint32_t digit = mod3 ? ring_mod3(difference) : difference & 1u;
        g[i / 32].nonzero |= ((digit | digit >> 1) & 1) << i % 32;
        g[i / 32].negative |= digit >> 1 << i % 32;
    }

    uint32_t delta = 1;
    for (size_t step = 0; step < 2 * degree - 1; step++) {
        const struct planes factor = {secret_opaque(0u - (g[0].nonzero & 1)),
                                      secret_opaque(((f[0].negative ^ g[0].negative) & 1) - 1)};
        const uint32_t swaps = secret_opaque(factor.nonzero & (0u - ((0u - delta) >> 31)));
        delta = (delta ^ swaps) - swaps + 1;
        struct planes below = {0}, above = {0};
        for (size_t i = 0; i < words; i++) {
            const struct planes unshifted = v[i];
            v[i] = window(unshifted, below, 31);
            below = unshifted;
            swap_if(swaps, &v[i], &w[i], mod3);
            w[i] = add_multiple(w[i], factor, v[i], mod3);
        }
        for (size_t i = words; i--;) {
            swap_if(swaps, &f[i], &g[i], mod3);
            const struct planes unshifted = add_multiple(g[i], factor, f[i], mod3);
            g[i] = window(above, unshifted, 1);
            above = unshifted;
        }
    }

    for (size_t i = 0; i < degree; i++) {
        const uint32_t nonzero = v[i / 32].nonzero >> i % 32 & 1;
        const uint32_t negative = mod3 ? (v[i / 32].negative >> i % 32 ^ f[0].negative) & nonzero : 0;
        inverse->at[degree - 1 - i] = (uint16_t)(nonzero - 2 * negative);
    }
    inverse->at[degree] = 0;
}

void ring_invert_mod3(size_t n, const struct ring_poly *ternary, struct ring_poly *inverse) {
    invert_mod(n, ternary, inverse, true);
}

// Adding Phi changes nothing mod Phi, and as n is odd, it changes the sum's parity.
static void make_sum_odd(size_t n, const struct ring_poly *poly, struct ring_poly *odd) {
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += poly->at[i];
    for (size_t i = 0; i < n; i++)
        odd->at[i] = (uint16_t)(poly->at[i] + (~sum & 1));
}

// The signed number in `bits` of each coefficient, from bit `lowest`.
static void cut_out(size_t n, struct ring_poly *poly, unsigned lowest, unsigned bits) {
    const uint32_t half = 1u << (bits - 1);
    for (size_t i = 0; i < n; i++)
        poly->at[i] = (uint16_t)((((uint32_t)(poly->at[i] >> lowest) + half) & (2 * half - 1)) - half);
}

enum status ring_invert(const struct ring *ring, const struct ring_poly *poly, unsigned bits,
                        struct ring_poly *inverse) {
    const size_t n = ring->n;
    struct ring_poly odd, error, correction;
    make_sum_odd(n, poly, &odd);
    invert_mod(n, &odd, inverse, false);
    make_sum_odd(n, inverse, inverse);
    for (unsigned known = 1; known < bits; known *= 2) {
        const unsigned more = bits - known < known ? bits - known : known;
        cut_out(n, inverse, 0, known);
        enum status status = ring_multiply_wide(ring, &odd, inverse, known, &error);
        if (status != STATUS_OK)
            return status;
        cut_out(n, &error, known, more);  // below those bits the product is 1
        if ((status = ring_multiply_wide(ring, inverse, &error, more, &correction)) != STATUS_OK)
            return status;
        for (size_t i = 0; i < n; i++)
            inverse->at[i] = (uint16_t)(inverse->at[i] - (correction.at[i] << known));
    }
    return STATUS_OK;
}
