"""Macros and static constants, read in Rust and compared with gcc."""

import json
import re
from pathlib import Path

import pytest

from support.harness import facts as f
from support.harness.backends.rust import Rust
from support.harness.compare import compare
from support.tools import bind, bound_names, run, run_rust, sdkbind, write

pytestmark = pytest.mark.usefixtures("libclang")

SHOWN = {"I": "integer", "F": "float", "S": "bytes"}


def check_values(header):
    """Names that start with I_, F_ and S_ have gcc's integer, float or string. NO_ ones are refused."""
    names = list(dict.fromkeys(re.findall(r"\b[IFS]_\w+", header)))
    facts = [f.Fact(name, f.Global(name), SHOWN[name[0]]) for name in names]
    refused = set(re.findall(r"\bNO_\w+", header))
    facts += [f.Fact(name, f.Global(name)) for name in refused]
    outcome = compare(f.Subject(header, "", facts), Rust())
    assert outcome.wrong == []
    assert {fact.label for fact in outcome.refused} == refused
    assert not refused & bound_names()


def test_a_shift_that_c_leaves_undefined_is_refused():
    check_values(r"""
        #define BIT(n) (1u << (n))
        #define MASK(n) ((n) < 32 ? BIT(n) - 1 : ~0u)
        #define NO_WIDE (1 << 32)
        #define NO_SUM 1<<3+40
        #define NO_NEGATIVE (1 << -1)
        #define NO_RIGHT (0x80000000u >> 32)
        #define NO_INSIDE ((long long)(BIT(40) | 4) + 1)
        #define NO_SIGN (-8 >> 40)
        #define NO_LONG (3ULL << 64)
        #define NO_TAKEN (1 ? BIT(32) : 0)
        enum { FLAG = 1 << 40 };
        enum { NEXT = FLAG + 1 };
        #define NO_NAMED (FLAG | 1)
        static const unsigned NO_STATIC = BIT(33);
        static inline unsigned add(unsigned x) { return x + BIT(32); }
        #define I_TOP (1 << 31)
        #define I_LONG (1LL << 40)
        #define I_OTHER_OPERATORS ((1 << 3) & 0x100 | 64 / 100)
        #define I_GUARDED MASK(32)
        #define I_AND (0 && BIT(32))
        #define I_OR (1 || BIT(32))
        #define I_SIZE sizeof(1 << 32)
        enum { I_LOW = 1 << 2 | 0x100, I_ALL = MASK(32) / 2 };
        static const unsigned I_STATIC = MASK(32);
    """)
    assert not {"FLAG", "NEXT", "add"} & bound_names()


def test_a_value_that_overflows_is_gccs():
    check_values(r"""
        #define I_SUM (2147483647 + 1)
        #define I_LARGE ((int)1e20)
        #define I_NEGATIVE ((unsigned)-1.0)
        #define I_NARROW ((unsigned char)300.0)
    """)


