// SHA-512, SHA-3, SHAKE and ChaCha20, from the system's OpenSSL 3, which the PYNQ images have.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../core/status.h"

enum hash_kind {
    HASH_SHA512, HASH_SHA3_256, HASH_SHA3_512, HASH_SHAKE128, HASH_SHAKE256, HASH_KINDS
};

// Call it once before any digest. Returns NULL, or why the library cannot be used.
const char *hash_load(void);

// Hashes `first` and then `second`, which may be empty. `length` must be the digest's own, but for
// SHAKE. OpenSSL 3.0 cannot squeeze twice: for more of a stream, ask again for a longer one.
bool hash_digest(enum hash_kind kind, const void *first, size_t first_bytes, const void *second,
                 size_t second_bytes, uint8_t *digest, size_t length);

// Random bytes. The kernel is slow to give many, so past 256 it gives a key for ChaCha20, which is
// how it makes them itself.
enum status hash_kernel_random(uint8_t *out, size_t length);
