"""--dynamic: Rust that loads its library, and that user code cannot tell from the linked form."""

from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, bind, check_rust, run, run_rust, sdkbind, shared_library

DYNAMIC = ("--dynamic", "--library", "./libsubject.so")


def test_the_same_code_compiles_linked_and_dynamic():
    header = """
        enum { LIMIT = 3 };
        typedef int (*operation)(int, int);
        int add(int LIMIT, int None);
        int apply(operation with, int path);
        int total(int count, ...);
        _Noreturn void leave(int status);
        static const operation DEFAULT = add;
    """
    source = """
        #include <stdarg.h>
        int add(int a, int b) { return a + b; }
        int apply(int (*with)(int, int), int x) { return with(x, x); }
        int total(int count, ...)
        {
            va_list more;
            va_start(more, count);
            return count + va_arg(more, int) + (int)va_arg(more, double);
        }
        void leave(int status) { __builtin_exit(status); }
    """
    body = """
        let pointer: unsafe extern "C" fn(i32, i32) -> i32 = add;
        let sums = [pointer(1, 2), apply(Some(add), 4), apply(DEFAULT, 5), total(2, 3, 4.0)];
        println!("{sums:?}");
        leave(0)
    """
    bind(header)
    assert run_rust(body, c_source=source) == "[3, 8, 10, 9]\n"
    bind(header, *DYNAMIC)
    assert run_rust(body) == "[3, 8, 10, 9]\n"
    assert "libsubject" not in run("readelf", "--dynamic", "main").stdout


@pytest.mark.parametrize("style", [(), ("--flat",), ("--rust-target", "1.82")])
def test_a_constant_that_holds_a_loaded_address_is_a_function(style):
    header = """
        extern struct group world;
        extern const int table[2];
        int first(int count, ...);
        int is_world(struct group *);
        struct entry { const int *numbers; int (*call)(int, ...); const char *name; };
        #define WORLD ((struct group *)&world)
        #define ANY ((void *)&world)
        static const struct entry ENTRY = {table, first, "e"};
    """
    source = """
        int world;
        const int table[] = {4, 5};
        int first(int count, ...) { return count; }
        int is_world(int *group) { return group == &world; }
    """
    shared_library("libsubject.so", source)
    assert "skipped" not in bind(header, *DYNAMIC, *style).stderr
    body = """
        let entry = ENTRY();
        let found = [is_world(WORLD()), is_world(ANY().cast()), *entry.numbers.add(1)];
        print!("{found:?} {} {}", entry.call.unwrap()(6, 0), *entry.name);
    """
    assert run_rust(body) == "[1, 1, 5] 6 101"


@pytest.mark.parametrize("style", [(), ("--flat",)])
def test_a_header_may_use_the_name_of_the_aligned_helper(style):
    header = """
        typedef struct { char c; } __Aligned16;
        enum { __Aligned8 = 3 };
        typedef float pair __attribute__((vector_size(8)));
        struct all { __Aligned16 a; long double b; pair c; };
    """
    bind(header, *style)
    body = 'print!("{} {} {__Aligned8}", size_of::<__Aligned16>(), size_of::<all>());'
    assert run_rust(body) == "1 48 3"


def test_the_loaders_names_give_way_to_the_headers():
    bind("int has_library(void); enum { name, path, library };", *DYNAMIC)
    shared_library("libsubject.so", "int has_library(void) { return 8; }")
    body = 'print!("{} {}", has_library(), has_library_("subject"));'
    assert run_rust(body) == "8 true"


def test_a_static_function_stays_linked_to_its_wrapper():
    header = "int base(void); static inline int twice(int x) { return 2 * x; }"
    bind(header, *DYNAMIC, "--wrap-static-fns")
    shared_library("libsubject.so", "int base(void) { return 4; }")
    run("gcc", "-c", "bindings_extern.c")
    assert run_rust('print!("{}", twice(base()));', flags=["-Clink-arg=bindings_extern.o"]) == "8"


@pytest.mark.parametrize("style", [(), ("--flat",), ("--default-enum-style", "rust")])
def test_cuda_starts_with_no_driver(style):
    source = [
        "--sdk",
        "cuda",
        "--root",
        CUDA_WHEELS,
        "--allowlist-function",
        "cuda(Free|.*Version)",
    ]
    sdkbind(*source, "--dynamic", "-o", "bindings.rs", *style)
    check_rust(tool="clippy-driver")
    body = """
        let mut version = 0;
        let status = cudaRuntimeGetVersion(&mut version);
        print!("{} {version}", std::mem::transmute::<cudaError_t, u32>(status));
    """
    assert run_rust(body, env={"CUDA_PATH": CUDA_WHEELS}) == "0 13000"
    assert str(CUDA_WHEELS) not in Path("bindings.rs").read_text()


def test_override_abi_reaches_a_variadic_function():
    shared_library("libsubject.so", "int first(int count, ...) { return count; }")
    bind("int first(int count, ...);", *DYNAMIC, "--override-abi=first=C-unwind")
    run_rust("""
        let pointer: unsafe extern "C-unwind" fn(i32, ...) -> i32 = *first;
        assert_eq!(pointer(7, 1), 7);
    """)
