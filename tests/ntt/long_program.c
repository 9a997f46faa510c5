// Loads and stores many polynomials through program.h, as no KEM does.
#include "ntt/program.h"

// Doubles `count` polynomials of 256 coefficients, and sends after every `batch` of them.
enum status double_all(struct fabric *fabric, size_t count, size_t batch, uint16_t *polynomials) {
    const enum status status = fabric_begin(fabric, NULL);
    if (status != STATUS_OK)
        return status;
    struct ntt_program program;
    ntt_begin(&program, fabric, 256, 7681);
    for (size_t i = 0; i < count; i++) {
        ntt_load(&program, 0, polynomials + 256 * i);
        ntt_add(&program, 1, 0, 0);
        ntt_store(&program, 1, polynomials + 256 * i);
        if ((i + 1) % batch == 0)
            ntt_send(&program);
    }
    return fabric_end(fabric, ntt_finish(&program));
}
