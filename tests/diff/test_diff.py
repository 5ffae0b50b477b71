"""sdkbind diff."""

import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

from support import tables
from support.models import changes_between, save_cuda
from support.tools import SDKBIND, sdkbind, write


def changes(old, new, *options):
    for name, header in [("old", old), ("new", new)]:
        write("api.h", header)
        sdkbind("api.h", "-o", f"{name}.json", *options)
    return changes_between("old.json", "new.json")


def details(change):
    return [(each["aspect"], each["old"], each["new"]) for each in change["details"]]


def test_real_cuda():
    v11, v12, v13 = save_cuda(".", ["11.8", "12.9", "13.2"], "driver,runtime")
    assert sdkbind("diff", v12, v12).stdout.endswith("\nNo changes.\n")

    first = changes_between(v11, v12)
    assert "cuCtxCreate" not in first
    assert details(first["cudaGetDeviceProperties"]) == [
        ("symbol", "cudaGetDeviceProperties", "cudaGetDeviceProperties_v2")
    ]
    assert ("size", "728", "1032") in details(first["cudaDeviceProp"])
    assert "cudaGetDeviceProperties" in first["cudaDeviceProp"]["affects"]
    assert not first["cudaMemPoolProps"]["breaking"]  # it took new fields from its reserved room

    second = changes_between(v12, v13)
    assert ("symbol", "cuCtxCreate_v2", "cuCtxCreate_v4") in details(second["cuCtxCreate"])
    assert "CUctxCreateParams" in details(second["cuCtxCreate"])[1][2]
    assert ("field clockRate", "int at offset 348", None) in details(second["cudaDeviceProp"])
    assert all(second[name]["breaking"] for name in ("cuCtxCreate", "cudaGetDeviceProperties"))
    assert not any(second[name]["breaking"] for name in ("CUDA_VERSION", "CUDART_VERSION"))
    assert changes_between(v12, v13, "--allowlist-function=cuCtxGetCurrent|cuMemFree").keys() <= {
        name for name, change in second.items() if not change["breaking"]
    }


BREAKING = [
    ("int f(int);", ""),
    ("int f(int);", "int f(unsigned);"),
    ("int f(int);", "int f(int, ...);"),
    ("int f(int);", "__attribute__((ms_abi)) int f(int);"),
    ("int f(int);", "static inline int f(int a) { return a; }"),
    ("int f(int);", "extern int f;"),
    ("int f(int);", "int f(int), f_v2(int);\n#define f f_v2"),
    ("_Noreturn void f(void);", "void f(void);"),
    ("void f(int *);", "void f(long *);"),
    ("void f(void (*)(int));", "void f(void (*)(int, int));"),
    ("extern int v;", "extern const int v;"),
    ("extern int v;", "extern _Thread_local int v;"),
    ("extern int v[2];", "extern int v[1];"),
    ("typedef int t;", "typedef int t __attribute__((aligned(16)));"),
    ("struct s { int a; };", "struct s;"),
    ("struct s { int a; };", "struct s { int b; };"),
    ("struct s { int a; };", "struct s { float a; };"),
    ("struct s { long a; char b; };", "struct s { long a; char b, c; };"),
    ("struct s { int a, reserved; };", "struct s { int a, b, reserved; };"),
    ("struct s { int a, reservedBytes; };", "struct s { int a, b; };"),
    ("struct s { struct { int a, b; } *p; };", "struct s { struct { int b, a; } *p; };"),
    ("typedef struct { int a; } t;", "typedef union { int a; } t;"),
    ("union u { float f; }; void f(union u);", "union u { float f; int i; }; void f(union u);"),
    ("enum e { A, B };", "enum e { B, A };"),
    ("enum e { A };", "enum e { A, B = 1LL << 40 };"),
    ("enum a { A }; enum b { B }; void f(enum a);", "enum a { A }; enum b { B }; void f(enum b);"),
    (
        "typedef struct { int a; } x; typedef struct { int a; } y; void f(x *);",
        "typedef struct { int a; } x; typedef struct { int a; } y; void f(y *);",
    ),
    (
        "typedef struct { int a; } *x; typedef struct { int a; } *y; void f(x);",
        "typedef struct { int a; } *x; typedef struct { int a; } *y; void f(y);",
    ),
    ("#define K -1", "#define K 0xffffffffu"),
    ("#define K 1", "int k(void);\n#define K k()"),
    ('#define K "a"', '#define K L"a"'),
    ("#define API_ABI_VERSION 1", "#define API_ABI_VERSION 2"),
    ("static const int k[2] = {1};", "static const int k[2] = {1, 2};"),
    ("#define API_STRUCT_VERSION 1", "#define API_STRUCT_VERSION 2"),
    ("enum e { A }; struct s { enum e a : 2; };", "enum e { A }; struct s { int a : 2; };"),
    (
        "enum e { A = 3 }; struct s { enum e a : 2; };",
        "enum e { A = 3, B = -1 }; struct s { enum e a : 2; };",
    ),
    (
        "union u { struct { char a; int b; }; long all; };",
        "union u { struct { char a, fresh; int b; }; long all; };",
    ),
    ("struct s { struct { int x; } a; };", "struct s { struct p { float x; } a; };"),
    (
        "struct s { struct { int x; } a, b; };",
        "struct s { struct { int x; } a; struct { float x; } b; };",
    ),
]

