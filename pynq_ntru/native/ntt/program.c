#include "program.h"

#include "../kem/check_word.h"
#include "ntt_packets.h"

#define LANES 4         // coefficients in a word
#define ENDING_WORDS 2  // a response's check word and trailer
#define MOST_STAGES 10

static size_t next_burst(size_t words) {
    return (words + FABRIC_BURST_WORDS - 1) / FABRIC_BURST_WORDS * FABRIC_BURST_WORDS;
}

static void open_request(struct ntt_program *program, size_t request_at, size_t response_at) {
    const struct fabric *fabric = program->fabric;
    const size_t at = request_at < fabric->buffer_words ? request_at : fabric->buffer_words;
    program->words = cursor_over(fabric->request + at, fabric->buffer_words - at);
    program->next.store_count = 0;
    program->next.transfer = (struct transfer){
        .request_at = request_at, .response_at = response_at, .response_words = ENDING_WORDS};
}

void ntt_begin(struct ntt_program *program, struct fabric *fabric, unsigned n, unsigned q) {
    *program = (struct ntt_program){.fabric = fabric, .n = n, .q = q, .status = STATUS_OK};
    open_request(program, 0, 0);
}

static void put_word(struct ntt_program *program, uint64_t word) {
    if (program->words.length == 0)
        cursor_put_word(&program->words, (uint64_t)NTT_MAGIC << NTT_MAGIC_BIT
                                             | (uint64_t)program->q << NTT_Q_BIT
                                             | (uint64_t)program->n << NTT_N_BIT);
    cursor_put_word(&program->words, word);
    // The longest is a transform with one butterfly.
    program->next.transfer.expected_cycles += program->n / 2 * MOST_STAGES;
}

static inline void instruct(struct ntt_program *program, uint32_t operation, uint32_t target,
                            uint32_t a, uint32_t b, uint64_t c) {
    put_word(program, operation << NTT_OPERATION_BIT | target << NTT_TARGET_BIT | a << NTT_A_BIT
                          | b << NTT_B_BIT | c << NTT_C_BIT);
}

void ntt_load(struct ntt_program *program, unsigned target, const uint16_t *coefficients) {
    instruct(program, NTT_LOAD, target, 0, 0, 0);
    struct cursor *request = &program->words;
    const size_t count = program->n / LANES;
    if (cursor_fits(request, count))
        memcpy(request->buffer + request->length, coefficients, 8 * count);
    request->checksum = check_word_add(request->checksum, (const uint8_t *)coefficients, count);
    request->length += count;
}

static void expect(struct ntt_program *program, uint8_t *bytes, unsigned bits) {
    if (program->next.store_count == NTT_MAX_STORES)
        ntt_send(program);
    struct ntt_request *next = &program->next;
    const size_t words = program->n / 64 * bits;
    next->stores[next->store_count].bytes = bytes;
    next->stores[next->store_count++].words = words;
    next->transfer.response_words += words;
}

void ntt_store(struct ntt_program *program, unsigned a, uint16_t *coefficients) {
    expect(program, (uint8_t *)coefficients, 16);
    instruct(program, NTT_STORE, 0, a, 0, 0);
}

void ntt_pack(struct ntt_program *program, unsigned a, unsigned bits, uint8_t *bytes) {
    expect(program, bytes, bits);
    instruct(program, NTT_PACK, 0, a, bits, 0);
}

void ntt_compress(struct ntt_program *program, unsigned scratch, unsigned a, unsigned bits,
                  uint8_t *bytes) {
    expect(program, bytes, bits);
    instruct(program, NTT_COMPRESS, scratch, a, bits, 0);
}

void ntt_forward(struct ntt_program *program, unsigned target, unsigned a) {
    instruct(program, NTT_FORWARD, target, a, 0, 0);
}

void ntt_inverse(struct ntt_program *program, unsigned target, unsigned a) {
    instruct(program, NTT_INVERSE, target, a, 0, 0);
}

void ntt_add(struct ntt_program *program, unsigned target, unsigned a, unsigned b) {
    instruct(program, NTT_ADD, target, a, b, 0);
}

void ntt_subtract(struct ntt_program *program, unsigned target, unsigned a, unsigned b) {
    instruct(program, NTT_SUBTRACT, target, a, b, 0);
}

void ntt_multiply(struct ntt_program *program, unsigned target, unsigned a, unsigned b) {
    instruct(program, NTT_MULTIPLY, target, a, b, 0);
}

void ntt_multiply_add(struct ntt_program *program, unsigned target, unsigned a, unsigned b,
                      unsigned c) {
    instruct(program, NTT_MULTIPLY_ADD, target, a, b, c);
}

static void seal(struct ntt_program *program) {
    instruct(program, NTT_END, 0, 0, 0, 0);
    program->next.transfer.request_words = cursor_seal(&program->words);
}

// Copies out what an answered request has stored.
static enum status deliver(const struct ntt_program *program, const struct ntt_request *request) {
    const uint64_t *place = fabric_response(program->fabric, &request->transfer);
    uint64_t checksum = 0;
    for (size_t store = 0; store < request->store_count; store++) {
        uint8_t *bytes = request->stores[store].bytes;
        const size_t words = request->stores[store].words;
        memcpy(bytes, place, 8 * words);  // its loads are the widest, and each one is slow
        checksum = check_word_add(checksum, bytes, words);
        place += words;
    }
    return check_word_agrees(*place, checksum) ? STATUS_OK : STATUS_WRONG_RESULT;
}

// Waits for the running request. `successor`, if any, starts before that one's results are read.
static enum status take_turns(struct ntt_program *program, const struct transfer *successor) {
    struct fabric *fabric = program->fabric;
    struct transfer *running = &program->running.transfer;
    enum status status = program->status;
    if (status == STATUS_OK && program->is_running)
        status = fabric_await(fabric, running);
    if (status == STATUS_OK && successor)
        status = fabric_start(fabric, successor);
    if (status != STATUS_OK || !program->is_running)
        return status;
    if (running->received_words != running->response_words)
        return STATUS_WRONG_RESULT;
    status = fabric_collect(fabric, running);
    return status == STATUS_OK ? deliver(program, &program->running) : status;
}

void ntt_send(struct ntt_program *program) {
    if (program->words.length == 0)
        return;
    seal(program);
    program->status = take_turns(program, &program->next.transfer);
    program->running = program->next;
    program->is_running = true;
    const struct transfer *sent = &program->running.transfer;
    open_request(program, next_burst(sent->request_at + sent->request_words),
                 next_burst(sent->response_at + sent->response_words));
}

// With nothing to overlap, one plain exchange spares the system calls that follow a wait.
static enum status exchange(struct ntt_program *program) {
    seal(program);
    const struct transfer *transfer = &program->next.transfer;
    const enum status status = fabric_exchange(program->fabric, transfer->request_words,
                                               transfer->response_words, transfer->expected_cycles);
    return status == STATUS_OK ? deliver(program, &program->next) : status;
}

enum status ntt_finish(struct ntt_program *program) {
    if (program->is_running) {
        ntt_send(program);
        program->status = take_turns(program, NULL);
    } else if (program->status == STATUS_OK && program->words.length != 0) {
        program->status = exchange(program);
    }
    program->is_running = false;
    open_request(program, 0, 0);
    return program->status;
}
