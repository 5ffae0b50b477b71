"""With --link, --library links a library that no profile names."""

import json
import re
from pathlib import Path

import pytest

from support.tools import bind, run, run_rust, sdkbind, shared_library, write
from support.toy_sdk import install_toy, write_profile

HEADER = "int answer(void);"
SOURCE = "int answer(void) { return 42; }"


def link(library, *options, form="ldflags"):
    return bind(HEADER, "--library", library, "--link", form, *options).stdout


def call(function, flags):
    source = (
        f'#include <stdio.h>\nint {function}(void);\nint main() {{ printf("%d", {function}()); }}'
    )
    run("gcc", write("main.c", source), *flags.split())
    return run(Path("a.out").resolve(), cwd="/").stdout


@pytest.mark.parametrize("form", ["flags", "ldflags", "make", "cmake", "pkg-config", "cgo", "json"])
def test_every_format_links_it(form):
    assert "-lz" in link("z", form=form)
    assert "-l:libz.so.1" in link("libz.so.1", form=form)


@pytest.mark.parametrize(
    ("library", "target", "expected"),
    [
        ("z", "x86_64-unknown-linux-gnu", "dylib=z"),
        ("libz", "x86_64-unknown-linux-gnu", "dylib=z"),
        ("liblibc.so", "x86_64-unknown-linux-gnu", "dylib=libc"),
        ("libpython3.11.so", "x86_64-unknown-linux-gnu", "dylib=python3.11"),
        ("libz.so.1", "x86_64-unknown-linux-gnu", "dylib:+verbatim=libz.so.1"),
        ("libz.1.dylib", "aarch64-apple-darwin", "dylib=z.1"),
        ("libzstd", "x86_64-pc-windows-msvc", "dylib=libzstd"),
        ("libzstd.dll", "x86_64-pc-windows-msvc", "dylib=libzstd"),
        ("libzstd.dll", "x86_64-pc-windows-gnu", "dylib=zstd"),
    ],
)
def test_names_for_cargo(library, target, expected):
    assert f"cargo:rustc-link-lib={expected}\n" in link(library, "--target", target, form="cargo")


@pytest.mark.parametrize("name", ["libanswer.so", "libanswer.so.1", "answer.so", "libanswer.a"])
def test_a_path_gives_a_program_that_starts(name):
    if name.endswith(".a"):
        run("gcc", "-c", write("vendor/answer.c", SOURCE))
        run("ar", "rc", f"vendor/{name}", "answer.o")
    else:
        shared_library(f"vendor/{name}", SOURCE)
    assert call("answer", link(f"vendor/{name}")) == "42"


@pytest.mark.parametrize("name", ["libanswer.a", "answer.a"])
def test_rustc_finds_an_archive_of_any_name(name):
    run("gcc", "-c", "-fPIC", write("vendor/answer.c", SOURCE))
    run("ar", "rc", f"vendor/{name}", "answer.o")
    directives = link(f"vendor/{name}", form="cargo")
    flags = [f"-L{it}" for it in re.findall("rustc-link-search=(.*)", directives)]
    flags += [f"-l{it}" for it in re.findall("rustc-link-lib=(.*)", directives)]
    assert run_rust('print!("{}", answer());', flags=flags) == "42"


def test_it_replaces_a_profiles_library_or_goes_before_it():
    sdk = ["--sdk", write_profile(), "--root", install_toy("old", 1)]
    newer = install_toy("new", 2) / "lib/libtoy.so"
    for value in [newer, f"toy={newer}"]:
        flags = sdkbind(*sdk, "--library", value, "-o", "a.rs", "--link", "ldflags").stdout
        assert call("toy_version", flags) == "2"
    plan = json.loads(link("mine", *sdk, form="json"))
    assert [library["name"] for library in plan["libraries"]] == ["mine", "toy"]


@pytest.mark.parametrize("option", ["--dynamic", "--dynamic-loading=Toy"])
def test_what_is_loaded_is_not_linked(option):
    assert link("mine", "--sdk", write_profile(), "--root", install_toy("toy", 1), option) == "\n"


def test_a_library_that_nothing_uses_gets_a_warning():
    assert "hint: pass --link cargo" in bind(HEADER, "--library", "z").stderr
    for options in [["--dynamic"], ["--link", "cargo"], ["-o", "a.py"], ["-o", "a.json"]]:
        assert bind(HEADER, "--library", "z", *options).stderr == ""


@pytest.mark.parametrize(
    ("library", "expected"),
    [("-lzstd", "write 'zstd'"), ("$ORIGIN/libz.so", "pass --dynamic"), ("./", "is a folder")],
)
def test_what_cannot_be_linked_is_refused(library, expected):
    assert expected in bind(HEADER, "--library", library, "--link", "flags", status=2).stderr
