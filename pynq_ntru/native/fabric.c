#include "fabric.h"

#include <string.h>

#define BIT(position) (1u << (position))

// Timeouts count polls, not time. A poll takes at least four fabric cycles, so this needs no
// clock, holds at any frequency and in simulation, and is not used up while the process is paused.
#define SPARE_POLLS 250000
#define POLLS_BETWEEN_INTERRUPTS 16384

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

static bool has_dma(const struct fabric *fabric) { return fabric->design != DESIGN_LITE; }

static bool is_ours(const struct fabric *fabric) {
    return read_register(fabric, REG_OWNER) == fabric->owner;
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
        if (poll % POLLS_BETWEEN_INTERRUPTS == 0 && caller_interrupts(fabric->caller))
            return STATUS_INTERRUPTED;
    }
    return STATUS_TIMEOUT;
}

enum status fabric_clear(struct fabric *fabric, bool wipe) {
    fabric_forget(fabric);
    if (!is_ours(fabric))
        return STATUS_REPLACED;
    write_register(fabric, REG_CONTROL, BIT(wipe ? CONTROL_WIPE_BIT : CONTROL_RESET_BIT));
    return await_idle(fabric, 0);
}

enum status fabric_begin(struct fabric *fabric, const struct caller *caller) {
    fabric->cycles = fabric->errors = fabric->refusal = 0;
    if (!is_ours(fabric))
        return STATUS_REPLACED;
    if (read_register(fabric, REG_STATUS) != 0) {
        enum status status = fabric_clear(fabric, false);
        if (status != STATUS_OK)
            return status;
    }
    if (has_dma(fabric)) {
        write_register(fabric, REG_SOURCE, fabric->request_address);
        write_register(fabric, REG_TARGET, fabric->response_address);
        write_register(fabric, REG_TARGET_WORDS, (uint32_t)fabric->buffer_words);
    }
    fabric->caller = caller;
    return STATUS_OK;
}

enum status fabric_end(struct fabric *fabric, enum status status) {
    fabric->caller = NULL;
    if (!is_ours(fabric))
        return STATUS_REPLACED;
    if (status != STATUS_OK && status != STATUS_BAD_CIPHERTEXT)
        fabric_clear(fabric, false);
    return status;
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

enum status fabric_exchange_up_to(struct fabric *fabric, size_t request_words,
                                  size_t response_words, uint64_t expected_cycles,
                                  size_t *received_words) {
    // An earlier response must not pass for this one.
    fabric->response[response_words - 1] = 0;
    if (has_dma(fabric)) {
        memory_barrier();
        write_register(fabric, REG_SOURCE_WORDS, (uint32_t)request_words);
        write_register(fabric, REG_CONTROL, BIT(CONTROL_START_BIT));
    } else {
        send_by_registers(fabric, request_words);
    }

    enum status status = await_idle(fabric, expected_cycles);
    if (status != STATUS_OK && status != STATUS_FABRIC_FAULT)
        return status;
    fabric->cycles += read_register(fabric, REG_CYCLES);
    size_t received = *received_words = read_register(fabric, REG_RESPONSE_WORDS);
    if (received == 0 || received > response_words)
        return status == STATUS_OK ? STATUS_WRONG_RESULT : status;
    if (has_dma(fabric))
        memory_barrier();
    else
        receive_by_registers(fabric, received);

    uint64_t trailer = fabric->response[received - 1];
    if (fabric->errors == BIT(ERROR_PACKET_BIT))
        fabric->refusal = (uint8_t)trailer;
    if (status != STATUS_OK)
        return status;
    return trailer == (uint64_t)PACKET_MAGIC << HEADER_MAGIC_BIT ? STATUS_OK : STATUS_WRONG_RESULT;
}

enum status fabric_exchange(struct fabric *fabric, size_t request_words, size_t response_words,
                            uint64_t expected_cycles) {
    size_t received;
    enum status status =
        fabric_exchange_up_to(fabric, request_words, response_words, expected_cycles, &received);
    return status == STATUS_OK && received != response_words ? STATUS_WRONG_RESULT : status;
}

bool fabric_holds(const struct fabric *fabric, const struct key *key) {
    return memcmp(fabric->fingerprint, key->fingerprint, FINGERPRINT_BYTES) == 0;
}

void fabric_remember(struct fabric *fabric, const struct key *key) {
    memcpy(fabric->fingerprint, key->fingerprint, FINGERPRINT_BYTES);
}

void fabric_forget(struct fabric *fabric) {
    memset(fabric->fingerprint, 0, FINGERPRINT_BYTES);
    fabric->holds_private_key = false;
}
