"""sdkbind verify. A header that tests __clang__ stands for any way that two compilers can differ."""

import json
import re
from pathlib import Path

import pytest

from support.harness.hard_headers import C23_HEADER, FOLDER
from support.harness.random_header import random_subject
from support.sdk_trees import tree
from support.tools import CUDA_WHEELS, run, sdkbind, shared_library, write


def verify(header, *arguments, status=0, cc="gcc", **env):
    write("input.h", header)
    return sdkbind("verify", "input.h", *arguments, status=status, env={"CC": cc, **env})


def differing(for_clang, for_gcc):
    return f"#ifdef __clang__\n{for_clang}\n#else\n{for_gcc}\n#endif\n"


def section(result, title):
    """The lines under a heading, without their locations."""
    found = re.search(rf"^{title}.*:\n((?:  .*\n)+)", result.stdout, re.MULTILINE)
    return [line.split(": ", 1)[1] for line in found[1].splitlines()] if found else []


@pytest.mark.parametrize("cc", ["gcc", "clang", "gcc -std=c11 -O2 -flto -g -Wall -Werror"])
def test_the_hard_headers_pass(cc, libclang):
    names = sorted(path for path in FOLDER.glob("*.h") if path.name != C23_HEADER)
    header = "".join(f'#include "{name}"\n' for name in names)
    result = verify(header, "--strict", "--blocklist-item", "half_.*", cc=cc)
    assert int(re.search(r"agrees on (\d+) of \1 ", result.stdout)[1]) > 600


def test_a_random_header_passes():
    verify(random_subject(seed=0, record_count=60).header, "--strict")


MISMATCHES = {
    "the size of 'struct s' is 4 in the bindings, but 8 for the compiler": (
        "struct s { int a; };",
        "struct s { int a, b; };",
    ),
    "the alignment of 't' is 8 in the bindings, but 4 for the compiler": (
        "typedef struct { _Alignas(8) int a; int b; } t;",
        "typedef struct { int a, b; } t;",
    ),
    "the offset of 'struct s.b' is 6 in the bindings, but 4 for the compiler": (
        "struct s { int x; union { struct { short a, b; }; }; };",
        "struct s { int x; union { struct { short b, a; }; }; };",
    ),
    "the size of 'handle.inner.a' is 2 in the bindings, but 1 for the compiler": (
        "typedef struct { struct { short a; int b; } inner[2]; } *handle;",
        "typedef struct { struct { char a; int b; } inner[2]; } *handle;",
    ),
    "the place of 'struct s.b' is bit 3, width 9 in the bindings, but bit 4, width 8 for the compiler": (
        "struct s { int : 3, b : 9; };",
        "struct s { int : 4, b : 8; };",
    ),
    "the sign of 'struct s.a' differs": (
        "struct s { int a : 3; };",
        "struct s { unsigned a : 3; };",
    ),
    "the type of 'struct s.a' differs": ("struct s { int a; };", "struct s { float a; };"),
    "the sign of 't' differs": ("typedef int t;", "typedef unsigned t;"),
    "the value of 'A' is -1 in the bindings, but 18446744073709551615 for the compiler": (
        "enum { A = -1 };",
        "enum { A = -1ULL };",
    ),
    "the value of 'k' differs": (
        'static const struct { int a; const char *b; } k[] = { {1, "x"} };',
        'static const struct { int a; const char *b; } k[] = { {1, "y"} };',
    ),
    "the type of 'f' differs": ("void f(float);", "void f(double);"),
    "the size of 'v' is 4 in the bindings, but 8 for the compiler": (
        "extern int v;",
        "extern long v;",
    ),
}


@pytest.mark.parametrize("message", MISMATCHES)
def test_an_abi_mismatch_fails(message):
    result = verify(differing(*MISMATCHES[message]), status=1)
    assert message in section(result, "ABI mismatches")
    assert "input.h:2:" in result.stdout


@pytest.mark.parametrize(
    "flag", ["-fpack-struct", "-fshort-enums", "-funsigned-char", "-fno-signed-char"]
)
def test_flags_that_change_the_abi(flag):
    header = "enum e { A }; struct s { char c; long l; enum e e; };"
    assert section(verify(header, cc=f"gcc {flag}", status=1), "ABI mismatches")
    assert section(verify(header, CFLAGS=flag, status=1), "ABI mismatches")
    verify(header, "--strict", "--", flag)


