#include "cursor.h"

// A sum turns full circle in this many words, so words that far apart can be joined unrotated.
#define CIRCLE 64
#define LANES 8

// Every Zynq has NEON, but armhf compilers do not assume it.
#if defined(__arm__) && defined(__ARM_PCS_VFP) && __ARM_ARCH >= 7 && !defined(__clang__)
#pragma GCC target("fpu=neon")
#endif

typedef uint64_t two_words __attribute__((vector_size(16), aligned(8), may_alias));

static uint64_t sum_circles(uint64_t sum, const uint64_t *words, size_t circles) {
    for (size_t column = 0; column < CIRCLE; column += LANES) {
        two_words joined[LANES / 2] = {0};
        for (size_t circle = 0; circle < circles; circle++) {
            const two_words *row = (const two_words *)(words + circle * CIRCLE + column);
#pragma GCC unroll 4
            for (size_t i = 0; i < LANES / 2; i++)
                joined[i] ^= row[i];
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < LANES / 2; i++)
            sum = cursor_rotate(cursor_rotate(sum) ^ joined[i][0]) ^ joined[i][1];
    }
    return sum;
}

void cursor_pass(struct cursor *response, size_t count) {
    const uint64_t *words = response->buffer + response->length;
    const size_t whole = count - count % CIRCLE;
    if (whole)
        response->checksum = sum_circles(response->checksum, words, whole / CIRCLE);
    response->length += whole;
    cursor_advance(response, words + whole, count - whole);
}
