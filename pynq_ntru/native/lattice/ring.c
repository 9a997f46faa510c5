// The only file here that divides. It sees nothing but the rings' constants.
#include "ring.h"

struct lattice_ring lattice_ring_3329, lattice_ring_7681, lattice_ring_12289_512,
    lattice_ring_12289_1024;

static uint32_t divided_up(uint64_t numerator, uint32_t q) {
    return (uint32_t)((numerator + q - 1) / q);
}

static uint32_t factor_of(uint32_t w, uint32_t q) { return divided_up((uint64_t)w << 32, q); }

static void describe(struct lattice_ring *ring, unsigned n, uint32_t q, uint32_t root) {
    ring->n = n;
    ring->q = q;
    ring->has_pairs = (q - 1) % (2 * n) != 0;
    const unsigned points = n >> ring->has_pairs;
    ring->one = factor_of(1, q);
    ring->scale = factor_of(q - (q - 1) / points, q);  // 1 / points
    ring->reciprocal = divided_up((uint64_t)1 << LATTICE_RECIPROCAL_BITS, q);

    for (unsigned i = 1; i < n; i++)
        ring->reversed[i] = (uint16_t)(ring->reversed[i / 2] / 2 + i % 2 * (n / 2));
    for (uint32_t i = 0, power = 1; i < points; i++, power = power * root % q)
        ring->twiddles[ring->reversed[i] >> ring->has_pairs] = factor_of(power, q);
    // Two neighbouring pairs lie mod x^2 - w and x^2 + w, where w is their last butterfly's.
    for (unsigned pair = 0; pair < n - points; pair++) {
        const uint32_t w = times(1, ring->twiddles[(points + pair) / 2], q);
        ring->twiddles[points + pair] = factor_of(pair % 2 ? q - w : w, q);
    }
}

// The roots are those of the schemes' specifications, whose keys hold transformed polynomials.
__attribute__((constructor)) static void describe_rings(void) {
    describe(&lattice_ring_3329, 256, 3329, 17);
    describe(&lattice_ring_7681, 256, 7681, 62);
    describe(&lattice_ring_12289_512, 512, 12289, 10968);
    describe(&lattice_ring_12289_1024, 1024, 12289, 7);
}
