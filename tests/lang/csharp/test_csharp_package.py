"""One assembly for several versions and targets, and the package around it."""

import re
import shutil
from pathlib import Path

import pytest

from support.dotnet import DOTNET, compile_csharp, dotnet, run_csharp, write_program
from support.tools import run, sdkbind, shared_library, write
from support.toy_packages import (
    LINUX,
    WINDOWS,
    package,
    package_wrappers,
    save_models,
    save_split_model,
)
from support.toy_sdk import write_profile

ARM = "aarch64-unknown-linux-gnu"
TARGETS = """
enum color { RED, LAST = 0xffffffff };
struct named { char name[8]; enum color color; };
union number { float real; int whole; };
struct wide { long value; };
struct holder { struct wide inner; };
typedef long count_t;
#define WORD sizeof(long)
struct flags { enum color bits : 2; };
struct mask { char bits : 2; };
typedef char letter_t;
letter_t next_letter(letter_t letter);
int name_length(struct named named);
int fill(struct wide *wide);
int take(struct holder holder);
void count_into(count_t *count);
int whole_of(union number number, ...);
int add_to(union number number, int more);
int sum(int count, ...);
void each(int (*visit)(union number));
static inline int twice(int x) { return 2 * x; }
static inline int word(void) { return sizeof(long); }
#ifdef _WIN32
struct window { short width; };
int open_window(struct window window);
#endif
"""
TARGETS_SOURCE = """
#include "input.h"
int name_length(struct named named) { return __builtin_strlen(named.name) + (named.color == LAST); }
int fill(struct wide *wide) { return wide->value = 5; }
char next_letter(char letter) { return letter + 1; }
int add_to(union number number, int more) { return number.whole + more; }
int sum(int count, ...) {
    __builtin_va_list rest;
    __builtin_va_start(rest, count);
    for (int total = 0;; total += __builtin_va_arg(rest, int))
        if (!count--) return total;
}
"""
VERSIONS = """
#define TOY_VERSION {major}0000
enum kind {{ FIRST, {new_kind}, KIND_COUNT = {major} + 1 }};
struct grown {{ int a; {room}; }};
struct moved {{ {moved}; }};
struct only{major} {{ enum kind kind; struct grown grown; }};
int only{major}(struct only{major} only);
int first_of(struct grown *grown);
int renamed(void) __asm__("renamed_v{major}");
static inline int get{major}(struct moved *moved) {{ return moved->a; }}
"""
VERSIONS_SOURCE = """
#include "input.h"
int only{major}(struct only{major} only) {{ return only.kind + only.grown.a; }}
int first_of(struct grown *grown) {{ return grown->a + TOY_VERSION; }}
"""


def skipped(result):
    return set(re.findall(r"skipped '(.*?)'", result.stderr))


def test_what_the_targets_disagree_on_is_refused_by_name():
    write("input.h", TARGETS)
    shared_library("libsubject.so", TARGETS_SOURCE)
    targets = [f"--target={each}" for each in (LINUX, ARM, WINDOWS)]
    result = sdkbind("input.h", "--library=subject", *targets, "-o", "Lib.cs")
    assert skipped(result) == {
        *("struct wide", "struct holder", "struct flags", "count_t", "WORD"),
        *("struct mask", "take", "count_into", "word", "whole_of"),
    }
    assert "'each' is bound with an untyped pointer" in result.stderr
    body = """
        named n = new() { color = LAST };
        n.name[0] = n.name[1] = 65;
        long wide;
        Console.Write($"{name_length(n)} {fill(&wide)} {wide} {add_to(new() { whole = 2 }, 3)} ");
        Console.Write($"{sum(2, 3, 4)} {next_letter(65)} {twice(4)} {sizeof(window)} {HasFunction("open_window")}");
    """
    assert run_csharp(body, "Lib.cs", env={"LD_LIBRARY_PATH": "."}) == "3 5 5 5 7 66 8 2 False"


