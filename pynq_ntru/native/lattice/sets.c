#include "api.h"
#include "kem.h"
#include "pke.h"

#define SEED LATTICE_SEED_BYTES
#define KIB 1024

// So many polynomials, more bytes, and the frames under them, OpenSSL's included.
#define STACK(n, polynomials, more) ((polynomials) * n * sizeof(uint16_t) + (more) + 4 * KIB)

#define SET(title, claim, family, ring, n, k, eta1, eta2, s_bits, t_bits, u_bits, v_bits)         \
    {                                                                                             \
        .name = title, .category = claim,                                                         \
        .engines = KEM_ENGINE_NTT | (family == ML_KEM ? KEM_ENGINE_MLKEM : 0), .variant = k,      \
        .params = &(const struct lattice_params){family, &ring, k, eta1, eta2, t_bits, u_bits,    \
                                                 v_bits},                                         \
        .public_bytes = n / 8 * k * t_bits + SEED,                                                \
        .private_bytes = n / 8 * k * (s_bits + t_bits) + 3 * SEED,                                \
        .ciphertext_bytes = n / 8 * (k * u_bits + v_bits) + (family == NEWHOPE ? SEED : 0),       \
        .public_at = n / 8 * k * s_bits, .generate_draws = {SEED, SEED},                          \
        .encapsulate_draw = SEED, .has_seed = family == ML_KEM,                                   \
        .prepared_bytes = sizeof(struct lattice_key), .prepare = lattice_prepare,                 \
        .check = lattice_check,                                                                   \
        .steps = {lattice_generate_keys, lattice_encapsulate, lattice_decapsulate},               \
        .stack_bytes = {STACK(n, k * (k + 3), 0), STACK(n, 3 * k + 1, 0),                         \
                        STACK(n, 3 * k + 1, sizeof(struct lattice_decryption) + 2 * KIB)},        \
        .software_stack_bytes = 9 * KIB, .prepare_stack_bytes = 8 * KIB,                          \
    }

static const struct kem_scheme SETS[] = {
    //                                                                 eta     bits of
    //  name     category  family         ring                  n  k  1  2   s   t   u  v
    SET("Kyber512-R1",  1, KYBER_ROUND_1, lattice_ring_7681,  256, 2, 5, 5, 13, 11, 11, 3),
    SET("Kyber768-R1",  3, KYBER_ROUND_1, lattice_ring_7681,  256, 3, 4, 4, 13, 11, 11, 3),
    SET("Kyber1024-R1", 5, KYBER_ROUND_1, lattice_ring_7681,  256, 4, 3, 3, 13, 11, 11, 3),
    SET("Kyber512-R2",  1, KYBER_ROUND_2, lattice_ring_3329,  256, 2, 2, 2, 12, 12, 10, 3),
    SET("Kyber768-R2",  3, KYBER_ROUND_2, lattice_ring_3329,  256, 3, 2, 2, 12, 12, 10, 4),
    SET("Kyber1024-R2", 5, KYBER_ROUND_2, lattice_ring_3329,  256, 4, 2, 2, 12, 12, 11, 5),
    SET("NewHope512",   1, NEWHOPE, lattice_ring_12289_512,   512, 1, 8, 8, 14, 14, 14, 3),
    SET("NewHope1024",  5, NEWHOPE, lattice_ring_12289_1024, 1024, 1, 8, 8, 14, 14, 14, 3),
    SET("ML-KEM-512",   1, ML_KEM,        lattice_ring_3329,  256, 2, 3, 2, 12, 12, 10, 4),
    SET("ML-KEM-768",   3, ML_KEM,        lattice_ring_3329,  256, 3, 2, 2, 12, 12, 10, 4),
    SET("ML-KEM-1024",  5, ML_KEM,        lattice_ring_3329,  256, 4, 2, 2, 12, 12, 11, 5),
};

const struct kem_scheme *lattice_scheme(size_t index) {
    return index < sizeof SETS / sizeof *SETS ? &SETS[index] : NULL;
}
