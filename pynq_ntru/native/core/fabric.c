#include "fabric.h"

#include <string.h>

#include "registers.h"
#include "trailer.h"

#define BIT(position) (1u << (position))

// Timeouts count polls, not time. A poll takes at least four fabric cycles, so this needs no
// clock, holds at any frequency and in simulation, and is not used up while the process is paused.
#define SPARE_POLLS 250000
#define POLLS_BETWEEN_INTERRUPTS 16384

// So many exchanges follow fabric_begin's look for a download too closely to need their own.
#define PROMPT_EXCHANGES 2

#define NOWHERE UINT32_MAX  // no packet begins at an odd address

static uint32_t read_register(const struct fabric *fabric, uint32_t offset) {
    return fabric->mapped ? fabric->mapped[offset / 4] : fabric->read(fabric->simulator, offset);
}

static void write_register(const struct fabric *fabric, uint32_t offset, uint32_t value) {
    if (fabric->mapped)
        fabric->mapped[offset / 4] = value;
    else
        fabric->write(fabric->simulator, offset, value);
}

// Orders buffer accesses against register accesses, as seen from outside the processor.
static void memory_barrier(void) {
#if defined(__arm__) || defined(__aarch64__)
    __asm__ volatile("dsb sy" ::: "memory");
#else
    __sync_synchronize();
#endif
}

static bool fits(size_t start, size_t words, size_t room) {
    return 0 < words && words <= room && start <= room - words;
}

// Another design may not answer at our address at all, which freezes the processor.
static bool saw_download(const struct fabric *fabric) {
    return fabric->board && board_saw_download(fabric->board);
}

// Whether the last look for a download may be old.
static bool has_lingered(const struct fabric *fabric) {
    return fabric->lingers || fabric->exchanges > PROMPT_EXCHANGES;
}

static bool is_ours(const struct fabric *fabric, bool look_for_download) {
    return !(look_for_download && saw_download(fabric))
        && read_register(fabric, REG_OWNER) == fabric->owner;
}

static enum status await_idle(struct fabric *fabric, uint64_t expected_cycles) {
    for (uint64_t poll = 1; poll <= expected_cycles + SPARE_POLLS; poll++) {
        uint32_t status = read_register(fabric, REG_STATUS);
        if (status == 0)
            return STATUS_OK;
        if (status == BIT(STATUS_ERROR_BIT)) {
            fabric->errors = read_register(fabric, REG_ERROR);
            return STATUS_FABRIC_FAULT;
        }
        if (poll % POLLS_BETWEEN_INTERRUPTS != 0)
            continue;
        if (caller_interrupts(fabric->caller))
            return STATUS_INTERRUPTED;
        if (saw_download(fabric))
            return STATUS_REPLACED;
    }
    return STATUS_TIMEOUT;
}

enum status fabric_clear(struct fabric *fabric, bool wipe) {
    fabric->resets++;
    random_reserve_erase(&fabric->reserve);
    if (!is_ours(fabric, true))
        return STATUS_REPLACED;
    write_register(fabric, REG_CONTROL, BIT(wipe ? CONTROL_WIPE_BIT : CONTROL_RESET_BIT));
    // A reset waits for a wipe too, if one is under way.
    const enum status status = await_idle(fabric, fabric->wipe_cycles);
    if (status != STATUS_OK)
        fabric->last_fault = (struct fault){.errors = fabric->errors, .was_reset = false};
    return status;
}

bool fabric_look(struct fabric *fabric) { return fabric->just_looked = !saw_download(fabric); }

enum status fabric_enter(struct fabric *fabric, const struct caller *caller, struct turn *turn) {
    turn->board = fabric->board;
    const enum status status = turn_take(turn, caller);
    if (status != STATUS_OK || (fabric->open && fabric_look(fabric)))
        return status;
    turn_give(turn);
    return STATUS_CLOSED;
}

void fabric_leave(struct fabric *fabric, struct turn *turn) {
    fabric->last_cycles = fabric->cycles;
    turn_give(turn);
}

static void notice_other_process(struct fabric *fabric) {
    const struct board *board = fabric->board;
    if (board && *board->last_process != board->process) {
        *board->last_process = board->process;
        fabric->resets++;
    }
}

// A stuck DMA engine may yet write, so what it was given is erased again after the next call.
static enum status erase_buffers(struct fabric *fabric, bool stuck) {
    memset(fabric->request, 0, fabric->request_used * sizeof *fabric->request);
    memset(fabric->response, 0, fabric->response_used * sizeof *fabric->response);
    fabric->request_used = 0;
    if (!stuck)
        fabric->response_used = 0;

