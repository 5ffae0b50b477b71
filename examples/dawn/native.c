#include <Python.h>
#include <webgpu/webgpu.h>

static PyObject *can_create_instance(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    WGPUInstance instance = wgpuCreateInstance(NULL);
    if (!instance)
        Py_RETURN_FALSE;
    wgpuInstanceRelease(instance);
    Py_RETURN_TRUE;
}

static PyMethodDef functions[] = {
    {"can_create_instance", can_create_instance, METH_NOARGS, "Whether WebGPU starts."},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_native",
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void)
{
    return PyModule_Create(&definition);
}
