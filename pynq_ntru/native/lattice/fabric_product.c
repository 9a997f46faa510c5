// One request to the `ntt` engine does a whole product. The key's matrices stay in its slots.
#include "product.h"

// At k = 4 these are 29 of the 31 slots that q = 3329 has.
struct slots {
    unsigned matrix, vector, sum;
};

static struct slots slots_for(const struct lattice_product *product) {
    const unsigned k = product->k, secret = (k + 1) * k, vector = secret + k;
    return (struct slots){product->kind == LATTICE_SECRET_MATRIX ? secret : 0, vector, vector + k};
}

// Whether the matrix is there, and notes that it will be. Another key may have another ring or
// another k, so it displaces both. After any failure the link forgets them by itself.
static bool claim(const struct kem_job *job, enum lattice_matrix kind) {
    uint64_t *held = job->link->held;
    const uint64_t serial = kind == LATTICE_FRESH_MATRIX ? 0 : job->key->serial;
    for (size_t i = LATTICE_PUBLIC_MATRIX; i <= LATTICE_SECRET_MATRIX; i++)
        if (held[i] != serial)
            held[i] = 0;
    if (kind == LATTICE_FRESH_MATRIX)
        return false;
    const bool is_there = held[kind] == serial;
    held[kind] = serial;
    return is_there;
}

static void add_row(struct lattice_product *product, struct slots slots, unsigned row) {
    struct ntt_program *program = &product->program;
    const unsigned n = product->ring->n, first = slots.matrix + row * product->k;
    const bool stays_transformed = row < product->transformed_rows;
    if (stays_transformed) {
        ntt_load(program, slots.sum, product->addends + row * n);
        ntt_forward(program, slots.sum, slots.sum);
    }
    for (unsigned i = 0; i < product->k; i++) {
        if (i || stays_transformed)
            ntt_multiply_add(program, slots.sum, first + i, slots.vector + i, slots.sum);
        else
            ntt_multiply(program, slots.sum, first, slots.vector);
    }
    if (!stays_transformed)
        ntt_inverse(program, slots.sum, slots.sum);
    ntt_store(program, slots.sum, product->results + row * n);
}

void lattice_fabric_product(const struct kem_job *job, struct lattice_product *product) {
    struct ntt_program *program = &product->program;
    const unsigned n = product->ring->n, k = product->k;
    const struct slots slots = slots_for(product);
    ntt_begin(program, job->link->fabric, n, product->ring->q);
    if (!claim(job, product->kind))
        for (unsigned i = 0; i < product->rows * k; i++)
            ntt_load(program, slots.matrix + i, product->matrix + i * n);
    for (unsigned i = 0; i < k; i++) {
        ntt_load(program, slots.vector + i, product->vector + i * n);
        if (!product->vector_transformed)
            ntt_forward(program, slots.vector + i, slots.vector + i);
        if (product->returns_vector)
            ntt_store(program, slots.vector + i, product->vector + i * n);
    }
    for (unsigned row = 0; row < product->rows; row++)
        add_row(product, slots, row);
    ntt_send(program);
}