def test_integers():
    check_values(r"""
        #include <limits.h>
        #include <stddef.h>
        #include <stdint.h>
        enum color { RED = -3, BLUE };
        struct s { char a; struct { int b[4]; } in; };
        static const int I_STATIC = 4 * BLUE;
        static const _Bool I_BOOL = 256;
        static const unsigned char I_NARROWED = 0x1ff;
        static const int I_FROM_FLOAT = 2.9;
        static const int I_BRACED = {7};
        static const enum color I_ENUM = RED;
        static const int I_LATER;
        static const int I_LATER = 9;
        static const int table[2] = {5, 6};
        #define I_COUNT (sizeof table / sizeof *table)
        #define I_USES_STATIC (I_STATIC + 1)
        #define I_MIN INT64_MIN
        #define I_SUFFIXED UINT64_C(1) << 63
        #define I_NESTED_OFFSET offsetof(struct s, in.b[2])
        #define I_OLD_OFFSET ((size_t)&((struct s *)0)->in.b[1])
        #define I_MEMBER_SIZE sizeof(((struct s *)0)->in)
        #define I_STRING_SIZE (sizeof "abc" - 1)
        #define I_ALIGN _Alignof(long double)
        #define I_GENERIC _Generic(1L, long: 5, default: 6)
        #define I_CHOSEN __builtin_choose_expr(1, 2, 3.0)
        #define I_BUILTIN __builtin_bswap32(0x11223344)
        #define I_ELVIS (0 ?: 5)
        #define I_EXTENSION __extension__ 5ULL
        #define I_BINARY 0b101
        #define I_ENUM_CAST ((enum color)7)
        #define I_ENUM_SUM (RED + BLUE)
        #define I_BOOL_CAST ((_Bool)0.5)
        #define I_COMPARES_FLOATS (0.1f != 0.1)
        #define I_INDEXED ("abc"[1])
        #define I_SCALAR_LITERAL ((short){-2})
        #define I_DEAD_DIVISION (1 ? 2 : 1 / 0)
        #define I_NULL NULL
        #define I_POINTER ((struct s *)0x1000)
        #define I_POINTER_SUM ((int *)0x1000 + 2)
        #define I_POINTER_ALL ((void *)~0UL)
        #define I_POINTER_SIGNED ((char *)(short)-2)
        #define I_POINTER_UNSIGNED ((char *)0xffffffffU)
        #define I_POINTER_NARROWED ((char *)(unsigned char)(void *)0x1234)
        #define I_POINTER_CHOSEN (0 ? (void *)1 : (void *)2)
    """)


def test_floats():
    check_values("""
        #include <float.h>
        #include <math.h>
        static const float F_ROUNDED = 0.1;
        static const double F_FROM_INT = 3;
        static const double F_FROM_LONG_DOUBLE = 0.1L;
        #define F_MAX FLT_MAX
        #define F_SMALLEST FLT_TRUE_MIN
        #define F_EPSILON DBL_EPSILON
        #define F_HUGE (-HUGE_VAL)
        #define F_INFINITY INFINITY
        #define F_NAN NAN
        #define F_DIVIDED (1.0 / 0.0)
        #define F_MIXED (0.1f + 0.1)
        #define F_NARROWED ((float)M_PI)
        #define F_EXACT_LONG 0.5L
        #define F_NARROWED_LONG ((double)0.1L)
        #define NO_INEXACT_LONG 0.1L
        #define NO_TOO_LARGE LDBL_MAX
        #define NO_COMPLEX 1.0i
        #define NO_PAYLOAD __builtin_nan("0x123")
        #define NO_SIGNALLING __builtin_nansf("")
    """)


def test_strings():
    check_values(r"""
        #define QUOTE(x) #x
        #define S_EMPTY ""
        #define S_BRACKETED (("a" "b"))
        #define S_NULS "\0\0" "1\0"
        #define S_HEX_THEN_DIGIT "\x1" "a" "\xff" "0"
        #define S_WIDE_HEX_THEN_DIGIT L"\x100" L"a" L"\xffffffff"
        #define S_LONE_SURROGATE u"\xd800" "x" "\xdc00"
        #define S_EVERY_ESCAPE "\a\b\f\n\r\t\v\e\?\'"
        #define S_TRIGRAPH "??/" "??="
        #define S_COMMENT "/* not */ // one"
        #define S_QUOTED QUOTE("a\n" 'b')
        #define S_UNICODE "é😀\u202e"
        #define S_WIDE_UNICODE L"é😀\u202e"
        #define S_EXTENSION __extension__ "a"
        #define S_GENERIC _Generic(1, int: "a", default: "bc")
        static const char S_PADDED[6] = "ab";
        static const char S_UNTERMINATED[2] = "ab";
        static const unsigned char S_BRACED[] = {"\377"};
    """)


def test_macros_that_would_disturb_their_neighbours():
    traps = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "{ 1",
        "1 }",
        "1;",
        "1, 2",
        "(1), (2)",
        "1 2",
        "1 +",
        "'",
        '"',
    ]
    traps += [
        "int x",
        "struct { int a; }",
        "do { } while (0)",
        "1) + (2",
        "); int y = (1",
        "#",
        "@",
    ]
    traps += ["= 1", "__attribute__((unused))", "extern", "undeclared", "undeclared()", "1 ? 2"]
    lines = [f"#define NO_{i} {trap}\n#define I_{i} {i}\n" for i, trap in enumerate(traps)]
    check_values("".join(lines))


