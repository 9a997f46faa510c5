// The ciphertext is rh + Lift(m), and the secret is the hash of r and m.
#include "../hash/api.h"
#include "../secret/secret.h"
#include "ntrukem.h"

// In HPS, Lift(m) is m. In HRSS it is (x - 1)t, for the ternary t that is m/(x - 1) mod 3 and Phi.
static void lift(const struct params *params, struct ring_poly *m) {
    const size_t n = params->n;
    if (params->weight)
        return;
    // Adding sum * Phi makes m a multiple of x - 1, since n is 2 mod 3. Both numbers are kept
    // above zero by multiples of 3.
    uint32_t sum = 3 * (uint32_t)n, running = 1 + 9 * (uint32_t)n;
    for (size_t i = 0; i < n; i++)
        sum += m->at[i];
    sum = ring_mod3(sum & UINT16_MAX);
    for (size_t i = 0; i < n; i++) {
        running -= m->at[i] + sum;
        m->at[i] = (uint16_t)(ring_mod3(running & UINT16_MAX) - 1);
    }
    differentiate(n, m);
}

static enum status hash(const uint8_t *first, size_t first_bytes, const uint8_t *second,
                        size_t second_bytes, uint8_t *secret) {
    return hash_digest(HASH_SHA3_256, first, first_bytes, second, second_bytes, secret,
                       KEM_SECRET_BYTES) ? STATUS_OK : STATUS_LIBRARY_FAILED;
}

static enum status derive_secret(size_t n, const struct ring_poly *r, const uint8_t *packed_m,
                                 uint8_t *secret) {
    uint8_t packed_r[TRIT_BYTES(RING_ROOM)];
    ntrukem_pack_trits(n, r, packed_r);
    return hash(packed_r, TRIT_BYTES(n), packed_m, TRIT_BYTES(n), secret);
}

static enum status start_blinding(const struct ring *ring, const struct prepared_key *key,
                                  struct ring_ternary *r) {
    if (ring->fabric)
        ring_list_terms(ring->n, &r->poly, &r->terms);
    return ring_start(ring, &key->h, r);
}

enum status ntrukem_encapsulate(const struct kem_job *job, const uint8_t *coins, uint8_t *result) {
    const struct params *params = job->scheme->params;
    const struct prepared_key *key = job->key->prepared;
    const struct ring ring = ring_of(job);
    struct ring_ternary r;
    struct ring_poly m, c;
    uint8_t packed_m[TRIT_BYTES(RING_ROOM)];
    ntrukem_sample_first(params, coins, false, &r.poly);
    enum status status = start_blinding(&ring, key, &r);
    if (status != STATUS_OK)
        return status;

    ntrukem_sample_second(params, coins, false, &m);
    ntrukem_pack_trits(ring.n, &m, packed_m);
    lift(params, &m);
    if ((status = derive_secret(ring.n, &r.poly, packed_m, result + job->scheme->ciphertext_bytes))
        || (status = ring_finish(&ring, &key->h, &r, &c)))
        return status;
#pragma GCC unroll 4
    for (size_t i = 0; i < ring.n; i++)
        c.at[i] = (uint16_t)(c.at[i] + m.at[i]);
    ntrukem_pack(params, &c, result);
    return STATUS_OK;
}

// cf is small enough not to wrap around q, and mod 3 it is mf. A constant added to every
// coefficient is a multiple of Phi, so the centring needs no undoing.
static enum status recover_m(const struct ring *ring, const struct params *params,
                             const struct prepared_key *key, struct ring_poly *cf,
                             struct ring_poly *m) {
    const uint32_t mask = q_mask(params);
#pragma GCC unroll 4
    for (size_t i = 0; i < ring->n; i++)
        cf->at[i] = (uint16_t)ring_mod3((cf->at[i] + mask / 2 + 1) & mask);
    const enum status status = ring_multiply(ring, cf, &key->f_inverse, m);
    if (status == STATUS_OK)
        reduce_mod3(ring->n, m, m);
    return status;
}

