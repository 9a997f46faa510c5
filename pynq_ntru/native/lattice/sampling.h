// Polynomials from seeds. Each function returns false if the hash library fails.
#pragma once

#include "params.h"

// The transformed matrix A, or its transpose. Its seed is public, and the time taken shows it.
bool lattice_sample_matrix(const struct lattice_params *params, const uint8_t *seed,
                           bool transposed, uint16_t *matrix);

// `count` polynomials of centred binomial noise, within eta of q, with counters from `first`.
bool lattice_sample_noise(const struct lattice_params *params, unsigned eta, const uint8_t *seed,
                          unsigned first, unsigned count, uint16_t *noise);
