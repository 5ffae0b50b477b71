"""--wrap-static-fns: the C file compiles cleanly, and calls reach the header's functions."""

from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, bind, bound_names, run, run_rust, sdkbind, shared_library

HEADER = """
    #include <stdarg.h>
    typedef struct { int x, y; } point;
    enum color { RED, BLUE };
    static inline point flip(point p) { return (point){p.y, p.x}; }
    static int plain_static(void) { return 1; }
    inline int c99_inline(void) { return 2; }
    extern inline __attribute__((gnu_inline)) int gnu_inline(void) { return 3; }
    static inline void store(volatile int *restrict out, const int in[2]) { *out = in[1]; }
    static inline int (*choose(enum color c))(void) { return c ? plain_static : 0; }
    static inline int last(int n, int rows[n][2], int get(void)) { return rows[n - 1][1] + get(); }
    static inline int first(va_list list) { return va_arg(list, int); }
    static inline int shadowed(int amount) { return amount; }
    #define shadowed(x) 0
    #define amount 7
    static inline int hidden(void) { return 4; }
    #define hidden 0
    __attribute__((deprecated)) static inline int old(void) { return 5; }
    static inline int step_v2(void) { return 6; }
    #define step step_v2
    static inline int vary(int count, ...) { return count; }
    static inline int never_defined(void);
"""


@pytest.mark.parametrize("cc", ["gcc", "clang"])
def test_wrappers_compile_and_run(cc, libclang):
    result = bind(HEADER, "--wrap-static-fns")
    assert "skipped 'vary'" in result.stderr
    assert "skipped 'never_defined'" in result.stderr
    warnings = ["-Wall", "-Wextra", "-Wmissing-prototypes", "-Werror", "-Wno-unused-function"]
    run(cc, *warnings, "-c", "-fPIC", "bindings_extern.c")
    # C leaves it to the library to define what is inline but not static.
    library = "int c99_inline(void) { return 2; } int gnu_inline(void) { return 3; }"
    shared_library("libw.so", library, "-xnone", "bindings_extern.o", "-Wl,-z,defs")
    body = """
        let mut out = 0;
        store(&mut out, [8, 9].as_ptr());
        assert_eq!((flip(point { x: 1, y: 2 }).x, out, c99_inline(), gnu_inline()), (2, 9, 2, 3));
        assert_eq!(last(1, [[0, 4]].as_mut_ptr(), choose(color_BLUE)), 5);
        assert_eq!((shadowed(3), shadowed_function(3), hidden_(), step()), (0, 3, 4, 6));
    """
    run_rust(body, flags=["-L.", "-lw", "-Clink-arg=-Wl,-rpath,$ORIGIN"])


def test_without_the_flag_what_cannot_be_translated_is_reported():
    result = bind("static inline int next(void) { static int n; return n++; }", "--verbose")
    assert "--wrap-static-fns" in result.stderr
    assert not bound_names()
    assert not Path("bindings_extern.c").exists()


def test_the_path_and_the_suffix():
    options = ["--wrap-static-fns-path", "glue", "--wrap-static-fns-suffix", "_glue"]
    bind("static inline int one(void) { return 1; }", "--wrap-static-fns", *options)
    assert "one_glue" in Path("glue.c").read_text()
    run_rust("assert_eq!(one(), 1);", c_source=Path("glue.c").read_text())


def test_cudas_static_functions():
    sdkbind("--sdk", "cuda", "--root", CUDA_WHEELS, "--wrap-static-fns", "-o", "bindings.rs")
    include = next(CUDA_WHEELS.rglob("cuda_runtime_api.h")).parent
    run("gcc", f"-I{include}", "-c", "bindings_extern.c")
    run_rust(
        "assert_eq!(make_cudaExtent(1, 2, 3).depth, 3);", flags=["-Clink-arg=bindings_extern.o"]
    )
