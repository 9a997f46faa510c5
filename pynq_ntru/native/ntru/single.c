// One message, as a batch of one.
#include "key.h"

_Static_assert(PYTHON_DIRECT_ROOM >= MAX_CIPHERTEXT_BYTES, "a ciphertext must fit");

struct caller ntru_single_caller;

static struct ntru_batch batch_of_one(struct ntru_link *link, const struct ntru_key *key,
                                      uint8_t *const *message, uint8_t *length,
                                      uint8_t *const *ciphertext) {
    return (struct ntru_batch){
        .engine = link ? link->engine : NTRU_ENGINE_STOCK,
        .link = link,
        .key = key,
        .caller = ntru_single_caller,
        .takes_turn = true,
        .count = 1,
        .messages = message,
        .lengths = length,
        .ciphertexts = ciphertext,
    };
}

int ntru_encrypt_one(void *link, const void *public_key, const uint8_t *message, size_t length,
                     uint8_t *ciphertext) {
    const struct ntru_key *key = public_key;
    if (length > ntru_max_message_bytes(key->params))
        return -STATUS_TOO_LARGE;
    uint8_t short_length = (uint8_t)length;
    uint8_t *from = (uint8_t *)message;
    struct ntru_batch batch = batch_of_one(link, key, &from, &short_length, &ciphertext);
    const enum status status = ntru_batch_encrypt(&batch);
    return status == STATUS_OK ? (int)ntru_ciphertext_bytes(key->params) : -(int)status;
}

int ntru_decrypt_one(void *link, const void *pair, const uint8_t *ciphertext, size_t length,
                     uint8_t *message) {
    const struct ntru_key *key = pair;
    if (length != ntru_ciphertext_bytes(key->params))
        return -STATUS_TOO_LARGE;
    uint8_t found = 0;
    uint8_t *from = (uint8_t *)ciphertext;
    struct ntru_batch batch = batch_of_one(link, key, &message, &found, &from);
    const enum status status = ntru_batch_decrypt(&batch);
    if (status == STATUS_OK)
        return found;
    explicit_bzero(message, MAX_MESSAGE_BYTES);
    return -(int)status;
}
