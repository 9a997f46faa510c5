#include "calls.h"

#include <stdlib.h>
#include <string.h>

#include "forge.h"
#include "fuzz.h"
#include "mock_multiplier.h"

#define MAX_BATCH 270  // more than one sves packet has salts for
#define UNTOUCHED 0xa5

struct salts {
    uint64_t state;
    size_t left;  // draws until the source fails
    bool repeats;
};

static bool draw(void *context, uint8_t *out, size_t length) {
    struct salts *salts = context;
    uint64_t copy = salts->state;
    if (salts->left == 0)
        return false;
    salts->left--;
    fill_from(salts->repeats ? &copy : &salts->state, out, length);
    return true;
}

static uint8_t draw_for_libntru(uint8_t *out, uint16_t length, struct ntru_random *random) {
    return draw(random->state, out, length);
}

static bool sometimes_interrupt(void *context) {
    (void)context;
    return one_in(2);
}

static size_t batch_size(void) {
    return one_in(1000) ? between(0, MAX_BATCH) : one_in(60) ? between(0, 40) : 1u + one_in(4);
}

// Every buffer has the least size that the interface allows, for the sanitizer to guard.
static uint8_t **new_blocks(size_t count, size_t size, const struct sample *sizes) {
    uint8_t **blocks = malloc(count * sizeof *blocks);
    for (size_t i = 0; i < count; i++) {
        const size_t room = sizes ? sizes[i].length : size;
        blocks[i] = memset(malloc(room), UNTOUCHED, room);
    }
    return blocks;
}

static struct ntru_batch new_batch(const struct trial *trial, size_t count, const struct sample *messages) {
    inputs += count;
    return (struct ntru_batch){
        .engine = trial->engine,
        .link = trial->link,
        .key = trial->key,
        .caller = {.may_continue = trial->moody_caller ? sometimes_interrupt : NULL},
        .verify = trial->verify,
        .count = count,
        .messages = new_blocks(count, ntru_max_message_bytes(trial->key->params), messages),
        .lengths = calloc(count, 1),
        .ciphertexts = new_blocks(count, ntru_ciphertext_bytes(trial->key->params), NULL),
    };
}

static void free_batch(struct ntru_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        free(batch->messages[i]);
        free(batch->ciphertexts[i]);
    }
    free((void *)batch->messages);
    free(batch->lengths);
    free((void *)batch->ciphertexts);
}

static void require_stock_ciphertext(const struct ntru_key *key, const struct sample *sample,
                                     struct salts *salts, const uint8_t *ciphertext) {
    static const struct ntru_generator generator = {.generate = draw_for_libntru};
    struct ntru_random random = {.generator = &generator, .state = salts};
    union ntru_key_pair pair = key->stock;
    _Alignas(16) uint8_t expected[MAX_CIPHERTEXT_BYTES + 16];
    REQUIRE(!libntru.encrypt(sample->message, sample->length, libntru_public_half(&pair),
                             key->params, &random, expected));
    REQUIRE(!memcmp(expected, ciphertext, ntru_ciphertext_bytes(key->params)));
}

// Ciphertexts that are NULL until they have been asked for.
struct late_blocks {
    uint8_t *const *blocks;
    uint8_t *shown[MAX_BATCH];
    size_t count;
    bool may_run_out;
};

static bool make_late(void *maker, size_t count) {
    struct late_blocks *late = maker;
    REQUIRE(count <= late->count);
    if (late->may_run_out && one_in(20))
        return false;
    memcpy(late->shown, late->blocks, count * sizeof *late->shown);
    return true;
}

enum status try_encryption(const struct trial *trial) {
    static struct sample samples[MAX_BATCH];
    const struct ntru_params *params = trial->key->params;
    const size_t count = batch_size();
    for (size_t i = 0; i < count; i++)
        invent_message(params, &samples[i]);
    struct ntru_batch batch = new_batch(trial, count, samples);
    for (size_t i = 0; i < count; i++)
        memcpy(batch.messages[i], samples[i].message, batch.lengths[i] = samples[i].length);

