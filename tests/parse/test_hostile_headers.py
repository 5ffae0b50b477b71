"""Headers that C accepts must not hurt us, however large they are or whatever their macros hold."""

import os
import resource
from pathlib import Path

import pytest

from support.tools import (
    SDKBIND,
    bind,
    bound_names,
    check_rust,
    run,
    run_rust,
    sdkbind,
    write,
)


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    if "sanitize" not in SDKBIND:  # AddressSanitizer reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


def lines(template, count):
    return "".join(template.format(n=n, next=n + 1) + "\n" for n in range(count))


HARMFUL_MACROS = {
    "open_brace": "#define BAD {",
    "close_paren": "#define BAD 1 )",
    "statement": "#define BAD 1; int injected",
    "quote": "#define BAD don't",
    "pasted_brace": "#define OPEN_X {\n#define CAT(a, b) a##b\n#define BAD 1 + CAT(OPEN, _X)",
    "pasted_parens": "#define OPEN_X ((\n#define CAT(a, b) a##b\n#define BAD CAT(OPEN, _X)",
    "unclosed_call": "#define F(x) x\n#define OPEN_X F(\n#define CAT(a, b) a##b\n#define BAD CAT(OPEN, _X)",
    "pragma": '#define BAD _Pragma("GCC poison AFTER")',
    "crashing_pragma": '#define BAD _Pragma("clang __debug crash")',
    "doubling": "#define D0 1\n" + lines("#define D{next} (D{n} + D{n})", 50) + "#define BAD D50",
    "doubling_call": "#define TWICE(x) x + x\n#define BAD " + "TWICE(" * 50 + "1" + ")" * 50,
    "doubling_argument": "#define TWICE(x) x + x\n#define APPLY(f, x) f(x)\n#define BAD "
    + "APPLY(TWICE, " * 50
    + "1"
    + ")" * 50,
    "doubling_paste": "#define TWICE(x) x + x\n#define CAT(a, b) a##b\n#define BAD "
    + "CAT(TW, ICE)(" * 50
    + "1"
    + ")" * 50,
    "long_chain": "#define C0 1\n" + lines("#define C{next} C{n}", 5000) + "#define BAD C5000",
    "deep_brackets": "#define BAD " + "(" * 3000 + "1" + ")" * 3000,
    "definition": "struct later;\n#define BAD struct later { int a; }",
}


@pytest.mark.usefixtures("libclang")
@pytest.mark.parametrize("kind", HARMFUL_MACROS)
def test_the_rest_of_the_header_is_still_bound(kind):
    header = f"#define BEFORE (1 + sizeof(char))\n{HARMFUL_MACROS[kind]}\n#define AFTER (BEFORE + 1)\nint f(void);"
    assert "skipped the macro 'BAD'" in bind(header, "--verbose", preexec_fn=capped).stderr
    names = bound_names()
    assert {"BEFORE", "AFTER", "f"} <= names
    assert not {"BAD", "injected"} & names
    assert "pub const AFTER: c_ulong = 3;" in Path("bindings.rs").read_text()


@pytest.mark.parametrize(
    "word", ["__DATE__", "__TIME__", "__TIMESTAMP__", "__FILE__", "__LINE__", "__COUNTER__"]
)
def test_a_macro_of_time_or_place_is_left_out(word):
    bind(
        f"#define TEXT_(x) #x\n#define TEXT(x) TEXT_(x)\n#define DIRECT {word}\n#define QUOTED TEXT({word})"
    )
    assert bound_names() == set()


@pytest.mark.usefixtures("libclang")
def test_what_only_a_macro_declares_is_not_bound():
    bind("""
        #define CALL undeclared(1)
        #define ALIAS undeclared
        #define COPY __builtin_memcpy
        #define ALLOCATE malloc
        #define SIZE sizeof(enum { INSIDE = 5 })
        #define LEAKED INSIDE
        int declared(void);
    """)
    assert bound_names() == {"SIZE", "declared"}


def test_a_constant_of_time_or_path_does_not_make_the_output_vary():
    header = 'static const char BUILT[] = __DATE__ " " __TIME__;\nstatic const char *const WHERE = __FILE__;\nstatic const char KEPT[] = "x";'
    stderr = bind(header).stderr
    assert bound_names() == {"KEPT"}
    assert "skipped 'BUILT'" in stderr


@pytest.mark.parametrize(
    "header",
    [
        lines("struct s{n} {{ struct s{next} *next; }};", 50_000) + "void f(struct s0 *);",
        "struct s0 { int a; };\n"
        + lines("struct s{next} {{ struct s{n} held; char c; }};", 50_000)
        + "void f(struct s50000);",
        "typedef int s0;\n" + lines("typedef s{n} *s{next};", 50_000) + "void f(s50000);",
    ],
    ids=["pointers", "values", "typedefs"],
)
def test_a_chain_of_50000_types(header):
    bind(header, "--allowlist-function", "f", preexec_fn=capped)
    assert len(bound_names()) == 50_002


