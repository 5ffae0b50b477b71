"""A library finds the files that it opens by name: when it is linked, loaded or bundled."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from support.bundling import bundle, changes_nothing, dynamic, names
from support.opened import ANSWER, CUDNN, CUDNN_FILE, build, opener_source, wheels_that_open
from support.sdk_trees import WINDOWS, link_error, plan, tree
from support.tools import run, run_rust, sdkbind, write

MAIN = """
#include API
#include <stdio.h>
int main(void) { return printf("%d", cudnnGetVersion()) < 0; }
"""
LINKED = MAIN.replace("API", "<cudnn.h>")
NVRTC_HEADER = """
typedef enum { NVRTC_SUCCESS } nvrtcResult;
typedef void *nvrtcProgram;
nvrtcResult nvrtcCreateProgram(nvrtcProgram *, const char *, const char *, int, void *, void *);
nvrtcResult nvrtcCompileProgram(nvrtcProgram, int, void *), nvrtcGetProgramLog(nvrtcProgram, char *);
const char *nvrtcGetErrorString(nvrtcResult);
"""
NVRTC_SOURCE = """
int nvrtcCreateProgram(void) { return 0; }
int nvrtcGetProgramLog(void) { return 0; }
int nvrtcCompileProgram(void) { return builtins() < 0; }
const char *nvrtcGetErrorString(int result) { return result ? "no builtins" : "success"; }
"""
CMAKE = "cmake_minimum_required(VERSION 3.18)\nproject(main C)\nadd_executable(main main.c)\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return wheels_that_open(tmp_path_factory.mktemp("wheels"))


def directives(site, form):
    return sdkbind("link", *CUDNN, "--root", site, "--format", form).stdout


def with_flags(site):
    run("cc", "main.c", "-o", "main", "-Wl,--as-needed", *shlex.split(directives(site, "flags")))


def with_cmake(site):
    write("cuda.cmake", directives(site, "cmake"))
    build_with_cmake("include(cuda.cmake)\ntarget_link_libraries(main sdkbind::cuda)")


def with_pkg_config_in_cmake(site):
    write("cuda.pc", directives(site, "pkg-config"))
    build_with_cmake(
        "find_package(PkgConfig)\npkg_check_modules(CUDA REQUIRED IMPORTED_TARGET cuda)\n"
        "target_link_libraries(main PkgConfig::CUDA)"
    )


def build_with_cmake(lines):
    write("CMakeLists.txt", CMAKE + lines)
    run("cmake", ".", "-GNinja", "-DCMAKE_C_COMPILER_WORKS=ON", env={"PKG_CONFIG_PATH": Path.cwd()})
    run("cmake", "--build", ".")


def with_cgo(site):
    Path("main.c").unlink()
    write("go.mod", "module example.com/main\ngo 1.19\n")
    write(
        "main.go",
        f"package main\n/*\n{directives(site, 'cgo')}#include <cudnn.h>\n*/\n"
        'import "C"\nimport "fmt"\nfunc main() { fmt.Print(C.cudnnGetVersion()) }\n',
    )
    run("go", "build", "-buildvcs=false", "-o", "main")


def with_cargo(site):
    write("Cargo.toml", '[package]\nname = "main"\nversion = "0.1.0"\nedition = "2021"\n')
    write("directives", directives(site, "cargo"))
    write("build.rs", 'fn main() { print!("{}", include_str!("directives")); }')
    write(
        "src/main.rs",
        """extern "C" { fn cudnnGetVersion() -> i32; }
        fn main() { print!("{}", unsafe { cudnnGetVersion() }); }""",
    )
    run("cargo", "build", "--offline", "--target-dir=out")
    shutil.move("out/debug/main", "main")


@pytest.mark.parametrize(
    "make_program", [with_flags, with_cmake, with_pkg_config_in_cmake, with_cgo, with_cargo]
)
def test_a_linked_program(site, make_program):
    write("main.c", LINKED)
    make_program(site)
    assert run("./main").stdout == ANSWER
    assert "libnvrtc-builtins.so.13.1" not in dynamic("main", "NEEDED"), "an update renames it"


def build_extension(site, path):
    source = "#include <cudnn.h>\nint version(void) { return cudnnGetVersion(); }"
    flags = shlex.split(directives(site, "flags"))
    run("cc", "-shared", "-fPIC", "-xc", "-", "-xnone", "-o", write(path), *flags, input=source)


def call_extension(path, **options):
    code = f"import ctypes; print(ctypes.CDLL({path!r}).version(), end='')"
    return run(sys.executable, "-c", code, **options).stdout


def test_a_linked_extension(site):
    build_extension(site, "ext.so")
    assert call_extension("./ext.so") == ANSWER


def test_the_c_loader_with_a_search_a_path_and_the_programs_runpath(site):
    sdkbind(*CUDNN, "--root", site, "-o", "loader.h")
    write("main.c", MAIN.replace("API", '"loader.h"'))
    run("cc", "-Wall", "-Wextra", "-Werror", "main.c", "-o", "main", "-ldl")
    assert run("./main", env={"CUDA_PATH": site}).stdout == ANSWER

    together = all_in_one_folder(site)
    run("cc", "main.c", "-o", "main", "-ldl", f"-Wl,--enable-new-dtags,-rpath,{together}")
    assert run("./main").stdout == ANSWER
    load = f'cuda_load_library("cudnn", "{together}/libcudnn.so.9"); return'
    write("main.c", MAIN.replace("API", '"loader.h"').replace("return", load))
    run("cc", "main.c", "-o", "main", "-ldl")
    assert run("./main").stdout == ANSWER


def all_in_one_folder(site):
    for package in ["cu13", "cudnn"]:
        shutil.copytree(site / "nvidia" / package / "lib", "together", dirs_exist_ok=True)
    return Path("together").absolute()


def test_the_rust_loader(site):
    sdkbind(*CUDNN, "--root", site, "--dynamic", "-o", "bindings.rs")
    body = 'print!("{}", cudnnGetVersion());'
    assert run_rust(body, env={"CUDA_PATH": site}) == ANSWER
    runpath = f"-Clink-arg=-Wl,--enable-new-dtags,-rpath,{all_in_one_folder(site)}"
    assert run_rust(body, flags=[runpath]) == ANSWER


def test_the_python_loader(site):
    sdkbind(*CUDNN, "--root", site, "-o", "cuda.py")
    call = "import cuda; print(cuda.cudnnGetVersion(), end='')"
    assert run(sys.executable, "-c", call, env={"PYTHONPATH": site}).stdout == ANSWER
    # Another package has loaded cuDNN by its path, so the system's loader knows its name.
    other = f"import ctypes; ctypes.CDLL('{all_in_one_folder(site)}/libcudnn.so.9')"
    assert run(sys.executable, "-c", f"{other}; {call}").stdout == ANSWER


def test_doctor_compiles_a_kernel():
    site = wheels_that_open("site")
    write(site / "nvidia/cu13/include/nvrtc.h", NVRTC_HEADER)
    source = opener_source("builtins", "libnvrtc-builtins.so.13.1") + NVRTC_SOURCE
    build(site / "nvidia/cu13/lib/libnvrtc.so.13", source)
    doctor = ["doctor", "--sdk=cuda", "--libs=nvrtc", "--root", site]
    assert "Trial run of nvrtc: passed" in sdkbind(*doctor).stdout
    (site / "nvidia/cu13/lib/libnvrtc-builtins.so.13.1").unlink()
    errors = sdkbind(*doctor, status=1).stderr
    assert "'nvrtc' links, but does not work" in errors
    assert "compiling a kernel gave no builtins" in errors


def test_a_bundled_program_leaves_the_vendors_files_as_they_are():
    site = wheels_that_open("site")
    write("main.c", LINKED)
    flags = [f"-I{site}/nvidia/cudnn/include", site / CUDNN_FILE]
    run("cc", "main.c", "-o", write("pkg/main"), *flags)
    bundle("pkg/main", "--into", "pkg/libs", "--sdk=cuda", "--root", site)
    check_copies(site)
    assert run("pkg/main").stdout == ANSWER
    changes_nothing("pkg/main", "--into", "pkg/libs")


def test_a_bundled_extension_takes_nothing_from_another_installation():
    site = wheels_that_open("site")
    build_extension(site, "pkg/ext.so")
    bundle("pkg/ext.so", "--into", "pkg/libs")
    check_copies(site)
    other = tree("other", *names("pkg/libs"))
    assert call_extension("pkg/ext.so", env={"LD_LIBRARY_PATH": other}) == ANSWER
    changes_nothing("pkg/ext.so", "--into", "pkg/libs")


def check_copies(site):
    originals = {path.name: path.read_bytes() for path in site.glob("nvidia/*/lib/*")}
    shutil.rmtree(site)
    assert {path.name: path.read_bytes() for path in Path("pkg/libs").iterdir()} == originals


def test_a_program_for_windows_is_told_every_folder_of_dlls():
    site = wheels_that_open("site", windows=True)
    shutil.move(site / "nvidia/cudnn", "apart")
    apart = tree("apart", "lib/x64/cudnn.lib")
    found = plan("cuda", CUDNN[1], "--root", site, "--target", WINDOWS, env={"CUDNN_PATH": apart})
    assert found["dll_dirs"] == [str(apart / "bin"), str(site / "nvidia/cu13/bin")]


def toy_profile(opens, **more):
    libraries = {"toy": {"header": "toy.h", "link": "toy", "opens": {"linux": opens}}, **more}
    return write("toy.json", json.dumps({"format": 1, "name": "toy", "libraries": libraries}))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("tyo?", "there is no library 'tyo'"),
        ("parts/libx.so", "is not the pattern of a file's name"),
        ("lib*.so.*", "is not the pattern of a file's name"),
    ],
)
def test_a_wrong_entry_is_refused(entry, message):
    assert message in link_error(toy_profile(entry), "--root=.")


def test_libraries_may_open_each_other():
    profile = toy_profile(
        "other", other={"header": "toy.h", "link": "other", "opens": {"linux": "toy"}}
    )
    tree("sdk", "include/toy.h", "lib/libtoy.so.1", "lib/libother.so.2")
    sdkbind("--sdk", profile, "--root=sdk", "-o", "model.json")
    assert json.loads(Path("model.json").read_text())["libraries"][0]["opens"] == ["libother.so.2"]
