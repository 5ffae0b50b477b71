"""Under Make and CMake, each kind of change regenerates, and a second build does nothing."""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, ROOT, SDKBIND, bound_names, run, shared_library, write
from support.toy_sdk import install_toy, install_toy_in_pytorch, write_profile

ON_PATH = {"PATH": f"{Path(SDKBIND).parent}:{os.environ['PATH']}"}
FIND_PACKAGE = [f"-Dsdkbind_DIR={ROOT}/packages/cmake", f"-DSDKBIND_EXECUTABLE={SDKBIND}"]

MAIN = """
#include <stdio.h>
#include <toy.h>
int main(void) { printf("%d %d", TOY_VERSION, toy_version()); }
"""

MAKEFILE = """
out/app: main.c out/toy.rs
\t$(CC) $< -o $@ $(shell sdkbind link --sdk toy.json)
out/toy.rs:
\tsdkbind --sdk toy.json -o $@ --depfile out/toy.mk
-include out/toy.mk
"""


def write_cmake_lists(body, languages="C"):
    write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.21)
        project(user {languages})
        find_package(sdkbind REQUIRED)
        {body}
        """,
    )


def configure(*arguments, **options):
    return run("cmake", "-B", "out", *FIND_PACKAGE, *arguments, **options)


def set_up_project(system, env):
    write_profile()
    write("main.c", MAIN)
    if system == "make":
        write("Makefile", MAKEFILE)
        return ["make"]
    write_cmake_lists(
        """
        sdkbind_generate(toy_api SDK toy.json OUTPUTS toy.rs)
        add_executable(app main.c)
        target_link_libraries(app PRIVATE toy_api)
        """
    )
    # GNU ld does not escape spaces in the depfile that newer CMakes ask it for.
    configure("-G", system, "-DCMAKE_LINK_DEPENDS_USE_LINKER=OFF", env=env)
    return ["cmake", "--build", "out"]


def times():
    products = [Path("out/toy.rs"), Path("out/app"), Path("out/cmake_install.cmake")]
    return [path.exists() and path.stat().st_mtime_ns for path in products]


def build_twice(command, env):
    """Returns the version that the bindings, the program's header and its library each have."""
    run(*command, env={**ON_PATH, **env})
    after_first = times()
    assert "Configuring" not in run(*command, env={**ON_PATH, **env}).stdout
    assert times() == after_first
    time.sleep(0.02)  # so that the next edit has a later time
    bound = re.search(r"TOY_VERSION: u32 = (\d+)", Path("out/toy.rs").read_text())[1]
    return f"{bound} {run('out/app').stdout}"


@pytest.mark.parametrize("system", ["make", "Unix Makefiles", "Ninja"])
def test_each_change_regenerates_once(system):
    # The second is the older, so that no file's time gives the change away.
    second, first = install_toy("sdk é two", 2), install_toy("sdk one", 1)
    env = {"TOY_HOME": first}
    build = set_up_project(system, env)
    assert build_twice(build, env) == "1 1 1"

    header = first / "include/toy.h"
    original = header.read_text()
    write(first / "include/more.h", "int more(void);")
    write(header, original + '#include "more.h"\n')
    build_twice(build, env)
    assert "more" in bound_names("out/toy.rs")

    write(header, original)
    (first / "include/more.h").unlink()
    build_twice(build, env)
    assert "more" not in bound_names("out/toy.rs")

    write_profile(options={"blocklist-function": ["toy_version"]})
    build_twice(build, env)
    assert "toy_version" not in bound_names("out/toy.rs")

    assert build_twice(build, {"TOY_PATH": second}) == "2 2 2"
    assert build_twice(build, env) == "1 1 1"
    failed = run(*build, env={**ON_PATH, "TOY_PATH": "/nowhere"}, status=None)
    assert failed.returncode != 0
    assert "TOY_PATH is '/nowhere'" in failed.stdout + failed.stderr


def test_cmake_keeps_the_sdk_that_it_was_configured_with():
    build = set_up_project("Ninja", {"TOY_PATH": install_toy("one", 1)})
    assert build_twice(build, {}) == "1 1 1"
    configure()
    run(*build, "--target", "clean")
    assert build_twice(build, {}) == "1 1 1"
    configure(env={"TOY_PATH": install_toy("two", 2)})
    assert build_twice(build, {}) == "2 2 2"


def test_cmake_compiles_the_wrappers_of_a_plain_header():
    write("sub/include/limit.h", "#define LIMIT (FACTOR * 2)")
    write("sub/api.h", "#include <limit.h>\nstatic inline int limit(void) { return LIMIT; }")
    write(
        "sub/CMakeLists.txt",
        """
        sdkbind_generate(api HEADERS api.h OUTPUTS a/api.rs WRAP_STATIC_FNS
          INCLUDE_DIRECTORIES include DEFINITIONS FACTOR=21 OPTIONS --blocklist-var "A|B")
        """,
    )
    write("main.c", "int limit__extern(void);\nint main(void) { return limit__extern(); }")
    write_cmake_lists(
        "add_subdirectory(sub)\nadd_executable(app main.c)\ntarget_link_libraries(app api)"
    )
    configure("-GNinja")
    run("ninja", "-Cout")
    run("out/app", status=42)
    assert bound_names("out/sub/a/api.rs") >= {"limit", "LIMIT"}
    assert "no work to do" in run("ninja", "-Cout").stdout