def test_a_record_of_20000_fields():
    fields = "".join(
        f"{['char', 'int', 'short', 'double'][n % 7 % 4]} f{n};" for n in range(20_000)
    )
    bind(f"struct wide {{ {fields} }};", "--no-layout-tests", preexec_fn=capped)
    sampled = range(0, 20_000, 997)
    in_c = ", ".join(f"__builtin_offsetof(struct wide, f{n})" for n in sampled)
    run_rust(
        f"""
        unsafe extern "C" {{ static offsets: [usize; {len(sampled)}]; }}
        assert_eq!(offsets, [{", ".join(f"offset_of!(wide, f{n})" for n in sampled)}]);
        """,
        c_source=f'#include "input.h"\nunsigned long offsets[] = {{ {in_c} }};',
    )


def test_a_large_record_keeps_an_alignment_that_only_typeof_brings():
    bind(
        "typedef int aligned __attribute__((aligned(8)));"
        "struct large { char c; __typeof__(aligned) x; long double d; char rest[2000]; };"
        "int offset(void);"
    )
    run_rust(
        "assert_eq!(offset_of!(large, x), offset() as usize);",
        c_source='#include "input.h"\nint offset(void) { return __builtin_offsetof(struct large, x); }',
    )


def test_records_that_double_at_each_level():
    header = "struct s0 { int a; char b; };\n" + lines(
        "struct s{next} {{ struct s{n} a, b; char c; }};", 40
    )
    bind(header, preexec_fn=capped)
    check_rust()


TEMPLATE = "template <class T> struct c0 { T a; };\n"


@pytest.mark.parametrize(
    "level",
    [
        "template <class T> struct c{next} {{ c{n}<T> a, b; }};",
        "template <class T> struct c{next} : c{n}<T *>, c{n}<const T> {{}};",
    ],
    ids=["fields", "bases"],
)
def test_templates_that_double_at_each_level(level):
    used = "c40<char> *f(); struct small { c2<char> member; };"
    used += "struct large { c40<char> member; };" * ("a, b" in level)
    bind(TEMPLATE + lines(level, 40) + used, "--", "-xc++", preexec_fn=capped)
    check_rust()


def test_an_instance_whose_name_doubles_at_each_level_is_opaque():
    header = "template <class A, class B> struct pair { A *a; B *b; }; typedef int t0;\n"
    header += lines("typedef pair<t{n}, t{n}> t{next};", 60)
    header += "struct both { t2 small; t60 large; int last; }; void f(t60 *); t59 g();"
    said = bind(header, "--", "-xc++", preexec_fn=capped).stderr
    assert "its name is made of more than 2,000 types" in said
    run_rust("let _ = |b: both| b.small.a; assert_eq!(offset_of!(both, last), 32);")


@pytest.mark.parametrize(
    "body",
    [
        "x += x * 3;" * 10_000,
        "char room[70000]; room[x] = 1; x = room[1];",
        "if (x) {" * 70 + "x++;" + "x--; }" * 70,
        "while (x--) {" * 17 + "}" * 17,
    ],
    ids=["operations", "locals", "statements", "loops"],
)
def test_a_body_past_a_limit_is_left_out_by_name(body):
    functions = {"large": body, "small": ""}.items()
    header = "".join(f"static inline int {f}(int x) {{ {it} return x; }}" for f, it in functions)
    assert "skipped 'large'" in bind(header, "--verbose", preexec_fn=capped).stderr
    assert bound_names() == {"small"}


@pytest.mark.usefixtures("libclang")
def test_a_crash_in_libclang_is_reported_as_such():
    assert "libclang crashed" in bind("#pragma clang __debug crash", status=1).stderr


CLEAN = "/** The size of a café. */\n#define SIZE (1 + \\\n 2)\n/** Opens it. */\nint open_cafe(float ratio);\n#define HALF 0.5\n"


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("latin-1"),
        CLEAN.rstrip().encode(),
        CLEAN.replace("\n", "  \n").encode(),
    ],
    ids=["bom", "crlf", "latin-1", "no-last-newline", "trailing-spaces"],
)
def test_a_header_as_people_save_it(saved):
    write("input.h", CLEAN)
    expected = sdkbind("input.h").stdout
    assert "The size of a café." in expected
    write("input.h", saved)
    assert sdkbind("input.h").stdout == expected


