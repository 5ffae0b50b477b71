"""A library with no profile: --pkg-config, and headers that are found on the include path."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from support.tools import ROOT, SDKBIND, bound_names, run, sdkbind, shared_library, write

HEADER = """
#ifdef PAIR_WIDE
#define PAIR_BITS 64
#endif
int pair_core(void);
int pair_extra(void);
"""
PROGRAM = '#include <pair.h>\n#include <stdio.h>\nint main() { printf("%d %d", pair_extra(), PAIR_BITS); }'


@pytest.fixture
def env():
    """Installs a package of two libraries under a prefix with a space in it."""
    prefix = Path("my prefix").resolve()
    write(prefix / "include/pair-1/pair.h", HEADER)
    for name, value in [("core", 1), ("extra", 2)]:
        file = f"lib{name}.so.3"
        source = f"int pair_{name}(void) {{ return {value}; }}"
        shared_library(prefix / "lib" / file, source, f"-Wl,-soname,{file}")
        (prefix / f"lib/lib{name}.so").symlink_to(file)
    escaped = str(prefix).replace(" ", r"\ ")
    write(
        "pc/pair.pc",
        f"prefix={escaped}\nName: pair\nDescription: two libraries\nVersion: 1.5\n"
        "Cflags: -I${prefix}/include/pair-1 -DPAIR_WIDE\nLibs: -L${prefix}/lib -lcore -lextra\n",
    )
    return {"PKG_CONFIG_PATH": Path("pc").resolve()}


def output_of_program(flags):
    run("gcc", write("main.c", PROGRAM), *flags)
    return run("./a.out").stdout


def test_the_directives_build_a_program_that_runs(env):
    plan = json.loads(sdkbind("link", "--pkg-config=pair >= 1.2", "--format=json", env=env).stdout)
    assert output_of_program(plan["compile_flags"] + plan["link_flags"]) == "2 64"


def test_bindings_load_its_libraries_and_hold_no_path(env):
    arguments = ["pair.h", "--pkg-config", "pair", "-o", "pair.py", "--depfile", "pair.d"]
    assert "put that folder on the loader's path" in sdkbind(*arguments, env=env).stderr
    assert "my prefix" not in Path("pair.py").read_text()
    assert "pair.pc" in Path("pair.d").read_text()
    code = "import pair; print(pair.pair_core(), pair.pair_extra(), pair.PAIR_BITS)"
    found = {"LD_LIBRARY_PATH": Path("my prefix/lib").resolve()}
    assert run(sys.executable, "-c", code, env=found).stdout == "1 2 64\n"


def test_verify_checks_its_libraries(env):
    report = sdkbind("verify", "pair.h", "--pkg-config", "pair", "--strict", env=env).stdout
    assert "export 2 of 2" in report


def test_a_real_package():
    sdkbind("sqlite3.h", "--pkg-config", "sqlite3", "-o", "lite.py")
    version = run("pkg-config", "--modversion", "sqlite3").stdout
    code = "import lite; print(lite.sqlite3_libversion().decode())"
    assert run(sys.executable, "-c", code).stdout == version


def test_a_profile_finds_its_sdk_by_the_package(env):
    library = {"header": "pair.h", "link": "core", "options": {"allowlist-item": "(?i)pair_.*"}}
    profile = {"format": 1, "name": "pair", "libraries": {"core": library}}
    write("pair.json", json.dumps({**profile, "options": {"pkg-config": "pair"}}))
    result = sdkbind("--sdk", "pair.json", "-o", "a.rs", "--link", "json", env=env)
    plan = json.loads(result.stdout)
    assert output_of_program(plan["compile_flags"] + plan["link_flags"]) == "2 64"
    assert "PAIR_BITS" in bound_names("a.rs")
    assert "my prefix" not in sdkbind("--sdk", "pair.json", "--lang", "python", env=env).stdout
    sdkbind("doctor", "--sdk", "pair.json", env=env)

    write("other/include/pair.h", HEADER)
    stderr = sdkbind("--sdk", "pair.json", "--root", "other", env=env, status=1).stderr
    assert "pkg-config's flags are for" in stderr


def test_cmake(env):
    write("main.c", PROGRAM)
    write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 3.21)
        project(pair C)
        find_package(sdkbind REQUIRED)
        sdkbind_generate(pair HEADERS pair.h PKG_CONFIG pair OUTPUTS pair.rs)
        add_executable(main main.c)
        target_link_libraries(main PRIVATE pair)
        """,
    )
    places = [f"-Dsdkbind_DIR={ROOT}/packages/cmake", f"-DSDKBIND_EXECUTABLE={SDKBIND}"]
    run("cmake", "-GNinja", "-Bbuild", *places, env=env)
    run("cmake", "--build", "build")
    assert run("build/main").stdout == "2 64"
    assert "pair_extra" in bound_names("build/pair.rs")


@pytest.mark.parametrize(
    ("arguments", "variables", "expected"),
    [
        ("--pkg-config absent", {}, "cannot give the flags of 'absent'"),
        ("--pkg-config 'zlib >= 99'", {}, "cannot give the flags of 'zlib >= 99'"),
        ("--pkg-config=--version", {}, "cannot give the flags of '--version'"),
        ("--pkg-config zlib", {"PKG_CONFIG": "absent"}, "cannot run pkg-config"),
        ("--pkg-config zlib --target x86_64-pc-windows-gnu", {}, "would answer for this machine"),
    ],
)
def test_what_it_cannot_answer_is_an_error(arguments, variables, expected):
    assert expected in sdkbind("zlib.h", *shlex.split(arguments), env=variables, status=1).stderr


def test_a_header_here_comes_before_one_on_the_include_path():
    write("include/api/one.h", "int there(void);")
    sdkbind("api/one.h", "-o", "bindings.rs", "--", "-Iinclude")
    assert bound_names() == {"there"}
    write("api/one.h", "int here(void);")
    sdkbind("api/one.h", "-o", "bindings.rs", "--", "-Iinclude")
    assert bound_names() == {"here"}
