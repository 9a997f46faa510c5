#include "array_pipeline.h"

#include "sves_key.h"

// The start of each uncached buffer is left to a key's packet, which may have to be sent again
// while a bundle waits.
#define KEY_WORDS 1024

// Entering Python costs as much as several messages, so Ctrl-C waits for up to 40 ms at 100 MHz.
#define CYCLES_BETWEEN_INTERRUPTS 4000000

static struct fabric *fabric_of(const struct pipeline *pipeline) {
    return pipeline->batch->link->fabric;
}

static uint32_t job_cycles(const struct pipeline *pipeline) {
    return record_cycles(pipeline->batch->key->params, fabric_of(pipeline)->units,
                         pipeline->decrypts);
}

// ---- Sizes and places

// Keeps every engine busy to a bundle's end.
static size_t whole_rounds(size_t jobs) {
    return jobs > ARRAY_ENGINES ? jobs - jobs % ARRAY_ENGINES : jobs;
}

// As many as a transfer has time for, and as fit a cached buffer whichever way they travel.
static size_t most_jobs(const struct pipeline *pipeline) {
    const struct fabric *fabric = fabric_of(pipeline);
    const size_t rounds = max(1, FABRIC_TRANSFER_CYCLES / job_cycles(pipeline));
    const size_t room = fabric->cached[0].room;
    if (room < ENDING_WORDS
        || KEY_WORDS + BUNDLES_IN_FLIGHT * (room + FABRIC_BURST_WORDS) > fabric->buffer_words)
        return 0;
    const size_t fitting =
        (room - ENDING_WORDS) / max(pipeline->job_words, pipeline->record_words);
    return whole_rounds(min(min(rounds * ARRAY_ENGINES, fitting), MAX_JOBS));
}

// Where a place begins, in an uncached buffer that takes `words` for each job.
static size_t place_start(const struct pipeline *pipeline, const struct bundle *bundle,
                          size_t words) {
    const size_t longest = min(most_jobs(pipeline), pipeline->batch->count) * words + ENDING_WORDS;
    const size_t bursts = (longest + FABRIC_BURST_WORDS - 1) / FABRIC_BURST_WORDS;
    return KEY_WORDS + bundle->place * bursts * FABRIC_BURST_WORDS;
}

// A cached buffer is synced whole, and its first use brings on its erasure too. So a short response
// is better read uncached. Plaintexts are short, and never enter one.
static struct cached_buffer *cached_buffer_for(const struct pipeline *pipeline,
                                               const struct bundle *bundle) {
    struct cached_buffer *buffer = &fabric_of(pipeline)->cached[bundle->place];
    const size_t words = bundle->transfer.response_words;
    const bool worth_it = words >= buffer->room * (buffer->used ? 1 : 3) / 4;
    return !pipeline->decrypts && worth_it ? buffer : NULL;
}

// ---- A bundle's life

static enum status pack(struct pipeline *pipeline, struct bundle *bundle) {
    struct transfer *transfer = &bundle->transfer;
    bundle->jobs = 0;
    transfer->request_at = place_start(pipeline, bundle, pipeline->job_words);
    bundle->next_job = fabric_of(pipeline)->request + transfer->request_at + 1;
    const enum status status = pipeline->pack(pipeline, bundle, most_jobs(pipeline));
    if (status != STATUS_OK || bundle->jobs == 0)
        return status;

    bundle->tag = ++pipeline->batch->link->last_tag;
    fabric_of(pipeline)->request[transfer->request_at] =
        (uint64_t)BUNDLE_MAGIC << BUNDLE_MAGIC_BIT | (uint64_t)bundle->tag << BUNDLE_TAG_BIT
        | (uint64_t)pipeline->job_words << BUNDLE_JOB_WORDS_BIT;
    transfer->request_words = 1 + bundle->jobs * pipeline->job_words;
    transfer->response_words = bundle->jobs * pipeline->record_words + ENDING_WORDS;
    transfer->cached = cached_buffer_for(pipeline, bundle);
    transfer->response_at =
        transfer->cached ? 0 : place_start(pipeline, bundle, pipeline->record_words);
    transfer->expected_cycles = (bundle->jobs / ARRAY_ENGINES + 1) * job_cycles(pipeline);
    return STATUS_OK;
}

