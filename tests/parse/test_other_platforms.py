"""Another target gets its own compiler's rules and its own C library, or a clear error."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.tools import bind, bound_names, run, sdkbind, write


def verify(header, target, compiler, *flags):
    write("input.h", header)
    arguments = ["--strict", "--target", target, "--allowlist-file", r"input\.h", *flags]
    sdkbind("verify", "input.h", *arguments, env={"CC": compiler})


def test_every_triple_of_rustc_has_rustcs_pointers_and_byte_order():
    print_all = ["-Zunstable-options", "--print=all-target-specs-json"]
    specs = json.loads(run("rustc", *print_all, env={"RUSTC_BOOTSTRAP": 1}).stdout)
    write("input.h", "enum small { ONE };")

    def facts(triple):
        result = sdkbind("input.h", "--target", triple, "--lang=json", status=None)
        if result.returncode:
            return result.stderr
        model = json.loads(result.stdout)
        target, enum = model["target"], model["declarations"][0]
        return target["pointer_size"] * 8, target.get("big_endian", False), "char" in enum["type"]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = dict(zip(specs, pool.map(facts, specs), strict=True))
    assert len(found) > 300
    for triple, spec in specs.items():
        expected = int(spec["target-pointer-width"]), spec.get("target-endian") == "big"
        assert found[triple][:2] == expected, triple
        if spec.get("c-enum-min-bits") == 8:
            assert found[triple][2], triple


@pytest.mark.usefixtures("libclang")
@pytest.mark.parametrize(
    ("target", "compiler", "header"),
    [
        (
            "thumbv7em-none-eabihf",
            "arm-none-eabi-gcc -isystem /usr/include/newlib",
            """#include <stdint.h>
            #include <time.h>
            enum key { UP, DOWN }; enum wide { FAR = 300 }; enum minus { LESS = -1 };
            struct press { enum key k; enum wide w; enum minus m; int_fast8_t fast; time_t at; };""",
        ),
        (
            "x86_64-pc-windows-gnu",
            "x86_64-w64-mingw32-gcc",
            """#include <stdio.h>
            typedef struct { short s; } named;
            struct outer { struct inner { int a; void *b; }; named; void *p; };""",
        ),
        (
            "x86_64-unknown-linux-musl",
            "musl-gcc",
            """#include <stdint.h>
            #include <sched.h>
            #include <regex.h>
            struct s { struct sched_param p; regmatch_t m; int_fast16_t fast; };""",
        ),
        (
            "aarch64-unknown-linux-gnu",
            "aarch64-linux-gnu-gcc",
            "#include <sys/stat.h>\n#include <setjmp.h>\nstruct s { struct stat a; jmp_buf b; };",
        ),
    ],
    ids=["arm", "mingw", "musl", "aarch64"],
)
def test_layouts_are_those_of_the_targets_own_compiler(target, compiler, header):
    verify(header, target, compiler)


def test_the_users_flags_undo_the_targets_defaults():
    header, compiler = "struct s { enum { A } e; };", "arm-none-eabi-gcc"
    verify(header, "thumbv6m-none-eabi", compiler, "--", "-fno-short-enums")


def test_another_library_in_the_hosts_folder_gets_the_targets_c_library():
    header = (
        "#include <zlib.h>\n#include <sched.h>\nstruct s { z_stream z; struct sched_param p; };"
    )
    bind(header, "--target=x86_64-unknown-linux-musl", "--depfile=read.d", "--", "-I/usr/include")
    read = Path("read.d").read_text()
    assert "/usr/include/zlib.h" in read
    assert "x86_64-linux-musl/sched.h" in read
    assert "/usr/include/features.h" not in read


@pytest.mark.usefixtures("libclang")
@pytest.mark.parametrize(
    "target",
    [
        "powerpc64le-unknown-linux-musl",
        "sparc64-unknown-linux-gnu",
        "x86_64-linux-android",
        "x86_64-unknown-freebsd",
        "aarch64-apple-darwin",
        "x86_64-pc-windows-msvc",
        "x86_64-unknown-none",
    ],
)
@pytest.mark.parametrize("flags", [[], ["-I/usr/include", "-I/usr/include/x86_64-linux-gnu"]])
def test_a_target_with_no_c_library_needs_a_sysroot(target, flags):
    result = bind("#include <stdio.h>", "--target", target, "--", *flags, status=1)
    assert "a sysroot" in result.stderr


def test_bare_metal_needs_no_c_library_for_its_integers():
    bind(
        "#include <stdint.h>\n#include <limits.h>\nuint32_t tick(void);",
        "--target=x86_64-unknown-none",
    )
    assert "pub fn tick() -> u32" in Path("bindings.rs").read_text()


XCODE = "Xcode.app/Contents/Developer/Platforms/{0}.platform/Developer/SDKs/{0}.sdk"


@pytest.mark.parametrize(
    ("target", "variable", "root"),
    [
        ("aarch64-apple-darwin", "DEVELOPER_DIR", "Tools/SDKs/MacOSX.sdk"),
        ("aarch64-apple-darwin", "DEVELOPER_DIR", XCODE.format("MacOSX")),
        ("aarch64-apple-ios-sim", "DEVELOPER_DIR", XCODE.format("iPhoneSimulator")),
        ("aarch64-linux-android", "ANDROID_NDK_HOME", "ndk/toolchains/llvm/prebuilt/host/sysroot"),
    ],
)
def test_a_platforms_kit_is_found(target, variable, root):
    write(f"{root}/usr/include/stdio.h", "int from_the_kit(void);")
    folder = Path.cwd() / root.split("/")[0]
    bind("#include <stdio.h>", "--target", target, env={variable: folder})
    assert bound_names() == {"from_the_kit"}


def test_a_c_library_is_found_beside_the_cross_compiler():
    write("kit/bin/s390x-linux-musl-gcc").chmod(0o755)
    write("kit/s390x-linux-musl/include/stdio.h", "int from_the_kit(void);")
    path = Path.cwd() / "kit/bin"
    bind("#include <stdio.h>", "--target=s390x-unknown-linux-musl", env={"PATH": path})
    assert bound_names() == {"from_the_kit"}


GCC_ONLY = """-fno-tree-switch-conversion -fconserve-stack -fno-guess-branch-probability -fanalyzer
    -mindirect-branch=thunk-extern -mpreferred-stack-boundary=4 -fsanitize=bounds-strict -flto=4
    -fno-allow-store-data-races -Wlogical-op -Werror -gno-variable-location-views -fipa-pta"""


@pytest.mark.usefixtures("libclang")
def test_a_projects_gcc_flags_can_be_handed_on_whole():
    write("some folder/depth.h", "enum { DEPTH = SIDE * __OPTIMIZE__ };")
    write("more.rsp", "-DSIDE=3\n-fshort-enums")
    write("all.rsp", f'{GCC_ONLY} -I"some folder" @more.rsp -O2')
    header = '#include "depth.h"\nstruct stack { enum { A } items[DEPTH]; };'
    claim = '_Static_assert(sizeof(struct stack) == 3, "");'
    run("gcc", "@all.rsp", "-fsyntax-only", "-xc", "-", input=header + claim)
    write("more.rsp", "\ufeff-DSIDE=3\r\n-fshort-enums\r\n")  # as Windows saves it
    messages = bind(header, "-o", "model.json", "--depfile=read.d", "--", "@all.rsp").stderr
    assert re.search("note: passed over.*-fconserve-stack", messages)
    declarations = json.loads(Path("model.json").read_text())["declarations"]
    assert [each["size"] for each in declarations if each.get("name") == "stack"] == [3]
    assert "more.rsp" in Path("read.d").read_text()


@pytest.mark.parametrize(
    "flag",
    [
        "-fsso-struct=big-endian",
        "-fplan9-extensions",
        "-fleading-underscore",
        "-funsigned-bitfields",
        "-fshort-enum",
        "-mabi=ms",
        "-m96bit-long-double",
    ],
)
def test_a_flag_that_changes_the_abi_is_never_passed_over(flag):
    assert flag in bind("int f(void);", "--", "-fconserve-stack", flag, status=1).stderr


def test_a_flag_that_moves_arguments_to_registers_is_an_error():
    header, i686 = "int f(int);", "--target=i686-unknown-linux-gnu"
    messages = bind(header, i686, "--", "-mregparm=0", "-mregparm=3", status=1).stderr
    assert "'-mregparm=3' passes arguments in registers" in messages
    bind(header, i686, "--", "-mregparm=3", "-mregparm=0")
    bind(header, "--target=x86_64-unknown-linux-gnu", "--", "-mregparm=3")


@pytest.mark.usefixtures("libclang")
def test_a_flag_that_makes_callees_pop_their_arguments_is_followed():
    header = "int fixed(int); int variadic(int, ...); __attribute__((cdecl)) int named(int);"
    bind(header, "--target=i686-unknown-linux-gnu", "--", "-mrtd")
    (block,) = re.findall(r'extern "stdcall" \{(.*?)\}', Path("bindings.rs").read_text(), re.DOTALL)
    assert re.findall(r"fn (\w+)", block) == ["fixed"]


@pytest.mark.parametrize("joined", ["-isystem a b", "-I a b", "-DUNUSED -I'a b'"])
def test_a_flag_that_is_joined_to_its_value_is_parted(joined):
    write("a b/depth.h", "#define DEPTH 4")
    assert f"'{joined}' has a flag and" in bind("#include <depth.h>", "--", joined).stderr
    assert bound_names() == {"DEPTH"}


def test_a_space_in_a_value_stays():
    write("a -b/depth.h", "enum { DEPTH = SUM };")
    assert not bind("#include <depth.h>", "--", "-Ia -b", "-DSUM=a -b", "-Da=5", "-Db=1").stderr
    assert "= 4;" in Path("bindings.rs").read_text()


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "No such file"), ("@flags", "without end"), ("'-DA", "quote")]
)
def test_a_bad_file_of_arguments_is_an_error(text, cause):
    if text:
        write("flags", text)
    assert cause in bind("", "--", "@flags", status=1).stderr


@pytest.mark.parametrize(
    "header",
    [
        "struct it { void *p; };",
        "long it(void);",
        "enum { it = sizeof(long) };",
        "extern long it[2];",
        "#define it ((void *)-1)",
    ],
)
def test_what_clang_would_get_wrong_for_ilp32_is_an_error(header):
    messages = bind(header, "--target=aarch64-unknown-linux-gnu_ilp32", status=1).stderr
    assert "'it' may depend on the width" in messages


@pytest.mark.parametrize("target", ["x86_64-pc-windows-msvc", "x86_64-unknown-none"])
def test_a_fast_integer_is_not_guessed(target):
    header = "#include <stdint.h>\nstruct s { int_fast32_t a; }; uint_fast16_t f(void);"
    assert "a sysroot" in bind(header, "--target", target, status=1).stderr
    bind(header, "--target", target, "--allowlist-type=s")


def test_a_result_that_a_flag_moves_to_registers_is_refused():
    header = "struct small { int a; } small(void); struct large { int a[3]; } large(void);"
    messages = bind(header, "--target=i686-unknown-linux-gnu", "--", "-freg-struct-return").stderr
    assert re.findall(r"skipped '(\w+)'", messages) == ["small"]


@pytest.mark.parametrize(("header", "language"), [("execinfo.h", "c"), ("cstdint", "c++")])
def test_a_header_that_needs_the_hosts_glibc_needs_a_sysroot(header, language):
    arguments = ["--target=x86_64-unknown-linux-musl", "--", "-x", language]
    assert "a sysroot" in bind(f"#include <{header}>", *arguments, status=1).stderr
