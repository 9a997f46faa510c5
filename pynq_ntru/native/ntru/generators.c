#include "generators.h"

#include <string.h>

#include "counter_hash.h"
#include "encoding.h"

// The digests form one little-endian integer that is read from the top: the last comes first.
struct bit_pool {
    struct counter_hash hash;
    uint32_t words[MAX_POOL_BYTES / 4 + 1];  // most significant first
    size_t position, end;
    unsigned next_counter;
};

static void add_digest(struct bit_pool *pool, size_t digest_words, uint32_t *out) {
    uint32_t digest[MAX_DIGEST_WORDS];
    unsigned counter = pool->next_counter++;
    ntru_counter_hash_digest(&pool->hash, (uint8_t)counter, (uint8_t)(counter >> 8), digest);
    for (size_t i = 0; i < digest_words; i++)
        out[i] = __builtin_bswap32(digest[digest_words - 1 - i]);
    explicit_bzero(digest, sizeof digest);
}

static uint32_t peek_word(const struct bit_pool *pool) {
    const uint32_t *at = &pool->words[pool->position / 32];
    unsigned shift = pool->position % 32;
    return at[0] << shift | at[1] >> 1 >> (31 - shift);
}

// A further digest goes above the leftover bits, so those are used after it.
static void refill(struct bit_pool *pool, size_t digest_words) {
    pool->words[digest_words] = pool->position < pool->end ? peek_word(pool) : 0;
    pool->end = 32 * digest_words + (pool->end - pool->position);
    pool->position = 0;
    add_digest(pool, digest_words, pool->words);
}

void ntru_generate_blinding(const struct ntru_params *params, const uint8_t *seed, size_t length,
                            struct terms *r) {
    const size_t digest_words = params->digest_bytes / 4u;
    const size_t pool_words = params->min_calls_r * digest_words;
    struct bit_pool pool;
    pool.position = pool.next_counter = pool.words[pool_words] = 0;
    pool.end = 32 * pool_words;
    ntru_counter_hash_begin(&pool.hash, params, seed, length);
    for (size_t filled = digest_words; filled <= pool_words; filled += digest_words)
        add_digest(&pool, digest_words, &pool.words[pool_words - filled]);

    const unsigned n = params->n, c = params->c, d = params->d;
    const unsigned unbiased_limit = draw_limit(params);
    // The Cortex-A9 cannot divide. The reciprocal is exact while 2^c * N is at most 2^24.
    _Static_assert(MAX_N << MAX_DRAW_BITS <= 1u << 24, "the reciprocal needs more bits");
    const unsigned reciprocal = (1u << 24) / n + 1;
    uint32_t taken[MAX_N / 32] = {0};

    for (r->weight = 0; r->weight < 2 * d;) {
        if (pool.position + c > pool.end)
            refill(&pool, digest_words);
        unsigned draw = peek_word(&pool) >> (32 - c);
        pool.position += c;
        unsigned index = draw - (draw * reciprocal >> 24) * n;
        if (draw >= unbiased_limit || taken[index / 32] >> index % 32 & 1)
            continue;
        taken[index / 32] |= 1u << index % 32;
        r->at[r->weight] = (uint16_t)(r->weight < d ? index | MINUS : index);
        r->weight++;
    }
    pad_to_word(r->at, r->weight);
    explicit_bzero(&pool, sizeof pool);
    explicit_bzero(taken, sizeof taken);
}

#define TRITS_PER_BYTE 5
#define USABLE_BYTES 243  // 3^5

#define TRITS_OF(v) {(v) % 3, (v) / 3 % 3, (v) / 9 % 3, (v) / 27 % 3, (v) / 81}
#define TRITS_OF_3(v) TRITS_OF(v), TRITS_OF(v + 1), TRITS_OF(v + 2)
#define TRITS_OF_9(v) TRITS_OF_3(v), TRITS_OF_3(v + 3), TRITS_OF_3(v + 6)
#define TRITS_OF_27(v) TRITS_OF_9(v), TRITS_OF_9(v + 9), TRITS_OF_9(v + 18)
#define TRITS_OF_81(v) TRITS_OF_27(v), TRITS_OF_27(v + 27), TRITS_OF_27(v + 54)

// Rows of eight, so that one is copied as a whole word.
static const uint8_t TRITS[USABLE_BYTES][8] = {TRITS_OF_81(0), TRITS_OF_81(81), TRITS_OF_81(162)};

bool ntru_generate_mask(const struct ntru_params *params, const struct polynomial *blinded,
                        uint8_t *trits) {
    struct {
        uint8_t seed[MAX_N / 4];
        uint32_t digest[MAX_DIGEST_WORDS];
        struct counter_hash hash;
    } work;
    const uint8_t *digest_bytes = (const uint8_t *)work.digest;
    const uint8_t *end = trits + params->n;
    const size_t length = params->digest_bytes;

    params->hash(work.seed, (uint16_t)ntru_pack_mod4(blinded, params->n, work.seed),
                 (uint8_t *)work.digest);
    ntru_counter_hash_begin(&work.hash, params, digest_bytes, length);

    for (unsigned counter = 0; counter < params->min_calls_mask; counter++) {
        ntru_counter_hash_digest(&work.hash, (uint8_t)(counter >> 8), (uint8_t)counter,
                                 work.digest);
        for (size_t i = 0; i < length && trits < end; i++) {
            uint8_t byte = digest_bytes[i ^ 3];  // big-endian words, on a little-endian processor
            if (byte < USABLE_BYTES) {
                memcpy(trits, TRITS[byte], sizeof *TRITS);
                trits += TRITS_PER_BYTE;
            }
        }
    }
    explicit_bzero(&work, sizeof work);
    return trits >= end;
}
