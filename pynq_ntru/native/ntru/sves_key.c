#include "sves_key.h"

#include "encoding.h"
#include "sves_request.h"

// Working a schedule out takes milliseconds on a board, so the last one is kept.
static unsigned schedule_for(struct ntru_link *link, const struct ntru_params *params) {
    if (link->scheduled_set != params) {
        link->schedule = ntru_sves_schedule(params);
        link->scheduled_set = params;
    }
    return link->schedule;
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
        {SETTING_MAX_MESSAGE_BIT, ntru_max_message_bytes(params)},
        {SETTING_SHA256_BIT, params->digest_bytes == SHA256_BYTES},
    };
    uint64_t words[2] = {0};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        words[fields[i].bit / 64] |= fields[i].value << fields[i].bit % 64;
    cursor_put(request, words, 2);
}

static void put_public_half(struct cursor *request, const struct ntru_key *key) {
    const struct ntru_params *params = key->params;
    uint64_t store[SVES_STORE_WORDS] = {0};
    memcpy((uint8_t *)store + SVES_PREFIX_ADDRESS, key->prefix, key_prefix_bytes(params));
    memcpy((uint8_t *)store + SVES_OID_ADDRESS, params->oid, sizeof params->oid);
    cursor_put(request, store, SVES_STORE_WORDS);

    uint64_t packed[MAX_PACKED_WORDS] = {0};
    ntru_pack_coefficients(&key->h, params->n, (uint8_t *)packed);
    cursor_put(request, packed, packed_words(params->n));
}

enum status ntru_sves_load_key(struct ntru_link *link, const struct ntru_key *key,
                               bool with_private) {
    if (link_holds(link, key) && (link->holds_private_key || !with_private))
        return STATUS_OK;
    const unsigned schedule = with_private ? schedule_for(link, key->params) : 0;
    if (with_private && schedule == 0)
        return STATUS_TOO_LARGE;
    link_forget(link);

    struct fabric *fabric = link->fabric;
    struct cursor request =
        begin_request(fabric, with_private ? COMMAND_LOAD_PAIR : COMMAND_LOAD_PUBLIC, 0, 0);
    put_settings(&request, key->params, schedule);
    put_public_half(&request, key);
    for (unsigned i = 0; with_private && i < key->t.weight; i++)
        cursor_put_word(&request, key->t.at[i]);

    enum status status = fabric_exchange(fabric, cursor_seal(&request), ENDING_WORDS, 0);
    if (status != STATUS_OK)
        return status;
    const struct cursor response = cursor_over(fabric->response, ENDING_WORDS);
    if (!cursor_is_sound(&response))
        return STATUS_WRONG_RESULT;
    link_remember(link, key, with_private);
    return STATUS_OK;
}
