#include "scheme.h"

#include <string.h>

#include "encoding.h"
#include "generators.h"
#include "multiply.h"

// Everything secret that one message needs, in one place so that it is wiped in one place.
struct workspace {
    uint8_t padded[PADDED_MESSAGE_ROOM];  // salt || length || message || zeros
    uint8_t seed[3 + MAX_MESSAGE_BYTES + 2 * MAX_SALT_BYTES];
    uint8_t trits[TRIT_ROOM], mask[TRIT_ROOM];
    struct terms r;
    struct polynomial product;
};

// The Cortex-A9 cannot divide, so a third is ceil(2^17 / 3) / 2^17. That errs by value / 2^17 of
// a third, which never reaches the next whole number. Exact, and within 32 bits, below 2^16.
#define THIRD_BITS 17
#define THIRD (((1u << THIRD_BITS) + 2) / 3)

static uint32_t mod3(uint32_t value) { return value - 3 * (value * THIRD >> THIRD_BITS); }

// Each trit must occur dm0 times. Their sum and the number of twos give all three counts.
static bool is_balanced(const struct ntru_params *params, uint32_t sum, uint32_t twos) {
    uint32_t ones = sum - 2 * twos, zeros = params->n - ones - twos;
    return (zeros >= params->dm0) & (ones >= params->dm0) & (twos >= params->dm0);
}

// work->product = r * h, for the r that the padded message determines.
static enum status blind(struct ntru_link *link, const struct ntru_key *key, size_t length,
                         struct workspace *work) {
    const struct ntru_params *params = key->params;
    const size_t salt = salt_bytes(params);
    uint8_t *end = mempcpy(work->seed, params->oid, sizeof params->oid);
    end = mempcpy(end, work->padded + salt + 1, length);
    end = mempcpy(end, work->padded, salt);
    end = mempcpy(end, key->prefix, key_prefix_bytes(params));
    ntru_generate_blinding(params, work->seed, (size_t)(end - work->seed), &work->r);
    return ntru_multiply_by_key(link, key, &work->r, &work->product);
}

// Adds the masked message to work->product, and says whether it passes the weight check.
static bool add_masked_message(const struct ntru_params *params, struct workspace *work) {
    const size_t n = params->n;
    uint32_t sum = 0, twos = 0;
    ntru_bytes_to_trits(work->padded, n, work->trits);
    for (size_t i = 0; i < n; i++) {
        uint32_t trit = mod3((uint32_t)work->trits[i] + work->mask[i]);
        sum += trit;
        twos += trit >> 1;
        work->product.at[i] = (work->product.at[i] + trit) & COEFFICIENT_MASK;
    }
    return is_balanced(params, sum, twos);
}

static enum status encrypt_padded(struct ntru_link *link, const struct ntru_key *key,
                                  const struct caller *caller, size_t length,
                                  struct workspace *work) {
    for (int attempt = 0; attempt < NTRU_MAX_ATTEMPTS; attempt++) {
        const size_t size = salt_bytes(key->params);
        enum status status =
            link ? random_reserve_take(&link->fabric->reserve, caller, work->padded, size)
                 : caller_random(caller, work->padded, size);
        if (status == STATUS_OK)
            status = blind(link, key, length, work);
        if (status != STATUS_OK)
            return status;
        if (ntru_generate_mask(key->params, &work->product, work->mask)
            && add_masked_message(key->params, work))
            return STATUS_OK;
    }
    return STATUS_TOO_MANY_ATTEMPTS;
}

enum status ntru_scheme_encrypt(struct ntru_link *link, const struct ntru_key *key,
                                const struct caller *caller, const uint8_t *message, size_t length,
                                uint8_t *salt, uint8_t *ciphertext) {
    const size_t salt_length = salt_bytes(key->params);
    struct workspace work;
    memset(work.padded, 0, sizeof work.padded);
    work.padded[salt_length] = (uint8_t)length;
    memcpy(work.padded + salt_length + 1, message, length);

    enum status status = encrypt_padded(link, key, caller, length, &work);
    if (status == STATUS_OK) {
        memcpy(salt, work.padded, salt_length);
        ntru_pack_coefficients(&work.product, key->params->n, ciphertext);
    }
    explicit_bzero(&work, sizeof work);
    return status;
}

