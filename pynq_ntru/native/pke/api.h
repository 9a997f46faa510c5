// ntru-pke, as submitted to the first round of NIST's process.
#pragma once

#include "../kem/api.h"

#define PKE_MAX_CIPHERTEXT_BYTES 1023
#define PKE_MAX_MESSAGE_BYTES 71

struct pke_params {
    const char *name;
    size_t n;
    uint8_t id;  // the first byte of its keys and ciphertexts
    size_t public_bytes, pair_bytes, message_bytes;  // a ciphertext is as long as a public key
};

// NULL past the last.
const struct pke_params *pke_set(size_t index);

struct pke_key;

// As kem_key_import. `bytes` are a public key, or a pair, which ends in one.
struct pke_key *pke_key_import(const struct pke_params *params, bool is_pair, const uint8_t *bytes,
                               const char **problem);
void pke_key_free(struct pke_key *key);  // and zero it

enum status pke_generate(const struct pke_params *params, const struct caller *caller, uint8_t *pair);

struct pke_call {
    struct kem_link *link;  // NULL in software
    const struct caller *caller;
    bool takes_turn;  // or else the caller has it
    bool verify;      // software repeats what the fabric did, as it does if that is overclocked
};

// Each returns how many bytes it has made, or else minus a status.
int pke_encrypt(const struct pke_call *call, const struct pke_key *key, const uint8_t *message,
                size_t length, uint8_t *ciphertext);
int pke_decrypt(const struct pke_call *call, const struct pke_key *pair, const uint8_t *ciphertext,
                size_t length, uint8_t *message);

// The same as python_direct_function has them, with kem_single_caller.
int pke_encrypt_one(void *link, const void *key, const uint8_t *message, size_t length,
                    uint8_t *ciphertext);
int pke_decrypt_one(void *link, const void *pair, const uint8_t *ciphertext, size_t length,
                    uint8_t *message);
