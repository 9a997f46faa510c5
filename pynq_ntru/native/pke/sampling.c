#include <string.h>

#include "../hash/api.h"
#include "../ntru/multiplier_packets.h"
#include "pke.h"

#define MINUS (1u << INDEX_NEGATIVE_BIT)
#define MAX_WORDS 4096  // over ten times what a polynomial takes

// 64-bit words from a caller's generator, from the kernel, or from a chain of digests.
struct words {
    const struct caller *caller;
    bool is_chain;
    size_t next, held;
    uint64_t at[256];
};

static bool digest_of(const void *bytes, size_t length, void *digest) {
    return hash_digest(HASH_SHA512, bytes, length, NULL, 0, digest, DIGEST_BYTES);
}

bool pke_hash(size_t n, const struct ring_poly *poly, uint8_t *digest) {
    return digest_of(poly->at, n * sizeof *poly->at, digest);
}

// A generator is asked for each word singly, so that one stream can run through many operations,
// as the reference's does.
static enum status refill(struct words *words) {
    words->next = 0;
    if (words->is_chain)
        return digest_of(words->at, DIGEST_BYTES, words->at) ? STATUS_OK : STATUS_LIBRARY_FAILED;
    if (!words->caller || !words->caller->random) {
        words->held = sizeof words->at / sizeof *words->at;
        return hash_kernel_random((uint8_t *)words->at, sizeof words->at);
    }
    words->held = 1;
    const enum status status = caller_random(words->caller, (uint8_t *)words->at, sizeof *words->at);
    words->at[0] = __builtin_bswap64(words->at[0]);
    return status;
}

// A word gives six indices of ten bits, and the count is looked at only between words.
static enum status sample(struct words *words, size_t n, unsigned d, struct ring_ternary *ternary) {
    uint16_t *places = ternary->poly.at, *term = ternary->terms.at;
    size_t taken = 0;
    memset(places, 0, n * sizeof *places);
    ternary->terms.balance = 0;
    for (int sign = 1; sign >= -1; sign -= 2) {
        const uint16_t *first = term, *enough = term + d + (sign > 0);
        while (term < enough) {
            const enum status status = words->next < words->held ? STATUS_OK : refill(words);
            if (status != STATUS_OK || ++taken > MAX_WORDS)
                return status != STATUS_OK ? status : STATUS_TOO_MANY_ATTEMPTS;
            const uint64_t word = words->at[words->next++];
#pragma GCC unroll 6
            for (unsigned k = 0; k < 6; k++) {
                const uint32_t index = word >> 10 * k & 1023;
                if (index < n && !places[index]) {
                    places[index] = (uint16_t)sign;
                    *term++ = (uint16_t)(index | ((uint32_t)sign & MINUS));
                }
            }
        }
        ternary->terms.balance += (uint32_t)(sign * (term - first));
    }
    ternary->terms.count = (size_t)(term - ternary->terms.at);
    return STATUS_OK;
}

enum status pke_sample_randomly(const struct caller *caller, size_t n, unsigned d,
                                struct ring_ternary *ternary) {
    struct words words;
    words.caller = caller, words.is_chain = false, words.next = words.held = 0;
    return sample(&words, n, d, ternary);
}

enum status pke_derive_blinding(const struct pke_key *key, const struct ring_poly *m,
                                struct ring_ternary *r) {
    struct words words;
    words.is_chain = true, words.next = 0, words.held = DIGEST_BYTES / sizeof *words.at;
    uint8_t of_m[DIGEST_BYTES];
    if (!pke_hash(key->params->n, m, of_m)
        || !hash_digest(HASH_SHA512, of_m, DIGEST_BYTES, key->digest, DIGEST_BYTES,
                        (uint8_t *)words.at, DIGEST_BYTES))
        return STATUS_LIBRARY_FAILED;
    const enum status status = sample(&words, key->params->n, D, r);
    if (status != STATUS_OK)
        return status;
    struct ring_terms *terms = &r->terms;
    for (terms->surplus = 0; terms->count < MAX_WEIGHT; terms->surplus ^= 1)
        terms->at[terms->count++] = (uint16_t)(terms->surplus * MINUS);
    return STATUS_OK;
}

// Each two bits of a chain of digests give a trit, unless they are 3.
enum status pke_mask(size_t n, const struct ring_poly *t, int sign, struct ring_poly *m) {
    uint8_t digest[DIGEST_BYTES], digits[RING_ROOM + 4 * DIGEST_BYTES];
    if (!pke_hash(n, t, digest))
        return STATUS_LIBRARY_FAILED;
    for (size_t count = 0; count < n;) {
        if (!digest_of(digest, DIGEST_BYTES, digest))
            return STATUS_LIBRARY_FAILED;
        for (size_t i = 0; i < DIGEST_BYTES && count < n; i++) {
#pragma GCC unroll 4
            for (unsigned k = 0; k < 4; k++) {
                const unsigned digit = digits[count] = digest[i] >> 2 * k & 3;
                count += digit != 3;
            }
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++)
        m->at[i] = (uint16_t)(ring_mod3((uint32_t)((int16_t)m->at[i] + sign * (digits[i] - 1) + 4)) - 1);
    return STATUS_OK;
}
