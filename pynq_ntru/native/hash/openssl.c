// The library is found at run time, so that installing needs none of its headers.
#include <dlfcn.h>
#include <limits.h>
#include <string.h>

#include "../core/caller.h"
#include "api.h"

#define MOST_FROM_KERNEL 256

static const char *const NAMES[HASH_KINDS] = {"SHA512", "SHA3-256", "SHA3-512", "SHAKE128",
                                              "SHAKE256"};
static void *algorithms[HASH_KINDS], *chacha;

static struct {
    void *(*fetch)(void *library, const char *name, const char *properties);
    void *(*new_context)(void);
    void (*free_context)(void *context);  // it zeroes the state
    int (*begin)(void *context, const void *algorithm, void *engine);
    int (*update)(void *context, const void *data, size_t bytes);
    int (*finish)(void *context, uint8_t *digest, unsigned *bytes);
    int (*squeeze)(void *context, uint8_t *digest, size_t bytes);

    void *(*fetch_cipher)(void *library, const char *name, const char *properties);
    void *(*new_cipher)(void);
    void (*free_cipher)(void *context);  // and so does this
    int (*set_key)(void *context, const void *algorithm, void *engine, const uint8_t *key,
                   const uint8_t *nonce);
    int (*encrypt)(void *context, uint8_t *out, int *made, const uint8_t *in, int bytes);
} openssl;

static bool find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address;
}

const char *hash_load(void) {
    void *library = dlopen("libcrypto.so.3", RTLD_NOW);
    if (!library || !find(library, "EVP_MD_fetch", &openssl.fetch)
        || !find(library, "EVP_MD_CTX_new", &openssl.new_context)
        || !find(library, "EVP_MD_CTX_free", &openssl.free_context)
        || !find(library, "EVP_DigestInit_ex", &openssl.begin)
        || !find(library, "EVP_DigestUpdate", &openssl.update)
        || !find(library, "EVP_DigestFinal_ex", &openssl.finish)
        || !find(library, "EVP_DigestFinalXOF", &openssl.squeeze)
        || !find(library, "EVP_CIPHER_fetch", &openssl.fetch_cipher)
        || !find(library, "EVP_CIPHER_CTX_new", &openssl.new_cipher)
        || !find(library, "EVP_CIPHER_CTX_free", &openssl.free_cipher)
        || !find(library, "EVP_EncryptInit_ex", &openssl.set_key)
        || !find(library, "EVP_EncryptUpdate", &openssl.encrypt))
        return dlerror();
    for (size_t kind = 0; kind < HASH_KINDS; kind++)
        if (!(algorithms[kind] = openssl.fetch(NULL, NAMES[kind], NULL)))
            return "its configuration offers no SHA-512 or no SHA-3";
    chacha = openssl.fetch_cipher(NULL, "ChaCha20", NULL);
    return chacha ? NULL : "its configuration offers no ChaCha20";
}

bool hash_digest(enum hash_kind kind, const void *first, size_t first_bytes, const void *second,
                 size_t second_bytes, uint8_t *digest, size_t length) {
    void *context = algorithms[kind] ? openssl.new_context() : NULL;
    if (!context)
        return false;
    const bool done = openssl.begin(context, algorithms[kind], NULL)
        && openssl.update(context, first, first_bytes)
        && (!second_bytes || openssl.update(context, second, second_bytes))
        && (kind >= HASH_SHAKE128 ? openssl.squeeze(context, digest, length)
                                  : openssl.finish(context, digest, NULL));
    openssl.free_context(context);
    return done;
}

enum status hash_kernel_random(uint8_t *out, size_t length) {
    if (length <= MOST_FROM_KERNEL || length > INT_MAX)
        return caller_random(NULL, out, length);
    static const uint8_t NONCE[16];
    uint8_t key[32];
    const enum status status = caller_random(NULL, key, sizeof key);
    if (status != STATUS_OK)
        return status;
    memset(out, 0, length);
    void *context = chacha ? openssl.new_cipher() : NULL;
    int made = 0;
    const bool done = context && openssl.set_key(context, chacha, NULL, key, NONCE)
        && openssl.encrypt(context, out, &made, out, (int)length) && (size_t)made == length;
    if (context)
        openssl.free_cipher(context);
    explicit_bzero(key, sizeof key);
    return done ? STATUS_OK : STATUS_LIBRARY_FAILED;
}
