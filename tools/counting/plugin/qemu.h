// What we use of QEMU's interface for plugins, for which Debian 12 has no header.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct qemu_block;
struct qemu_instruction;

enum { QEMU_NO_REGISTERS = 0, QEMU_LOADS_AND_STORES = 3 };

void qemu_plugin_reset(uint64_t plugin, void (*afterwards)(uint64_t plugin));
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin,
                                           void (*)(uint64_t plugin, struct qemu_block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_block *, void (*)(unsigned cpu, void *),
                                          int registers, void *context);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_instruction *,
                                      void (*)(unsigned cpu, uint32_t access, uint64_t, void *),
                                      int registers, int directions, void *context);
void qemu_plugin_register_vcpu_syscall_cb(
    uint64_t plugin, void (*)(uint64_t plugin, unsigned cpu, int64_t number, uint64_t, uint64_t,
                              uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t));
void qemu_plugin_register_vcpu_syscall_ret_cb(
    uint64_t plugin, void (*)(uint64_t plugin, unsigned cpu, int64_t number, int64_t result));

size_t qemu_plugin_tb_n_insns(const struct qemu_block *);
struct qemu_instruction *qemu_plugin_tb_get_insn(const struct qemu_block *, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_instruction *);
void *qemu_plugin_insn_haddr(const struct qemu_instruction *);
size_t qemu_plugin_insn_size(const struct qemu_instruction *);
char *qemu_plugin_insn_disas(const struct qemu_instruction *);
unsigned qemu_plugin_mem_size_shift(uint32_t access);
bool qemu_plugin_mem_is_store(uint32_t access);
uint64_t qemu_plugin_start_code(void);
uint64_t qemu_plugin_end_code(void);
