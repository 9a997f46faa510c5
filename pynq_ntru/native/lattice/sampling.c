#include "sampling.h"

#include <string.h>

#define SHAKE128_BLOCK 168
// Each family runs out of so many blocks with a chance far below 2^-256.
#define MOST_BLOCKS 8

#define NEWHOPE_CHUNK 64  // NewHope hashes anew for so many coefficients
#define MAX_NOISE_BYTES (256 * 5 / 4)

// Each of these keeps the candidates that it accepts, and returns whether there were enough.
static bool accept_12_bits(uint32_t q, const uint8_t *stream, const uint8_t *dry, uint16_t *next,
                           const uint16_t *full) {
    for (; stream != dry && next != full; stream += 3) {
        const uint32_t low = (stream[0] | (uint32_t)stream[1] << 8) & 0xfff,
                       high = stream[1] >> 4 | (uint32_t)stream[2] << 4;
        if (low < q)
            *next++ = (uint16_t)low;
        if (high < q && next != full)
            *next++ = (uint16_t)high;
    }
    return next == full;
}

static bool accept_16_bits(const struct lattice_ring *ring, uint32_t mask, uint32_t multiples,
                           const uint8_t *stream, const uint8_t *dry, uint16_t *next,
                           const uint16_t *full) {
    const uint32_t q = ring->q, one = ring->one;
    for (; stream != dry && next != full; stream += 2) {
        const uint32_t candidate = (stream[0] | (uint32_t)stream[1] << 8) & mask;
        if (candidate < multiples * q)
            *next++ = (uint16_t)times(candidate, one, q);
    }
    return next == full;
}

static bool accept(const struct lattice_params *params, const uint8_t *stream, size_t bytes,
                   uint16_t *uniform, size_t count) {
    const struct lattice_ring *ring = params->ring;
    const uint8_t *dry = stream + bytes;
    const uint16_t *full = uniform + count;
    switch (params->family) {
    case KYBER_ROUND_1: return accept_16_bits(ring, 0x1fff, 1, stream, dry, uniform, full);
    case KYBER_ROUND_2: return accept_16_bits(ring, 0xffff, 19, stream, dry, uniform, full);
    case NEWHOPE: return accept_16_bits(ring, 0xffff, 5, stream, dry, uniform, full);
    default: return accept_12_bits(ring->q, stream, dry, uniform, full);
    }
}

// A stream cannot be extended, so an unlucky one is made again: for ML-KEM, one in 120.
static bool sample_uniform(const struct lattice_params *params, const uint8_t *input,
                           size_t input_bytes, uint16_t *uniform, size_t count) {
    static const uint8_t usual_blocks[] = {
        [KYBER_ROUND_1] = 4, [KYBER_ROUND_2] = 4, [NEWHOPE] = 1, [ML_KEM] = 3};
    uint8_t stream[MOST_BLOCKS * SHAKE128_BLOCK];
    for (size_t blocks = usual_blocks[params->family]; blocks <= MOST_BLOCKS; blocks++) {
        const size_t bytes = blocks * SHAKE128_BLOCK;
        if (!hash_digest(HASH_SHAKE128, input, input_bytes, NULL, 0, stream, bytes))
            return false;
        if (accept(params, stream, bytes, uniform, count))
            return true;
    }
    return false;
}

bool lattice_sample_matrix(const struct lattice_params *params, const uint8_t *seed,
                           bool transposed, uint16_t *matrix) {
    const unsigned n = params->ring->n;
    uint8_t input[LATTICE_SEED_BYTES + 2], *place = input + LATTICE_SEED_BYTES;
    memcpy(input, seed, LATTICE_SEED_BYTES);
    bool ok = true;
    if (params->family == NEWHOPE) {
        for (*place = 0; *place < n / NEWHOPE_CHUNK && ok; ++*place, matrix += NEWHOPE_CHUNK)
            ok = sample_uniform(params, input, sizeof input - 1, matrix, NEWHOPE_CHUNK);
        return ok;
    }
    for (uint8_t row = 0; row < params->k; row++)
        for (uint8_t column = 0; column < params->k && ok; column++, matrix += n) {
            place[transposed] = column;
            place[!transposed] = row;
            ok = sample_uniform(params, input, sizeof input, matrix, n);
        }
    return ok;
}

// FIPS 203, algorithm 8: the ones among eta bits, less those among the next eta. That is the ones
// among all of them with the second half inverted, less eta. A load serves `together` coefficients,
// and may pass the stream's end by two bytes.
SPECIALISED void count_ones(uint32_t q, unsigned eta, unsigned together, const uint8_t *stream,
                            size_t count, uint16_t *noise) {
    const uint32_t half = (1u << eta) - 1;
    const uint32_t lowest_bits = (uint32_t)((((uint64_t)1 << 2 * eta * together) - 1) / half);
    const uint32_t first_halves = lowest_bits / (half + 2) * half;
    for (; count; count -= 8, stream += 2 * eta)
#pragma GCC unroll 4
        for (unsigned bit = 0; bit < 16 * eta; bit += 2 * eta * together) {
            uint32_t word, ones = 0;
            memcpy(&word, stream + bit / 8, sizeof word);
            word = word >> bit % 8 ^ ~first_halves;
#pragma GCC unroll 8
            for (unsigned i = 0; i < eta; i++)
                ones += word >> i & lowest_bits;
            ones = (ones & first_halves) + (ones >> eta & first_halves);
#pragma GCC unroll 8
            for (unsigned at = 0; at < 2 * eta * together; at += 2 * eta)
                *noise++ = (uint16_t)((ones >> at & (2 * half + 1)) + (q - eta));
        }
}

static bool sample_binomial(uint32_t q, unsigned eta, const uint8_t *input, size_t input_bytes,
                            uint16_t *noise, size_t count) {
    uint8_t stream[MAX_NOISE_BYTES + 2];
    const size_t bytes = count * eta / 4;
    stream[bytes] = stream[bytes + 1] = 0;
    if (!hash_digest(HASH_SHAKE256, input, input_bytes, NULL, 0, stream, bytes))
        return false;
    switch (eta) {
    case 2: count_ones(q, 2, 8, stream, count, noise); break;
    case 3: count_ones(q, 3, 4, stream, count, noise); break;
    case 4: count_ones(q, 4, 4, stream, count, noise); break;
    case 5: count_ones(q, 5, 2, stream, count, noise); break;
    default: count_ones(q, 8, 2, stream, count, noise); break;
    }
    return true;
}

bool lattice_sample_noise(const struct lattice_params *params, unsigned eta, const uint8_t *seed,
                          unsigned first, unsigned count, uint16_t *noise) {
    const bool in_chunks = params->family == NEWHOPE;
    const unsigned q = params->ring->q, n = params->ring->n, chunk = in_chunks ? NEWHOPE_CHUNK : n;
    uint8_t input[LATTICE_SEED_BYTES + 2];
    memcpy(input, seed, LATTICE_SEED_BYTES);
    for (unsigned counter = first; counter < first + count; counter++)
        for (unsigned at = 0; at < n; at += chunk, noise += chunk) {
            input[LATTICE_SEED_BYTES] = (uint8_t)counter;
            input[LATTICE_SEED_BYTES + 1] = (uint8_t)(at / NEWHOPE_CHUNK);
            if (!sample_binomial(q, eta, input, sizeof input - !in_chunks, noise, chunk))
                return false;
        }
    return true;
}
