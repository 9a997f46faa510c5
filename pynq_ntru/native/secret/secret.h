// Handling secrets so that neither a branch nor an address depends on them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The test of constant time marks secrets as undefined, and Valgrind reports any use that would
// tell them. This marks a value that follows from secrets and may be known all the same.
#ifdef SECRET_UNDER_VALGRIND
#include <valgrind/memcheck.h>
#define SECRET_DISCLOSE(address, bytes) ((void)VALGRIND_MAKE_MEM_DEFINED(address, bytes))
#else
#define SECRET_DISCLOSE(address, bytes) ((void)0)
#endif

// Keeps the compiler from seeing that a mask has two values, and so from branching on it.
static inline uint32_t secret_opaque(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

// All ones or all zeros.
static inline uint32_t secret_mask_if_nonzero(uint32_t value) {
    return secret_opaque(0u - ((value | (0u - value)) >> 31));
}

// For a verdict that the caller is told anyway.
static inline bool secret_disclose_nonzero(uint32_t value) {
    uint32_t mask = secret_mask_if_nonzero(value);
    SECRET_DISCLOSE(&mask, sizeof mask);
    return mask;
}

// Zero only if the two are equal.
uint32_t secret_difference(const uint8_t *first, const uint8_t *second, size_t bytes);

// Copies if `mask` is all ones, and changes nothing if it is zero.
void secret_copy_if(uint32_t mask, uint8_t *target, const uint8_t *source, size_t bytes);

// Zeroes the stack that functions which have returned were using.
void secret_erase_stack(size_t bytes);