def test_what_needs_the_library_is_a_function():
    header = """
        extern int variable, array[3];
        extern const int unknown;
        int function(void);
        #define FN_VARIABLE (variable + 1)
        #define FN_UNKNOWN (unknown + 1)
        #define FN_CALL function()
        #define FN_DISCARDED_CALL (function(), 3)
        #define FN_ASSIGNMENT (variable = 3)
        #define FN_ELEMENT array[1]
        #define FN_ADDRESS_AS_NUMBER ((long)&variable)
        #define FN_STATEMENTS ({ variable = 1; 2; })
        #define FN_TAKES_ARGUMENTS(x) 1
    """
    bind(header)
    functions = re.findall(r'extern "C" fn (FN_\w+)', Path("bindings.rs").read_text())
    assert functions == re.findall(r"FN_\w+", header)


def test_what_is_not_constant_is_refused():
    check_values("""
        #define NO_DISCARDED_STORE (*(int *)8 = 1, 3)
        #define NO_REGISTER (*(volatile unsigned *)0x4000)
        #define NO_DIVISION (1 / 0)
        #define NO_TRAP (__builtin_trap(), 1)
        #define NO_LINE __LINE__
        #define NO_FILE __FILE__
        #define NO_DATE "built " __DATE__
        #define NO_COUNTER (__COUNTER__ + 1)
        #define PASTE(a, b) a##b
        #define NO_PASTED_LINE PASTE(__LI, NE__)
        #define NO_ITSELF NO_ITSELF
        static const struct node { const struct node *next; } NO_RING = { &NO_RING };
        #define NO_PING NO_PONG
        #define NO_PONG NO_PING
    """)


def test_definitions_that_are_hard_to_find():
    check_values(
        """
        # /* here */ define /* and
        here */ I_COMMENTED 1 /* and
        here */ + 1
        #def\\\nine \\\nI_SPLIT 3
        %:define I_DIGRAPH 4
        #define I_SPACED (5) // a comment \\
            that goes on
        #define I_DEPRECATED _Pragma("GCC warning \\"old\\"") 6
        #define I_RESTORED 7
        #pragma push_macro("I_RESTORED")
        #undef I_RESTORED
        #define I_RESTORED 8
        #pragma pop_macro("I_RESTORED")
        #if 0
        #define I_CHOSEN {
        #else
        #define I_CHOSEN 9
        #endif
        /*
        #define I_CHOSEN 10
        */
        """
    )


def test_a_macro_that_expands_exponentially_is_refused():
    steps = "".join(f"#define STEP{i + 1} (STEP{i} + STEP{i})\n" for i in range(60))
    check_values(f"#define STEP0 1\n{steps}#define I_SMALL STEP5\n#define NO_HUGE STEP60\n")


def test_wide_integers():
    bind("""
        #define ALL (~(unsigned __int128)0)
        #define LOWEST (-((__int128)1 << 126) * 2)
        static const __int128 WIDENED = -5;
        static const unsigned __int128 WIDENED_UNSIGNED = -5;
    """)
    run_rust("""
        assert_eq!((ALL, LOWEST, WIDENED), (u128::MAX, i128::MIN, -5));
        assert_eq!(WIDENED_UNSIGNED, u128::MAX - 4);
    """)


def test_types_follow_bindgen_unless_c_is_asked_for():
    header = """
        #define PLAIN 1L
        #define NEGATIVE -1LL
        #define LARGE 0x100000000
        #define LETTER 'a'
        #define REAL 0.5f
        #define CAST ((short)1)
        #define SIZE sizeof(int)
    """
    values = "(PLAIN, NEGATIVE, LARGE, LETTER, REAL, CAST, SIZE)"
    bind(header)
    run_rust(f"let _: (u32, i32, u64, u8, f64, i16, u64) = {values};")
    bind(header, "--default-macro-constant-type", "c")
    run_rust(f"let _: (i64, i64, i64, i32, f32, i16, u64) = {values};")


