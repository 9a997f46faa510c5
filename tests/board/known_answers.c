// Runs known answers through our C layer, with no Python: for ARM processors under qemu.
//
// Standard input holds lines of: set, seed, message, salt; the last three in hexadecimal after "x".
// For each, it prints the two keys, then a ciphertext and its decryption for each engine. The
// fabric is in the process at the other end of the two descriptors in the arguments, and the
// last argument is the engine that it offers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/registers.h"
#include "ntru/key.h"

#define BUFFER_WORDS 1024

static uint64_t request[BUFFER_WORDS], response[BUFFER_WORDS];
static FILE *to_fabric, *from_fabric;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

// A read of STATUS is answered once the fabric is idle, and brings the response buffer with it.
static uint32_t remote_read(void *unused, uint32_t offset) {
    (void)unused;
    uint32_t value, command[3] = {'r', offset, 0};
    fwrite(command, sizeof command, 1, to_fabric);
    fflush(to_fabric);
    require(fread(&value, sizeof value, 1, from_fabric) == 1, "reading a register");
    if (offset == REG_STATUS)
        require(fread(response, sizeof response, 1, from_fabric) == 1, "reading the response");
    return value;
}

static void remote_write(void *unused, uint32_t offset, uint32_t value) {
    (void)unused;
    uint32_t command[3] = {'w', offset, value};
    fwrite(command, sizeof command, 1, to_fabric);
    if (offset == REG_CONTROL)
        fwrite(request, sizeof request, 1, to_fabric);
}

static size_t read_hex(uint8_t *out) {
    char text[1024];
    require(scanf("%1023s", text) == 1, "reading a field");
    size_t length = strlen(text) / 2;
    for (size_t i = 0; i < length; i++)
        sscanf(text + 1 + 2 * i, "%2hhx", &out[i]);
    return length;
}

static void print_hex(const uint8_t *bytes, size_t length) {
    printf(" x");
    for (size_t i = 0; i < length; i++)
        printf("%02x", bytes[i]);
}

static bool give_salt(void *salt, uint8_t *out, size_t length) {
    memcpy(out, salt, length);
    return true;
}

static void round_trip(struct ntru_batch batch) {
    // Odd addresses, as a caller's bytes may have.
    uint8_t ciphertext[1 + MAX_CIPHERTEXT_BYTES], plaintext[1 + MAX_MESSAGE_BYTES], length = 0;
    batch.ciphertexts = (uint8_t *[]){ciphertext + 1};
    require(ntru_batch_encrypt(&batch) == STATUS_OK, "encryption");
    print_hex(*batch.ciphertexts, ntru_ciphertext_bytes(batch.key->params));
    batch.messages = (uint8_t *[]){plaintext + 1};
    batch.lengths = &length;
    require(ntru_batch_decrypt(&batch) == STATUS_OK, "decryption");
    print_hex(*batch.messages, length);
}

int main(int count, char **arguments) {
    require(count == 5 && !libntru_load(arguments[1]), "loading libntru");
    from_fabric = fdopen(atoi(arguments[2]), "rb");
    to_fabric = fdopen(atoi(arguments[3]), "wb");
    struct fabric fabric = {
        .read = remote_read,
        .write = remote_write,
        .has_dma = remote_read(NULL, REG_SOURCE) != 0,
        .units = remote_read(NULL, REG_UNITS),
        .owner = remote_read(NULL, REG_OWNER),
        .request = request,
        .response = response,
        .request_address = remote_read(NULL, REG_SOURCE),
        .response_address = remote_read(NULL, REG_TARGET),
        .buffer_words = BUFFER_WORDS,
    };
    struct ntru_link link = {.fabric = &fabric};
    const enum ntru_engine engines[] = {NTRU_ENGINE_STOCK, NTRU_ENGINE_SOFTWARE,
                                        (enum ntru_engine)atoi(arguments[4])};

    for (char name[16]; scanf("%15s", name) == 1; puts("")) {
        uint8_t seed[512], message[512], salt[512], public_key[4096], private_key[4096] = {0};
        uint16_t seed_length = (uint16_t)read_hex(seed);
        uint8_t length = (uint8_t)read_hex(message);
        read_hex(salt);

        const struct ntru_params *params = libntru_params(name);
        require(ntru_key_generate(params, seed, seed_length, public_key, private_key) == STATUS_OK,
                "key generation");
        print_hex(public_key, 4 + ntru_ciphertext_bytes(params));
        print_hex(private_key, 512);

        struct ntru_key *key = ntru_key_import(params, public_key, private_key);
        for (size_t i = 0; i < 3; i++)
            round_trip((struct ntru_batch){
                .engine = engines[i],
                .link = i == 2 ? &link : NULL,
                .key = key,
                .caller = {.random = give_salt, .context = salt},
                .count = 1,
                .messages = (uint8_t *[]){message},
                .lengths = &length,
            });
        ntru_key_free(key);
    }
    return 0;
}
