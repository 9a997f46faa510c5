// What the sves engine's packets are made of, whether they travel alone or as jobs in a bundle.
#pragma once

#include "../core/cursor.h"
#include "ring.h"
#include "sves_packets.h"

#define FRAME_WORDS 2   // of a request: the header and the check word
#define ENDING_WORDS 2  // of a response: the check word and the trailer
#define ACCEPTED 1      // the word that ends a record whose checks passed

#define HASHING_CYCLES 10000  // more than any set spends on a record, outside the multiplier

static inline size_t min(size_t a, size_t b) { return a < b ? a : b; }

static inline size_t max(size_t a, size_t b) { return a > b ? a : b; }

// ---- Sizes

// The engine takes coefficients and trits in fours. Four trits are six bits of a message.
static inline size_t packed_words(size_t n) {
    return (4 * COEFFICIENT_BITS * words_for(n) + 63) / 64;
}

static inline size_t message_words(size_t n) { return (6 * words_for(n) + 63) / 64; }

#define MAX_PACKED_WORDS (MAX_N * COEFFICIENT_BITS / 64)
#define MAX_MESSAGE_WORDS (MAX_N * 3 / 2 / 64)

// More than one encryption attempt, or one decryption, can take.
static inline uint32_t record_cycles(const struct ntru_params *params, unsigned units,
                                     bool decrypts) {
    const uint32_t product = (params->n / units + 1) * 2u * params->d;
    return (decrypts ? 2 : 1) * product + HASHING_CYCLES;
}

// ---- Requests

static inline uint64_t request_header(unsigned command, size_t records, size_t salts) {
    return (uint64_t)SVES_MAGIC << SVES_MAGIC_BIT | (uint64_t)salts << SVES_SALTS_BIT
         | (uint64_t)records << SVES_RECORDS_BIT | command << SVES_COMMAND_BIT;
}

static inline struct cursor begin_request(const struct fabric *fabric, unsigned command,
                                          size_t records, size_t salts) {
    struct cursor request = cursor_over(fabric->request, fabric->buffer_words);
    cursor_put_word(&request, request_header(command, records, salts));
    return request;
}

// The kernel is asked once for them all, and a caller's source once for each, as libntru asks it.
static inline enum status draw_salts(const struct caller *caller, uint8_t *salts, size_t size,
                                     size_t count) {
    if (!caller->random)
        return caller_random(caller, salts, count * size);
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < count; i++)
        status = caller_random(caller, salts + i * size, size);
    return status;
}

// A block is room for the salt, the length, the message, and zeros. This writes over another, or
// over zeros.
static inline void rewrite_block(uint64_t *block, size_t salt_size, const uint8_t *message,
                                 uint8_t length) {
    uint8_t *after_salt = (uint8_t *)block + salt_size;
    if (length < *after_salt)
        memset(after_salt + 1 + length, 0, (size_t)(*after_salt - length));
    *after_salt = length;
    memcpy(after_salt + 1, message, length);
}

static inline void write_block(uint64_t *block, const struct ntru_params *params,
                               const uint8_t *message, uint8_t length) {
    memset(block, 0, message_words(params->n) * sizeof *block);
    rewrite_block(block, salt_bytes(params), message, length);
}

static inline void put_ciphertext(struct cursor *request, const struct ntru_params *params,
                                  const uint8_t *ciphertext) {
    const size_t words = packed_words(params->n);
    uint64_t packed[MAX_PACKED_WORDS];
    packed[words - 2] = packed[words - 1] = 0;
    memcpy(packed, ciphertext, ntru_ciphertext_bytes(params));
    cursor_put(request, packed, words);
}

// ---- Responses

// Copies the message out of a decryption's record. A refused one gives false, and a length of zero.
static inline bool read_block(const uint64_t *record, const struct ntru_params *params,
                              uint8_t *message, uint8_t *length) {
    const uint8_t *claimed = (const uint8_t *)record + salt_bytes(params);
    const bool accepted =
        record[message_words(params->n)] == ACCEPTED && *claimed <= ntru_max_message_bytes(params);
    *length = accepted ? *claimed : 0;
    memcpy(message, claimed + 1, *length);
    return accepted;
}
