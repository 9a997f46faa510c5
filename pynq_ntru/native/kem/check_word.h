// The cursor's sum, for packets that hold a caller's bytes, at any address, and secrets.
#pragma once

#include "../core/cursor.h"
#include "../secret/secret.h"

// Over a multiple of four words. In halves, and four at a time, a word costs a 32-bit ARM four
// instructions besides its loads.
static inline uint64_t check_word_add(uint64_t sum, const uint8_t *bytes, size_t words) {
    for (const uint8_t *end = bytes + 8 * words; bytes != end;) {
        sum = sum << 4 | sum >> 60;
        uint32_t low = (uint32_t)sum, high = (uint32_t)(sum >> 32);
#pragma GCC unroll 4
        for (int turn = 3; turn >= 0; turn--, bytes += 8) {
            uint32_t lower, upper;
            memcpy(&lower, bytes, sizeof lower);
            memcpy(&upper, bytes + 4, sizeof upper);
            low = low ^ lower << turn ^ upper >> 1 >> (31 - turn);
            high = high ^ upper << turn ^ lower >> 1 >> (31 - turn);
        }
        sum = (uint64_t)high << 32 | low;
    }
    return sum;
}

// Only the verdict is disclosed.
static inline bool check_word_agrees(uint64_t found, uint64_t sum) {
    const uint64_t damage = found ^ cursor_rotate(sum);
    return !secret_disclose_nonzero((uint32_t)(damage | damage >> 32));
}
