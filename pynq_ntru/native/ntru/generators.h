// SVES's two hash-driven generators, with libntru's counters and bit orders. Both make all of the
// parameter set's minimum number of hash calls even when fewer would do, since a count that varied
// with the data is what timing attacks on NTRUEncrypt measure.
#pragma once

#include <stdbool.h>

#include "ring.h"

// The blinding polynomial r: d indices of -1, then d of +1.
void ntru_generate_blinding(const struct ntru_params *params, const uint8_t *seed, size_t length,
                            struct terms *r);

// The mask for R = r * h, as N trits and up to 7 more bytes. Returns false if the hash calls gave
// too few usable bytes, which has a probability below 2^-222.
bool ntru_generate_mask(const struct ntru_params *params, const struct polynomial *blinded,
                        uint8_t *trits);
