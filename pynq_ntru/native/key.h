// A public key, or a key pair, in the forms that libntru and the fabric take.
#pragma once

#include <stdbool.h>

#include "ring.h"
#include "status.h"

#define FINGERPRINT_BYTES 20

struct key {
    const struct ntru_params *params;
    bool has_private;
    uint8_t fingerprint[FINGERPRINT_BYTES];  // tells whether the fabric holds this key already
    uint8_t prefix[MAX_SALT_BYTES];          // the start of the packed h, which every seed ends in
    struct polynomial h;
    struct terms t;  // the private key is 1 + 3t
    union ntru_key_pair stock;
};

// Takes validated exports; `private_key` may be NULL. Returns NULL if memory runs out.
struct key *key_import(const struct ntru_params *params, const uint8_t *public_key,
                       const uint8_t *private_key);

// Zeroes the key and frees it.
void key_free(struct key *key);

// Writes both of libntru's exports. A NULL seed draws on the kernel, any other on CTR_DRBG.
enum status key_generate(const struct ntru_params *params, const uint8_t *seed,
                         uint16_t seed_length, uint8_t *public_key, uint8_t *private_key);
