"""Functions, records, names and comments that the hard headers do not have, used from Rust."""

import re
from pathlib import Path

import pytest

from support.tools import bind, bound_names, check_rust, run, run_rust, write

pytestmark = pytest.mark.usefixtures("libclang")


def test_redeclarations():
    bind("""
        int early(int) __asm__("early_v2");
        int early(int);
        int late();
        int late(int first, double second);
        int late();
        extern int table[];
        extern int table[3];
        extern int table[];
        extern int moved;
        extern int moved __asm__("moved_v2");
        int renamed(void);
        #pragma redefine_extname renamed renamed_v2
        void quit(int);
        __attribute__((noreturn)) void quit(int);
    """)
    library = """
        int early_v2(int x) { return x + 1; }
        int late(int first, double second) { return first + second; }
        int table[3] = {1, 2, 3}, moved_v2 = 4;
        int renamed_v2(void) { return 5; }
        void quit(int status) { __builtin_exit(status); }
    """
    body = """
        assert_eq!((early(1), late(1, 2.0), table, moved, renamed()), (2, 3, [1, 2, 3], 4, 5));
        let _: unsafe extern "C" fn(i32) -> ! = quit;
    """
    run_rust(body, c_source=library)


def test_callbacks_take_and_return_records():
    header = """
        struct mixed { float a; float b __attribute__((aligned(8))); };
        typedef struct mixed step(struct mixed, int (*rows)[2], int count(void));
        float apply(step *(*choose)(int));
    """
    bind(header)
    library = """#include "input.h"
        static int three(void) { return 3; }
        float apply(step *(*choose)(int)) {
            struct mixed out = choose(0)((struct mixed){1, 2}, (int[][2]){{0, 0}, {0, 5}}, three);
            return out.a * 10 + out.b;
        }
    """
    body = """
        unsafe extern "C" fn add(m: mixed, rows: *mut [i32; 2], count: Option<unsafe extern "C" fn() -> i32>) -> mixed {
            unsafe { mixed { a: m.a + (*rows.add(1))[1] as f32, b: m.b + count.unwrap()() as f32, ..m } }
        }
        unsafe extern "C" fn choose(_: i32) -> step { Some(add) }
        assert_eq!(apply(Some(choose)), 65.0);
    """
    run_rust(body, c_source=library)


def test_a_va_list_can_be_passed_on():
    bind("#include <stdarg.h>\nint sum(va_list); int visit(int (*)(va_list), ...);")
    library = """#include "input.h"
        int sum(va_list list) { int first = va_arg(list, int); return first + va_arg(list, double); }
        int visit(int (*each)(va_list), ...) { va_list list; va_start(list, each); return each(list); }
    """
    run_rust("assert_eq!(visit(Some(sum), 1, 2.0), 3);", c_source=library)


def test_wide_types_are_stored_and_passed_only_where_that_is_right():
    header = """
        typedef int wide_vector __attribute__((vector_size(32)));
        struct pair { char a, b, c; };
        struct all { char lead; long double real; long double _Complex both; wide_vector vector;
                     _BitInt(65) bits; _Atomic struct pair atomic; __float128 quad; char tail; };
        struct one_real { long double value; };
        struct huge_bits { unsigned __int128 low : 100, high : 28; };
        void by_pointer(struct all *, long double *);
        void real(long double), vector(wide_vector), quad(__float128), bits(_BitInt(65));
        struct one_real holds_real(void);
        void atomic(_Atomic struct pair);
        __attribute__((vectorcall)) void other_convention(float);
        long after_five(long, long, long, long, long, __int128 wide, long last);
        struct huge_bits swap(struct huge_bits);
    """
    result = bind(header)
    refused = {"real", "vector", "quad", "bits", "holds_real", "atomic", "other_convention"}
    assert not refused & bound_names()
    assert all(f"skipped '{name}'" in result.stderr for name in refused)
    assert "by_pointer" in bound_names()
    library = """
        long after_five(long a, long b, long c, long d, long e, __int128 wide, long last)
        { return (wide >> 64) * 10 + last; }
        struct bits { unsigned __int128 low : 100, high : 28; } swap(struct bits x)
        { return (struct bits){x.high, x.low >> 72}; }
    """
    body = """
        assert_eq!(after_five(0, 0, 0, 0, 0, 4 << 64, 2), 42);
        let swapped = swap(huge_bits { _bitfield_1: huge_bits::new_bitfield_1(5 << 97, 7), ..std::mem::zeroed() });
        assert_eq!((swapped.low(), swapped.high()), (7, 5 << 25));
    """
    run_rust(body, c_source=library)


def test_attributes_that_change_what_a_declaration_means():
    result = bind("""
        void sized(void *const p __attribute__((pass_object_size(0))));
        register long stack __asm__("rsp");
    """)
    assert "skipped 'sized'" in result.stderr
    assert "skipped 'stack'" in result.stderr
    assert not bound_names()


