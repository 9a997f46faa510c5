// How a call into the C layer ended.
#pragma once

enum status {
    STATUS_OK,
    STATUS_BAD_CIPHERTEXT,
    STATUS_NO_RANDOMNESS,
    STATUS_TOO_MANY_ATTEMPTS,
    STATUS_LIBRARY_FAILED,
    STATUS_INTERRUPTED,
    STATUS_TIMEOUT,
    STATUS_FABRIC_FAULT,  // fabric.errors and fabric.refusal say which
    STATUS_WRONG_RESULT,
    STATUS_REPLACED,
};
