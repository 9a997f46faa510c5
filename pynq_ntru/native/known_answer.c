#include "known_answer.h"

#include <string.h>

#include "batch.h"

static bool draw_zeros(void *context, uint8_t *out, size_t length) {
    (void)context;
    memset(out, 0, length);
    return true;
}

enum status encrypt_zeros(const struct key *key, size_t length, uint8_t *ciphertext) {
    struct batch batch = {
        .engine = ENGINE_SOFTWARE,
        .key = key,
        .caller = {.random = draw_zeros},
        .verify = true,
        .count = 1,
        .messages = (uint8_t[MAX_MESSAGE_BYTES]){0},
        .lengths = (uint8_t[]){(uint8_t)length},
        .ciphertexts = ciphertext,
    };
    return batch_encrypt(&batch);
}
