#include "batch.h"

#include <string.h>

#include "multiply.h"
#include "scheme.h"
#include "stock.h"
#include "sves_fabric.h"

#define MESSAGES_BETWEEN_INTERRUPTS 16

typedef enum status one_message(const struct batch *batch, uint8_t *message, uint8_t *length,
                                uint8_t *ciphertext);

static enum status encrypt_one(const struct batch *batch, uint8_t *message, uint8_t *length,
                               uint8_t *ciphertext) {
    if (batch->engine == ENGINE_STOCK)
        return stock_encrypt(batch->key, &batch->caller, message, *length, ciphertext);

    uint8_t salt[MAX_SALT_BYTES];
    enum status status = scheme_encrypt(batch->fabric, batch->key, &batch->caller, message,
                                        *length, salt, ciphertext);
    if (status == STATUS_OK && batch->verify
        && !stock_confirms_encryption(batch->key, message, *length, salt, ciphertext))
        status = STATUS_WRONG_RESULT;
    explicit_bzero(salt, sizeof salt);
    return status;
}

static enum status decrypt_one(const struct batch *batch, uint8_t *message, uint8_t *length,
                               uint8_t *ciphertext) {
    if (batch->engine == ENGINE_STOCK)
        return stock_decrypt(batch->key, ciphertext, message, length);

    enum status status = scheme_decrypt(batch->fabric, batch->key, ciphertext, message, length);
    bool accepted = status == STATUS_OK;
    if (batch->verify && (accepted || status == STATUS_BAD_CIPHERTEXT)
        && !stock_confirms_decryption(batch->key, ciphertext, accepted ? message : NULL, *length))
        return STATUS_WRONG_RESULT;
    return status;
}

static enum status one_by_one(struct batch *batch, one_message *process) {
    uint8_t *message = batch->messages, *ciphertext = batch->ciphertexts;
    while (batch->done < batch->count) {
        enum status status = process(batch, message, &batch->lengths[batch->done], ciphertext);
        if (status != STATUS_OK)
            return status;
        message += batch->lengths[batch->done++];
        ciphertext += ciphertext_bytes(batch->key->params);
        if (batch->done % MESSAGES_BETWEEN_INTERRUPTS == 0 && caller_interrupts(&batch->caller))
            return STATUS_INTERRUPTED;
    }
    return STATUS_OK;
}

static enum status run(struct batch *batch, one_message *process,
                       enum status (*whole_batch)(struct batch *)) {
    batch->done = 0;
    if (!batch->fabric)
        return one_by_one(batch, process);
    enum status status = fabric_begin(batch->fabric, &batch->caller);
    if (status != STATUS_OK)
        return status;
    status = batch->fabric->design == DESIGN_SVES ? whole_batch(batch) : one_by_one(batch, process);
    return fabric_end(batch->fabric, status);
}

enum status batch_encrypt(struct batch *batch) { return run(batch, encrypt_one, sves_encrypt); }

enum status batch_decrypt(struct batch *batch) { return run(batch, decrypt_one, sves_decrypt); }

enum status batch_multiply(struct fabric *fabric, const struct caller *caller, const uint16_t *big,
                           size_t n, const uint16_t *terms, unsigned weight, uint16_t *product) {
    enum status status = fabric_begin(fabric, caller);
    if (status != STATUS_OK)
        return status;
    struct polynomial operand = {{0}}, result = {{0}};
    struct terms ternary = {.weight = weight};
    memcpy(operand.at, big, n * sizeof *big);
    memcpy(ternary.at, terms, weight * sizeof *terms);
    status = fabric_end(fabric, multiply_by(fabric, &operand, n, &ternary, &result));
    memcpy(product, result.at, n * sizeof *product);
    return status;
}
