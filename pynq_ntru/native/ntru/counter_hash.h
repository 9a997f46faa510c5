// Hash(seed || counter) for many counters, over libntru's compression functions.
// The blocks that lie wholly before the counter are hashed once, not once for each counter.
#pragma once

#include "ring.h"

#define MAX_DIGEST_WORDS 8

struct counter_hash {
    libntru_compress *compress;
    uint32_t state[MAX_DIGEST_WORDS];  // after the shared blocks
    uint32_t tail[32];                 // the rest, padded, with a counter of zero
    size_t tail_blocks, counter_offset;
};

void ntru_counter_hash_begin(struct counter_hash *hash, const struct ntru_params *params,
                             const uint8_t *seed, size_t length);

// `first` and `second` are the counter's bytes. The digest is left as big-endian words.
void ntru_counter_hash_digest(struct counter_hash *hash, uint8_t first, uint8_t second,
                              uint32_t digest[MAX_DIGEST_WORDS]);
