// Kyber of rounds 1 and 2, NewHope and ML-KEM.
#pragma once

#include "../kem/api.h"

const struct kem_scheme *lattice_scheme(size_t index);  // NULL past the last
