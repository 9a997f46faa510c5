#include "program.h"

#include "../core/cursor.h"

// Upper bounds. The first is for a packet's two ends and the memory's latency.
#define PACKET_CYCLES 2000
#define COPY_CYCLES(limbs) (3 * (limbs) + 40)

static size_t limb_bytes(const struct rsa_program *program) { return program->fabric->units / 8; }

static uint64_t multiply_cycles(unsigned limbs) {
    const unsigned pass = limbs > RSA_MIN_PASS_CYCLES ? limbs : RSA_MIN_PASS_CYCLES;
    return (limbs + 2) * pass + RSA_REST_CYCLES;
}

static enum status exchange(const struct rsa_program *program, uint64_t *stored, size_t count) {
    struct fabric *fabric = program->fabric;
    struct cursor request = cursor_over(fabric->request, fabric->buffer_words);
    cursor_put_word(&request, (uint64_t)RSA_MAGIC << RSA_MAGIC_BIT
                                  | (uint64_t)program->operations << RSA_OPERATIONS_BIT
                                  | (uint64_t)program->limbs << RSA_LIMBS_BIT);
    cursor_put(&request, program->words, program->length);
    const enum status status =
        fabric_exchange(fabric, cursor_seal(&request), count + 2, program->cycles + PACKET_CYCLES);
    if (status != STATUS_OK)
        return status;
    struct cursor response = cursor_over(fabric->response, fabric->buffer_words);
    if (count)
        cursor_get(&response, stored, count);
    return cursor_is_sound(&response) ? STATUS_OK : STATUS_WRONG_RESULT;
}

static void send(struct rsa_program *program, uint64_t *stored, size_t count) {
    if (program->status == STATUS_OK)
        program->status = exchange(program, stored, count);
    program->cycles = program->length = program->operations = 0;
}

// Adds an operation, and leaves room for the words that follow it.
static void append(struct rsa_program *program, uint64_t operation, size_t more, uint64_t cycles) {
    if (program->length + 1 + more > RSA_PROGRAM_WORDS
        || program->cycles + cycles > FABRIC_TRANSFER_CYCLES - PACKET_CYCLES)
        send(program, NULL, 0);
    program->words[program->length++] = operation;
    program->operations++;
    program->cycles += cycles;
}

void rsa_begin(struct rsa_program *program, struct fabric *fabric,
               const struct rsa_modulus *modulus) {
    const bool fits = modulus->limbs <= RSA_MAX_LIMBS && fabric->units <= 64;
    program->fabric = fabric;
    program->status = fits ? STATUS_OK : STATUS_TOO_LARGE;
    program->limbs = fits ? modulus->limbs : 0;
    program->cycles = program->length = program->operations = 0;
    rsa_load(program, INVERSE, modulus->inverse);
    rsa_load(program, ONE, modulus->one);
}

void rsa_load(struct rsa_program *program, unsigned target, const uint8_t *number) {
    const size_t bytes = limb_bytes(program);
    append(program, RSA_LOAD << RSA_CODE_BIT | target << RSA_TARGET_BIT, program->limbs,
           COPY_CYCLES(program->limbs));
    for (size_t i = 0; i < program->limbs; i++) {
        uint64_t limb = 0;
        memcpy(&limb, number + bytes * i, bytes);
        program->words[program->length++] = limb;
    }
}

void rsa_multiply(struct rsa_program *program, unsigned target, unsigned a, unsigned b) {
    const uint64_t operation = RSA_MULTIPLY << RSA_CODE_BIT | target << RSA_TARGET_BIT
                             | a << RSA_A_BIT | b << RSA_B_BIT
                             | (uint64_t)INVERSE << RSA_MODULUS_BIT;
    append(program, operation, 0, multiply_cycles(program->limbs));
}

void rsa_store(struct rsa_program *program, unsigned source, uint8_t *number) {
    static const uint8_t plain_one[8 * RSA_MAX_LIMBS] = {1};
    rsa_load(program, SCRATCH, plain_one);
    rsa_multiply(program, SCRATCH, source, SCRATCH);
    append(program, RSA_STORE << RSA_CODE_BIT | SCRATCH << RSA_A_BIT, 0,
           COPY_CYCLES(program->limbs));

    uint64_t stored[RSA_MAX_LIMBS];
    send(program, stored, program->limbs);
    const size_t bytes = limb_bytes(program);
    for (size_t i = 0; i < program->limbs && program->status == STATUS_OK; i++)
        memcpy(number + bytes * i, &stored[i], bytes);
    explicit_bzero(stored, sizeof stored);
}

enum status rsa_end(struct rsa_program *program) {
    explicit_bzero(program->words, sizeof program->words);
    return program->status;
}
