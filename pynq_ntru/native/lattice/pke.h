// The encryption inside all four schemes: K-PKE of FIPS 203, section 5. NewHope is its case k = 1.
#pragma once

#include "params.h"

// A key, unpacked. All its polynomials are transformed.
struct lattice_key {
    uint16_t matrix[LATTICE_MAX_MATRIX];  // A transposed, and t as one more row
    uint16_t s[LATTICE_MAX_VECTOR];       // of a private key
    uint8_t public_hash[LATTICE_SEED_BYTES];
};

// Whether each coefficient of a packed vector is below q. Any bytes are a compressed one.
bool lattice_is_reduced(const struct lattice_params *params, unsigned bits, const uint8_t *bytes);

// False if the hash library fails.
bool lattice_unpack_public(const struct lattice_params *params, const uint8_t *bytes,
                           struct lattice_key *key);
void lattice_unpack_secret(const struct lattice_params *params, const uint8_t *bytes,
                           struct lattice_key *key);

// From the seeds of the matrix and of the noise, one after the other.
enum status lattice_generate(const struct kem_job *job, const uint8_t *seeds, uint8_t *public_key,
                             uint8_t *secret);

enum status lattice_encrypt(const struct kem_job *job, const uint8_t *message, const uint8_t *coins,
                            uint8_t *ciphertext);

// In two halves, so that the caller can hash while the fabric works.
struct lattice_decryption {
    uint16_t s_times_u[LATTICE_MAX_N], minus_v[LATTICE_MAX_N];
    struct ntt_program program;
    uint8_t message[LATTICE_SEED_BYTES];
};

void lattice_decrypt_start(const struct kem_job *job, const uint8_t *ciphertext,
                           struct lattice_decryption *decryption);
enum status lattice_decrypt_finish(const struct kem_job *job, struct lattice_decryption *decryption);
