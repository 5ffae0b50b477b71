"""Each format's own tool builds a program, which must load the very file that was found."""

from pathlib import Path

import pytest

from support.sdk_trees import WINDOWS, cuda_headers, cuda_toolkit, link_error, tree, working_cuda
from support.tools import CUDA_WHEELS, SDKBIND, run, sdkbind, write

PROGRAM = """
#include <cuda_runtime_api.h>
#include <stdio.h>
#ifndef CUDA_API_PER_THREAD_DEFAULT_STREAM
#error the define did not arrive
#endif
int main(void) { return printf("%s", cudaGetErrorString(0)) < 0; }
"""
AWKWARD = 'my sdk\'s $HOME #1 "é"'


def directives(form, root):
    arguments = ["--libs=runtime,driver", "--sdk-features=per-thread-stream", "--format", form]
    return sdkbind("link", "--sdk=cuda", "--root", root, *arguments).stdout


def build_with_flags(root):
    run("sh", "-c", f"cc main.c -o main {directives('flags', root)}")


def build_in_two_steps(root):
    compile_flags, link_flags = directives("cflags", root), directives("ldflags", root)
    run("sh", "-ec", f"cc -c main.c {compile_flags}cc main.o -o main {link_flags}")


def build_with_make(root):
    write("cuda.mk", directives("make", root))
    write("Makefile", "include cuda.mk\nmain: main.c\n\tcc $(CUDA_CFLAGS) $< -o $@ $(CUDA_LIBS)\n")
    run("make")