    enum status status = STATUS_OK;
    for (size_t i = 0; i < FABRIC_CACHED_BUFFERS; i++) {
        struct cached_buffer *buffer = &fabric->cached[i];
        if (!buffer->used)
            continue;
        if (cached_buffer_erase(buffer) != STATUS_OK)
            status = STATUS_INTERRUPTED;
        buffer->used |= stuck;
    }
    return status;
}

static enum status make_ready(struct fabric *fabric) {
    const bool looked = fabric->just_looked;
    fabric->just_looked = false;
    if (!is_ours(fabric, !looked))
        return STATUS_REPLACED;
    notice_other_process(fabric);
    return read_register(fabric, REG_STATUS) == 0 ? STATUS_OK : fabric_clear(fabric, false);
}

enum status fabric_begin(struct fabric *fabric, const struct caller *caller) {
    fabric->cycles = fabric->errors = fabric->refusal = fabric->exchanges = 0;
    const enum status status = make_ready(fabric);
    if (status != STATUS_OK) {
        erase_buffers(fabric, true);  // no fabric_end follows
        return status;
    }
    fabric->source = fabric->target = NOWHERE;
    fabric->caller = caller;
    fabric->lingers = caller && caller->random;
    return STATUS_OK;
}

static enum status recover(struct fabric *fabric, enum status status) {
    const struct fault fault = {fabric->errors, fabric->refusal, true};
    const enum status cleared = fabric_clear(fabric, false);
    fabric->last_fault = fault;
    fabric->last_fault.was_reset = cleared == STATUS_OK;
    // A request may have been written and never sent, and a response may be of any length.
    fabric->request_used = fabric->response_used = fabric->buffer_words;
    return cleared == STATUS_REPLACED ? cleared : status;
}

enum status fabric_end(struct fabric *fabric, enum status status) {
    fabric->caller = NULL;
    if ((status == STATUS_OK || status == STATUS_REJECTED) && !is_ours(fabric, has_lingered(fabric)))
        status = STATUS_REPLACED;
    const bool failed = status != STATUS_OK && status != STATUS_REJECTED;
    if (failed)
        status = recover(fabric, status);
    const enum status erased = erase_buffers(fabric, failed && !fabric->last_fault.was_reset);
    return failed || erased == STATUS_OK ? status : erased;
}

static void note_use(size_t *used, size_t words) {
    if (*used < words)
        *used = words;
}

static void send_by_registers(const struct fabric *fabric, size_t words) {
    for (size_t i = 0; i < words; i++) {
        uint64_t word = fabric->request[i];
        write_register(fabric, REG_REQUEST_LOW, (uint32_t)word);
        write_register(fabric, i + 1 < words ? REG_REQUEST_HIGH : REG_REQUEST_END,
                       (uint32_t)(word >> 32));
    }
}

static void receive_by_registers(const struct fabric *fabric, size_t words) {
    for (uint32_t i = 0; i < words; i++) {
        uint64_t low = read_register(fabric, RESPONSE_WINDOW + 8 * i);
        uint64_t high = read_register(fabric, RESPONSE_WINDOW + 8 * i + 4);
        fabric->response[i] = high << 32 | low;
    }
}

static size_t response_room(const struct fabric *fabric, const struct transfer *transfer) {
    return transfer->cached ? transfer->cached->room : fabric->buffer_words;
}

static void start_dma(struct fabric *fabric, const struct transfer *transfer) {
    const uint32_t base = transfer->cached ? transfer->cached->address : fabric->response_address;
    const uint32_t source = fabric->request_address + 8 * (uint32_t)transfer->request_at;
    const uint32_t target = base + 8 * (uint32_t)transfer->response_at;
    memory_barrier();
    if (source != fabric->source)
        write_register(fabric, REG_SOURCE, fabric->source = source);
    if (target != fabric->target) {
        write_register(fabric, REG_TARGET, fabric->target = target);
        write_register(fabric, REG_TARGET_WORDS,
                       (uint32_t)(response_room(fabric, transfer) - transfer->response_at));
    }
    write_register(fabric, REG_SOURCE_WORDS, (uint32_t)transfer->request_words);
    write_register(fabric, REG_CONTROL, BIT(CONTROL_START_BIT));
}

