// Each job is one ciphertext. All are sent, even after one has been refused, so that the cycles of
// a batch depend only on its set and its count.
#include "array_fabric.h"
#include "array_pipeline.h"
#include "stock.h"

struct decryption {
    struct pipeline pipeline;  // first, so that it stands for the whole
    size_t sent;
    bool stopped;  // at a refused ciphertext: later records are only checked
};

static enum status pack(struct pipeline *pipeline, struct bundle *bundle, size_t most) {
    struct decryption *run = (struct decryption *)pipeline;
    const struct ntru_batch *batch = pipeline->batch;
    while (bundle->jobs < most && run->sent < batch->count) {
        struct cursor job = ntru_bundle_job(pipeline, bundle);
        put_ciphertext(&job, batch->key->params, batch->ciphertexts[run->sent++]);
        cursor_seal(&job);
    }
    return STATUS_OK;
}

// False if libntru was asked, and disagrees.
static bool take_record(struct decryption *run, const uint64_t *record) {
    struct ntru_batch *batch = run->pipeline.batch;
    uint8_t *message = batch->messages[batch->done], *length = &batch->lengths[batch->done];
    const bool accepted = read_block(record, batch->key->params, message, length);
    if (batch->verify
        && !ntru_stock_confirms_decryption(batch->key, batch->ciphertexts[batch->done],
                                           accepted ? message : NULL, *length))
        return false;
    run->stopped = !accepted && !ntru_batch_skips(batch);
    batch->done += !run->stopped;
    return true;
}

static enum status unpack(struct pipeline *pipeline, const struct bundle *bundle,
                          struct cursor *response) {
    struct decryption *run = (struct decryption *)pipeline;
    uint64_t record[MAX_MESSAGE_WORDS + 1];
    const size_t done = pipeline->batch->done;
    bool confirmed = true;
    for (size_t i = 0; confirmed && i < bundle->jobs; i++) {
        cursor_get(response, record, pipeline->record_words);
        confirmed = run->stopped || take_record(run, record);
    }
    explicit_bzero(record, sizeof record);
    if (confirmed && cursor_is_sound(response))
        return STATUS_OK;
    pipeline->batch->done = done;  // nothing of this response counts
    return STATUS_WRONG_RESULT;
}

enum status ntru_array_decrypt(struct ntru_batch *batch) {
    const size_t n = batch->key->params->n;
    struct decryption run = {
        .pipeline = {.batch = batch,
                     .decrypts = true,
                     .overlaps = true,
                     .pack = pack,
                     .unpack = unpack,
                     .job_words = FRAME_WORDS + packed_words(n),
                     .record_words = message_words(n) + 1},
    };
    const enum status status = ntru_pipeline_run(&run.pipeline);
    return status == STATUS_OK && run.stopped ? STATUS_REJECTED : status;
}