COMPATIBLE = [
    ("", "int f(int);"),
    ("void f(char *);", "void f(const char *);"),
    ("void f(long);", "void f(long long);"),
    ("void f(int);", "enum e { A }; void f(enum e);"),
    ("void f(void);", "__attribute__((deprecated)) void f(void);"),
    ("struct s;", "struct s { int a; };"),
    ("struct s { int a, reserved[3]; };", "struct s { int a, b, reserved[2]; };"),
    ("struct s { int a, _pad0; };", "struct s { int a; short b, c; };"),
    ("union u { float f; }; void f(union u *);", "union u { float f; int i; }; void f(union u *);"),
    ("struct s { int a; };", "struct s { union { int a; short b; }; };"),
    ("typedef struct { int a; } t; t f(t);", "typedef struct t_ { int a; } t; t f(t);"),
    ("enum e { A };", "enum e { A, B = -1 };"),
    ("#define K 1", "#define K 1ULL"),
    ("#define API_VERSION 1", "#define API_VERSION 2"),
    ("#define API_VER_MINOR 1", "#define API_VER_MINOR 2"),
    ("#define API_VERNUM 1", "#define API_VERNUM 2"),
    ("#define CAPABILITY_VERSION_NUM 1", "#define CAPABILITY_VERSION_NUM 2"),
    ("struct s { struct { int x; } a; };", "struct s { struct p { int x; } a; };"),
    ("struct s { enum { A } a; };", "typedef enum { A } t; struct s { t a; };"),
    (
        "union u { char a; } __attribute__((aligned(2)));",
        "union u { char a; struct { char x, y; }; } __attribute__((aligned(2)));",
    ),
]

SAME = [
    ("/** One. */ int f(int a);", "/** Two. */ int f(const int b);"),
    ("typedef void (*t)(int a);", "typedef void (*t)(int b);"),
    ("void f(int a[3]);", "void f(int *a);"),
    ("typedef int t; void f(t);", "typedef int t; void f(int);"),
    ("#include <stdio.h>\nvoid f(size_t);", "void f(unsigned long);"),
    ("#define K 2", "enum { K = 2 };"),
    ("enum { A }; enum { B = 5 };", "enum { B = 5 }; enum { A };"),
    ("struct s { int a, b; };", "struct s { struct { int a; }; int b; };"),
    (
        "struct s { struct { int x; } a, b; };",
        "struct s { struct { int x; } a; struct { int x; } b; };",
    ),
    ("static const float k[2] = {1};", "static const float k[2] = {1, 0};"),
]


