// Runs on the emulated processor, where it builds the structs that Python builds on a board.
#include "ntru/key.h"

static struct fabric fabric;
static struct ntru_link link;

void guest_attach(volatile uint32_t *registers, bool has_dma, unsigned units, uint32_t owner) {
    fabric =
        (struct fabric){.mapped = registers, .has_dma = has_dma, .units = units, .owner = owner};
    link = (struct ntru_link){.fabric = &fabric};
}

// The processor and the fabric see the buffers at the same addresses.
void guest_give_buffers(uint64_t *request, uint64_t *response, size_t words) {
    fabric.request = request;
    fabric.response = response;
    fabric.request_address = (uint32_t)(uintptr_t)request;
    fabric.response_address = (uint32_t)(uintptr_t)response;
    fabric.buffer_words = words;
}

// `data` holds a length byte, room for a longest message, and a ciphertext.
enum status guest_call(enum ntru_engine engine, bool decrypt, const struct ntru_key *key,
                       uint8_t *data) {
    struct ntru_batch batch = {
        .engine = engine,
        .link = engine >= NTRU_ENGINE_MULTIPLIER ? &link : NULL,
        .key = key,
        .count = 1,
        .lengths = data,
        .messages = data + 1,
        .ciphertexts = data + 1 + ntru_max_message_bytes(key->params),
    };
    uint64_t nanoseconds;
    return ntru_time_calls(&batch, decrypt, &nanoseconds);
}
