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

// Fills a list with new bytes objects of `size`, above 1. C must write all of each before Python
// sees it. False if memory runs out.
bool python_new_blocks(uintptr_t list, size_t size, uint8_t **blocks);

// Fills a list with copies. False if memory runs out.
bool python_copy_blocks(uintptr_t list, uint8_t *const *blocks, const uint8_t *lengths);

// Divides one buffer into `count` blocks of `size`.
void python_share_out(uint8_t *buffer, size_t size, size_t count, uint8_t **blocks);

// ---- Single calls

#define PYTHON_DIRECT_ROOM 4096

// Returns how many bytes it has made, or else minus a status, and then leaves no secret in `made`.
// It runs without the interpreter's lock.
typedef int python_direct_function(void *where, const void *key, const uint8_t *given,
                                   size_t length, uint8_t *made);

// Appends to a list a built-in function that calls `function`. False if memory runs out.
bool python_make_direct(python_direct_function *function, uintptr_t list);
