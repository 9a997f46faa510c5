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
    return bits == params->ring->bits;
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

static void pack_whole(const struct lattice_params *params, uint16_t *vector, uint8_t *bytes) {
    reorder(params, vector);
    lattice_pack(params->ring, vector, vector_length(params), bytes);
}

static void unpack_vector(const struct lattice_params *params, unsigned bits, const uint8_t *bytes,
                          uint16_t *vector) {
    if (is_whole(params, bits)) {
        lattice_unpack(params->ring, bytes, vector_length(params), vector);
        reorder(params, vector);
    } else {
        lattice_decompress(params->ring, bits, bytes, vector_length(params), false, vector);
    }
}

bool lattice_is_reduced(const struct lattice_params *params, unsigned bits, const uint8_t *bytes) {
    uint16_t vector[vector_length(params)];
    bool reduced = !is_whole(params, bits)
        || lattice_unpack(params->ring, bytes, vector_length(params), vector);
    SECRET_DISCLOSE(&reduced, sizeof reduced);  // it holds for every key that was ever generated
    return reduced;
}

bool lattice_unpack_public(const struct lattice_params *params, const uint8_t *bytes,
                           struct lattice_key *key) {
    uint16_t *t = key->matrix + params->k * vector_length(params);
    unpack_vector(params, params->t_bits, bytes, t);
    for (unsigned i = 0; i < params->k && !is_whole(params, params->t_bits); i++)
        lattice_transform(params->ring, t + i * params->ring->n, t + i * params->ring->n);
    return sample_matrix(params, bytes + vector_bytes(params, params->t_bits), true, key->matrix);
}

void lattice_unpack_secret(const struct lattice_params *params, const uint8_t *bytes,
                           struct lattice_key *key) {
    unpack_vector(params, params->ring->bits, bytes, key->s);
}

// t = A s + e. FIPS 203, algorithm 13.
enum status lattice_generate(const struct kem_job *job, const uint8_t *seeds, uint8_t *public_key,
                             uint8_t *secret) {
    const struct lattice_params *params = job->scheme->params;
    const unsigned k = params->k, n = params->ring->n, bits = params->t_bits;
    uint16_t a[k * k * n], s[k * n], e[k * n], t[k * n];
    uint8_t *matrix_seed = public_key + vector_bytes(params, bits);
    memcpy(matrix_seed, seeds, LATTICE_SEED_BYTES);
    SECRET_DISCLOSE(matrix_seed, LATTICE_SEED_BYTES);
    if (!sample_matrix(params, matrix_seed, false, a)
        || !sample_to_transform(params, seeds + LATTICE_SEED_BYTES, 0, s)
        || !sample_to_transform(params, seeds + LATTICE_SEED_BYTES, k, e))
        return STATUS_LIBRARY_FAILED;

    struct lattice_product product = {.ring = params->ring, .k = k, .row_count = k, .matrix = a,
                                      .kind = LATTICE_FRESH_MATRIX, .vector = s,
                                      .returns_vector = true};
    for (unsigned i = 0, at = 0; i < k; i++, at += n)
        product.rows[i] = is_whole(params, bits)
            ? (struct lattice_row){ROW_TRANSFORMED, e + at, t + at, 0}
            : (struct lattice_row){ROW_COMPRESSED, e + at, public_key + at / 8 * bits, bits};
    struct ntt_program program;
    product_start(job, &product, &program);
    const enum status status = product_finish(job, &program);
    if (status != STATUS_OK)
        return status;
    if (is_whole(params, bits))
        pack_whole(params, t, public_key);
    pack_whole(params, s, secret);
    return STATUS_OK;
}

