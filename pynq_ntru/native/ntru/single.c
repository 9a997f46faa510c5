// One message, as a batch of one.
#include "key.h"

_Static_assert(NTRU_CIPHERTEXT_ROOM >= MAX_CIPHERTEXT_BYTES, "a ciphertext must fit");
_Static_assert(NTRU_MESSAGE_ROOM > UINT8_MAX, "a message's length is a byte");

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

int ntru_encrypt_one(struct ntru_link *link, const struct ntru_key *key, const char *message,
                     size_t length, char *ciphertext) {
    if (length > ntru_max_message_bytes(key->params))
        return -STATUS_TOO_LARGE;
    uint8_t short_length = (uint8_t)length;
    uint8_t *from = (uint8_t *)message, *to = (uint8_t *)ciphertext;
    struct ntru_batch batch = batch_of_one(link, key, &from, &short_length, &to);
    const enum status status = ntru_batch_encrypt(&batch);
    return status == STATUS_OK ? (int)ntru_ciphertext_bytes(key->params) : -(int)status;
}

int ntru_decrypt_one(struct ntru_link *link, const struct ntru_key *key, const char *ciphertext,
                     size_t length, char *message) {
    if (length != ntru_ciphertext_bytes(key->params))
        return -STATUS_TOO_LARGE;
    uint8_t found = 0;
    uint8_t *from = (uint8_t *)ciphertext, *to = (uint8_t *)message;
    struct ntru_batch batch = batch_of_one(link, key, &to, &found, &from);
    const enum status status = ntru_batch_decrypt(&batch);
    if (status == STATUS_OK)
        return found;
    explicit_bzero(message, NTRU_MESSAGE_ROOM);
    return -(int)status;
}
