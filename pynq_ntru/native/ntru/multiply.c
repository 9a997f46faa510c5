#include "multiply.h"

#include <string.h>

enum slot { KEY_SLOT, SCRATCH_SLOT };

struct operands {
    const struct polynomial *big;
    const struct terms *terms;
    size_t n;
    unsigned modulus_bits;
};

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

// The polynomial's value at x = 1, under `mask`; or a larger number if a coefficient is above it.
static uint32_t value_at_one(const struct polynomial *polynomial, size_t n, uint32_t mask) {
    uint32_t sum = 0, seen = 0;
    for (size_t i = 0; i < words_for(n); i++) {
        uint32_t pairs[2];
        memcpy(pairs, &polynomial->at[4 * i], sizeof pairs);
        sum += pairs[0] + (pairs[0] >> 16) + pairs[1] + (pairs[1] >> 16);
        seen |= pairs[0] | pairs[1];
    }
    return (sum & mask) | (seen & ~(mask << 16 | mask));
}

// Evaluation at 1 respects products, so this catches any one wrong coefficient, wherever between
// the units and memory it went wrong.
static bool is_consistent(const struct operands *operands, const struct polynomial *product) {
    const struct terms *terms = operands->terms;
    const size_t n = operands->n;
    const uint32_t mask = (1u << operands->modulus_bits) - 1;
    uint32_t balance = terms->weight;
    for (unsigned i = 0; i < terms->weight; i++)
        balance -= 2u * (terms->at[i] >> INDEX_NEGATIVE_BIT);
    uint32_t expected = balance ? balance * value_at_one(operands->big, n, mask) & mask : 0;
    return value_at_one(product, n, mask) == expected && (n % 4 == 0 || product->at[n] == 0);
}

static uint64_t header_for(const struct operands *operands, enum slot slot, bool load) {
    return (uint64_t)PACKET_MAGIC << HEADER_MAGIC_BIT
         | (uint64_t)operands->terms->weight << HEADER_WEIGHT_BIT
         | (uint64_t)operands->n << HEADER_N_BIT | (uint64_t)slot << HEADER_SLOT_BIT
         | (uint64_t)(operands->modulus_bits - MIN_MODULUS_BITS) << HEADER_MODULUS_BIT
         | 1u << HEADER_MULTIPLY_BIT | (uint64_t)load << HEADER_LOAD_BIT;
}

static enum status multiply_in_fabric(struct fabric *fabric, enum slot slot, bool load,
                                      const struct operands *operands, struct polynomial *product) {
    const struct terms *terms = operands->terms;
    const size_t words = words_for(operands->n), index_words = words_for(terms->weight);
    const size_t first_index = 1 + (load ? words : 0), length = first_index + index_words;
    if (length > fabric->buffer_words)
        return STATUS_TOO_LARGE;
    uint64_t *request = fabric->request;
    request[0] = header_for(operands, slot, load);
    if (load)
        memcpy(request + 1, operands->big->at, words * sizeof *request);
    memcpy(request + first_index, terms->at, index_words * sizeof *request);

    uint64_t cycles = (uint64_t)(operands->n / fabric->units + 1) * terms->weight;
    enum status status = fabric_exchange(fabric, length, words + 1, cycles);
    if (status != STATUS_OK)
        return status;
    memcpy(product->at, fabric->response, words * sizeof *request);
    return is_consistent(operands, product) ? STATUS_OK : STATUS_WRONG_RESULT;
}

enum status ntru_multiply_by_key(struct ntru_link *link, const struct ntru_key *key,
                                 const struct terms *terms, struct polynomial *product) {
    const struct operands operands = {&key->h, terms, key->params->n, COEFFICIENT_BITS};
    if (!link)
        return multiply_in_libntru(&key->h, operands.n, terms, product);

    struct fabric *fabric = link->fabric;
    enum status status;
    if (link_holds(link, key)) {
        status = multiply_in_fabric(fabric, KEY_SLOT, false, &operands, product);
        // Someone may have reset the fabric through its registers since the key was loaded.
        if (status != STATUS_FABRIC_FAULT || fabric->refusal != REFUSAL_NO_OPERAND)
            return status;
        if ((status = fabric_clear(fabric, false)) != STATUS_OK)
            return status;
    }
    link_remember(link, key, false);
    return multiply_in_fabric(fabric, KEY_SLOT, true, &operands, product);
}

enum status ntru_multiply_by(struct ntru_link *link, const struct polynomial *big, size_t n,
                             const struct terms *terms, struct polynomial *product) {
    const struct operands operands = {big, terms, n, COEFFICIENT_BITS};
    return link ? multiply_in_fabric(link->fabric, SCRATCH_SLOT, true, &operands, product)
                : multiply_in_libntru(big, n, terms, product);
}

enum status ntru_multiply(struct fabric *fabric, const struct caller *caller, unsigned modulus_bits,
                          const uint16_t *big, size_t n, const uint16_t *terms, unsigned weight,
                          uint16_t *product) {
    if (n > MAX_N || weight > n || modulus_bits > MAX_MODULUS_BITS)
        return STATUS_TOO_LARGE;
    enum status status = fabric_begin(fabric, caller);
    if (status != STATUS_OK)
        return status;
    struct polynomial operand = {{0}}, result = {{0}};
    struct terms ternary = {.weight = weight};
    memcpy(operand.at, big, n * sizeof *big);
    memcpy(ternary.at, terms, weight * sizeof *terms);
    const struct operands operands = {&operand, &ternary, n, modulus_bits};
    status = fabric_end(fabric, multiply_in_fabric(fabric, SCRATCH_SLOT, true, &operands, &result));
    memcpy(product, result.at, n * sizeof *product);
    return status;
}
