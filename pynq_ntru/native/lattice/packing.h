// Coefficients as bytes: `bits` for each, lowest first. A `count` is a multiple of 32.
#pragma once

#include "ring.h"

// Whole coefficients take as many bits as q: 12, 13 or 14.
void lattice_pack(unsigned bits, const uint16_t *coefficients, size_t count, uint8_t *bytes);

// Reduces them mod q, and returns whether all were below it.
bool lattice_unpack(const struct lattice_ring *ring, unsigned bits, const uint8_t *bytes,
                    size_t count, uint16_t *coefficients);

// Compress_d of FIPS 203, for d = 1, 3, 4, 5, 10 or 11, of each sum. An addend is below 2 q.
void lattice_compress_sums(const struct lattice_ring *ring, unsigned bits,
                           const uint16_t *coefficients, const uint16_t *addends, size_t count,
                           uint8_t *bytes);

// Decompress_d, for the same d but 1, or q less that if `negated`.
void lattice_decompress(const struct lattice_ring *ring, unsigned bits, const uint8_t *bytes,
                        size_t count, bool negated, uint16_t *coefficients);