def test_cmake_loads_a_dynamic_sdk_without_linking_it():
    root = install_toy("sdk", 7)
    os.rename(root / "lib", "later")
    write_profile()
    write("main.c", '#include "toy_loader.h"\nint main(void) { return toy_version(); }')
    write_cmake_lists(
        """
        sdkbind_generate(api SDK toy.json ROOT sdk DYNAMIC OUTPUTS toy_loader.h)
        add_executable(app main.c)
        target_link_libraries(app api)
        """
    )
    configure("-GNinja")
    run("ninja", "-Cout")
    run("out/app", env={"LD_LIBRARY_PATH": "later"}, status=7)


def test_cmake_generates_for_the_target_of_a_cross_build():
    write("api.h", "#define POINTER_SIZE __SIZEOF_POINTER__")
    write_cmake_lists("sdkbind_generate(api HEADERS api.h OUTPUTS api.rs)", "NONE")
    assert "pass TRIPLE" in configure("-DCMAKE_SYSTEM_NAME=Linux", status=1).stderr
    configure("-DCMAKE_C_COMPILER_TARGET=armv7-linux-gnueabihf")
    run("cmake", "--build", "out")
    assert "POINTER_SIZE: u32 = 4;" in Path("out/api.rs").read_text()


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_cmake_takes_another_targets_usage_requirements(generator):
    write("in one/a.h", "#define A (FIRST + SECOND)")
    write("two/b.h", "#define B (THIRD + FOURTH)")
    write("api.h", "#include <a.h>\n#include <b.h>")
    write_cmake_lists(
        """
        add_library(mine INTERFACE)
        target_include_directories(mine INTERFACE "in one" two)
        target_compile_definitions(mine INTERFACE FIRST=1 SECOND=2)
        sdkbind_generate(api HEADERS api.h OUTPUTS api.rs
          INCLUDE_DIRECTORIES $<TARGET_PROPERTY:mine,INTERFACE_INCLUDE_DIRECTORIES> $<0:none>
          DEFINITIONS $<TARGET_PROPERTY:mine,INTERFACE_COMPILE_DEFINITIONS> -DTHIRD=3 $<1:FOURTH=4>)
        """,
        "NONE",
    )
    configure("-G", generator)
    run("cmake", "--build", "out")
    assert re.findall(r"[AB]: u32 = (\d+)", Path("out/api.rs").read_text()) == ["3", "7"]


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_cmake_passes_an_option_as_it_is_written(generator):
    lines = ["use core::mem;", "#[allow(unused)] const A: [u8; 1] = [b'$']; // \"a\" `b` \\c"]
    write("api.h", "int f(void);")
    options = " ".join(f"--raw-line [=[{line}]=]" for line in lines)
    write_cmake_lists(
        f"sdkbind_generate(api HEADERS api.h OUTPUTS api.rs OPTIONS {options})", "NONE"
    )
    configure("-G", generator)
    run("cmake", "--build", "out")
    assert set(lines) <= {line.strip() for line in Path("out/api.rs").read_text().splitlines()}


def test_cmake_binds_what_the_projects_c_flags_compile():
    total = "sizeof(enum e) * 100 + TENS * 10 + ONES + sizeof(long double) + __AVX__"
    write("api.h", f"enum e {{ E }};\n#define FACTS ({total})")
    write("main.c", '#include "api.h"\nint main(void) { return FACTS; }')
    write_cmake_lists(
        "sdkbind_generate(api HEADERS api.h OUTPUTS api.rs)\nadd_executable(app main.c)"
    )
    flags = "-fshort-enums -fconserve-stack -D TENS=2 -DONES=3 -mlong-double-64 -march=x86-64-v3"
    configure("-GNinja", f"-DCMAKE_C_FLAGS={flags}")
    run("ninja", "-Cout")
    facts = run("out/app", status=None).returncode
    assert re.search(rf"FACTS: \w+ = {facts};", Path("out/api.rs").read_text())


