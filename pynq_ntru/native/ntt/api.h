// What NttOverlay's own methods run. The KEMs write their programs with program.h.
#pragma once

#include "../core/api.h"

// A computation is those of these steps that it names, in this order.
enum ntt_step { NTT_STEP_FORWARD = 1, NTT_STEP_MULTIPLY = 2, NTT_STEP_INVERSE = 4 };

// A whole call of one exchange, for any of the engine's n with any of its q. Coefficients are below
// q. `b` is read only by a product.
enum status ntt_compute(struct fabric *fabric, const struct caller *caller, unsigned steps,
                        unsigned n, unsigned q, const uint16_t *a, const uint16_t *b,
                        uint16_t *result);