@pytest.mark.usefixtures("libclang")
def test_a_header_from_a_pipe_survives_a_second_parse():
    # glibc then overwrites what is freed, which shows if clang has let go of the text.
    header = "\n" * 4096 + "#define ONE 1\n/** Does it. */\nint f(void);\n"
    sdkbind("/dev/stdin", "-o", "bindings.rs", input=header, env={"MALLOC_PERTURB_": 165})
    assert "/// Does it." in Path("bindings.rs").read_text()
    assert bound_names() == {"ONE", "f"}
    assert (
        "unknown type name 'nope'" in sdkbind("/dev/stdin", input="nope f(void);", status=1).stderr
    )


def test_utf16_is_named_as_the_cause():
    assert "UTF-16" in bind(CLEAN.encode("utf-16"), status=1).stderr


@pytest.mark.parametrize("folder", ["with space", "größe", "it's", 'a"b', "$(x)#"])
def test_any_folder_gives_the_same_bindings(folder):
    write("input.h", CLEAN)
    expected = sdkbind("input.h").stdout
    write(f"{folder}/input.h", CLEAN)
    os.symlink(folder, "link")
    env = {"TMPDIR": f"{folder}/", "LIBCLANG_PATH": ""}
    assert sdkbind(f"{folder}/input.h", env=env).stdout == expected
    assert sdkbind("link//input.h").stdout == expected


def test_any_locale_gives_the_same_bindings(tmp_path):
    # Turkish has a decimal comma and two kinds of i, and in this encoding a byte is a letter.
    run("localedef", "--inputfile=tr_TR", "--charmap=ISO-8859-9", tmp_path / "tr_TR")
    turkish = {"LOCPATH": tmp_path, "LC_ALL": "tr_TR"}
    assert run("locale", "decimal_point", "charmap", env=turkish).stdout == ",\nISO-8859-9\n"
    assert run("tr", "[:lower:]", "[:upper:]", input="i", env=turkish).stdout == "\udcdd"

    def generate(folder, *source, env):
        outputs = [f"-o{folder}/api/api.{each}" for each in ("rs", "py", "h", "go", "cs", "json")]
        sdkbind(*source, *outputs, env=env)
        return {path.name: path.read_bytes() for path in Path(folder, "api").iterdir()}

    write("input.h", CLEAN + "#define INFINITE (1e999)\nint invert(int größe);\n")
    expected = generate("plain", "input.h", env={"LC_ALL": "C"})
    assert b"HALF: f64 = 0.5;" in expected["api.rs"]
    assert generate("parsed", "input.h", env=turkish) == expected
    assert generate("saved", "--from", "plain/api/api.json", env=turkish) == expected


def test_text_from_a_header_stays_text():
    header = r"""
        /** */ int a(void);
        /// line\rcompile_error!("one");
        /** ``` ```rust
         * compile_error!("two");
         * ~~~
         * ~~~ */
        __attribute__((deprecated("\")] compile_error!(\"three\"); //\n"))) int b(void);
        int c(void) __asm__("x\"] compile_error!(\"four\"); //");
        #define TEXT "\"; compile_error!(\"five\"); //\n"
    """.replace("\\r", "\u2028\u202e\x0b")
    name = 'x\u2028compile_error!("six");.h'
    write(name, header)
    sdkbind(name, "-o", "bindings.rs")
    check_rust()
    assert "running 0 tests" in check_rust("bindings.rs", "--test", tool="rustdoc").stdout


@pytest.mark.parametrize(
    "restore",
    [
        '#pragma pop_macro("GONE")',
        '_Pragma("pop_macro(\\"GONE\\")")',
        "#define PRAGMA(x) _Pragma(#x)\n#define POP(x) PRAGMA(pop_macro(#x))\nPOP(GONE)",
    ],
)
def test_a_macro_that_a_pragma_removes_is_not_bound(restore):
    header = f'#pragma push_macro("GONE")\n#define GONE 1\n{restore}\n#define KEPT 1\n'
    run("gcc", "-fsyntax-only", "-xc", "-", input=header + "#ifdef GONE\n#error\n#endif")
    bind(header)
    assert bound_names() == {"KEPT"}


def test_the_compilers_intrinsics_are_not_reported_unless_they_are_asked_for():
    header = "#include <emmintrin.h>\nstatic inline int mine(int n, ...) { return n; }"
    options = ["--target", "x86_64-unknown-linux-gnu", "--", "-ffreestanding"]
    stderr = bind(header, *options).stderr
    assert "left out (mine)" in stderr
    assert "_mm_add_pd" not in stderr
    assert (
        "skipped '_mm_add_pd'"
        in bind(header, "--allowlist-function", "_mm_add_pd", *options).stderr
    )
