// Stands in for XRT on the emulated board. Memory is coherent there, so a sync is only counted.
#include <unistd.h>

#include "plugin/counter.h"

int xclSyncBO(void *device, unsigned buffer, int direction, size_t bytes, size_t offset) {
    syscall(REQUEST_CALL, (size_t)SYNC, offset, bytes);
    return 0;
}