def test_what_is_not_selected_is_not_checked():
    verify(differing("typedef int t;", "typedef long t;"), "--blocklist-type", "t", "--strict")


def test_macros_that_differ_are_listed_apart():
    values = [("1", "2"), ("0.0", "-0.0"), ('"ab"', '"abc"'), ("(void *)1", "(void *)2")]
    values += [("(struct s){1}", "(struct s){2}"), ("((__int128)1 << 70)", "((__int128)1 << 71)")]
    header = "struct s { int a; };\n#define SAME 1\n" + "".join(
        differing(f"#define M{i} {a}", f"#define M{i} {b}") for i, (a, b) in enumerate(values)
    )
    listed = section(verify(header), "Macros that differ")
    assert [line.split("'")[1] for line in listed] == [f"M{i}" for i in range(len(values))]
    assert "--strict" in verify(header, "--strict", status=1).stderr


@pytest.mark.parametrize("cc", ["gcc", "clang -U__clang__", "gcc -fdiagnostics-color=always"])
def test_what_the_compiler_does_not_see_is_listed(cc):
    only_clang = "#define A 1\n#define B (A + E)\nenum { E };\nstruct s { int a; };\nint f(void);"
    header = differing(only_clang, "#define B (A + E)") + "struct both { int a; };"
    listed = section(verify(header, cc=cc), "Not checked")
    assert {line.split("'")[1] for line in listed} == {"A", "B", "E", "struct s", "f"}
    verify(header, "--strict", cc=cc, status=1)


def test_what_only_looks_different_passes():
    header = """
        #include <stddef.h>
        struct s { union { int handler; } u; int defined, hidden; };
        #define handler u.handler
        #define hidden 7
        enum { LAST = 2 };
        #define LAST (LAST - 1)
        #define OLD _Pragma("GCC warning \\"old\\"") 3
        typedef float wide __attribute__((vector_size(64)));
        void scoped(struct only_here *);
        void restricted(char *restrict *);
        void unnamed(struct { int a; } *);
        static const char *text = "abc";
    """
    assert section(verify(header, "--strict"), "") == []


LIBRARY_HEADER = """
    int present(void), absent(void), renamed(void) __asm__("other"), lost(void) __asm__("gone");
    extern int counter, no_counter, größe;
    static inline int helper(void) { return 1; }
    long double refused(void);
"""
LIBRARY = "int present(void) { return 1; } int other(void) { return 2; } int counter, größe;"


@pytest.mark.parametrize("library", ["a b/libx.so", "x", "libx.so"])
def test_symbols_that_are_not_exported_are_listed_apart(library):
    shared_library(
        "a b/libx.so", LIBRARY + "__attribute__((constructor)) void no() { __builtin_abort(); }"
    )
    options = {"LD_LIBRARY_PATH": Path("a b").resolve()}
    result = verify(LIBRARY_HEADER, "--library", library, **options)
    missing = ["absent", "lost, which links to gone", "no_counter"]
    assert section(result, "Declared but not exported") == missing
    assert "export 4 of 7 " in result.stdout
    verify(LIBRARY_HEADER, "--library", library, "--strict", status=1, **options)


def test_several_libraries():
    shared_library("libx.so", LIBRARY)
    shared_library("liby.so", "int absent, gone, no_counter;")
    verify(LIBRARY_HEADER, "--library=./libx.so", "--library=y", "--strict", LDFLAGS="-L.")


@pytest.mark.parametrize("code", ["-fPIC", "-fPIE", "-fno-pie"])
def test_an_archive(code):
    source = "double cos(double); int counter; int present(void) { return cos(counter); }"
    run("gcc", code, "-c", "-xc", "-", "-o", "x.o", input=source)
    run("ar", "rc", tree("sdk/lib", "README") / "libx.a", "x.o")
    for library in ["x", "libx.a"]:
        flags = {"CFLAGS": "-fvisibility=hidden", "LDFLAGS": "-Lsdk/lib -Wl,--gc-sections"}
        result = verify("int present(void), absent(void);", "--library", library, **flags)
        assert section(result, "Declared but not exported") == ["absent"]


