// An overlay as the processor sees it: registers, and one packet out and one back.
// The same code runs against a board's mapped registers and against the simulator.
#pragma once

#include <stdbool.h>

#include "cached_buffer.h"
#include "reserve.h"
#include "turn.h"

// The most that a family may ask of one transfer, unless a single operation takes longer: 5 ms at
// 100 MHz. If the process is killed, the DMA engine goes on for that long in freed memory.
#define FABRIC_TRANSFER_CYCLES 500000

#define FABRIC_BURST_WORDS 16  // a packet begins at a multiple of this
#define FABRIC_CACHED_BUFFERS 2

struct fault {
    uint32_t errors, refusal;  // behind STATUS_FABRIC_FAULT
    bool was_reset;
};

struct fabric {
    const struct board *board;  // NULL in simulation
    bool open;                  // or else the buffers, and perhaps the fabric, are no longer ours
    bool overclocked;           // so that no result is to be trusted unverified

    // A board maps the registers. The simulator leaves `mapped` NULL and gives two functions.
    volatile uint32_t *mapped;
    uint32_t (*read)(void *simulator, uint32_t offset);
    void (*write)(void *simulator, uint32_t offset, uint32_t value);
    void *simulator;

    bool has_dma;          // or else packets travel through registers
    unsigned units;        // the design's M
    uint32_t wipe_cycles;  // how long its wipe lasts
    uint32_t owner;        // what OWNER reads while this overlay is the one loaded

    // With DMA these are uncached memory, which the fabric knows by the two addresses.
    uint64_t *request, *response;
    uint32_t request_address, response_address;
    size_t buffer_words;  // in each

    // A design with long responses has these too. They have no room otherwise.
    struct cached_buffer cached[FABRIC_CACHED_BUFFERS];

    struct random_reserve reserve;  // fabric_exchange fills it

    // During a call.
    bool just_looked;
    const struct caller *caller;
    uint64_t cycles;
    uint32_t errors, refusal;
    unsigned exchanges;
    uint32_t source, target;             // as those registers were last written
    bool lingers;  // it does slow work between exchanges, such as asking Python for random bytes
    size_t request_used, response_used;  // words that fabric_end has to zero

    // These outlast the turn, after which another thread may begin a call.
    uint64_t last_cycles;
    struct fault last_fault;

    // What a family has stored in the engine is gone once this has changed.
    uint64_t resets;
};

// Whether no other program has downloaded. The fabric_begin that follows need not look again.
bool fabric_look(struct fabric *fabric);

// A call from outside takes the turn with these, unless Python has done so. Entering looks for a
// download too, and a failure gives the turn back.
enum status fabric_enter(struct fabric *fabric, const struct caller *caller, struct turn *turn);
void fabric_leave(struct fabric *fabric, struct turn *turn);

// Every call that sends packets is bracketed by these. fabric_end is given the call's status and
// returns the final one. After a fault it resets the fabric for the next call, and however the call
// ended, it leaves nothing of any packet in the buffers.
enum status fabric_begin(struct fabric *fabric, const struct caller *caller);
enum status fabric_end(struct fabric *fabric, enum status status);

// Sends `request_words` from fabric->request and fills fabric->response, which must come to
// `response_words`, trailer included. `expected_cycles` sets the timeout. A packet that the
// buffers cannot hold gives STATUS_TOO_LARGE, and is not sent.
enum status fabric_exchange(struct fabric *fabric, size_t request_words, size_t response_words,
                            uint64_t expected_cycles);

// The same, for a response that may be shorter.
enum status fabric_exchange_up_to(struct fabric *fabric, size_t request_words,
                                  size_t response_words, uint64_t expected_cycles,
                                  size_t *received_words);

// An exchange in three steps, for a processor that has other work while the DMA engine runs.
struct transfer {
    size_t request_at, request_words;    // in fabric->request
    size_t response_at, response_words;  // at most, in `cached` or else in fabric->response
    struct cached_buffer *cached;
    uint64_t expected_cycles;
    size_t received_words;  // once awaited
};

// The next transfer may start as soon as this one is awaited, if it has other places in the
// buffers. The response may be read only once it is collected.
enum status fabric_start(struct fabric *fabric, const struct transfer *transfer);
enum status fabric_await(struct fabric *fabric, struct transfer *transfer);
enum status fabric_collect(const struct fabric *fabric, const struct transfer *transfer);

static inline uint64_t *fabric_response(const struct fabric *fabric,
                                        const struct transfer *transfer) {
    return (transfer->cached ? transfer->cached->words : fabric->response) + transfer->response_at;
}

// A soft reset, or a wipe, of the fabric.
enum status fabric_clear(struct fabric *fabric, bool wipe);

// A whole call of one exchange, from and to ordinary memory. Here the trailer is left out of
// `response` and of `response_words`.
enum status fabric_call(struct fabric *fabric, const struct caller *caller, const uint64_t *request,
                        size_t request_words, uint64_t *response, size_t response_words,
                        uint64_t expected_cycles);
