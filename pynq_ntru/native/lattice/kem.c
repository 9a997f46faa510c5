// ML-KEM is FIPS 203, algorithms 16 to 18. The older schemes also hash their random bytes before
// use, and the ciphertext into the secret.
#include "kem.h"

#include <string.h>

#include "../secret/secret.h"
#include "pke.h"

#define SEED LATTICE_SEED_BYTES
#define NO_HASH "OpenSSL failed to hash it"

static const struct {
    enum hash_kind h, g, secret;
} HASHES[] = {
    [KYBER_ROUND_1] = {HASH_SHA3_256, HASH_SHA3_512, HASH_SHA3_256},
    [KYBER_ROUND_2] = {HASH_SHA3_256, HASH_SHA3_512, HASH_SHAKE256},
    [NEWHOPE] = {HASH_SHAKE256, HASH_SHAKE256, HASH_SHAKE256},
    [ML_KEM] = {HASH_SHA3_256, HASH_SHA3_512, HASH_SHAKE256},
};

// NewHope has one function for all purposes, and tells them apart by a byte before the input.
enum purpose { FOR_SEEDS = 1, FOR_MESSAGE = 4, FOR_COINS = 8 };

// What G makes of a message. Only NewHope has the last, which ends its ciphertext.
struct derived {
    uint8_t key[SEED], coins[SEED], confirmation[SEED];
};

static bool hash_for(const struct lattice_params *params, enum purpose purpose, const uint8_t *input,
                     size_t input_bytes, void *digest, size_t length) {
    const enum hash_kind kind =
        purpose == FOR_MESSAGE ? HASHES[params->family].h : HASHES[params->family].g;
    const uint8_t prefix = (uint8_t)purpose;
    return params->family == NEWHOPE
        ? hash_digest(kind, &prefix, 1, input, input_bytes, digest, length)
        : hash_digest(kind, input, input_bytes, NULL, 0, digest, length);
}

static bool hash_h(const struct lattice_params *params, const uint8_t *input, size_t input_bytes,
                   uint8_t *digest) {
    return hash_digest(HASHES[params->family].h, input, input_bytes, NULL, 0, digest, SEED);
}

// J for ML-KEM, and the last step of the others.
static bool hash_secret(const struct lattice_params *params, const uint8_t *key,
                        const uint8_t *rest, size_t rest_bytes, uint8_t *secret) {
    return hash_digest(HASHES[params->family].secret, key, SEED, rest, rest_bytes, secret, SEED);
}

// In a private key its hash follows it.
static const uint8_t *public_part(const struct kem_scheme *scheme, bool is_private,
                                  const uint8_t *bytes) {
    if (!is_private)
        return bytes;
    SECRET_DISCLOSE(bytes + scheme->public_at, scheme->public_bytes + SEED);
    return bytes + scheme->public_at;
}

// The input checks of FIPS 203, sections 7.2 and 7.3. The older schemes' keys pass them too.
const char *lattice_check(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes) {
    const struct lattice_params *params = scheme->params;
    const uint8_t *public_key = public_part(scheme, is_private, bytes);
    uint8_t hash[SEED];
    if (is_private && !hash_h(params, public_key, scheme->public_bytes, hash))
        return NO_HASH;
    if (is_private && memcmp(hash, public_key + scheme->public_bytes, SEED) != 0)
        return "it fails the hash check: the hash in it is not that of the public key in it";
    if (!lattice_is_reduced(params, params->t_bits, public_key))
        return "it fails the modulus check: a public coefficient is not below q";
    if (is_private && !lattice_is_reduced(params, params->ring->bits, bytes))
        return "it fails the modulus check: a secret coefficient is not below q";
    return NULL;
}

const char *lattice_prepare(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes,
                            void *prepared) {
    const struct lattice_params *params = scheme->params;
    const uint8_t *public_key = public_part(scheme, is_private, bytes);
    struct lattice_key *key = prepared;
    if (is_private) {
        memcpy(key->public_hash, public_key + scheme->public_bytes, SEED);
        lattice_unpack_secret(params, bytes, key);
    } else if (!hash_h(params, public_key, scheme->public_bytes, key->public_hash)) {
        return NO_HASH;
    }
    return lattice_unpack_public(params, public_key, key) ? NULL : NO_HASH;
}