// Zero if m has as many of each trit as it must.
static uint32_t misweight(const struct params *params, const struct ring_poly *m) {
    uint32_t sum = 0, weight = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < params->n - 1; i++) {
        sum += m->at[i];
        weight += m->at[i] & 1u;
    }
    return (sum & UINT16_MAX) | (weight ^ (uint32_t)params->weight);
}

// Zero if the two are equal mod q and Phi.
static uint32_t mismatch(const struct params *params, const struct ring_poly *first,
                         const struct ring_poly *second) {
    const size_t last = params->n - 1;
    const uint32_t offset = (uint32_t)first->at[last] - second->at[last];
    uint32_t found = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < last; i++)
        found |= (uint32_t)first->at[i] - second->at[i] - offset;
    return found & q_mask(params);
}

// r is b/h, and must be ternary. Software divides and looks. That product of two large polynomials
// would take the fabric seven passes or more, where two do: b/h mod 4 leaves one ternary candidate,
// and b/h is ternary exactly if that candidate times h is b.
static enum status recover_secret(const struct ring *ring, const struct params *params,
                                  const struct prepared_key *key, const struct ring_poly *b,
                                  const uint8_t *packed_m, uint8_t *secret, uint32_t *flaws) {
    struct ring_poly product;
    struct ring_ternary r;
    enum status status = STATUS_OK;
    if (ring->fabric)
        status = ring_multiply_by_terms(ring, b, &key->h_inverse_mod4, &product);
    else
        ring_multiply_in_software(ring->n, b, &key->h_inverse, &product);
    if (status != STATUS_OK)
        return status;
    const uint32_t last = product.at[ring->n - 1];
#pragma GCC unroll 4
    for (size_t i = 0; i < ring->n; i++) {
        const uint32_t residue = product.at[i] - last;
        r.poly.at[i] = (uint16_t)((residue & 1) - (residue & residue << 1 & 2));
    }
    if (!ring->fabric) {
        *flaws |= mismatch(params, &product, &r.poly);
        return derive_secret(ring->n, &r.poly, packed_m, secret);
    }
    if ((status = start_blinding(ring, key, &r))
        || (status = derive_secret(ring->n, &r.poly, packed_m, secret))
        || (status = ring_finish(ring, &key->h, &r, &product)))
        return status;
    *flaws |= mismatch(params, &product, b);
    return STATUS_OK;
}

enum status ntrukem_decapsulate(const struct kem_job *job, const uint8_t *ciphertext,
                                uint8_t *secret) {
    const struct kem_scheme *scheme = job->scheme;
    const struct params *params = scheme->params;
    const struct prepared_key *key = job->key->prepared;
    const uint8_t *rejection_key = job->key->bytes + scheme->private_bytes - KEM_SECRET_BYTES;
    const struct ring ring = ring_of(job);
    struct ring_poly c, cf, m;
    uint8_t rejection[KEM_SECRET_BYTES], packed_m[TRIT_BYTES(RING_ROOM)];
    uint32_t flaws = ntrukem_unpack(params, ciphertext, true, &c);

    enum status status;
    if ((status = ring_start(&ring, &c, &key->f))
        || (status = hash(rejection_key, KEM_SECRET_BYTES, ciphertext, scheme->ciphertext_bytes,
                          rejection))
        || (status = ring_finish(&ring, &c, &key->f, &cf))
        || (status = recover_m(&ring, params, key, &cf, &m)))
        return status;
    if (params->weight)
        flaws |= misweight(params, &m);
    ntrukem_pack_trits(ring.n, &m, packed_m);
    lift(params, &m);
#pragma GCC unroll 4
    for (size_t i = 0; i < ring.n; i++)
        c.at[i] = (uint16_t)(c.at[i] - m.at[i]);
    if ((status = recover_secret(&ring, params, key, &c, packed_m, secret, &flaws)))
        return status;
    secret_copy_if(secret_mask_if_nonzero(flaws), secret, rejection, KEM_SECRET_BYTES);
    return STATUS_OK;
}
