// One request to the `ntt` engine does a whole product. The key's matrices stay in its slots.
#include "product.h"

// At k = 4 these are 30 of the 31 slots that q = 3329 has.
struct slots {
    unsigned matrix, vector, sum, addend;
};

static struct slots slots_for(const struct lattice_product *product) {
    const unsigned k = product->k, secret = (k + 1) * k, vector = secret + k;
    const unsigned matrix = product->kind == LATTICE_SECRET_MATRIX ? secret : 0;
    return (struct slots){matrix, vector, vector + k, vector + k + 1};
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

static void finish_row(struct ntt_program *program, struct slots slots,
                       const struct lattice_row *row) {
    if (row->form != ROW_TRANSFORMED)
        ntt_inverse(program, slots.sum, slots.sum);
    if (row->form != ROW_PLAIN) {
        ntt_load(program, slots.addend, row->addend);
        if (row->form == ROW_TRANSFORMED)
            ntt_forward(program, slots.addend, slots.addend);
        ntt_add(program, slots.sum, slots.sum, slots.addend);
    }
    if (row->form == ROW_COMPRESSED)
        ntt_compress(program, slots.sum, slots.sum, row->bits, row->result);
    else
        ntt_store(program, slots.sum, row->result);
}

void lattice_fabric_product(const struct kem_job *job, const struct lattice_product *product,
                            struct ntt_program *program) {
    const unsigned n = product->ring->n, k = product->k;
    const struct slots slots = slots_for(product);
    ntt_begin(program, job->link->fabric, n, product->ring->q);
    if (!claim(job, product->kind))
        for (unsigned i = 0; i < product->row_count * k; i++)
            ntt_load(program, slots.matrix + i, product->matrix + i * n);
    for (unsigned i = 0; i < k; i++) {
        ntt_load(program, slots.vector + i, product->vector + i * n);
        if (!product->vector_transformed)
            ntt_forward(program, slots.vector + i, slots.vector + i);
        if (product->returns_vector)
            ntt_store(program, slots.vector + i, product->vector + i * n);
    }
    for (unsigned row = 0, first = slots.matrix; row < product->row_count; row++, first += k) {
        ntt_multiply(program, slots.sum, first, slots.vector);
        for (unsigned i = 1; i < k; i++)
            ntt_multiply_add(program, slots.sum, first + i, slots.vector + i, slots.sum);
        finish_row(program, slots, &product->rows[row]);
    }
    ntt_send(program);
}
