// How long the sves engine makes every decryption wait for its mask and its indices.
#pragma once

#include "ring.h"

// Draws of this or more would make some indices likelier than others, and are dropped.
static inline unsigned draw_limit(const struct ntru_params *params) {
    return (1u << params->c) / params->n * params->n;
}

// The fewest cycles that are overrun with probability below 2^-40, at any message length.
// Where libntru itself runs out of index bits, an overrun is allowed.
unsigned sves_schedule(const struct ntru_params *params);
