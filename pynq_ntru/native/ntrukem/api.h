// NTRU-HPS and NTRU-HRSS, as submitted to the third round of NIST's process.
#pragma once

#include "../kem/api.h"

// NULL past the last.
const struct kem_scheme *ntrukem_scheme(size_t index);
