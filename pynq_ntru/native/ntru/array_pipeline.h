// Carries a batch through sves-array in bundles. While the fabric works on one, the processor
// unpacks the one before and packs the one after.
#pragma once

#include "array_packets.h"
#include "sves_request.h"

#define MAX_JOBS 63  // in a bundle
#define BUNDLES_IN_FLIGHT FABRIC_CACHED_BUFFERS

// One of the two places in the buffers that bundles take in turn.
struct bundle {
    unsigned place;
    size_t jobs;  // none while the place is empty
    uint64_t *next_job;  // in the request, while it is packed
    uint32_t tag;
    struct transfer transfer;
};

// Each job is one sves request, and gives one record.
struct pipeline {
    struct ntru_batch *batch;
    bool decrypts;
    bool overlaps;  // or else a bundle is packed only once the last is unpacked

    // Writes up to `most` jobs with ntru_bundle_job, or none if none is left for this place.
    enum status (*pack)(struct pipeline *pipeline, struct bundle *bundle, size_t most);
    // Reads all the records. It must not rely on them unless cursor_is_sound then holds.
    enum status (*unpack)(struct pipeline *pipeline, const struct bundle *bundle,
                          struct cursor *response);

    size_t job_words, record_words;
    uint64_t unasked_cycles;  // at most, since the caller could last interrupt
};

// Adds a job of one record to the bundle, and gives a cursor just past the job's header.
static inline struct cursor ntru_bundle_job(const struct pipeline *pipeline,
                                            struct bundle *bundle) {
    struct cursor job = cursor_over(bundle->next_job, pipeline->job_words);
    bundle->next_job += pipeline->job_words;
    bundle->jobs++;
    cursor_put_word(&job, pipeline->decrypts ? request_header(COMMAND_DECRYPT, 1, 0)
                                             : request_header(COMMAND_ENCRYPT, 1, 1));
    return job;
}

// Loads the key, and goes on until nothing is packed.
enum status ntru_pipeline_run(struct pipeline *pipeline);
