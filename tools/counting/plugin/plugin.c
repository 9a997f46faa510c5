// QEMU's hooks, and the requests that the program makes.
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "counter.h"
#include "qemu.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int qemu_plugin_version = PLUGIN_VERSION;

static uintptr_t guest_base;
static bool watching;      // imports run much faster without the hooks
static uint64_t *totals;   // in the program's memory, while it has us count
static struct range interpreter, untraced_code, random_bytes;
static uint64_t random_place, random_target;
static bool random_restarts;
static regex_t call;
static struct range transfer_log;  // what is left of it

void *in_host(uint64_t guest_address) { return (void *)(guest_base + guest_address); }

void count(enum event event, uint64_t amount) {
    if (totals)
        totals[event] += amount;
    if (totals && fabric_works)  // a second set follows the first
        totals[EVENTS + event] += amount;
}

// An entry is the transfer's cycles, and the second set of totals so far.
void log_transfer(uint64_t cycles) {
    const size_t bytes = (1 + EVENTS) * sizeof *totals;
    if (!totals || transfer_log.length < bytes)
        return;
    uint64_t *entry = in_host(transfer_log.start);
    entry[0] = cycles;
    memcpy(entry + 1, totals + EVENTS, EVENTS * sizeof *totals);
    transfer_log = (struct range){transfer_log.start + bytes, transfer_log.length - bytes};
}

static void on_block(unsigned cpu, void *block) {
    if (totals)
        stages_follow(block);
}

static void on_access(unsigned cpu, uint32_t access, uint64_t address, void *context) {
    if (within(registers, address))
        fabric_access((uint32_t)(address - registers.start), qemu_plugin_mem_is_store(access));
    else if (totals)
        memory_access(address, 1u << qemu_plugin_mem_size_shift(access),
                      qemu_plugin_mem_is_store(access));
}

static bool is_call(const struct qemu_instruction *instruction) {
    char *text = qemu_plugin_insn_disas(instruction);
    const bool matches = regexec(&call, text, 0, NULL, 0) == 0;
    free(text);
    return matches;
}

static void on_translation(uint64_t plugin, struct qemu_block *translated) {
    const size_t length = qemu_plugin_tb_n_insns(translated);
    const struct qemu_instruction *first = qemu_plugin_tb_get_insn(translated, 0),
                                  *last = qemu_plugin_tb_get_insn(translated, length - 1);
    const uint64_t start = qemu_plugin_insn_vaddr(first);
    if (!interpreter.length) {
        guest_base = (uintptr_t)qemu_plugin_insn_haddr(first) - start;
        interpreter.start = qemu_plugin_start_code();
        interpreter.length = qemu_plugin_end_code() - interpreter.start;
    }
    if (!watching)
        return;

    struct block *block = malloc(sizeof *block);
    *block = (struct block){.start = start,
                            .end = qemu_plugin_insn_vaddr(last) + qemu_plugin_insn_size(last),
                            .instructions = (unsigned)length,
                            .calls = is_call(last),
                            .in_interpreter = within(interpreter, start),
                            .begins = stages_mark_at(start)};
    qemu_plugin_register_vcpu_tb_exec_cb(translated, on_block, QEMU_NO_REGISTERS, block);
    for (size_t i = 0; i < length && !within(untraced_code, start); i++)
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(translated, i), on_access,
                                         QEMU_NO_REGISTERS, QEMU_LOADS_AND_STORES, NULL);
}

static void attach(uint64_t plugin);

static void serve(uint64_t plugin, enum request request, struct range range, uint64_t extra,
                  uint64_t text) {
    switch (request) {
    case WATCH:
        watching = range.start;
        qemu_plugin_reset(plugin, attach);  // all code is then translated again
        break;
    case COUNT:
        totals = range.start ? in_host(range.start) : NULL;
        fabric_works = false;
        stages_restart();
        memory_empty_cache();
        break;
    case MARK: stages_mark(range.start, (enum event)extra); break;
    case UNTRACED: untraced_code = range; break;
    case RANDOM:
        random_bytes = range;
        random_restarts = extra;
        random_place = 0;
        break;
    case CONFIGURE:
        dma_pool = range;
        registers.length = 0;
        memory_forget_buffers();
        fabric_configure(in_host(text), (uint32_t)extra);
        break;
    case MAP_REGISTERS: fabric_map(range); break;
    case UNCACHED: memory_add_uncached(range); break;
    case KEEP_RESPONSES: responses_keep_in(in_host(text)); break;
    case LOG_TRANSFERS: transfer_log = range; break;
    case SYNC:
        count(SYNCS, 1);
        count(SYNCED_BYTES, range.length);
        break;
    }
}

static void on_system_call(uint64_t plugin, unsigned cpu, int64_t number, uint64_t a, uint64_t b,
                           uint64_t c, uint64_t d, uint64_t e, uint64_t f, uint64_t g, uint64_t h) {
    if (number == REQUEST_CALL)
        serve(plugin, (enum request)a, (struct range){b & ADDRESS_MASK, c}, d, e & ADDRESS_MASK);
    else if (number == GETRANDOM)
        random_target = a & ADDRESS_MASK;
    else
        count(stage == PYTHON_INSTRUCTIONS ? PYTHON_SYSTEM_CALLS : SYSTEM_CALLS, 1);
}

// The kernel's bytes are replaced by the program's own, so that every run takes the same path.
static void on_return(uint64_t plugin, unsigned cpu, int64_t number, int64_t result) {
    if (number != GETRANDOM || result < 0 || !random_bytes.length)
        return;
    count(GETRANDOM_CALLS, 1);
    count(RANDOM_BYTES, (uint64_t)result);
    const uint8_t *source = in_host(random_bytes.start);
    uint8_t *target = in_host(random_target);
    if (random_restarts)
        random_place = 0;
    for (int64_t i = 0; i < result; i++)
        target[i] = source[random_place++ % random_bytes.length];
}

static void attach(uint64_t plugin) {
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(plugin, on_system_call);
    qemu_plugin_register_vcpu_syscall_ret_cb(plugin, on_return);
}

EXPORTED int qemu_plugin_install(uint64_t plugin, const void *emulator, int argc, char **argv) {
    attach(plugin);
    return regcomp(&call, "^bl[xr]?(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?[[:space:]]",
                   REG_EXTENDED | REG_NOSUB);
}
