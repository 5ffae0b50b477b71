"""One Rust file for several targets, and for every way of linking."""

import json
import re
from pathlib import Path

import pytest

from support.tools import (
    CUDA_WHEELS,
    ROOT,
    check_rust,
    run,
    run_rust,
    sdkbind,
    shared_library,
    write,
)

LINUX, ARM, WINDOWS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
)
HEADER = """
struct same { int a; double b; };
struct wide { long a; char b; };
#ifdef _WIN32
int only_windows(void);
#elif defined __aarch64__
int only_arm(void);
#endif
unsigned size_of_wide(void);
"""


def targets(*triples):
    return [f"--target={triple}" for triple in triples]


def errors(*flags):
    write("lib.rs", 'include!("bindings.rs");')
    result = run("rustc", "--edition=2021", "--crate-type=lib", "lib.rs", *flags, status=1)
    return [line for line in result.stderr.splitlines() if line.startswith("error")][:-1]


def test_what_targets_share_appears_once_and_the_host_gets_its_own():
    write("input.h", HEADER)
    sdkbind("input.h", *targets(LINUX, ARM, WINDOWS), "-o", "bindings.rs")
    text = Path("bindings.rs").read_text()
    assert text.count("pub struct same") == 1
    assert '#[cfg(target_os = "windows")]\n        pub fn only_windows' in text
    source = '#include "input.h"\nunsigned size_of_wide(void) { return sizeof(struct wide); }'
    run_rust("assert_eq!(size_of_wide() as usize, size_of::<wide>());", c_source=source)
    check_rust()

    for triple in (LINUX, ARM, WINDOWS):
        sdkbind("input.h", "--target", triple, "-o", f"{triple}.json")
    sdkbind("--from", *sorted(Path().glob("*.json")), "-o", "bindings.rs", "--check")


def test_a_target_that_was_not_generated_is_the_only_error():
    write("input.h", HEADER)
    sdkbind("input.h", *targets(ARM, WINDOWS), "-o", "bindings.rs")
    assert errors() == [
        f"error: this file was not generated for this target, only for {ARM}, {WINDOWS}"
    ]


def test_a_version_that_lacks_the_target_is_the_only_error():
    write("input.h", HEADER)
    models = {"windows/v1.json": WINDOWS, "windows/v2.json": WINDOWS, "linux/v2.json": LINUX}
    for path, triple in models.items():
        sdkbind("input.h", "--target", triple, "-o", path)
    assert (
        sdkbind("--from", *models, "-o", "bindings.rs").stdout == "[features]\nv1 = []\nv2 = []\n"
    )
    check_rust("bindings.rs", '--cfg=feature="v2"')
    assert errors('--cfg=feature="v1"') == [
        f"error: v1 was not generated for this target, only for {WINDOWS}"
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--target=x86_64-pc-linux-gnu"], "are the same target"),
        (["--target=x86_64-unknown-haiku"], "cannot write a cfg"),
        ([f"--target={ARM}", "--link=cargo"], "--link is for one target"),
        ([f"--target={ARM}", "-o", "model.json"], "cannot merge targets into JSON"),
    ],
)
def test_what_cannot_be_merged_is_refused(arguments, message):
    write("input.h", HEADER)
    result = sdkbind("input.h", "--target", LINUX, *arguments, "-o", "bindings.rs", status=None)
    assert result.returncode != 0
    assert message in result.stderr
    assert not Path("bindings.rs").exists()


def test_cuda_for_three_targets_needs_no_sysroot_and_is_hardly_larger_than_for_one():
    roots = {
        LINUX: CUDA_WHEELS,
        ARM: ROOT / ".deps/cuda-aarch64",
        WINDOWS: ROOT / ".deps/cuda-windows",
    }
    for triple, root in roots.items():
        sdkbind(
            "--sdk=cuda",
            "--libs=runtime,driver",
            "--root",
            root,
            "--target",
            triple,
            "-o",
            f"{triple}.json",
        )
    libraries = json.loads(Path(f"{WINDOWS}.json").read_text())["libraries"]
    assert libraries[0]["files"] == ["cudart64_13.dll"]
    one = sdkbind("--from", f"{LINUX}.json").stdout
    three = sdkbind("--from", *Path().glob("*.json")).stdout
    assert len(one) < len(three) < 1.2 * len(one)


@pytest.mark.parametrize(
    ("sdk", "header", "record"),
    [
        ("vulkan", "vulkan/vulkan.h", "VkImageCreateInfo"),
        ("opencl", "CL/cl.h", "cl_image_desc"),
    ],
)
def test_an_sdk_among_the_systems_headers_needs_no_sysroot(sdk, header, record):
    targets = [f"--target={triple}" for triple in (WINDOWS, "riscv64gc-unknown-linux-gnu")]
    sdkbind("--sdk", sdk, "--root=/usr", *targets, f"--allowlist-type={record}", "-o", "both.rs")
    sdkbind("--sdk", sdk, "--root=/usr", targets[0], "-o", "windows.rs")
    # MinGW's gcc has a C library for Windows, and lays these records out as Microsoft does.
    size, alignment = re.findall(rf"_of::<_?{record}>\(\), (\d+)", Path("windows.rs").read_text())
    check = f'_Static_assert(sizeof({record}) == {size} && _Alignof({record}) == {alignment}, "");'
    source = write("check.c", f"#include <{header}>\n{check}")
    run("x86_64-w64-mingw32-gcc", "-fsyntax-only", "-idirafter", "/usr/include", source)


@pytest.mark.parametrize("feature", [None, "dynamic-linking", "static-linking"])
def test_every_way_of_linking_has_the_same_api(feature):
    write(
        "input.h",
        'int add(int a, int b) __asm__("add_v2"); int sum(int count, ...); extern int total; int unused(void);',
    )
    source = """#include <stdarg.h>
        #include "input.h"
        int total = 7;
        int add(int a, int b) { return a + b + total; }
        int sum(int count, ...) { va_list all; va_start(all, count); return va_arg(all, int) + va_arg(all, double); }"""
    sdkbind("input.h", "--link-features", "--library=sums", "-o", "bindings.rs")
    if feature == "static-linking":
        run("gcc", "-c", "-fPIC", "-xc", "-", "-o", "sums.o", input=source)
        run("ar", "rc", "libsums.a", "sums.o")
    else:
        shared_library("libsums.so", source)
    chosen = [f'--cfg=feature="{feature}"'] if feature else []
    body = """*total() += 1;
        let pointer: unsafe extern "C" fn(i32, ...) -> i32 = *sum;
        println!("{} {} {}", add(1, 2), sum(2, 3, 4.0), pointer(2, 1, 1.0));
        assert!(has_library("sums") && has_function("add") && !has_function("other"));
        load_library("sums", None).unwrap();"""
    flags = [*chosen, "-L.", "-lsums"] if feature else []
    assert run_rust(body, flags=flags, env={"LD_LIBRARY_PATH": Path.cwd()}).split() == [
        "11",
        "7",
        "2",
    ]
    assert ("libsums" in run("readelf", "-d", "main").stdout) == (feature == "dynamic-linking")
    check_rust("bindings.rs", *chosen)
