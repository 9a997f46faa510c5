// What all key encapsulation mechanisms share. A scheme fills in a kem_scheme, and is spared random
// bytes, turns, batches, the check against software and the erasing of its stack.
#pragma once

#include "../core/api.h"

#define KEM_SECRET_BYTES 32
#define KEM_MAX_COIN_BYTES 4096  // that one operation draws
#define KEM_MAX_RESULT_BYTES 4096

//                   input        result
enum kem_operation {
    KEM_GENERATE,     // coins        the private key; then the public key, unless that holds it
    KEM_ENCAPSULATE,  // coins        the ciphertext, then the secret
    KEM_DECAPSULATE,  // ciphertext   the secret
    KEM_OPERATIONS
};

// The engines that can serve a scheme, as bits.
enum kem_engine { KEM_ENGINE_TERNARY = 1, KEM_ENGINE_NTT = 2, KEM_ENGINE_MLKEM = 4 };

struct kem_scheme;
struct kem_link;

struct kem_key {
    const struct kem_scheme *scheme;
    uint64_t serial;       // never 0, and no other key's
    const uint8_t *bytes;  // as the standard has them, at a multiple of 8, with zeros up to the next
    bool is_private;
    void *_Atomic prepared;  // what the scheme's `prepare` made of them; a step always finds it
};

// One operation, or a batch with one key. Inputs lie one after another, and so do results.
struct kem_job {
    const struct kem_scheme *scheme;
    enum kem_operation operation;
    const struct kem_key *key;  // none, the public key or the private key
    struct kem_link *link;      // NULL in software
    size_t count;
    const uint8_t *inputs;
    uint8_t *results;
};

// A loaded overlay. Its operations run between fabric_begin and fabric_end.
struct kem_link {
    struct fabric *fabric;
    unsigned engine;
    // An engine that runs whole operations takes the job itself, with the scheme's `variant`.
    enum status (*run)(const struct kem_job *job);
    // For the engine's C to note the serials of loaded keys. They are zeroed when it loses them.
    uint64_t held[2];
    uint64_t held_at_reset;
};

// Does one input of a job. Only the fabric and the hash library can make it fail.
typedef enum status kem_step(const struct kem_job *job, const uint8_t *input, uint8_t *result);

struct kem_scheme {
    const char *name;
    unsigned category;  // of security, as claimed to NIST
    unsigned engines;
    unsigned variant;    // for ML-KEM, k
    const void *params;  // the scheme's own
    size_t public_bytes, private_bytes, ciphertext_bytes;
    size_t public_at;          // in the result of KEM_GENERATE
    size_t generate_draws[2];  // the reference's reads of random bytes; the second may be 0
    size_t encapsulate_draw;
    bool has_seed;  // the coins of KEM_GENERATE are a standard form of the private key

    // Checks a key of the right length, and unpacks it once for all its uses. Returns NULL, or what
    // is wrong with it, in words that hold nothing of it.
    size_t prepared_bytes;
    const char *(*prepare)(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes,
                           void *prepared);
    // If given, an import runs only this, and `prepare` waits for the key's first step. An engine
    // that runs whole operations takes none.
    const char *(*check)(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes);
    // If given, it prepares the private key from a whole result of KEM_GENERATE, with less work.
    void (*prepare_generated)(const struct kem_scheme *scheme, const uint8_t *result,
                              void *prepared);
    kem_step *steps[KEM_OPERATIONS];
    size_t stack_bytes[KEM_OPERATIONS];  // that a step may use, and that are zeroed after it
    size_t software_stack_bytes;         // that it may use besides, in software
    size_t prepare_stack_bytes;
};

size_t kem_input_bytes(const struct kem_scheme *scheme, enum kem_operation operation);
size_t kem_result_bytes(const struct kem_scheme *scheme, enum kem_operation operation);

// The last is the private key, given as the whole result of KEM_GENERATE.
enum kem_key_form { KEM_PUBLIC, KEM_PRIVATE, KEM_GENERATED };

// NULL if the key is refused, and `problem` then says why, or is NULL too if memory ran out.
struct kem_key *kem_key_import(const struct kem_scheme *scheme, enum kem_key_form form,
                               const uint8_t *bytes, const char **problem);
enum status kem_key_prepare(const struct kem_key *key);  // unless that has been done
void kem_key_free(struct kem_key *key);                  // and zero it

// Fills the inputs of `count` operations that take coins.
enum status kem_draw(const struct kem_scheme *scheme, enum kem_operation operation,
                     const struct caller *caller, size_t count, uint8_t *coins);

// For a caller who has the fabric's turn. With `verify`, or on an overclocked fabric, software
// repeats the job. A failure leaves zeros for results.
enum status kem_run(const struct kem_job *job, const struct caller *caller, bool verify);

// Single calls, as python_direct_function has them. They take the turn and the kernel's random
// bytes, and give STATUS_TOO_LARGE, having done nothing, for what does not suit the scheme. Where
// the coins are a seed, they follow the keys.
extern struct caller kem_single_caller;
int kem_generate_one(void *link, const void *scheme, const uint8_t *, size_t, uint8_t *result);
int kem_encapsulate_one(void *link, const void *key, const uint8_t *, size_t, uint8_t *result);
int kem_decapsulate_one(void *link, const void *key, const uint8_t *ciphertext, size_t length,
                        uint8_t *secret);
