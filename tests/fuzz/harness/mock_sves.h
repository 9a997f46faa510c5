// The sves engine's packets, answered by libntru. A malformed request fails the run.
#pragma once

#include "ntru/array_packets.h"
#include "ntru/key.h"

struct mock_sves {
    const struct ntru_key *expected;  // what a key packet must hold
    struct ntru_key key;
    bool holds_public, holds_private;
};

bool is_for_sves(const uint64_t *request);
bool is_bundle(const uint64_t *request);

// Returns the words of the response. The last has a refusal, or zero, in its low byte.
size_t sves_respond(struct mock_sves *engine, const uint64_t *request, size_t words,
                    uint64_t *response);

// The same for a bundle, whose jobs are answered one after another.
size_t bundle_respond(struct mock_sves *engine, const uint64_t *request, size_t words,
                      uint64_t *response);

// Gives a changed response the check word that agrees with it, and with its request's tag.
void sves_seal(const uint64_t *request, uint64_t *response, size_t words);