@pytest.mark.parametrize(
    ("generator", "language"), [("Unix Makefiles", "C"), ("Ninja Multi-Config", "CXX")]
)
def test_cmake_binds_what_the_build_type_and_the_directory_compile(generator, language):
    header = """
        enum e { E };
        #ifdef NDEBUG
        #define FACTS (sizeof(enum e) * 20 + sizeof(TEXT) + OWN + BUILD)
        #else
        #define FACTS (sizeof(enum e) * 40 + sizeof(TEXT) + OWN + BUILD)
        #endif
    """
    write("api.h", header)
    main = write(f"main.{language.lower()}", '#include "api.h"\nint main(void) { return FACTS; }')
    write_cmake_lists(
        f"""
        add_compile_definitions([[TEXT="a, b>"]] BUILD=$<IF:$<CONFIG:Debug>,1,2> $<0:NDEBUG>)
        add_compile_options(-fconserve-stack
          "$<$<{language}_COMPILER_ID:GNU,Clang>:-Wall;-fshort-enums>"
          $<$<COMPILE_LANGUAGE:C,CXX>:-DOWN=7> $<$<COMPILE_LANGUAGE:CUDA>:-DOWN=8>
          $<$<COMPILE_LANG_AND_ID:{language},MSVC>:-DOWN=9>)
        sdkbind_generate(api HEADERS api.h OUTPUTS api.rs)
        add_executable(app {main})
        """,
        language,
    )
    for build in "Release", "Debug":
        is_single = generator == "Unix Makefiles"
        configure("-G", generator, *[f"-DCMAKE_BUILD_TYPE={build}"] * is_single)
        run("cmake", "--build", "out", "--config", build)
        facts = run("out/app" if is_single else f"out/{build}/app", status=None).returncode
        assert re.search(rf"FACTS: \w+ = {facts};", Path("out/api.rs").read_text())


def test_cmake_compiles_the_wrappers_with_the_arguments_of_the_parse():
    write("api.h", "#ifndef N\n#define N 1\n#endif\nstatic int n(void) { return N + M; }")
    write("main.c", "int n__extern(void);\nint main(void) { return n__extern(); }")
    write_cmake_lists(
        """
        sdkbind_generate(api HEADERS api.h OUTPUTS api.rs WRAP_STATIC_FNS CLANG_ARGS -D N=40 -D M=2)
        add_executable(app main.c)
        target_link_libraries(app api)
        """
    )
    configure("-GNinja")
    run("ninja", "-Cout")
    run("out/app", status=42)


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_cmake_owns_the_stub_of_a_python_module(generator):
    write("api.h", "int f(void);")
    write_cmake_lists("sdkbind_generate(api HEADERS api.h OUTPUTS api.py api.json)", "NONE")
    configure("-G", generator)
    run("cmake", "--build", "out")
    os.remove("out/api.pyi")
    run("cmake", "--build", "out")
    assert Path("out/api.pyi").exists()
    assert "Generating" not in run("cmake", "--build", "out").stdout
    run("cmake", "--build", "out", "--target", "clean")
    assert not Path("out/api.pyi").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("HEADER a.h OUTPUTS a.rs", "does not know: HEADER"),
        ("HEADERS a.h", "needs OUTPUTS"),
        ("SDK cuda ROOT nowhere OUTPUTS a.rs", "which is not a folder"),
    ],
)
def test_cmake_names_a_mistake(arguments, message):
    write_cmake_lists(f"sdkbind_generate(api {arguments})", "NONE")
    assert message in configure(status=1).stderr


@pytest.mark.parametrize(
    "commands",
    [[["make"]], [["cmake", ".", *FIND_PACKAGE], ["cmake", "--build", "."]]],
    ids=["make", "cmake"],
)
def test_the_example_runs(commands):
    shutil.copytree(ROOT / "examples" / commands[0][0], ".", dirs_exist_ok=True)
    for command in commands:
        run(*command, env={**ON_PATH, "CUDA_PATH": CUDA_WHEELS})
    assert run("./version").stdout == "headers 13000, library 13000\n"
    assert "cudaMalloc" in bound_names("cuda.rs")


def test_cmake_links_every_driver_that_is_asked_for():
    libraries = {}
    for name, value in {"first": 40, "second": 2}.items():
        write(f"sdk/include/{name}.h", f"int {name}(void);")
        source = f"int {name}(void) {{ return {value}; }}"
        shared_library(f"sdk/lib/lib{name}.so", source, f"-Wl,-soname,lib{name}.so")
        libraries[name] = {"header": f"{name}.h", "link": name, "driver": True}
    write("two.json", json.dumps({"format": 1, "name": "two", "libraries": libraries}))
    write("main.c", "int first(void), second(void);\nint main(void) { return first() + second(); }")
    write_cmake_lists(
        """
        sdkbind_generate(api SDK two.json ROOT sdk LIBS first second OUTPUTS api.rs)
        add_executable(app main.c)
        target_link_libraries(app api)
        """
    )
    configure("-GNinja")
    run("ninja", "-Cout")
    run("out/app", env={"LD_LIBRARY_PATH": "sdk/lib"}, status=42)


def test_cmake_matches_a_pytorch_that_has_no_headers():
    write_profile(torch="cuda")
    install_toy_in_pytorch("site", 10002)
    write("main.c", MAIN)
    write_cmake_lists(
        """
        sdkbind_generate(api SDK toy.json SDK_OPTIONS --match-torch OUTPUTS toy.rs)
        add_executable(app main.c)
        target_link_libraries(app api)
        """
    )
    env = {"PYTHONPATH": Path("site").resolve(), "TOY_PATH": install_toy("sdk", 10001)}
    configure("-GNinja", env=env)
    assert build_twice(["ninja", "-Cout"], env) == "10001 10001 10002"
