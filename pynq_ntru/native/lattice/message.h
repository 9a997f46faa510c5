// A message of 256 bits, as coefficients near 0 or q / 2.
#pragma once

#include "params.h"

void lattice_add_message(const struct lattice_params *params, const uint8_t *message,
                         uint16_t *noise);

// From the sum of two polynomials.
void lattice_read_message(const struct lattice_params *params, const uint16_t *product,
                          const uint16_t *minus_v, uint8_t *message);
