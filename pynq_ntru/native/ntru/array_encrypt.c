// Each job is one attempt: a message and a salt. One that fails its weight check is sent again.
//
// The kernel's salts are all alike, so a failed message simply joins a later bundle with a new one.
// A caller's salts must meet the messages that they would in libntru, where a failure moves every
// later salt up by one. So each bundle then bets that none will fail, and the attempts after a
// failure are thrown away and made again. No salt is drawn that could stay unused.
#include "array_fabric.h"
#include "array_pipeline.h"
#include "stock.h"

// A cached response is summed in runs, which the first-level cache holds until they are copied.
#define RUN_WORDS 1536
_Static_assert(RUN_WORDS > MAX_PACKED_WORDS, "one run must cover a record");

struct attempt {
    size_t number;  // in the batch
    unsigned failures;
};

// The messages that a bundle's place has taken on and not finished. The first `salted` have salts.
struct hand {
    size_t count, salted;
    struct attempt attempts[MAX_JOBS];
    uint8_t salts[MAX_JOBS * MAX_SALT_BYTES];  // end to end
};

struct encryption {
    struct pipeline pipeline;  // first, so that it stands for the whole
    const struct ntru_params *params;
    size_t taken;  // messages, by the hands
    size_t bet;    // with a caller's salts, how many jobs the next bundle may have
    struct hand hands[BUNDLES_IN_FLIGHT];
};

// ---- Packing

static void take_messages(struct encryption *run, struct hand *hand, size_t count) {
    while (hand->count < count && run->taken < run->pipeline.batch->count)
        hand->attempts[hand->count++] = (struct attempt){.number = run->taken++};
}

static enum status salt_all(const struct encryption *run, struct hand *hand) {
    const size_t size = salt_bytes(run->params), salted = hand->salted;
    hand->salted = hand->count;
    return draw_salts(&run->pipeline.batch->caller, hand->salts + salted * size, size,
                      hand->count - salted);
}

static enum status pack(struct pipeline *pipeline, struct bundle *bundle, size_t most) {
    struct encryption *run = (struct encryption *)pipeline;
    struct hand *hand = &run->hands[bundle->place];
    if (!pipeline->overlaps)
        most = run->bet = min(run->bet, most);
    take_messages(run, hand, most);
    const enum status status = salt_all(run, hand);
    if (status != STATUS_OK)
        return status;

    const struct ntru_batch *batch = pipeline->batch;
    const size_t size = salt_bytes(run->params), jobs = min(hand->count, most);
    const size_t words = pipeline->job_words - FRAME_WORDS;
    uint64_t body[SVES_SALT_WORDS + MAX_MESSAGE_WORDS] = {0};
    for (size_t i = 0; i < jobs; i++) {
        const size_t number = hand->attempts[i].number;
        memcpy(body, hand->salts + i * size, size);
        rewrite_block(body + SVES_SALT_WORDS, size, batch->messages[number], batch->lengths[number]);
        struct cursor job = ntru_bundle_job(pipeline, bundle);
        cursor_put(&job, body, words);
        cursor_seal(&job);
    }
    explicit_bzero(body, sizeof body);
    return STATUS_OK;
}

// ---- Unpacking

// No word is read before it is summed: a stale line could be copied, evicted, and summed afresh.
static const uint64_t *cached_record(const struct encryption *run, struct cached_buffer *buffer,
                                     struct cursor *response, size_t job) {
    const size_t words = run->pipeline.record_words, start = job * words;
    if (response->length < start + words) {
        if (run->taken == run->pipeline.batch->count)  // only retries can need the buffer again
            cached_buffer_zero_up_to(buffer, start);
        cursor_pass(response, min(RUN_WORDS, response->room - ENDING_WORDS - response->length));
    }
    return response->buffer + start;
}

// Notes which attempts count as passed, and copies out their ciphertexts. Returns how many salts
// were spent: with a caller's, none after the first failure.
static size_t read_records(const struct encryption *run, const struct bundle *bundle,
                           struct cursor *response, bool *passed) {
    const struct attempt *attempts = run->hands[bundle->place].attempts;
    const size_t words = run->pipeline.record_words, size = ntru_ciphertext_bytes(run->params);
    uint64_t copy[MAX_PACKED_WORDS + 1];
    size_t spent = bundle->jobs;
    for (size_t i = 0; i < bundle->jobs; i++) {
        const uint64_t *record = copy;
        if (bundle->transfer.cached)
            record = cached_record(run, bundle->transfer.cached, response, i);
        else
            cursor_get(response, copy, words);
        passed[i] = i < spent && record[words - 1] == ACCEPTED;
        if (passed[i])
            memcpy(run->pipeline.batch->ciphertexts[attempts[i].number], record, size);
        else if (!run->pipeline.overlaps)
            spent = min(spent, i + 1);
    }
    explicit_bzero(copy, words * sizeof *copy);
    return spent;
}

static bool stock_confirms(const struct encryption *run, const struct hand *hand, size_t i) {
    const struct ntru_batch *batch = run->pipeline.batch;
    const size_t number = hand->attempts[i].number;
    return ntru_stock_confirms_encryption(
        batch->key, batch->messages[number], batch->lengths[number],
        hand->salts + i * salt_bytes(run->params), batch->ciphertexts[number]);
}

static enum status unpack(struct pipeline *pipeline, const struct bundle *bundle,
                          struct cursor *response) {
    struct encryption *run = (struct encryption *)pipeline;
    struct hand *hand = &run->hands[bundle->place];
    // A hand keeps its messages in the batch's order.
    if (!ntru_batch_has_room(pipeline->batch, hand->attempts[bundle->jobs - 1].number + 1))
        return STATUS_NO_MEMORY;
    bool passed[MAX_JOBS];
    const size_t spent = read_records(run, bundle, response, passed);
    if (!cursor_is_sound(response))
        return STATUS_WRONG_RESULT;

    size_t kept = 0;
    for (size_t i = 0; i < hand->count; i++) {
        if (i < spent && passed[i]) {
            if (pipeline->batch->verify && !stock_confirms(run, hand, i))
                return STATUS_WRONG_RESULT;
            pipeline->batch->done++;
            continue;
        }
        if (i < spent && ++hand->attempts[i].failures == NTRU_MAX_ATTEMPTS)
            return STATUS_TOO_MANY_ATTEMPTS;
        hand->attempts[kept++] = hand->attempts[i];
    }
    hand->count = kept;
    hand->salted -= spent;
    const size_t size = salt_bytes(run->params);
    memmove(hand->salts, hand->salts + spent * size, hand->salted * size);

    // A lost bet starts again from one round, and a won one is doubled.
    run->bet = passed[spent - 1] ? 2 * bundle->jobs : ARRAY_ENGINES;
    return STATUS_OK;
}

enum status ntru_array_encrypt(struct ntru_batch *batch) {
    const struct ntru_params *params = batch->key->params;
    struct encryption run = {
        .pipeline = {.batch = batch,
                     .overlaps = !batch->caller.random,
                     .pack = pack,
                     .unpack = unpack,
                     .job_words = FRAME_WORDS + SVES_SALT_WORDS + message_words(params->n),
                     .record_words = packed_words(params->n) + 1},
        .params = params,
        .bet = ARRAY_ENGINES,
    };
    const enum status status = ntru_pipeline_run(&run.pipeline);
    explicit_bzero(run.hands, sizeof run.hands);
    return status;
}
