// A QEMU plugin that counts what a program does, and puts the RTL behind its mapped registers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a program can ask of the plugin, by a system call that Linux does not have.
#define REQUEST_CALL 0x7777
enum request {
    WATCH, COUNT, MARK, UNTRACED, RANDOM, CONFIGURE, MAP_REGISTERS, UNCACHED, SYNC, KEEP_RESPONSES,
    LOG_TRANSFERS
};

// The fields of pynq_ntru.study.counts.Counts, in their order. The first five are the stages.
enum event {
    PYTHON_INSTRUCTIONS, MULTIPLICATION, HASHING, OTHER, TRANSFER,
    SYSTEM_CALLS, PYTHON_SYSTEM_CALLS, GETRANDOM_CALLS, RANDOM_BYTES,
    TRANSFERS, REGISTER_READS, REGISTER_WRITES, UNCACHED_LOADS, UNCACHED_STORED_BYTES,
    SYNCS, SYNCED_BYTES, CACHE_MISSES, PYTHON_CACHE_MISSES, FRESH_LINES, PYTHON_FRESH_LINES,
    BYTECODES, EVENTS
};

struct range {
    uint64_t start, length;
};

static inline bool within(struct range range, uint64_t address) {
    return address - range.start < range.length;
}

// ---- plugin.c

void *in_host(uint64_t guest_address);
void count(enum event event, uint64_t amount);
void log_transfer(uint64_t cycles);  // as it starts

// ---- stages.c

#define UNMARKED EVENTS

// A run of instructions that is entered only at its start.
struct block {
    uint64_t start, end;
    unsigned instructions;
    bool calls, in_interpreter;
    enum event begins;  // a stage, if a marked function starts here
};

extern enum event stage;
void stages_mark(uint64_t function, enum event begins);
enum event stages_mark_at(uint64_t address);
void stages_restart(void);
void stages_follow(const struct block *block);

// ---- memory.c

extern struct range dma_pool;
void memory_add_uncached(struct range buffer);
void memory_forget_buffers(void);
void memory_empty_cache(void);
void memory_access(uint64_t address, unsigned bytes, bool stores);

// ---- responses.c

void responses_keep_in(const char *folder);  // or nowhere, if that is empty
size_t responses_recall(const uint64_t *request, size_t words, uint64_t *response, size_t room);
void responses_keep(const uint64_t *request, size_t words, const uint64_t *response, size_t length);

// ---- fabric.c

extern struct range registers;
extern bool fabric_works;  // from the start of a transfer until the program looks at STATUS
void fabric_configure(const char *simulator, uint32_t pool_address);
void fabric_map(struct range window);
void fabric_access(uint32_t offset, bool stores);