def test_bitfields_have_bindgens_accessors():
    bind("struct s { char lead; int a : 3; _Bool type : 1; char gap; unsigned b : 5; };")
    run_rust("""
        let mut x = s { _bitfield_1: s::new_bitfield_1(-2, true), _bitfield_2: s::new_bitfield_2(9), ..std::mem::zeroed() };
        assert_eq!((x.a(), x.type_(), s::b_raw(&x)), (-2, true, 9));
        x.set_type(false);
        s::set_a_raw(&mut x, 7);
        assert_eq!((x.a(), x.type_(), x.b()), (-1, false, 9));
    """)


def test_flexible_arrays_reach_what_c_wrote():
    header = """
        struct text { short length; double items[]; };
        struct loose { int length; char lead; short items[] __attribute__((packed)); };
        struct text *text(void); struct loose *loose(void);
    """
    bind(header)
    library = """#include "input.h"
        struct text *text(void) { static struct text it = {2, {1.5, 2.5}}; return &it; }
        struct loose *loose(void) { static struct loose it = {1, 0, {-7}}; return &it; }
    """
    body = """
        assert_eq!((*text()).items.as_slice(2), [1.5, 2.5]);
        assert_eq!((&raw const (*loose()).items).cast::<i16>().read_unaligned(), -7);
    """
    run_rust(body, c_source=library)


RUST_WORDS = """as async await become box crate dyn final fn gen impl in let loop macro match mod move
    mut override priv pub ref self Self super trait try type unsafe unsized use virtual where yield _
    u8 u32 i32 i128 f32 f64 usize str Option Some None Result Ok Default Copy Clone Debug Sized core std
    c_int c_void c_char size_of align_of offset_of transmute zeroed null_mut value this unit N T
    __support __Unaligned __BindgenBitfieldUnit __IncompleteArrayField _bindgen_ty_1 _bitfield_1
    __bindgen_anon_1 __bindgen_padding_0 new_bitfield_1 clone a$b a_b $ é 变量""".split()  # noqa: SIM905

EVERY_HELPER = """
    struct h1 { int a : 3; char c; float f; double d; void *p; int (*call)(int); __int128 w; long e[]; };
    struct __attribute__((packed, aligned(4))) h2 { char c; int i; union { int x; float y; }; };
    enum { H3 = 1 };
    static const struct h2 H4 = { .x = 1 };
    int h5(const char *, void *);
    #define H6 ((void *)0)
    #define H7 "text"
    #define H8 ((int (*)(int))1)
    #define H9 1.5
"""


@pytest.mark.parametrize(
    "template",
    [
        "typedef struct { char c[3]; } NAME;",
        "struct NAME { short s; }; int NAME(struct NAME *NAME);",
        "extern long NAME;",
        "enum { NAME = 2 };",
        "\n#define NAME 3\n",
        "struct holds_INDEX { union { int x; }; int NAME; int b : 2; _Alignas(16) char c; };",
        "struct holds_INDEX { int NAME : 2, set_NAME : 2, NAME_raw : 2; };",
    ],
)
def test_any_name_compiles(template):
    lines = [template.replace("NAME", w).replace("INDEX", str(i)) for i, w in enumerate(RUST_WORDS)]
    assert bind(EVERY_HELPER + "\n".join(lines), "--with-derive-default").stderr == ""
    check_rust(edition="2024")


def test_renamed_symbols_keep_their_own_links():
    bind("int type(void), type_(void), a$b(void), a_b(void), é(void); extern int self, 变量;")
    library = """
        int type(void) { return 1; } int type_(void) { return 2; } int a$b(void) { return 3; }
        int a_b(void) { return 4; } int é(void) { return 5; } int self = 6, 变量 = 7;
    """
    body = (
        "assert_eq!([type__(), type_(), a_b_(), a_b(), é(), self_, 变量], [1, 2, 3, 4, 5, 6, 7]);"
    )
    run_rust(body, c_source=library)


def test_cs_name_spaces_are_kept_apart():
    bind("""
        union a { char c[3]; }; typedef int a;
        enum b { B }; typedef char b;
        struct c { char c[5]; }; typedef long c, struct_c;
        struct outer { struct inner { char c[7]; } x; }; typedef short outer_inner;
    """)
    run_rust("""
        assert_eq!([size_of::<union_a>(), size_of::<a>(), size_of::<enum_b>(), size_of::<b>()], [3, 4, 4, 1]);
        assert_eq!([size_of::<struct_c_>(), size_of::<struct_c>(), size_of::<outer_inner>()], [5, 8, 2]);
        assert_eq!(size_of::<outer>(), 7);
    """)


