#include "reserve.h"

#include <pthread.h>
#include <string.h>

static unsigned forks;
static bool counts_forks;

static void count_fork(void) { forks++; }

__attribute__((constructor)) static void start_counting(void) {
    counts_forks = pthread_atfork(NULL, NULL, count_fork) == 0;
}

enum status random_reserve_take(struct random_reserve *reserve, const struct caller *caller,
                                uint8_t *out, size_t length) {
    if ((caller && caller->random) || length > RESERVE_BYTES || !counts_forks)
        return caller_random(caller, out, length);
    const bool in_stock = reserve->held >= length && reserve->forks == forks;
    if (in_stock)
        memcpy(out, reserve->bytes, length);
    random_reserve_erase(reserve);
    reserve->wanted = length;
    return in_stock ? STATUS_OK : caller_random(NULL, out, length);
}

void random_reserve_fill(struct random_reserve *reserve) {
    if (reserve->wanted && caller_random(NULL, reserve->bytes, reserve->wanted) == STATUS_OK) {
        reserve->held = reserve->wanted;
        reserve->forks = forks;
    }
    reserve->wanted = 0;
}

void random_reserve_erase(struct random_reserve *reserve) { memset(reserve, 0, sizeof *reserve); }
