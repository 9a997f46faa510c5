// Coefficients are 32 bits wide on the way, so sums need next to no reducing. A pass does two
// layers, on as many coefficients as a 32-bit ARM has registers for.
#include "transform.h"

#define MAX_LAYERS 10

// The first pass of a transform reads `input`, and the last writes `output`.
struct pass {
    const uint16_t *input;
    uint32_t *work;
    uint16_t *output;
    bool is_first, is_last;
    uint32_t q, bias, last_factor;
};

SPECIALISED uint32_t get(struct pass pass, unsigned i) {
    return pass.is_first ? pass.input[i] + pass.bias : pass.work[i];
}

SPECIALISED void put(struct pass pass, unsigned i, uint32_t value) {
    if (pass.is_last)
        pass.output[i] = (uint16_t)times(value, pass.last_factor, pass.q);
    else
        pass.work[i] = value;
}

SPECIALISED struct pass advanced(struct pass pass, unsigned places) {
    pass.work += places;
    if (pass.is_first)
        pass.input += places;
    if (pass.is_last)
        pass.output += places;
    return pass;
}

// Cooley-Tukey butterflies. A layer moves a coefficient by less than q, so the bias keeps all of
// them within [0, 22 q).
SPECIALISED void forward_layer(struct pass pass, unsigned n, const uint32_t *twiddles) {
    const uint32_t w = twiddles[1];
#pragma GCC unroll 2
    for (unsigned i = 0; i < n / 2; i++, pass = advanced(pass, 1)) {
        const uint32_t a = get(pass, 0), b = times(get(pass, n / 2), w, pass.q);
        put(pass, 0, a + b);
        put(pass, n / 2, a - b);
    }
}

SPECIALISED void forward_layers(struct pass pass, unsigned n, unsigned blocks,
                                const uint32_t *twiddles) {
    const unsigned step = n / blocks / 4;
    const uint32_t q = pass.q;
    for (unsigned block = blocks; block < 2 * blocks; block++, pass = advanced(pass, 3 * step)) {
        const uint32_t w = twiddles[block], left = twiddles[2 * block],
                       right = twiddles[2 * block + 1];
#pragma GCC unroll 2
        for (unsigned i = 0; i < step; i++, pass = advanced(pass, 1)) {
            const uint32_t b = get(pass, step), d = times(get(pass, 3 * step), w, q);
            const uint32_t near = times(b + d, left, q), far = times(b - d, right, q);
            const uint32_t a = get(pass, 0), c = times(get(pass, 2 * step), w, q);
            put(pass, 0, a + c + near);
            put(pass, step, a + c - near);
            put(pass, 2 * step, a - c + far);
            put(pass, 3 * step, a - c - far);
        }
    }
}

SPECIALISED void forward(struct pass pass, unsigned n, unsigned layers, const uint32_t *twiddles) {
    pass.is_first = true;
    if (layers % 2)
        forward_layer(pass, n, twiddles);
    else
        forward_layers(pass, n, 1, twiddles);
    pass.is_first = false;
#pragma GCC unroll 4
    for (unsigned done = 2 - layers % 2; done < layers - 2; done += 2)
        forward_layers(pass, n, 1u << done, twiddles);
    pass.is_last = true;
    forward_layers(pass, n, 1u << (layers - 2), twiddles);
}

// Gentleman-Sande butterflies, from [0, 2 q) to the same. A twiddle's inverse is minus the one at
// the mirrored place of its layer.
SPECIALISED void backward_layers(struct pass pass, unsigned n, unsigned blocks,
                                 const uint32_t *twiddles, uint32_t one) {
    const unsigned step = n / blocks / 4;
    const uint32_t q = pass.q;
    for (unsigned block = 2 * blocks - 1; block >= blocks;
         block--, pass = advanced(pass, 3 * step)) {
        const uint32_t w = twiddles[block], left = twiddles[2 * block + 1],
                       right = twiddles[2 * block];
#pragma GCC unroll 2
        for (unsigned i = 0; i < step; i++, pass = advanced(pass, 1)) {
            const uint32_t a = get(pass, 0), b = get(pass, step), c = get(pass, 2 * step),
                           d = get(pass, 3 * step);
            const uint32_t near = times(b - a + pass.bias, left, q),
                           far = times(d - c + pass.bias, right, q), sum = a + b + (c + d);
            put(pass, 0, pass.is_last ? sum : times(sum, one, q));
            put(pass, step, near + far);
            put(pass, 2 * step, times(c + d - (a + b) + pass.bias, w, q));
            put(pass, 3 * step, times(far - near + pass.bias, w, q));
        }
    }
}

SPECIALISED void backward_layer(struct pass pass, unsigned n, const uint32_t *twiddles) {
    const uint32_t w = twiddles[1];
#pragma GCC unroll 2
    for (unsigned i = 0; i < n / 2; i++, pass = advanced(pass, 1)) {
        const uint32_t a = get(pass, 0), b = get(pass, n / 2);
        put(pass, 0, a + b);
        put(pass, n / 2, times(b - a + pass.bias, w, pass.q));
    }
}

SPECIALISED void backward(struct pass pass, unsigned n, unsigned layers, const uint32_t *twiddles,
                          uint32_t one) {
#pragma GCC unroll 4
    for (unsigned left = layers; left > 2; left -= 2)
        backward_layers(pass, n, 1u << (left - 2), twiddles, one);
    pass.is_last = true;
    if (layers % 2)
        backward_layer(pass, n, twiddles);
    else
        backward_layers(pass, n, 1, twiddles, one);
}

void lattice_transform(const struct lattice_ring *ring, const uint16_t *polynomial,
                       uint16_t *transformed) {
    uint32_t work[LATTICE_MAX_N];
    const struct pass pass = {.input = polynomial, .work = work, .output = transformed,
                              .q = ring->q, .bias = MAX_LAYERS * ring->q,
                              .last_factor = ring->one};
    if (ring->has_pairs)
        forward(pass, 256, 7, ring->twiddles);
    else if (ring->n == 256)
        forward(pass, 256, 8, ring->twiddles);
    else if (ring->n == 512)
        forward(pass, 512, 9, ring->twiddles);
    else
        forward(pass, 1024, 10, ring->twiddles);
}

void lattice_transform_back(const struct lattice_ring *ring, uint32_t *transformed,
                            uint16_t *polynomial) {
    const struct pass pass = {.work = transformed, .output = polynomial, .q = ring->q,
                              .bias = 4 * ring->q, .last_factor = ring->scale};
    if (ring->has_pairs)
        backward(pass, 256, 7, ring->twiddles, ring->one);
    else if (ring->n == 256)
        backward(pass, 256, 8, ring->twiddles, ring->one);
    else if (ring->n == 512)
        backward(pass, 512, 9, ring->twiddles, ring->one);
    else
        backward(pass, 1024, 10, ring->twiddles, ring->one);
}
