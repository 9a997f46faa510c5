// cffi lets go of the interpreter's lock for every call, so each function takes it again.
// The stable ABI has functions in place of these macros, which would add 0.3 us to each message.
#include <Python.h>

#include "api.h"

static bool is_block(PyObject *item, size_t shortest, size_t longest) {
    return PyBytes_Check(item) && shortest <= (size_t)PyBytes_GET_SIZE(item)
        && (size_t)PyBytes_GET_SIZE(item) <= longest;
}

size_t python_find_blocks(uintptr_t tuple, size_t shortest, size_t longest, uint8_t **blocks,
                          uint8_t *lengths) {
    const PyGILState_STATE state = PyGILState_Ensure();
    size_t misfit = (size_t)PyTuple_GET_SIZE((PyObject *)tuple);
    // Backwards, as making the tuple has left its last items in the cache.
    for (size_t i = misfit; i-- > 0;) {
        PyObject *block = PyTuple_GET_ITEM((PyObject *)tuple, (Py_ssize_t)i);
        if (!is_block(block, shortest, longest)) {
            misfit = i;
            continue;
        }
        blocks[i] = (uint8_t *)PyBytes_AS_STRING(block);
        lengths[i] = (uint8_t)PyBytes_GET_SIZE(block);
    }
    PyGILState_Release(state);
    return misfit;
}

// Returns the data of the new item, or NULL if memory runs out.
static inline uint8_t *put_block(uintptr_t list, size_t place, const uint8_t *data, size_t size) {
    PyObject *block = PyBytes_FromStringAndSize((const char *)data, (Py_ssize_t)size);
    if (!block) {
        PyErr_Clear();
        return NULL;
    }
    PyObject *placeholder = PyList_GET_ITEM((PyObject *)list, (Py_ssize_t)place);
    PyList_SET_ITEM((PyObject *)list, (Py_ssize_t)place, block);
    Py_DECREF(placeholder);
    return (uint8_t *)PyBytes_AS_STRING(block);
}

bool python_make_blocks(void *new_blocks, size_t count) {
    struct python_new_blocks *all = new_blocks;
    const PyGILState_STATE state = PyGILState_Ensure();
    size_t made = all->made;
    while (made < count && (all->blocks[made] = put_block(all->list, made, NULL, all->size)))
        made++;
    all->made = made;
    PyGILState_Release(state);
    return made >= count;
}

bool python_copy_blocks(uintptr_t list, uint8_t *const *blocks, const uint8_t *lengths) {
    const PyGILState_STATE state = PyGILState_Ensure();
    const size_t count = (size_t)PyList_GET_SIZE((PyObject *)list);
    size_t made = 0;
    while (made < count && put_block(list, made, blocks[made], lengths[made]))
        made++;
    PyGILState_Release(state);
    return made == count;
}

void python_share_out(uint8_t *buffer, size_t size, size_t count, uint8_t **blocks) {
    for (size_t i = 0; i < count; i++)
        blocks[i] = buffer + i * size;
}
