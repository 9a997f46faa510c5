// What the sves engine's requests share: their header, and the sizes of their records.
#pragma once

#include "../core/cursor.h"
#include "ring.h"
#include "sves_packets.h"

#define ENDING_WORDS 2  // of a response: the check word and the trailer

static inline struct cursor begin_request(const struct fabric *fabric, unsigned command,
                                          size_t records, size_t salts) {
    struct cursor request = cursor_over(fabric->request, fabric->buffer_words);
    cursor_put_word(&request,
                    (uint64_t)SVES_MAGIC << SVES_MAGIC_BIT | (uint64_t)salts << SVES_SALTS_BIT
                        | (uint64_t)records << SVES_RECORDS_BIT | command << SVES_COMMAND_BIT);
    return request;
}

// The engine takes coefficients and trits in fours. Four trits are six bits of a message.
static inline size_t packed_words(size_t n) {
    return (4 * COEFFICIENT_BITS * words_for(n) + 63) / 64;
}

static inline size_t message_words(size_t n) { return (6 * words_for(n) + 63) / 64; }

#define MAX_PACKED_WORDS (MAX_N * COEFFICIENT_BITS / 64)
#define MAX_MESSAGE_WORDS (MAX_N * 3 / 2 / 64)