// u = A^T y + e1, and v = t^T y + e2 + the message. FIPS 203, algorithm 14.
// Kyber's e1 is sampled while the fabric works, and so is added here. Reading the fabric's results
// is the dearest part of using it, so v comes back compressed and u packed.
enum status lattice_encrypt(const struct kem_job *job, const uint8_t *message, const uint8_t *coins,
                            uint8_t *ciphertext) {
    const struct lattice_params *params = job->scheme->params;
    const struct lattice_key *key = job->key->prepared;
    const unsigned k = params->k, n = params->ring->n;
    const bool whole = is_whole(params, params->u_bits);
    uint16_t y[k * n], e1[k * n], e2[n], u[k * n];
    if (!sample_to_transform(params, coins, 0, y)
        || (whole && !sample_to_transform(params, coins, k, e1))
        || !lattice_sample_noise(params, params->eta2, coins, 2 * k, 1, e2))
        return STATUS_LIBRARY_FAILED;
    lattice_add_message(params, message, e2);

    const enum lattice_form form = whole ? ROW_TRANSFORMED : job->link ? ROW_PACKED : ROW_PLAIN;
    const unsigned u_width = form == ROW_PACKED ? params->ring->bits : 16;
    struct lattice_product product = {.ring = params->ring, .k = k, .row_count = k + 1,
                                      .matrix = key->matrix, .kind = LATTICE_PUBLIC_MATRIX,
                                      .vector = y};
    for (unsigned i = 0, at = 0; i < k; i++, at += n)
        product.rows[i] = (struct lattice_row){form, e1 + at, (uint8_t *)u + at / 8 * u_width, 0};
    uint8_t *v = ciphertext + vector_bytes(params, params->u_bits);
    product.rows[k] = (struct lattice_row){ROW_COMPRESSED, e2, v, params->v_bits};
    struct ntt_program program;
    product_start(job, &product, &program);
    if (!whole && !lattice_sample_noise(params, params->eta2, coins, k, k, e1))
        return STATUS_LIBRARY_FAILED;
    const enum status status = product_finish(job, &program);
    if (status != STATUS_OK)
        return status;
    if (form == ROW_TRANSFORMED)
        pack_whole(params, u, ciphertext);
    else if (form == ROW_PACKED)
        lattice_compress_packed_sums(params->ring, params->u_bits, (uint8_t *)u, e1, k * n,
                                     ciphertext);
    else
        lattice_compress_sums(params->ring, params->u_bits, u, e1, k * n, ciphertext);
    return STATUS_OK;
}

// The message is what remains of s^T u - v. FIPS 203, algorithm 15, rounds the negative of that to
// the same bits.
void lattice_decrypt_start(const struct kem_job *job, const uint8_t *ciphertext,
                           struct lattice_decryption *decryption) {
    const struct lattice_params *params = job->scheme->params;
    const struct lattice_key *key = job->key->prepared;
    uint16_t u[vector_length(params)];
    unpack_vector(params, params->u_bits, ciphertext, u);
    lattice_decompress(params->ring, params->v_bits,
                       ciphertext + vector_bytes(params, params->u_bits), params->ring->n, true,
                       decryption->minus_v);
    struct lattice_product product = {.ring = params->ring, .k = params->k, .row_count = 1,
                                      .matrix = key->s, .kind = LATTICE_SECRET_MATRIX, .vector = u,
                                      .vector_transformed = is_whole(params, params->u_bits)};
    product.rows[0] = params->family == NEWHOPE
        ? (struct lattice_row){ROW_PLAIN, NULL, decryption->s_times_u, 0}
        : (struct lattice_row){ROW_COMPRESSED, decryption->minus_v, decryption->message, 1};
    product_start(job, &product, &decryption->program);
}

enum status lattice_decrypt_finish(const struct kem_job *job,
                                   struct lattice_decryption *decryption) {
    const struct lattice_params *params = job->scheme->params;
    const enum status status = product_finish(job, &decryption->program);
    if (status == STATUS_OK && params->family == NEWHOPE)
        lattice_read_copies(params->ring, decryption->s_times_u, decryption->minus_v,
                            decryption->message);
    return status;
}
