// Usage: harness LIBNTRU SEED INPUTS SET...
// Drives the C layer on every engine, and prints how often each outcome was reached.
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

#include "calls.h"
#include "fuzz.h"
#include "mock_bus.h"

#define CALLS_FOR_EACH_KEY 400
#define CACHED_WORDS 540
#define MULTIPLIER_PACKET_WORDS (1 + 2 * MAX_N / 4)

uint64_t random_state;
unsigned long inputs;

static const char *const STATUS_NAMES[] = {
    [STATUS_OK] = "ok",
    [STATUS_REJECTED] = "rejected",
    [STATUS_NO_RANDOMNESS] = "no_randomness",
    [STATUS_TOO_MANY_ATTEMPTS] = "too_many_attempts",
    [STATUS_LIBRARY_FAILED] = "library_failed",
    [STATUS_INTERRUPTED] = "interrupted",
    [STATUS_TIMEOUT] = "timeout",
    [STATUS_FABRIC_FAULT] = "fabric_fault",
    [STATUS_WRONG_RESULT] = "wrong_result",
    [STATUS_REPLACED] = "replaced",
    [STATUS_TOO_LARGE] = "too_large",
    [STATUS_NO_MEMORY] = "no_memory",
};

static struct target {
    const char *name;
    enum ntru_engine engine;
    bool has_dma;
    size_t buffer_words;
    struct ntru_link link;
} targets[] = {
    {"stock", NTRU_ENGINE_STOCK, false, 0, {0}},
    {"software", NTRU_ENGINE_SOFTWARE, false, 0, {0}},
    {"lite", NTRU_ENGINE_MULTIPLIER, false, MULTIPLIER_PACKET_WORDS, {0}},
    {"stream", NTRU_ENGINE_MULTIPLIER, true, MULTIPLIER_PACKET_WORDS, {0}},
    {"sves", NTRU_ENGINE_SVES, true, 1 << 18, {0}},
    {"sves_cramped", NTRU_ENGINE_SVES, true, 1024, {0}},  // a batch takes many transfers
    {"sves_array", NTRU_ENGINE_ARRAY, true, 4096, {0}},  // and many bundles, of 2 to 6 jobs
};

static struct {
    const char *name;
    unsigned long count;
} outcomes[64];

void tally(const char *outcome) {
    size_t i = 0;
    while (outcomes[i].name && outcomes[i].name != outcome)
        i++;
    outcomes[i].name = outcome;
    outcomes[i].count++;
}

void fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: at input %lu, this does not hold: %s\n", file, line, inputs, condition);
    abort();
}

// In place of the kernel's, so that a run repeats. Like the real one, it may fill only a part.
ssize_t getrandom(void *out, size_t length, unsigned flags) {
    (void)flags;
    length = between(1, length);
    fill_from(&random_state, out, length);
    return (ssize_t)length;
}

static struct ntru_key *new_key(const char *set) {
    const struct ntru_params *params = libntru_params(set);
    uint8_t seed[32], private_key[MAX_CIPHERTEXT_BYTES];
    uint8_t *public_key = malloc(4 + ntru_ciphertext_bytes(params));
    fill_from(&random_state, seed, sizeof seed);
    REQUIRE(ntru_key_generate(params, seed, (uint16_t)between(1, sizeof seed), public_key, private_key)
            == STATUS_OK);
    struct ntru_key *key = ntru_key_import(params, public_key, private_key);
    free(public_key);
    return key;
}

static enum conduct choose_conduct(void) {
    return one_in(200) ? STUCK : one_in(2) ? HONEST : one_in(2) ? LYING_REGISTERS : LYING_RESPONSES;
}

// The large buffers are looked at only as far as a batch reaches.
static void require_blank_buffers(const struct fabric *fabric) {
    static const uint64_t zeros[1 << 14];
    const size_t words = fabric->buffer_words < COUNT_OF(zeros) ? fabric->buffer_words : COUNT_OF(zeros);
    REQUIRE(!memcmp(fabric->request, zeros, words * sizeof *zeros));
    REQUIRE(!memcmp(fabric->response, zeros, words * sizeof *zeros));
    REQUIRE(mock_caches_are_blank(fabric));
}

// Honest calls follow hostile ones on the same fabric, so they also show that it recovers.
static void call_once(struct target *target, const struct ntru_key *key) {
    struct fabric *fabric = target->link.fabric;
    const enum conduct conduct = fabric ? choose_conduct() : HONEST;
    const bool multiplies = fabric && one_in(12);
    struct trial trial = {
        .key = key,
        .engine = target->engine,
        .link = fabric ? &target->link : NULL,
        .verify = !multiplies && one_in(conduct == HONEST ? 8 : 2),
        .moody_caller = one_in(20),
    };
    trial.may_fail = conduct != HONEST || trial.moody_caller;
    trial.may_be_wrong = conduct == LYING_RESPONSES && !trial.verify;
    if (fabric) {
        mock_behave(fabric, conduct, key);
        if (one_in(30))
            mock_reset(fabric);
    }
    enum status status = multiplies  ? try_multiplication(&trial)
                       : one_in(3) ? try_encryption(&trial)
                                   : try_decryption(&trial);
    if (fabric)
        require_blank_buffers(fabric);
    tally(STATUS_NAMES[status]);
    tally(target->name);
    tally(key->params->name);
}

int main(int argc, char **argv) {
    REQUIRE(argc > 4 && libntru_load(argv[1]) == NULL);
    random_state = strtoull(argv[2], NULL, 0);
    const unsigned long wanted = strtoul(argv[3], NULL, 0);
    const size_t set_count = (size_t)argc - 4;
    struct ntru_key *keys[set_count];
    for (size_t i = 0; i < set_count; i++)
        keys[i] = new_key(argv[4 + i]);
    for (struct target *target = targets; target < targets + COUNT_OF(targets); target++) {
        const bool is_array = target->engine == NTRU_ENGINE_ARRAY;
        if (target->buffer_words)
            target->link.fabric = mock_new(
                target->has_dma, is_array || target->engine == NTRU_ENGINE_SVES, target->buffer_words);
        if (is_array)
            mock_add_caches(target->link.fabric, CACHED_WORDS);
    }

    for (size_t set = 0; inputs < wanted;) {
        if (one_in(10))  // seldom, so that a fabric often holds the key already
            set = below(set_count);
        if (one_in(CALLS_FOR_EACH_KEY)) {
            ntru_key_free(keys[set]);
            keys[set] = new_key(argv[4 + set]);
        }
        call_once(&targets[below(COUNT_OF(targets))], keys[set]);
    }

    printf("inputs %lu\n", inputs);
    for (size_t i = 0; outcomes[i].name; i++)
        printf("%s %lu\n", outcomes[i].name, outcomes[i].count);
    for (size_t i = 0; i < set_count; i++)
        ntru_key_free(keys[i]);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (targets[i].link.fabric)
            mock_free(targets[i].link.fabric);
    return 0;
}
