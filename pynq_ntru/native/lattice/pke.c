#include "pke.h"

#include <string.h>

#include "../secret/secret.h"
#include "message.h"
#include "packing.h"
#include "sampling.h"
#include "transform.h"

// NewHope's transform takes the order of indices that ours gives, and gives the one that ours takes.
static void reorder(const struct lattice_params *params, uint16_t *polynomial) {
    const struct lattice_ring *ring = params->ring;
    if (params->family != NEWHOPE)
        return;
    uint16_t before[LATTICE_MAX_N];
    memcpy(before, polynomial, ring->n * sizeof *before);
    // A quarter of the indices gives the rest: their two lowest bits become the highest.
    const unsigned quarter = ring->n / 4;
    for (const uint16_t *place = ring->reversed; place < ring->reversed + ring->n; place += 4) {
        const uint16_t *from = before + *place;
        *polynomial++ = from[0];
        *polynomial++ = from[2 * quarter];
        *polynomial++ = from[quarter];
        *polynomial++ = from[3 * quarter];
    }
}

static bool is_whole(const struct lattice_params *params, unsigned bits) {
    return bits == params->s_bits;
}

static bool sample_to_transform(const struct lattice_params *params, const uint8_t *seed,
                                unsigned first, uint16_t *noise) {
    const bool ok = lattice_sample_noise(params, params->eta1, seed, first, params->k, noise);
    reorder(params, noise);
    return ok;
}

static bool sample_matrix(const struct lattice_params *params, const uint8_t *seed, bool transposed,
                          uint16_t *matrix) {
    const bool ok = lattice_sample_matrix(params, seed, transposed, matrix);
    reorder(params, matrix);
    return ok;
}

// Writes t, u or s. Noise that has not joined it in the transform is added now.
static void pack_vector(const struct lattice_params *params, unsigned bits, uint16_t *vector,
                        const uint16_t *noise, uint8_t *bytes) {
    if (is_whole(params, bits)) {
        reorder(params, vector);
        lattice_pack(bits, vector, vector_length(params), bytes);
    } else {
        lattice_compress_sums(params->ring, bits, vector, noise, vector_length(params), bytes);
    }
}

// Returns whether every coefficient was below q.
static bool unpack_vector(const struct lattice_params *params, unsigned bits, const uint8_t *bytes,
                          uint16_t *vector) {
    if (!is_whole(params, bits)) {
        lattice_decompress(params->ring, bits, bytes, vector_length(params), false, vector);
        return true;
    }
    const bool reduced = lattice_unpack(params->ring, bits, bytes, vector_length(params), vector);
    reorder(params, vector);
    return reduced;
}

const char *lattice_unpack_public(const struct lattice_params *params, const uint8_t *bytes,
                                  struct lattice_key *key) {
    uint16_t *t = key->matrix + params->k * vector_length(params);
    if (!unpack_vector(params, params->t_bits, bytes, t))
        return "it fails the modulus check: a public coefficient is not below q";
    for (unsigned i = 0; i < params->k && !is_whole(params, params->t_bits); i++)
        lattice_transform(params->ring, t + i * params->ring->n, t + i * params->ring->n);
    const uint8_t *seed = bytes + vector_bytes(params, params->t_bits);
    return sample_matrix(params, seed, true, key->matrix) ? NULL : LATTICE_NO_HASH;
}

const char *lattice_unpack_secret(const struct lattice_params *params, const uint8_t *bytes,
                                  struct lattice_key *key) {
    bool reduced = unpack_vector(params, params->s_bits, bytes, key->s);
    SECRET_DISCLOSE(&reduced, sizeof reduced);  // it holds for every key that was ever generated
    return reduced ? NULL : "it fails the modulus check: a secret coefficient is not below q";
}

