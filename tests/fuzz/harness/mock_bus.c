#include "mock_bus.h"

#include <stdlib.h>
#include <string.h>

#include "core/registers.h"
#include "fuzz.h"
#include "mock_multiplier.h"
#include "mock_sves.h"
#include "ntru/sves_request.h"

#define REQUEST_ADDRESS 0x10000000u
#define RESPONSE_ADDRESS 0x20000000u
#define CACHED_ADDRESS(i) (0x30000000u + 0x10000000u * (uint32_t)(i))
#define OWNER 0x600dbeefu
#define MAX_POLLS 20000000  // in one call: beyond this it counts as a hang

struct cache {
    struct cached_buffer *buffer;
    uint64_t *memory;
};

struct mock {
    struct fabric fabric;
    bool has_sves;
    enum conduct conduct;
    size_t odds;  // against each lie
    unsigned long polls;

    uint32_t source, source_words, target, target_words, errors, response_words, low;
    unsigned busy_polls;  // the response reaches memory only after these
    uint64_t *inbox, *outbox;
    size_t inbox_words, outbox_words;
    uint64_t *destination;  // where TARGET pointed at the start
    size_t destination_words;
    struct cache caches[FABRIC_CACHED_BUFFERS];
    struct mock_multiplier multiplier;
    struct mock_sves sves;
};

static bool has_dma(const struct mock *mock) { return mock->fabric.has_dma; }

static bool lies(const struct mock *mock, enum conduct about) {
    return mock->conduct == about && one_in(mock->odds);
}

static uint32_t falsify(uint32_t truth) {
    const uint32_t lies[] = {0,         UINT32_MAX,  (uint32_t)below(8),      (uint32_t)any(),
                             truth + 1, truth - 1,   truth ^ 1u << below(32), 1u << 29 | truth};
    return lies[below(COUNT_OF(lies))];
}

static void corrupt_response(struct mock *mock) {
    uint64_t *words = mock->outbox;
    const size_t count = mock->outbox_words, at = between(0, count - 1);
    switch (below(9)) {
    case 0: words[at] ^= 1ull << below(64); break;
    case 1: words[at] = one_in(2) ? any() : UINT64_MAX; break;
    case 2: fill_from(&random_state, (uint8_t *)words, (count - 1) * sizeof *words); break;
    case 3: words[at] = words[at] << 16 | words[at] >> 48; break;  // keeps the lanes' sum
    case 4: mock->outbox_words = at; break;
    case 5: words[count < 3 ? 0 : count - 3] ^= 1; break;           // sves: the last verdict
    case 6: words[below(5) % count] = UINT64_MAX; break;            // sves: a message's length
    case 7:                                                         // sves: every record twice
        if (count > 2 && 2 * count <= mock->fabric.buffer_words) {
            memmove(words + count - 2, words, count * sizeof *words);
            mock->outbox_words = mock->response_words = (uint32_t)(2 * count - 2);
        }
        break;
    default:  // another length, with the right trailer at its end
        mock->response_words = (uint32_t)between(1, count + (count < mock->fabric.buffer_words));
        words[mock->response_words - 1] = words[count - 1];
        mock->outbox_words = mock->response_words;
    }
}

static void start(struct mock *mock, const uint64_t *request, size_t words) {
    const bool bundle = mock->caches[0].memory && is_bundle(request);
    const bool sves = mock->has_sves && is_for_sves(request);
    mock->outbox_words = bundle ? bundle_respond(&mock->sves, request, words, mock->outbox)
                       : sves   ? sves_respond(&mock->sves, request, words, mock->outbox)
                                : multiplier_respond(&mock->multiplier, request, words, mock->outbox);
    REQUIRE(!has_dma(mock) || mock->outbox_words <= mock->destination_words);
    mock->response_words = (uint32_t)mock->outbox_words;
    if ((uint8_t)mock->outbox[mock->outbox_words - 1] != REFUSAL_NONE)
        mock->errors |= 1u << ERROR_PACKET_BIT;
    if (lies(mock, LYING_RESPONSES)) {
        corrupt_response(mock);
        if ((sves || bundle) && !one_in(4))
            sves_seal(request, mock->outbox, mock->outbox_words);
    }
    mock->busy_polls = (unsigned)between(1, 3);
}

static uint32_t poll_status(struct mock *mock) {
    REQUIRE(++mock->polls < MAX_POLLS);
    if (mock->busy_polls && mock->conduct != STUCK && --mock->busy_polls == 0 && has_dma(mock))
        memcpy(mock->destination, mock->outbox,
               min(mock->outbox_words, mock->destination_words) * sizeof *mock->outbox);
    return (uint32_t)(mock->busy_polls != 0) << STATUS_BUSY_BIT
         | (uint32_t)(mock->errors != 0) << STATUS_ERROR_BIT;
}

static uint32_t read_truly(struct mock *mock, uint32_t offset) {
    switch (offset) {
    case REG_STATUS: return poll_status(mock);
    case REG_ERROR: return mock->errors;
    case REG_CYCLES: return 1000;
    case REG_OWNER: return OWNER;
    case REG_RESPONSE_WORDS: return mock->response_words;
    }
    const size_t half = (offset - RESPONSE_WINDOW) / 4;
    REQUIRE(!has_dma(mock) && offset >= RESPONSE_WINDOW && offset % 4 == 0);
    REQUIRE(half / 2 <= MAX_N / 4);
    return (uint32_t)(mock->outbox[half / 2] >> half % 2 * 32);
}

static uint32_t read_register(void *context, uint32_t offset) {
    uint32_t truth = read_truly(context, offset);
    return offset < RESPONSE_WINDOW && lies(context, LYING_REGISTERS) ? falsify(truth) : truth;
}

