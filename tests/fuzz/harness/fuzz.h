// What every part of the harness uses: seeded choices, and a way to fail.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition, __FILE__, __LINE__))

extern uint64_t random_state;
extern unsigned long inputs;

_Noreturn void fail(const char *condition, const char *file, int line);

// Counts an outcome, so that the test can see that each was reached.
void tally(const char *outcome);

// SplitMix64.
static inline uint64_t next_from(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static inline void fill_from(uint64_t *state, uint8_t *out, size_t length) {
    while (length--)
        *out++ = (uint8_t)next_from(state);
}

static inline uint64_t any(void) { return next_from(&random_state); }
static inline size_t below(size_t limit) { return any() % limit; }
static inline bool one_in(size_t odds) { return below(odds) == 0; }

// From `low` to `high`, and often one of the two.
static inline size_t between(size_t low, size_t high) {
    return one_in(4) ? (one_in(2) ? low : high) : low + below(high - low + 1);
}