def test_an_sdks_archive_gets_the_systems_libraries_that_it_needs():
    write("sdk/include/x.h", "void *present(void), absent(void);")
    source = 'extern "C" void *present() { return new int; }'
    run("g++", "-c", "-xc++", "-", "-o", "x.o", input=source)
    run("ar", "rc", tree("sdk/lib", "README") / "libx.a", "x.o")
    library = {"header": "x.h", "link": "x", "static_needs": {"linux": "stdc++"}}
    write("x.json", json.dumps({"format": 1, "name": "x", "libraries": {"x": library}}))
    result = sdkbind("verify", "--sdk=x.json", "--root=sdk")
    assert section(result, "Declared but not exported") == ["absent"]


def test_it_says_when_symbols_were_not_checked():
    assert "--library" in verify("int f(void);").stdout


def test_a_library_that_is_not_there():
    result = verify("int f(void);", "--library", "nowhere", status=1)
    assert "cannot link" in result.stderr
    assert "nowhere" in result.stderr


def test_a_compiler_that_cannot_be_used():
    assert "cannot run the compiler 'no-such-cc'" in verify("", cc="no-such-cc", status=1).stderr
    assert "only clang" in verify(differing("", "#error only clang"), status=1).stderr
    assert "does not compile for" in verify("int f(void);", cc="true", status=1).stderr


def test_cc_is_split_like_a_shell_but_not_run_by_one():
    write("my tools/cc", '#!/bin/sh\nexec gcc "$@"').chmod(0o755)
    header = differing("#define TEXT 3", "") + "enum { LENGTH = TEXT };"
    verify(header, "--strict", cc="'my tools/cc' \"-DTEXT=1 + 2\" -DUNUSED=$(touch\\ ran)")
    assert not Path("ran").exists()


def test_clang_arguments_reach_the_compiler():
    write("a folder/inner.h", "struct s { char a[COUNT]; };")
    verify('#include "inner.h"', "--strict", "--", "-I", "a folder", "-DCOUNT=3", "-fblocks")


@pytest.mark.parametrize(
    "target",
    ["aarch64-linux-gnu", "i686-linux-gnu", "powerpc64-linux-gnu", "x86_64-pc-windows-msvc"],
)
def test_a_cross_compiler(target):
    header = (FOLDER / "bitfields_basic.h").read_text() + "#define R 0.1\n#define C '\\xe9'\n"
    verify(header, "--strict", "--target", target, cc=f"clang --target={target}")
    assert "does not compile for" in verify(header, "--target", target, status=1).stderr


def test_cpp_headers():
    header = """namespace n { enum class e : char { a = -2 }; class c { int x; public: int y; };
        constexpr int k = 3; typedef c alias; struct refers { char &r; }; } extern "C" n::e f(n::alias *);"""
    verify(header, "--strict", "--", "-xc++")
    assert section(verify(header, "--", "-xc++", CXX="g++ -fpack-struct", status=1), "ABI")


CLASS_BITS = """
enum class mode : short { off, on };
class c { int x; public: c(); virtual void f() = 0; %s; const bool b : 2; mode m : 4; };
"""


@pytest.mark.parametrize(
    ("for_gcc", "mismatch"),
    [
        ("int : 1; int y : 3; int : 4", None),
        ("int : 1; int y : 4; int : 3", "place"),
        ("int : 1; int y : 2; int : 5", "place"),
        ("int : 2; int y : 2; int : 4", "place"),
        ("int : 1; unsigned y : 3; int : 4", "sign"),
    ],
)
def test_the_bitfields_of_a_class(for_gcc, mismatch):
    header = differing(CLASS_BITS % "int : 1; int y : 3; int : 4", CLASS_BITS % for_gcc)
    result = verify(header, "--strict", "--", "-xc++", CXX="g++", status=int(bool(mismatch)))
    assert section(result, "ABI") == [f"the {mismatch} of 'struct c.y' differs"] * bool(mismatch)
    assert "Not checked" not in result.stdout


