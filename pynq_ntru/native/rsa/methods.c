#include "methods.h"

// The widest windows whose tables fit.
#define MAX_FIXED_WIDTH 5
#define MAX_SLIDING_WIDTH 6
_Static_assert(ONE + (1 << MAX_FIXED_WIDTH) <= TABLE_END, "every power below 2^width");
_Static_assert(BASE + (1 << (MAX_SLIDING_WIDTH - 1)) <= TABLE_END, "the odd ones");

// No branch and no address depends on the bits themselves.
static unsigned bits_at(const struct rsa_exponent *exponent, size_t low, size_t width) {
    unsigned value = 0;
    for (size_t at = low; at < low + width && at < exponent->bits; at++)
        value |= (exponent->bytes[at / 8] >> at % 8 & 1u) << (at - low);
    return value;
}

// Multiplications other than the squarings, which every width has: the table's and the windows'.
static size_t fixed_cost(size_t bits, size_t width) { return (1u << width) + bits / width; }

static size_t sliding_cost(size_t bits, size_t width) {
    return (width > 1 ? 1u << (width - 1) : 0) + bits / (width + 1);
}

static size_t cheapest_width(size_t (*cost)(size_t, size_t), size_t bits, size_t widest) {
    size_t best = 1;
    for (size_t width = 2; width <= widest; width++)
        if (cost(bits, width) < cost(bits, best))
            best = width;
    return best;
}

static unsigned times(struct rsa_program *program, unsigned a, unsigned b) {
    rsa_multiply(program, POWER, a, b);
    return POWER;
}

static unsigned squared(struct rsa_program *program, unsigned source, size_t count) {
    while (count--)
        source = times(program, source, source);
    return source;
}

// A window of zeros multiplies by ONE, so only the numbers of registers differ between exponents.
static unsigned fixed(struct rsa_program *program, const struct rsa_exponent *exponent) {
    const size_t width = cheapest_width(fixed_cost, exponent->bits, MAX_FIXED_WIDTH);
    for (unsigned power = 2; power < 1u << width; power++)
        rsa_multiply(program, ONE + power, ONE + power - 1, BASE);

    size_t low = (exponent->bits - 1) / width * width;
    unsigned result = ONE + bits_at(exponent, low, width);
    while (low) {
        low -= width;
        result = squared(program, result, width);
        result = times(program, result, ONE + bits_at(exponent, low, width));
    }
    return result;
}

// Each window begins and ends in a one. With a width of 1, this is the left-to-right method.
static unsigned sliding(struct rsa_program *program, const struct rsa_exponent *exponent,
                        size_t width) {
    if (width > 1)
        rsa_multiply(program, SCRATCH, BASE, BASE);
    for (unsigned odd = 1; odd < 1u << (width - 1); odd++)
        rsa_multiply(program, BASE + odd, BASE + odd - 1, SCRATCH);

    unsigned result = ONE;
    for (size_t left = exponent->bits; left;) {
        size_t taken = bits_at(exponent, left - 1, 1) ? (width < left ? width : left) : 1;
        while (taken > 1 && !bits_at(exponent, left - taken, 1))
            taken--;
        left -= taken;
        const unsigned window = bits_at(exponent, left, taken);
        if (result != ONE)
            result = squared(program, result, taken);
        if (window)
            result = result == ONE ? BASE + window / 2 : times(program, result, BASE + window / 2);
    }
    return result;
}

static unsigned right_to_left(struct rsa_program *program, const struct rsa_exponent *exponent) {
    unsigned result = ONE;
    for (size_t at = 0; at < exponent->bits; at++) {
        if (at)
            rsa_multiply(program, BASE, BASE, BASE);
        if (bits_at(exponent, at, 1))
            result = times(program, result, BASE);
    }
    return result;
}

unsigned rsa_raise(struct rsa_program *program, const struct rsa_exponent *exponent,
                   enum rsa_method method) {
    if (exponent->bits == 0)
        return ONE;
    switch (method) {
    case RSA_LEFT_TO_RIGHT: return sliding(program, exponent, 1);
    case RSA_RIGHT_TO_LEFT: return right_to_left(program, exponent);
    case RSA_SLIDING:
        return sliding(program, exponent,
                       cheapest_width(sliding_cost, exponent->bits, MAX_SLIDING_WIDTH));
    default: return fixed(program, exponent);
    }
}
