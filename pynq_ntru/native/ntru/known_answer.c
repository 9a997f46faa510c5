// The encryption by which a freshly loaded libntru is checked.
#include <endian.h>
#include <string.h>

#include "counter_hash.h"
#include "key.h"

static bool draw_zeros(void *context, uint8_t *out, size_t length) {
    (void)context;
    memset(out, 0, length);
    return true;
}

// Comes first, since index generation would never end on a hash that ignored its counter.
static bool hashes_agree(const struct ntru_params *params) {
    const uint8_t input[] = {0, 1, 2};
    uint32_t expected[MAX_DIGEST_WORDS], found[MAX_DIGEST_WORDS];
    struct counter_hash hash;
    params->hash(input, sizeof input, (uint8_t *)expected);
    ntru_counter_hash_begin(&hash, params, input, 1);
    ntru_counter_hash_digest(&hash, input[1], input[2], found);
    return be32toh(expected[0]) == found[0];
}

enum status ntru_encrypt_zeros(const struct ntru_key *key, size_t length, uint8_t *ciphertext) {
    if (!hashes_agree(key->params))
        return STATUS_LIBRARY_FAILED;
    struct ntru_batch batch = {
        .engine = NTRU_ENGINE_SOFTWARE,
        .key = key,
        .caller = {.random = draw_zeros},
        .verify = true,
        .count = 1,
        .messages = (uint8_t *[]){(uint8_t[MAX_MESSAGE_BYTES]){0}},
        .lengths = (uint8_t[]){(uint8_t)length},
        .ciphertexts = &ciphertext,
    };
    return ntru_batch_encrypt(&batch);
}