@pytest.mark.parametrize("cxx", ["g++", "clang++"])
def test_each_overload_of_an_inline_function_is_compared_with_its_own_translation(cxx):
    types = ["int", "long", "long long", "char", "signed char", "wchar_t", "bool", "mode"]
    header = "enum class mode : short { off };\ninline int f(int, int = 0) { return -1; }\n"
    header += "".join(f"inline int f({it}) {{ return {n}; }}\n" for n, it in enumerate(types))
    verify(header, "--strict", "--", "-xc++", CXX=cxx)
    header += differing(*(f"inline int f(short) {{ return {n}; }}" for n in (20, 21)))
    result = verify(header, "--", "-xc++", CXX="g++", status=1)
    assert section(result, "ABI") == ["the translation of 'f' differs"]


def test_each_compilers_own_intrinsics_are_not_mismatches():
    verify("#include <emmintrin.h>", "--allowlist-function", "_mm_.*si128")


def test_a_header_of_the_same_name_in_the_temporary_folder_is_not_read():
    write("temporary/input.h", "#error another header")
    verify("int f(void);", "--strict", TMPDIR=Path("temporary").absolute())


def test_it_leaves_no_files():
    Path("temporary").mkdir()
    verify("int f(void);", "-o", "bindings.rs", "--library=m", TMPDIR=Path("temporary").resolve())
    assert sorted(path.name for path in Path().rglob("*")) == ["input.h", "temporary"]


def test_cuda():
    result = sdkbind("verify", "--sdk", "cuda", "--root", CUDA_WHEELS, "--strict")
    assert int(re.search(r"export (\d+) of \1 ", result.stdout)[1]) > 250


def test_hip():
    result = sdkbind("verify", "--sdk", "hip")
    declared = re.findall(r"pub fn (hip(?!rtc)\w+)\(", sdkbind("--sdk", "hip").stdout)
    library = run("gcc", "-print-file-name=libamdhip64.so").stdout.strip()
    exported = re.findall(r" (hip\w+)", run("nm", "-D", "--defined-only", library).stdout)
    missing = set(declared) - set(exported)
    assert missing
    assert set(section(result, "Declared but not exported")) == missing


def test_a_saved_model_is_checked_against_the_header_as_it_is_now():
    write("input.h", "#include <stddef.h>\nstruct s { int a; };")
    sdkbind("input.h", "-o", "model.json")
    sdkbind("verify", "--from", "model.json", "--strict")
    write("input.h", "#include <stddef.h>\nstruct s { long a; };")
    assert section(sdkbind("verify", "--from", "model.json", status=1), "ABI mismatches")


def test_an_sdk_with_a_replaced_library_and_no_driver():
    write("sdk/include/a.h", "int a_run(void), a_lost(void), d_call(void);")
    write("wrapper.h", "#include <a.h>")
    shared_library("sdk/lib/liba.so", "int a_run;")
    shared_library("libbetter.so", "int a_run, a_lost;")
    libraries = {
        "main": {"header": "a.h", "link": "a", "options": {"allowlist-function": "a_.*"}},
        "driver": {
            "header": "a.h",
            "link": "no_driver",
            "driver": True,
            "options": {"allowlist-function": "d_.*"},
        },
    }
    profile = {"format": 1, "name": "a", "wrapper": "wrapper.h", "libraries": libraries}
    write("a.json", json.dumps(profile))
    command = ["verify", "--sdk", "a.json", "--root", "sdk", "--libs", "main,driver"]
    result = sdkbind(*command)
    assert section(result, "Declared but not exported") == ["a_lost"]
    assert (
        "1 more were not checked, because their library is not installed: driver" in result.stdout
    )
    sdkbind(*command, "--strict", "--library", "main=./libbetter.so")
    assert "replaces no library" in sdkbind(*command, "--library=mian=a", status=2).stderr
    sdkbind(*command[1:], "-o", "model.json")
    arguments = ["verify", "--from=model.json", "--library=main=./libbetter.so"]
    result = sdkbind(*arguments, env={"CPPFLAGS": "-Isdk/include"})
    assert section(result, "Declared but not exported") == ["d_call"]
