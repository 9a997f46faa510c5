// Lists the operations for an exponent that Valgrind takes for undefined, and so reports any branch
// or address that depends on it. The fabric here answers everything with zeros.
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "rsa/methods.h"

#define LIMBS 33

enum status fabric_exchange(struct fabric *fabric, size_t request_words, size_t response_words,
                            uint64_t expected_cycles) {
    return STATUS_OK;
}

int main(int argc, char **argv) {
    static uint64_t request[4096], response[4096];
    static uint8_t secret[8 * LIMBS] = {0x5a, 0xc3}, power[8 * LIMBS];
    static struct rsa_program program;
    struct fabric fabric = {
        .units = 64, .request = request, .response = response, .buffer_words = 4096};

    VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);
    rsa_begin(&program, &fabric, &(struct rsa_modulus){LIMBS, secret, secret});
    rsa_load(&program, BASE, secret);
    const struct rsa_exponent exponent = {secret, 2048};
    rsa_store(&program, rsa_raise(&program, &exponent, (enum rsa_method)atoi(argv[1])), power);
    return rsa_end(&program) != STATUS_OK;
}
