// The calls that Python makes: a whole batch, or one multiplication, in one call.
#pragma once

#include "fabric.h"

enum engine {
    ENGINE_STOCK,     // ntru_encrypt and ntru_decrypt
    ENGINE_SOFTWARE,  // our SVES around libntru's multiplier: what the fabric's gain is beyond
    ENGINE_FABRIC,
};

// Messages lie end to end, and so do ciphertexts. To decrypt, `messages` needs room for `count`
// of the longest.
struct batch {
    enum engine engine;
    struct fabric *fabric;  // for ENGINE_FABRIC, and otherwise NULL
    const struct key *key;
    struct caller caller;
    bool verify;  // compare every result with libntru's
    size_t count;
    uint8_t *messages, *lengths, *ciphertexts;
    size_t done;  // on return, how many succeeded before the first failure
};

enum status batch_encrypt(struct batch *batch);
enum status batch_decrypt(struct batch *batch);

// `big` and `product` have `n` coefficients; `terms` has `weight` signed indices.
enum status batch_multiply(struct fabric *fabric, const struct caller *caller, const uint16_t *big,
                           size_t n, const uint16_t *terms, unsigned weight, uint16_t *product);
