"""What sdkbind says about all that it leaves out, and `sdkbind explain`."""

import re

import pytest
from tools import bind, sdkbind, write

pytestmark = pytest.mark.usefixtures("libclang")

HEADER = """\
long double precise(void);
long double precise(void);
extern _Thread_local int per_thread;
typedef char spaced __attribute__((aligned(8)));
static int counter;
#define GUARD
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define BEGIN do {
#define LIST 1, 2
struct leaf { int a; };
struct branch { struct leaf *leaf; long double weight; };
int tree_open_v2(struct branch *) __asm__("tree_symbol");
#define tree_open tree_open_v2
enum color { RED };
int type(void);
"""


def test_one_warning_with_a_place_and_a_hint_for_each():
    messages = bind(HEADER).stderr
    warnings = re.findall(r"input.h:(\d+):\d+: warning: skipped '(\w+)': .+\n  hint: .+", messages)
    assert warnings == [("1", "precise"), ("3", "per_thread"), ("4", "spaced"), ("5", "counter")]
    assert messages.count("warning") == 4
    assert "'struct branch.weight' is bound as bytes" in messages


def test_macros_get_one_line_unless_verbose():
    messages = bind(HEADER).stderr
    assert messages.count("macros") == 1
    assert "3 macros are not values" in messages
    listed = re.findall(r"skipped the macro '(\w+)': .+", bind(HEADER, "--verbose").stderr)
    assert listed == ["GUARD", "MAX", "BEGIN", "LIST"]


def test_nothing_is_said_about_what_is_not_selected():
    assert bind(HEADER, "--allowlist-function", "type", "--verbose").stderr == ""
    assert "precise" not in bind(HEADER, "--blocklist-function", "precise").stderr


EXPLANATIONS = [
    (
        ["leaf", "--allowlist-function", "tree_.*"],
        ["input.h:10:8", "needed by struct branch", "needed by tree_open", "'tree_.*'"],
    ),
    (["tree_open"], ["a macro for tree_open_v2", "no allowlist", "links to tree_symbol"]),
    (["struct leaf", "--blocklist-type", "l.*"], ["left out by --blocklist-type 'l.*'"]),
    (["branch", "--opaque-type", "branch"], ["made opaque by --opaque-type 'branch'"]),
    (["type", "--allowlist-type", "leaf"], ["not selected"]),
    (["type_"], ["type: a function", "bound as type_, which links to type"]),
    (["RED"], ["a constant of enum color", "bound as color_RED"]),
    (["precise"], ["cannot return long double", "hint: "]),
    (["MAX"], ["takes arguments"]),
]


@pytest.mark.parametrize(("arguments", "phrases"), EXPLANATIONS)
def test_explain(arguments, phrases):
    write("input.h", HEADER)
    text = sdkbind("explain", arguments[0], "input.h", *arguments[1:]).stdout
    assert re.search(".*".join(map(re.escape, phrases)), text, re.DOTALL), text


def test_explain_suggests_a_near_name():
    write("input.h", HEADER)
    assert "did you mean 'precise'?" in sdkbind("explain", "precice", "input.h", status=1).stderr
