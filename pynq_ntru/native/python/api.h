// The only C that knows of Python. It does what would take a board too long through cffi. Each
// object comes as its id().
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// ---- Batches. C reads and writes their bytes objects where they lie: to join them first, and to
// cut the results apart afterwards, would take longer than sves-array takes over the batch.

// Finds each item's data, and the low byte of its length. Returns how many items come before the
// first that is not bytes of a length in the range. The tuple keeps the data alive.
size_t python_find_blocks(uintptr_t tuple, size_t shortest, size_t longest, uint8_t **blocks,
                          uint8_t *lengths);

// A list that is filled with new bytes objects. C must write all of each before Python sees it.
struct python_new_blocks {
    uintptr_t list;
    size_t size;  // of each, above 1
    uint8_t **blocks;
    size_t made;
};

// Makes those of a `struct python_new_blocks` that the first `count` lack. False if memory runs out.
bool python_make_blocks(void *new_blocks, size_t count);

// Fills a list with copies. False if memory runs out.
bool python_copy_blocks(uintptr_t list, uint8_t *const *blocks, const uint8_t *lengths);

// Divides one buffer into `count` blocks of `size`.
void python_share_out(uint8_t *buffer, size_t size, size_t count, uint8_t **blocks);

// ---- Syncs. pynq spends up to 35,000 instructions around each call of XRT's, and these make the
// same call without it. Where that fails, they have pynq try, and say why.

// For pynq 3.0, which calls XRT's C library.
struct python_xcl_buffer {
    int (*sync)(void *handle, unsigned number, int direction, size_t bytes, size_t offset);
    void *handle;
    unsigned number;
    size_t bytes;
    uintptr_t pynq_device, pynq_handle;
    bool seen_open;  // the device, during this call
};

// For later ones, which call pyxrt.
struct python_pyxrt_buffer {
    uintptr_t sync;           // the buffer's method
    uintptr_t directions[2];  // to the device, and from it
};

struct python_xrt_buffer {
    struct python_xcl_buffer xcl;  // unused unless it has a function
    struct python_pyxrt_buffer pyxrt;
    bool (*pynq_flush)(void *pynq_buffer);
    bool (*pynq_invalidate)(void *pynq_buffer);
    void *pynq_buffer;
};

// For a `struct cached_buffer` whose context is a `struct python_xrt_buffer`.
bool python_xrt_flush(void *context);
bool python_xrt_invalidate(void *context);

// ---- Single calls

#define PYTHON_DIRECT_ROOM 4096

// Returns how many bytes it has made, or else minus a status, and then leaves no secret in `made`.
// It runs without the interpreter's lock.
typedef int python_direct_function(void *where, const void *key, const uint8_t *given,
                                   size_t length, uint8_t *made);

// Appends to a list a built-in function that calls `function`. False if memory runs out.
bool python_make_direct(python_direct_function *function, uintptr_t list);
