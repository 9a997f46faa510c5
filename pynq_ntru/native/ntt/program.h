// Arithmetic mod (x^n + 1, q) on the `ntt` engine, whose slots hold a polynomial each.
// Instructions gather in the request buffer until they are sent. Use these between fabric_begin and
// fabric_end. The first failure is kept, and ntt_finish returns it.
#pragma once

#include "../core/api.h"
#include "../core/cursor.h"

#define NTT_MAX_STORES 8  // in one request

struct ntt_request {
    struct transfer transfer;
    size_t store_count;
    struct {
        uint8_t *bytes;
        size_t words;
    } stores[NTT_MAX_STORES];
};

struct ntt_program {
    struct fabric *fabric;
    unsigned n, q;
    enum status status;
    struct cursor words;  // of `next`
    struct ntt_request next, running;
    bool is_running;
};

// n is 256 for q = 3329 and 7681, and 256, 512 or 1024 for 12289. There are 8192 / n slots, but
// only 31 for 3329. They keep their contents until a reset, or a request with another n or q.
void ntt_begin(struct ntt_program *program, struct fabric *fabric, unsigned n, unsigned q);

// The n coefficients are copied at once. The engine reduces them.
void ntt_load(struct ntt_program *program, unsigned target, const uint16_t *coefficients);

// The n coefficients, each below q, are there once ntt_finish has returned STATUS_OK.
void ntt_store(struct ntt_program *program, unsigned a, uint16_t *coefficients);

// The same for n bits / 8 bytes: FIPS 203's ByteEncode of the coefficients' low 1 to 14 bits.
void ntt_pack(struct ntt_program *program, unsigned a, unsigned bits, uint8_t *bytes);

// The same after FIPS 203's Compress to 1 to 11 bits. It overwrites `scratch`, which may be `a`.
void ntt_compress(struct ntt_program *program, unsigned scratch, unsigned a, unsigned bits,
                  uint8_t *bytes);

// All of these are exact, with no factor left over, and any of their slots may be the same.
void ntt_forward(struct ntt_program *program, unsigned target, unsigned a);
void ntt_inverse(struct ntt_program *program, unsigned target, unsigned a);
void ntt_add(struct ntt_program *program, unsigned target, unsigned a, unsigned b);
void ntt_subtract(struct ntt_program *program, unsigned target, unsigned a, unsigned b);
void ntt_multiply(struct ntt_program *program, unsigned target, unsigned a, unsigned b);
void ntt_multiply_add(struct ntt_program *program, unsigned target, unsigned a, unsigned b,
                      unsigned c);

// Starts the fabric on what has gathered, and returns while it works. More may then be added.
void ntt_send(struct ntt_program *program);

// Sends the rest, and waits for it all. The program may then be used again.
enum status ntt_finish(struct ntt_program *program);
