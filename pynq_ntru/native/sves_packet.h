// Writing the sves engine's requests and reading its responses, each with its check word.
// The buffers are uncached, so words are summed in ordinary memory and cross in one copy.
#pragma once

#include <string.h>

#include "fabric.h"
#include "ntru_sves_packets.h"

#define ENDING_WORDS 2  // of a response: the check word and the trailer

struct cursor {
    uint64_t *next;
    uint64_t checksum;  // zero once a check word has gone by
};

static inline uint64_t rotated(uint64_t checksum) { return checksum << 1 | checksum >> 63; }

static inline void advance(struct cursor *cursor, const uint64_t *words, size_t count) {
    uint64_t checksum = cursor->checksum;
    for (size_t i = 0; i < count; i++)
        checksum = rotated(checksum) ^ words[i];
    cursor->checksum = checksum;
    cursor->next += count;
}

static inline void put_words(struct cursor *request, const uint64_t *words, size_t count) {
    memcpy(request->next, words, count * sizeof *words);
    advance(request, words, count);
}

static inline void put_word(struct cursor *request, uint64_t word) { put_words(request, &word, 1); }

static inline void get_words(struct cursor *response, uint64_t *words, size_t count) {
    memcpy(words, response->next, count * sizeof *words);
    advance(response, words, count);
}

static inline struct cursor begin_request(const struct fabric *fabric, unsigned command,
                                          size_t records, size_t salts) {
    struct cursor request = {fabric->request, 0};
    put_word(&request, (uint64_t)SVES_MAGIC << SVES_MAGIC_BIT | (uint64_t)salts << SVES_SALTS_BIT
                           | (uint64_t)records << SVES_RECORDS_BIT | command << SVES_COMMAND_BIT);
    return request;
}

// Returns the request's length in words.
static inline size_t end_request(const struct fabric *fabric, struct cursor *request) {
    put_word(request, rotated(request->checksum));
    return (size_t)(request->next - fabric->request);
}

// Whether the check word comes next, and agrees with all that was read.
static inline bool ends_soundly(const struct cursor *response) {
    return *response->next == rotated(response->checksum);
}

// The engine handles coefficients and trits in fours: 44 bits packed, or 6 of message.
static inline size_t packed_words(size_t n) { return (44 * words_for(n) + 63) / 64; }

static inline size_t message_words(size_t n) { return (6 * words_for(n) + 63) / 64; }

#define MAX_PACKED_WORDS (MAX_N * COEFFICIENT_BITS / 64)
#define MAX_MESSAGE_WORDS (MAX_N * 3 / 2 / 64)
