// Prints the processor seconds of a plain loop over ntru_encrypt, with libntru's own CTR_DRBG.
// Usage: encrypt_loop SET COUNT < public key
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "ntru/ring.h"

int main(int count, char **arguments) {
    static uint8_t exported[4096], message[MAX_MESSAGE_BYTES], ciphertext[4096], seed[32];
    static struct ntru_public_key key;
    struct ntru_random random = {&libntru.ctr_drbg, seed, sizeof seed, NULL};
    if (count != 3 || libntru_load("libntru-0.5.so") || !fread(exported, 1, sizeof exported, stdin))
        return 1;
    const struct ntru_params *params = libntru_params(arguments[1]);
    const uint16_t length = (uint16_t)ntru_max_message_bytes(params);
    libntru.import_public(exported, &key);
    libntru.ctr_drbg.init(&random, random.generator);

    clock_t began = clock();
    for (int left = atoi(arguments[2]); left; left--)
        if (libntru.encrypt(message, length, &key, params, &random, ciphertext))
            return 1;
    printf("%f\n", (double)(clock() - began) / CLOCKS_PER_SEC);
    return 0;
}
