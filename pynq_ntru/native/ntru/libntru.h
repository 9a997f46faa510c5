// The binary interface of libntru 0.5, which is loaded at run time. libntru checks nothing that
// it is given, so every key and ciphertext must have been validated before it gets here.
#pragma once

#include <stdint.h>

#define LIBNTRU_COEFFICIENT_BITS 11
#define LIBNTRU_COEFFICIENTS 1520
#define LIBNTRU_MAX_ONES 499

struct ntru_params {
    char name[11];
    uint16_t n, q;
    uint8_t product_form;
    uint16_t d, d2, d3, dg, dm0, db, c, min_calls_r, min_calls_mask;
    uint8_t hash_seed;
    uint8_t oid[3];
    void (*hash)(const uint8_t *input, uint16_t length, uint8_t *digest);
    void *hash_4way, *hash_8way;
    uint16_t digest_bytes, key_prefix_bits;
};

struct ntru_polynomial {
    uint16_t n;
    uint16_t coefficients[LIBNTRU_COEFFICIENTS];
};

struct ntru_ternary {
    uint16_t n, plus_count, minus_count;
    uint16_t plus[LIBNTRU_MAX_ONES], minus[LIBNTRU_MAX_ONES];
};

struct ntru_private_key {
    uint16_t q;
    uint8_t product_form;
    struct ntru_ternary t;
};

struct ntru_public_key {
    uint16_t q;
    struct ntru_polynomial h;
};

// Debian builds libntru without product-form keys, and its headers do not say so.
union ntru_key_pair {
    struct {
        struct ntru_private_key private_key;
        struct ntru_public_key public_key;
    } debian;
    struct {
        uint16_t room_for_product_form[3006];
        struct ntru_public_key public_key;
    } upstream;
};

struct ntru_generator;

struct ntru_random {
    const struct ntru_generator *generator;
    uint8_t *seed;
    uint16_t seed_length;
    void *state;
};

// Each function returns 1 for success.
struct ntru_generator {
    uint8_t (*init)(struct ntru_random *random, const struct ntru_generator *generator);
    uint8_t (*generate)(uint8_t *out, uint16_t length, struct ntru_random *random);
    uint8_t (*release)(struct ntru_random *random);
};

typedef void libntru_compress(const uint32_t block[16], uint32_t *state);

struct libntru {
    void *handle;
    int has_product_form;
    struct ntru_generator ctr_drbg;
    int (*prepare_ctr_drbg)(void);
    uint8_t (*generate_key_pair)(const struct ntru_params *, union ntru_key_pair *,
                                 struct ntru_random *);
    uint8_t (*encrypt)(const uint8_t *message, uint16_t length, struct ntru_public_key *,
                       const struct ntru_params *, struct ntru_random *, uint8_t *ciphertext);
    uint8_t (*decrypt)(const uint8_t *ciphertext, union ntru_key_pair *, const struct ntru_params *,
                       uint8_t *message, uint16_t *length);
    void (*export_public)(const struct ntru_public_key *, uint8_t *out);
    uint16_t (*export_private)(const struct ntru_private_key *, uint8_t *out);
    uint16_t (*import_public)(const uint8_t *data, struct ntru_public_key *);
    void (*import_private)(const uint8_t *data, struct ntru_private_key *);
    uint8_t (*multiply)(struct ntru_polynomial *, const struct ntru_ternary *,
                        struct ntru_polynomial *product, uint16_t mask);
    libntru_compress *sha1_compress, *sha256_compress;
};

extern struct libntru libntru;

// Returns NULL, or the loader's reason for failing. Call it once, before anything else.
const char *libntru_load(const char *path);

// Returns NULL if libntru has no parameter set of that name.
const struct ntru_params *libntru_params(const char *name);

static inline struct ntru_public_key *libntru_public_half(union ntru_key_pair *pair) {
    return libntru.has_product_form ? &pair->upstream.public_key : &pair->debian.public_key;
}
