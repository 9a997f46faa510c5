// Powers by an odd modulus, in the `rsa` design.
// Numbers are little-endian bytes, as many as their modulus's limbs hold.
#pragma once

#include "../core/api.h"

enum rsa_method { RSA_FIXED, RSA_LEFT_TO_RIGHT, RSA_RIGHT_TO_LEFT, RSA_SLIDING };

// With limbs of M bits, R is 2^(M * (limbs + 1)), and x in Montgomery form is x * R.
struct rsa_modulus {
    unsigned limbs;          // one more than the modulus fills
    const uint8_t *inverse;  // of 2^M
    const uint8_t *one;      // in Montgomery form
};

struct rsa_exponent {
    const uint8_t *bytes;
    size_t bits;  // RSA_FIXED takes as long for any exponent of this many
};

// `base` is in Montgomery form. `power` is not, but may exceed the modulus.
enum status rsa_power(struct fabric *fabric, const struct caller *caller,
                      const struct rsa_modulus *modulus, const uint8_t *base,
                      const struct rsa_exponent *exponent, enum rsa_method method, uint8_t *power);

// One prime's share of x^d, where d undoes e and r is random. It comes in two factors, each of
// which looks random, and so needs no inverse of r.
struct rsa_half {
    struct rsa_modulus prime;
    struct rsa_exponent d_less_1;
    const uint8_t *r, *x_times_r;  // in Montgomery form
    uint8_t *blinded;              // (x * r^e)^(d - 1)
    uint8_t *unblinder;            // x * r^(e - 1)
};

// Both halves, and then a wipe, however they ended.
enum status rsa_halves(struct fabric *fabric, const struct caller *caller,
                       const struct rsa_exponent *e_less_2, const struct rsa_half halves[2]);
