#include "sves_fabric.h"

#include "stock.h"
#include "sves_key.h"
#include "sves_request.h"

// A quarter of a transfer's salts are spare: EES449EP1, the worst set, retries one attempt in six.
#define MIN_SPARE_SALTS 8

// A batch on its way. Each transfer takes `count` messages or ciphertexts from `batch->done` on.
struct run {
    struct ntru_batch *batch;
    struct fabric *fabric;
    const struct ntru_params *params;
    bool decrypts;
    size_t count;
    size_t received;  // words in the response

    const uint8_t *salts;  // end to end
    size_t salt_count;
    unsigned failed_attempts;  // on the current message
};

static uint8_t *message_at(const struct run *run, size_t offset) {
    return run->batch->messages[run->batch->done + offset];
}

static uint8_t *ciphertext_at(const struct run *run, size_t offset) {
    return run->batch->ciphertexts[run->batch->done + offset];
}

static size_t record_words(const struct run *run) {
    return 1 + (run->decrypts ? message_words(run->params->n) : packed_words(run->params->n));
}

static uint32_t cycles_each(const struct run *run) {
    return record_cycles(run->params, run->fabric->units, run->decrypts);
}

// How many records one transfer may make: as many as the buffers hold and its time allows.
static size_t most_records(const struct run *run) {
    const size_t room =
        (run->fabric->buffer_words - ENDING_WORDS) / (packed_words(run->params->n) + 1);
    const size_t in_time = FABRIC_TRANSFER_CYCLES / cycles_each(run);
    return min(min(room, SVES_MAX_SALTS), in_time ? in_time : 1);
}

// ---- Requests

static struct cursor write_encryptions(const struct run *run) {
    const struct ntru_batch *batch = run->batch;
    const size_t salt_size = salt_bytes(run->params), words = message_words(run->params->n);
    struct cursor request =
        begin_request(run->fabric, COMMAND_ENCRYPT, run->count, run->salt_count);

    uint64_t block[MAX_MESSAGE_WORDS];
    memset(block, 0, SVES_SALT_WORDS * sizeof *block);
    for (size_t i = 0; i < run->salt_count; i++) {
        memcpy(block, run->salts + i * salt_size, salt_size);
        cursor_put(&request, block, SVES_SALT_WORDS);
    }

    for (size_t i = 0; i < run->count; i++) {
        write_block(block, run->params, message_at(run, i), batch->lengths[batch->done + i]);
        cursor_put(&request, block, words);
    }
    explicit_bzero(block, sizeof block);
    return request;
}

static struct cursor write_decryptions(const struct run *run) {
    struct cursor request = begin_request(run->fabric, COMMAND_DECRYPT, run->count, 0);
    for (size_t i = 0; i < run->count; i++)
        put_ciphertext(&request, run->params, ciphertext_at(run, i));
    return request;
}

static enum status send_once(struct run *run) {
    struct fabric *fabric = run->fabric;
    enum status status = ntru_sves_load_key(run->batch->link, run->batch->key, run->decrypts);
    if (status != STATUS_OK)
        return status;

    struct cursor request = run->decrypts ? write_decryptions(run) : write_encryptions(run);
    const size_t words = cursor_seal(&request);
    const size_t records = run->decrypts ? run->count : run->salt_count;
    return fabric_exchange_up_to(fabric, words, records * record_words(run) + ENDING_WORDS,
                                 records * cycles_each(run), &run->received);
}

static enum status send_request(struct run *run) {
    struct fabric *fabric = run->fabric;
    enum status status = send_once(run);
    // Someone may have reset the fabric through its registers since the key was loaded.
    if (status != STATUS_FABRIC_FAULT || fabric->refusal != REFUSAL_NO_KEY)
        return status;
    status = fabric_clear(fabric, false);
    return status == STATUS_OK ? send_once(run) : status;
}

// ---- Responses. Nothing counts as done until the whole response has proved sound.

// There is a record for each attempt, so its place tells which salt it used.
static enum status read_encryptions(struct run *run) {
    struct ntru_batch *batch = run->batch;
    const size_t words = record_words(run), attempts = run->received / words;
    if (attempts == 0 || run->received != attempts * words + ENDING_WORDS)
        return STATUS_WRONG_RESULT;

    struct cursor response = cursor_over(run->fabric->response, run->received);
    uint64_t record[MAX_PACKED_WORDS + 1];
    bool succeeded[SVES_MAX_SALTS];
    for (size_t attempt = 0, made = 0; attempt < attempts; attempt++) {
        if (made == run->count)
            return STATUS_WRONG_RESULT;
        cursor_get(&response, record, words);
        succeeded[attempt] = record[words - 1] == ACCEPTED;
        if (succeeded[attempt])
            memcpy(ciphertext_at(run, made++), record, ntru_ciphertext_bytes(run->params));
    }
    if (!cursor_is_sound(&response))
        return STATUS_WRONG_RESULT;
    run->fabric->response[run->received - 1] = 0;  // it must not pass for the next response

