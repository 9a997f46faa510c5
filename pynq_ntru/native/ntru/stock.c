#include "stock.h"

#include <string.h>

#include "encoding.h"
#include "scheme.h"

struct salt_source {
    const struct caller *caller;
    int attempts_left;
    enum status status;
};

static uint8_t draw_salt(uint8_t *out, uint16_t length, struct ntru_random *random) {
    struct salt_source *source = random->state;
    source->status = source->attempts_left-- ? caller_random(source->caller, out, length)
                                             : STATUS_TOO_MANY_ATTEMPTS;
    return source->status == STATUS_OK;
}

static enum status encrypt_from(struct salt_source source, const struct ntru_key *key,
                                const uint8_t *message, size_t length, uint8_t *ciphertext) {
    static const struct ntru_generator generator = {.generate = draw_salt};
    struct ntru_random random = {.generator = &generator, .state = &source};
    // libntru writes to the key that it is given, and to its output in aligned words.
    struct ntru_public_key public_key = *libntru_public_half((union ntru_key_pair *)&key->stock);
    _Alignas(16) uint8_t aligned[MAX_CIPHERTEXT_BYTES + 16];

    if (libntru.encrypt(message, (uint16_t)length, &public_key, key->params, &random, aligned))
        return source.status == STATUS_OK ? STATUS_LIBRARY_FAILED : source.status;
    memcpy(ciphertext, aligned, ntru_ciphertext_bytes(key->params));
    return STATUS_OK;
}

enum status ntru_stock_encrypt(const struct ntru_key *key, const struct caller *caller,
                               const uint8_t *message, size_t length, uint8_t *ciphertext) {
    struct salt_source source = {caller, NTRU_MAX_ATTEMPTS, STATUS_OK};
    return encrypt_from(source, key, message, length, ciphertext);
}

enum status ntru_stock_decrypt(const struct ntru_key *key, const uint8_t *ciphertext,
                               uint8_t *message, uint8_t *length) {
    // When N is 1 mod 16, ntru_decrypt never looks at the last trit, and does not show it to us.
    if (key->params->n % 16 == 1)
        return ntru_scheme_decrypt(NULL, key, ciphertext, message, length);

    union ntru_key_pair pair = key->stock;
    uint8_t plaintext[MAX_MESSAGE_BYTES];  // libntru fills it even when it refuses
    uint16_t found = 0;
    bool valid = libntru.decrypt(ciphertext, &pair, key->params, plaintext, &found) == 0
              && ntru_has_clean_tail(ciphertext, key->params->n);
    if (valid) {
        memcpy(message, plaintext, found);
        *length = (uint8_t)found;
    }
    explicit_bzero(&pair.debian.private_key, sizeof pair.debian.private_key);
    explicit_bzero(plaintext, sizeof plaintext);
    return valid ? STATUS_OK : STATUS_REJECTED;
}

static bool replay_salt(void *salt, uint8_t *out, size_t length) {
    memcpy(out, salt, length);
    return true;
}

bool ntru_stock_confirms_encryption(const struct ntru_key *key, const uint8_t *message,
                                    size_t length, const uint8_t *salt, const uint8_t *ciphertext) {
    struct caller replay = {.random = replay_salt, .context = (void *)salt};
    struct salt_source once = {&replay, 1, STATUS_OK};
    uint8_t expected[MAX_CIPHERTEXT_BYTES];
    return encrypt_from(once, key, message, length, expected) == STATUS_OK
        && memcmp(expected, ciphertext, ntru_ciphertext_bytes(key->params)) == 0;
}

bool ntru_stock_confirms_decryption(const struct ntru_key *key, const uint8_t *ciphertext,
                                    const uint8_t *message, size_t length) {
    uint8_t expected[MAX_MESSAGE_BYTES], expected_length = 0;
    bool valid = ntru_stock_decrypt(key, ciphertext, expected, &expected_length) == STATUS_OK;
    bool agrees =
        message ? valid && expected_length == length && !memcmp(expected, message, length) : !valid;
    explicit_bzero(expected, sizeof expected);
    return agrees;
}
