#include <Python.h>

#include "api.h"

enum { TO_DEVICE, FROM_DEVICE };  // XRT's xclBOSyncDirection

// Closing pynq's device frees what the handle points to.
static bool device_is_open(const struct python_xrt_buffer *buffer) {
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject *handle = PyObject_GetAttrString((PyObject *)buffer->pynq_device, "handle");
    const bool same = handle == (PyObject *)buffer->pynq_handle;
    Py_XDECREF(handle);
    PyErr_Clear();
    PyGILState_Release(state);
    return same;
}

static bool xrt_syncs(struct python_xrt_buffer *buffer, int direction) {
    if (!buffer->seen_open)
        buffer->seen_open = device_is_open(buffer);
    return buffer->seen_open
        && buffer->sync(buffer->handle, buffer->number, direction, buffer->bytes, 0) == 0;
}

bool python_xrt_invalidate(void *context) {
    struct python_xrt_buffer *buffer = context;
    return xrt_syncs(buffer, FROM_DEVICE) || buffer->pynq_invalidate(buffer->pynq_context);
}

bool python_xrt_flush(void *context) {
    struct python_xrt_buffer *buffer = context;
    const bool flushed = xrt_syncs(buffer, TO_DEVICE) || buffer->pynq_flush(buffer->pynq_context);
    buffer->seen_open = false;  // every call that uses the buffer ends with a flush
    return flushed;
}
