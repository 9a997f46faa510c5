// The kernel's random bytes for the next operation, drawn while the fabric works on this one.
// They are used once, and never by a forked child, whose parent has the same.
#pragma once

#include "caller.h"

#define RESERVE_BYTES 32

struct random_reserve {
    uint8_t bytes[RESERVE_BYTES];
    size_t held, wanted;
    unsigned forks;  // the process's count when they were drawn
};

// As caller_random. A draw from the kernel asks for as many bytes to be held for the next.
enum status random_reserve_take(struct random_reserve *reserve, const struct caller *caller,
                                uint8_t *out, size_t length);

// Does nothing unless bytes have been asked for.
void random_reserve_fill(struct random_reserve *reserve);

void random_reserve_erase(struct random_reserve *reserve);
