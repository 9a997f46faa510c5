// A public key, or a key pair, in the forms that libntru and the fabric take.
#pragma once

#include <string.h>

#include "ring.h"

struct ntru_key {
    const struct ntru_params *params;
    bool has_private;
    uint8_t fingerprint[NTRU_FINGERPRINT_BYTES];  // tells whether the fabric holds this key already
    uint8_t prefix[MAX_SALT_BYTES];               // the start of the packed h
    struct polynomial h;
    struct terms t;  // the private key is 1 + 3t
    union ntru_key_pair stock;
};

static inline bool link_holds(const struct ntru_link *link, const struct ntru_key *key) {
    return link->resets == link->fabric->resets
        && memcmp(link->fingerprint, key->fingerprint, NTRU_FINGERPRINT_BYTES) == 0;
}

static inline void link_remember(struct ntru_link *link, const struct ntru_key *key,
                                 bool with_private) {
    memcpy(link->fingerprint, key->fingerprint, NTRU_FINGERPRINT_BYTES);
    link->holds_private_key = with_private;
    link->resets = link->fabric->resets;
}

static inline void link_forget(struct ntru_link *link) {
    memset(link->fingerprint, 0, NTRU_FINGERPRINT_BYTES);
}