def test_one_assembly_calls_either_version():
    parts = {
        1: {"new_kind": "OLD = 7", "room": "int reserved[2]", "moved": "int a, b"},
        2: {"new_kind": "NEW = 8", "room": "int b, reserved[1]", "moved": "int b, a"},
    }
    for major, blanks in parts.items():
        write("input.h", VERSIONS.format(major=major, **blanks))
        shared_library(f"{major}/libtoy.so.{major}", VERSIONS_SOURCE.format(major=major))
        sdkbind("input.h", f"--library=libtoy.so.{major}", "-o", f"v{major}.json")
    result = sdkbind("--from", "v1.json", "v2.json", "-o", "Lib.cs")
    assert skipped(result) == {
        "TOY_VERSION",
        "KIND_COUNT",
        "struct moved",
        "renamed",
        "get1",
        "get2",
    }
    body = """
        grown g = new() { a = 1, b = 2 };
        Console.Write(first_of(&g) + " ");
        if (HasFunction("only1")) Console.Write(only1(new() { kind = OLD, grown = g }));
        if (HasFunction("only2")) Console.Write(only2(new() { kind = NEW, grown = g }));
    """
    assert run_csharp(body, "Lib.cs", env={"LD_LIBRARY_PATH": "1"}) == "10001 8"
    assert run_csharp(body, "Lib.cs", env={"LD_LIBRARY_PATH": "2"}) == "20001 9"


@pytest.mark.parametrize(
    ("old", "new", "refused"),
    [
        ("int x(void);", "extern int x;", {"x"}),
        ("struct x { int a; };", "union x { int a; };", set()),
        ("struct x; int f(struct x *);", "struct x { int a; }; int f(struct x *);", {"struct x"}),
        ("enum { A = 1, B };", "enum { C };\n#define A 1", set()),
        ("#define A f()\nint f(void);", "#define A 1", {"A"}),
        ("enum e { A };", "enum e { A, B = 1LL << 40 }; int f(enum e *);", {"enum e", "f"}),
        ("typedef int t; void f(t *);", "typedef long t; void f(t *);", {"t", "f"}),
        (
            "union u { float a; }; void f(union u);",
            "union u { float a; int b; };",
            {"union u", "f"},
        ),
        (
            "struct hidden { float a; }; void f(struct hidden);",
            "struct hidden { int a; }; void f(struct hidden);",
            {"struct hidden", "f"},
        ),
        (
            "struct sized { int size; };\n#define INIT ((struct sized){1})",
            "struct sized { int size; };\n#define INIT ((struct sized){2})",
            {"struct sized", "INIT"},
        ),
        (
            "typedef enum { OK, LAST } status; status f(void);",
            "typedef enum { OK, BAD, LAST } status; status f(void);",
            {"LAST"},
        ),
        ("enum e { A = 1 };\n#define A 1", "enum e { A = 2 };\n#define A 2", {"A"}),
        ("int f(int), f1(void);\n#define f f1", "int f(int), f2(void);\n#define f f2", {"f"}),
        ("int f(int), f1(void);\n#define f f1", "int f(double);", {"f"}),
        ("int toy_call(device, int);", "int toy_call(device, double);", {"toy_call"}),
        ("int toy_gone(device);", "", set()),
    ],
)
def test_each_kind_of_difference_is_refused(old, new, refused):
    library = {
        "header": "toy.h",
        "link": "toy",
        "status": {"type": "status", "not_found": "LAST"},
        "tables": {"Table": {"resolver": "resolve", "first_parameter": "device"}},
    }
    profile = write_profile(libraries={"toy": library}, default_macros=["INIT"])
    shared = "typedef struct d *device; void *resolve(const char *name); int stay(device);"
    for major, text in (1, old), (2, new):
        write("sdk/include/toy.h", f"#define TOY_VERSION {major}0000\n{shared}\n{text}\n")
        sdkbind("--sdk", profile, "--root=sdk", "--opaque-type=hidden", "-o", f"{major}.json")
    result = sdkbind("--from", "1.json", "2.json", "--idiomatic", "-o", "Lib.cs")
    assert skipped(result) == {"TOY_VERSION", *refused}
    body = """
        foreach (var type in typeof(Lib).GetNestedTypes().Append(typeof(Lib)))
            foreach (var member in type.GetMembers()) System.Console.WriteLine(member.Name);
    """
    write("Main.cs", f"using System.Linq; {body}")
    members = set(run(*compile_csharp("Main.cs", "Lib.cs")).stdout.split())
    assert members & {"stay", *(name.split()[-1] for name in refused)} == {"stay"}