enum status fabric_start(struct fabric *fabric, const struct transfer *transfer) {
    if (!fits(transfer->request_at, transfer->request_words, fabric->buffer_words)
        || !fits(transfer->response_at, transfer->response_words, response_room(fabric, transfer)))
        return STATUS_TOO_LARGE;
    note_use(&fabric->request_used, transfer->request_at + transfer->request_words);
    if (transfer->cached) {
        const enum status status = cached_buffer_lend(transfer->cached);
        if (status != STATUS_OK)
            return status;
        fabric->lingers = true;
    } else {
        note_use(&fabric->response_used, transfer->response_at + transfer->response_words);
        // An earlier response must not pass for this one.
        fabric_response(fabric, transfer)[transfer->response_words - 1] = 0;
    }

    fabric->exchanges++;
    if (has_lingered(fabric) && saw_download(fabric))
        return STATUS_REPLACED;
    if (fabric->has_dma)
        start_dma(fabric, transfer);
    else
        send_by_registers(fabric, transfer->request_words);
    return STATUS_OK;
}

static enum status read_trailer(const struct fabric *fabric, const struct transfer *transfer,
                                uint64_t *trailer) {
    const enum status status =
        transfer->cached ? cached_buffer_reclaim(transfer->cached) : STATUS_OK;
    *trailer = fabric_response(fabric, transfer)[transfer->received_words - 1];
    return status;
}

static enum status await_response(struct fabric *fabric, struct transfer *transfer) {
    const enum status status = await_idle(fabric, transfer->expected_cycles);
    if (status != STATUS_OK && status != STATUS_FABRIC_FAULT)
        return status;
    fabric->cycles += read_register(fabric, REG_CYCLES);
    const size_t received = transfer->received_words = read_register(fabric, REG_RESPONSE_WORDS);
    if (received == 0 || received > transfer->response_words)
        return status == STATUS_OK ? STATUS_WRONG_RESULT : status;
    if (fabric->has_dma)
        memory_barrier();
    else
        receive_by_registers(fabric, received);

    if (status == STATUS_FABRIC_FAULT && fabric->errors == BIT(ERROR_PACKET_BIT)) {
        uint64_t trailer;
        if (read_trailer(fabric, transfer, &trailer) != STATUS_OK)
            return STATUS_INTERRUPTED;
        fabric->refusal = (uint8_t)trailer;
    }
    return status;
}

enum status fabric_await(struct fabric *fabric, struct transfer *transfer) {
    fabric->lingers = true;
    return saw_download(fabric) ? STATUS_REPLACED : await_response(fabric, transfer);
}

enum status fabric_collect(const struct fabric *fabric, const struct transfer *transfer) {
    uint64_t trailer;
    const enum status status = read_trailer(fabric, transfer, &trailer);
    const bool sound = trailer == (uint64_t)TRAILER_MAGIC << TRAILER_MAGIC_BIT;
    return status != STATUS_OK || sound ? status : STATUS_WRONG_RESULT;
}

enum status fabric_exchange_up_to(struct fabric *fabric, size_t request_words,
                                  size_t response_words, uint64_t expected_cycles,
                                  size_t *received_words) {
    struct transfer transfer = {.request_words = request_words,
                                .response_words = response_words,
                                .expected_cycles = expected_cycles};
    enum status status = fabric_start(fabric, &transfer);
    random_reserve_fill(&fabric->reserve);
    if (status == STATUS_OK)
        status = await_response(fabric, &transfer);
    *received_words = transfer.received_words;
    return status == STATUS_OK ? fabric_collect(fabric, &transfer) : status;
}

enum status fabric_exchange(struct fabric *fabric, size_t request_words, size_t response_words,
                            uint64_t expected_cycles) {
    size_t received;
    enum status status =
        fabric_exchange_up_to(fabric, request_words, response_words, expected_cycles, &received);
    return status == STATUS_OK && received != response_words ? STATUS_WRONG_RESULT : status;
}

enum status fabric_call(struct fabric *fabric, const struct caller *caller, const uint64_t *request,
                        size_t request_words, uint64_t *response, size_t response_words,
                        uint64_t expected_cycles) {
    if (!fits(0, request_words, fabric->buffer_words)
        || !fits(0, response_words + 1, fabric->buffer_words))
        return STATUS_TOO_LARGE;
    enum status status = fabric_begin(fabric, caller);
    if (status != STATUS_OK)
        return status;
    memcpy(fabric->request, request, request_words * sizeof *request);
    status = fabric_exchange(fabric, request_words, response_words + 1, expected_cycles);
    if (status == STATUS_OK)
        memcpy(response, fabric->response, response_words * sizeof *response);
    return fabric_end(fabric, status);
}
