"""Allowlists, blocklists and opaque types, which have bindgen's meaning."""

import pytest

from support.tools import bind, bound_names, check_rust, run_rust, sdkbind, write

HEADER = """
struct inner { int a; };
struct outer { struct inner in; struct far *pointer; enum { NESTED_ON } state; };
struct far { long b; };
typedef struct outer outer_t;
enum { LOOSE_ONE = 1, LOOSE_TWO };
int use_outer(outer_t *outer);
int use_nothing(void);
int open_v2(int flags);
extern int counter;
#define LIMIT 16
#define open open_v2
"""
OUTER = {"outer", "inner", "far", "outer__bindgen_ty_1", "outer_NESTED_ON"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--allowlist-function use_outer", {"use_outer", "outer_t", *OUTER}),
        (
            "--allowlist-function use_.* --blocklist-function use_outer",
            {"use_nothing", "outer_t", *OUTER},
        ),
        ("--allowlist-type inner --allowlist-type f.r", {"inner", "far"}),
        ("--allowlist-var LIMIT|counter", {"LIMIT", "counter"}),
        ("--allowlist-var LOOSE_ONE", {"LOOSE_ONE", "LOOSE_TWO", "_bindgen_ty_1"}),
        ("--allowlist-item LIMIT|inner|use_nothing", {"LIMIT", "inner", "use_nothing"}),
        ("--allowlist-item LIMIT|counter --blocklist-var LIMIT", {"counter"}),
        ("--allowlist-item inner|far --blocklist-item far", {"inner"}),
        ("--allowlist-type outer --opaque-type outer", {"outer"}),
        ("--allowlist-function use_outer --no-recursive-allowlist", {"use_outer"}),
        ("--allowlist-function open", {"open", "open_v2"}),
        ("--allowlist-function open_v2", {"open", "open_v2"}),
        ("--allowlist-function open.* --blocklist-function open", set()),
        ("--allowlist-function open.* --blocklist-function open_v2", set()),
    ],
)
def test_what_is_bound(options, expected):
    stderr = bind(HEADER, *options.split()).stderr
    assert (stderr == "") if expected else ("nothing is bound" in stderr)
    assert bound_names() == expected


@pytest.mark.parametrize("pattern", ["mine.h", r"\./mine\.h", ".*mine.h"])
def test_files_can_be_allowed_and_blocked(pattern):
    write("mine.h", "#define MINE 1\nint mine(void);")
    header = '#include "mine.h"\n#define OTHER 2\nint other(void);'
    bind(header, "--allowlist-file", pattern)
    assert bound_names() == {"MINE", "mine"}
    bind(header, "--blocklist-file", pattern)
    assert bound_names() == {"OTHER", "other"}


@pytest.mark.parametrize(
    "option", ["allowlist-function", "allowlist-file", "blocklist-type", "opaque-type"]
)
def test_a_pattern_that_matches_nothing_gets_a_warning(option):
    assert f"warning: --{option} 'use' matches nothing" in bind(HEADER, f"--{option}", "use").stderr


def test_a_pattern_counts_as_used_though_another_matches_too():
    options = "--allowlist-function use_.* --allowlist-function use_n.* --blocklist-type far"
    assert bind(HEADER, *options.split()).stderr == ""


def test_a_blocked_type_is_the_users_to_supply():
    bind(HEADER, "--blocklist-type", "inner")
    supplied = "#[repr(C)] #[allow(non_camel_case_types)] pub struct inner(pub i32);"
    assert run_rust('print!("{}", size_of::<outer>());', items=supplied) == "24"


def test_a_supplied_type_of_the_wrong_size_fails_the_build():
    bind(HEADER, "--blocklist-type", "inner")
    with pytest.raises(AssertionError, match="size of outer"):
        run_rust("", items="#[repr(C)] pub struct inner([i64; 4]);")


def test_an_opaque_type_keeps_its_layout_but_is_not_passed_as_bytes():
    header = """
        struct pair { double x, y; };
        struct holder { char lead; struct pair pair; };
        double length(struct pair pair);
    """
    assert "skipped 'length'" in bind(header, "--opaque-type", "pair").stderr
    check_rust()
    facts = 'print!("{} {} {}", size_of::<pair>(), align_of::<pair>(), offset_of!(holder, pair));'
    assert run_rust(facts) == "16 8 8"


def test_two_files_can_share_a_module():
    write("input.h", HEADER)
    sdkbind("input.h", "--allowlist-var", "LIMIT", "-o", "bindings.rs")
    sdkbind("input.h", "--allowlist-type", "far", "-o", "other.rs")
    assert (
        run_rust('print!("{LIMIT} {}", size_of::<far>());', items='include!("other.rs");') == "16 8"
    )


def test_a_nested_tag_is_blocked_only_by_bindgens_name_for_it():
    header = "struct outer { struct inner { int a; } in; };"
    bind(header, "--blocklist-type", "inner")
    assert bound_names() == {"outer", "outer_inner"}
    bind(header, "--blocklist-type", "outer_inner")
    assert bound_names() == {"outer"}
    bind(header, "--allowlist-type", "inner")
    assert bound_names() == {"outer_inner"}
