// Counts one set of OpenSSL's ML-KEM, under the plugin. See openssl.py.
// Contexts are made and keys imported beforehand, and random bytes are given, so that a count holds
// only the operation.
#include <assert.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "plugin/counter.h"

#define ROOM 4096
#define WARM_UP 2

static uint64_t totals[2 * EVENTS];

static void ask(enum request request, uintptr_t address, enum event begins) {
    syscall(REQUEST_CALL, request, address, 0, begins, 0);
}

static void mark_stages(void) {
    ask(MARK, (uintptr_t)EVP_PKEY_generate, OTHER);
    ask(MARK, (uintptr_t)EVP_PKEY_encapsulate, OTHER);
    ask(MARK, (uintptr_t)EVP_PKEY_decapsulate, OTHER);
    ask(MARK, (uintptr_t)EVP_DigestInit_ex, HASHING);
    ask(MARK, (uintptr_t)EVP_DigestUpdate, HASHING);
    ask(MARK, (uintptr_t)EVP_DigestFinal_ex, HASHING);
    ask(MARK, (uintptr_t)EVP_DigestFinalXOF, HASHING);
    ask(MARK, (uintptr_t)EVP_DigestSqueeze, HASHING);
}

#define COUNTED(call)                     \
    do {                                  \
        memset(totals, 0, sizeof totals); \
        ask(COUNT, (uintptr_t)totals, 0); \
        const int outcome = (call);       \
        ask(COUNT, 0, 0);                 \
        assert(outcome == 1);             \
    } while (0)

// A line for each operation: its result in hexadecimal, and then its counts.
static void report(const uint8_t *result, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        printf("%02x", result[i]);
    for (size_t event = 0; event < EVENTS; event++)
        printf(" %llu", (unsigned long long)totals[event]);
    printf("\n");
}

// It uses them once.
static void give_coins(EVP_PKEY_CTX *context, const char *name, uint8_t *coins, size_t bytes) {
    const OSSL_PARAM given[] = {OSSL_PARAM_octet_string(name, coins, bytes), OSSL_PARAM_END};
    assert(EVP_PKEY_CTX_set_params(context, given) == 1);
}

int main(int argc, char **argv) {
    uint8_t coins[64 + 32], result[ROOM], secret[32];
    assert(argc == 2 && fread(coins, sizeof coins, 1, stdin) == 1);
    puts(OpenSSL_version(OPENSSL_VERSION_STRING));
    mark_stages();
    ask(WATCH, true, 0);

    EVP_PKEY *keys = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, argv[1], NULL);
    assert(EVP_PKEY_keygen_init(context) == 1);
    for (int i = 0; i <= WARM_UP; i++) {
        EVP_PKEY_free(keys);
        keys = NULL;
        give_coins(context, OSSL_PKEY_PARAM_ML_KEM_SEED, coins, 64);
        COUNTED(EVP_PKEY_generate(context, &keys));
    }
    size_t bytes = sizeof result, secret_bytes = sizeof secret;
    assert(EVP_PKEY_get_raw_private_key(keys, result, &bytes) == 1);
    report(result, bytes);

    context = EVP_PKEY_CTX_new_from_pkey(NULL, keys, NULL);
    assert(EVP_PKEY_encapsulate_init(context, NULL) == 1);
    for (int i = 0; i <= WARM_UP; i++) {
        give_coins(context, OSSL_KEM_PARAM_IKME, coins + 64, 32);
        COUNTED(EVP_PKEY_encapsulate(context, result, &bytes, secret, &secret_bytes));
    }
    report(result, bytes);

    memset(secret, 0, sizeof secret);
    assert(EVP_PKEY_decapsulate_init(context, NULL) == 1);
    for (int i = 0; i <= WARM_UP; i++)
        COUNTED(EVP_PKEY_decapsulate(context, secret, &secret_bytes, result, bytes));
    report(secret, secret_bytes);
}
