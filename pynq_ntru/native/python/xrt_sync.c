#include <Python.h>

#include "api.h"

enum { TO_DEVICE, FROM_DEVICE };  // XRT's xclBOSyncDirection

// Closing pynq's device frees what the handle points to.
static bool device_is_open(const struct python_xcl_buffer *buffer) {
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject *handle = PyObject_GetAttrString((PyObject *)buffer->pynq_device, "handle");
    const bool same = handle == (PyObject *)buffer->pynq_handle;
    Py_XDECREF(handle);
    PyErr_Clear();
    PyGILState_Release(state);
    return same;
}

static bool xcl_syncs(struct python_xcl_buffer *buffer, int direction) {
    const bool open = buffer->seen_open || device_is_open(buffer);
    buffer->seen_open = open && direction == FROM_DEVICE;  // a call's last sync is a flush
    return open && buffer->sync(buffer->handle, buffer->number, direction, buffer->bytes, 0) == 0;
}

static bool pyxrt_syncs(const struct python_pyxrt_buffer *buffer, int direction) {
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject *result =
        PyObject_CallOneArg((PyObject *)buffer->sync, (PyObject *)buffer->directions[direction]);
    const bool done = result != NULL;
    Py_XDECREF(result);
    PyErr_Clear();
    PyGILState_Release(state);
    return done;
}

static bool xrt_syncs(struct python_xrt_buffer *buffer, int direction) {
    return buffer->xcl.sync ? xcl_syncs(&buffer->xcl, direction)
                            : pyxrt_syncs(&buffer->pyxrt, direction);
}

bool python_xrt_flush(void *context) {
    struct python_xrt_buffer *buffer = context;
    return xrt_syncs(buffer, TO_DEVICE) || buffer->pynq_flush(buffer->pynq_buffer);
}

bool python_xrt_invalidate(void *context) {
    struct python_xrt_buffer *buffer = context;
    return xrt_syncs(buffer, FROM_DEVICE) || buffer->pynq_invalidate(buffer->pynq_buffer);
}
