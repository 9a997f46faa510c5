#include "methods.h"

enum status rsa_power(struct fabric *fabric, const struct caller *caller,
                      const struct rsa_modulus *modulus, const uint8_t *base,
                      const struct rsa_exponent *exponent, enum rsa_method method, uint8_t *power) {
    const enum status status = fabric_begin(fabric, caller);
    if (status != STATUS_OK)
        return status;
    struct rsa_program program;
    rsa_begin(&program, fabric, modulus);
    rsa_load(&program, BASE, base);
    rsa_store(&program, rsa_raise(&program, exponent, method), power);
    return fabric_end(fabric, rsa_end(&program));
}

static enum status run_half(struct fabric *fabric, const struct rsa_exponent *e_less_2,
                            const struct rsa_half *half) {
    struct rsa_program program;
    rsa_begin(&program, fabric, &half->prime);
    rsa_load(&program, BASE, half->r);
    rsa_load(&program, UNBLINDER, half->x_times_r);
    rsa_multiply(&program, UNBLINDER, UNBLINDER, rsa_raise(&program, e_less_2, RSA_SLIDING));
    rsa_multiply(&program, BASE, BASE, UNBLINDER);
    rsa_store(&program, rsa_raise(&program, &half->d_less_1, RSA_FIXED), half->blinded);
    rsa_store(&program, UNBLINDER, half->unblinder);
    return rsa_end(&program);
}

enum status rsa_halves(struct fabric *fabric, const struct caller *caller,
                       const struct rsa_exponent *e_less_2, const struct rsa_half halves[2]) {
    enum status status = fabric_begin(fabric, caller);
    if (status != STATUS_OK)
        return status;
    for (size_t i = 0; i < 2 && status == STATUS_OK; i++)
        status = run_half(fabric, e_less_2, &halves[i]);
    const enum status wiped = fabric_clear(fabric, true);
    return fabric_end(fabric, status == STATUS_OK ? wiped : status);
}
