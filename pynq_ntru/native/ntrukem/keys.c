#include <string.h>

#include "../secret/secret.h"
#include "ntrukem.h"

// Where the specification has g, the keys have 3g in HPS, and 3(x - 1)g in HRSS.
#define LARGEST_IN_G 6

static enum status multiply_by_g(const struct ring *ring, const struct params *params,
                                 const struct ring_poly *big, const struct ring_ternary *g,
                                 struct ring_poly *product) {
    const enum status status = ring_multiply(ring, big, g, product);
    if (status != STATUS_OK)
        return status;
    for (size_t i = 0; i < ring->n; i++)
        product->at[i] = (uint16_t)(3 * product->at[i]);
    if (!params->weight)
        differentiate(ring->n, product);
    return STATUS_OK;
}

// One inverse, of gf, gives both h = g/f and its inverse f/g.
enum status ntrukem_generate(const struct kem_job *job, const uint8_t *coins, uint8_t *keys) {
    const struct params *params = job->scheme->params;
    const struct ring ring = ring_of(job);
    const size_t n = params->n;
    struct ring_ternary f, g;
    struct ring_poly inverse, halfway, whole;
    ntrukem_sample_first(params, coins, true, &f.poly);
    ntrukem_sample_second(params, coins, true, &g.poly);
    ring_list_terms(n, &f.poly, &f.terms);
    ring_list_terms(n, &g.poly, &g.terms);
    ring_invert_mod3(n, &f.poly, &inverse);
    ntrukem_pack_trits(n, &f.poly, keys);
    ntrukem_pack_trits(n, &inverse, keys + TRIT_BYTES(n));

    enum status status;
    if ((status = multiply_by_g(&ring, params, &f.poly, &g, &whole))
        || (status = ring_invert(&ring, &whole, params->bits, &inverse))
        || (status = multiply_by_g(&ring, params, &inverse, &g, &halfway))
        || (status = multiply_by_g(&ring, params, &halfway, &g, &whole)))
        return status;
    ntrukem_pack(params, &whole, keys + job->scheme->public_at);

    if ((status = ring_multiply(&ring, &inverse, &f, &halfway))
        || (status = ring_multiply(&ring, &halfway, &f, &whole)))
        return status;
    for (size_t i = 0; i < n; i++)
        whole.at[i] = (uint16_t)(whole.at[i] - whole.at[n - 1]);
    ntrukem_pack(params, &whole, keys + 2 * TRIT_BYTES(n));
    memcpy(keys + job->scheme->private_bytes - KEM_SECRET_BYTES,
           coins + job->scheme->generate_draws[0], KEM_SECRET_BYTES);
    return STATUS_OK;
}

// Mod 4 a coefficient needs 0, 1, 2 or 1 terms. Adding 2 Phi makes that 2, 1, 0 or 1, so one of the
// two forms needs at most n.
static void gather_mod4(size_t n, const struct ring_poly *poly, struct ring_terms *terms) {
    uint32_t needed = 0;
    for (size_t i = 0; i < n; i++)
        needed += 0x1210u >> 4 * (poly->at[i] & 3) & 3;
    const uint32_t shift = ((uint32_t)n - needed) >> 31 << 1;
    struct ring_poly small;
    for (size_t i = 0; i < n; i++)
        small.at[i] = (uint16_t)(((poly->at[i] + shift + 1) & 3) - 1);
    ring_gather_terms(n, &small, n, terms);
}

static void unpack_private(const struct params *params, const uint8_t *bytes,
                           struct prepared_key *key) {
    const size_t n = params->n;
    ntrukem_unpack_trits(n, bytes, &key->f.poly);
    ntrukem_unpack_trits(n, bytes + TRIT_BYTES(n), &key->f_inverse.poly);
    ntrukem_unpack(params, bytes + 2 * TRIT_BYTES(n), false, &key->h_inverse);
    ring_list_terms(n, &key->f.poly, &key->f.terms);
    ring_list_terms(n, &key->f_inverse.poly, &key->f_inverse.terms);
    gather_mod4(n, &key->h_inverse, &key->h_inverse_mod4);
}

void ntrukem_prepare_generated(const struct kem_scheme *scheme, const uint8_t *result,
                               void *prepared) {
    struct prepared_key *key = prepared;
    unpack_private(scheme->params, result, key);
    ntrukem_unpack(scheme->params, result + scheme->public_at, true, &key->h);
}

// Zero if each coefficient of `poly` mod Phi is at most `bound` away from that of `constant`.
static uint32_t strays(const struct params *params, struct ring_poly *poly, uint16_t constant,
                       uint32_t bound) {
    uint32_t beyond = 0;
    poly->at[0] = (uint16_t)(poly->at[0] - constant);
    for (size_t i = 0; i < params->n; i++)
        beyond |= 2 * bound - ((bound + poly->at[i] - poly->at[params->n - 1]) & q_mask(params));
    return beyond >> 31;
}

// The private key leaves h out, and the fabric's way of decapsulating needs it. Finding it again
// also shows whether the key's parts belong together.
const char *ntrukem_prepare(const struct kem_scheme *scheme, bool is_private, const uint8_t *bytes,
                            void *prepared) {
    const struct params *params = scheme->params;
    struct prepared_key *key = prepared;
    if (!is_private) {
        ntrukem_unpack(params, bytes, true, &key->h);
        return NULL;
    }
    const struct ring ring = {params->n, NULL};
    struct ring_poly product;
    unpack_private(params, bytes, key);
    ring_invert(&ring, &key->h_inverse, params->bits, &key->h);

    ring_multiply_in_software(ring.n, &key->f.poly, &key->f_inverse.poly, &product);
    reduce_mod3(ring.n, &product, &product);
    uint32_t damage = strays(params, &product, 1, 0);
    ring_multiply_in_software(ring.n, &key->h, &key->h_inverse, &product);
    damage |= strays(params, &product, 1, 0);
    ring_multiply_in_software(ring.n, &key->h, &key->f.poly, &product);
    damage |= strays(params, &product, 0, 2 * LARGEST_IN_G);
    return secret_disclose_nonzero(damage) ? "its parts do not belong together" : NULL;
}