def test_a_body_is_refused_if_its_local_has_two_sizes():
    for name, size in ("old", 400), ("new", 4):
        record = f"struct s {{ int a; char more[{size}]; }}; void fill(struct s *);"
        write("s.h", record + "static inline int first(void) { struct s x; fill(&x); return x.a; }")
        sdkbind("s.h", "--library=s", "-o", f"{name}.json")
    result = sdkbind("--from", "old.json", "new.json", "--verbose", "-o", "Lib.cs")
    assert skipped(result) == {"struct s", "first"}
    assert "first(" not in Path("Lib.cs").read_text()


def test_a_target_that_was_not_generated_is_an_error():
    write("input.h", "int answer(void);")
    shared_library("libsubject.so", "int answer(void) { return 1; }")
    sdkbind("input.h", "--library=subject", "--target", ARM, "--target", WINDOWS, "-o", "Lib.cs")
    body = "try { answer(); } catch (DllNotFoundException e) { Console.Write(e.Message); }"
    printed = run_csharp(body, "Lib.cs", env={"LD_LIBRARY_PATH": "."})
    assert f"these bindings are for {ARM}, {WINDOWS};" in printed


def test_targets_with_other_pointers_are_refused():
    write("input.h", "int answer(void);")
    targets = ["--target", LINUX, "--target=i686-pc-windows-msvc"]
    assert "cannot unite" in sdkbind("input.h", *targets, "-o", "Lib.cs", status=1).stderr


def test_the_smoke_test_passes_with_each_version():
    package("csharp", "My.Toy", save_models())
    shutil.copy("out/tests/Smoke.cs", "Main.cs")
    command = compile_csharp("Main.cs", *Path("out/src").iterdir())
    for root in "sdk1", "sdk2":
        printed = run(*command, env={"TOY_PATH": Path(root).resolve()}).stdout
        assert printed == "The libraries load.\n"


def test_each_library_has_a_file():
    package("csharp", "My.Toy", save_split_model(), "--idiomatic", "--role=net_fetch:into=out")
    files = {path.name.split(".")[3]: path for path in Path("out/src").iterdir()}
    assert files.keys() == {"g", "toy", "net"}
    assert [name for name in files if "struct net_packet" in files[name].read_text()] == ["net"]
    body = "net_packet p = My.Toy.Native.net_fetch(); Console.Write(p.bytes[1] + toy_size());"
    write(
        "Main.cs",
        f"using System; using static My.Toy.Native; class P {{ static void Main() {{ {body} }} }}",
    )
    command = compile_csharp("Main.cs", *files.values())
    assert run(*command, env={"TOY_PATH": Path("sdk").resolve()}).stdout == "49"


def test_the_nuget_package_holds_its_compiled_wrappers():
    flags = package_wrappers("csharp", "My.Toy")
    body = "My.Toy.Native.toy_count = 2; System.Console.Write(My.Toy.Native.toy_more(0));"
    write_program("My.Toy", body)
    dotnet("pack", "out", "-o", "feed", LDFLAGS=flags)
    dotnet("build", "app", "-o", "built")
    assert run(DOTNET, "built/app.dll", env={"TOY_PATH": Path("sdk").resolve()}).stdout == "123"
