// A plugin sees an access only afterwards. So whenever a write sets the simulator to work, that
// runs to its end, and the mapped page gets all that the program may then read. Waiting is the
// fabric's time, and the emulated processor is spared it.
#include <assert.h>
#include <dlfcn.h>

#include "bench.h"
#include "core/registers.h"
#include "counter.h"

#define WORKING (1u << STATUS_BUSY_BIT | 1u << STATUS_CLEARING_BIT)
#define START (1u << CONTROL_START_BIT)
#define FIND(library, function) ((__typeof__(function) *)dlsym(library, #function))

struct range registers;
bool fabric_works;

static struct bench *bench;
static uint32_t pool_start;  // as the fabric knows it
static __typeof__(bench_read) *read_register;
static __typeof__(bench_write) *write_register;

void fabric_configure(const char *simulator, uint32_t pool_address) {
    void *library = dlopen(simulator, RTLD_NOW);
    assert(library);
    pool_start = pool_address;
    read_register = FIND(library, bench_read);
    write_register = FIND(library, bench_write);
    bench = FIND(library, bench_create)(in_host(dma_pool.start), pool_address,
                                        (uint32_t)dma_pool.length);
}

static uint32_t *mapped(uint32_t offset) { return in_host(registers.start + offset); }

static void mirror(uint32_t first, uint32_t bytes) {
    for (uint32_t offset = first; offset < first + bytes; offset += 4)
        *mapped(offset) = read_register(bench, offset);
}

static void finish_work(void) {
    while (read_register(bench, REG_STATUS) & WORKING) {}
    mirror(0, REG_SOURCE);
}

void fabric_map(struct range window) {
    registers = window;
    finish_work();
}

static uint64_t *buffer_at(uint32_t address_register) {
    return in_host(dma_pool.start + (*mapped(address_register) - pool_start));
}

static void transfer(void) {
    const uint64_t *request = buffer_at(REG_SOURCE);
    uint64_t *response = buffer_at(REG_TARGET);
    const size_t words = *mapped(REG_SOURCE_WORDS);
    const size_t recalled = responses_recall(request, words, response, *mapped(REG_TARGET_WORDS));
    if (recalled) {
        *mapped(REG_RESPONSE_WORDS) = (uint32_t)recalled;
        return;
    }
    write_register(bench, REG_CONTROL, START);
    finish_work();
    if (*mapped(REG_STATUS) == 0)
        responses_keep(request, words, response, *mapped(REG_RESPONSE_WORDS));
}

void fabric_access(uint32_t offset, bool stores) {
    fabric_works &= offset != REG_STATUS;
    count(stores ? REGISTER_WRITES : REGISTER_READS, 1);
    if (!stores)
        return;
    const uint32_t value = *mapped(offset);
    if (offset == REG_CONTROL && value == START) {
        fabric_works = true;
        count(TRANSFERS, 1);
        transfer();
        log_transfer(*mapped(REG_CYCLES));
        return;
    }
    write_register(bench, offset, value);
    if (offset == REG_CONTROL) {
        finish_work();
    } else if (offset == REG_REQUEST_END) {
        count(TRANSFERS, 1);
        finish_work();
        mirror(RESPONSE_WINDOW, 8 * *mapped(REG_RESPONSE_WORDS));
    }
}
