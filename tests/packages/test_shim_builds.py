"""The crate, a packaged crate and CMake each compile a C++ shim, and a program calls through it."""

import os
import shutil
import sys
from pathlib import Path

from support.tools import ROOT, SDKBIND, run, sdkbind, write

# It needs C++20, an include folder and a define, and declares more than the library has.
HEADER = """
#include <factor.hpp>
#include <span>
#include <string>
struct Scaler {
    virtual ~Scaler();
    std::string scale(std::span<const int> numbers) const;
    int unexported();
    int factor = FACTOR * TIMES;
};
Scaler *make_scaler();
template <class T> T twice(T value) { return value + value; }
"""
LIBRARY = """
#include "scaler.h"
Scaler::~Scaler() = default;
std::string Scaler::scale(std::span<const int> all) const { return std::to_string(all[1] * factor); }
Scaler *make_scaler() { return new Scaler; }
"""
FLAGS = ["-std=c++20", "-Iinclude", "-DTIMES=2"]
CALLS = """
let scaler: Owned<Scaler> = make_scaler().unwrap().unwrap();
assert_eq!((scaler.scale(&[0, 7]).unwrap(), twice(4).unwrap()), (b"42".to_vec(), 8));
"""


def write_library():
    write("scaler.h", HEADER)
    write("include/factor.hpp", "#define FACTOR 3")
    write("scaler.cpp", LIBRARY)


def build_archive():
    """A static library links only if it comes after the shim, and before the C++ library."""
    write_library()
    run("c++", *FLAGS, "-fPIC", "-c", "scaler.cpp")
    run("ar", "crs", "libscaler.a", "scaler.o")


def test_the_crate():
    build_archive()
    write(
        "Cargo.toml",
        f"""
        package = {{ name = "user", version = "0.1.0", edition = "2021" }}
        build-dependencies.sdkbind.path = "{ROOT}/packages/rust"
        """,
    )
    write(
        "build.rs",
        f"""fn main() {{
            let builder = sdkbind::builder().header("scaler.h").library("./libscaler.a");
            let builder = builder.clang_args("{" ".join(FLAGS)}".split(' ')).shim("scaler_shim.cpp");
            let builder = builder.role("make_scaler:return=owned").instantiate("twice<int>");
            let path = std::env::var("OUT_DIR").unwrap() + "/scaler.rs";
            builder.generate().unwrap().write_to_file(path).unwrap();
        }}""",
    )
    included = 'include!(concat!(env!("OUT_DIR"), "/scaler.rs"));'
    write("src/main.rs", f"#![deny(warnings)] {included} fn main() {{ unsafe {{ {CALLS} }} }}")
    env = {"SDKBIND": SDKBIND}
    assert "skipped 'Scaler::unexported()'" in run("cargo", "run", "--offline", env=env).stderr
    assert "Compiling" not in run("cargo", "build", "--offline", env=env).stderr
    failure = run("cargo", "build", "--offline", env=env | {"CXX": "no-such-c++"}, status=101)
    assert "cannot run no-such-c++ for the shim" in failure.stderr


def test_a_packaged_crate():
    build_archive()
    options = ["--role=make_scaler:return=owned", "--instantiate=twice<int>", "--library=scaler"]
    package = ["package", "--lang=rust", "--name=scaler-sys", "--into=made", "--shim=shim.cpp"]
    sdkbind(*package, "scaler.h", *options, "--", "-xc++", *FLAGS)
    shutil.rmtree("include")
    os.remove("scaler.h")
    write(
        "made/tests/calls.rs", f"use scaler_sys::*; #[test] fn calls() {{ unsafe {{ {CALLS} }} }}"
    )
    env = {"LIBRARY_PATH": os.getcwd(), "RUSTFLAGS": "-Dwarnings"}
    printed = run("cargo", "test", "--offline", "--tests", cwd="made", env=env).stdout
    assert printed.count("1 passed") == 2


def configure_cmake(body, languages="C CXX", **options):
    write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.21)
        project(user {languages})
        set(CMAKE_CXX_STANDARD 20)
        find_package(sdkbind REQUIRED)
        {body}
        """,
    )
    found = [f"-Dsdkbind_DIR={ROOT}/packages/cmake", f"-DSDKBIND_EXECUTABLE={SDKBIND}"]
    return run("cmake", "-Bout", "-GNinja", *found, **options)


def test_cmake_links_a_shim_into_c_and_builds_one_for_python():
    write_library()
    write(
        "main.c",
        """#include <string.h>
        #include "api.h"
        int main(void) {
            linked_value text;
            linked_Scaler_scale(linked_make_scaler(0), (int[]){0, 7}, 2, &text, 0);
            return strcmp(text.data, "42");
        }""",
    )
    configure_cmake(
        """
        add_library(scaler SHARED scaler.cpp)
        target_include_directories(scaler PUBLIC include)
        target_compile_definitions(scaler PUBLIC TIMES=2)
        sdkbind_generate(for_c HEADERS scaler.h SHIM linked.cpp LIBRARIES scaler OUTPUTS api.h)
        sdkbind_generate(for_python HEADERS scaler.h SHIM loaded.cpp LIBRARIES scaler
          OUTPUTS python/scaler.py)
        add_executable(app main.c)
        target_link_libraries(app for_c)
        """
    )
    run("ninja", "-Cout", "-j2")
    run("out/app")
    assert Path("out/liblinked.a").exists()
    script = "import scaler; print(scaler.Scaler().scale([0, 7]))"
    assert run(sys.executable, "-c", script, env={"PYTHONPATH": "out/python"}).stdout == "42\n"
    assert "no work to do" in run("ninja", "-Cout").stdout


def test_cmake_says_that_a_shim_needs_cpp():
    call = "sdkbind_generate(api HEADERS a.hpp SHIM a.cpp OUTPUTS a.rs)"
    assert "add CXX to project()" in configure_cmake(call, "NONE", status=1).stderr
