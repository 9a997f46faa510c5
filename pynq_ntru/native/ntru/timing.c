// Times single calls, for the study.
#include <string.h>
#include <time.h>

#include "key.h"

// What libntru works on. It is filled and emptied while the clock is stopped.
struct stock_workspace {
    union ntru_key_pair pair;
    _Alignas(16) uint8_t ciphertext[MAX_CIPHERTEXT_BYTES + 16];
    uint8_t message[MAX_MESSAGE_BYTES];
};

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

static uint8_t draw_salt(uint8_t *out, uint16_t length, struct ntru_random *random) {
    return caller_random(random->state, out, length) == STATUS_OK;
}

static enum status time_stock_encryption(struct ntru_batch *call, struct stock_workspace *work,
                                         uint64_t *nanoseconds) {
    static const struct ntru_generator generator = {.generate = draw_salt};
    struct ntru_random random = {.generator = &generator, .state = &call->caller};
    const struct ntru_params *params = call->key->params;

    uint64_t began = now();
    uint8_t error =
        libntru.encrypt(*call->messages, *call->lengths, libntru_public_half(&work->pair), params,
                        &random, work->ciphertext);
    *nanoseconds = now() - began;
    memcpy(*call->ciphertexts, work->ciphertext, ntru_ciphertext_bytes(params));
    return error ? STATUS_LIBRARY_FAILED : STATUS_OK;
}

static enum status time_stock_decryption(struct ntru_batch *call, struct stock_workspace *work,
                                         uint64_t *nanoseconds) {
    const struct ntru_params *params = call->key->params;
    uint16_t length = 0;
    memcpy(work->ciphertext, *call->ciphertexts, ntru_ciphertext_bytes(params));

    uint64_t began = now();
    uint8_t error = libntru.decrypt(work->ciphertext, &work->pair, params, work->message, &length);
    *nanoseconds = now() - began;
    if (error)
        return STATUS_REJECTED;
    memcpy(*call->messages, work->message, length);
    *call->lengths = (uint8_t)length;
    return STATUS_OK;
}

static enum status time_ours(struct ntru_batch *call, bool decrypt, uint64_t *nanoseconds) {
    // Like the turn, this belongs to the time from Python. The paper's driver has neither.
    if (call->link && !fabric_look(call->link->fabric))
        return STATUS_REPLACED;
    uint64_t began = now();
    enum status status = decrypt ? ntru_batch_decrypt(call) : ntru_batch_encrypt(call);
    *nanoseconds = now() - began;
    return status;
}

enum status ntru_time_calls(const struct ntru_batch *batch, bool decrypt, uint64_t *nanoseconds) {
    struct stock_workspace work = {.pair = batch->key->stock};
    struct ntru_batch call = *batch;
    call.count = 1;

    enum status status = STATUS_OK;
    for (size_t i = 0; i < batch->count && status == STATUS_OK; i++) {
        if (call.engine != NTRU_ENGINE_STOCK)
            status = time_ours(&call, decrypt, &nanoseconds[i]);
        else if (decrypt)
            status = time_stock_decryption(&call, &work, &nanoseconds[i]);
        else
            status = time_stock_encryption(&call, &work, &nanoseconds[i]);
        call.messages++;
        call.lengths++;
        call.ciphertexts++;
    }
    explicit_bzero(&work, sizeof work);
    return status;
}
