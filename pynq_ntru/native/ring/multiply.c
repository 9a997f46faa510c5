// Products through the multiplier of `lite` and `stream`, which leave NTRUEncrypt's key in its slot.
#include <string.h>

#include "../ntru/multiplier_packets.h"
#include "../secret/secret.h"
#include "ring.h"

#define SCRATCH_SLOT 1u
#define BOTH_LANES 0x00010001u

_Static_assert(RING_BITS == MAX_MODULUS_BITS && RING_ROOM <= MAX_N, "the multiplier must serve");

static size_t words_for(size_t lanes) { return (lanes + 3) / 4; }

static struct transfer transfer_for(const struct ring *ring, const struct ring_terms *terms) {
    return (struct transfer){
        .request_words = 1 + words_for(ring->n) + words_for(terms->count),
        .response_words = words_for(ring->n) + 1,
        .expected_cycles = (ring->n / ring->fabric->units + 1) * terms->count,
    };
}

static enum status write_request(const struct ring *ring, const struct ring_poly *big,
                                 const struct ring_terms *terms, const struct transfer *transfer) {
    if (transfer->request_words > ring->fabric->buffer_words)
        return STATUS_TOO_LARGE;
    uint64_t *request = ring->fabric->request;
    request[0] = (uint64_t)PACKET_MAGIC << HEADER_MAGIC_BIT
               | (uint64_t)terms->count << HEADER_WEIGHT_BIT | ring->n << HEADER_N_BIT
               | SCRATCH_SLOT << HEADER_SLOT_BIT
               | (RING_BITS - MIN_MODULUS_BITS) << HEADER_MODULUS_BIT | 1u << HEADER_MULTIPLY_BIT
               | 1u << HEADER_LOAD_BIT;
    memcpy(request + 1, big->at, ring->n * sizeof *big->at);
    memcpy(request + 1 + words_for(ring->n), terms->at, terms->count * sizeof *terms->at);
    return STATUS_OK;
}

// Takes the surplus term away again, two coefficients at a time. Evaluation at 1 respects products,
// so the sums catch any one wrong coefficient.
static enum status read_product(const struct ring *ring, const struct ring_poly *big,
                                const struct ring_terms *terms, struct ring_poly *product) {
    const size_t last = ring->n - 1;
    const uint32_t surplus = secret_opaque(0u - terms->surplus) & RING_MASK * BOTH_LANES;
    memcpy(product->at, ring->fabric->response, words_for(ring->n) * sizeof(uint64_t));
    uint32_t big_sum = big->at[last], product_sum = product->at[last];
    product->at[last] = (uint16_t)(product_sum - (big_sum & surplus));
#pragma GCC unroll 2
    for (size_t i = 0; i < last; i += 2) {
        uint32_t from_big, from_product;
        memcpy(&from_big, &big->at[i], sizeof from_big);
        memcpy(&from_product, &product->at[i], sizeof from_product);
        big_sum += from_big + (from_big >> 16);
        product_sum += from_product + (from_product >> 16);
        from_product = (from_product | 1u << 15) - (from_big & surplus);  // no borrow between lanes
        memcpy(&product->at[i], &from_product, sizeof from_product);
    }
    const uint32_t error = product_sum - (terms->balance + terms->surplus) * big_sum;
    return secret_disclose_nonzero(error & RING_MASK) ? STATUS_WRONG_RESULT : STATUS_OK;
}

enum status ring_multiply_by_terms(const struct ring *ring, const struct ring_poly *big,
                                   const struct ring_terms *terms, struct ring_poly *product) {
    const struct transfer transfer = transfer_for(ring, terms);
    enum status status = write_request(ring, big, terms, &transfer);
    if (status == STATUS_OK)
        status = fabric_exchange(ring->fabric, transfer.request_words, transfer.response_words,
                                 transfer.expected_cycles);
    return status == STATUS_OK ? read_product(ring, big, terms, product) : status;
}

enum status ring_multiply(const struct ring *ring, const struct ring_poly *big,
                          const struct ring_ternary *ternary, struct ring_poly *product) {
    if (ring->fabric)
        return ring_multiply_by_terms(ring, big, &ternary->terms, product);
    ring_multiply_in_software(ring->n, big, &ternary->poly, product);
    return STATUS_OK;
}

enum status ring_start(const struct ring *ring, const struct ring_poly *big,
                       const struct ring_ternary *ternary) {
    if (!ring->fabric)
        return STATUS_OK;
    const struct transfer transfer = transfer_for(ring, &ternary->terms);
    const enum status status = write_request(ring, big, &ternary->terms, &transfer);
    return status == STATUS_OK ? fabric_start(ring->fabric, &transfer) : status;
}

enum status ring_finish(const struct ring *ring, const struct ring_poly *big,
                        const struct ring_ternary *ternary, struct ring_poly *product) {
    if (!ring->fabric)
        return ring_multiply(ring, big, ternary, product);
    struct transfer transfer = transfer_for(ring, &ternary->terms);
    enum status status = fabric_await(ring->fabric, &transfer);
    if (status == STATUS_OK && transfer.received_words != transfer.response_words)
        status = STATUS_WRONG_RESULT;
    if (status == STATUS_OK)
        status = fabric_collect(ring->fabric, &transfer);
    return status == STATUS_OK ? read_product(ring, big, &ternary->terms, product) : status;
}

enum status ring_multiply_wide(const struct ring *ring, const struct ring_poly *big,
                               const struct ring_poly *other, unsigned bits,
                               struct ring_poly *product) {
    const size_t n = ring->n;
    if (!ring->fabric) {
        ring_multiply_in_software(n, big, other, product);
        return STATUS_OK;
    }
    // Adding 11...1 in base 3 makes each digit of -1, 0 or 1 an ordinary one.
    uint32_t reach = 3;
    while (reach / 2 < 1u << (bits - 1))
        reach *= 3;
    struct ring_poly rest, digit, part;
    struct ring_terms terms;
    for (size_t i = 0; i < n; i++) {
        rest.at[i] = (uint16_t)(other->at[i] + reach / 2);
        product->at[i] = 0;
    }
    for (uint32_t place = 1; place < reach; place *= 3) {
        for (size_t i = 0; i < n; i++) {
            const uint32_t third = rest.at[i] * 0xaaabu >> 17;
            digit.at[i] = (uint16_t)(rest.at[i] - 3 * third - 1);
            rest.at[i] = (uint16_t)third;
        }
        ring_list_terms(n, &digit, &terms);
        const enum status status = ring_multiply_by_terms(ring, big, &terms, &part);
        if (status != STATUS_OK)
            return status;
        for (size_t i = 0; i < n; i++)
            product->at[i] = (uint16_t)(product->at[i] + place * part.at[i]);
    }
    return STATUS_OK;
}