    struct salts salts = {.state = any(), .left = SIZE_MAX};
    if (trial->moody_caller && !(salts.repeats = one_in(2)))
        salts.left = below(count + 1);
    struct salts replay = salts;
    batch.caller.random = one_in(4) ? NULL : draw;
    batch.caller.context = &salts;

    struct late_blocks late = {
        .blocks = batch.ciphertexts, .count = count, .may_run_out = trial->moody_caller};
    batch.ciphertexts = late.shown;
    batch.make_ciphertexts = make_late;
    batch.maker = &late;
    enum status status = ntru_batch_encrypt(&batch);
    batch.ciphertexts = late.blocks;
    REQUIRE(status == STATUS_OK ? batch.done == count : trial->may_fail && batch.done <= count);
    for (size_t i = 0; status == STATUS_OK && !trial->may_be_wrong && i < count; i++) {
        // A false weight check costs a draw, after which the salts no longer line up.
        const uint8_t *ciphertext = batch.ciphertexts[i];
        if (trial->may_fail || !batch.caller.random)
            require_decrypts_to(trial->key, ciphertext, &samples[i]);
        else
            require_stock_ciphertext(trial->key, &samples[i], &replay, ciphertext);
    }
    free_batch(&batch);
    return status;
}

enum status try_decryption(const struct trial *trial) {
    static struct sample samples[MAX_BATCH];
    const struct ntru_params *params = trial->key->params;
    const size_t count = batch_size(), size = ntru_ciphertext_bytes(params);
    struct ntru_batch batch = new_batch(trial, count, NULL);
    size_t genuine = 0;  // before the first that is not
    for (size_t i = 0; i < count; i++) {
        forge(trial->key, below(3 * count) < 2, &samples[i]);
        memcpy(batch.ciphertexts[i], samples[i].ciphertext, size);
        genuine += genuine == i && samples[i].genuine;
    }

    enum status status = ntru_batch_decrypt(&batch);
    const bool decided = status == STATUS_OK || status == STATUS_REJECTED;
    REQUIRE(batch.done <= count && (decided || trial->may_fail));
    REQUIRE(status != STATUS_OK || batch.done == count);
    for (size_t i = 0; i < batch.done; i++) {
        REQUIRE(batch.lengths[i] <= ntru_max_message_bytes(params));
        if (!trial->may_be_wrong) {
            REQUIRE(i < genuine && batch.lengths[i] == samples[i].length);
            REQUIRE(!memcmp(batch.messages[i], samples[i].message, samples[i].length));
        }
    }
    if (decided && !trial->may_be_wrong) {
        REQUIRE(batch.done == genuine && (status == STATUS_OK) == (genuine == count));
        for (size_t i = 0; i < count; i++)  // a refused ciphertext gives nothing away
            for (size_t at = i < genuine ? batch.lengths[i] : 0; at < ntru_max_message_bytes(params); at++)
                REQUIRE(batch.messages[i][at] == UNTOUCHED);
    }
    free_batch(&batch);
    return status;
}

enum status try_multiplication(const struct trial *trial) {
    const size_t n = between(MIN_N, MAX_N), weight = between(0, n);
    const unsigned bits = (unsigned)between(MIN_MODULUS_BITS, MAX_MODULUS_BITS);
    uint16_t *big = malloc(n * sizeof *big), *product = malloc(n * sizeof *product);
    uint16_t *terms = malloc(weight * sizeof *terms), expected[MAX_N];
    for (size_t i = 0; i < n; i++)
        big[i] = (uint16_t)between(0, (1u << bits) - 1);
    for (size_t k = 0; k < weight; k++)
        terms[k] = (uint16_t)(between(0, n - 1) | (one_in(2) ? MINUS : 0));
    inputs++;

    enum status status = ntru_multiply(trial->link->fabric, NULL, bits, big, n, terms, (unsigned)weight, product);
    REQUIRE(status == STATUS_OK || trial->may_fail);
    if (status == STATUS_OK && !trial->may_be_wrong) {
        convolve(bits, big, n, terms, weight, expected);
        REQUIRE(!memcmp(product, expected, n * sizeof *product));
    }
    free(big);
    free(terms);
    free(product);
    return status;
}
