// A matrix times a vector: all the polynomial multiplication that a step of any scheme needs.
#pragma once

#include "../kem/api.h"
#include "../ntt/program.h"
#include "ring.h"

#define LATTICE_MAX_K 4
#define LATTICE_MAX_VECTOR 1024  // coefficients, as are the next two
#define LATTICE_MAX_RESULTS 2048
#define LATTICE_MAX_MATRIX 5120

// The fabric keeps the matrices of the job's key, for the next job.
enum lattice_matrix { LATTICE_PUBLIC_MATRIX, LATTICE_SECRET_MATRIX, LATTICE_FRESH_MATRIX };

struct lattice_product {
    const struct lattice_ring *ring;
    unsigned rows, k;
    const uint16_t *matrix;  // transformed
    enum lattice_matrix kind;

    uint16_t *vector;          // it may be overwritten
    bool vector_transformed;  // already
    bool returns_vector;      // transformed, in its place

    // So many rows come first that stay transformed, and each gains the transform of an addend.
    unsigned transformed_rows;
    const uint16_t *addends;
    uint16_t *results;  // one for each row, in [0, q)

    struct ntt_program program;
};

void lattice_software_product(const struct lattice_product *product);
void lattice_fabric_product(const struct kem_job *job, struct lattice_product *product);

// Between these two the processor is free to hash. If that fails, fabric_end stops the transfer.
static inline void product_start(const struct kem_job *job, struct lattice_product *product) {
    if (job->link)
        lattice_fabric_product(job, product);
    else
        lattice_software_product(product);
}

static inline enum status product_finish(const struct kem_job *job,
                                         struct lattice_product *product) {
    return job->link ? ntt_finish(&product->program) : STATUS_OK;
}
