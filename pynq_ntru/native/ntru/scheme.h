// NTRUEncrypt's SVES on the processor, byte for byte as libntru does it, around a multiplier that
// is the fabric's or, if `link` is NULL, libntru's.
#pragma once

#include "key.h"

// Leaves in `salt` the random value of the attempt that succeeded.
enum status ntru_scheme_encrypt(struct ntru_link *link, const struct ntru_key *key,
                                const struct caller *caller, const uint8_t *message, size_t length,
                                uint8_t *salt, uint8_t *ciphertext);

// Runs every step whichever check fails, and writes no plaintext unless all pass.
enum status ntru_scheme_decrypt(struct ntru_link *link, const struct ntru_key *key,
                                const uint8_t *ciphertext, uint8_t *message, uint8_t *length);
