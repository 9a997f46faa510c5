// A process has one fabric, so its threads take turns at it, and on a board so do our processes.
#pragma once

#include "board.h"
#include "caller.h"

struct turn {
    const struct board *board;  // NULL in simulation
    bool held;
};

// Waits until the fabric is free. Ctrl-C ends the wait, and so does the process's exit.
enum status turn_take(struct turn *turn, const struct caller *caller);

// Does nothing unless `turn` is held.
void turn_give(struct turn *turn);

// In a forked child: frees the turn if a thread that the child lacks had it, and says if one did.
bool turn_after_fork(void);
