#include "turn.h"

#include <errno.h>
#include <pthread.h>
#include <sys/file.h>
#include <time.h>

// Waits come in slices, between which the caller may give up.
#define THREAD_SLICE_NS 20000000
#define PROCESS_SLICE_NS 200000
#define SECOND_NS 1000000000

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t freed = PTHREAD_COND_INITIALIZER;
static bool taken;
static pthread_t holder;

static void await_slice(void) {
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    end.tv_nsec += THREAD_SLICE_NS;
    end.tv_sec += end.tv_nsec / SECOND_NS;
    end.tv_nsec %= SECOND_NS;
    pthread_cond_clockwait(&freed, &mutex, CLOCK_MONOTONIC, &end);
}

static enum status exclude_threads(const struct caller *caller) {
    const pthread_t self = pthread_self();
    do {
        pthread_mutex_lock(&mutex);
        const bool reentered = taken && pthread_equal(holder, self);
        if (taken && !reentered)
            await_slice();
        const bool won = !taken;
        if (won) {
            taken = true;
            holder = self;
        }
        pthread_mutex_unlock(&mutex);
        if (won || reentered)
            return won ? STATUS_OK : STATUS_REENTERED;
    } while (!caller_interrupts(caller));
    return STATUS_INTERRUPTED;
}

static void admit_threads(void) {
    pthread_mutex_lock(&mutex);
    taken = false;
    pthread_cond_signal(&freed);
    pthread_mutex_unlock(&mutex);
}

// A register access during another process's download would freeze the board.
static enum status exclude_processes(const struct board *board, const struct caller *caller) {
    while (flock(board->lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            return STATUS_NO_LOCK;
        nanosleep(&(struct timespec){.tv_nsec = PROCESS_SLICE_NS}, NULL);
        if (caller_interrupts(caller))
            return STATUS_INTERRUPTED;
    }
    return STATUS_OK;
}

enum status turn_take(struct turn *turn, const struct caller *caller) {
    if (caller_must_stop())
        return STATUS_INTERRUPTED;
    enum status status = exclude_threads(caller);
    if (status == STATUS_OK && turn->board
        && (status = exclude_processes(turn->board, caller)) != STATUS_OK)
        admit_threads();
    turn->held = status == STATUS_OK;
    return status;
}

void turn_give(struct turn *turn) {
    if (!turn->held)
        return;
    turn->held = false;
    if (turn->board)
        flock(turn->board->lock, LOCK_UN);
    admit_threads();
}

bool turn_after_fork(void) {
    mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    freed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    const bool orphaned = taken && !pthread_equal(holder, pthread_self());
    taken &= !orphaned;
    return orphaned;
}
