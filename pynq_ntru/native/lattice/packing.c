// 32 coefficients fill whole words at any width, so each loop's body has constant shifts.
#include "packing.h"

#include <string.h>

#define GROUP 32

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied to and from bytes");

// Adds the i-th field of a group to `word`, and stores that once it is full.
SPECIALISED void put_field(uint8_t *group, unsigned bits, unsigned i, uint32_t field,
                           uint32_t *word) {
    const unsigned at = i * bits / 32, shift = i * bits % 32;
    *word = shift ? *word | field << shift : field;
    if (shift + bits >= 32) {
        memcpy(group + 4 * at, word, sizeof *word);
        *word = field >> (32 - shift);
    }
}

// `word` is the last that was loaded.
SPECIALISED uint32_t get_field(const uint8_t *group, unsigned bits, unsigned i, uint32_t *word) {
    const unsigned at = i * bits / 32, shift = i * bits % 32;
    if (shift == 0)
        memcpy(word, group + 4 * at, sizeof *word);
    uint32_t field = *word >> shift;
    if (shift + bits > 32) {
        memcpy(word, group + 4 * (at + 1), sizeof *word);
        field |= *word << (32 - shift);
    }
    return field & ((1u << bits) - 1);
}

SPECIALISED void pack(unsigned bits, const uint16_t *coefficients, size_t count, uint8_t *bytes) {
    for (uint32_t word = 0; count; count -= GROUP, coefficients += GROUP, bytes += 4 * bits)
#pragma GCC unroll 32
        for (unsigned i = 0; i < GROUP; i++)
            put_field(bytes, bits, i, coefficients[i], &word);
}

void lattice_pack(unsigned bits, const uint16_t *coefficients, size_t count, uint8_t *bytes) {
    switch (bits) {
    case 12: pack(12, coefficients, count, bytes); break;
    case 13: pack(13, coefficients, count, bytes); break;
    default: pack(14, coefficients, count, bytes); break;
    }
}

SPECIALISED bool unpack(const struct lattice_ring *ring, unsigned bits, const uint8_t *bytes,
                        size_t count, uint16_t *coefficients) {
    const uint32_t q = ring->q, one = ring->one;
    uint32_t changes = 0;
    for (uint32_t word = 0; count; count -= GROUP, coefficients += GROUP, bytes += 4 * bits)
#pragma GCC unroll 32
        for (unsigned i = 0; i < GROUP; i++) {
            const uint32_t field = get_field(bytes, bits, i, &word), reduced = times(field, one, q);
            coefficients[i] = (uint16_t)reduced;
            changes |= field ^ reduced;
        }
    return changes == 0;
}

bool lattice_unpack(const struct lattice_ring *ring, unsigned bits, const uint8_t *bytes,
                    size_t count, uint16_t *coefficients) {
    switch (bits) {
    case 12: return unpack(ring, 12, bytes, count, coefficients);
    case 13: return unpack(ring, 13, bytes, count, coefficients);
    default: return unpack(ring, 14, bytes, count, coefficients);
    }
}

// A multiple of q in a sum only adds a multiple of 2^bits to its quotient. The reciprocal divides
// exactly, since a dividend, under 4 * 2^bits * q, is under 2^LATTICE_RECIPROCAL_BITS / q.
SPECIALISED void compress(const struct lattice_ring *ring, unsigned bits,
                          const uint16_t *coefficients, const uint16_t *addends, size_t count,
                          uint8_t *bytes) {
    const uint32_t reciprocal = ring->reciprocal, half = ring->q / 2;
    for (uint32_t word = 0; count;
         count -= GROUP, coefficients += GROUP, addends += GROUP, bytes += 4 * bits)
#pragma GCC unroll 32
        for (unsigned i = 0; i < GROUP; i++) {
            const uint32_t dividend = ((uint32_t)(coefficients[i] + addends[i]) << bits) + half;
            const uint32_t quotient =
                high_product(dividend, reciprocal) >> (LATTICE_RECIPROCAL_BITS - 32);
            put_field(bytes, bits, i, quotient & ((1u << bits) - 1), &word);
        }
}

void lattice_compress_sums(const struct lattice_ring *ring, unsigned bits,
                           const uint16_t *coefficients, const uint16_t *addends, size_t count,
                           uint8_t *bytes) {
    switch (bits) {
    case 1: compress(ring, 1, coefficients, addends, count, bytes); break;
    case 3: compress(ring, 3, coefficients, addends, count, bytes); break;
    case 4: compress(ring, 4, coefficients, addends, count, bytes); break;
    case 5: compress(ring, 5, coefficients, addends, count, bytes); break;
    case 10: compress(ring, 10, coefficients, addends, count, bytes); break;
    default: compress(ring, 11, coefficients, addends, count, bytes); break;
    }
}

SPECIALISED void decompress(const struct lattice_ring *ring, unsigned bits, const uint8_t *bytes,
                            size_t count, bool negated, uint16_t *coefficients) {
    const uint32_t q = ring->q, half = 1u << (bits - 1);
    const uint32_t slope = negated ? -q : q, offset = negated ? (q << bits) + half - 1 : half;
    for (uint32_t word = 0; count; count -= GROUP, coefficients += GROUP, bytes += 4 * bits)
#pragma GCC unroll 32
        for (unsigned i = 0; i < GROUP; i++)
            coefficients[i] =
                (uint16_t)((get_field(bytes, bits, i, &word) * slope + offset) >> bits);
}

void lattice_decompress(const struct lattice_ring *ring, unsigned bits, const uint8_t *bytes,
                        size_t count, bool negated, uint16_t *coefficients) {
    switch (bits) {
    case 3: decompress(ring, 3, bytes, count, negated, coefficients); break;
    case 4: decompress(ring, 4, bytes, count, negated, coefficients); break;
    case 5: decompress(ring, 5, bytes, count, negated, coefficients); break;
    case 10: decompress(ring, 10, bytes, count, negated, coefficients); break;
    default: decompress(ring, 11, bytes, count, negated, coefficients); break;
    }
}
