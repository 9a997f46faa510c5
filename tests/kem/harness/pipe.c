#include "pipe.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/registers.h"
#include "secret/secret.h"

#ifdef SECRET_UNDER_VALGRIND
#define CONCEAL(address, bytes) ((void)VALGRIND_MAKE_MEM_UNDEFINED(address, bytes))
#else
#define CONCEAL(address, bytes) ((void)0)
#endif

#define REQUEST_ADDRESS 0x10000000u
#define RESPONSE_ADDRESS 0x20000000u

void pipe_send(char tag, const void *data, size_t bytes) {
    const uint32_t length = (uint32_t)bytes;
    void *copy = memcpy(malloc(bytes + 1), data, bytes);
    SECRET_DISCLOSE(copy, bytes);
    putchar(tag);
    fwrite(&length, sizeof length, 1, stdout);
    fwrite(copy, 1, bytes, stdout);
    fflush(stdout);
    free(copy);
}

size_t pipe_receive(void *data, size_t room) {
    uint32_t length;
    assert(fread(&length, sizeof length, 1, stdin) == 1 && length <= room);
    assert(fread(data, 1, length, stdin) == length);
    return length;
}

static bool draw(void *context, uint8_t *out, size_t length) {
    (void)context;
    const uint32_t wanted = (uint32_t)length;
    pipe_send('r', &wanted, sizeof wanted);
    pipe_receive(out, length);
    CONCEAL(out, length);
    return true;
}

const struct caller pipe_caller = {.random = draw};

static uint32_t registers[REG_REQUEST_LOW / 4];

static uint32_t read_register(void *fabric, uint32_t offset) {
    (void)fabric;
    return registers[offset / 4];
}

// All of a response is secret but its trailer.
static void write_register(void *context, uint32_t offset, uint32_t value) {
    const struct fabric *fabric = context;
    registers[offset / 4] = value;
    if (offset != REG_CONTROL || value != 1u << CONTROL_START_BIT)
        return;
    const uint64_t *request = fabric->request + (registers[REG_SOURCE / 4] - REQUEST_ADDRESS) / 8;
    uint64_t *response = fabric->response + (registers[REG_TARGET / 4] - RESPONSE_ADDRESS) / 8;
    pipe_send('x', request, 8 * (size_t)registers[REG_SOURCE_WORDS / 4]);
    const size_t bytes = pipe_receive(response, 8 * (size_t)registers[REG_TARGET_WORDS / 4]);
    CONCEAL(response, bytes ? bytes - 8 : 0);
    registers[REG_RESPONSE_WORDS / 4] = (uint32_t)(bytes / 8);
}

struct fabric *pipe_fabric(unsigned units, size_t buffer_words) {
    struct fabric *fabric = malloc(sizeof *fabric);
    *fabric = (struct fabric){
        .open = true, .read = read_register, .write = write_register, .simulator = fabric,
        .has_dma = true, .units = units, .buffer_words = buffer_words,
        .request = calloc(buffer_words, 8), .request_address = REQUEST_ADDRESS,
        .response = calloc(buffer_words, 8), .response_address = RESPONSE_ADDRESS,
    };
    return fabric;
}

void pipe_fabric_free(struct fabric *fabric) {
    free(fabric->request);
    free(fabric->response);
    free(fabric);
}
