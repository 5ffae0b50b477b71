"""verify compares each bound symbol with the one that the compiler's object file refers to."""

import re

import pytest

from support.tools import sdkbind, shared_library, write


def verify(header, *arguments, status=0, cc="gcc"):
    write("input.h", header)
    return sdkbind("verify", "input.h", *arguments, status=status, env={"CC": cc}).stdout


def differing(for_clang, for_compiler):
    return f"#ifndef COMPILER\n{for_clang}\n#else\n{for_compiler}\n#endif\n"


@pytest.mark.parametrize(
    ("for_compiler", "symbol"),
    [
        ('int f(void) __asm__("f64");', "f64"),
        ('int f(void); __asm__(".symver f, f@V1");', "f@V1"),
        ("int f(void), f2(void);\n#define f f2", "f2"),
        ('int f(void);\n_Pragma("weak f")', "weak f"),
        ("static int f(void) { return 1; }", "a static definition"),
    ],
)
def test_another_symbol_is_a_mismatch(for_compiler, symbol):
    report = verify(differing("int f(void);", for_compiler), status=1, cc="gcc -DCOMPILER")
    assert f"the symbol of 'f' is f in the bindings, but {symbol} for the compiler" in report


@pytest.mark.parametrize(
    ("target", "cc"),
    [
        ("x86_64-unknown-linux-gnu", "gcc"),
        ("i686-unknown-linux-gnu", "i686-linux-gnu-gcc"),
        ("x86_64-pc-windows-gnu", "x86_64-w64-mingw32-gcc"),
        ("s390x-unknown-linux-gnu", None),
        ("powerpc-unknown-linux-gnu", None),
        ("mips64el-unknown-linux-gnuabi64", None),
        ("i686-pc-windows-msvc", None),
        ("aarch64-apple-darwin", None),
    ],
)
def test_two_symbols_that_change_places_are_found_in_every_format(target, cc):
    same = """
        extern int variable, eight_ch;
        int a_name_that_is_long(void), hidden(void), optional(void) __attribute__((weak));
        int __attribute__((stdcall)) decorated(int);
        int defined(void) { return 0; }
        #define hidden a_name_that_is_long
    """
    pair = 'int f(void) __asm__("{}"), g(void) __asm__("{}");'
    header = same + differing(pair.format("one", "two"), pair.format("two", "one"))
    cc = cc or f"clang --target={target}"
    report = verify(header, "--target", target, status=1, cc=f"{cc} -DCOMPILER")
    found = re.findall(r"the symbol of '(\w+)' is (\w+) in the bindings, but (\w+)", report)
    assert found == [("f", "one", "two"), ("g", "two", "one")]
    assert "ABI mismatches (2)" in report


@pytest.mark.parametrize("cc", ["gcc", "clang -fuse-ld=lld-19"])
def test_a_version_must_be_exported_and_a_weak_symbol_need_not_be(cc):
    write("versions", "V1 { global: *; };")
    shared_library("libsubject.so", "int f, g;", "-Wl,--version-script=versions")
    header = """
        extern int f, g, optional __attribute__((weak));
        __asm__(".symver f, f@V1; .symver g, g@V0");
    """
    report = verify(header, "--library=./libsubject.so", cc=cc)
    assert re.search(r"not exported \(1\):\n.* g, which links to g@V0\n", report)


def test_what_the_compiler_cannot_name_is_no_alarm():
    verify('int f(void) __attribute__((symver("f@V1"))); extern __thread int t;', "--strict")
    write("api.hpp", 'extern "C" int f(int); int f(double); namespace n { extern int v; }')
    sdkbind("verify", "api.hpp", "--strict")
    verify("int f(void);", "--strict", "--prefix-link-name=mine_")


@pytest.mark.parametrize("cc", ["gcc", "clang"])
def test_pointer_constants_are_checked_whatever_they_point_to(cc):
    header = """
        typedef struct Type Type;
        extern int number, array[4];
        void function(void);
        struct holder { const void *text; const Type *type; };
        #define INCOMPLETE ((const Type *)"b")
        #define UNTYPED ((void *)"text")
        #define WIDER ((const int *)"abcdefg")
        #define WIDE ((const void *)L"wide")
        #define ADDRESS ((Type *)&number)
        #define DECAYED ((const char *)array)
        #define FUNCTION ((void *)function)
        #define SENTINEL ((void (*)(int))-1)
        #define HELD ((struct holder){"a", (const Type *)"b"})
        static const void *const fixed = "c";
    """
    verify(header, "--strict", cc=cc)
    changed = differing('#define T ((const void *)"b")', '#define T ((const void *)"c")')
    assert "the value of 'T' differs" in verify(changed, cc=f"{cc} -DCOMPILER")