def build_with_cmake(root):
    write("cuda.cmake", directives("cmake", root))
    write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.16)
        project(main C)
        include(cuda.cmake)
        add_executable(main main.c)
        target_link_libraries(main sdkbind::cuda)
        """,
    )
    run("cmake", ".", "-GNinja", "-DCMAKE_C_COMPILER_WORKS=ON")
    run("cmake", "--build", ".")


def build_with_pkg_config(root):
    write("cuda.pc", directives("pkg-config", root))
    query = ["pkg-config", "--cflags", "--libs", "cuda >= 12.4"]
    # It escapes each byte of a non-ASCII character by itself.
    flags = run(*query, env={"PKG_CONFIG_PATH": "."}).stdout
    run("sh", "-c", f"cc main.c -o main {flags}")


def build_with_cgo(root):
    Path("main.c").unlink()
    write("go.mod", "module example.com/main\ngo 1.19\n")
    write(
        "main.go",
        f"package main\n/*\n{directives('cgo', root)}#include <cuda_runtime_api.h>\n*/\n"
        'import "C"\nimport "os"\n'
        "func main() { os.Stdout.WriteString(C.GoString(C.cudaGetErrorString(0))) }\n",
    )
    run("go", "build", "-buildvcs=false", "-o", "main")


@pytest.mark.parametrize(
    ("build", "folder"),
    [
        (build_with_flags, AWKWARD),
        (build_with_flags, "a,b"),
        (build_in_two_steps, AWKWARD),
        (build_with_make, AWKWARD),
        (build_with_cmake, AWKWARD),
        (build_with_pkg_config, AWKWARD.replace("$", "&")),
        (build_with_cgo, "my sdk $HOME é"),
    ],
)
def test_the_program_loads_the_file_that_was_found(build, folder):
    root = working_cuda(folder)
    write("main.c", PROGRAM)
    build(root)
    rpaths = [line for line in run("readelf", "-d", "main").stdout.splitlines() if "path: " in line]
    assert rpaths
    assert "stubs" not in rpaths[0]
    # The stand-in for the driver that a real machine has.
    tree("driver", f"libcuda.so.1 -> {root}/lib64/stubs/libcuda.so")
    assert (
        run("./main", env={"LD_LIBRARY_PATH": "driver"}).stdout == f"{root}/lib64/libcudart.so.12"
    )


def test_cargo_links_and_informs_dependents():
    root = working_cuda(AWKWARD)
    package = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'
    write("sys/Cargo.toml", package.format("sys") + 'links = "cudart"\n')
    write(
        "sys/build.rs",
        """fn main() {
            let mut link = std::process::Command::new(env!("SDKBIND"));
            assert!(link.args(["link", "--sdk=cuda", "--format=cargo"]).status().unwrap().success());
        }""",
    )
    write(
        "sys/src/lib.rs",
        """#![deny(warnings)]
        #[cfg(all(cuda_major = "12", cuda_version = "12.4", cuda_at_least = "11.8"))]
        #[cfg(all(cuda_at_least = "12.4", not(cuda_at_least = "12.5")))]
        extern "C" { pub fn cudaGetErrorString(error: i32) -> *const std::ffi::c_char; }""",
    )
    write("Cargo.toml", package.format("main") + '[dependencies]\nsys = { path = "sys" }\n')
    write(
        "build.rs",
        """fn main() {
            let get = |key| std::env::var(format!("DEP_CUDART_{key}")).unwrap();
            assert_eq!((get("VERSION").as_str(), get("ROOT").as_str()), ("12.4", env!("CUDA_PATH")));
            println!("cargo:rustc-link-arg=-Wl,-rpath,{}", get("LIBDIR"));
        }""",
    )
    write(
        "src/main.rs",
        """fn main() {
            print!("{}", unsafe { std::ffi::CStr::from_ptr(sys::cudaGetErrorString(0)) }.to_str().unwrap());
        }""",
    )
    run(
        "cargo",
        "build",
        "--offline",
        "--target-dir=out",
        env={"CUDA_PATH": root, "SDKBIND": SDKBIND},
    )
    assert run("out/debug/main").stdout == f"{root}/lib64/libcudart.so.12"


def test_a_static_link_of_the_real_runtime_needs_no_library():
    write(
        "main.c",
        "#include <cuda_runtime_api.h>\n#include <stdio.h>\nint main(void) { puts(cudaGetErrorName(2)); }",
    )
    flags = sdkbind("link", "--sdk=cuda", "--root", CUDA_WHEELS, "--static").stdout
    run("sh", "-c", f"cc main.c -o main {flags}")
    assert run("./main").stdout == "cudaErrorMemoryAllocation\n"
    assert "cudart" not in run("readelf", "-d", "main").stdout


def test_an_msvc_target_gets_its_spelling():
    cuda_headers("Program Files/include")
    root = tree("Program Files", "lib/x64/cudart.lib", "lib/x64/nvml.lib", "include/nvml.h")
    link = ["link", "--sdk=cuda", "--root", root, "--libs=runtime,nvml", "--target"]
    expected = f'"/I{root}/include" /link "/LIBPATH:{root}/lib/x64" cudart.lib nvml.lib\n'
    assert sdkbind(*link, WINDOWS).stdout == expected
    assert sdkbind(*link, "x86_64-pc-windows-gnu").stdout.endswith(" -lcudart -lnvml\n")


@pytest.mark.parametrize(
    ("form", "folder", "cause"),
    [
        *((form, "a\nb", "a line break") for form in ["cargo", "flags", "make", "cmake", "cgo"]),
        ("cmake", "a;b", "';'"),
        ("cmake", "$<a>", "'$<'"),
        ("pkg-config", "${a}", "'${'"),
        *(("cmake", f"a{mark}b", f"'{mark}'") for mark in ",\\[|"),
        *(("pkg-config", f"a{mark}b", f"'{mark}'") for mark in ",$(;\\[|"),
        ("cgo", "a#b", "'#'"),
        ("cgo", "a,b", "','"),
        ("flags", "a:b", "a colon"),
        *(("flags", name, "the loader would replace") for name in ["$ORIGIN", "a${LIB}b"]),
    ],
)
def test_a_path_that_a_format_cannot_hold_is_refused(form, folder, cause):
    assert cause in link_error("cuda", "--root", cuda_toolkit(folder), "--format", form)
