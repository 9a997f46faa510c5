// Runs a step in software or in the fabric, and leaves nothing of it on the stack.
#include <string.h>

#include "../secret/secret.h"
#include "pke.h"

// What a step takes, with Karatsuba's arrays and without.
#define SOFTWARE_STACK_BYTES (25 << 10)
#define FABRIC_STACK_BYTES (14 << 10)

struct job {
    const struct pke_call *call;
    pke_step *step;
    const struct pke_key *key;
    struct ring_poly given;
    uint8_t *made;
    size_t length;
};

static enum status in_software(const struct job *job, uint8_t *made, size_t *length) {
    const struct ring ring = {job->key->params->n, NULL};
    const enum status status = job->step(&ring, job->key, &job->given, made, length);
    secret_erase_stack(SOFTWARE_STACK_BYTES);
    return status;
}

static enum status compare_with_software(const struct job *job, enum status found) {
    uint8_t made[PKE_MAX_CIPHERTEXT_BYTES];
    size_t length;
    const bool agrees = in_software(job, made, &length) == found
        && (found != STATUS_OK || (length == job->length && !memcmp(made, job->made, length)));
    explicit_bzero(made, sizeof made);
    return agrees ? found : STATUS_WRONG_RESULT;
}

static enum status in_fabric(struct job *job, struct fabric *fabric) {
    enum status status = fabric_begin(fabric, job->call->caller);
    if (status != STATUS_OK)
        return status;
    const struct ring ring = {job->key->params->n, fabric};
    status = job->step(&ring, job->key, &job->given, job->made, &job->length);
    secret_erase_stack(FABRIC_STACK_BYTES);
    if ((status == STATUS_OK || status == STATUS_REJECTED)
        && (job->call->verify || fabric->overclocked)) {
        fabric->lingers = true;
        status = compare_with_software(job, status);
    }
    return fabric_end(fabric, status);
}

static enum status run(struct job *job) {
    const struct pke_call *call = job->call;
    if (!call->link)
        return in_software(job, job->made, &job->length);
    struct fabric *fabric = call->link->fabric;
    if (!call->takes_turn)
        return in_fabric(job, fabric);
    struct turn turn = {0};
    enum status status = fabric_enter(fabric, call->caller, &turn);
    if (status != STATUS_OK)
        return status;
    status = in_fabric(job, fabric);
    fabric_leave(fabric, &turn);
    return status;
}

static bool is_served(const struct pke_call *call) {
    return !call->link || call->link->engine == KEM_ENGINE_TERNARY;
}

int pke_encrypt(const struct pke_call *call, const struct pke_key *key, const uint8_t *message,
                size_t length, uint8_t *ciphertext) {
    if (!is_served(call) || length > key->params->message_bytes)
        return -STATUS_TOO_LARGE;
    struct job job = {.call = call, .step = pke_seal, .key = key, .made = ciphertext};
    enum status status = pke_pad(key->params, call->caller, message, length, &job.given);
    if (status == STATUS_OK)
        status = run(&job);
    explicit_bzero(&job.given, sizeof job.given);
    if (status == STATUS_OK)
        return (int)job.length;
    secret_erase_stack(FABRIC_STACK_BYTES);  // no step may have followed the padding
    return -(int)status;
}

int pke_decrypt(const struct pke_call *call, const struct pke_key *pair, const uint8_t *ciphertext,
                size_t length, uint8_t *message) {
    if (!is_served(call) || length != pair->params->public_bytes)
        return -STATUS_TOO_LARGE;
    struct job job = {.call = call, .step = pke_open, .key = pair, .made = message};
    const enum status status =
        pke_unpack(pair->params, ciphertext, &job.given) ? run(&job) : STATUS_REJECTED;
    if (status == STATUS_OK)
        return (int)job.length;
    explicit_bzero(message, pair->params->message_bytes);
    return -(int)status;
}

int pke_encrypt_one(void *link, const void *key, const uint8_t *message, size_t length,
                    uint8_t *ciphertext) {
    const struct pke_call call = {link, &kem_single_caller, .takes_turn = true};
    return pke_encrypt(&call, key, message, length, ciphertext);
}

int pke_decrypt_one(void *link, const void *pair, const uint8_t *ciphertext, size_t length,
                    uint8_t *message) {
    const struct pke_call call = {link, &kem_single_caller, .takes_turn = true};
    return pke_decrypt(&call, pair, ciphertext, length, message);
}