COMMENTS = [
    b"/** a lone\rreturn */",
    b"/// old Mac\r/// line ends\r",
    b"/** NUL \0 and \x1b[31m control \x0c characters */",
    b"/** Shift-JIS \x95\x5c\x8e\xa6, cut UTF-8 \xe2\x82, surrogate \xed\xa0\x80 */",
    "/** reordered \u202e text \u2066, separators \u2028\u0085 */".encode(),
    b"/** ```\n * panic!()\n * ``` */",
    b"/** ~~~rust\n * panic!() */",
    b"/**\n * text\n *\n *\tpanic!()\n */",
    b"/**\n * - item\n *\n *       panic!()\n *\n * > ```\n * > panic!()\n */",
    b"/**\n * 1. ```\n *    panic!()\n */",
    b"/** @code\n * ```\n * panic!()\n * @endcode\n *     panic!() */",
    b"/** @code{.rs}\n panic!() */",
    b"/** @param x\n\n        panic!()\n @return\n\n        panic!() */",
    b"/** [link] <tag> http://example.com [a](b) [^1] `open */",
    b"/*! ! /* nested */",
    b"/// ends in a backslash \\\n///",
    b"/***/ /**/ ///",
]


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_comments_never_break_the_output_or_run(newline):
    places = b"C\nint f#(int x);\nC\nstruct s# {\nC\nint a;\nC\nint b : 1; };\nenum {\nC\nE# };\nC\n#define M# 1\n"
    header = b"\xef\xbb\xbf" + b"".join(
        places.replace(b"#", b"%d" % i).replace(b"%ddefine" % i, b"#define").replace(b"C", comment)
        for i, comment in enumerate(COMMENTS)
    )
    bind(header.replace(b"\n", newline))
    assert {f"{kind}{i}" for kind in "fsEM" for i in range(len(COMMENTS))} <= bound_names()
    assert "line ends" in Path("bindings.rs").read_text()
    check_rust()
    check_rust(tool="rustdoc")
    write("lib.rs", 'include!("bindings.rs");')
    assert "running 0 tests" in run("rustdoc", "--test", "lib.rs").stdout


def test_a_record_in_the_other_byte_order_is_opaque():
    result = bind("""
        struct __attribute__((scalar_storage_order("big-endian"))) wire { int length; };
        struct __attribute__((scalar_storage_order("little-endian"))) native { int count; };
    """)
    assert "'struct wire' is opaque" in result.stderr
    assert "pub length" not in Path("bindings.rs").read_text()
    run_rust("assert_eq!((size_of::<wire>(), native { count: 1 }.count), (4, 1));")


def test_a_pragma_can_give_records_the_other_byte_order():
    write("included.h", "struct included { int inside; };")
    header = """
        struct before { int first; };
        #pragma scalar_storage_order big-endian
        struct wire { int length; };
        #pragma scalar_storage_order default
        struct after { int last; };
    """
    assert "'struct wire' is opaque" in bind(header).stderr
    run_rust("assert_eq!(before { first: 1 }.first, after { last: 1 }.last);")
    header = '#pragma scalar_storage_order big-endian\n#include "included.h"'
    assert "'struct included' is opaque" in bind(header).stderr


@pytest.mark.usefixtures("libclang")
def test_another_address_space_is_refused():
    header = (
        "extern __seg_gs int current; int read_from(__seg_gs int *place); int plain(int *place);"
    )
    stderr = bind(header, "--target", "x86_64-unknown-linux-gnu").stderr
    assert "skipped 'current'" in stderr
    assert "skipped 'read_from'" in stderr
    assert "'plain'" not in stderr


@pytest.mark.parametrize("opener", ["/**", "/*"])
def test_a_long_enum_keeps_each_comment_with_its_enumerator(opener):
    lines = [f"E{n}, /* {n} */" if opener == "/**" else f"E{n}," for n in range(100)]
    lines[50] = f"{opener} Above. */\nE50,"
    lines[60] = f"E60, {opener}< Beside. */"
    lines[70] = "E70 __attribute__((deprecated)),"
    write("one.inc", "/** Included. */ E80,")
    lines[80] = '#include "one.inc"'
    lines[99] = f"E99 {opener}< Last. */"
    flags = ["-fparse-all-comments"] * (opener == "/*")
    bind("enum many {\n" + "\n".join(lines) + "\n};", "--", *flags)
    notes = re.findall(
        r"(///.*|#\[deprecated\])\s+pub const many_(\w+)", Path("bindings.rs").read_text()
    )
    assert [(note.strip("/<#[] "), name) for note, name in notes] == [
        ("Above.", "E50"),
        ("Beside.", "E60"),
        ("deprecated", "E70"),
        ("Included.", "E80"),
        ("Last.", "E99"),
    ]
