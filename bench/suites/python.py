"""Python bindings: importing the CUDA driver's, and calling through them."""

from __future__ import annotations

import statistics
import subprocess
import sys
from pathlib import Path

from bench.measure import DEPS, SDKBIND, print_call_times, print_table

CUDA = DEPS / "cuda"
PEERS = DEPS / "python-peers"

IMPORT = """
import time
start = time.perf_counter()
import {module} as driver
driver.cuInit, driver.cuLaunchKernel, driver.CUresult
print((time.perf_counter() - start) * 1000)
"""

HEADER = """
typedef enum { OK, FAILED } status;
typedef struct { unsigned x, y, z; } size3;
int add(int a, int b);
status get(int *value);
status launch(const void *kernel, size3 grid, size3 block, void **arguments, unsigned long memory);
"""
LIBRARY = """
#include "calls.h"
int add(int a, int b) { return a + b; }
status get(int *value) { *value = 1; return OK; }
status launch(const void *k, size3 grid, size3 block, void **a, unsigned long m) { return OK; }
"""
CALLS = """
import ctypes as c, timeit
import calls

class size3(c.Structure):
    _fields_ = [("x", c.c_uint), ("y", c.c_uint), ("z", c.c_uint)]

by_hand = c.CDLL("./libcalls.so")
by_hand.size3 = size3
by_hand.add.argtypes = [c.c_int, c.c_int]
by_hand.get.argtypes = [c.POINTER(c.c_int)]
by_hand.launch.argtypes = [c.c_void_p, size3, size3, c.POINTER(c.c_void_p), c.c_ulong]

SETUP = "from ctypes import byref, c_int; value = c_int(); size = api.size3(1, 1, 1)"
for call in "add(1, 2)", "get(byref(value))", "launch(None, size, size, None, 0)":
    timers = [timeit.Timer(f"api.{call}", SETUP, globals={"api": api}) for api in (calls, by_hand)]
    turns = [[timer.timeit(2000) / 2000 for timer in timers] for _ in range(300)]
    print(call, *(min(seconds) * 1e9 for seconds in zip(*turns)), sep=";")
"""


def output_of(*words: str | Path, cwd: Path) -> str:
    environment = {"PYTHONPATH": str(PEERS), "PATH": "/usr/bin:/bin"}
    pipe = subprocess.PIPE
    return subprocess.run(
        words, cwd=cwd, env=environment, check=True, text=True, stdout=pipe, stderr=pipe
    ).stdout


def time_imports(scratch: Path) -> None:
    output_of(SDKBIND, "--sdk=cuda", "--root", CUDA, "--libs=driver", "-o", "ours.py", cwd=scratch)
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
        ["Module", "ms", "Against sdkbind"],
        [[name, f"{ms:.1f}", f"{ms / medians['sdkbind']:.1f}x"] for name, ms in medians.items()],
    )


def time_calls(scratch: Path) -> None:
    (scratch / "calls.h").write_text(HEADER)
    (scratch / "calls.c").write_text(LIBRARY)
    output_of("gcc", "-O2", "-shared", "-fPIC", "calls.c", "-o", "libcalls.so", cwd=scratch)
    output_of(SDKBIND, "calls.h", "--library", "./libcalls.so", "-o", "calls.py", cwd=scratch)
    output = output_of(sys.executable, "-c", CALLS, cwd=scratch)
    print_call_times("A call from Python", "ctypes", output)


def run(scratch: Path) -> None:
    time_imports(scratch)
    time_calls(scratch)