@pytest.mark.parametrize(("old", "new"), BREAKING)
def test_breaking(old, new):
    assert any(change["breaking"] for change in changes(old, new).values())


@pytest.mark.parametrize(("old", "new"), COMPATIBLE)
def test_compatible(old, new):
    assert {change["breaking"] for change in changes(old, new).values()} == {False}


@pytest.mark.parametrize(("old", "new"), SAME)
def test_no_change(old, new):
    assert changes(old, new) == {}


@pytest.mark.parametrize(
    ("old", "new", "name", "detail"),
    [
        ("int a, b;", "int b, a;", "c", ("field a", "offset 8", "offset 12")),
        ("int a;", "float a;", "c", ("field a", "int", "float")),
        (
            "virtual void f(), g();",
            "virtual void g(), f();",
            "c::f",
            ("place in the vtable", "3", "4"),
        ),
        ("void f();", "virtual void f();", "c::f", ("virtual", "no", "yes")),
        ("void f();", "static void f();", "c::f", ("static", "no", "yes")),
    ],
)
def test_a_change_inside_a_class_is_breaking(old, new, name, detail):
    headers = (f"struct c {{ virtual ~c(); {members} }};" for members in (old, new))
    change = changes(*headers, "--", "-xc++")[name]
    assert change["breaking"]
    assert detail in details(change)


@pytest.mark.parametrize(("parameter", "is_breaking"), [("c", True), ("c *", False)])
def test_a_new_destructor_breaks_calls_that_pass_the_class(parameter, is_breaking):
    header = 'struct c { int a; %s }; extern "C" int take(%s);'
    found = changes(header % ("", parameter), header % ("~c();", parameter), "--", "-xc++")
    assert any(change["breaking"] for change in found.values()) == is_breaking


@pytest.mark.parametrize("ending", [";", "{ return 1; }"])
def test_overloads_are_known_in_any_order(ending):
    def header(*methods):
        return "struct c {" + "".join(f"int {each} {ending}" for each in methods) + "};"

    old = header("f(int)", "f(char)", "f(long)", "f(long) const", "g(int)", "h() &", "h() &&")
    new = header("f(long) const", "f(long)", "f(char)", "g(char)", "g(int)", "h() &", "h() &&")
    found = changes(old, new, "--", "-xc++")
    assert [(name[:4], each["breaking"]) for name, each in found.items()] == [
        ("c::f", True),
        ("c::g", False),
    ]


def test_bases_that_change_places_are_breaking():
    bases = "struct a { int x; }; struct b { int y; }; struct c : %s {};"
    change = changes(bases % "a, b", bases % "b, a", "--", "-xc++")["c"]
    assert change["breaking"]
    assert ("base 1", "struct a at offset 0", "struct b at offset 0") in details(change)


def test_function_tables():
    profile = json.loads(tables.PROFILE.read_text())
    write("sdk/include/gadget.h", (tables.HERE / "gadget.h").read_text())

    def save(name):
        write("gadget.json", json.dumps(profile))
        sdkbind("--sdk", "./gadget.json", "--root", "sdk", "-o", name)

    save("old.json")
    rules = profile["libraries"]["gadget"]["tables"]
    rules["Slots"] = rules.pop("SlotTable")
    rules["FoundTable"]["functions"] = "gadget_(count|scale)_ext"
    rules["FoundTable"]["arguments"]["flags"] = 4
    save("new.json")
    found = changes_between("old.json", "new.json")
    assert {name: (it["change"], it["breaking"]) for name, it in found.items()} == {
        "SlotTable": ("removed", True),
        "FoundTable": ("changed", True),
        "Slots": ("added", False),
    }
    assert details(found["FoundTable"]) == [
        ("loaded by", "gadget_find(name, table, 3)", "gadget_find(name, table, 4)"),
        ("method gadget_reset_ext", "a function", None),
        ("method gadget_scale_ext", None, "a function"),
    ]


