#include "counter_hash.h"

#include <endian.h>
#include <string.h>

#define BLOCK_BYTES 64
#define COUNTER_BYTES 2

static const uint32_t SHA1_START[MAX_DIGEST_WORDS] = {
    0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0,
};
static const uint32_t SHA256_START[MAX_DIGEST_WORDS] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};

static void read_words(uint32_t *words, const uint8_t *bytes, size_t length) {
    memcpy(words, bytes, length);
    for (size_t i = 0; i < (length + 3) / 4; i++)
        words[i] = be32toh(words[i]);
}

static void toggle_byte(uint32_t *words, size_t offset, uint8_t value) {
    words[offset / 4] ^= (uint32_t)value << (24 - offset % 4 * 8);
}

void ntru_counter_hash_begin(struct counter_hash *hash, const struct ntru_params *params,
                             const uint8_t *seed, size_t length) {
    int sha1 = params->digest_bytes == SHA1_BYTES;
    hash->compress = sha1 ? libntru.sha1_compress : libntru.sha256_compress;
    memcpy(hash->state, sha1 ? SHA1_START : SHA256_START, sizeof hash->state);

    size_t left = length;
    for (; left >= BLOCK_BYTES; left -= BLOCK_BYTES, seed += BLOCK_BYTES) {
        read_words(hash->tail, seed, BLOCK_BYTES);
        hash->compress(hash->tail, hash->state);
    }

    // The padding is a byte of 0x80, zeros, and eight bytes of length.
    memset(hash->tail, 0, sizeof hash->tail);
    read_words(hash->tail, seed, left);
    toggle_byte(hash->tail, left + COUNTER_BYTES, 0x80);
    hash->counter_offset = left;
    hash->tail_blocks = left + COUNTER_BYTES + 1 + 8 <= BLOCK_BYTES ? 1 : 2;
    hash->tail[16 * hash->tail_blocks - 1] = (uint32_t)(8 * (length + COUNTER_BYTES));
}

static void toggle_counter(struct counter_hash *hash, uint8_t first, uint8_t second) {
    toggle_byte(hash->tail, hash->counter_offset, first);
    toggle_byte(hash->tail, hash->counter_offset + 1, second);
}

void ntru_counter_hash_digest(struct counter_hash *hash, uint8_t first, uint8_t second,
                              uint32_t digest[MAX_DIGEST_WORDS]) {
    memcpy(digest, hash->state, sizeof hash->state);
    toggle_counter(hash, first, second);
    for (size_t block = 0; block < hash->tail_blocks; block++)
        hash->compress(&hash->tail[16 * block], digest);
    toggle_counter(hash, first, second);
}
