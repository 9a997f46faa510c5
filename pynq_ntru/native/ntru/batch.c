// Takes a batch to its engine.
#include <string.h>

#include "array_fabric.h"
#include "scheme.h"
#include "stock.h"
#include "sves_fabric.h"

#define MESSAGES_BETWEEN_INTERRUPTS 16

typedef enum status one_message(const struct ntru_batch *batch, uint8_t *message, uint8_t *length,
                                uint8_t *ciphertext);

static enum status encrypt_one(const struct ntru_batch *batch, uint8_t *message, uint8_t *length,
                               uint8_t *ciphertext) {
    if (batch->engine == NTRU_ENGINE_STOCK)
        return ntru_stock_encrypt(batch->key, &batch->caller, message, *length, ciphertext);

    uint8_t salt[MAX_SALT_BYTES];
    enum status status = ntru_scheme_encrypt(batch->link, batch->key, &batch->caller, message,
                                             *length, salt, ciphertext);
    if (status == STATUS_OK && batch->verify
        && !ntru_stock_confirms_encryption(batch->key, message, *length, salt, ciphertext))
        status = STATUS_WRONG_RESULT;
    explicit_bzero(salt, sizeof salt);
    return status;
}

static enum status decrypt_one(const struct ntru_batch *batch, uint8_t *message, uint8_t *length,
                               uint8_t *ciphertext) {
    if (batch->engine == NTRU_ENGINE_STOCK)
        return ntru_stock_decrypt(batch->key, ciphertext, message, length);

    enum status status = ntru_scheme_decrypt(batch->link, batch->key, ciphertext, message, length);
    bool accepted = status == STATUS_OK;
    if (batch->verify && (accepted || status == STATUS_REJECTED)
        && !ntru_stock_confirms_decryption(batch->key, ciphertext, accepted ? message : NULL,
                                           *length))
        return STATUS_WRONG_RESULT;
    return status;
}

static enum status one_by_one(struct ntru_batch *batch, one_message *process) {
    while (batch->done < batch->count) {
        const size_t i = batch->done;
        enum status status =
            process(batch, batch->messages[i], &batch->lengths[i], batch->ciphertexts[i]);
        if (status != STATUS_OK && !(status == STATUS_REJECTED && ntru_batch_skips(batch)))
            return status;
        batch->done++;
        if (batch->done % MESSAGES_BETWEEN_INTERRUPTS == 0 && caller_interrupts(&batch->caller))
            return STATUS_INTERRUPTED;
    }
    return STATUS_OK;
}

static enum status encrypt_each(struct ntru_batch *batch) { return one_by_one(batch, encrypt_one); }

static enum status decrypt_each(struct ntru_batch *batch) { return one_by_one(batch, decrypt_one); }

typedef enum status whole_batch(struct ntru_batch *batch);

static enum status run_in_fabric(struct ntru_batch *batch, whole_batch *process) {
    struct fabric *fabric = batch->link->fabric;
    batch->verify |= fabric->overclocked;
    enum status status = fabric_begin(fabric, &batch->caller);
    fabric->lingers |= batch->verify;
    return status == STATUS_OK ? fabric_end(fabric, process(batch)) : status;
}

static enum status run(struct ntru_batch *batch, whole_batch *process) {
    batch->done = 0;
    if (!batch->link)
        return process(batch);
    if (!batch->takes_turn)
        return run_in_fabric(batch, process);

    struct turn turn;
    enum status status = fabric_enter(batch->link->fabric, &batch->caller, &turn);
    if (status == STATUS_OK) {
        status = run_in_fabric(batch, process);
        fabric_leave(batch->link->fabric, &turn);
    }
    return status;
}

// One message has nothing to share, and goes the shorter way.
static bool is_shared(const struct ntru_batch *batch) {
    return batch->engine == NTRU_ENGINE_ARRAY && batch->count > 1;
}

static bool is_all_in_fabric(const struct ntru_batch *batch) {
    return batch->engine == NTRU_ENGINE_SVES || batch->engine == NTRU_ENGINE_ARRAY;
}

enum status ntru_batch_encrypt(struct ntru_batch *batch) {
    if (is_shared(batch))
        return run(batch, ntru_array_encrypt);
    if (!ntru_batch_has_room(batch, batch->count))
        return STATUS_NO_MEMORY;
    return run(batch, is_all_in_fabric(batch) ? ntru_sves_encrypt : encrypt_each);
}

enum status ntru_batch_decrypt(struct ntru_batch *batch) {
    if (is_shared(batch))
        return run(batch, ntru_array_decrypt);
    return run(batch, is_all_in_fabric(batch) ? ntru_sves_decrypt : decrypt_each);
}