def test_a_type_with_no_name_is_shown_as_one():
    found = changes("struct s { union { int x; } *p; };", "struct s { int *p; };")
    assert details(found["s"]) == [("field p", "union {...} *", "int *")]


USERS = """
struct outer { struct inner *p; }; typedef void (*hook)(struct outer *);
void direct(struct inner); void through(hook); void apart(int);
"""


def test_a_changed_type_names_the_functions_that_it_affects():
    found = changes("struct inner { int a; };" + USERS, "struct inner { long a; };" + USERS)
    assert found.keys() == {"inner"}
    assert found["inner"]["affects"] == ["direct", "through"]


def test_types_that_are_not_bound_in_full_still_count():
    old, new = "struct inner { int a, b; };" + USERS, "struct inner { int b, a; };" + USERS
    assert changes(old, new, "--blocklist-type=inner")["inner"]["breaking"]
    assert changes(old, new, "--opaque-type=inner") == {}
    assert changes(old, new.replace("int b", "long b"), "--opaque-type=inner")["inner"]["breaking"]


def test_text_and_markdown():
    changes(
        'struct s { int a; }; void f(struct s *); void gone(void);\n#define K "`"',
        'struct s { long a; }; void f(struct s *); void fresh(void);\n#define K "<b>"',
    )
    assert sdkbind("diff", "old.json", "new.json", status=1).stdout.splitlines() == [
        "api.h -> api.h",
        "",
        "Breaking changes:",
        "  removed function gone",
        "  changed constant K",
        '      value: "`" -> "<b>"',
        "  changed struct s",
        "      size: 4 -> 8",
        "      alignment: 4 -> 8",
        "      field a: int -> long",
        "      affects f",
        "",
        "Compatible changes:",
        "  added function fresh",
        "",
        "3 breaking, 1 compatible.",
    ]
    markdown = sdkbind("diff", "old.json", "new.json", "--format=markdown", status=1).stdout
    assert "## Breaking changes\n\n- removed function `gone`\n" in markdown
    assert '  - value: `` "`" `` -> `"<b>"`\n' in markdown


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_on_a_terminal(no_color):
    changes("void gone(void);", "")
    reader, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([SDKBIND, "diff", "old.json", "new.json"], stdout=terminal, env=environment)
    assert (b"\033[31mremoved\033[0m" in os.read(reader, 4096)) == (not no_color)


@pytest.mark.parametrize("command", [["diff"], ["--from"]])
def test_other_sdks_and_targets_are_refused_by_name(command):
    def refusal(a, b):
        words = [*command, a, b] if command == ["diff"] else [*command, a, *command, b]
        return sdkbind(*words, status=1).stderr

    write("api.h", "int f(void);")
    sdkbind("api.h", "-o", "linux.json", "--target=x86_64-unknown-linux-gnu")
    sdkbind("api.h", "-o", "windows.json", "--target=x86_64-pc-windows-msvc")
    # Bindings merge several targets, but a comparison of two would list only false changes.
    if command == ["diff"]:
        error = refusal("linux.json", "windows.json")
        assert "x86_64-unknown-linux-gnu" in error
        assert "x86_64-pc-windows-msvc" in error
    for sdk in ("cuda", "hip"):
        write(f"{sdk}.json", json.dumps({**json.loads(Path("linux.json").read_text()), "sdk": sdk}))
    assert "of the SDK cuda, but 'hip.json' is one of the SDK hip" in refusal(
        "cuda.json", "hip.json"
    )


def test_usage():
    assert "two models" in sdkbind("diff", "one.json", status=2).stderr
    assert "cannot read 'one.json'" in sdkbind("diff", "one.json", "two.json", status=1).stderr
