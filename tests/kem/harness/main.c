// Runs operations of `kem` and `pke` as the test asks, outside Python. See __init__.py.
#include <assert.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "hash/api.h"
#include "pipe.h"
#include "pke/api.h"
#include "secret/secret.h"

#define PAINT 0xa5
#define PAINTED_BYTES (128 << 10)
#define OUTER_FRAMES 3072  // of the functions that erase, which are still running as they do

enum action { GENERATE, ENCAPSULATE, DECAPSULATE, ENCRYPT, DECRYPT, LEAK, QUIT };

struct command {
    uint32_t action, set, in_fabric;
    uint8_t bytes[KEM_MAX_RESULT_BYTES];
};

static const struct kem_scheme *(*scheme_at)(size_t);
static struct kem_link overlay;
static struct kem_key *public_key, *private_key;
static struct pke_key *pair;
static uint8_t *result;  // of its exact size, as is the input
static size_t result_bytes;

// With KEEP_STACK set nothing is erased, which shows how deep a call goes.
void __real_secret_erase_stack(size_t bytes);
void __wrap_secret_erase_stack(size_t bytes) {
    if (!getenv("KEEP_STACK"))
        __real_secret_erase_stack(bytes);
}

static void *allocate_result(size_t bytes) { return result = malloc(result_bytes = bytes); }

static void replace_key(struct kem_key **key, const struct kem_scheme *scheme, enum kem_key_form form,
                        const uint8_t *bytes) {
    const char *problem;
    if (*key)
        kem_key_free(*key);
    *key = kem_key_import(scheme, form, bytes, &problem);
    assert(*key);
}

static enum status run_kem(const struct command *command, const uint8_t *given) {
    static uint8_t coins[KEM_MAX_COIN_BYTES];
    const enum kem_operation operation = (enum kem_operation)command->action;
    const struct kem_scheme *scheme = scheme_at(command->set);
    const struct kem_key *keys[] = {NULL, public_key, private_key};
    if (operation != KEM_DECAPSULATE)
        kem_draw(scheme, operation, &pipe_caller, 1, coins);
    const struct kem_job job = {scheme, operation, keys[operation],
                                command->in_fabric ? &overlay : NULL, 1,
                                operation == KEM_DECAPSULATE ? given : coins,
                                allocate_result(kem_result_bytes(scheme, operation))};
    const enum status status = kem_run(&job, NULL, false);
    if (status == STATUS_OK && operation == KEM_GENERATE) {
        SECRET_DISCLOSE(result + scheme->public_at, scheme->public_bytes);
        replace_key(&public_key, scheme, KEM_PUBLIC, result + scheme->public_at);
        replace_key(&private_key, scheme, KEM_PRIVATE, result);
        if (command->in_fabric)
            replace_key(&private_key, scheme, KEM_GENERATED, result);
    }
    return status;
}

static enum status run_pke(const struct command *command, const uint8_t *given, size_t length) {
    const struct pke_params *params = pke_set(command->set);
    const struct pke_call call = {command->in_fabric ? &overlay : NULL, &pipe_caller, false, false};
    if (command->action == GENERATE) {
        const char *problem;
        const enum status status = pke_generate(params, call.caller, allocate_result(params->pair_bytes));
        if (pair)
            pke_key_free(pair);
        pair = pke_key_import(params, true, result, &problem);
        return status;
    }
    const int made = command->action == ENCRYPT
        ? pke_encrypt(&call, pair, given, length, allocate_result(params->public_bytes))
        : pke_decrypt(&call, pair, given, length, allocate_result(params->message_bytes));
    result_bytes = made < 0 ? 0 : (size_t)made;
    return made < 0 ? (enum status)-made : STATUS_OK;
}

// What Valgrind must object to.
static enum status leak(void) {
    static const volatile uint8_t table[256];
    *(uint8_t *)allocate_result(1) = table[private_key->bytes[0]];
    return STATUS_OK;
}

// Paints the stack, and says how far down a call has left something since the last time.
static __attribute__((noinline)) uint32_t survey_stack(void) {
    uint32_t depth = 0;
#if !defined(SECRET_UNDER_VALGRIND) && !defined(__SANITIZE_ADDRESS__)
    uint8_t area[PAINTED_BYTES];
    __asm__ volatile("" : : "r"(area) : "memory");
    for (uint32_t i = 0, marks = 0; i < PAINTED_BYTES - OUTER_FRAMES && !depth; i++) {
        marks += area[i] != PAINT && area[i] != 0;
        depth = marks > 64 ? PAINTED_BYTES - i : 0;  // the erasing itself leaves a few
    }
    memset(area, PAINT, sizeof area);
    __asm__ volatile("" : : "r"(area) : "memory");
#endif
    return depth;
}

static __attribute__((noinline)) enum status run(const struct command *command, const uint8_t *given,
                                                 size_t length) {
    if (command->action == LEAK)
        return leak();
    return scheme_at ? run_kem(command, given) : run_pke(command, given, length);
}

int main(int count, char **arguments) {
    assert(count == 6 && !hash_load());
    *(void **)&scheme_at = dlsym(RTLD_DEFAULT, arguments[1]);
    *(void **)&overlay.run = dlsym(RTLD_DEFAULT, arguments[2]);
    overlay.engine = (unsigned)atoi(arguments[3]);
    overlay.fabric = pipe_fabric((unsigned)atoi(arguments[4]), (size_t)atoi(arguments[5]));
    static struct command command;
    for (;;) {
        const size_t length = pipe_receive(&command, sizeof command) - offsetof(struct command, bytes);
        if (command.action == QUIT)
            break;
        uint8_t *given = memcpy(malloc(length + !length), command.bytes, length);
        survey_stack();
        const uint32_t status = run(&command, given, length);
        const uint32_t outcome[] = {status, survey_stack()};
        pipe_send('s', outcome, sizeof outcome);
        pipe_send('d', result, result_bytes);
        free(given);
        free(result);
    }
    pipe_fabric_free(overlay.fabric);
    return 0;
}
