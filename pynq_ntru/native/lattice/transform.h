// The number-theoretic transform in software.
#pragma once

#include "ring.h"

// From [0, 2 q) to [0, q). The two may be the same polynomial.
void lattice_transform(const struct lattice_ring *ring, const uint16_t *polynomial,
                       uint16_t *transformed);

// From [0, 2 q) to [0, q). It works in `transformed`.
void lattice_transform_back(const struct lattice_ring *ring, uint32_t *transformed,
                            uint16_t *polynomial);
