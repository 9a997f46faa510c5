// The encryption by which a freshly loaded libntru is checked.
#pragma once

#include "key.h"

// Encrypts `length` zeros with a salt of zeros, by every libntru function that we rely on.
enum status encrypt_zeros(const struct key *key, size_t length, uint8_t *ciphertext);
