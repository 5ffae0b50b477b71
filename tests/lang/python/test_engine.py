"""How the compiled engine is built and found, and what modules do apart from calls."""

import sys

import pytest

from support.python_engines import ENGINES, WARNINGS, build_engine, build_facts
from support.tools import CUDA_WHEELS, run, sdkbind, shared_library, write


def python(code, **options):
    return run(sys.executable, "-B", "-Werror", "-c", code, **options)


def generate(header, path="api.py"):
    sdkbind(write("api.h", header), "--library=./libapi.so", "--compiled", "-o", path)


def test_the_engine_is_used_once_it_is_built_and_only_by_its_own_generation():
    shared_library("libapi.so", "long half(long x) { return x / 2; }")
    generate("int half(int);", "mine/api.py")
    program = "from mine import api; print(api.is_compiled, type(api.half).__name__, api.half(8))"
    assert python(program).stdout == "False method 4\n"
    build_engine("mine/api.py", "-O2", "-std=c11", "-Wconversion", "-Wshadow", cc="clang")
    assert python(program).stdout == "True builtin_function_or_method 4\n"
    generate("long half(long);", "mine/api.py")
    refusal = python(program, status=1).stderr
    assert "api_native.abi3.so was built for another generation of mine.api" in refusal


def test_the_engine_keeps_to_the_limited_api():
    generate("struct big { long a[5]; }; struct big f(struct big, double, const char *);")
    include, _ = build_facts(sys.executable)
    macros = run("gcc", *WARNINGS, "-isystem", include, "-E", "-dM", "api_native.c").stdout
    assert "#define Py_LIMITED_API 0x030b0000" in macros


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_a_fork_during_a_first_use_leaves_the_module_working(engine):
    shared_library("libapi.so", "int answer(void) { return 42; }")
    engine.bind(
        "api.py", write("api.h", "struct p { int x; }; int answer(void);"), "--library=./libapi.so"
    )
    program = """if True:
        import os, signal, sys, threading, time, warnings, api
        warnings.simplefilter("ignore")
        inside = threading.Event()

        def pause(frame, event, _):
            if frame.f_code.co_name == "_complete" and not inside.is_set():
                inside.set()
                time.sleep(0.1)

        threading.Thread(target=lambda: (sys.setprofile(pause), api.p)).start()
        inside.wait()
        if not os.fork():
            signal.alarm(20)
            os._exit(api.answer() + api.p(x=1).x)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert python(program).stdout == "43\n"


def test_modules_that_share_types_share_exceptions_and_take_other_libraries_objects():
    arguments = ["--sdk=cuda", "--root", CUDA_WHEELS]
    sdkbind(*arguments, "--libs=runtime", "-o", "runtime.py")
    sdkbind(*arguments, "--libs=driver", "-o", "driver.py")
    write(
        "mine.h",
        "#include <cuda.h>\n#include <cuda_runtime_api.h>\ncudaError_t mine(cudaStream_t, CUdeviceptr);",
    )
    shared_library("libmine.so", "int mine(long stream, long data) { return stream + data; }")
    sharing = ["--libs=runtime", "--types-from=runtime=runtime", "--allowlist-function=mine"]
    sdkbind(*arguments, "mine.h", *sharing, "--library=./libmine.so", "-o", "mine.py")
    program = """if True:
        import driver, mine, runtime
        class Stream:
            def __cuda_stream__(self): return 0, 1
        class Array:
            __cuda_array_interface__ = {"shape": (1,), "typestr": "<f4", "data": (1, False)}
        try:
            mine.check(mine.mine(Stream(), Array()))
        except runtime.StatusError as error:
            print(error, int(driver.CUstream(Stream())))
        print(mine.LoadError is runtime.LoadError, driver.StatusError is runtime.StatusError)
    """
    output = python(program, env={"PYTHONPATH": CUDA_WHEELS}).stdout
    assert output == "cudaErrorMemoryAllocation: out of memory 1\nTrue False\n"


def test_the_stub_tells_enums_apart_and_knows_what_calls_take():
    header = """
        typedef enum { RED, GREEN } color; typedef enum { SMALL } scale; typedef struct q *queue;
        color paint(color with, const char *name, char **names, float *out, queue on);
    """
    sdkbind(write("api.h", header), "-o", "api.py")
    use = """from array import array
import api
painted: api.color = api.paint(api.RED, "a", ["b"], array("f"), on=api.queue(5))
api.paint(api.RED | api.GREEN, b"a", None, None, int(api.queue()))
names: list[str | None] = [each.name for each in (*api.color, api.color["RED"], api.color.RED)]
api.paint(api.SMALL, None, None, None, None)  # wrong
size: api.scale = api.RED  # wrong
api.paint(0, None, None, b"constant", None)  # wrong
"""
    errors = run(sys.executable, "-m", "mypy", "--strict", write("use.py", use), status=1).stdout
    wrong = [f"use.py:{at}" for at, line in enumerate(use.splitlines(), 1) if "# wrong" in line]
    assert [line.partition(": ")[0] for line in errors.splitlines() if ": error" in line] == wrong
