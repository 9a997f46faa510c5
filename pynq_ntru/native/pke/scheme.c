// The ciphertext is t + m', where t = 3rh, and m' is the padded message under a mask made from t.
#include <string.h>

#include "pke.h"

enum status pke_pad(const struct pke_params *params, const struct caller *caller,
                    const uint8_t *message, size_t length, struct ring_poly *m) {
    struct ring_ternary salt;
    const enum status status = pke_sample_randomly(caller, SALT_TRITS, SALT_D, &salt);
    if (status != STATUS_OK)
        return status;
    uint16_t *length_bits = &m->at[LENGTH_AT(params->n)];
    memset(m->at, 0, LENGTH_AT(params->n) * sizeof *m->at);
    for (size_t i = 0; i < length; i++) {
#pragma GCC unroll 8
        for (unsigned k = 0; k < 8; k++)
            m->at[8 * i + k] = message[i] >> k & 1;
    }
    for (unsigned k = 0; k < 8; k++)
        length_bits[k] = length >> k & 1;
    memcpy(length_bits + 8, salt.poly.at, SALT_TRITS * sizeof *m->at);
    return STATUS_OK;
}

enum status pke_seal(const struct ring *ring, const struct pke_key *key, const struct ring_poly *m,
                     uint8_t *ciphertext, size_t *length) {
    struct ring_ternary r;
    struct ring_poly t, masked = *m;
    enum status status;
    if ((status = pke_derive_blinding(key, m, &r))
        || (status = ring_multiply(ring, &key->triple_h, &r, &t)))
        return status;
#pragma GCC unroll 4
    for (size_t i = 0; i < ring->n; i++)
        t.at[i] &= Q_MASK;
    if ((status = pke_mask(ring->n, &t, 1, &masked)))
        return status;
#pragma GCC unroll 4
    for (size_t i = 0; i < ring->n; i++)
        t.at[i] = (uint16_t)(t.at[i] + masked.at[i]);
    pke_pack(key->params, &t, ciphertext);
    *length = key->params->public_bytes;
    return STATUS_OK;
}

// Adds to `flaws` if a coefficient is not a bit.
static uint8_t byte_at(const uint16_t *bits, uint32_t *flaws) {
    uint32_t byte = 0;
#pragma GCC unroll 8
    for (unsigned k = 0; k < 8; k++)
        byte |= (uint32_t)bits[k] << k;
    *flaws |= byte >> 8;
    return (uint8_t)byte;
}

// Zero if pke_pad could have made m. It writes the longest message whatever it finds.
static uint32_t unpad(const struct pke_params *params, const struct ring_poly *m, uint8_t *message,
                      size_t *length) {
    uint32_t flaws = 0;
    *length = byte_at(&m->at[LENGTH_AT(params->n)], &flaws);
    for (size_t i = 0; i < params->message_bytes; i++) {
        message[i] = byte_at(&m->at[8 * i], &flaws);
        flaws |= message[i] * (uint32_t)(i >= *length);
    }
    for (size_t i = 8 * params->message_bytes; i < LENGTH_AT(params->n); i++)
        flaws |= m->at[i];
    return flaws | (*length > params->message_bytes);
}

// Every step runs whichever check fails.
enum status pke_open(const struct ring *ring, const struct pke_key *key, const struct ring_poly *c,
                     uint8_t *message, size_t *length) {
    struct ring_ternary r;
    struct ring_poly t, m, product;
    enum status status = ring_multiply(ring, c, &key->secret, &product);
    if (status != STATUS_OK)
        return status;
#pragma GCC unroll 4
    for (size_t i = 0; i < ring->n; i++) {
        // cf, centred on -1023 to 1024, plus 1024, which is 1 mod 3.
        const uint32_t raised = ((c->at[i] + 3u * product.at[i] + Q_MASK / 2) & Q_MASK) + 1;
        m.at[i] = (uint16_t)(ring_mod3(raised) - 1);
        t.at[i] = (uint16_t)(c->at[i] - m.at[i]) & Q_MASK;
    }
    if ((status = pke_mask(ring->n, &t, -1, &m)) || (status = pke_derive_blinding(key, &m, &r))
        || (status = ring_multiply(ring, &key->triple_h, &r, &product)))
        return status;
    uint32_t difference = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < ring->n; i++)
        difference |= t.at[i] ^ product.at[i];
    return unpad(key->params, &m, message, length) | (difference & Q_MASK) ? STATUS_REJECTED
                                                                           : STATUS_OK;
}
