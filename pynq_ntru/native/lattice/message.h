// A message of 256 bits, as coefficients near 0 or q / 2.
#pragma once

#include "params.h"

void lattice_add_message(const struct lattice_params *params, const uint8_t *message,
                         uint16_t *noise);

// NewHope's, from the sum of two polynomials. Kyber's is that sum compressed to one bit.
void lattice_read_copies(const struct lattice_ring *ring, const uint16_t *product,
                         const uint16_t *minus_v, uint8_t *message);
