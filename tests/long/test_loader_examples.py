"""The tests of loading that need large downloads or crates.io. `make test-loaders` runs them."""

import re
import shutil

import pytest

from support.gpu_examples import EITHER_WAY, WITH_NVRTC
from support.loading.scenarios import generate
from support.opened import ANSWER, CUDNN, wheels_that_open
from support.tools import ROOT, run, sdkbind, shared_library, write


def copy_example(name):
    ignored = shutil.ignore_patterns("target", "square", "cuda_loader.h")
    shutil.copytree(ROOT / "examples" / name, ".", ignore=ignored, dirs_exist_ok=True)


def check_example(program):
    assert not re.search("cuda|nvrtc", run("readelf", "--dynamic", program).stdout)
    assert re.match(EITHER_WAY, run(program).stdout, re.DOTALL)


def test_the_c_example():
    copy_example("c")
    run("make", "CFLAGS=-O2 -Wall -Wextra -Werror", env=WITH_NVRTC)
    check_example("./square")


def test_the_rust_example():
    copy_example("rust-dynamic")
    for command in ("clippy", "build"):
        run("cargo", command, "--offline", env=WITH_NVRTC)
    check_example("target/debug/dynamic-example")


@pytest.mark.parametrize("libloading", ["0.8", "0.9"])
def test_bindgens_struct_on_libloading(libloading):
    present = "int add(int a, int b); int first(int count, ...); extern int counter;"
    present += "\n#define COUNTER (&counter)\nstatic int (*const SUM)(int, int) = add;\n"
    write("some.h", present)
    write("more.h", f"{present} void absent(void); int new(void);")
    shared_library(
        "libsubject.so",
        "int counter = 5; int add(int a, int b) { return a + b; } int first(int n, ...) { return n; }",
    )
    for name, header, flags in [
        ("Lenient", "more.h", []),
        ("Whole", "some.h", ["--dynamic-link-require-all"]),
        ("Strict", "more.h", ["--dynamic-link-require-all"]),
    ]:
        sdkbind(header, "--dynamic-loading", name, *flags, "-o", f"{name}.rs")
    write(
        "Cargo.toml",
        f"""
        package = {{ name = "user", edition = "2024" }}
        bin = [{{ name = "user", path = "main.rs" }}]
        dependencies = {{ libloading = "{libloading}" }}
        """,
    )
    write(
        "main.rs",
        """
        mod a { include!("Lenient.rs"); }
        mod b { include!("Whole.rs"); }
        mod c { include!("Strict.rs"); }
        fn main() { unsafe {
            let path = "./libsubject.so";
            let a = a::Lenient::new(path).unwrap();
            let b = b::Whole::from_library(libloading::Library::new(path).unwrap()).unwrap();
            print!("{} {} {} ", a.add(1, 2), *a.counter(), a.first.as_ref().unwrap()(7, 0));
            print!("{} {} {} ", (b.add)(3, 4), *b.counter, (b.first)(8));
            print!("{} {} ", *a.COUNTER(), b.SUM().unwrap()(4, 5));
            print!("{} {}", a.absent.is_err(), c::Strict::new(path).is_err());
        } }
        """,
    )
    output = run("cargo", "run", "--quiet", env={"RUSTFLAGS": "-Dwarnings"}).stdout
    assert output == "3 5 7 7 5 8 5 9 true true"


def test_the_c_loader_on_windows(tmp_path):
    mingw = "x86_64-w64-mingw32-gcc"
    generate(tmp_path, "--target", "x86_64-pc-windows-gnu", "-o", "toy_loader.h")
    write(
        "elsewhere.c",
        '#include "toy_loader.h"\nint copy_seen_elsewhere(void) { return toy_copy(); }',
    )
    run(mingw, "-static", "ask.c", "elsewhere.c", "-lpthread", "-o", write("program/ask.exe"))

    def install(path, copy):
        run(mingw, "-shared", f"-DCOPY={copy}", "toy.c", "-o", write(path))
        return f"Z:{tmp_path / path}"

    def ask(*questions, program="ask", **variables):
        wine = {"WINEPREFIX": tmp_path / "wine", "WINEDEBUG": "-all", **variables}
        return run("wine", f"program/{program}.exe", *questions, env=wine).stdout.splitlines()

    in_current_folder = install("toy3.dll", 1)
    install("toydriver.dll", 1)
    assert ask("start", "drv_start", "load,core")[:4] == [
        "7",
        "-9",
        "cannot load the library 'core'; tried:",
        "  toy3.dll: Windows error 126",
    ]
    assert ask(f"load,core,{in_current_folder}", "copy", "race") == ["loaded", "1", "8000"]
    write(
        "errors.c",
        """
        #include "toy_loader.h"
        #include <windows.h>
        int main(void) {
            errno = 33, SetLastError(1234);
            int status = toy_start();
            printf("%d %lu %d", errno, GetLastError(), status);
        }
        """,
    )
    run(mingw, "errors.c", "-o", "program/errors.exe")
    assert ask(program="errors") == ["33 1234 7"]
    install("roots/toy-3.9/lib/toy3.dll", 2)
    install("roots/toy-3.10/lib/toy3.dll", 3)
    assert ask("copy") == ["3"]
    install("named/lib/toy3.dll", 4)
    assert ask("copy", TOY_PATH=f"Z:{tmp_path}/named") == ["4"]
    install("on path/toy3.dll", 5)
    assert ask("copy", WINEPATH=f"Z:{tmp_path}/on path") == ["5"]
    install("program/toy3.dll", 6)
    install("program/toydriver.dll", 6)
    assert ask("copy", "drv_start") == ["6", "-9"]


def test_a_dll_finds_those_that_it_opens(tmp_path):
    mingw = "x86_64-w64-mingw32-gcc"
    site = wheels_that_open("site", windows=True)
    wine = {"WINEPREFIX": tmp_path / "wine", "WINEDEBUG": "-all"}
    sdkbind(*CUDNN, "--root", site, "--target=x86_64-pc-windows-gnu", "-o", "loader.h")
    main = '#include <stdio.h>\nint main(void) { printf("%d", cudnnGetVersion()); }'
    run(mingw, "-Wall", "-Werror", "-include", "loader.h", write("main.c", main), "-o", "loads.exe")
    assert run("wine", "loads.exe", env={**wine, "CUDA_PATH": f"Z:{site}"}).stdout == ANSWER

    run(mingw, "-w", "main.c", site / "nvidia/cudnn/bin/cudnn64_9.dll", "-o", write("pkg/app.exe"))
    sdkbind("bundle", "pkg/app.exe", "--sdk=cuda", "--root", site)
    shutil.rmtree(site)
    assert run("wine", "pkg/app.exe", env=wine).stdout == ANSWER
