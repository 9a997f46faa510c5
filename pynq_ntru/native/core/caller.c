#include "caller.h"

#include <errno.h>
#include <sys/random.h>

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
