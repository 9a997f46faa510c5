// One multiplication by a ternary polynomial, mod 2048: in the fabric, or by libntru if `link` is
// NULL.
#pragma once

#include "key.h"

// product = terms * h. The fabric is sent h only if it does not hold it.
enum status ntru_multiply_by_key(struct ntru_link *link, const struct ntru_key *key,
                                 const struct terms *terms, struct polynomial *product);

// product = terms * big. The fabric keeps its key.
enum status ntru_multiply_by(struct ntru_link *link, const struct polynomial *big, size_t n,
                             const struct terms *terms, struct polynomial *product);
