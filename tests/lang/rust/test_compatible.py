"""--bindgen-compatible, and the annotations that bindgen reads in comments."""

import re
from pathlib import Path

import pytest

from support.rust_items import facts_of
from support.tools import bind, check_rust, run_rust, sdkbind, write

COMPATIBLE = "--bindgen-compatible"


def facts():
    return facts_of(Path("bindings.rs").read_text())


def names(*kinds):
    return {name for kind, name in facts() if kind in kinds}


MACROS = """
enum { Nil_value = 8 };
int open_v2(int);
static inline int twice(int x) { return 2 * x; }
#define BASE 0x10
#define SUM (-(BASE << 2) | ~1 % 3)
#define TEXT "a" "b"
#define SAME TEXT
#define WIDE L"a"
#define WIDE_LETTER L'a'
#define LETTER 'x'
#define REAL 1.5e-3
#define Nil Nil_value
#define CAST ((unsigned)0)
#define OF_CAST (CAST + 1)
#define EARLY LATE
#define AGAIN LATE
#define LATE 790
#define AGAIN LATE
#define SIZE sizeof(int)
#define SECOND_PARSE ((char *)0 + 1)
#define LESS (BASE < 2)
#define BOTH (1 && 2)
#define NEXT_LETTER ('x' + 1)
#define open open_v2
#define handle_t int
#define SQUARE(x) ((x) * (x))
"""
PLAIN = {"Nil_value", "BASE", "SUM", "TEXT", "SAME", "LETTER", "REAL", "LATE", "AGAIN"}
PLAIN |= {"WIDE", "WIDE_LETTER"}


def test_only_the_macros_that_bindgen_evaluates_are_bound():
    bind(MACROS, COMPATIBLE)
    assert names("const", "fn", "type") == PLAIN | {"open_v2", "_bindgen_ty_1"}


def test_a_macro_that_is_left_out_is_still_known():
    assert "matches nothing" not in bind(MACROS, COMPATIBLE, "--allowlist-var=CAST").stderr
    explained = sdkbind("explain", "CAST", "input.h", COMPATIBLE).stdout
    assert explained.endswith("left out by --bindgen-compatible\n")


def test_the_fallback_adds_every_integer_as_a_plain_number():
    bind(MACROS, COMPATIBLE, "--clang-macro-fallback")
    added = {"Nil", "CAST", "OF_CAST", "EARLY", "SIZE", "LESS", "BOTH", "NEXT_LETTER"}
    assert names("const") == PLAIN | added
    assert facts()["const", "SIZE"] == "u32 = 4"


def test_initialised_variables_are_constants_only_if_static_or_the_wrappers_own():
    write("library.h", "int counter = 1; static int HIDDEN = 2;")
    header = """
        #include "library.h"
        static unsigned long BLOCK = sizeof(int) * 4;
        const char *SIGNATURE = "8,4";
        double RATIO = 0.5;
    """
    bind(header, COMPATIBLE, "--generate-cstr")
    assert names("static") == {"counter"}
    run_rust(
        """
        const ALL: (i32, u64, &std::ffi::CStr, f64) = (HIDDEN, BLOCK, SIGNATURE, RATIO);
        assert_eq!(ALL, (2, 16, c"8,4", 0.5));
        """
    )
    bind(header, "--flat")
    assert names("static") == {"counter", "SIGNATURE", "RATIO"}


def test_attributes_that_could_fail_a_crate_are_left_out():
    header = "__attribute__((deprecated, warn_unused_result)) int old(void);"
    bind(header, COMPATIBLE)
    assert not re.search("deprecated|must_use", Path("bindings.rs").read_text())
    bind(header, COMPATIBLE, "--enable-function-attribute-detection")
    assert "#[must_use]" in Path("bindings.rs").read_text()


def test_a_union_with_an_empty_array_has_accessors():
    bind("union entry { unsigned long address; unsigned char command[0]; };", COMPATIBLE)
    run_rust(
        """
        let mut e: entry = std::mem::zeroed();
        *e.address.as_mut() = 0x0707_0707_0707_0707;
        assert_eq!(*e.command.as_ref().as_ptr(), 7);
        """
    )


