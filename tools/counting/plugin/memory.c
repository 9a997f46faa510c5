// Sorts data accesses into uncached ones, misses of a first-level cache, and memory never used yet.
#include <assert.h>

#include "counter.h"

#define LINE_BYTES 32
#define CACHE_LINES (32 * 1024 / LINE_BYTES)
#define TRACKED_LINES (1u << 27)  // all of a 32-bit address space
#define MAX_BUFFERS 16

struct range dma_pool;

static struct range uncached[MAX_BUFFERS];
static unsigned uncached_count;

// The cache is fully associative and drops a line that has long been unused, so that addresses do not matter.
static uint32_t used_at[TRACKED_LINES], fills = 1, emptied_at = 1;

void memory_add_uncached(struct range buffer) {
    assert(uncached_count < MAX_BUFFERS);
    uncached[uncached_count++] = buffer;
}

void memory_forget_buffers(void) { uncached_count = 0; }

void memory_empty_cache(void) { emptied_at = fills += CACHE_LINES; }

void memory_access(uint64_t address, unsigned bytes, bool stores) {
    const bool for_dma = within(dma_pool, address), by_python = stage == PYTHON_INSTRUCTIONS;
    for (unsigned i = 0; i < uncached_count; i++) {
        if (within(uncached[i], address)) {
            count(stores ? UNCACHED_STORED_BYTES : UNCACHED_LOADS, stores ? bytes : 1);
            return;
        }
    }
    uint32_t *used = &used_at[address / LINE_BYTES % TRACKED_LINES];
    if (*used && fills - *used < CACHE_LINES) {
        *used = fills;
        return;
    }
    if (stores && !for_dma && *used <= emptied_at)
        count(by_python ? PYTHON_FRESH_LINES : FRESH_LINES, 1);
    else
        count(by_python ? PYTHON_CACHE_MISSES : CACHE_MISSES, 1);
    *used = ++fills;
}
