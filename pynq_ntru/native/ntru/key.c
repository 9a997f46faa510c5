#include "key.h"

#include <stdlib.h>
#include <string.h>

#include "multiply.h"

#define EXPORT_HEADER_BYTES 4  // N and q

static void list_terms(const struct ntru_ternary *ternary, struct terms *terms) {
    for (unsigned i = 0; i < ternary->plus_count; i++)
        terms->at[terms->weight++] = ternary->plus[i];
    for (unsigned i = 0; i < ternary->minus_count; i++)
        terms->at[terms->weight++] = (uint16_t)(ternary->minus[i] | MINUS);
}

struct ntru_key *ntru_key_import(const struct ntru_params *params, const uint8_t *public_key,
                                 const uint8_t *private_key) {
    struct ntru_key *key = ntru_params_fit(params) ? calloc(1, sizeof *key) : NULL;
    if (!key)
        return NULL;
    key->params = params;

    struct ntru_public_key *public_half = libntru_public_half(&key->stock);
    libntru.import_public(public_key, public_half);
    memcpy(key->h.at, public_half->h.coefficients, params->n * sizeof *key->h.at);
    memcpy(key->prefix, public_key + EXPORT_HEADER_BYTES, key_prefix_bytes(params));

    // Two sets share N = 1087, so the set goes into the fingerprint too.
    uint8_t digest[SHA256_BYTES];
    params->hash(public_key, (uint16_t)(EXPORT_HEADER_BYTES + ntru_ciphertext_bytes(params)),
                 digest);
    memcpy(digest, params->oid, sizeof params->oid);
    memcpy(key->fingerprint, digest, sizeof key->fingerprint);

    if (private_key) {
        key->has_private = true;
        libntru.import_private(private_key, &key->stock.debian.private_key);
        list_terms(&key->stock.debian.private_key.t, &key->t);
    }
    return key;
}

void ntru_key_free(struct ntru_key *key) {
    explicit_bzero(key, sizeof *key);
    free(key);
}

bool ntru_key_halves_match(const struct ntru_key *pair) {
    const struct ntru_params *params = pair->params;
    struct polynomial product;
    unsigned plus = 0, minus = 0, zeros = 0;
    if (ntru_multiply_by(NULL, &pair->h, params->n, &pair->t, &product) == STATUS_OK)
        for (size_t i = 0; i < params->n; i++) {
            const unsigned three_g = (pair->h.at[i] + 3u * product.at[i]) & COEFFICIENT_MASK;
            plus += three_g == 3;
            minus += three_g == COEFFICIENT_MASK - 2;
            zeros += three_g == 0;
        }
    explicit_bzero(&product, sizeof product);
    return plus == params->dg && minus == params->dg && plus + minus + zeros == params->n;
}

static uint8_t draw_from_kernel(uint8_t *out, uint16_t length, struct ntru_random *random) {
    (void)random;
    return caller_random(NULL, out, length) == STATUS_OK;
}

enum status ntru_key_generate(const struct ntru_params *params, const uint8_t *seed,
                              uint16_t seed_length, uint8_t *public_key, uint8_t *private_key) {
    if (!ntru_params_fit(params))
        return STATUS_TOO_LARGE;
    static const struct ntru_generator kernel = {.generate = draw_from_kernel};
    struct ntru_random random = {
        .generator = seed ? &libntru.ctr_drbg : &kernel,
        .seed = (uint8_t *)seed,
        .seed_length = seed_length,
    };
    if (seed && !libntru.ctr_drbg.init(&random, random.generator))
        return STATUS_LIBRARY_FAILED;

    union ntru_key_pair pair;
    memset(&pair, 0, sizeof pair);
    bool made = libntru.generate_key_pair(params, &pair, &random) == 0;
    if (made) {
        libntru.export_public(libntru_public_half(&pair), public_key);
        libntru.export_private(&pair.debian.private_key, private_key);
    }
    explicit_bzero(&pair, sizeof pair);
    if (seed)
        libntru.ctr_drbg.release(&random);
    return made ? STATUS_OK : STATUS_LIBRARY_FAILED;
}
