"""Linked bindings reach the definition that a C program would."""

import re
from pathlib import Path

import pytest

from support.tools import bind, check_rust, run, run_rust, sdkbind, shared_library, write

LINK = ["-L.", "-lsubject", "-Clink-arg=-Wl,-rpath,$ORIGIN"]
VERSIONED = """
    __attribute__((symver("scale@V1"))) int tenths(int x) { return x * 10; }
    __attribute__((symver("scale@@V2"))) int thousandths(int x) { return x * 1000; }
    __attribute__((symver("unit@V1"))) int old_unit = 1;
    __attribute__((symver("unit@@V2"))) int new_unit = 2;
"""


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        ("int scale(int);", "7000"),
        ('int scale(int); __asm__(".symver scale, scale@V1");', "70"),
        ('int scale(int) __attribute__((symver("scale@V1")));', "70"),
        ('int scale(int) __attribute__((weak)); __asm__(".symver scale, scale@V1");', "70"),
    ],
)
def test_a_pinned_version_is_called(declaration, expected):
    write("versions", "V1 { global: scale; unit; local: *; }; V2 { global: scale; unit; } V1;")
    shared_library("libsubject.so", VERSIONED, "-Wl,--version-script=versions")
    bind(f'{declaration} extern const int unit; __asm__(".symver unit, unit@V1");')
    assert run_rust('print!("{}", scale(7) * unit);', flags=LINK) == expected


WEAK = """
    #define WEAK __attribute__((weak))
    int rate(void);
    int present(int percent) WEAK, absent(int percent) WEAK, hook(int) WEAK, print(int, ...) WEAK;
    _Noreturn void stop(void) WEAK;
    extern int setting WEAK, level WEAK;
    int sum(int, ...) WEAK;
    #define SETTING (&setting)
    #define nickname present
"""
USE_WEAK = """
    mod again { include!("bindings.rs"); }
    #[unsafe(export_name = "hook")]
    extern "C" fn own_hook(x: i32) -> i32 { -x }
    for name in ["rate", "present", "absent", "hook", "print", "setting", "unknown"] {
        print!("{}", has_function(name) as u8);
    }
    let boost = if again::has_function("absent") { absent(1) } else { present(2) + nickname(3) };
    print!(" {} {}", rate() + boost, hook(4));
    let printed = if has_function("print") { print(1, 2) } else { sum(1, 2) };
    print!(" {printed} {} {}", setting().is_null(), *level());
"""


@pytest.mark.parametrize("flags", [[], ["-O", "-Clto=fat"]], ids=["debug", "lto"])
def test_a_program_runs_without_a_weak_function_and_can_tell(flags):
    assert "address of 'setting', which is weak" in bind(WEAK, "--verbose").stderr
    library = """
        #include <stdarg.h>
        int level = 9;
        int rate(void) { return 40; }
        int present(int x) { return x * 100; }
        int sum(int x, ...) { va_list rest; va_start(rest, x); return x + va_arg(rest, int); }
    """
    assert run_rust(USE_WEAK, c_source=library, flags=flags) == "1101000 540 -4 3 true 9"


def test_calling_a_missing_weak_function_names_it():
    bind(WEAK, "--flat")
    check_rust(tool="clippy-driver")
    write("main.rs", 'include!("bindings.rs"); fn main() { unsafe { absent(1) }; }')
    run("rustc", "main.rs")
    assert "absent is missing" in run("./main", status=-6).stderr


@pytest.mark.parametrize(
    ("target", "mark"),
    [
        ("aarch64-apple-darwin", "weak external _absent"),
        ("armv7-unknown-linux-gnueabihf", "w absent"),
        ("riscv64gc-unknown-linux-gnu", "w absent"),
    ],
)
def test_the_reference_is_weak_on_other_targets(target, mark):
    bind(WEAK, "--target", target)
    blocks = re.findall(r"(?s)global_asm!\((.*?)\);", Path("bindings.rs").read_text())
    lines = re.findall(r'"(.*)",', "".join(blocks))
    write("weak.s", "\n".join(lines).replace('\\"', '"') + "\n")
    run("clang-19", f"--target={target.replace('64gc', '64')}", "-c", "weak.s")
    assert mark in run("llvm-nm-19", "-m", "weak.o").stdout


# It does without `core`, so that the standard library for Windows need not be installed.
WINDOWS_PROGRAM = """
    #![feature(no_core, lang_items)]
    #![no_core]
    #[lang = "pointee_sized"] trait Pointee {}
    #[lang = "meta_sized"] trait Meta: Pointee {}
    #[lang = "sized"] trait Sized: Meta {}
    #[lang = "copy"] trait Copy {}
    impl Copy for i32 {}
    mod bindings;
    pub type c_int = i32;
    #[no_mangle]
    pub unsafe extern "C" fn start() -> i32 { bindings::add(bindings::in_dll, bindings::own) }
"""


def test_a_dlls_variable_is_imported_on_msvc():
    header = "__declspec(dllimport) extern int in_dll; extern int own; int add(int, int);"
    target = "--target=x86_64-pc-windows-msvc"
    bind(header, target, "--ctypes-prefix=crate", "--no-layout-tests")
    write("main.rs", WINDOWS_PROGRAM)
    flags = ["-Awarnings", "--edition=2021", "--crate-type=lib", "--emit=obj", "-O"]
    run("rustc", target, *flags, "main.rs", env={"RUSTC_BOOTSTRAP": 1})
    source = header + "int start(void) { return add(in_dll, own); }"
    run("clang-19", target, "-c", "-xc", "-", "-o", "in_c.o", input=source)
    in_rust, in_c = (run("llvm-nm-19", "-uj", name).stdout for name in ["main.o", "in_c.o"])
    assert in_rust.split() == in_c.split() == ["__imp_in_dll", "add", "own"]


def test_a_changed_version_is_a_difference():
    for version in ["V1", "V2"]:
        bind(f'int f(void); __asm__(".symver f, f@{version}");', "-o", f"{version}.json")
    assert "symbol version" in sdkbind("diff", "V1.json", "V2.json", status=None).stdout
