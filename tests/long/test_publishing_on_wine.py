"""Packaged crates, built for Microsoft's ABI and run under Wine against stand-in libraries."""

from pathlib import Path

import pytest

from support.tools import ROOT, run, sdkbind, write
from support.toy_sdk import write_profile
from support.wine import MINGW, on_z, prepare_wine_for_go, rust_flags_for_wine

WINDOWS = "x86_64-pc-windows-msvc"
CUDA = ROOT / ".deps/cuda-windows"


@pytest.fixture
def ask():
    """Builds and runs a program that prints an expression of the crate in out/."""
    prepare_wine_for_go()  # Rust's standard library needs the same function
    tools = {
        "RUSTC": ROOT / ".deps/rust-cross/bin/rustc",
        "CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS": f"-Dwarnings {rust_flags_for_wine()}",
        "TARGET_CC": "clang-cl-19",
        "TARGET_CFLAGS": "-GS- -Zl",  # both would need Microsoft's libraries
    }
    wine = {"WINEPREFIX": ROOT / ".deps/go-wine", "WINEDEBUG": "-all"}

    def build_and_run(expression, features, when_built, when_run):
        main = f'use any_sys::*;\nfn main() {{ print!("{{:?}}", unsafe {{ {expression} }}) }}'
        write("out/examples/ask.rs", main)
        command = ["cargo", "build", "--offline", "--example=ask", "--target", WINDOWS]
        run(*command, "--features", features, cwd="out", env={**tools, **when_built})
        program = f"out/target/{WINDOWS}/debug/examples/ask.exe"
        return run("wine", program, env={**wine, **when_run}).stdout

    return build_and_run


def package(*arguments):
    targets = ["--target=x86_64-unknown-linux-gnu", "--target", WINDOWS]
    sdkbind("package", "--lang=rust", "--name=any-sys", "--into=out", *targets, *arguments)


def test_the_crate_of_cuda_loads_or_links_its_runtime(ask):
    package("--sdk=cuda", "--libs=runtime,driver", "--root", CUDA)
    source = """#include <cuda_runtime_api.h>
        cudaError_t cudaRuntimeGetVersion(int *size) { *size = sizeof(struct cudaDeviceProp); return 0; }"""
    library = write("stand-in/bin/cudart64_13.dll").resolve()
    run(
        MINGW,
        "-shared",
        "-I",
        CUDA / "nvidia/cu13/include",
        "-xc",
        "-",
        "-o",
        library,
        input=source,
    )
    call = "let mut size = 0; (cudaRuntimeGetVersion(&mut size), size as usize == size_of::<cudaDeviceProp>())"
    built = {"CUDA_PATH": CUDA}
    assert ask(call, "", built, {"CUDA_PATH": on_z(library.parents[1])}) == "(cudaSuccess, true)"
    assert ask(call, "", built, {}) == "(cudaErrorSharedObjectSymbolNotFound, false)"


@pytest.mark.parametrize("feature", ["", "dynamic-linking", "static-linking"])
def test_a_wrapper_and_a_variable_work_however_the_crate_links(ask, feature):
    header = """#define TOY_VERSION 10000
        extern int toy_count;
        long toy_size(void);
        static inline long toy_twice(void) { return 2 * toy_size(); }"""
    write("sdk/include/toy.h", header)
    write(
        "toy.c", "#include <toy.h>\nint toy_count = 7; long toy_size(void) { return sizeof(long); }"
    )
    run(MINGW, "-c", "-Isdk/include", "toy.c")
    library = write("sdk/bin/toy.dll").resolve()
    run(MINGW, "-shared", "toy.o", "-o", library, f"-Wl,--out-implib,{write('sdk/lib/toy.lib')}")
    run("ar", "rcs", "sdk/lib/toy_static.lib", "toy.o")
    toy = {"header": "toy.h", "link": "toy", "static": "toy_static"}
    toy["files"] = {"linux": "libtoy.so", "windows": "toy.dll"}
    package("--sdk", write_profile(libraries={"toy": toy}), "--root=sdk", "--wrap-static-fns")
    root = Path("sdk").resolve()
    when_run = {
        "": {"TOY_PATH": on_z(root)},
        "dynamic-linking": {"WINEPATH": on_z(library.parent)},
        "static-linking": {},
    }
    assert (
        ask("(toy_twice(), *toy_count())", feature, {"TOY_PATH": root}, when_run[feature])
        == "(8, 7)"
    )
