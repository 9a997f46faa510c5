#include "../ntru/multiplier_packets.h"
#include "ring.h"

#define MINUS (1u << INDEX_NEGATIVE_BIT)

void ring_list_terms(size_t n, const struct ring_poly *ternary, struct ring_terms *terms) {
    uint32_t filler = 0, balance = 0;  // the next one is -1 if `filler` is MINUS
    for (uint32_t i = 0; i < n; i++) {
        const uint32_t trit = ternary->at[i], if_zero = (trit & 1) - 1;
        terms->at[i] = (uint16_t)((i & ~if_zero) | (trit & MINUS) | (filler & if_zero));
        filler ^= MINUS & if_zero;
        balance += trit;
    }
    terms->count = n;
    terms->surplus = filler >> INDEX_NEGATIVE_BIT;
    terms->balance = balance;
}

// Sorted, the twos come first and the zeros last, so each two finds a zero opposite to it.
void ring_gather_terms(size_t n, const struct ring_poly *small, size_t count,
                       struct ring_terms *terms) {
    enum { ODD_BIT = 16, ZERO_BIT };
    uint32_t entries[RING_ROOM], filler = 0, balance = 0;
    for (uint32_t i = 0; i < n; i++) {
        const uint32_t value = small->at[i], is_zero = ~(value | value >> 1) & 1;
        entries[i] = is_zero << ZERO_BIT | (value & 1) << ODD_BIT | (value & MINUS) | i;
        balance += value;
    }
    ring_sort(entries, n);
    for (size_t i = 0; i < count; i++) {
        const uint32_t opposite = entries[count - 1 - i];
        const uint32_t if_two = ((opposite >> ODD_BIT | opposite >> ZERO_BIT) & 1) - 1;
        const uint32_t entry = (opposite & if_two) | (entries[i] & ~if_two);
        const uint32_t if_zero = 0u - (entry >> ZERO_BIT);
        terms->at[i] = (uint16_t)((entry & ~if_zero) | (filler & if_zero));
        filler ^= MINUS & if_zero;
    }
    terms->count = count;
    terms->surplus = filler >> INDEX_NEGATIVE_BIT;
    terms->balance = balance;
}
