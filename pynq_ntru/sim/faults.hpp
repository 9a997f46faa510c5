// The planned bit flip, for both ways that a result leaves the fabric.
#pragma once

#include <cstdint>

#pragma GCC visibility push(default)
extern "C" {
#include "bench.h"
}
#pragma GCC visibility pop

template <class Word> Word with_planned_flip(faults &planned, Word word) {
    constexpr int64_t BITS = 8 * sizeof word;
    if (planned.flip_result_bit < 0)
        return word;
    if (planned.flip_result_bit < BITS)
        word ^= Word{1} << planned.flip_result_bit;
    planned.flip_result_bit -= BITS;
    return word;
}
