#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "../secret/secret.h"
#include "api.h"

// A key and its bytes share one allocation.
struct allocation {
    struct kem_key key;
    size_t size;
    uint64_t words[];
};

static _Atomic uint64_t last_serial;

static void erase_and_free(void *memory, size_t size) {
    if (memory)
        explicit_bzero(memory, size);
    free(memory);
}

// Two threads may both do the work, and the first one's is kept. So a fork finds no lock held.
static bool prepare(struct kem_key *key, const uint8_t *generated, const char **problem) {
    const struct kem_scheme *scheme = key->scheme;
    void *made = calloc(1, scheme->prepared_bytes), *none = NULL;
    if (!made)
        return false;
    if (generated && scheme->prepare_generated)
        scheme->prepare_generated(scheme, generated, made);
    else
        *problem = scheme->prepare(scheme, key->is_private, key->bytes, made);
    secret_erase_stack(scheme->prepare_stack_bytes);
    if (*problem || !atomic_compare_exchange_strong(&key->prepared, &none, made))
        erase_and_free(made, scheme->prepared_bytes);
    return !*problem;
}

static bool admit(struct kem_key *key, const uint8_t *generated, const char **problem) {
    const struct kem_scheme *scheme = key->scheme;
    if (!scheme->check)
        return prepare(key, generated, problem);
    if (generated)
        return true;
    *problem = scheme->check(scheme, key->is_private, key->bytes);
    secret_erase_stack(scheme->prepare_stack_bytes);
    return !*problem;
}

struct kem_key *kem_key_import(const struct kem_scheme *scheme, enum kem_key_form form,
                               const uint8_t *bytes, const char **problem) {
    const size_t length = form == KEM_PUBLIC ? scheme->public_bytes : scheme->private_bytes;
    const size_t size = sizeof(struct allocation) + (length + 7) / 8 * 8;
    struct allocation *made = calloc(1, size);
    *problem = NULL;
    if (!made)
        return NULL;
    made->size = size;
    struct kem_key *key = &made->key;
    key->scheme = scheme;
    key->serial = ++last_serial;
    key->bytes = memcpy(made->words, bytes, length);
    key->is_private = form != KEM_PUBLIC;
    if (admit(key, form == KEM_GENERATED ? bytes : NULL, problem))
        return key;
    kem_key_free(key);
    return NULL;
}

enum status kem_key_prepare(const struct kem_key *key) {
    const char *problem = NULL;
    const bool ready = key->prepared || prepare((struct kem_key *)key, NULL, &problem);
    return ready ? STATUS_OK : STATUS_LIBRARY_FAILED;
}

void kem_key_free(struct kem_key *key) {
    erase_and_free(key->prepared, key->scheme->prepared_bytes);
    erase_and_free(key, ((struct allocation *)key)->size);
}