// t = A s + e. FIPS 203, algorithm 13.
enum status lattice_generate(const struct kem_job *job, const uint8_t *seeds, uint8_t *public_key,
                             uint8_t *secret) {
    const struct lattice_params *params = job->scheme->params;
    const unsigned k = params->k;
    uint16_t a[LATTICE_MAX_K * LATTICE_MAX_VECTOR], s[LATTICE_MAX_VECTOR],
        e[LATTICE_MAX_VECTOR], t[LATTICE_MAX_VECTOR];
    uint8_t *matrix_seed = public_key + vector_bytes(params, params->t_bits);
    memcpy(matrix_seed, seeds, LATTICE_SEED_BYTES);
    SECRET_DISCLOSE(matrix_seed, LATTICE_SEED_BYTES);
    if (!sample_matrix(params, matrix_seed, false, a)
        || !sample_to_transform(params, seeds + LATTICE_SEED_BYTES, 0, s)
        || !sample_to_transform(params, seeds + LATTICE_SEED_BYTES, k, e))
        return STATUS_LIBRARY_FAILED;

    struct lattice_product product = {
        .ring = params->ring, .rows = k, .k = k, .matrix = a, .kind = LATTICE_FRESH_MATRIX,
        .vector = s, .returns_vector = true,
        .transformed_rows = is_whole(params, params->t_bits) ? k : 0, .addends = e, .results = t};
    product_start(job, &product);
    const enum status status = product_finish(job, &product);
    if (status != STATUS_OK)
        return status;
    pack_vector(params, params->t_bits, t, e, public_key);
    pack_vector(params, params->s_bits, s, NULL, secret);
    return STATUS_OK;
}

// u = A^T y + e1, and v = t^T y + e2 + the message. FIPS 203, algorithm 14.
enum status lattice_encrypt(const struct kem_job *job, const uint8_t *message, const uint8_t *coins,
                            uint8_t *ciphertext) {
    const struct lattice_params *params = job->scheme->params;
    const struct lattice_key *key = job->key->prepared;
    const unsigned k = params->k, n = params->ring->n;
    const unsigned early = is_whole(params, params->u_bits) ? k : 0;
    uint16_t y[LATTICE_MAX_VECTOR], e[LATTICE_MAX_RESULTS], uv[LATTICE_MAX_RESULTS];
    if (!sample_to_transform(params, coins, 0, y)
        || (early && !sample_to_transform(params, coins, k, e)))
        return STATUS_LIBRARY_FAILED;

    struct lattice_product product = {
        .ring = params->ring, .rows = k + 1, .k = k, .matrix = key->matrix,
        .kind = LATTICE_PUBLIC_MATRIX, .vector = y, .transformed_rows = early, .addends = e,
        .results = uv};
    product_start(job, &product);
    if (!lattice_sample_noise(params, params->eta2, coins, k + early, k + 1 - early, e + early * n))
        return STATUS_LIBRARY_FAILED;
    lattice_add_message(params, message, e + k * n);
    const enum status status = product_finish(job, &product);
    if (status != STATUS_OK)
        return status;

    pack_vector(params, params->u_bits, uv, e, ciphertext);
    lattice_compress_sums(params->ring, params->v_bits, uv + k * n, e + k * n, n,
                          ciphertext + vector_bytes(params, params->u_bits));
    return STATUS_OK;
}

// The message is what remains of s^T u - v. FIPS 203, algorithm 15.
void lattice_decrypt_start(const struct kem_job *job, const uint8_t *ciphertext,
                           struct lattice_decryption *decryption) {
    const struct lattice_params *params = job->scheme->params;
    const struct lattice_key *key = job->key->prepared;
    unpack_vector(params, params->u_bits, ciphertext, decryption->u);
    decryption->product = (struct lattice_product){
        .ring = params->ring, .rows = 1, .k = params->k, .matrix = key->s,
        .kind = LATTICE_SECRET_MATRIX, .vector = decryption->u,
        .vector_transformed = is_whole(params, params->u_bits), .results = decryption->s_times_u};
    product_start(job, &decryption->product);
    lattice_decompress(params->ring, params->v_bits,
                       ciphertext + vector_bytes(params, params->u_bits), params->ring->n, true,
                       decryption->minus_v);
}

enum status lattice_decrypt_finish(const struct kem_job *job, struct lattice_decryption *decryption,
                                   uint8_t *message) {
    const enum status status = product_finish(job, &decryption->product);
    if (status == STATUS_OK)
        lattice_read_message(job->scheme->params, decryption->s_times_u, decryption->minus_v,
                             message);
    return status;
}