static enum status start(const struct pipeline *pipeline, struct bundle *bundle) {
    struct ntru_batch *batch = pipeline->batch;
    const enum status status = ntru_sves_load_key(batch->link, batch->key, pipeline->decrypts);
    return status == STATUS_OK ? fabric_start(batch->link->fabric, &bundle->transfer) : status;
}

static enum status await(const struct pipeline *pipeline, struct bundle *bundle) {
    struct fabric *fabric = fabric_of(pipeline);
    enum status status = fabric_await(fabric, &bundle->transfer);
    // Someone may have reset the fabric through its registers since the key was loaded.
    if (status != STATUS_FABRIC_FAULT || fabric->refusal != REFUSAL_NO_KEY)
        return status;
    status = fabric_clear(fabric, false);
    if (status == STATUS_OK)
        status = start(pipeline, bundle);
    return status == STATUS_OK ? fabric_await(fabric, &bundle->transfer) : status;
}

static enum status unpack(struct pipeline *pipeline, const struct bundle *bundle) {
    const struct transfer *transfer = &bundle->transfer;
    const enum status status = fabric_collect(fabric_of(pipeline), transfer);
    if (status != STATUS_OK)
        return status;
    if (transfer->received_words != transfer->response_words)
        return STATUS_WRONG_RESULT;
    struct cursor response =
        cursor_over(fabric_response(fabric_of(pipeline), transfer), transfer->response_words);
    response.checksum = bundle->tag;
    return pipeline->unpack(pipeline, bundle, &response);
}

// ---- The loop

// Checking results in software takes far longer than the fabric's cycles show.
static bool is_interrupted_before(struct pipeline *pipeline, const struct bundle *bundle) {
    pipeline->unasked_cycles += bundle->transfer.expected_cycles;
    if (!pipeline->batch->verify && pipeline->unasked_cycles < CYCLES_BETWEEN_INTERRUPTS)
        return caller_must_stop();
    pipeline->unasked_cycles = 0;
    return caller_interrupts(&pipeline->batch->caller);
}

// Sees `running` to its end, keeps the fabric busy with `waiting`, and refills the first's place.
static enum status advance(struct pipeline *pipeline, struct bundle *running,
                           struct bundle *waiting) {
    enum status status = await(pipeline, running);
    if (status == STATUS_OK && waiting->jobs)
        status = start(pipeline, waiting);
    if (status == STATUS_OK)
        status = unpack(pipeline, running);
    if (status == STATUS_OK)
        status = pack(pipeline, running);
    if (status == STATUS_OK && running->jobs && is_interrupted_before(pipeline, running))
        status = STATUS_INTERRUPTED;
    if (status == STATUS_OK && running->jobs && !waiting->jobs)
        status = start(pipeline, running);
    return status;
}

enum status ntru_pipeline_run(struct pipeline *pipeline) {
    if (most_jobs(pipeline) == 0)
        return STATUS_TOO_LARGE;
    struct bundle bundles[BUNDLES_IN_FLIGHT] = {{.place = 0}, {.place = 1}};
    struct bundle *running = &bundles[0];

    enum status status = pack(pipeline, running);
    if (status == STATUS_OK && running->jobs)
        status = start(pipeline, running);
    if (status == STATUS_OK && pipeline->overlaps)
        status = pack(pipeline, &bundles[1]);

    while (status == STATUS_OK && running->jobs) {
        struct bundle *waiting = &bundles[!running->place];
        status = advance(pipeline, running, waiting);
        if (waiting->jobs)
            running = waiting;
    }
    return status;
}
