// The sves engine's packets, answered by libntru. A malformed request fails the run.
#pragma once

#include "ntru/key.h"

struct mock_sves {
    const struct ntru_key *expected;  // what a key packet must hold
    struct ntru_key key;
    bool holds_public, holds_private;
};

bool is_for_sves(const uint64_t *request);

// Returns the words of the response. The last has a refusal, or zero, in its low byte.
size_t sves_respond(struct mock_sves *engine, const uint64_t *request, size_t words,
                    uint64_t *response);

// Gives a changed response the check word that agrees with it.
void sves_seal(uint64_t *response, size_t words);
