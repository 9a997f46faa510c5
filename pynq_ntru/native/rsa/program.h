// A list of operations of any length, sent in packets as it grows. Where one packet ends depends
// only on the number of limbs and the kinds of operation.
#pragma once

#include "api.h"
#include "rsa_packets.h"

#define RSA_MAX_LIMBS (RSA_MAX_BITS / 16 + 1)
#define RSA_PROGRAM_WORDS 1024

// What the registers are used for.
enum {
    ONE,   // and from here a table of powers,
    BASE,  // which begins with the base
    TABLE_END = BASE + 32,
    INVERSE = TABLE_END,
    POWER,
    SCRATCH,
    UNBLINDER,
    REGISTERS_USED
};
_Static_assert(REGISTERS_USED <= RSA_REGISTERS, "the engine has too few registers");

struct rsa_program {
    struct fabric *fabric;
    enum status status;  // after a failure, nothing more is sent
    unsigned limbs;

    // What has yet to be sent.
    uint64_t words[RSA_PROGRAM_WORDS];
    size_t length, operations;
    uint64_t cycles;
};

// Starts a list, which must end in a store. It begins by loading INVERSE and ONE.
void rsa_begin(struct rsa_program *program, struct fabric *fabric,
               const struct rsa_modulus *modulus);

void rsa_load(struct rsa_program *program, unsigned target, const uint8_t *number);
void rsa_multiply(struct rsa_program *program, unsigned target, unsigned a, unsigned b);

// Runs the list so far, and fetches a register's number, out of Montgomery form. Uses SCRATCH.
void rsa_store(struct rsa_program *program, unsigned source, uint8_t *number);

// Erases the list, which spells out an exponent, and says how it went.
enum status rsa_end(struct rsa_program *program);
