"""Each declaration is bound to the symbol that a C compiler refers to, and GPU code to none."""

import json
import re
from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, bind, bound_names, run, run_rust, sdkbind, write

pytestmark = pytest.mark.usefixtures("libclang")


def declarations(*arguments, **options):
    sdkbind("-o", "model.json", *arguments, **options)
    return {d.get("name"): d for d in json.loads(Path("model.json").read_text())["declarations"]}


def as_nm_lists_it(declaration):
    version = declaration.get("symbol_version")
    kind = "w" if declaration.get("weak") else "U"
    return [kind, declaration["symbol"] + (f"@{version}" if version else "")]


LINKED = r"""
    #define PIN(name, version) __asm__(".symver " #name "," #name "@" version)
    PIN(before, "V_1.0");
    int before(void), after(void), elsewhere(void), three(void), plain(void);
    extern int variable;
    __asm__(".symver after, after@V2\n\t.symver elsewhere,other@V2; .symver three, three@@@V3");
    PIN(variable, "V1");
    int labelled(void) __asm__("label");
    PIN(label, "V1");
    #define nickname after

    int attribute(void) __attribute__((__nothrow__, __weak__));
    [[gnu::weak]] int bracketed(void);
    int first(void) __attribute__((weak));
    int first(void), middle(void), middle(void) __attribute__((weak)), middle(void);
    #pragma weak pragma_before
    int pragma_before(void), pragma_after(void), directive(void), untaken(void);
    #pragma weak pragma_after
    __asm__(".weak directive");
    #if 0
    #pragma weak untaken
    #endif
    _Pragma("weak quoted") int quoted(void), passed(void), nested(void);
    #define PRAGMA(text) _Pragma(#text)
    #define MAKE_WEAK(name) PRAGMA(weak name)
    #define OPTIONAL(name) MAKE_WEAK(name)
    MAKE_WEAK(passed) OPTIONAL(nested) int strong(void) __attribute__((nothrow));
    static int reference(void) __attribute__((weakref("referent")));
    int equated(void);
    __asm__(".set equated, real");
    #pragma redefine_extname old new
    int old(void);
"""


def test_symbols_are_those_that_gcc_refers_to():
    write("input.h", LINKED)
    found = declarations("input.h", "--", "-std=gnu2x")
    found = {name: it for name, it in found.items() if not name.isupper()}
    assert len(found) == 23
    for name, declaration in found.items():
        source = f"{LINKED} void *address = (void *)&{name};"
        run("gcc", "-std=gnu2x", "-w", "-xc", "-c", "-", "-o", "use.o", input=source)
        listed = [line.split() for line in run("nm", "-u", "use.o").stdout.splitlines()]
        assert as_nm_lists_it(declaration) in listed, name


def test_a_name_that_assembly_makes_a_sum_is_refused():
    messages = bind('extern char a[], b[]; __asm__(".set b, a+4");').stderr
    assert re.findall(r"skipped '(\w+)'", messages) == ["b"]


def test_a_function_may_be_called_symver():
    bind("int symver(const char *); static inline int f(void) { return symver(0); }")
    assert "symver" in bound_names()


@pytest.mark.parametrize(
    "opening",
    [
        '__attribute__((visibility("hidden")))',
        "__attribute__((weak))",
        "#pragma GCC visibility push(hidden)\n",
        "#pragma weak own\n",
    ],
)
def test_a_function_that_each_program_defines_is_not_the_librarys(opening):
    header = f"{opening} int own(void) {{ static int calls; return ++calls; }}"
    assert "own" in bind(header).stderr
    assert "own" not in bound_names()
    bind(header, "--wrap-static-fns")
    run("gcc", "-c", "bindings_extern.c")
    library, flags = "int own(void) { return 99; }", ["-Clink-arg=bindings_extern.o"]
    assert run_rust('print!("{}", own());', c_source=library, flags=flags) == "1"


def test_a_hidden_variable_is_refused_only_if_the_header_defines_it():
    bind("#pragma GCC visibility push(hidden)\nint own = 1; extern int in_an_archive;")
    assert bound_names() == {"in_an_archive"}


KERNELS = r"""
    #define KERNEL extern "C" __global__
    #define DEFINE_KERNEL(name) KERNEL void name(int);
    #define BOTH __host__ __device__
    struct __align__(16) Body { float mass; };
    KERNEL void __launch_bounds__(256) declared(Body *bodies);
    extern "C" void launch(Body *bodies);
    DEFINE_KERNEL(made)
    extern "C" {
    void after_made(void);
    __global__ /* one; two */
    void defined(float *out) { __shared__ int tile[4]; out[threadIdx.x] = tile[0]; __syncthreads(); }
    void with_body(float *out) { defined<<<1, 32>>>(out); }
    inline int inline_launch(float *out) { defined<<<1, 32>>>(out); return 0; }
    __device__ int helper(int);
    BOTH int both(int);
    #ifdef __device__
    #endif
    int after_directive(void);
    }
    extern __constant__ float gravity, drag;
    __device__ int counter = 1;
    extern __managed__ int shared_count;
    extern int on_host;
"""


@pytest.mark.parametrize(
    ("file", "opening", "arguments"),
    [
        ("api.cu", "", []),
        ("api.cuh", "#define __global__\n#define __device__\n", []),
        ("api.cuh", "#include <cuda_runtime.h>\n", ["--sdk=cuda", r"--allowlist-file=api\.cuh"]),
    ],
)
def test_device_code_is_told_from_the_hosts(file, opening, arguments):
    write(file, opening + KERNELS)
    found = declarations(file, *arguments, env={"CUDA_PATH": CUDA_WHEELS})
    expected = dict.fromkeys(["declared", "made", "defined"], "kernel")
    expected |= dict.fromkeys(["helper", "gravity", "drag", "counter", "shared_count"], "on_device")
    expected |= dict.fromkeys(["launch", "after_made", "with_body", "both", "after_directive"])
    expected |= {"on_host": None, "Body": None, "inline_launch": "device_body"}
    assert {name: found[name].get("problem", {}).get("kind") for name in expected} == expected
    assert found["Body"]["align"] == 16


def test_a_kernel_in_a_c_header_is_refused():
    messages = bind("__global__ void kernel(int); void host(int);", "--", "-D__global__=").stderr
    assert "GPU kernel" in messages
    assert bound_names() == {"host"}


def test_an_error_outside_a_body_still_stops_the_run():
    write("api.cuh", "__global__ void k() { threadIdx.x; }\nstruct s { missing m; };")
    messages = sdkbind("api.cuh", status=1).stderr
    assert "missing" in messages
    assert "threadIdx" not in messages
