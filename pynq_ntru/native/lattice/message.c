// NewHope has room for each bit two or four times, 256 coefficients apart.
#include "message.h"

#include "../secret/secret.h"

#define MESSAGE_BITS (8 * LATTICE_SEED_BYTES)

void lattice_add_message(const struct lattice_params *params, const uint8_t *message,
                         uint16_t *noise) {
    // Kyber adds q / 2 rounded up, and NewHope rounded down. Taking away the rest of q is the same,
    // and keeps a coefficient within the 14 bits that the fabric loads.
    const uint32_t rest = (params->ring->q + (params->family == NEWHOPE)) / 2;
    for (const uint16_t *end = noise + params->ring->n; noise != end;)
        for (unsigned i = 0; i < LATTICE_SEED_BYTES; i++) {
            const uint32_t byte = message[i];
#pragma GCC unroll 8
            for (unsigned bit = 0; bit < 8; bit++, noise++)
                *noise = (uint16_t)(*noise - secret_opaque(byte >> bit & 1) * rest);
        }
}

// A bit is set if its copies lie, on average, within q / 4 of q / 2.
void lattice_read_copies(const struct lattice_ring *ring, const uint16_t *product,
                         const uint16_t *minus_v, uint8_t *message) {
    const uint32_t q = ring->q, one = ring->one, n = ring->n;
    for (unsigned i = 0; i < LATTICE_SEED_BYTES; i++) {
        uint32_t byte = 0;
        for (unsigned bit = 0; bit < 8; bit++) {
            uint32_t distances = 0;
            for (unsigned at = 8 * i + bit; at < n; at += MESSAGE_BITS) {
                const uint32_t offset = times((uint32_t)product[at] + minus_v[at], one, q) - q / 2;
                const uint32_t negative = secret_opaque(-(offset >> 31));
                distances += (offset ^ negative) - negative;
            }
            byte |= (distances - n / MESSAGE_BITS * q / 4) >> 31 << bit;
        }
        message[i] = (uint8_t)byte;
    }
}
