// A matrix times a vector: all the polynomial multiplication that a step of any scheme needs.
#pragma once

#include "../kem/api.h"
#include "../ntt/program.h"
#include "ring.h"

#define LATTICE_MAX_K 4
#define LATTICE_MAX_VECTOR 1024  // coefficients, as is the next
#define LATTICE_MAX_MATRIX 5120

// The fabric keeps the matrices of the job's key, for the next job.
enum lattice_matrix { LATTICE_PUBLIC_MATRIX, LATTICE_SECRET_MATRIX, LATTICE_FRESH_MATRIX };

// What becomes of a row's sum of products.
struct lattice_row {
    enum {
        ROW_TRANSFORMED,  // it gains the addend's transform, and the result is its coefficients
        ROW_PLAIN,        // it is transformed back, and the result is its coefficients
        ROW_COMPRESSED,   // it is transformed back and gains the addend, and the result is bytes
    } form;
    const uint16_t *addend;
    void *result;
    unsigned bits;  // to compress to
};

struct lattice_product {
    const struct lattice_ring *ring;
    unsigned k, row_count;
    const uint16_t *matrix;  // transformed
    enum lattice_matrix kind;
    uint16_t *vector;         // it may be overwritten
    bool vector_transformed;  // already
    bool returns_vector;      // transformed, in its place
    struct lattice_row rows[LATTICE_MAX_K + 1];
};

void lattice_software_product(const struct lattice_product *product);
void lattice_fabric_product(const struct kem_job *job, const struct lattice_product *product,
                            struct ntt_program *program);

// Between these two the processor is free to hash. If that fails, fabric_end stops the transfer.
static inline void product_start(const struct kem_job *job, const struct lattice_product *product,
                                 struct ntt_program *program) {
    if (job->link)
        lattice_fabric_product(job, product, program);
    else
        lattice_software_product(product);
}

static inline enum status product_finish(const struct kem_job *job, struct ntt_program *program) {
    return job->link ? ntt_finish(program) : STATUS_OK;
}
