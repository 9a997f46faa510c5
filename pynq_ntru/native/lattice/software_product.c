// Sums of products are reduced once, at their end: the largest is 4 * 7681^2.
#include "packing.h"
#include "product.h"
#include "transform.h"

SPECIALISED void dot_points(const struct lattice_ring *ring, unsigned n, unsigned k,
                            const uint16_t *row, const uint16_t *vector, uint32_t *sums) {
    const uint32_t q = ring->q, one = ring->one;
#pragma GCC unroll 4
    for (unsigned i = 0; i < n; i++, row++, vector++) {
        uint32_t sum = 0;
#pragma GCC unroll 4
        for (unsigned at = 0; at < k * n; at += n)
            sum += (uint32_t)row[at] * vector[at];
        *sums++ = shrink(sum, one, q);
    }
}

// FIPS 203, algorithms 11 and 12.
SPECIALISED void dot_pairs(const struct lattice_ring *ring, unsigned n, unsigned k,
                           const uint16_t *row, const uint16_t *vector, uint32_t *sums) {
    const uint32_t q = ring->q, one = ring->one;
    for (const uint32_t *square = ring->twiddles + n / 2; square < ring->twiddles + n;
         square++, row += 2, vector += 2) {
        uint32_t constant = 0, linear = 0, quadratic = 0;
#pragma GCC unroll 4
        for (unsigned at = 0; at < k * n; at += n) {
            constant += (uint32_t)row[at] * vector[at];
            linear += (uint32_t)row[at] * vector[at + 1];
            linear += (uint32_t)row[at + 1] * vector[at];
            quadratic += (uint32_t)row[at + 1] * vector[at + 1];
        }
        const uint32_t wrapped = times(shrink(quadratic, one, q), *square, q);
        *sums++ = shrink(constant + wrapped, one, q);
        *sums++ = shrink(linear, one, q);
    }
}

SPECIALISED void dot_256(const struct lattice_ring *ring, unsigned k, const uint16_t *row,
                         const uint16_t *vector, uint32_t *sums) {
    if (ring->has_pairs)
        dot_pairs(ring, 256, k, row, vector, sums);
    else
        dot_points(ring, 256, k, row, vector, sums);
}

// The sums are in [0, 2 q).
static void dot(const struct lattice_ring *ring, unsigned k, const uint16_t *row,
                const uint16_t *vector, uint32_t *sums) {
    switch (k) {
    case 1: dot_points(ring, ring->n, 1, row, vector, sums); break;
    case 2: dot_256(ring, 2, row, vector, sums); break;
    case 3: dot_256(ring, 3, row, vector, sums); break;
    default: dot_256(ring, 4, row, vector, sums); break;
    }
}

static void add_transformed(const struct lattice_ring *ring, const uint32_t *sums,
                            const uint16_t *addend, uint16_t *result) {
    const uint32_t q = ring->q, one = ring->one;
    lattice_transform(ring, addend, result);
#pragma GCC unroll 4
    for (const uint16_t *end = result + ring->n; result != end; result++)
        *result = (uint16_t)times(*sums++ + *result, one, q);
}

static void finish_row(const struct lattice_ring *ring, uint32_t *sums,
                       const struct lattice_row *row) {
    uint16_t plain[LATTICE_MAX_N];
    if (row->form == ROW_TRANSFORMED)
        add_transformed(ring, sums, row->addend, row->result);
    else
        lattice_transform_back(ring, sums, row->form == ROW_PLAIN ? row->result : plain);
    if (row->form == ROW_COMPRESSED)
        lattice_compress_sums(ring, row->bits, plain, row->addend, ring->n, row->result);
}

void lattice_software_product(const struct lattice_product *product) {
    const struct lattice_ring *ring = product->ring;
    const unsigned n = ring->n, k = product->k;
    for (unsigned i = 0; i < k && !product->vector_transformed; i++)
        lattice_transform(ring, product->vector + i * n, product->vector + i * n);
    for (unsigned i = 0; i < product->row_count; i++) {
        uint32_t sums[LATTICE_MAX_N];
        dot(ring, k, product->matrix + i * k * n, product->vector, sums);
        finish_row(ring, sums, &product->rows[i]);
    }
}
