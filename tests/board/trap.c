// Makes a range of mapped memory behave as registers: each access faults, is passed to the
// simulator, and is then single-stepped. x86-64 Linux only.
#define _GNU_SOURCE
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/mman.h>
#include <ucontext.h>

#define TRAP_FLAG 0x100
#define FAULT_WAS_WRITE 2

static struct {
    char *start;
    size_t length;
    uint32_t (*read)(void *, uint32_t);
    void (*write)(void *, uint32_t, uint32_t);
    void *simulator;
    uint32_t offset;
    bool writing;
} window;

// Every overlay maps the same registers anew. `window` is the mapping of the current access.
#define MAPPINGS 256
static char *mappings[MAPPINGS];
static unsigned mapping_count;

unsigned long trapped_accesses;

static volatile uint32_t *word(void) { return (uint32_t *)(void *)(window.start + window.offset); }

static void before_access(int number, siginfo_t *fault, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    size_t offset = window.length;
    for (unsigned i = 0; i < MAPPINGS && offset >= window.length; i++)
        offset = (size_t)((char *)fault->si_addr - (window.start = mappings[i]));
    if (offset >= window.length || !window.start) {
        signal(number, SIG_DFL);
        return;
    }
    trapped_accesses++;
    window.offset = (uint32_t)offset & ~3u;
    window.writing = registers[REG_ERR] & FAULT_WAS_WRITE;
    mprotect(window.start, window.length, PROT_READ | PROT_WRITE);
    if (!window.writing)
        *word() = window.read(window.simulator, window.offset);
    registers[REG_EFL] |= TRAP_FLAG;
}

static void after_access(int number, siginfo_t *step, void *context) {
    (void)number, (void)step;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
    if (window.writing)
        window.write(window.simulator, window.offset, *word());
    mprotect(window.start, window.length, PROT_NONE);
}

void trap_connect(uint32_t (*read)(void *, uint32_t), void (*write)(void *, uint32_t, uint32_t),
                  void *simulator) {
    window.read = read;
    window.write = write;
    window.simulator = simulator;
}

void trap_watch(char *start, size_t length) {
    mappings[mapping_count++ % MAPPINGS] = start;
    window.length = length;
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = before_access, .sa_flags = SA_SIGINFO}, 0);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = after_access, .sa_flags = SA_SIGINFO}, 0);
    mprotect(start, length, PROT_NONE);
}
