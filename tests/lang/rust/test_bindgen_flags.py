"""bindgen's flags have its meanings: code written for its output compiles and runs on ours."""

import re
from pathlib import Path

import pytest

from support.tools import ROOT, bind, bound_names, check_rust, run, run_rust, sdkbind, write


def text():
    return Path("bindings.rs").read_text()


def derives(name):
    attributes = re.search(rf"(?: *#.*\n)+ *pub \w+ {name}\b", text())[0]
    return set(re.findall(r"\w+", "".join(re.findall(r"derive\((.*)\)", attributes))))


ENUMS = """
    enum plain { PLAIN = 1 };
    enum module { IN_MODULE = -1 };
    enum wrapped { WRAPPED = 2 };
    enum global { GLOBAL = 3 };
    enum flags { READ = 1, WRITE = 2 };
    typedef enum { FIRST = 5, SECOND, ALSO_FIRST = 5 } native;
    enum open { ONLY };
    typedef native alias;
    enum { LOOSE = 9 };
    struct holder { native value, many[2]; native bits : 4; enum module m; };
    static const native NO_VARIANT = 7;
    native next(native value);
"""


def test_each_enum_style():
    flags = """--default-enum-style rust --constified-enum plain --constified-enum-module module
        --newtype-enum wrapped --newtype-global-enum global --bitfield-enum flags
        --rustified-non-exhaustive-enum open --translate-enum-integer-types --with-derive-default"""
    bind(ENUMS, *flags.split())
    assert re.search(r"#\[non_exhaustive\]\n.*\n *pub enum open", text())
    assert "pub type plain = u32;" in text()
    run_rust(
        """
        let _: (u32, module::Type) = (plain_PLAIN, module::IN_MODULE);
        assert_eq!((wrapped::WRAPPED, global_GLOBAL), (wrapped(2), global(3)));
        let mut both = flags::READ | flags::WRITE;
        both &= flags::WRITE;
        assert_eq!(both.0, 2);
        assert!(matches!(next(alias::ALSO_FIRST), native::SECOND));
        assert_eq!((LOOSE as u32, open::ONLY as u32, NO_VARIANT), (9, 0, 7));
        // Zero is no variant, so it cannot be the default.
        let mut record = holder::default();
        assert_eq!((record.value, record.many[1]), (native::FIRST, native::FIRST));
        record.set_bits(native::SECOND);
        assert_eq!(record.bits(), native::SECOND);
        """,
        c_source='#include "input.h"\nnative next(native value) { return value + 1; }',
    )


def test_alias_styles_and_visibility():
    header = """
        typedef int id; typedef id key; typedef double metres; typedef void (*handler)(void);
        static const key ROOT = 4;
        struct entry { key small : 5; handler run; };
        key twice(key value);
    """
    flags = "--default-alias-style new_type --new-type-alias-deref key --normal-alias metres"
    bind(header, *flags.split(), "--default-visibility=crate")
    assert "pub(crate) run: handler" in text()
    run_rust(
        """
        let _: metres = 1.0;
        assert_eq!((*twice(ROOT)).0, 8);
        let mut record: entry = std::mem::zeroed();
        record.set_small(key(id(-3)));
        assert_eq!((record.small().0.0, record.run.0.is_none()), (-3, true));
        """,
        c_source="int twice(int value) { return 2 * value; }",
    )


UNIONS = """
    struct tail { int count; short items[]; };
    union wrapped { struct tail tail; long whole; };
    union manual { struct tail tail; long whole; };
    union real { float value; };
    long read_whole(union wrapped *from);
    float by_value(union real real);
    struct gaps { char first; int second; char third; };
"""


def test_unions_with_members_that_are_not_copy_and_unsized_records():
    bind(UNIONS, "--manually-drop-union=manual", "--flexarray-dst", "--explicit-padding")
    run_rust(
        """
        let mut wrapper: wrapped = std::mem::zeroed();
        *wrapper.whole.as_mut() = 0x0007_0006_0000_0002;
        assert_eq!(read_whole(&mut wrapper), wrapper.bindgen_union_field as _);
        let record = tail::flex_ptr((&raw const wrapper).cast(), 2);
        assert_eq!((record.count, &record.items), (2, &[6, 7][..]));
        assert_eq!(tail::<[i16]>::layout(3).size(), 12);
        let _ = manual { whole: std::mem::ManuallyDrop::new(1) };
        let _ = gaps { first: 0, __bindgen_padding_0: [0; 3], second: 0, third: 0,
                       __bindgen_padding_1: [0; 3] };
        """,
        c_source='#include "input.h"\nlong read_whole(union wrapped *from) { return from->whole; }',
    )


