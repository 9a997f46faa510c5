// The Fujisaki-Okamoto transform with implicit rejection, which makes a KEM of the encryption.
// A private key is s, the public key, its hash, and the secret z that answers a bad ciphertext.
#pragma once

#include "../kem/api.h"

const char *lattice_check(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes);
const char *lattice_prepare(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes,
                            void *prepared);
kem_step lattice_generate_keys, lattice_encapsulate, lattice_decapsulate;
