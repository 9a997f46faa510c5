#include "ntrukem.h"

#define SET(NAME, CATEGORY, N, BITS, WEIGHT)                                                       \
    {                                                                                              \
        .name = NAME, .category = CATEGORY, .engines = KEM_ENGINE_TERNARY,                         \
        .params = &(const struct params){N, BITS, WEIGHT},                                         \
        .public_bytes = COEFFICIENT_BYTES(N, BITS),                                                \
        .private_bytes = 2 * TRIT_BYTES(N) + COEFFICIENT_BYTES(N, BITS) + KEM_SECRET_BYTES,        \
        .public_at = 2 * TRIT_BYTES(N) + COEFFICIENT_BYTES(N, BITS) + KEM_SECRET_BYTES,            \
        .ciphertext_bytes = COEFFICIENT_BYTES(N, BITS),                                            \
        .generate_draws = {COIN_BYTES(N, WEIGHT), KEM_SECRET_BYTES},                               \
        .encapsulate_draw = COIN_BYTES(N, WEIGHT), .prepared_bytes = sizeof(struct prepared_key),  \
        .prepare = ntrukem_prepare, .prepare_generated = ntrukem_prepare_generated,                \
        .steps = {ntrukem_generate, ntrukem_encapsulate, ntrukem_decapsulate},                     \
        .stack_bytes = {32 << 10, 12 << 10, 13 << 10}, .software_stack_bytes = 14 << 10,           \
        .prepare_stack_bytes = 40 << 10,                                                           \
    }

// The categories are those that the submission claims if memory costs only what it does locally.
static const struct kem_scheme SETS[] = {
    SET("ntruhps2048509", 1, 509, 11, 254),
    SET("ntruhps2048677", 3, 677, 11, 254),
    SET("ntruhps4096821", 5, 821, 12, 510),
    SET("ntruhrss701", 3, 701, 13, 0),
};

const struct kem_scheme *ntrukem_scheme(size_t index) {
    return index < sizeof SETS / sizeof *SETS ? &SETS[index] : NULL;
}
