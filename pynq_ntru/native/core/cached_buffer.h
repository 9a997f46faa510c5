// A DMA buffer behind the processor's caches, for responses too long to read from uncached memory.
// The fabric's port passes the caches by, so two rules hold:
//   - No line may be dirty while the fabric writes, or its eviction would undo what was written.
//   - Lines are invalidated afterwards, not before, as the processor may prefetch them at any time.
// Only the kernel can flush or invalidate a line. drivers/cache_syncs.py knows how to ask it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "status.h"

struct cached_buffer {
    uint64_t *words;
    uint32_t address;  // as the fabric knows it
    size_t room;       // in words

    // Each covers the whole buffer. One that fails has left its reason with whoever called us.
    bool (*flush)(void *context);
    bool (*invalidate)(void *context);
    void *context;

    bool used;      // memory may hold something other than zeros
    bool dirty;     // the caches may hold something that memory does not
    size_t zeroed;  // words at its start that its erasure can skip
};

// These two bracket the fabric's writing. Between them the processor must not write to the buffer.
enum status cached_buffer_lend(struct cached_buffer *buffer);
enum status cached_buffer_reclaim(struct cached_buffer *buffer);

// Begins a reclaimed buffer's erasure, while what has been read is still in the cache. Lending it
// again then costs a flush.
void cached_buffer_zero_up_to(struct cached_buffer *buffer, size_t end);

// Zeroes a used buffer, in the caches and in memory.
enum status cached_buffer_erase(struct cached_buffer *buffer);
