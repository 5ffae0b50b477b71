"""Loading is the same in every language, and --library names what is loaded."""

import re
from pathlib import Path

import pytest

from support.loading.linking import LinkingScenarios
from support.loading.scenarios import generate
from support.tools import run, sdkbind, shared_library, write


class TestC(LinkingScenarios):
    def build(self, folder):
        generate(folder, "-o", "toy_loader.h")
        flags = ["-Wall", "-Wextra", "-Werror", "-pthread", "-fsanitize=address,undefined"]
        run("gcc", *flags, "ask.c", "elsewhere.cpp", "-o", "ask", "-ldl", cwd=folder)
        return [folder / "ask"]


class TestRust(LinkingScenarios):
    def build(self, folder):
        generate(folder, "--dynamic", "-o", "toy.rs")
        run("rustc", "--edition=2021", "-Dwarnings", "ask.rs", cwd=folder)
        return [folder / "ask"]


def run_c(body, *flags, **options):
    write("main.c", f'#include "loader.h"\nint main(void) {{ {body} }}')
    run("gcc", "main.c", "-o", "main", "-ldl", *flags)
    return run(Path("main").resolve(), **options).stdout


def file_names(*arguments):
    write("input.h", "int answer(void);")
    text = sdkbind("input.h", "--dynamic", *arguments).stdout
    return re.findall(r'"(.*?)"', re.search(r"system_names: &\[(.*?)\]", text, re.DOTALL)[1])


def test_a_plain_name_becomes_the_installed_versioned_one():
    assert file_names("--library", "z") == ["libz.so.1"]
    assert file_names("--library", "libz") == ["libz.so.1"]
    assert file_names("--library", "m") == ["libm.so.6"]  # libm.so is a linker script
    assert file_names("--library", "not-installed") == ["libnot-installed.so"]
    assert file_names("--library", "libz.so") == ["libz.so"]


@pytest.mark.parametrize(("script", "name"), [("libq.so.1", "libq.so.1"), ("-lother", "libq.so")])
def test_a_linker_script_decides_which_version_is_loaded(script, name):
    for version in (1, 2):
        shared_library(f"lib/libq.so.{version}", "int answer(void) { return 1; }")
    write("lib/libq.so", f"INPUT({script})")
    write("q.pc", f"Name: q\nDescription: q\nVersion: 1\nLibs: -L{Path('lib').resolve()} -lq\n")
    write("input.h", "int answer(void);")
    text = sdkbind("input.h", "--dynamic", "--pkg-config", "q", env={"PKG_CONFIG_PATH": "."}).stdout
    assert re.findall(r'system_names: &\["(.*?)"', text) == [name]


def test_names_on_other_systems():
    windows = file_names("--library", "z", "--target", "x86_64-pc-windows-msvc")
    assert windows == ["z.dll", "libz.dll"]
    assert file_names("--library", "libz", "--target", "x86_64-pc-windows-msvc") == ["libz.dll"]
    macos = file_names("--library", "z", "--target", "aarch64-apple-darwin")
    assert macos[0] == "@rpath/libz.dylib"
    assert all("/" in name for name in macos)


def test_a_relative_path_means_the_same_file_wherever_the_program_runs():
    library = shared_library('odd "d\u00efr\\??/libanswer.so', "int answer(void) { return 42; }")
    write("input.h", "int answer(void);")
    sdkbind("input.h", "--library", library, "-o", "loader.h")
    body = 'printf("%d %d", answer(), answer_has_library("answer"));'
    assert run_c(body, "-trigraphs", cwd="/") == "42 1"


def test_with_no_library_the_program_is_searched_unless_a_path_comes_first():
    library = shared_library("libown.so", "int getpid(void) { return -5; }")
    write("process.h", "int getpid(void);")
    assert "--library" in sdkbind("process.h", "-o", "loader.h").stderr
    assert run_c('printf("%d", getpid() > 0);') == "1"
    assert run_c(f'process_load_library("process", "./{library}"); printf("%d", getpid());') == "-5"


def test_library_replaces_a_profiles_file_or_serves_the_users_header(tmp_path):
    core = shared_library("core.so", "int toy_copy(void) { return 5; }").resolve()
    mine = shared_library("libmine.so", "int mine(void) { return 6; }").resolve()
    write("mine.h", "#include <toy_all.h>\ntoy_status mine(void);")
    generate(tmp_path, "mine.h", f"--library=core={core}", "--library", mine, "-o", "loader.h")
    assert run_c('printf("%d %d %d", toy_copy(), mine(), drv_start());') == "5 6 -9"


def test_the_sdks_own_header_keeps_its_status_under_another_file(tmp_path):
    generate(
        tmp_path, "include/toy.h", "--libs", "core", "--library", "/no/such.so", "-o", "loader.h"
    )
    assert run_c('printf("%d", toy_start());') == "7"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["x.so"], "could replace any of: core, driver"),
        (["cor=x.so"], "NAME is one of: core, driver"),
        (["core="], "replaces no library"),
    ],
)
def test_an_unclear_library_is_refused(tmp_path, values, message):
    generate(tmp_path)
    options = [f"--library={value}" for value in values]
    assert message in sdkbind("--sdk", "./toy.json", "--root", ".", *options, status=2).stderr


def test_a_symbol_is_sought_in_each_library_in_turn():
    write("input.h", "int first(void); int second(void); int neither(void);")
    a = shared_library("liba.so", "int first(void) { return 1; }").resolve()
    b = shared_library("libb.so", "int first(void) { return 8; } int second(void) { return 2; }")
    sdkbind("input.h", f"--library={a}", f"--library=./{b}", "--dynamic", "-oloader.h", "-oapi.rs")
    run_c('printf("%d %d", first(), second()); fflush(stdout); neither();', status=None)
    main = 'fn main() { unsafe { println!("{} {}", first(), second()); neither(); } }'
    run("rustc", "--edition=2021", write("rust.rs", f'include!("api.rs"); {main}'))
    for program in ("./main", "./rust"):
        result = run(program, status=None)
        assert result.stdout.strip() == "1 2"
        assert f"cannot find 'neither' in {a}, {b.resolve()}\n" in result.stderr
