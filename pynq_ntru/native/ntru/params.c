#include "ring.h"

static bool ring_fits(const struct ntru_params *params) {
    return params->q == 1u << COEFFICIENT_BITS && MIN_N <= params->n && params->n <= MAX_N
        && params->n <= LIBNTRU_COEFFICIENTS && params->d <= LIBNTRU_MAX_ONES
        && 2u * params->d <= params->n && ntru_ciphertext_bytes(params) <= MAX_CIPHERTEXT_BYTES;
}

// The sves engine is told one length, for both the salt and the key's prefix.
static bool seed_fits(const struct ntru_params *params) {
    return salt_bytes(params) <= MAX_SALT_BYTES && key_prefix_bytes(params) == salt_bytes(params)
        && ntru_max_message_bytes(params) <= MAX_MESSAGE_BYTES;
}

// A draw must be able to reach every index.
static bool generators_fit(const struct ntru_params *params) {
    return (params->digest_bytes == SHA1_BYTES || params->digest_bytes == SHA256_BYTES)
        && params->min_calls_r * params->digest_bytes <= MAX_POOL_BYTES
        && params->c <= MAX_DRAW_BITS && params->n <= 1u << params->c;
}

bool ntru_params_fit(const struct ntru_params *params) {
    return ring_fits(params) && seed_fits(params) && generators_fit(params);
}
