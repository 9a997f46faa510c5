// NTRUEncrypt's SVES on the processor, byte for byte as libntru does it, around a multiplier that
// is the fabric's or, if `fabric` is NULL, libntru's.
#pragma once

#include "fabric.h"

// Leaves in `salt` the random value of the attempt that succeeded.
enum status scheme_encrypt(struct fabric *fabric, const struct key *key,
                           const struct caller *caller, const uint8_t *message, size_t length,
                           uint8_t *salt, uint8_t *ciphertext);

// Runs every step whichever check fails, and writes no plaintext unless all pass.
enum status scheme_decrypt(struct fabric *fabric, const struct key *key, const uint8_t *ciphertext,
                           uint8_t *message, uint8_t *length);
