#include <string.h>

#include "../secret/secret.h"
#include "ntrukem.h"

// In a key of HRSS, neighbours must not be negatively correlated. Negating every other coefficient
// negates the correlation.
static void correlate(size_t n, struct ring_poly *ternary) {
    uint32_t correlation = 0;
    for (size_t i = 0; i < n - 1; i++)
        correlation += (uint32_t)ternary->at[i] * ternary->at[i + 1];
    const uint32_t negates = secret_opaque(0u - (correlation >> 15 & 1));
    for (size_t i = 0; i < n; i += 2)
        ternary->at[i] = (uint16_t)((ternary->at[i] ^ negates) - negates);
}

// Each coefficient is a byte mod 3.
void ntrukem_sample_first(const struct params *params, const uint8_t *coins, bool for_key,
                          struct ring_poly *ternary) {
    const size_t n = params->n;
#pragma GCC unroll 4
    for (size_t i = 0; i < n - 1; i++)
        ternary->at[i] = (uint16_t)(ring_mod3(coins[i] + 1u) - 1);
    ternary->at[n - 1] = 0;
    if (for_key && !params->weight)
        correlate(n, ternary);
}

// The right number of each trit is shuffled, by sorting them under 30 random bits as signed numbers.
static void sample_with_weight(size_t n, size_t weight, const uint8_t *coins,
                               struct ring_poly *ternary) {
    uint32_t entries[RING_ROOM];
    for (uint32_t *entry = entries; entry != entries + n - 1; entry += 4, coins += 15) {
        uint64_t first, second;
        memcpy(&first, coins, sizeof first);
        memcpy(&second, coins + 7, sizeof second);
        const uint64_t draws[4] = {first, first >> 30, second >> 4, second >> 34};
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            entry[k] = (uint32_t)draws[k] << 2 ^ 1u << 31;
    }
    for (size_t i = 0; i < weight / 2; i++) {
        entries[i] |= 1;
        entries[weight / 2 + i] |= 3;  // which sorts as 2 would, and is -1 in two bits
    }
    ring_sort(entries, n - 1);
#pragma GCC unroll 4
    for (size_t i = 0; i < n - 1; i++)
        ternary->at[i] = (uint16_t)((int32_t)(entries[i] << 30) >> 30);
    ternary->at[n - 1] = 0;
}

void ntrukem_sample_second(const struct params *params, const uint8_t *coins, bool for_key,
                           struct ring_poly *ternary) {
    if (params->weight)
        sample_with_weight(params->n, params->weight, coins + params->n - 1, ternary);
    else
        ntrukem_sample_first(params, coins + params->n - 1, for_key, ternary);
}
