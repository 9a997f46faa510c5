// The calls that Python makes: a whole batch, or one multiplication, in one call.
#pragma once

#include "../core/api.h"
#include "../python/api.h"
#include "libntru.h"

// The weight check fails at most one attempt in six, so only a broken source gets this far.
#define NTRU_MAX_ATTEMPTS 100
#define NTRU_FINGERPRINT_BYTES 20

// ---- Parameter sets

// Whether every array and every formula here has room for the set. No key is made for another.
bool ntru_params_fit(const struct ntru_params *params);

static inline size_t ntru_max_message_bytes(const struct ntru_params *params) {
    return params->n / 2u * 3 / 8 - 1 - params->db / 8u;
}

static inline size_t ntru_ciphertext_bytes(const struct ntru_params *params) {
    return ((size_t)params->n * LIBNTRU_COEFFICIENT_BITS + 7) / 8;
}

// How long the sves engine makes every decryption wait for its mask and its indices: the fewest
// cycles that are overrun with probability below 2^-40, at any message length. Where libntru itself
// runs out of index bits, an overrun is allowed. Zero if the set is too large to work it out for.
unsigned ntru_sves_schedule(const struct ntru_params *params);

// ---- Keys

struct ntru_key;

// Takes validated exports; `private_key` may be NULL. Returns NULL if the set does not fit, or if
// memory runs out.
struct ntru_key *ntru_key_import(const struct ntru_params *params, const uint8_t *public_key,
                                 const uint8_t *private_key);

// Zeroes the key and frees it.
void ntru_key_free(struct ntru_key *key);

// Whether (1 + 3t) * h = 3g, for some g of the set's weight.
bool ntru_key_halves_match(const struct ntru_key *pair);

// Writes both of libntru's exports. A NULL seed draws on the kernel, any other on CTR_DRBG.
enum status ntru_key_generate(const struct ntru_params *params, const uint8_t *seed,
                              uint16_t seed_length, uint8_t *public_key, uint8_t *private_key);

// ---- Batches

enum ntru_engine {
    NTRU_ENGINE_STOCK,       // ntru_encrypt and ntru_decrypt
    NTRU_ENGINE_SOFTWARE,    // our SVES around libntru's multiplier
    NTRU_ENGINE_MULTIPLIER,  // our SVES around the fabric's multiplier
    NTRU_ENGINE_SVES,        // all of the scheme in the fabric
    NTRU_ENGINE_ARRAY,       // the same, in several engines that share a batch
};

// A fabric, and what we know to be in it. All but the first two start as zero.
struct ntru_link {
    struct fabric *fabric;
    enum ntru_engine engine;  // as much of the scheme as its design can take

    uint8_t fingerprint[NTRU_FINGERPRINT_BYTES];  // of the key that it was last given
    bool holds_private_key;
    uint64_t resets;  // the fabric's count at that time

    const struct ntru_params *scheduled_set;  // the last that a schedule was worked out for
    unsigned schedule;

    uint32_t last_tag;  // of a bundle
};

// Each message and each ciphertext lies where its pointer says. To decrypt, each message needs room
// for the longest.
struct ntru_batch {
    enum ntru_engine engine;
    struct ntru_link *link;  // NULL for the two engines in software
    const struct ntru_key *key;
    struct caller caller;
    bool takes_turn;  // or else whoever calls has it
    bool verify;      // compare every result with libntru's
    size_t count;
    uint8_t *const *messages, *const *ciphertexts;
    uint8_t *lengths;  // of the messages
    uint8_t *refused;  // if not NULL, a refused ciphertext is marked here and ends nothing
    size_t done;       // on return, how many were dealt with before the first failure

    // If not NULL, the first `count` ciphertexts have no memory until this has given it to them.
    // sves-array asks for each bundle's while the fabric works on the next.
    bool (*make_ciphertexts)(void *maker, size_t count);
    void *maker;
};

static inline bool ntru_batch_has_room(const struct ntru_batch *batch, size_t ciphertexts) {
    return !batch->make_ciphertexts || batch->make_ciphertexts(batch->maker, ciphertexts);
}

// Marks ciphertext number `done` as refused, if the batch goes on past such.
static inline bool ntru_batch_skips(struct ntru_batch *batch) {
    if (batch->refused) {
        batch->refused[batch->done] = true;
        batch->lengths[batch->done] = 0;
    }
    return batch->refused;
}

enum status ntru_batch_encrypt(struct ntru_batch *batch);
enum status ntru_batch_decrypt(struct ntru_batch *batch);

// ---- Single calls, which spare Python the filling of a batch

// Whom these ask whether to go on waiting. Their random bytes are the kernel's.
extern struct caller ntru_single_caller;

// Each takes the turn. STATUS_TOO_LARGE is for a `length` that the set does not take. They are
// given a `struct ntru_link`, or NULL for stock libntru, and a `struct ntru_key`.
python_direct_function ntru_encrypt_one, ntru_decrypt_one;

// ---- Multiplication

// The product mod 2^modulus_bits. `big` and `product` have `n` coefficients below that modulus;
// `terms` has `weight` signed indices.
enum status ntru_multiply(struct fabric *fabric, const struct caller *caller, unsigned modulus_bits,
                          const uint16_t *big, size_t n, const uint16_t *terms, unsigned weight,
                          uint16_t *product);

// ---- Checking and timing

// Encrypts `length` zeros with a salt of zeros, by every libntru function that we rely on.
enum status ntru_encrypt_zeros(const struct ntru_key *key, size_t length, uint8_t *ciphertext);

// Runs each message of the batch as a call of its own, and leaves `count` durations in
// `nanoseconds`. The stock engine is bare ntru_encrypt or ntru_decrypt here, with none of our
// copies or checks around it, so the ciphertexts must be ones that this process made.
// The instruction counter runs this same code.
enum status ntru_time_calls(const struct ntru_batch *batch, bool decrypt, uint64_t *nanoseconds);