// From work->product = t * e: finds the masked message, and takes it out of e, which leaves r * h.
static bool split_ciphertext(const struct ntru_params *params, struct polynomial *e,
                             struct workspace *work) {
    const size_t n = params->n;
    uint32_t sum = 0, twos = 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t value = (3u * work->product.at[i] + e->at[i]) & COEFFICIENT_MASK;
        // Above 1024 it stands for value - 2048, and -2048 is 1 mod 3.
        uint32_t trit = mod3(value + ((value + 1023) >> COEFFICIENT_BITS));
        sum += trit;
        twos += trit >> 1;
        work->trits[i] = (uint8_t)trit;
        e->at[i] = (e->at[i] - trit) & COEFFICIENT_MASK;
    }
    return is_balanced(params, sum, twos);
}

// Fills work->padded, and checks its encoding, length and padding. The last trit, which has no
// partner, falls in the padding: it must be zero, though libntru lets it pass on two sets.
static bool unmask(const struct ntru_params *params, struct workspace *work, size_t *length) {
    const size_t n = params->n, salt = salt_bytes(params), longest = ntru_max_message_bytes(params);
    for (size_t i = 0; i < n; i++)
        work->trits[i] = (uint8_t)mod3(3u + work->trits[i] - work->mask[i]);
    bool encoded = ntru_trits_to_bytes(work->trits, n, work->padded);

    const size_t claimed = work->padded[salt];
    bool fits = claimed <= longest;
    *length = fits ? claimed : longest;
    uint8_t padding = 0;
    for (size_t i = salt + 1; i < (n + 15) / 16 * 3; i++)
        padding |= work->padded[i] & (uint8_t)-(i > salt + claimed);
    return encoded & fits & (padding == 0);
}

static bool are_equal(const struct polynomial *a, const struct polynomial *b, size_t n) {
    uint64_t difference = 0;
    for (size_t i = 0; i < words_for(n); i++) {
        uint64_t left, right;
        memcpy(&left, &a->at[4 * i], sizeof left);
        memcpy(&right, &b->at[4 * i], sizeof right);
        difference |= left ^ right;
    }
    return difference == 0;
}

static enum status open_ciphertext(struct ntru_link *link, const struct ntru_key *key,
                                   struct polynomial *e, struct workspace *work, size_t *length) {
    const struct ntru_params *params = key->params;
    enum status status = ntru_multiply_by(link, e, params->n, &key->t, &work->product);
    if (status != STATUS_OK)
        return status;
    bool valid = split_ciphertext(params, e, work);
    if (!ntru_generate_mask(params, e, work->mask))
        return STATUS_REJECTED;
    valid &= unmask(params, work, length);
    if ((status = blind(link, key, *length, work)) != STATUS_OK)
        return status;
    valid &= are_equal(&work->product, e, params->n);
    return valid ? STATUS_OK : STATUS_REJECTED;
}

enum status ntru_scheme_decrypt(struct ntru_link *link, const struct ntru_key *key,
                                const uint8_t *ciphertext, uint8_t *message, uint8_t *length) {
    struct workspace work;
    struct polynomial e;
    size_t found = 0;
    ntru_unpack_coefficients(ciphertext, key->params->n, &e);
    enum status status = open_ciphertext(link, key, &e, &work, &found);
    if (status == STATUS_OK && !ntru_has_clean_tail(ciphertext, key->params->n))
        status = STATUS_REJECTED;
    if (status == STATUS_OK) {
        memcpy(message, work.padded + salt_bytes(key->params) + 1, found);
        *length = (uint8_t)found;
    }
    explicit_bzero(&work, sizeof work);
    explicit_bzero(&e, sizeof e);
    return status;
}
