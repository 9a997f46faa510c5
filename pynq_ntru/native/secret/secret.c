#include "secret.h"

#include <string.h>

uint32_t secret_difference(const uint8_t *first, const uint8_t *second, size_t bytes) {
    uint32_t difference = 0;
    size_t i = 0;
    for (; i + sizeof difference <= bytes; i += sizeof difference) {
        uint32_t left, right;
        memcpy(&left, first + i, sizeof left);
        memcpy(&right, second + i, sizeof right);
        difference |= left ^ right;
    }
    for (; i < bytes; i++)
        difference |= first[i] ^ second[i];
    return difference;
}

void secret_copy_if(uint32_t mask, uint8_t *target, const uint8_t *source, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        target[i] ^= (uint8_t)(mask & (target[i] ^ source[i]));
}

__attribute__((noinline)) void secret_erase_stack(size_t bytes) {
    uint8_t used[bytes + 1];
    explicit_bzero(used, sizeof used);
}
