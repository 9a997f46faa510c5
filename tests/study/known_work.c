// Does a known amount of each thing that the counter counts, and prints the totals.
// The functions are built as a library, since all of a program's own code counts as Python's.
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "counter.h"

#if defined(__aarch64__)
#define SPIN(turns) __asm__ volatile("1: subs %w0, %w0, #1\n b.ne 1b" : "+r"(turns)::"cc")
#else
#define SPIN(turns) __asm__ volatile("1: subs %0, %0, #1\n bne 1b" : "+r"(turns)::"cc")
#endif

void inner(unsigned turns);
void makes_objects(unsigned turns);
void outer(unsigned turns, void (*callback)(unsigned), volatile char *uncached, volatile char *new);

#ifdef LIBRARY

void inner(unsigned turns) { SPIN(turns); }

void makes_objects(unsigned turns) { SPIN(turns); }

void outer(unsigned turns, void (*callback)(unsigned), volatile char *uncached, volatile char *new) {
    inner(turns);
    callback(3 * turns);
    makes_objects(4 * turns);
    for (unsigned i = 0; i < turns; i++) {
        uncached[0] = uncached[1];
        new[32 * i] = 1;
        getppid();
    }
    for (unsigned i = 0; i < turns; i++)
        (void)new[32 * i];
}

#else

static uint64_t totals[2 * EVENTS];
static char uncached[2], new[1 << 20], salt[] = "salt", drawn[10];

static void ask(enum request request, const void *start, size_t length, size_t extra) {
    syscall(REQUEST_CALL, (size_t)request, start, length, extra, NULL);
}

static void callback(unsigned turns) { SPIN(turns); }

int main(int argc, char **argv) {
    ask(MARK, outer, 0, TRANSFER);
    ask(MARK, inner, 0, HASHING);
    ask(MARK, makes_objects, 0, PYTHON_INSTRUCTIONS);
    ask(UNCACHED, uncached, sizeof uncached, 0);
    ask(RANDOM, salt, 4, 0);
    ask(WATCH, (void *)1, 0, 0);
    ask(COUNT, totals, 0, 0);
    outer((unsigned)atoi(argv[1]), callback, uncached, new);
    if (getrandom(drawn, 9, 0) != 9)
        return 1;
    ask(COUNT, NULL, 0, 0);
    puts(drawn);
    for (unsigned event = 0; event < EVENTS; event++)
        printf("%llu\n", (unsigned long long)totals[event]);
}

#endif
