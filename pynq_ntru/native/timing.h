// Times single calls, for the study. The instruction counter runs this same code.
#pragma once

#include "batch.h"

// Runs each message of the batch as a call of its own, and leaves `count` durations in
// `nanoseconds`. ENGINE_STOCK is bare ntru_encrypt or ntru_decrypt here, with none of our copies
// or checks around it, so the ciphertexts must be ones that this process made.
enum status time_calls(const struct batch *batch, bool decrypt, uint64_t *nanoseconds);
