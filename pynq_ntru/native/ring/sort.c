// Batcher's bitonic network, in the form whose comparisons all point one way. Places past the end
// count as larger than any value, so their comparisons can be left out. Several layers are done on
// each visit to memory.
#include "../secret/secret.h"
#include "ring.h"

#define INLINE static inline __attribute__((always_inline))

INLINE void order(uint32_t *low, uint32_t *high) {
    const uint64_t difference = (uint64_t)*high - *low;
    const uint32_t excess = (uint32_t)difference & (uint32_t)(difference >> 32);
    *low = secret_opaque(*low + excess);  // or the compiler regroups the sums, into more of them
    *high = secret_opaque(*high - excess);
}

// Two layers, on four places in rising order. The first layer of a merge is mirrored.
INLINE void order_four(uint32_t *first, uint32_t *second, uint32_t *third, uint32_t *fourth,
                       bool mirrored) {
    uint32_t a = *first, b = *second, c = *third, d = *fourth;
    order(&a, mirrored ? &d : &c);
    order(&b, mirrored ? &c : &d);
    order(&a, &b);
    order(&c, &d);
    *first = a, *second = b, *third = c, *fourth = d;
}

// Batcher's 19 comparisons sort any eight values. Twelve do, for the last layers of a merge.
INLINE void order_eights(uint32_t *values, size_t count, bool merging) {
    static const uint8_t SORT[19][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}, {4, 5}, {6, 7},
                                        {4, 6}, {5, 7}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                        {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
    static const uint8_t MERGE[12][2] = {{0, 4}, {2, 6}, {1, 5}, {3, 7}, {0, 2}, {1, 3},
                                         {0, 1}, {2, 3}, {4, 6}, {5, 7}, {4, 5}, {6, 7}};
    const size_t comparisons = merging ? 12 : 19;
    for (uint32_t *eight = values; eight != values + count; eight += 8) {
#pragma GCC unroll 19
        for (size_t i = 0; i < comparisons; i++) {
            const uint8_t *pair = merging ? MERGE[i] : SORT[i];
            order(&eight[pair[0]], &eight[pair[1]]);
        }
    }
}

INLINE void one_layer(uint32_t *values, size_t count, size_t size, bool mirrored) {
    for (size_t start = 0; start < count; start += size) {
        const size_t middle = start + size / 2, end = start + size < count ? start + size : count;
        for (size_t i = middle; i < end; i++)
            order(&values[mirrored ? 2 * middle - 1 - i : i - size / 2], &values[i]);
    }
}

// The layers that compare within blocks of `size`, and then of half that.
INLINE void two_layers(uint32_t *values, size_t count, size_t size, bool mirrored) {
    const size_t quarter = size / 4, whole = count & ~(size - 1);
    for (uint32_t *block = values; block != values + whole; block += size) {
        uint32_t *high = block + (mirrored ? 3 * quarter - 1 : 2 * quarter);
#pragma GCC unroll 4
        for (uint32_t *low = block; low != block + quarter; low++, high += mirrored ? -1 : 1)
            order_four(low, low + quarter, high, high + quarter, mirrored);
    }
    one_layer(values + whole, count - whole, size, mirrored);
    one_layer(values + whole, count - whole, size / 2, false);
}

void ring_sort(uint32_t *values, size_t count) {
    while (count % 8)
        values[count++] = UINT32_MAX;
    order_eights(values, count, false);
    for (size_t merged = 16; merged / 2 < count; merged *= 2) {
        size_t size = merged;
        if (size == 16) {
            one_layer(values, count, size, true);
        } else {
            two_layers(values, count, size, true);
            for (size /= 4; size > 16; size /= 4)
                two_layers(values, count, size, false);
            if (size == 16)
                one_layer(values, count, 16, false);
        }
        order_eights(values, count, true);
    }
}
