// SVES's conversions between bytes, trits and coefficients. Bits go least significant first.
// Trits are 0, 1 and 2. None of these branches on its data, or indexes memory by it.
#pragma once

#include <stdbool.h>

#include "ring.h"

// Sixteen trits make three bytes, and both are handled in whole groups: leave room for one more.
#define TRIT_ROOM (MAX_N + 16)
#define PADDED_MESSAGE_ROOM (TRIT_ROOM / 16 * 3)

void ntru_pack_coefficients(const struct polynomial *polynomial, size_t n, uint8_t *out);
void ntru_unpack_coefficients(const uint8_t *packed, size_t n, struct polynomial *polynomial);

// Whether the bits past the last coefficient are zero. libntru ignores them.
bool ntru_has_clean_tail(const uint8_t *packed, size_t n);

// Packs the coefficients mod 4, and returns the number of bytes.
size_t ntru_pack_mod4(const struct polynomial *polynomial, size_t n, uint8_t *out);

// Three bits make two trits.
void ntru_bytes_to_trits(const uint8_t *bytes, size_t n, uint8_t *trits);

// Returns false if a pair is (2, 2), which no three bits make. Zeroes the trits past `n`.
bool ntru_trits_to_bytes(uint8_t *trits, size_t n, uint8_t *bytes);
