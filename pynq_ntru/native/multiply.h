// One multiplication by a ternary polynomial: on `fabric`, or by libntru if that is NULL.
#pragma once

#include "fabric.h"

// product = terms * h. The fabric is sent h only if it does not hold it.
enum status multiply_by_key(struct fabric *fabric, const struct key *key,
                            const struct terms *terms, struct polynomial *product);

// product = terms * big. The fabric keeps its key.
enum status multiply_by(struct fabric *fabric, const struct polynomial *big, size_t n,
                        const struct terms *terms, struct polynomial *product);
