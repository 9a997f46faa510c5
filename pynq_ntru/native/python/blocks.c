// cffi lets go of the interpreter's lock for every call, so each function takes it again.
#define Py_LIMITED_API 0x030a0000
#include <Python.h>

#include "api.h"

size_t python_find_blocks(uintptr_t tuple, size_t shortest, size_t longest, uint8_t **blocks,
                          uint8_t *lengths) {
    const PyGILState_STATE state = PyGILState_Ensure();
    const Py_ssize_t count = PyTuple_Size((PyObject *)tuple);
    Py_ssize_t found = 0;
    for (; found < count; found++) {
        char *data;
        Py_ssize_t length;
        if (PyBytes_AsStringAndSize(PyTuple_GetItem((PyObject *)tuple, found), &data, &length)
            || (size_t)length < shortest || (size_t)length > longest)
            break;
        blocks[found] = (uint8_t *)data;
        lengths[found] = (uint8_t)length;
    }
    PyErr_Clear();
    PyGILState_Release(state);
    return (size_t)found;
}

static bool put(uintptr_t list, Py_ssize_t place, PyObject *block) {
    if (block && PyList_SetItem((PyObject *)list, place, block) == 0)
        return true;
    PyErr_Clear();
    return false;
}

bool python_new_blocks(uintptr_t list, size_t size, uint8_t **blocks) {
    const PyGILState_STATE state = PyGILState_Ensure();
    const Py_ssize_t count = PyList_Size((PyObject *)list);
    Py_ssize_t made = 0;
    for (; made < count; made++) {
        PyObject *block = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
        if (!put(list, made, block))
            break;
        blocks[made] = (uint8_t *)PyBytes_AsString(block);
    }
    PyGILState_Release(state);
    return made == count;
}

bool python_copy_blocks(uintptr_t list, uint8_t *const *blocks, const uint8_t *lengths) {
    const PyGILState_STATE state = PyGILState_Ensure();
    const Py_ssize_t count = PyList_Size((PyObject *)list);
    Py_ssize_t made = 0;
    while (made < count
           && put(list, made, PyBytes_FromStringAndSize((char *)blocks[made], lengths[made])))
        made++;
    PyGILState_Release(state);
    return made == count;
}

void python_share_out(uint8_t *buffer, size_t size, size_t count, uint8_t **blocks) {
    for (size_t i = 0; i < count; i++)
        blocks[i] = buffer + i * size;
}
