"""The C loader header: it stands alone, in C and C++, and declares the same API."""

import json
import re
from pathlib import Path

import pytest

from support.harness.hard_headers import hard_subject
from support.harness.random_header import random_subject
from support.loading.scenarios import generate
from support.tools import CUDA_WHEELS, run, sdkbind, shared_library, write

STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
COMPILERS = [("gcc", "-std=c99"), ("g++", "-xc++", "-std=c++11"), ("clang",), ("clang", "-xc++")]


def check(text='#include "loader.h"\n', compilers=COMPILERS):
    write("check.c", text)
    for compiler in compilers:
        run(*compiler, *STRICT, "-fsyntax-only", "check.c")


def run_c(header, library, body, *options, compiler=("gcc",)):
    """Runs `body` against the loader, with the original header out of reach."""
    write("input.h", header)
    shared_library("libsubject.so", f'#include "input.h"\n{library}')
    sdkbind("input.h", "--library", "./libsubject.so", "-o", "loader.h", *options)
    Path("input.h").unlink()
    write("main.c", f'#include "loader.h"\nint main(void) {{ {body} }}')
    run(*compiler, "-Wall", "-Werror", "main.c", "-o", "main", "-ldl")
    return run("./main").stdout


def test_the_hard_headers_compile_without_a_warning():
    write("input.h", hard_subject()[0].header)
    sdkbind("input.h", "-o", "loader.h", "--blocklist-item", "half_.*")
    check()


@pytest.mark.parametrize(
    "source",
    [
        ("--sdk", "cuda", "--root", CUDA_WHEELS, "--libs", "runtime,driver"),
        ("--sdk", "hip"),
    ],
    ids=["cuda", "hip"],
)
def test_an_sdk_compiles_with_no_sdk(source):
    sdkbind(*source, "-o", "loader.h")
    check(compilers=COMPILERS[:2])
    included = run("gcc", "-M", "check.c").stdout
    assert "cuda" not in included.replace("test_an_sdk", "")
    assert "/hip" not in included


def test_it_compiles_for_windows_before_and_after_windows_h(tmp_path):
    generate(tmp_path, "--target", "x86_64-pc-windows-gnu", "-o", "loader.h")
    write("a.c", '#include "loader.h"\n#include <windows.h>\nint main(void) { return toy_copy(); }')
    write("b.c", '#include <windows.h>\n#include "loader.h"\nint b(void) { return drv_start(); }')
    run("x86_64-w64-mingw32-gcc", *STRICT, "a.c", "b.c", "-o", "main.exe")
    assert b"toy3.dll" in Path("main.exe").read_bytes()


def test_the_standard_headers_are_included_and_not_repeated():
    header = "#include <stdio.h>\n#include <sys/time.h>\nint show(FILE *to, struct timeval when);"
    library = 'int show(FILE *to, struct timeval when) { return fprintf(to, "%ld", when.tv_usec); }'
    assert run_c(header, library, "show(stdout, (struct timeval){1, 2});") == "2"
    assert "_IO_FILE" not in Path("loader.h").read_text()
    check('#include <stdio.h>\n#include <time.h>\n#include "loader.h"\n#include <sys/time.h>\n')


def test_two_loaders_share_a_translation_unit():
    sdkbind("/usr/include/zlib.h", "--library", "z", "-o", "z.h")
    write("input.h", "double cbrt(double);")
    sdkbind("input.h", "--library", "m", "-o", "m.h")
    main = 'int main(void) { printf("%g %d", cbrt(8), !strcmp(zlibVersion(), ZLIB_VERSION)); }'
    write("main.c", f'#include "z.h"\n#include "m.h"\n#include "z.h"\n{main}')
    run("gcc", "-fno-builtin", "main.c", "-o", "main", "-ldl")
    assert run("./main").stdout == "2 1"


def test_names_that_cpp_reserves_gain_an_underscore_there():
    header = "struct box { int class; }; int delete(struct box *this); extern int new;"
    library = "int new = 3; int delete(struct box *this) { return this->class; }"
    body = 'struct box b = {{4}}; printf("%d %d %d", b.class{0}, delete{0}(&b), new{0});'
    assert run_c(header, library, body.format("")) == "4 4 3"
    assert run_c(header, library, body.format("_"), compiler=("g++", "-xc++")) == "4 4 3"


