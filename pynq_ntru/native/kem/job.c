#include <string.h>

#include "../hash/api.h"
#include "../secret/secret.h"
#include "api.h"

size_t kem_input_bytes(const struct kem_scheme *scheme, enum kem_operation operation) {
    switch (operation) {
    case KEM_GENERATE: return scheme->generate_draws[0] + scheme->generate_draws[1];
    case KEM_ENCAPSULATE: return scheme->encapsulate_draw;
    default: return scheme->ciphertext_bytes;
    }
}

size_t kem_result_bytes(const struct kem_scheme *scheme, enum kem_operation operation) {
    const size_t public_end = scheme->public_at + scheme->public_bytes;
    switch (operation) {
    case KEM_GENERATE: return public_end > scheme->private_bytes ? public_end : scheme->private_bytes;
    case KEM_ENCAPSULATE: return scheme->ciphertext_bytes + KEM_SECRET_BYTES;
    default: return KEM_SECRET_BYTES;
    }
}

enum status kem_draw(const struct kem_scheme *scheme, enum kem_operation operation,
                     const struct caller *caller, size_t count, uint8_t *coins) {
    const size_t each = kem_input_bytes(scheme, operation);
    if (!caller || !caller->random)  // the kernel does not mind how its bytes are asked for
        return hash_kernel_random(coins, count * each);
    const size_t first = operation == KEM_GENERATE ? scheme->generate_draws[0] : each;
    enum status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++, coins += each) {
        status = caller_random(caller, coins, first);
        if (status == STATUS_OK && first < each)
            status = caller_random(caller, coins + first, each - first);
    }
    return status;
}

static enum status check_in_software(const struct kem_job *job, const uint8_t *input,
                                     const uint8_t *result) {
    struct kem_job in_software = *job;
    in_software.link = NULL;
    uint8_t expected[KEM_MAX_RESULT_BYTES];
    const size_t bytes = kem_result_bytes(job->scheme, job->operation);
    enum status status = job->scheme->steps[job->operation](&in_software, input, expected);
    if (status == STATUS_OK && secret_disclose_nonzero(secret_difference(expected, result, bytes)))
        status = STATUS_WRONG_RESULT;
    explicit_bzero(expected, bytes);
    return status;
}

static enum status step_through(const struct kem_job *job, const struct caller *caller, bool checks) {
    const struct kem_scheme *scheme = job->scheme;
    enum status status = job->key ? kem_key_prepare(job->key) : STATUS_OK;
    for (size_t i = 0; i < job->count && status == STATUS_OK; i++) {
        const uint8_t *input = job->inputs + i * kem_input_bytes(scheme, job->operation);
        uint8_t *result = job->results + i * kem_result_bytes(scheme, job->operation);
        if (i && caller_interrupts(caller))
            status = STATUS_INTERRUPTED;
        else if (checks)
            status = check_in_software(job, input, result);
        else
            status = scheme->steps[job->operation](job, input, result);
    }
    secret_erase_stack(scheme->stack_bytes[job->operation] + (checks ? KEM_MAX_RESULT_BYTES : 0)
                       + (checks || !job->link ? scheme->software_stack_bytes : 0));
    return status;
}

static enum status run_in_fabric(const struct kem_job *job, const struct caller *caller,
                                 bool verify) {
    struct kem_link *link = job->link;
    struct fabric *fabric = link->fabric;
    if (!(link->engine & job->scheme->engines))
        return STATUS_TOO_LARGE;
    enum status status = fabric_begin(fabric, caller);
    if (status != STATUS_OK)
        return status;
    if (link->held_at_reset != fabric->resets) {
        memset(link->held, 0, sizeof link->held);
        link->held_at_reset = fabric->resets;
    }
    status = link->run ? link->run(job) : step_through(job, caller, false);
    if (status == STATUS_OK && (verify || fabric->overclocked)) {
        fabric->lingers = true;
        status = step_through(job, caller, true);
    }
    return fabric_end(fabric, status);
}

enum status kem_run(const struct kem_job *job, const struct caller *caller, bool verify) {
    const enum status status =
        job->link ? run_in_fabric(job, caller, verify) : step_through(job, caller, false);
    if (status != STATUS_OK)
        explicit_bzero(job->results, job->count * kem_result_bytes(job->scheme, job->operation));
    return status;
}
