// How a call into the C layer ended.
#pragma once

enum status {
    STATUS_OK,
    STATUS_REJECTED,  // the input failed the scheme's own checks, and the fabric is well
    STATUS_NO_RANDOMNESS,
    STATUS_TOO_MANY_ATTEMPTS,  // draw after draw was of no use
    STATUS_LIBRARY_FAILED,
    STATUS_INTERRUPTED,
    STATUS_TIMEOUT,
    STATUS_FABRIC_FAULT,  // fabric.errors and fabric.refusal say which
    STATUS_WRONG_RESULT,
    STATUS_REPLACED,
    STATUS_TOO_LARGE,  // a packet or a parameter exceeds the room that there is for it
    STATUS_CLOSED,     // or replaced, before the call began
    STATUS_REENTERED,  // this thread has the turn already
    STATUS_NO_LOCK,
    STATUS_NO_MEMORY,
};
