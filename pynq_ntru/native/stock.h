// libntru's own ntru_encrypt and ntru_decrypt.
#pragma once

#include "caller.h"
#include "key.h"

enum status stock_encrypt(const struct key *key, const struct caller *caller,
                          const uint8_t *message, size_t length, uint8_t *ciphertext);

// Also refuses the two kinds of altered ciphertext that libntru accepts.
enum status stock_decrypt(const struct key *key, const uint8_t *ciphertext, uint8_t *message,
                          uint8_t *length);

// Whether libntru makes this very ciphertext from this message and salt, at the first attempt.
bool stock_confirms_encryption(const struct key *key, const uint8_t *message, size_t length,
                               const uint8_t *salt, const uint8_t *ciphertext);

// Whether libntru decrypts the ciphertext to this message, or refuses it if `message` is NULL.
bool stock_confirms_decryption(const struct key *key, const uint8_t *ciphertext,
                               const uint8_t *message, size_t length);
