#include <stdlib.h>
#include <string.h>

#include "../secret/secret.h"
#include "pke.h"

#define MAX_ATTEMPTS 200  // every other F will do
#define STACK_BYTES (40 << 10)

// The reference lets ntru-pke-743 take 73 bytes, but more than 71 overwrite their own length.
#define SET(NAME, N, ID)                                                                           \
    {NAME, N, ID, 1 + (N * Q_BITS + 7) / 8, 2 + (N + 4) / 5 + (N * Q_BITS + 7) / 8, LENGTH_AT(N) / 8}

static const struct pke_params SETS[] = {SET("ntru-pke-443", 443, 2), SET("ntru-pke-743", 743, 3)};

const struct pke_params *pke_set(size_t index) {
    return index < sizeof SETS / sizeof *SETS ? &SETS[index] : NULL;
}

static void make_f(size_t n, const struct ring_poly *secret, struct ring_poly *f) {
    for (size_t i = 0; i < n; i++)
        f->at[i] = (uint16_t)(3 * secret->at[i] + (i == 0));
}

// Whether h = g/f for a ternary g.
static bool is_quotient(size_t n, const struct ring_poly *h, const struct ring_poly *f) {
    struct ring_poly g;
    ring_multiply_in_software(n, h, f, &g);
    uint32_t beyond = 0;
    for (size_t i = 0; i < n; i++)
        beyond |= 2 - ((g.at[i] + 1u) & Q_MASK);
    return !(beyond >> 31);
}

static enum status draw_invertible(const struct ring *ring, const struct caller *caller,
                                   struct ring_ternary *secret, struct ring_poly *inverse) {
    for (unsigned attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const enum status status = pke_sample_randomly(caller, ring->n, D, secret);
        if (status != STATUS_OK)
            return status;
        if (secret->terms.balance % 2)  // then f is even at x = 1
            continue;
        struct ring_poly f;
        make_f(ring->n, &secret->poly, &f);
        ring_invert(ring, &f, Q_BITS, inverse);
        if (is_quotient(ring->n, inverse, &f))
            return STATUS_OK;
    }
    return STATUS_TOO_MANY_ATTEMPTS;
}

static __attribute__((noinline)) enum status generate(const struct pke_params *params,
                                                      const struct caller *caller, uint8_t *pair) {
    const struct ring ring = {params->n, NULL};
    struct ring_ternary secret, g;
    struct ring_poly inverse, h;
    enum status status;
    if ((status = draw_invertible(&ring, caller, &secret, &inverse))
        || (status = pke_sample_randomly(caller, ring.n, D, &g)))
        return status;
    ring_multiply_in_software(ring.n, &inverse, &g.poly, &h);
    pair[0] = params->id;
    pke_pack_trits(ring.n, &secret.poly, pair + 1);
    pke_pack(params, &h, pair + params->pair_bytes - params->public_bytes);
    return STATUS_OK;
}

enum status pke_generate(const struct pke_params *params, const struct caller *caller, uint8_t *pair) {
    const enum status status = generate(params, caller, pair);
    secret_erase_stack(STACK_BYTES);
    return status;
}

static __attribute__((noinline)) const char *read_key(struct pke_key *key, bool is_pair,
                                                      const uint8_t *bytes) {
    const struct pke_params *params = key->params;
    const size_t n = params->n, public_at = is_pair ? params->pair_bytes - params->public_bytes : 0;
    struct ring_poly h, f;
    if (bytes[0] != params->id || !pke_unpack(params, bytes + public_at, &h))
        return "it has another id, or an unused bit is set";
    if (!pke_hash(n, &h, key->digest))
        return "OpenSSL failed to hash it";
    for (size_t i = 0; i < n; i++)
        key->triple_h.at[i] = (uint16_t)(3 * h.at[i]);
    if (!is_pair)
        return NULL;

    pke_unpack_trits(n, bytes + 1, &key->secret.poly);
    size_t weight = 0;
    for (size_t i = 0; i < n; i++)
        weight += key->secret.poly.at[i] & 1u;
    if (weight > MAX_WEIGHT)
        return "it has more terms than the reference's d = 115 gives";
    ring_gather_terms(n, &key->secret.poly, MAX_WEIGHT, &key->secret.terms);
    make_f(n, &key->secret.poly, &f);
    return is_quotient(n, &h, &f) ? NULL : "its halves do not belong together";
}

struct pke_key *pke_key_import(const struct pke_params *params, bool is_pair, const uint8_t *bytes,
                               const char **problem) {
    struct pke_key *key = calloc(1, sizeof *key);
    *problem = NULL;
    if (!key)
        return NULL;
    key->params = params;
    *problem = read_key(key, is_pair, bytes);
    secret_erase_stack(STACK_BYTES);
    if (!*problem)
        return key;
    pke_key_free(key);
    return NULL;
}

void pke_key_free(struct pke_key *key) {
    explicit_bzero(key, sizeof *key);
    free(key);
}