def answers_with_both_headers(header, body, compiler):
    """What `body` prints with the original header under clang, and with the loader."""
    write("input.h", header)
    sdkbind("input.h", "-o", "loader.h")
    for name, cc in [("input.h", ("clang",)), ("loader.h", compiler)]:
        write("main.c", f'#include <stdio.h>\n#include "{name}"\nint main(void) {{ {body} }}')
        run(*cc, "-w", "main.c", "-o", "main", "-ldl")
        yield run("./main").stdout


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
def test_names_that_hide_what_the_header_needs(compiler):
    header = """
        typedef struct { short red; } color;
        typedef long count;
        struct pen { const color color; color other[2]; count (*f)(count); union { char count; }; };
        _Noreturn void stop(int abort, int uintptr_t);
        static const int WIDE[] = L"ab";
    """
    body = 'printf("%zu %zu %d", sizeof(struct pen), sizeof WIDE, WIDE[1]);'
    original, again = answers_with_both_headers(header, body, compiler)
    assert again == original


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
def test_an_enum_keeps_the_sign_of_its_fixed_type(compiler):
    header = """
        enum small : signed char { ONE = 1 };
        enum plain : int { TWO = 2 };
        enum wide : long { THREE = 3 };
        struct all { enum small a; enum plain b : 3; enum wide c; };
    """
    body = """
        struct all all;
        __builtin_memset(&all, 0xff, sizeof all);
        printf("%zu %d %d %g", sizeof all, (int)all.a, (int)all.b, (double)all.c);
    """
    original, again = answers_with_both_headers(header, body, compiler)
    assert again == original


def test_cpp_records_may_each_have_a_tag_of_one_name():
    header = """
        struct file { struct info { long size; } about; enum kind { PLAIN } which; };
        struct pipe_end { struct info { char end[3]; } about; enum kind { READ } which; };
    """
    write("input.hpp", header)
    sdkbind("input.hpp", "-o", "loader.h")
    check()  # the header asserts the sizes that clang gave the originals


def test_a_volatile_typedef_stays_volatile():
    header = "typedef volatile struct { int a; } port; typedef volatile enum { ON } state;"
    body = """
        printf("%d", _Generic((port *)0, volatile port *: 1, default: 0));
        printf("%d", _Generic((state *)0, volatile state *: 1, default: 0));
    """
    original, again = answers_with_both_headers(header, body, ("gcc",))
    assert again == original


def test_constants_work_where_the_originals_did():
    header = """
        typedef unsigned flags;
        struct node { int id; const char *name; union { int count; float share; }; };
        extern struct node root;
        #define CALL
        #define VERSION (2 * 100 + 3)
        #define LOWEST (-2147483647 - 1)
        #define ROOT (&root)
        #define HALF ((struct node){.id = 1, .name = "a??/b", .share = 0.5f})
        static const char BARE[2] = "ab";
    """
    body = """
        #if VERSION == 203 && LOWEST < 0
        CALL struct node half = HALF;
        printf("%d %s %g %zu %c", ROOT->id, half.name, half.share, sizeof LOWEST, BARE[1]);
        #endif
    """
    for compiler in [("gcc", "-trigraphs"), ("g++", "-xc++", "-w")]:
        assert (
            run_c(header, "struct node root = {9};", body, compiler=compiler) == "9 a??/b 0.5 4 b"
        )


def test_a_profiles_default_is_a_macro():
    sdkbind("--sdk", "cuda", "--root", CUDA_WHEELS, "--allowlist-type", "dim3", "-o", "loader.h")
    write("main.c", '#include "loader.h"\nint main(void) { dim3 d = dim3_DEFAULT; return d.z; }')
    run("gcc", "main.c", "-o", "main", "-ldl")
    run("./main", status=1)


