#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "../secret/secret.h"
#include "api.h"

// A key, its bytes and its prepared form share one allocation.
struct allocation {
    struct kem_key key;
    size_t size;
    uint64_t words[];
};

static _Atomic uint64_t last_serial;

struct kem_key *kem_key_import(const struct kem_scheme *scheme, enum kem_key_form form,
                               const uint8_t *bytes, const char **problem) {
    const size_t length = form == KEM_PUBLIC ? scheme->public_bytes : scheme->private_bytes;
    const size_t words = (length + 7) / 8;
    const size_t size = sizeof(struct allocation) + 8 * words + scheme->prepared_bytes;
    struct allocation *made = calloc(1, size);
    *problem = NULL;
    if (!made)
        return NULL;
    made->size = size;
    struct kem_key *key = &made->key;
    *key = (struct kem_key){scheme, ++last_serial, memcpy(made->words, bytes, length),
                            made->words + words};
    if (form == KEM_GENERATED && scheme->prepare_generated)
        scheme->prepare_generated(scheme, bytes, key->prepared);
    else
        *problem = scheme->prepare(scheme, form != KEM_PUBLIC, key->bytes, key->prepared);
    secret_erase_stack(scheme->prepare_stack_bytes);
    if (!*problem)
        return key;
    kem_key_free(key);
    return NULL;
}

void kem_key_free(struct kem_key *key) {
    explicit_bzero(key, ((struct allocation *)key)->size);
    free(key);
}
