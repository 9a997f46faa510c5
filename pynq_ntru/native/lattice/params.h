// What tells one scheme, and one of its sets, from another. The names are those of FIPS 203.
#pragma once

#include "../hash/api.h"
#include "product.h"

#define LATTICE_SEED_BYTES 32  // and those of a message, a hash and a secret

enum lattice_family { KYBER_ROUND_1, KYBER_ROUND_2, NEWHOPE, ML_KEM };

struct lattice_params {
    enum lattice_family family;
    const struct lattice_ring *ring;
    unsigned k;
    unsigned eta1, eta2;  // the noise of s, e and y; and of e1 and e2
    // Bits for a coefficient. A t or a u as wide as s is whole and transformed, and no other is.
    unsigned s_bits, t_bits, u_bits, v_bits;
};

static inline unsigned vector_length(const struct lattice_params *params) {
    return params->k * params->ring->n;
}

static inline size_t vector_bytes(const struct lattice_params *params, unsigned bits) {
    return vector_length(params) / 8 * bits;
}
