// One operation, as a job of one.
#include "../python/api.h"
#include "api.h"

_Static_assert(PYTHON_DIRECT_ROOM >= KEM_MAX_RESULT_BYTES, "a result must fit");

struct caller kem_single_caller;

// An engine that runs whole operations leaves the processor idle, to draw for the next one.
static enum status draw(const struct kem_job *job, uint8_t *coins) {
    if (job->link && job->link->run)
        return random_reserve_take(&job->link->fabric->reserve, NULL, coins,
                                   kem_input_bytes(job->scheme, job->operation));
    return kem_draw(job->scheme, job->operation, &kem_single_caller, 1, coins);
}

// `coins` are the job's inputs, or NULL if it has those already.
static enum status draw_and_run(const struct kem_job *job, uint8_t *coins) {
    const enum status status = coins ? draw(job, coins) : STATUS_OK;
    return status == STATUS_OK ? kem_run(job, &kem_single_caller, false) : status;
}

static enum status run_in_turn(const struct kem_job *job, uint8_t *coins) {
    if (!job->link)
        return draw_and_run(job, coins);
    if (!(job->link->engine & job->scheme->engines))
        return STATUS_TOO_LARGE;
    struct turn turn = {0};
    enum status status = fabric_enter(job->link->fabric, &kem_single_caller, &turn);
    if (status != STATUS_OK)
        return status;
    status = draw_and_run(job, coins);
    fabric_leave(job->link->fabric, &turn);
    return status;
}

static int outcome(const struct kem_job *job, enum status status) {
    return status == STATUS_OK ? (int)kem_result_bytes(job->scheme, job->operation) : -(int)status;
}

static int run_on_coins(struct kem_job job, bool gives_coins) {
    uint8_t coins[KEM_MAX_COIN_BYTES];
    const size_t bytes = kem_input_bytes(job.scheme, job.operation);
    job.inputs = coins;
    int made = outcome(&job, run_in_turn(&job, coins));
    if (made > 0 && gives_coins) {
        memcpy(job.results + made, coins, bytes);
        made += (int)bytes;
    }
    explicit_bzero(coins, bytes);
    return made;
}

int kem_generate_one(void *link, const void *set, const uint8_t *unused, size_t no_bytes,
                     uint8_t *result) {
    (void)unused, (void)no_bytes;
    const struct kem_scheme *scheme = set;
    const struct kem_job job = {scheme, KEM_GENERATE, NULL, link, 1, NULL, result};
    return run_on_coins(job, scheme->has_seed);
}

int kem_encapsulate_one(void *link, const void *public_key, const uint8_t *unused, size_t no_bytes,
                        uint8_t *result) {
    (void)unused, (void)no_bytes;
    const struct kem_key *key = public_key;
    const struct kem_job job = {key->scheme, KEM_ENCAPSULATE, key, link, 1, NULL, result};
    return run_on_coins(job, false);
}

int kem_decapsulate_one(void *link, const void *private_key, const uint8_t *ciphertext,
                        size_t length, uint8_t *secret) {
    const struct kem_key *key = private_key;
    const struct kem_job job = {key->scheme, KEM_DECAPSULATE, key, link, 1, ciphertext, secret};
    return outcome(&job, length == key->scheme->ciphertext_bytes ? run_in_turn(&job, NULL)
                                                                 : STATUS_TOO_LARGE);
}
