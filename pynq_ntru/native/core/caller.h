// What a running call needs from whoever called it: random bytes, and a chance to interrupt.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "status.h"

struct caller {
    bool (*random)(void *context, uint8_t *out, size_t length);  // NULL for the kernel's
    bool (*may_continue)(void *context);                         // may be NULL
    void *context;
};

enum status caller_random(const struct caller *caller, uint8_t *out, size_t length);

// While the process exits, the calls of every thread but this one are interrupted.
void caller_stop_others(bool stop);
bool caller_must_stop(void);

static inline bool caller_interrupts(const struct caller *caller) {
    return caller_must_stop()
        || (caller && caller->may_continue && !caller->may_continue(caller->context));
}
