#include <Python.h>
#include <musa_runtime_api.h>

static PyObject *runtime_version(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    int version;
    musaError_t status = musaRuntimeGetVersion(&version);
    if (status != musaSuccess)
        return PyErr_Format(PyExc_RuntimeError, "MUSA: %s", musaGetErrorString(status));
    return PyLong_FromLong(version);
}

static PyMethodDef functions[] = {
    {"runtime_version", runtime_version, METH_NOARGS, "The version of the loaded runtime."},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_native",
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void)
{
    return PyModule_Create(&definition);
}