def test_blocked_types_leave_their_names_free_and_layouts_right():
    header = """
        typedef short code;
        struct secret { double x; };
        struct handle { int id; };
        struct outer { code a; struct secret b; struct handle *c; int last; };
        int last_of(struct outer *outer);
    """
    library = "int last_of(struct outer *outer) { return outer->last; }"
    body = 'struct outer o = {.last = 5}; printf("%d", last_of(&o));'
    assert run_c(header, library, body, "--blocklist-type", "code|secret|handle") == "5"
    check('#include "loader.h"\ntypedef long code;\nstruct handle { char mine; };\n')


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
@pytest.mark.parametrize("member", ["struct empty b;", "union { } b;", "struct { };"])
def test_an_empty_member_leaves_floats_in_their_registers(member, compiler):
    header = f"""
        struct empty {{ }};
        struct pair {{ float a; {member} float c; }};
        struct pair swap(struct pair);
    """
    library = "struct pair swap(struct pair p) { return (struct pair){.a = p.c, .c = p.a}; }"
    body = """
        struct pair p;
        p.a = 1.5f, p.c = 4;
        p = swap(p);
        printf("%g %g", p.a, p.c);
    """
    assert run_c(header, library, body, compiler=compiler) == "4 1.5"


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
@pytest.mark.parametrize(
    "before", ["struct empty a;", "int a[0];", "short a; nothing b;", "struct tail a; int b;"]
)
def test_a_flexible_array_may_follow_any_member(before, compiler):
    header = f"""
        struct empty {{ }};
        struct tail {{ int count; char rest[]; }};
        typedef struct {{ long : 0; float none[0]; }} nothing;
        struct list {{ {before} short items[]; }};
        struct list *numbers(void);
        int size(void);
    """
    library = """
        struct list *numbers(void) {
            static long long room[4];
            ((struct list *)room)->items[2] = 7;
            return (struct list *)room;
        }
        int size(void) { return sizeof(struct list); }
    """
    body = 'printf("%d %d", numbers()->items[2], size() == sizeof(struct list));'
    assert run_c(header, library, body, compiler=(*compiler, "-w")) == "7 1"


def test_a_flexible_array_is_passed_by_value_only_where_gcc_and_gpp_agree():
    header = """
        struct counted { int count; char text[]; };
        struct apart { double share; int items[]; };
        struct beside { float share; int items[]; };
        double sum(struct counted, struct apart);
        float share_of(struct beside);
    """
    library = "double sum(struct counted a, struct apart b) { return a.count + b.share; }"
    body = 'struct counted a = {2}; struct apart b = {0.5}; printf("%g", sum(a, b));'
    for compiler in COMPILERS[:2]:
        assert run_c(header, library, body, compiler=(*compiler, "-w")) == "2.5"
    assert "share_of" not in Path("loader.h").read_text()


def test_an_opaque_record_is_not_passed_by_value():
    write("input.h", "struct pair { float a, b; }; float first(struct pair);")
    result = sdkbind("input.h", "--opaque-type", "pair", "-o", "loader.h")
    assert "skipped 'first': a C loader cannot pass 'struct pair'" in result.stderr


def test_a_header_for_another_target_does_not_compile():
    write("input.h", "struct node { void *next; };")
    sdkbind("input.h", "--target", "i686-unknown-linux-gnu", "-o", "loader.h")
    assert "another target" in run("gcc", "-fsyntax-only", "loader.h", status=1).stderr


def test_deprecation_and_documentation_carry_over():
    write("input.h", '/** Old. */ int old(void) __attribute__((deprecated("use \\"new\\"")));')
    sdkbind("input.h", "-o", "loader.h")
    assert "/** Old. */" in Path("loader.h").read_text()
    write("main.c", '#include "loader.h"\nint main(void) { return old(); }')
    assert 'use "new"' in run("gcc", "-fsyntax-only", "main.c").stderr


def test_unions_of_unions_take_no_time():
    levels = "".join(f"union u{i + 1} {{ union u{i} a, b; }};" for i in range(60))
    write("input.h", f"union u0 {{ int x; }}; {levels} union u60 deepest(void);")
    assert "deepest(void)" in sdkbind("input.h", "--lang", "c").stdout


