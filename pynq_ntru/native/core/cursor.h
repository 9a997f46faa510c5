// Writes or reads a packet word by word. It never passes the buffer's end, and it keeps the sum
// from which a packet's check word is made: rotate left by one, then exclusive-or the next word.
// Most buffers are uncached, so words are summed in ordinary memory and cross in one copy.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct cursor {
    uint64_t *buffer;
    size_t room;    // in words
    size_t length;  // words passed so far; above `room` once some did not fit
    uint64_t checksum;
};

static inline struct cursor cursor_over(uint64_t *buffer, size_t room) {
    return (struct cursor){.buffer = buffer, .room = room};
}

static inline bool cursor_fits(const struct cursor *cursor, size_t count) {
    return cursor->length <= cursor->room && count <= cursor->room - cursor->length;
}

static inline uint64_t cursor_rotate(uint64_t sum) { return sum << 1 | sum >> 63; }

static inline void cursor_advance(struct cursor *cursor, const uint64_t *words, size_t count) {
    uint64_t checksum = cursor->checksum;
#pragma GCC unroll 8
    for (const uint64_t *end = words + count; words != end; words++)
        checksum = cursor_rotate(checksum) ^ *words;
    cursor->checksum = checksum;
    cursor->length += count;
}

// Words that do not fit are counted and dropped, so that fabric_exchange refuses the length.
static inline void cursor_put(struct cursor *request, const uint64_t *words, size_t count) {
    if (cursor_fits(request, count))
        memcpy(request->buffer + request->length, words, count * sizeof *words);
    cursor_advance(request, words, count);
}

static inline void cursor_put_word(struct cursor *request, uint64_t word) {
    cursor_put(request, &word, 1);
}

// Adds the check word, and returns the request's length.
static inline size_t cursor_seal(struct cursor *request) {
    cursor_put_word(request, cursor_rotate(request->checksum));
    return request->length;
}

// Words that are not there read as zeros, and the response is then unsound.
static inline void cursor_get(struct cursor *response, uint64_t *words, size_t count) {
    if (cursor_fits(response, count))
        memcpy(words, response->buffer + response->length, count * sizeof *words);
    else
        memset(words, 0, count * sizeof *words);
    cursor_advance(response, words, count);
}

// Sums words where they lie, in a cached buffer that is known to hold them. A word costs least in a
// long run.
void cursor_pass(struct cursor *response, size_t count);

// Whether a check word comes next, and agrees with all that was read.
static inline bool cursor_is_sound(const struct cursor *response) {
    return cursor_fits(response, 1)
        && response->buffer[response->length] == cursor_rotate(response->checksum);
}
