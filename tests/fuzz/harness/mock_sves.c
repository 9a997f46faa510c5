#include "mock_sves.h"

#include <string.h>

#include "fuzz.h"
#include "ntru/encoding.h"
#include "ntru/stock.h"
#include "ntru/sves_request.h"

#define SETTING_WORDS 2

static uint64_t checksum_of(const uint64_t *words, size_t count, uint64_t sum) {
    for (size_t i = 0; i < count; i++)
        sum = (sum << 1 | sum >> 63) ^ words[i];
    return sum << 1 | sum >> 63;
}

bool is_for_sves(const uint64_t *request) { return *request >> SVES_MAGIC_BIT == SVES_MAGIC; }

bool is_bundle(const uint64_t *request) { return *request >> BUNDLE_MAGIC_BIT == BUNDLE_MAGIC; }

void sves_seal(const uint64_t *request, uint64_t *response, size_t words) {
    const uint32_t tag = is_bundle(request) ? (uint32_t)(*request >> BUNDLE_TAG_BIT) : 0;
    if (words >= ENDING_WORDS)
        response[words - ENDING_WORDS] = checksum_of(response, words - ENDING_WORDS, tag);
}

static void load_key(struct mock_sves *engine, bool with_private, const uint64_t *body,
                     size_t words) {
    const struct ntru_key *key = engine->expected;
    const size_t n = key->params->n, weight = with_private ? key->t.weight : 0;
    REQUIRE(words == SETTING_WORDS + SVES_STORE_WORDS + packed_words(n) + weight);
    REQUIRE((uint16_t)(*body >> SETTING_N_BIT) == n);
    body += SETTING_WORDS + SVES_STORE_WORDS;
    struct polynomial h;
    ntru_unpack_coefficients((const uint8_t *)body, n, &h);
    REQUIRE(!memcmp(h.at, key->h.at, n * sizeof *h.at));
    for (size_t i = 0; i < weight; i++)
        REQUIRE(body[packed_words(n) + i] == key->t.at[i]);
    engine->key = *key;
    engine->holds_public = true;
    engine->holds_private = with_private;
}

static bool draw_once(void *context, uint8_t *out, size_t length) {
    const uint64_t **salt = context;
    if (!*salt)
        return false;
    memcpy(out, *salt, length);
    *salt = NULL;
    return true;
}

// One record for each attempt, until the messages or the salts run out.
static uint64_t *encrypt_all(const struct ntru_key *key, size_t records, size_t salts,
                             const uint64_t *body, size_t words, uint64_t *out) {
    const size_t in_words = message_words(key->params->n), out_words = packed_words(key->params->n);
    REQUIRE(salts <= SVES_MAX_SALTS && words == salts * SVES_SALT_WORDS + records * in_words);
    const uint64_t *block = body + salts * SVES_SALT_WORDS;
    for (size_t attempt = 0; attempt < salts && block < body + words; attempt++) {
        const uint64_t *salt = body + attempt * SVES_SALT_WORDS;
        const uint8_t *length = (const uint8_t *)block + salt_bytes(key->params);
        const struct caller once = {.random = draw_once, .context = &salt};
        REQUIRE(*length <= ntru_max_message_bytes(key->params));
        memset(out, 0, out_words * sizeof *out);
        out[out_words] =
            ntru_stock_encrypt(key, &once, length + 1, *length, (uint8_t *)out) == STATUS_OK;
        block += out[out_words] * in_words;
        out += out_words + 1;
    }
    return out;
}

static uint64_t *decrypt_all(const struct ntru_key *key, size_t records, const uint64_t *body,
                             size_t words, uint64_t *out) {
    const size_t in_words = packed_words(key->params->n), out_words = message_words(key->params->n);
    REQUIRE(words == records * in_words);
    for (; records; records--, body += in_words, out += out_words + 1) {
        uint8_t *length = (uint8_t *)out + salt_bytes(key->params);
        memset(out, 0, out_words * sizeof *out);
        out[out_words] = ntru_stock_decrypt(key, (const uint8_t *)body, length + 1, length) == STATUS_OK;
    }
    return out;
}

size_t sves_respond(struct mock_sves *engine, const uint64_t *request, size_t words,
                    uint64_t *response) {
    REQUIRE(words >= 2 && request[words - 1] == checksum_of(request, words - 1, 0));
    const unsigned command = (uint8_t)(*request >> SVES_COMMAND_BIT);
    const size_t records = (uint16_t)(*request >> SVES_RECORDS_BIT);
    const size_t salts = (uint16_t)(*request >> SVES_SALTS_BIT);
    uint64_t *end = response, refusal = REFUSAL_NONE;

    if (command == COMMAND_LOAD_PUBLIC || command == COMMAND_LOAD_PAIR)
        load_key(engine, command == COMMAND_LOAD_PAIR, request + 1, words - 2);
    else if (command == COMMAND_ENCRYPT && engine->holds_public)
        end = encrypt_all(&engine->key, records, salts, request + 1, words - 2, response);
    else if (command == COMMAND_DECRYPT && engine->holds_private)
        end = decrypt_all(&engine->key, records, request + 1, words - 2, response);
    else
        refusal = REFUSAL_NO_KEY;

    const size_t count = (size_t)(end - response) + ENDING_WORDS;
    response[count - 1] = (uint64_t)PACKET_MAGIC << HEADER_MAGIC_BIT | refusal;
    sves_seal(request, response, count);
    return count;
}

size_t bundle_respond(struct mock_sves *engine, const uint64_t *request, size_t words,
                      uint64_t *response) {
    const size_t job_words = (uint16_t)(*request >> BUNDLE_JOB_WORDS_BIT);
    REQUIRE(job_words && words > 1 && (words - 1) % job_words == 0);
    size_t count = ENDING_WORDS;  // each answer overwrites the ending of the last
    for (const uint64_t *job = request + 1; job < request + words; job += job_words) {
        REQUIRE(is_for_sves(job));
        count += sves_respond(engine, job, job_words, response + count - ENDING_WORDS) - ENDING_WORDS;
    }
    sves_seal(request, response, count);
    return count;
}
