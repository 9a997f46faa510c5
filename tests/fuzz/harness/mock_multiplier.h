// The multiplier's packets, answered in software. A malformed request fails the run.
#pragma once

#include <stdbool.h>

#include "ntru/ring.h"

struct mock_multiplier {
    uint16_t operands[2][MAX_N];
    size_t n[2];  // zero for an empty slot
};

// The schoolbook product, which shares nothing with libntru's or the fabric's.
void convolve(unsigned bits, const uint16_t *big, size_t n, const uint16_t *terms, size_t weight,
              uint16_t *product);

// Returns the words of the response. The last has a refusal, or zero, in its low byte.
size_t multiplier_respond(struct mock_multiplier *multiplier, const uint64_t *request, size_t words,
                          uint64_t *response);