enum status lattice_generate_keys(const struct kem_job *job, const uint8_t *coins,
                                  uint8_t *private_key) {
    const struct kem_scheme *scheme = job->scheme;
    const struct lattice_params *params = scheme->params;
    uint8_t d_and_k[SEED + 1], seeds[2 * SEED];
    memcpy(d_and_k, coins, SEED);
    d_and_k[SEED] = (uint8_t)params->k;
    if (!hash_for(params, FOR_SEEDS, d_and_k, SEED + (params->family == ML_KEM), seeds, 2 * SEED))
        return STATUS_LIBRARY_FAILED;

    uint8_t *public_key = private_key + scheme->public_at, *hash = public_key + scheme->public_bytes;
    const enum status status = lattice_generate(job, seeds, public_key, private_key);
    if (status != STATUS_OK)
        return status;
    memcpy(hash + SEED, coins + SEED, SEED);
    return hash_h(params, public_key, scheme->public_bytes, hash) ? STATUS_OK
                                                                  : STATUS_LIBRARY_FAILED;
}

// Encrypts with coins that follow from the message and the key, so that it can be done again.
static enum status encrypt(const struct kem_job *job, const uint8_t *message,
                           struct derived *derived, uint8_t *ciphertext) {
    const struct lattice_params *params = job->scheme->params;
    const struct lattice_key *key = job->key->prepared;
    const size_t confirmed = params->family == NEWHOPE ? SEED : 0;
    uint8_t input[2 * SEED];
    memcpy(input, message, SEED);
    memcpy(input + SEED, key->public_hash, SEED);
    if (!hash_for(params, FOR_COINS, input, sizeof input, derived, 2 * SEED + confirmed))
        return STATUS_LIBRARY_FAILED;
    memcpy(ciphertext + job->scheme->ciphertext_bytes - confirmed, derived->confirmation, confirmed);
    return lattice_encrypt(job, message, derived->coins, ciphertext);
}

enum status lattice_encapsulate(const struct kem_job *job, const uint8_t *coins,
                                uint8_t *ciphertext) {
    const struct lattice_params *params = job->scheme->params;
    const size_t length = job->scheme->ciphertext_bytes;
    uint8_t message[SEED], digest[SEED], *secret = ciphertext + length;
    if (params->family == ML_KEM)
        memcpy(message, coins, SEED);
    else if (!hash_for(params, FOR_MESSAGE, coins, SEED, message, SEED))
        return STATUS_LIBRARY_FAILED;

    struct derived derived;
    const enum status status = encrypt(job, message, &derived, ciphertext);
    if (status != STATUS_OK)
        return status;
    if (params->family == ML_KEM)
        memcpy(secret, derived.key, SEED);
    else if (!hash_h(params, ciphertext, length, digest)
             || !hash_secret(params, derived.key, digest, SEED, secret))
        return STATUS_LIBRARY_FAILED;
    return STATUS_OK;
}

enum status lattice_decapsulate(const struct kem_job *job, const uint8_t *ciphertext,
                                uint8_t *secret) {
    const struct lattice_params *params = job->scheme->params;
    const bool is_ml_kem = params->family == ML_KEM;
    const size_t length = job->scheme->ciphertext_bytes;
    const uint8_t *z = job->key->bytes + job->scheme->private_bytes - SEED;
    uint8_t digest[SEED], again[length];
    struct lattice_decryption decryption;
    struct derived derived;

    lattice_decrypt_start(job, ciphertext, &decryption);
    if (!(is_ml_kem ? hash_secret(params, z, ciphertext, length, digest)
                    : hash_h(params, ciphertext, length, digest)))
        return STATUS_LIBRARY_FAILED;
    enum status status = lattice_decrypt_finish(job, &decryption);
    if (status != STATUS_OK || (status = encrypt(job, decryption.message, &derived, again)) != STATUS_OK)
        return status;

    const uint32_t is_false = secret_mask_if_nonzero(secret_difference(ciphertext, again, length));
    secret_copy_if(is_false, derived.key, is_ml_kem ? digest : z, SEED);
    if (is_ml_kem)
        memcpy(secret, derived.key, SEED);
    else if (!hash_secret(params, derived.key, digest, SEED, secret))
        return STATUS_LIBRARY_FAILED;
    return STATUS_OK;
}
