// The ways to turn an exponent into multiplications.
#pragma once

#include "program.h"

// Raises BASE to a power, and says which register will hold that. It may use the table, POWER and
// SCRATCH. Only RSA_RIGHT_TO_LEFT changes BASE.
unsigned rsa_raise(struct rsa_program *program, const struct rsa_exponent *exponent,
                   enum rsa_method method);
