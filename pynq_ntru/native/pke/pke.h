// What this folder's files share. The private key is F, where f = 1 + 3F, and h = g/f.
#pragma once

#include "../ring/ring.h"
#include "api.h"

#define Q_BITS 11
#define Q_MASK ((1u << Q_BITS) - 1)
#define DIGEST_BYTES 64

// F, g and r have at least D + 1 ones and D minus ones, and up to five more of each.
#define D 115
#define MAX_WEIGHT (2 * D + 11)

// A padded message is its bits, zeros, its length in 8 bits, and random trits.
#define SALT_TRITS 167
#define SALT_D 56
#define LENGTH_AT(n) ((n) - SALT_TRITS - 8)

struct pke_key {
    const struct pke_params *params;
    uint8_t digest[DIGEST_BYTES];  // of h
    struct ring_poly triple_h;
    struct ring_ternary secret;  // F
};

// ---- encoding.c

void pke_pack(const struct pke_params *params, const struct ring_poly *poly, uint8_t *bytes);
// False if the id is another's, or an unused bit is set.
bool pke_unpack(const struct pke_params *params, const uint8_t *bytes, struct ring_poly *poly);
void pke_pack_trits(size_t n, const struct ring_poly *ternary, uint8_t *bytes);
void pke_unpack_trits(size_t n, const uint8_t *bytes, struct ring_poly *ternary);

// ---- sampling.c. The scheme draws by rejection, so the time taken depends on what is drawn.

bool pke_hash(size_t n, const struct ring_poly *poly, uint8_t *digest);
enum status pke_sample_randomly(const struct caller *caller, size_t n, unsigned d,
                                struct ring_ternary *ternary);

// r follows from the padded message and the key. It always has MAX_WEIGHT terms.
enum status pke_derive_blinding(const struct pke_key *key, const struct ring_poly *m,
                                struct ring_ternary *r);

// Adds `sign` times the mask that t gives to m, mod 3.
enum status pke_mask(size_t n, const struct ring_poly *t, int sign, struct ring_poly *m);

// ---- scheme.c

enum status pke_pad(const struct pke_params *params, const struct caller *caller,
                    const uint8_t *message, size_t length, struct ring_poly *m);

// Each gives `length` bytes, for a padded message or for a ciphertext's polynomial.
typedef enum status pke_step(const struct ring *ring, const struct pke_key *key,
                             const struct ring_poly *given, uint8_t *made, size_t *length);
pke_step pke_seal, pke_open;
