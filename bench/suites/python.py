"""Python bindings: importing the CUDA driver's, and calling through them."""

from __future__ import annotations

import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from bench.measure import DEPS, SDKBIND, print_call_times, print_table

CUDA = DEPS / "cuda"
PEERS = DEPS / "python-peers"

IMPORT = """
import time
start = time.process_time()
import {module} as driver
driver.cuInit, driver.cuLaunchKernel, driver.CUresult
print((time.process_time() - start) * 1000)
"""

HEADER = """
typedef enum { OK, FAILED } status;
typedef struct { unsigned x, y, z; } size3;
int add(int a, int b);
status get(int *value);
double scale(double x, long n);
status launch(const void *kernel, size3 grid, size3 block, void **arguments, unsigned long memory);
"""
LIBRARY = """
#include "calls.h"
int add(int a, int b) { return a + b; }
status get(int *value) { *value = 1; return OK; }
double scale(double x, long n) { return x * n; }
status launch(const void *k, size3 grid, size3 block, void **a, unsigned long m) { return OK; }
"""
BY_HAND = """
#define Py_LIMITED_API 0x030b0000
#include <Python.h>
#include "calls.h"

static PyObject *call_add(PyObject *self, PyObject *const *given, Py_ssize_t count)
{
    if (count != 2)
        return PyErr_Format(PyExc_TypeError, "two arguments are needed");
    long a = PyLong_AsLong(given[0]), b = PyLong_AsLong(given[1]);
    if ((a == -1 || b == -1) && PyErr_Occurred())
        return NULL;
    if (a != (int)a || b != (int)b)
        return PyErr_Format(PyExc_OverflowError, "too large");
    int result;
    AROUND(result = add(a, b));
    return PyLong_FromLong(result);
}

static PyObject *call_scale(PyObject *self, PyObject *const *given, Py_ssize_t count)
{
    if (count != 2)
        return PyErr_Format(PyExc_TypeError, "two arguments are needed");
    double x = PyFloat_AsDouble(given[0]);
    long n = PyLong_AsLong(given[1]);
    if ((x == -1 || n == -1) && PyErr_Occurred())
        return NULL;
    AROUND(x = scale(x, n));
    return PyFloat_FromDouble(x);
}

static PyMethodDef methods[] = {{"add", (PyCFunction)call_add, METH_FASTCALL},
                                {"scale", (PyCFunction)call_scale, METH_FASTCALL},
                                {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "by_hand", NULL, -1, methods};
PyMODINIT_FUNC PyInit_by_hand(void) { return PyModule_Create(&module); }
"""
CTYPES_BY_HAND = """
import ctypes as c

class size3(c.Structure):
    _fields_ = [("x", c.c_uint), ("y", c.c_uint), ("z", c.c_uint)]

library = c.CDLL("./libcalls.so")
add, get, scale, launch = library.add, library.get, library.scale, library.launch
add.argtypes = [c.c_int, c.c_int]
get.argtypes = [c.POINTER(c.c_int)]
scale.argtypes, scale.restype = [c.c_double, c.c_long], c.c_double
launch.argtypes = [c.c_void_p, size3, size3, c.POINTER(c.c_void_p), c.c_ulong]
"""
TIMER = """
import ctypes, sys, timeit
import calls, by_hand

def timer(api, call):
    names = {name: getattr(api, name) for name in dir(api)}
    names.update(api=api, byref=ctypes.byref, value=ctypes.c_int())
    names["size"] = names["size3"](1, 1, 1) if "size3" in names else None
    return timeit.Timer(call, globals=names)

for call in sys.argv[1:]:
    timers = [timer(api, call) for api in (calls, by_hand)]
    turns = [[each.timeit(2000) / 2000 for each in timers] for _ in range(300)]
    print(call, *(min(seconds) * 1e9 for seconds in zip(*turns)), sep=";")
"""
SCALAR_CALLS = ["add(1, 2)", "scale(1.5, 2)", "api.add(1, 2)"]
OTHER_CALLS = ["get(byref(value))", "launch(None, size, size, None, 0)"]


def output_of(*words: str | Path, cwd: Path) -> str:
    environment = {"PYTHONPATH": str(PEERS), "PATH": "/usr/bin:/bin"}
    pipe = subprocess.PIPE
    return subprocess.run(
        words, cwd=cwd, env=environment, check=True, text=True, stdout=pipe, stderr=pipe
    ).stdout