def named_layouts(model):
    """Each named record's size and alignment, and where its named fields are."""
    return {
        each["name"]: (
            each.get("size", 0),
            each["align"],
            [
                (field["name"], field.get("bit_offset", 0))
                for field in each["fields"]
                if "name" in field and not field["name"].startswith("sdkbind_")
            ],
        )
        for each in json.loads(Path(model).read_text())["declarations"]
        if "fields" in each and re.fullmatch(r"r\d+", each.get("name", ""))
    }


def check_layouts(header, target, *options):
    """Has clang lay out the original records and the loader's, for a target that cannot run here.

    Returns the names of those that were reported, and are only bytes in the loader.
    """
    write("input.h", header)
    result = sdkbind(
        "input.h", "--target", target, "-o", "loader.h", "-o", "original.json", *options
    )
    as_bytes = set(re.findall(r"skipped '(?:\w+ )?(r\d+)': no attributes", result.stderr))
    # The rest of the header needs the target's C library.
    text = Path("loader.h").read_text()
    macros = text[text.index("#ifndef SDKBIND_PORTABLE") : text.index("/* What the loader needs")]
    types = text[text.index("/* Types and constants. */") : text.index("/* Libraries and")]
    write("again.h", f"#include <stddef.h>\n#include <stdint.h>\n{macros}{types}")
    outputs = ["-o", "again.json", "-o", "again.rs"]
    reread = sdkbind("again.h", "--target", target, *outputs, "--", "-ffreestanding")
    original = named_layouts("original.json")
    assert len(original) >= 5
    for name in as_bytes:
        original[name] = (*original[name][:2], [])
    # The loader gives bytes to records that have no fields in the original.
    again = named_layouts("again.json")
    # Its attributes can get one refused when it is read again. Its own assertions still check that.
    unread = set(re.findall(r"(r\d+)': gcc and clang", reread.stderr))
    assert len(unread) <= len(original) // 10
    compared = original.keys() - unread
    assert {name: again[name] for name in compared} == {name: original[name] for name in compared}
    return as_bytes


@pytest.mark.parametrize("target", ["i686-unknown-linux-gnu", "s390x-unknown-linux-gnu"])
def test_random_layouts_on_other_processors(target):
    assert not check_layouts(random_subject(seed=1, record_count=100, long_bits=32).header, target)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("target", ["x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu"])
def test_random_layouts_on_windows(target, seed):
    header = random_subject(seed, record_count=100, long_bits=32).header
    assert len(check_layouts(header, target)) <= 2


def test_a_record_that_no_attributes_reproduce_is_bytes_and_is_named():
    # Bytes get their alignment from an attribute, which Microsoft's packing cannot lower.
    header = """
        struct secret { int a; };
        struct __attribute__((packed)) r1 { char a; struct secret b; };
        struct r2 { char a; struct r1 b; int c; };
        struct r3 { double a[0]; };
        struct __attribute__((packed)) r4 { float a[0]; int b[]; };
        union r5 { short a : 2; long long b : 3; };
    """
    assert check_layouts(header, "x86_64-pc-windows-msvc", "--opaque-type", "secret") == {"r1"}


@pytest.mark.parametrize("target", ["x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu"])
def test_microsofts_bit_fields_need_no_packed_attribute(target):
    header = """
        struct r1 { char a : 3; int b : 5; int c : 28; short : 0; char d; int : 0; char e; };
        #pragma pack(push, 1)
        struct r2 { char a; int b : 9; union { short c; double d; }; int e : 9; char f; };
        struct __attribute__((aligned(8))) r3 { char a; long long b : 40; int c; };
        #pragma pack(2)
        union r4 { char a[5]; int b; };
        #pragma pack(pop)
        enum byte : unsigned char { ONE };
        struct r6 { enum byte a, b; };
        struct r5 { char a; _Alignas(16) int b; struct r2 c; unsigned d : 1; };
    """
    assert not check_layouts(header, target)
    assert "struct __attribute__((__packed__))" not in Path("again.h").read_text()
