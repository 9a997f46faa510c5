#include "sves_key.h"

#include "encoding.h"
#include "sves_packet.h"
#include "sves_schedule.h"

// Working a schedule out takes milliseconds on a board, so the last one is kept.
static unsigned schedule_for(struct fabric *fabric, const struct ntru_params *params) {
    if (fabric->scheduled_set != params) {
        fabric->schedule = sves_schedule(params);
        fabric->scheduled_set = params;
    }
    return fabric->schedule;
}

static void put_settings(struct cursor *request, const struct ntru_params *params,
                         unsigned schedule) {
    const struct {
        unsigned bit;
        uint64_t value;
    } fields[] = {
        {SETTING_N_BIT, params->n},
        {SETTING_WEIGHT_BIT, 2u * params->d},
        {SETTING_MIN_TRITS_BIT, params->dm0},
        {SETTING_DRAW_LIMIT_BIT, draw_limit(params)},
        {SETTING_SCHEDULE_BIT, schedule},
        {SETTING_DRAW_BITS_BIT, params->c},
        {SETTING_INDEX_DIGESTS_BIT, params->min_calls_r},
        {SETTING_SALT_BYTES_BIT, salt_bytes(params)},
        {SETTING_MAX_MESSAGE_BIT, max_message_bytes(params)},
        {SETTING_SHA256_BIT, params->digest_bytes == 32},
    };
    uint64_t words[2] = {0};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        words[fields[i].bit / 64] |= fields[i].value << fields[i].bit % 64;
    put_words(request, words, 2);
}

static void put_public_half(struct cursor *request, const struct key *key) {
    const struct ntru_params *params = key->params;
    uint64_t store[SVES_STORE_WORDS] = {0};
    memcpy((uint8_t *)store + SVES_PREFIX_ADDRESS, key->prefix, salt_bytes(params));
    memcpy((uint8_t *)store + SVES_OID_ADDRESS, params->oid, sizeof params->oid);
    put_words(request, store, SVES_STORE_WORDS);

    uint64_t packed[MAX_PACKED_WORDS] = {0};
    pack_coefficients(&key->h, params->n, (uint8_t *)packed);
    put_words(request, packed, packed_words(params->n));
}

enum status sves_load_key(struct fabric *fabric, const struct key *key, bool with_private) {
    if (fabric_holds(fabric, key) && (fabric->holds_private_key || !with_private))
        return STATUS_OK;
    fabric_forget(fabric);

    struct cursor request =
        begin_request(fabric, with_private ? COMMAND_LOAD_PAIR : COMMAND_LOAD_PUBLIC, 0, 0);
    put_settings(&request, key->params, with_private ? schedule_for(fabric, key->params) : 0);
    put_public_half(&request, key);
    for (unsigned i = 0; with_private && i < key->t.weight; i++)
        put_word(&request, key->t.at[i]);

    const size_t words = end_request(fabric, &request);
    enum status status = fabric_exchange(fabric, words, ENDING_WORDS, 0);
    memset(fabric->request, 0, words * sizeof *fabric->request);
    if (status != STATUS_OK)
        return status;
    if (!ends_soundly(&(struct cursor){fabric->response, 0}))
        return STATUS_WRONG_RESULT;
    fabric_remember(fabric, key);
    fabric->holds_private_key = with_private;
    return STATUS_OK;
}
