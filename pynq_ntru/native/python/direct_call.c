#include <Python.h>

#include "api.h"

static PyObject *call(PyObject *address, PyObject *const *arguments, Py_ssize_t count) {
    if (count != 3 || !PyLong_CheckExact(arguments[0]) || !PyLong_CheckExact(arguments[1])
        || !PyBytes_CheckExact(arguments[2]))
        Py_RETURN_NONE;
    python_direct_function *function = (python_direct_function *)PyLong_AsSize_t(address);
    void *where = PyLong_AsVoidPtr(arguments[0]);
    const void *key = PyLong_AsVoidPtr(arguments[1]);
    char *given, made[PYTHON_DIRECT_ROOM];
    Py_ssize_t length;
    PyBytes_AsStringAndSize(arguments[2], &given, &length);

    PyThreadState *thread = PyEval_SaveThread();
    const int outcome = function(where, key, (uint8_t *)given, (size_t)length, (uint8_t *)made);
    PyEval_RestoreThread(thread);
    if (outcome < 0)
        return PyLong_FromLong(-outcome);
    PyObject *result = PyBytes_FromStringAndSize(made, outcome);
    explicit_bzero(made, (size_t)outcome);
    return result;
}

bool python_make_direct(python_direct_function *function, uintptr_t list) {
    static PyMethodDef method = {"direct_call", (PyCFunction)(void (*)(void))call, METH_FASTCALL,
                                 NULL};
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject *address = PyLong_FromSize_t((size_t)function);
    PyObject *made = address ? PyCFunction_NewEx(&method, address, NULL) : NULL;
    const bool added = made && PyList_Append((PyObject *)list, made) == 0;
    Py_XDECREF(made);
    Py_XDECREF(address);
    PyErr_Clear();
    PyGILState_Release(state);
    return added;
}
