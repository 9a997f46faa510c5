#include "multiply.h"

#include <string.h>

enum slot { KEY_SLOT, SCRATCH_SLOT };

// libntru reduces its input in place, so it is given a copy.
static enum status multiply_in_libntru(const struct polynomial *big, size_t n,
                                       const struct terms *terms, struct polynomial *product) {
    struct {
        struct ntru_polynomial big, product;
        struct ntru_ternary ternary;
    } work;
    work.big.n = work.ternary.n = (uint16_t)n;
    memcpy(work.big.coefficients, big->at, words_for(n) * sizeof(uint64_t));
    work.ternary.plus_count = work.ternary.minus_count = 0;
    for (unsigned i = 0; i < terms->weight; i++) {
        if (terms->at[i] & MINUS)
            work.ternary.minus[work.ternary.minus_count++] = terms->at[i] & COEFFICIENT_MASK;
        else
            work.ternary.plus[work.ternary.plus_count++] = terms->at[i];
    }
    bool done = libntru.multiply(&work.big, &work.ternary, &work.product, COEFFICIENT_MASK);
    memcpy(product->at, work.product.coefficients, n * sizeof *product->at);
    pad_to_word(product->at, n);
    explicit_bzero(&work.product, sizeof work.product);
    explicit_bzero(&work.ternary, sizeof work.ternary);
    return done ? STATUS_OK : STATUS_LIBRARY_FAILED;
}

// The polynomial's value at x = 1, mod 2048; or a larger number if a coefficient is out of range.
static uint32_t value_at_one(const struct polynomial *polynomial, size_t n) {
    uint32_t sum = 0, seen = 0;
    for (size_t i = 0; i < words_for(n); i++) {
        uint32_t pairs[2];
        memcpy(pairs, &polynomial->at[4 * i], sizeof pairs);
        sum += pairs[0] + (pairs[0] >> 16) + pairs[1] + (pairs[1] >> 16);
        seen |= pairs[0] | pairs[1];
    }
    return (sum & COEFFICIENT_MASK) | (seen & ~(COEFFICIENT_MASK << 16 | COEFFICIENT_MASK));
}

// Evaluation at 1 respects products, so this catches any one wrong coefficient, wherever between
// the units and memory it went wrong.
static bool is_consistent(const struct polynomial *big, size_t n, const struct terms *terms,
                          const struct polynomial *product) {
    uint32_t balance = terms->weight;
    for (unsigned i = 0; i < terms->weight; i++)
        balance -= 2u * (terms->at[i] >> INDEX_NEGATIVE_BIT);
    uint32_t expected = balance ? balance * value_at_one(big, n) & COEFFICIENT_MASK : 0;
    return value_at_one(product, n) == expected && (n % 4 == 0 || product->at[n] == 0);
}

static enum status multiply_in_fabric(struct fabric *fabric, enum slot slot, bool load,
                                      const struct polynomial *big, size_t n,
                                      const struct terms *terms, struct polynomial *product) {
    const size_t words = words_for(n), index_words = words_for(terms->weight);
    uint64_t *next = fabric->request;
    *next++ = (uint64_t)PACKET_MAGIC << HEADER_MAGIC_BIT
            | (uint64_t)terms->weight << HEADER_WEIGHT_BIT | (uint64_t)n << HEADER_N_BIT
            | (uint64_t)slot << HEADER_SLOT_BIT | 1u << HEADER_MULTIPLY_BIT
            | (uint64_t)load << HEADER_LOAD_BIT;
    if (load) {
        memcpy(next, big->at, words * sizeof *next);
        next += words;
    }
    memcpy(next, terms->at, index_words * sizeof *next);
    next += index_words;

    uint64_t cycles = (uint64_t)(n / fabric->units + 1) * terms->weight;
    enum status status =
        fabric_exchange(fabric, (size_t)(next - fabric->request), words + 1, cycles);
    if (status != STATUS_OK)
        return status;
    memcpy(product->at, fabric->response, words * sizeof *next);
    return is_consistent(big, n, terms, product) ? STATUS_OK : STATUS_WRONG_RESULT;
}

enum status multiply_by_key(struct fabric *fabric, const struct key *key,
                            const struct terms *terms, struct polynomial *product) {
    const size_t n = key->params->n;
    if (!fabric)
        return multiply_in_libntru(&key->h, n, terms, product);

    enum status status;
    if (fabric_holds(fabric, key)) {
        status = multiply_in_fabric(fabric, KEY_SLOT, false, &key->h, n, terms, product);
        // Someone may have reset the fabric through its registers since the key was loaded.
        if (status != STATUS_FABRIC_FAULT || fabric->refusal != REFUSAL_NO_OPERAND)
            return status;
        if ((status = fabric_clear(fabric, false)) != STATUS_OK)
            return status;
    }
    fabric_remember(fabric, key);
    return multiply_in_fabric(fabric, KEY_SLOT, true, &key->h, n, terms, product);
}

enum status multiply_by(struct fabric *fabric, const struct polynomial *big, size_t n,
                        const struct terms *terms, struct polynomial *product) {
    return fabric ? multiply_in_fabric(fabric, SCRATCH_SLOT, true, big, n, terms, product)
                  : multiply_in_libntru(big, n, terms, product);
}
