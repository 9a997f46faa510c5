// libntru's own ntru_encrypt and ntru_decrypt.
#pragma once

#include "key.h"

enum status ntru_stock_encrypt(const struct ntru_key *key, const struct caller *caller,
                               const uint8_t *message, size_t length, uint8_t *ciphertext);

// Also refuses the two kinds of altered ciphertext that libntru accepts.
enum status ntru_stock_decrypt(const struct ntru_key *key, const uint8_t *ciphertext,
                               uint8_t *message, uint8_t *length);

// Whether libntru makes this very ciphertext from this message and salt, at the first attempt.
bool ntru_stock_confirms_encryption(const struct ntru_key *key, const uint8_t *message,
                                    size_t length, const uint8_t *salt, const uint8_t *ciphertext);

// Whether libntru decrypts the ciphertext to this message, or refuses it if `message` is NULL.
bool ntru_stock_confirms_decryption(const struct ntru_key *key, const uint8_t *ciphertext,
                                    const uint8_t *message, size_t length);
