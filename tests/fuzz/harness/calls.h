// One fuzzed call into the C layer each, checked against libntru or the schoolbook product.
#pragma once

#include "ntru/key.h"

struct trial {
    const struct ntru_key *key;
    enum ntru_engine engine;
    struct ntru_link *link;
    bool verify;
    bool may_fail;      // the fabric lies, or the caller does not play along
    bool may_be_wrong;  // responses are changed and nothing verifies them
    bool moody_caller;  // runs out of memory or random bytes, repeats those, or interrupts
};

enum status try_encryption(const struct trial *trial);
enum status try_decryption(const struct trial *trial);
enum status try_multiplication(const struct trial *trial);
