#include "forge.h"

#include <string.h>

#include "fuzz.h"
#include "ntru/encoding.h"
#include "ntru/generators.h"
#include "ntru/multiply.h"

enum flaw {
    NO_FLAW,
    // Each of these passes every check but one.
    TOO_LONG, DIRTY_PADDING, BAD_TRIT_PAIR, LAST_TRIT, WRONG_BLINDING, DIRTY_TAIL,
    // These damage a finished ciphertext.
    FLIPPED_BIT, NUDGED_COEFFICIENT, OVERWRITTEN_RUN, CONSTANT, FLAWS,
};

static const char *const FLAW_NAMES[FLAWS] = {
    "no_flaw", "too_long", "dirty_padding", "bad_trit_pair", "last_trit", "wrong_blinding",
    "dirty_tail", "flipped_bit", "nudged_coefficient", "overwritten_run", "constant",
};

void invent_message(const struct ntru_params *params, struct sample *sample) {
    sample->length = (uint8_t)between(0, ntru_max_message_bytes(params));
    fill_from(&random_state, sample->message, sizeof sample->message);
    if (one_in(8))
        memset(sample->message, one_in(2) ? 0 : 0xff, sizeof sample->message);
}

static void blind(const struct ntru_key *key, const struct sample *sample, const uint8_t *salt,
                  enum flaw flaw, struct polynomial *blinded) {
    const struct ntru_params *params = key->params;
    uint8_t seed[512], *end = mempcpy(seed, params->oid, sizeof params->oid);
    end = mempcpy(end, sample->message, sample->length);
    end = mempcpy(end, salt, salt_bytes(params));
    end = mempcpy(end, key->prefix, params->key_prefix_bits / 8u);
    struct terms r;
    ntru_generate_blinding(params, seed, (size_t)(end - seed), &r);
    if (flaw == WRONG_BLINDING) {  // one +1 and one -1 trade places
        r.at[below(params->d)] ^= MINUS;
        r.at[params->d + below(params->d)] ^= MINUS;
    }
    REQUIRE(ntru_multiply_by_key(NULL, key, &r, blinded) == STATUS_OK);
}

// Encrypts in one attempt, and says whether that passes the weight check.
static bool assemble(const struct ntru_key *key, enum flaw flaw, struct sample *sample,
                     struct polynomial *e) {
    const struct ntru_params *params = key->params;
    const size_t n = params->n, salt = salt_bytes(params), longest = ntru_max_message_bytes(params);
    uint8_t padded[PADDED_MESSAGE_ROOM] = {0}, trits[TRIT_ROOM], mask[TRIT_ROOM];
    if (flaw == TOO_LONG)
        sample->length = (uint8_t)longest;
    if (flaw == DIRTY_PADDING || flaw == BAD_TRIT_PAIR)
        sample->length = (uint8_t)between(0, longest - 6);
    fill_from(&random_state, padded, salt);
    padded[salt] = (uint8_t)(flaw == TOO_LONG ? between(longest + 1, 255) : sample->length);
    memcpy(padded + salt + 1, sample->message, sample->length);

    const size_t first_padding_bit = 8 * (salt + 1 + sample->length);
    if (flaw == DIRTY_PADDING) {
        size_t bit = between(first_padding_bit, n / 2 * 3 - 1);
        padded[bit / 8] |= (uint8_t)(1u << bit % 8);
    }
    ntru_bytes_to_trits(padded, n, trits);
    if (flaw == BAD_TRIT_PAIR)
        memset(&trits[2 * between(first_padding_bit / 3 + 1, n / 2 - 1)], 2, 2);
    if (flaw == LAST_TRIT)
        trits[n - 1] = (uint8_t)between(1, 2);

    blind(key, sample, padded, flaw, e);
    REQUIRE(ntru_generate_mask(params, e, mask));
    unsigned counts[3] = {0};
    for (size_t i = 0; i < n; i++) {
        unsigned trit = (trits[i] + mask[i]) % 3u;
        counts[trit]++;
        e->at[i] = (e->at[i] + trit) & COEFFICIENT_MASK;
    }
    return counts[0] >= params->dm0 && counts[1] >= params->dm0 && counts[2] >= params->dm0;
}

static void damage(const struct ntru_params *params, enum flaw flaw, uint8_t *ciphertext) {
    const size_t size = ntru_ciphertext_bytes(params), start = between(0, size - 1);
    if (flaw == DIRTY_TAIL)  // N is odd, so the last bit is never used
        ciphertext[size - 1] |= 0x80;
    if (flaw == FLIPPED_BIT || flaw == OVERWRITTEN_RUN)
        ciphertext[start] ^= (uint8_t)(1u << below(8));
    if (flaw == OVERWRITTEN_RUN)
        fill_from(&random_state, ciphertext + start + 1, between(0, size - start - 1));
    if (flaw == CONSTANT)
        memset(ciphertext, (int)between(0, 255), size);
}

static bool libntru_accepts(const struct ntru_key *key, const uint8_t *ciphertext,
                            struct sample *found) {
    union ntru_key_pair pair = key->stock;
    uint16_t length = 0;
    bool accepted = libntru.decrypt(ciphertext, &pair, key->params, found->message, &length) == 0;
    found->length = (uint8_t)length;
    return accepted;
}

void require_decrypts_to(const struct ntru_key *key, const uint8_t *ciphertext,
                         const struct sample *sample) {
    struct sample found;
    REQUIRE(libntru_accepts(key, ciphertext, &found) && found.length == sample->length);
    REQUIRE(!memcmp(found.message, sample->message, found.length));
}

static void consult_libntru(const struct ntru_key *key, const struct sample *sample, bool only_the_end) {
    struct sample found;
    if (sample->genuine) {
        require_decrypts_to(key, sample->ciphertext, sample);
    } else if (libntru_accepts(key, sample->ciphertext, &found)) {
        REQUIRE(only_the_end);  // libntru overlooks the last trit on two sets, and the unused bits
        tally("fools_libntru");
    }
}

void forge(const struct ntru_key *key, bool flawed, struct sample *sample) {
    const struct ntru_params *params = key->params;
    const enum flaw flaw = flawed ? 1 + below(FLAWS - 1) : NO_FLAW;
    const size_t size = ntru_ciphertext_bytes(params);
    struct polynomial e;
    invent_message(params, sample);
    bool balanced = assemble(key, flaw, sample, &e);
    sample->genuine = balanced && !flawed;
    tally(balanced ? FLAW_NAMES[flaw] : "unbalanced");

    uint8_t intact[MAX_CIPHERTEXT_BYTES];
    ntru_pack_coefficients(&e, params->n, intact);
    if (flaw == NUDGED_COEFFICIENT) {
        uint16_t *coefficient = &e.at[between(0, params->n - 1u)];
        const uint16_t steps[] = {1, 2047, 3, 2045, 1024};
        *coefficient = (*coefficient + steps[below(COUNT_OF(steps))]) & COEFFICIENT_MASK;
    }
    ntru_pack_coefficients(&e, params->n, sample->ciphertext);
    damage(params, flaw, sample->ciphertext);
    bool end_changed = memcmp(intact + size - 3, sample->ciphertext + size - 3, 3)
                    && !memcmp(intact, sample->ciphertext, size - 3);
    consult_libntru(key, sample, flaw == LAST_TRIT || end_changed);
}