def build_extension(name: str, *flags: str, cwd: Path) -> None:
    compiler = ["gcc", "-O2", "-shared", "-fPIC", "-I", sysconfig.get_path("include")]
    output_of(*compiler, f"{name}.c", *flags, "-o", f"{name}.abi3.so", cwd=cwd)


def time_imports(scratch: Path) -> None:
    generate = [str(SDKBIND), "--sdk=cuda", "--root", str(CUDA), "--libs=driver"]
    output_of(*generate, "-o", "ours.py", cwd=scratch)
    output_of(*generate, "-o", "compiled.py", "--compiled", cwd=scratch)
    start = time.perf_counter()
    build_extension("compiled_native", cwd=scratch)
    seconds = time.perf_counter() - start
    print_table(
        "Building the CUDA driver's engine", ["Compiler", "s"], [["gcc -O2", f"{seconds:.1f}"]]
    )
    # ctypesgen defines only the functions that it finds, so it needs a library that has them all.
    names = output_of(sys.executable, "-c", "import ours; print(*dir(ours))", cwd=scratch).split()
    stubs = "".join(
        f"void {name}(void) {{}}\n" for name in names if name[:2] == "cu" and name[2].isupper()
    )
    (scratch / "driver.c").write_text(stubs)
    output_of("gcc", "-shared", "-fPIC", "driver.c", "-o", "libdriver.so", cwd=scratch)
    header = CUDA / "nvidia/cu13/include/cuda.h"
    arguments = ["-l", str(scratch / "libdriver.so"), "-o", "theirs.py"]
    output_of(sys.executable, PEERS / "bin/ctypesgen", header, *arguments, cwd=scratch)

    modules = {
        "sdkbind": "ours",
        "sdkbind, compiled": "compiled",
        "ctypesgen": "theirs",
        "cuda.bindings.driver": "cuda.bindings.driver",
    }
    times: dict[str, list[float]] = {name: [] for name in modules}
    for _ in range(15):
        for name, module in modules.items():
            code = IMPORT.format(module=module)
            times[name].append(float(output_of(sys.executable, "-c", code, cwd=scratch)))
    medians = {name: statistics.median(each) for name, each in times.items()}
    print_table(
        "Importing the CUDA driver in Python, and naming three of its items",
        ["Module", "CPU ms", "Against sdkbind"],
        [[name, f"{ms:.1f}", f"{ms / medians['sdkbind']:.1f}x"] for name, ms in medians.items()],
    )


def time_calls(scratch: Path) -> None:
    (scratch / "calls.h").write_text(HEADER)
    (scratch / "calls.c").write_text(LIBRARY)
    output_of("gcc", "-O2", "-shared", "-fPIC", "calls.c", "-o", "libcalls.so", cwd=scratch)
    generate = [str(SDKBIND), "calls.h", "--library", "./libcalls.so", "-o", "calls.py"]

    def report(title: str, peer: str, calls: list[str]) -> None:
        output = output_of(sys.executable, "-B", "-c", TIMER, *calls, cwd=scratch)
        print_call_times(title, peer, output)

    output_of(*generate, cwd=scratch)
    (scratch / "by_hand.py").write_text(CTYPES_BY_HAND)
    report("A checked call from Python", "Unchecked ctypes", SCALAR_CALLS + OTHER_CALLS)

    # An extension module is found before the Python one of the same name.
    (scratch / "by_hand.c").write_text(BY_HAND)
    for title, options, around in [
        ("A compiled call", [], "Py_BEGIN_ALLOW_THREADS call; Py_END_ALLOW_THREADS"),
        ("A compiled call that keeps the GIL", ["--never-blocks=.*"], "call"),
    ]:
        output_of(*generate, "--compiled", *options, cwd=scratch)
        build_extension("calls_native", cwd=scratch)
        build_extension("by_hand", f"-DAROUND(call)={around}", "./libcalls.so", cwd=scratch)
        report(title, "METH_FASTCALL", SCALAR_CALLS)


def run(scratch: Path) -> None:
    time_imports(scratch)
    time_calls(scratch)
