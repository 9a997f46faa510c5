#include "mock_multiplier.h"

#include <string.h>

#include "fuzz.h"

// Left to the vectorizer: under the sanitizers it would be most of the run.
__attribute__((no_sanitize("address", "undefined"), optimize("O3")))
void convolve(unsigned bits, const uint16_t *big, size_t n, const uint16_t *terms, size_t weight,
              uint16_t *product) {
    uint16_t sums[2 * MAX_N] = {0};
    for (size_t k = 0; k < weight; k++) {
        uint16_t *shifted = sums + (terms[k] & ~MINUS), sign = terms[k] & MINUS ? 0xffff : 1;
        for (size_t i = 0; i < n; i++)
            shifted[i] = (uint16_t)(shifted[i] + (uint32_t)sign * big[i]);
    }
    for (size_t i = 0; i < n; i++)
        product[i] = (sums[i] + sums[n + i]) & ((1u << bits) - 1);
}

size_t multiplier_respond(struct mock_multiplier *multiplier, const uint64_t *request, size_t words,
                          uint64_t *response) {
    const uint64_t header = *request++, trailer = (uint64_t)PACKET_MAGIC << HEADER_MAGIC_BIT;
    const size_t n = (uint16_t)(header >> HEADER_N_BIT), slot = header >> HEADER_SLOT_BIT & 1;
    const size_t weight = (uint16_t)(header >> HEADER_WEIGHT_BIT);
    const bool load = header >> HEADER_LOAD_BIT & 1;
    REQUIRE(header >> HEADER_MAGIC_BIT == PACKET_MAGIC && header >> HEADER_MULTIPLY_BIT & 1);
    REQUIRE(MIN_N <= n && n <= MAX_N && weight <= n);
    REQUIRE(words == 1 + load * words_for(n) + words_for(weight));
    if (load) {
        memcpy(multiplier->operands[slot], request, n * sizeof(uint16_t));
        multiplier->n[slot] = n;
        request += words_for(n);
    }
    if (multiplier->n[slot] != n) {
        *response = trailer | REFUSAL_NO_OPERAND;
        return 1;
    }

    uint16_t terms[MAX_N], product[MAX_N] = {0};
    memcpy(terms, request, weight * sizeof *terms);
    for (size_t k = 0; k < weight; k++)
        REQUIRE((terms[k] & ~MINUS) < n);
    const unsigned bits = MIN_MODULUS_BITS + (header >> HEADER_MODULUS_BIT & 3);
    convolve(bits, multiplier->operands[slot], n, terms, weight, product);
    memcpy(response, product, words_for(n) * sizeof *response);
    response[words_for(n)] = trailer;
    return words_for(n) + 1;
}
