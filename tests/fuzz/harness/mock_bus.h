// An overlay's registers and DMA engine in software, which can be told to lie.
#pragma once

#include "ntru/key.h"

enum conduct {
    HONEST,
    LYING_REGISTERS,  // reads give anything, but every response is right
    LYING_RESPONSES,  // packets come back changed, of another length, or not at all
    STUCK,            // busy for ever
};

// The two buffers are on the heap and have exactly `buffer_words`, for the sanitizer to guard.
struct fabric *mock_new(bool has_dma, bool has_sves, size_t buffer_words);
// Makes it an sves-array. Its cached buffers see memory only when they are synced.
void mock_add_caches(struct fabric *fabric, size_t words);
bool mock_caches_are_blank(const struct fabric *fabric);
void mock_free(struct fabric *fabric);

// How to act in the next call, which is made with `key`.
void mock_behave(struct fabric *fabric, enum conduct conduct, const struct ntru_key *key);

// As if someone had written to the control register between two calls.
void mock_reset(struct fabric *fabric);
