// The harness has no random bytes and no fabric of its own. It asks the test for both.
#pragma once

#include "kem/api.h"

void pipe_send(char tag, const void *data, size_t bytes);
size_t pipe_receive(void *data, size_t room);

extern const struct caller pipe_caller;

// The buffers are on the heap and have exactly `buffer_words`, for the sanitizer to guard.
struct fabric *pipe_fabric(unsigned units, size_t buffer_words);
void pipe_fabric_free(struct fabric *fabric);