def test_an_empty_pattern_matches_nothing():
    bind("struct key { int bits; };", COMPATIBLE, "--blocklist-type", "")
    assert names("type") == {"key"}


def test_a_blocklist_knows_a_keyword_by_its_rust_name():
    header = "typedef unsigned u32; typedef double f64; struct m { u32 a; };"
    bind(header, COMPATIBLE, "--blocklist-type=u32|f64_")
    assert names("type") == {"u32_", "m"}


def test_an_opaque_typedef_of_an_incomplete_struct_compiles():
    header = "typedef struct stream stream_t; int stream_end(stream_t *);"
    bind(header, "--opaque-type=stream_t", "--allowlist-function=stream_.*")
    check_rust()


def test_a_typedef_of_a_nested_tag_keeps_its_name():
    bind("struct outer { struct inner { int a; } b; }; typedef struct inner inner;", "--flat")
    assert facts()["type", "inner"] == "outer_inner"


def div(text):
    return f"/** <div rustbindgen {text}></div> */"


@pytest.mark.parametrize("flags", [[], ["--no-doc-comments"]])
def test_a_type_replaces_another_though_no_allowlist_names_it(flags):
    header = f"""
        typedef struct surface *Surface;
        typedef struct point {{ int x, y; }} point;
        struct scene {{ point corners[2]; Surface surface; }};
        long sum(struct scene *scene);
        {div('replaces="Surface"')} typedef unsigned long Surface_as_integer;
        {div('replaces="point"')} struct pair {{ int both[2]; }};
    """
    bind(header, "--allowlist-function=sum", *flags)
    run_rust(
        """
        let surface: Surface = 7;
        assert_eq!(sum(&mut scene { corners: [point { both: [1, 2] }; 2], surface }), 9);
        """,
        c_source="""#include "input.h"
            long sum(struct scene *s) { return s->corners[1].y + (long)s->surface; }""",
    )


def test_annotations_of_types():
    header = f"""
        {div("hide")} struct hidden {{ int a; }};
        {div("opaque")} struct sealed {{ int a; }};
        {div("nocopy nodebug")} struct bare {{ int a; }};
        {div("nodefault")} typedef struct {{ int a; }} unset;
        {div('derive="PartialEq" attribute="#[non_exhaustive]" mustusetype')} struct rich {{ int a; }};
    """
    bind(header, "--flat", "--with-derive-default")
    assert names("type") == {"sealed", "bare", "unset", "rich"}
    assert "sealed.a" not in names("field")
    traits = names("trait")
    assert {"bare: Default", "unset: Copy", "rich: PartialEq"} <= traits
    assert not {"bare: Copy", "bare: Debug", "unset: Default"} & traits
    assert names("attribute") == {"rich non_exhaustive", "rich must_use"}


def test_annotations_of_fields_and_enumerators():
    header = f"""
        {div("private accessor")} struct account {{
            int balance;
            {div('private="false" accessor="false"')} int open;
            {div('accessor="immutable"')} int id;
            {div('accessor="unsafe"')} int secret;
        }};
        enum level {{
            {div("constant")} LOWEST = 0,
            LOW = 0,
            {div('replaces="TOP"')} HIGH,
            {div("hide")} COUNT
        }};
    """
    bind(header, "--flat", "--rustified-enum=level")
    assert names("field") == {"account.open"}
    getters = ["balance", "balance_mut", "id", "secret", "secret_mut"]
    assert names("fn") == {f"account::get_{name}" for name in getters}
    assert names("const") == {"level::LOW", "level::TOP", "level::LOWEST"}
    run_rust(
        """
        let mut mine: account = std::mem::zeroed();
        *mine.get_balance_mut() = 5;
        assert_eq!((*mine.get_balance(), *mine.get_secret()), (5, 0));
        """
    )