INITIALISERS = r"""
    struct point { int x, y; };
    struct shape { char name[4]; struct point corners[2]; unsigned : 3, flags : 4; int sign : 2;
                   union { int whole; struct { short low, high; }; }; const char *label; };
    static const struct shape ELIDED = { "ab", 1, 2, 3, 4, 5, -1, 6, "text" };
    static const struct shape CONTINUED = { .corners[0].y = 1, 2, 3, 31, .high = 7, "next" };
    static const struct shape OVERRIDDEN = { .whole = -1, .low = 2, .name = "abc", .name[1] = 'x' };
    static const struct shape REPLACED = { .corners[1].x = 5, .corners[1] = { .y = 6 } };
    static const char TWO[] = "two";
    static const struct shape COPIED = { .corners = { (struct point){ 8, 9 }, (struct point){ .y = 1 } } };
    static const int RANGES[8] = { [1 ... 5] = 3, 4, [2] = 0 };
    static const struct point SHARED[3] = { [0 ... 2] = { 1, 2 }, [1].y = 7 };
    static const int GRID[][2] = { [2][1] = 5, 6, [0] = { 1 } };
    static const char *const NAMES[] = { [2] = TWO, [0] = 0 ? "no" : "" };
    static const double REALS[3] = { 1, -0.0, 1e999 };
    static const struct point OLD_STYLE = { y: 3 };
    static const struct point ZERO = {};
    #define LITERAL ((struct shape){ .corners[1] = { 1, 2 }, .sign = -2 })
"""


def test_initialisers():
    assert bind(INITIALISERS).stderr == ""
    run_rust("""
        let xy = |p: point| (p.x, p.y);
        let text = |p| std::ffi::CStr::from_ptr(p).to_str().unwrap();
        assert_eq!((ELIDED.name, ELIDED.corners.map(xy)), ([97, 98, 0, 0], [(1, 2), (3, 4)]));
        assert_eq!((ELIDED.flags(), ELIDED.sign(), ELIDED.__bindgen_anon_1.whole), (5, -1, 6));
        assert_eq!((CONTINUED.corners.map(xy), CONTINUED.flags()), ([(0, 1), (2, 3)], 15));
        assert_eq!((CONTINUED.__bindgen_anon_1.whole, text(CONTINUED.label)), (7 << 16, "next"));
        assert_eq!((OVERRIDDEN.__bindgen_anon_1.whole, OVERRIDDEN.name), (2, [97, 120, 99, 0]));
        assert_eq!((xy(REPLACED.corners[1]), COPIED.corners.map(xy)), ((0, 6), [(8, 9), (0, 1)]));
        assert_eq!((RANGES, SHARED.map(xy)), ([0, 3, 0, 3, 3, 3, 4, 0], [(1, 2), (1, 7), (1, 2)]));
        assert_eq!(GRID, [[1, 0], [0, 0], [0, 5], [6, 0]]);
        assert_eq!((text(NAMES[0]), NAMES[1].is_null(), text(NAMES[2])), ("", true, "two"));
        assert_eq!(REALS.map(f64::to_bits), [1.0, -0.0, f64::INFINITY].map(f64::to_bits));
        assert_eq!((xy(OLD_STYLE), xy(ZERO), LITERAL.sign()), ((0, 3), (0, 0), -2));
    """)
    sdkbind("verify", "input.h", "--strict", env={"CC": "gcc"})


def test_addresses_and_aliases():
    header = """
        typedef void (*handler)(int);
        extern int counter, table[3];
        int twice_v2(int);
        struct hooks { int (*call)(int); int *count; };
        typedef struct hooks hooks_t;
        static const struct hooks HOOKS = { twice_v2, &counter };
        #define twice twice_v2
        #define count_alias counter
        #define COUNTER_ADDRESS (&counter)
        #define TABLE_START ((void *)table)
        #define hooks_alias hooks_t
        #define WORD unsigned long
        #define NO_HANDLER ((handler)0)
        #define IGNORE ((handler)1)
    """
    assert bind(header).stderr == ""
    body = """
        let hooks: hooks_alias = HOOKS;
        assert_eq!((hooks.call.unwrap()(2), twice(3), *hooks.count, count_alias as WORD), (4, 6, 5, 5));
        assert_eq!((COUNTER_ADDRESS, TABLE_START), (&raw mut counter, (&raw mut table).cast()));
        assert_eq!((NO_HANDLER.is_none(), IGNORE().unwrap() as usize), (true, 1));
    """
    run_rust(body, c_source="int counter = 5, table[3]; int twice_v2(int x) { return 2 * x; }")