def test_a_wrapped_union_of_floats_is_not_passed_in_the_wrong_registers():
    assert "skipped 'by_value'" in bind(UNIONS, "--disable-untagged-union").stderr
    assert "pub value: __BindgenUnionField<f32>" in text()


RECORDS = """
    struct ints { int a; }; struct reals { float a; }; struct shy { int a; };
    struct mixed { union { int i; float f; }; int after; };
    enum kind { KIND };
"""


def test_derives_follow_the_members_and_the_exceptions():
    exceptions = [f"--no-{name}=shy" for name in ("copy", "debug", "default", "hash", "partialeq")]
    bind(RECORDS, "--with-derive-default", "--with-derive-hash", "--with-derive-ord", *exceptions)
    partial = {"Debug", "Default", "Copy", "Clone", "PartialOrd", "PartialEq"}
    assert derives("reals") == partial
    assert derives("ints") == partial | {"Hash", "Ord", "Eq"}
    assert derives("shy") == set()
    assert "Default for shy" not in text()
    bind(RECORDS, "--no-derive-copy", "--no-derive-debug", "--with-derive-eq")
    assert derives("ints") == {"PartialEq", "Eq"}
    bind(RECORDS, "--with-derive-default", "--no-derive-default", "--with-derive-partialord")
    assert derives("reals") == partial - {"Default"}


def test_debug_is_written_out_where_it_cannot_be_derived():
    bind(RECORDS, "--impl-debug", "--anon-fields-prefix=anon")
    printed = run_rust('print!("{:?}", std::mem::zeroed::<mixed>());')
    assert printed == "mixed { anon1: mixed__bindgen_ty_1 { union }, after: 0 }"


def test_custom_derives_and_attributes():
    bind(
        RECORDS,
        "--rustified-enum=kind",
        "--with-derive-custom=ints=PartialEq,Debug",
        "--with-derive-custom-struct=ints|kind=Default",
        "--with-derive-custom-enum=.*=PartialOrd",
        '--with-attribute-custom-union=.*=#[doc = "a=b, c"],#[must_use]',
        '--field-attr=shy::a=doc = "hush"',
        "--must-use-type=reals",
    )
    assert derives("ints") == {"Debug", "Copy", "Clone", "PartialEq", "Default"}
    assert derives("kind") >= {"PartialOrd"}
    assert re.search(r'#\[doc = "a=b, c"\] #\[must_use\]\s+pub union', text())
    assert re.search(r'#\[doc = "hush"\]\s+pub a', text())
    assert re.search(r"#\[must_use\]\n.*\n *pub struct reals", text())
    check_rust()


def test_names_and_the_types_of_constants_and_parameters():
    header = """
        #include <stddef.h>
        #define SMALL 200
        #define NEGATIVE -200
        #define TEXT "caf\\xe9"
        #define SPLIT "a\\0b"
        typedef struct outer { struct inner { float x; } i; } outer;
        void fill(int values[3], size_t count);
    """
    flags = """--c-naming --disable-nested-struct-naming --fit-macro-constant-types --generate-cstr
        --no-size_t-is-usize --no-convert-floats --use-array-pointers-in-arguments
        --allowlist-file input.h"""
    bind(header, *flags.split())
    assert "pub x: c_float" in text()
    run_rust(
        """
        let _: (u8, i16, &[u8; 4]) = (SMALL, NEGATIVE, SPLIT);
        assert_eq!(TEXT.to_bytes(), b"caf\\xe9");
        let _: outer = struct_outer { i: struct_inner { x: 0.0 } };
        fill(&mut [0; 3], 3 as std::ffi::c_ulong);
        """,
        c_source="void fill(void) {}",
    )


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--generate=types"], {"needed", "other"}),
        (["--generate=functions,vars,methods"], {"call", "count", "LIMIT"}),
        (["--ignore-functions", "--allowlist-item=call|LIMIT"], {"LIMIT"}),
    ],
)
def test_kinds_of_item(flags, names):
    bind("#define LIMIT 1\ntypedef int needed, other; void call(needed); extern int count;", *flags)
    assert bound_names() == names


def test_symbols():
    header = """
        int labelled(void) __asm__("elsewhere");
        inline int exported(void) { return 0; }
        extern int count;
        typedef void (*callback)(void);
    """
    flags = "--prefix-link-name my_ --distrust-clang-mangling --generate-inline-functions"
    bind(header, *flags.split(), "--override-abi=exported|callback=C-unwind")
    run_rust(
        """
        let pointer: unsafe extern "C-unwind" fn() -> i32 = exported;
        let _: Option<unsafe extern "C-unwind" fn()> = callback::None;
        assert_eq!((labelled(), pointer(), count), (1, 2, 3));
        """,
        c_source="int my_labelled() { return 1; } int my_exported() { return 2; } int my_count = 3;",
    )


