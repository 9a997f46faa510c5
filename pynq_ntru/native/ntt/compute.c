// 3329 and 7681 have too few roots of unity for n above 256. There a polynomial is dealt into
// d = n / 256 parts, a(x) = a_0(y) + x a_1(y) + ... with y = x^d, and each part lies in a ring that
// the engine has. Its transform is the parts' transforms, dealt back together.
#include "api.h"
#include "ntt_packets.h"
#include "program.h"

#define NEWHOPE_Q 12289u

struct computation {
    struct ntt_program program;
    unsigned steps, parts;
    uint16_t dealt[NTT_MAX_N];  // part after part
};

static void load_parts(struct computation *computation, unsigned first, const uint16_t *whole) {
    struct ntt_program *program = &computation->program;
    for (unsigned part = 0; part < computation->parts; part++) {
        for (unsigned i = 0; i < program->n; i++)
            computation->dealt[i] = whole[computation->parts * i + part];
        ntt_load(program, first + part, computation->dealt);
        if (computation->steps & NTT_STEP_FORWARD)
            ntt_forward(program, first + part, first + part);
    }
}

// Part k of the product is the sum of a_i b_(k-i), where b_(j-d) stands for y b_j. The parts of a
// are in the first slots. Returns the first slot of the product's.
static unsigned multiply_parts(struct computation *computation, const uint16_t *b) {
    struct ntt_program *program = &computation->program;
    const unsigned d = computation->parts, y = d, b_0 = 2 * d, product = 3 * d;
    load_parts(computation, b_0, b);
    if (d > 1) {
        ntt_load(program, y, (const uint16_t[NTT_MIN_N]){0, 1});
        ntt_forward(program, y, y);
    }
    for (unsigned j = 1; j < d; j++)
        ntt_multiply(program, b_0 + j - d, b_0 + j, y);
    for (unsigned k = 0; k < d; k++) {
        ntt_multiply(program, product + k, 0, b_0 + k);
        for (unsigned i = 1; i < d; i++)
            ntt_multiply_add(program, product + k, i, b_0 + k - i, product + k);
    }
    return product;
}

static enum status store_parts(struct computation *computation, unsigned first, uint16_t *whole) {
    struct ntt_program *program = &computation->program;
    for (unsigned part = 0; part < computation->parts; part++) {
        if (computation->steps & NTT_STEP_INVERSE)
            ntt_inverse(program, first + part, first + part);
        ntt_store(program, first + part, computation->dealt + program->n * part);
    }
    const enum status status = ntt_finish(program);
    for (unsigned part = 0; status == STATUS_OK && part < computation->parts; part++)
        for (unsigned i = 0; i < program->n; i++)
            whole[computation->parts * i + part] = computation->dealt[program->n * part + i];
    return status;
}

enum status ntt_compute(struct fabric *fabric, const struct caller *caller, unsigned steps,
                        unsigned n, unsigned q, const uint16_t *a, const uint16_t *b,
                        uint16_t *result) {
    if (n < NTT_MIN_N || n > NTT_MAX_N || (n & (n - 1)) != 0)
        return STATUS_TOO_LARGE;
    enum status status = fabric_begin(fabric, caller);
    if (status != STATUS_OK)
        return status;
    fabric->resets++;  // a KEM's key may be in these slots
    struct computation computation = {.steps = steps, .parts = q == NEWHOPE_Q ? 1 : n / NTT_MIN_N};
    ntt_begin(&computation.program, fabric, n / computation.parts, q);
    load_parts(&computation, 0, a);
    const unsigned first = steps & NTT_STEP_MULTIPLY ? multiply_parts(&computation, b) : 0;
    status = store_parts(&computation, first, result);
    explicit_bzero(&computation, sizeof computation);
    return fabric_end(fabric, status);
}