    for (size_t attempt = 0; attempt < attempts; attempt++) {
        if (!succeeded[attempt]) {
            if (++run->failed_attempts == NTRU_MAX_ATTEMPTS)
                return STATUS_TOO_MANY_ATTEMPTS;
            continue;
        }
        const uint8_t length = batch->lengths[batch->done];
        const uint8_t *salt = run->salts + attempt * salt_bytes(run->params);
        if (batch->verify
            && !ntru_stock_confirms_encryption(batch->key, message_at(run, 0), length, salt,
                                               ciphertext_at(run, 0)))
            return STATUS_WRONG_RESULT;
        run->failed_attempts = 0;
        batch->done++;
    }
    return STATUS_OK;
}

// Copies out the messages, and notes which ciphertexts were accepted.
static bool copy_messages(const struct run *run, bool *accepted) {
    const struct ntru_batch *batch = run->batch;
    const size_t words = record_words(run);
    if (run->received != run->count * words + ENDING_WORDS)
        return false;

    struct cursor response = cursor_over(run->fabric->response, run->received);
    uint64_t record[MAX_MESSAGE_WORDS + 1];
    uint8_t *lengths = batch->lengths + batch->done;
    for (size_t i = 0; i < run->count; i++) {
        cursor_get(&response, record, words);
        const bool wanted = i == 0 || accepted[i - 1] || batch->refused;
        lengths[i] = 0;
        accepted[i] = wanted && read_block(record, run->params, message_at(run, i), &lengths[i]);
    }
    explicit_bzero(record, sizeof record);
    return cursor_is_sound(&response);
}

static enum status read_decryptions(struct run *run) {
    struct ntru_batch *batch = run->batch;
    bool accepted[SVES_MAX_SALTS];
    if (!copy_messages(run, accepted))
        return STATUS_WRONG_RESULT;

    for (size_t i = 0; i < run->count; i++) {
        const uint8_t *message = accepted[i] ? message_at(run, 0) : NULL;
        const uint8_t length = batch->lengths[batch->done];
        if (batch->verify
            && !ntru_stock_confirms_decryption(batch->key, ciphertext_at(run, 0), message, length))
            return STATUS_WRONG_RESULT;
        if (!accepted[i] && !ntru_batch_skips(batch))
            return STATUS_REJECTED;
        batch->done++;
    }
    return STATUS_OK;
}

// ---- Transfers

// A caller's source is asked once an attempt, and never for a salt that might stay unused: every
// message needs at least one. The kernel can be overdrawn, which saves a batch a second transfer.
static enum status fill_pool(struct run *run, uint8_t *salts) {
    const struct caller *caller = &run->batch->caller;
    run->salts = salts;
    run->salt_count = run->count;
    if (run->count == 1)
        return random_reserve_take(&run->fabric->reserve, caller, salts, salt_bytes(run->params));
    if (!caller->random)
        run->salt_count = min(run->count + run->count / 3 + MIN_SPARE_SALTS, most_records(run));
    return draw_salts(caller, salts, salt_bytes(run->params), run->salt_count);
}

static enum status encrypt_some(struct run *run) {
    uint8_t salts[SVES_MAX_SALTS * MAX_SALT_BYTES];
    enum status status = fill_pool(run, salts);
    if (status == STATUS_OK)
        status = send_request(run);
    if (status == STATUS_OK)
        status = read_encryptions(run);
    explicit_bzero(salts, run->salt_count * salt_bytes(run->params));
    run->salts = NULL;
    return status;
}

static enum status decrypt_some(struct run *run) {
    enum status status = send_request(run);
    return status == STATUS_OK ? read_decryptions(run) : status;
}

static enum status run_batch(struct ntru_batch *batch, bool decrypts) {
    struct run run = {.batch = batch,
                      .fabric = batch->link->fabric,
                      .params = batch->key->params,
                      .decrypts = decrypts};
    const size_t records = most_records(&run);
    const size_t limit = decrypts ? records : records - records / 4;
    if (limit == 0)
        return STATUS_TOO_LARGE;
    while (batch->done < batch->count) {
        run.count = min(batch->count - batch->done, limit);
        enum status status = decrypts ? decrypt_some(&run) : encrypt_some(&run);
        if (status != STATUS_OK)
            return status;
        if (batch->done < batch->count && caller_interrupts(&batch->caller))
            return STATUS_INTERRUPTED;
    }
    return STATUS_OK;
}

enum status ntru_sves_encrypt(struct ntru_batch *batch) { return run_batch(batch, false); }

enum status ntru_sves_decrypt(struct ntru_batch *batch) { return run_batch(batch, true); }
