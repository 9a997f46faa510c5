// The one function of XRT's that C calls. It has the prototype of XRT 2.13's xrt.h.
#include <stddef.h>

int (*xrt_on_sync)(void *handle, unsigned number, int direction, size_t bytes, size_t offset);

int xclSyncBO(void *handle, unsigned number, int direction, size_t bytes, size_t offset) {
    return xrt_on_sync(handle, number, direction, bytes, offset);
}

void xclClose(void *handle) { (void)handle; }