def test_an_initialised_global_stays_a_global():
    bind("int level = 3; __attribute__((weak)) const int limit = 4; const volatile int port = 5;")
    library = "int level = 6; const int limit = 7; const volatile int port = 8;"
    run_rust("assert_eq!((level, limit, port), (6, 7, 8)); level = 1;", c_source=library)


def test_a_profile_gives_a_bare_list_its_type():
    header = "typedef struct { long size; int n; } config;\n#define INIT { sizeof(config), -1 }\n"
    write("sdk/include/a.h", header)
    libraries = {"a": {"header": "a.h"}}
    profile = {"format": 1, "name": "a", "libraries": libraries, "initializers": {"INIT": "config"}}
    write("a.json", json.dumps(profile))
    arguments = ["sdk/include/a.h", "--sdk", "a.json", "--root", "sdk"]
    sdkbind(*arguments, "-o", "bindings.rs")
    run_rust("assert_eq!((INIT.size, INIT.n), (16, -1));")
    sdkbind("verify", *arguments, "--strict")


def test_literals_that_clang_rejects_leave_the_others_right():
    check_values(r"""
        #define I_SMALL 7
        #define I_NEGATIVE (-0x10L)
        #define S_TEXT ("text")
        #define I_MIXED ((1u << 31) | ~-4 * 2)
        #define NO_DECREMENT (3 --1)
        #define NO_SUFFIX 1lul
        #define NO_VERSION 1.2.3
        #define NO_OCTAL 08
        #define I_LAST 18446744073709551615u
    """)


@pytest.mark.parametrize("language", ["c", "c++"])
def test_a_name_that_is_pasted_from_the_macros_own(language):
    header = """
        #define PASTE(a, b) a##b
        #define V2(name) PASTE(name, _v2)
        #define twice V2(twice)
        #define counter V2(counter)
        #define FIVE V2(FIVE)
        #define number V2(number)
        #define SUM V2(SUM)
        #define SUM_v2 (4 + 5)
        #define absent V2(absent)
        #define gone V2(gone)
        #undef gone
        #ifdef __cplusplus
        extern "C" {
        #endif
        int twice(int);
        extern int counter;
        struct holder { enum { FIVE = 5 } five; };
        typedef short number;
        #ifdef __cplusplus
        enum { FIVE = 5 };
        }
        #endif
    """
    result = bind(header, "--verbose", "--", "-x", language)
    assert re.search("macro 'absent': .*undeclared identifier 'absent_v2'", result.stderr)
    assert "'gone'" not in result.stderr
    source = '#include "input.h"\nint counter = 3; int twice(int n) { return 2 * n; }'
    body = 'let c = counter; print!("{} {c} {FIVE} {} {SUM}", twice(2), size_of::<number>());'
    assert run_rust(body, c_source=source) == "4 3 5 2 9"


def test_a_pasted_name_that_no_single_declaration_has():
    header = """
        #define JOIN(a, b) a##b
        #define PASTE(a, b) JOIN(a, b)
        #define real PASTE(real, _type)
        #define real_type double
        #define either PASTE(either, _v2)
        int either(int) __attribute__((overloadable));
        int either(float) __attribute__((overloadable));
        #define absent PASTE(absent, )
    """
    stderr = bind(header, "--verbose").stderr
    assert set(re.findall(r"skipped the macro '([a-z]+)'", stderr)) == {"either", "absent"}
    write("size.c", '#include "input.h"\nint main(void) { return sizeof(real); }')
    run("clang", "size.c", "-o", "size")
    size = run("./size", status=None).returncode
    assert run_rust('print!("{}", size_of::<real>());') == str(size)