def test_a_flat_file_shares_its_module_with_raw_lines():
    bind(
        "typedef long off_t; struct pair { off_t a; unsigned b : 1; }; void call(void *);",
        "--disable-header-comment",
        "--raw-line=#![no_std]",
        "--raw-line=pub mod types { pub use core::ffi::*; pub type off_t = u8; }",
        "--raw-line=use types::*; const _: off_t = -1;",
        "--use-core",
        "--ctypes-prefix=self::types",
        '--extern-block-attrs=#[link(name = "m")]',
        "--wasm-import-module-name=host",
    )
    assert text().startswith("#![no_std]\n")
    assert '#[link(wasm_import_module = "host")]\n#[link(name = "m")]' in text()
    run("rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "bindings.rs")


DROPPED_BY_BINDGEN = """
    enum mode { FAST = 1 };
    typedef struct { int x; } point;
    typedef void (*handler)(int);
    int open_v2(int);
    extern int level_v2;
    static const int LIMIT = 3;
    #define BIT(n) (1 << (n))
    #define QUOTE(x) #x
    #define PLAIN 7
    #define CAST ((short)2)
    #define POINTER ((void *)1)
    #define IGNORE ((handler)1)
    #define CALLED BIT(3)
    #define CHOSEN (PLAIN > 1 ? 4 : 5)
    #define VERSION QUOTE(1.2)
    #define QUICK FAST
    #define MOST LIMIT
    #define spot point
    #define speed enum mode
    #define open open_v2
    #define level level_v2
"""


@pytest.mark.parametrize("flag", ["--flat", "--ctypes-prefix=super::types", "--rustified-enum=.*"])
def test_macros_that_bindgen_drops_yield_to_the_users_items(flag):
    values = ["CAST", "POINTER", "IGNORE", "CALLED", "VERSION", "QUICK", "MOST", "open", "level"]
    own = "".join(f"pub const {name}: () = ();" for name in values)
    write(
        "main.rs",
        f"""
        #![allow(nonstandard_style, dead_code)]
        pub mod types {{ pub use std::ffi::*; pub const CHOSEN: () = (); }}
        pub mod ours {{ include!("bindings.rs"); }}
        pub mod theirs {{ include!("bindings.rs"); {own} pub use super::Unit as spot; pub type speed = (); }}
        pub type Unit = ();
        fn main() {{
            use theirs::*;
            let _: [(spot, speed); 9] = [{", ".join(values)}].map(|it| (it, it));
            assert_eq!((ours::CAST, ours::CALLED, ours::MOST, CHOSEN, PLAIN()), (2, 8, 3, 4, 0));
            let _: (ours::speed, _) = (ours::QUICK, ours::spot {{ x: 1 }});
        }}
        """,
    )
    lines = ["--raw-line=pub use super::types::*;", "--raw-line=pub fn PLAIN() -> u8 { 0 }"]
    bind(DROPPED_BY_BINDGEN, "--yield-to=main.rs", *lines, flag)
    run("rustc", "--edition=2021", "-Dwarnings", "main.rs")
    run("./main")
    assert "cannot read 'no.rs'" in bind("", "--yield-to=no.rs", status=1).stderr


NEWER = """
    #define TEXT "text"
    struct point { int x, y; };
    static const struct point ORIGIN = {0, 1};
    int call(int);
"""


@pytest.mark.parametrize(
    ("flags", "present", "absent"),
    [
        ("", ['c"text"', "unsafe extern", "offset_of", "ORIGIN"], ["os::raw"]),
        ("--rust-edition 2018", ["from_bytes_with_nul", "unsafe extern"], ['c"text"']),
        ("--rust-target 1.77.2", ['c"text"', "offset_of"], ["unsafe extern"]),
        ("--rust-target 1.63", ["::std::os::raw", "size_of"], ['c"text"', "offset_of", "ORIGIN"]),
    ],
)
def test_an_older_rust_gets_only_what_it_has(flags, present, absent):
    result = bind(NEWER, "--generate-cstr", *flags.split())
    assert [word for word in present + absent if word in text()] == present
    assert ("skipped 'ORIGIN'" in result.stderr) == ("ORIGIN" in absent)
    check_rust(edition="2018" if "2018" in flags else "2021")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--rust-target 1.40", "too old"),
        ("--rust-target new", "such as 1.77"),
        ("--rust-target 1.82 --rust-edition 2024", "--rust-edition 2024 needs Rust 1.85"),
        ("--rust-target 1.58 --generate-cstr", "--generate-cstr needs Rust 1.59"),
        ("--rust-target 1.70 --override-abi call=C-unwind", "needs Rust 1.71"),
        ("--override-abi call=pascal", "cannot choose 'pascal'"),
        ("--with-derive-custom Eq", "takes REGEX=A,B"),
        ("--with-attribute-custom a=inline", "takes REGEX=#[A]"),
        ("--field-attr point=x", "takes TYPE::FIELD=ATTRIBUTE"),
        ("--generate macros", "no kind 'macros'"),
        ("--callbacks guess", "no question 'guess'"),
        ("--time-phases", "--time-phases is not supported"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(flags, message):
    assert message in bind(NEWER, *flags.split(), status=2).stderr
    assert not Path("bindings.rs").exists()


def test_a_pattern_that_matches_nothing_is_reported_unless_that_is_turned_off():
    flags = ["--rustified-enum=none", "--no-copy=none", "--blocklist-type=none"]
    assert bind(RECORDS, *flags).stderr.count("matches nothing") == 3
    assert bind(RECORDS, *flags, "--no-record-matches").stderr == ""


def test_opaque_scalars_stay_integers_and_enums_keep_their_constants():
    header = "typedef long long handle; enum kind { KIND = 2 }; handle next(handle);"
    bind(header, "--opaque-type=handle|kind", "--target=i686-unknown-linux-gnu")
    assert "pub type handle = u64;" in text()
    bind(header, "--opaque-type=handle|kind")
    run_rust(
        "assert_eq!(next(kind_KIND.into()), 3);", c_source="long next(long n) { return n + 1; }"
    )


def test_rustfmt_runs_only_when_asked():
    write("tabs.toml", "hard_tabs = true")
    bind(RECORDS, "--rustfmt-configuration-file=tabs.toml", "--depfile=bindings.d")
    assert "tabs.toml" in Path("bindings.d").read_text()
    assert "\tpub struct ints" in text()
    assert bind(RECORDS, "--formatter=none", env={"RUSTFMT": "missing"}).stderr == ""
    assert "did not format" in bind(RECORDS, "--formatter=rustfmt", env={"RUSTFMT": "none"}).stderr
    assert "pub struct ints" in text()


def test_the_most_particular_extra_arguments_count():
    name = "BINDGEN_EXTRA_CLANG_ARGS"
    env = {"TARGET": "x86_64-unknown-linux-gnu"}
    for suffix, value in [("", 1), ("_x86_64_unknown_linux_gnu", 2), ("_" + env["TARGET"], 3)]:
        env[name + suffix] = f"-DOTHER '-DVALUE=({value} * 2)'"
        bind("#define RESULT VALUE", env=env)
        assert f"RESULT: u32 = {value * 2};" in text()
    assert "never closed" in bind("", env={name: "'-DX"}, status=1).stderr


def test_the_callbacks_protocol():
    write("input.h", "#define A 1\n#define B 2\n#define C 3\n#define D 4\n")
    arguments = ["input.h", "-o", "bindings.rs", "--callbacks=will_parse_macro"]
    asked = sdkbind(*arguments, input="\n\tignore\nnever\n").stdout
    assert asked == "".join(f"?will_parse_macro\t{name}\n" for name in "ABC")
    assert bound_names() == {"A", "C", "D"}
    assert "got no answer" in sdkbind(*arguments, input="\n", status=1).stderr
    assert "malformed" in sdkbind(*arguments, input="yes\n", status=1).stderr


STYLES = [
    "--default-enum-style rust --with-derive-default --with-derive-ord --impl-debug --flexarray-dst",
    "--default-enum-style bitfield --default-alias-style new_type_deref --explicit-padding --flat",
    "--default-enum-style moduleconsts --no-derive-copy --c-naming --use-core --rust-target 1.51",
]


def test_every_style_of_every_hard_header_is_free_of_warnings():
    headers = sorted((ROOT / "tests/support/hard-headers").glob("*.h"))
    modules = []
    for index, header in enumerate(headers):
        standard = "-std=gnu2x" if "c23" in header.name else "-std=gnu17"
        for number, flags in enumerate(STYLES):
            name = f"bindings_{index}_{number}"
            sdkbind(header, "-o", f"{name}.rs", *flags.split(), "--", standard)
            modules.append(f'pub mod {name} {{ include!("{name}.rs"); }}')
    write("all.rs", "\n".join(modules))
    check_rust("all.rs", tool="clippy-driver")
    check_rust("all.rs", tool="rustdoc")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--use-core", "--dynamic needs std, which --use-core rules out"),
        ("--rust-target=1.81", "--dynamic needs Rust 1.82, but --rust-target is 1.81"),
    ],
)
def test_dynamic_is_refused_where_its_loader_would_not_compile(option, message):
    assert message in bind("int f(void);", "--dynamic", option, status=2).stderr