// The place in `buffer`, which the fabric knows as `base`, of an aligned run that lies within it.
static uint64_t *locate(uint32_t address, size_t words, uint64_t *buffer, uint32_t base, size_t room) {
    const size_t at = (address - base) / sizeof *buffer;
    REQUIRE(address >= base && address % 128 == 0 && words > 0 && at + words <= room);
    return buffer + at;
}

static uint64_t *locate_target(const struct mock *mock) {
    for (size_t i = FABRIC_CACHED_BUFFERS; i-- > 0;)
        if (mock->target >= CACHED_ADDRESS(i))
            return locate(mock->target, mock->target_words, mock->caches[i].memory,
                          CACHED_ADDRESS(i), mock->fabric.cached[i].room);
    return locate(mock->target, mock->target_words, mock->fabric.response, RESPONSE_ADDRESS,
                  mock->fabric.buffer_words);
}

static void control(struct mock *mock, uint32_t value) {
    if (value != 1u << CONTROL_START_BIT) {
        REQUIRE(value == 1u << CONTROL_RESET_BIT || value == 1u << CONTROL_WIPE_BIT);
        mock_reset(&mock->fabric);
        return;
    }
    // A real engine would read and write wherever these point.
    REQUIRE(has_dma(mock));
    mock->destination = locate_target(mock);
    mock->destination_words = mock->target_words;
    start(mock,
          locate(mock->source, mock->source_words, mock->fabric.request, REQUEST_ADDRESS,
                 mock->fabric.buffer_words),
          mock->source_words);
}

static void write_register(void *context, uint32_t offset, uint32_t value) {
    struct mock *mock = context;
    switch (offset) {
    case REG_CONTROL: control(mock, value); return;
    case REG_SOURCE: mock->source = value; return;
    case REG_SOURCE_WORDS: mock->source_words = value; return;
    case REG_TARGET: mock->target = value; return;
    case REG_TARGET_WORDS: mock->target_words = value; return;
    case REG_REQUEST_LOW: mock->low = value; return;
    }
    REQUIRE(!has_dma(mock) && (offset == REG_REQUEST_HIGH || offset == REG_REQUEST_END));
    mock->inbox[mock->inbox_words++] = (uint64_t)value << 32 | mock->low;
    if (offset == REG_REQUEST_END) {
        start(mock, mock->inbox, mock->inbox_words);
        mock->inbox_words = 0;
    }
}

struct fabric *mock_new(bool has_dma, bool has_sves, size_t buffer_words) {
    struct mock *mock = calloc(1, sizeof *mock);
    mock->inbox = calloc(buffer_words, sizeof(uint64_t));
    mock->outbox = calloc(buffer_words, sizeof(uint64_t));
    mock->has_sves = has_sves;
    mock->fabric = (struct fabric){
        .read = read_register,
        .write = write_register,
        .simulator = mock,
        .has_dma = has_dma,
        .units = 8,
        .owner = OWNER,
        .request = calloc(buffer_words, sizeof(uint64_t)),
        .response = calloc(buffer_words, sizeof(uint64_t)),
        .request_address = REQUEST_ADDRESS,
        .response_address = RESPONSE_ADDRESS,
        .buffer_words = buffer_words,
    };
    return &mock->fabric;
}

static bool flush(void *context) {
    const struct cache *cache = context;
    return memcpy(cache->memory, cache->buffer->words, cache->buffer->room * sizeof(uint64_t));
}

static bool invalidate(void *context) {
    const struct cache *cache = context;
    return memcpy(cache->buffer->words, cache->memory, cache->buffer->room * sizeof(uint64_t));
}

void mock_add_caches(struct fabric *fabric, size_t words) {
    struct mock *mock = fabric->simulator;
    for (size_t i = 0; i < FABRIC_CACHED_BUFFERS; i++) {
        mock->caches[i] = (struct cache){&fabric->cached[i], calloc(words, sizeof(uint64_t))};
        fabric->cached[i] = (struct cached_buffer){
            .words = calloc(words, sizeof(uint64_t)),
            .address = CACHED_ADDRESS(i),
            .room = words,
            .flush = flush,
            .invalidate = invalidate,
            .context = &mock->caches[i],
        };
    }
}

bool mock_caches_are_blank(const struct fabric *fabric) {
    const struct mock *mock = fabric->simulator;
    for (size_t i = 0; i < FABRIC_CACHED_BUFFERS; i++)
        for (size_t at = 0; at < fabric->cached[i].room; at++)
            if (fabric->cached[i].words[at] || mock->caches[i].memory[at])
                return false;
    return true;
}

void mock_free(struct fabric *fabric) {
    struct mock *mock = fabric->simulator;
    for (size_t i = 0; i < FABRIC_CACHED_BUFFERS; i++) {
        free(fabric->cached[i].words);
        free(mock->caches[i].memory);
    }
    free(fabric->request);
    free(fabric->response);
    free(mock->inbox);
    free(mock->outbox);
    free(mock);
}

void mock_behave(struct fabric *fabric, enum conduct conduct, const struct ntru_key *key) {
    struct mock *mock = fabric->simulator;
    mock->sves.expected = key;
    mock->conduct = conduct;
    mock->odds = between(1, conduct == LYING_REGISTERS ? 12 : 3);
    mock->polls = 0;
}

void mock_reset(struct fabric *fabric) {
    struct mock *mock = fabric->simulator;
    mock->errors = mock->response_words = mock->busy_polls = 0;
    mock->inbox_words = mock->multiplier.n[0] = mock->multiplier.n[1] = 0;
    mock->sves.holds_public = mock->sves.holds_private = false;
}
