#include "caller.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/random.h>

static atomic_bool stopping;
static pthread_t survivor;

void caller_stop_others(bool stop) {
    if (stop)
        survivor = pthread_self();
    stopping = stop;
}

bool caller_must_stop(void) { return stopping && !pthread_equal(survivor, pthread_self()); }

enum status caller_random(const struct caller *caller, uint8_t *out, size_t length) {
    if (caller && caller->random)
        return caller->random(caller->context, out, length) ? STATUS_OK : STATUS_NO_RANDOMNESS;
    while (length) {
        ssize_t got = getrandom(out, length, 0);
        if (got < 0 && errno != EINTR)
            return STATUS_NO_RANDOMNESS;
        if (got > 0) {
            out += got;
            length -= (size_t)got;
        }
    }
    return STATUS_OK;
}
