// Runs on the emulated processor, where it builds the structs that Python builds on a board.
#include "timing.h"

static struct fabric fabric;

void guest_attach(volatile uint32_t *registers, unsigned design, unsigned units, uint32_t owner) {
    fabric = (struct fabric){.mapped = registers, .design = design, .units = units, .owner = owner};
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
enum status guest_call(enum engine engine, bool decrypt, const struct key *key, uint8_t *data) {
    struct batch batch = {
        .engine = engine,
        .fabric = engine == ENGINE_FABRIC ? &fabric : NULL,
        .key = key,
        .count = 1,
        .lengths = data,
        .messages = data + 1,
        .ciphertexts = data + 1 + max_message_bytes(key->params),
    };
    uint64_t nanoseconds;
    return time_calls(&batch, decrypt, &nanoseconds);
}
