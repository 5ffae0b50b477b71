"""What sdkbind says about all that it leaves out, and `sdkbind explain`."""

import re

import pytest

from support.tools import bind, sdkbind, write

pytestmark = pytest.mark.usefixtures("libclang")

HEADER = """\
long double precise(void);
long double precise(void);
extern _Thread_local int per_thread;
typedef char spaced __attribute__((aligned(8)));
static int counter;
#define GUARD
#define QUOTE(a) #a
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
    assert "2 macros are not values" in messages
    assert "1 macro or inline function was left out (QUOTE)" in messages
    listed = re.findall(r"skipped the macro '(\w+)': .+", bind(HEADER, "--verbose").stderr)
    assert listed == ["GUARD", "BEGIN", "LIST"]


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
    (["QUOTE"], ["uses the text of an argument"]),
]


@pytest.mark.parametrize(("arguments", "phrases"), EXPLANATIONS)
def test_explain(arguments, phrases):
    write("input.h", HEADER)
    text = sdkbind("explain", arguments[0], "input.h", *arguments[1:]).stdout
    assert re.search(".*".join(map(re.escape, phrases)), text, re.DOTALL), text


def test_explain_suggests_a_near_name():
    write("input.h", HEADER)
    assert "did you mean 'precise'?" in sdkbind("explain", "precice", "input.h", status=1).stderr


def test_explain_says_how_to_bind_an_initialiser():
    write("input.h", "struct s { int a; };\n#define INIT {1}")
    assert '"initializers": {"INIT": "TYPE"}' in sdkbind("explain", "INIT", "input.h").stdout


STANDARD = "#include <stdlib.h>\nlong double mine(void);"


def skipped_names(messages):
    return re.findall(r"skipped '(.+?)'", messages)


def test_the_standard_librarys_skips_are_counted_once_unless_verbose():
    messages = bind(STANDARD).stderr
    assert skipped_names(messages) == ["mine"]
    listed = bind(STANDARD, "--verbose").stderr
    assert "strtold" in skipped_names(listed)
    names = set(re.findall(r"(?:skipped|note:) '([^'.]+)", listed)) - {"mine"}
    assert f"note: {len(names)} unused items of the standard library" in messages
    assert bind(STANDARD, "-o", "a.py", "-o", "a.json").stderr.count("standard library") == 1
    assert skipped_names(sdkbind("--from", "a.json").stderr) == ["mine"]
    assert "skipped, because" in sdkbind("explain", "strtold", "input.h").stdout


def test_what_is_asked_for_or_needed_of_the_standard_library_is_named():
    assert skipped_names(bind(STANDARD, "--allowlist-function", "strtold").stderr) == ["strtold"]
    header = "#include <stddef.h>\nstruct mine { max_align_t *a; };"
    assert re.search(r"note: 'max_align_t\.\w+' is bound as bytes", bind(header).stderr)


def test_the_cpp_librarys_skips_are_counted_too():
    header = '#include <string>\nextern "C" int f(const std::string *);\nint mine();'
    write("input.h", header)
    messages = sdkbind("input.h", "-o", "bindings.py", "--", "-xc++").stderr
    assert skipped_names(messages) == ["mine"]
    assert "basic_string<char>' is opaque" in messages


@pytest.mark.parametrize(
    ("option", "pattern", "hint"),
    [
        ("allowlist-file", "zlib.h", "'.*/zlib.h'"),
        ("allowlist-function", "LIST", "--allowlist-var, and --allowlist-item"),
        ("blocklist-var", "RED", "--blocklist-type, and --blocklist-item"),
        ("allowlist-type", "struct leaf", "without 'struct'"),
        ("allowlist-function", "type,precise", "'type|precise'"),
        ("allowlist-item", "tree_*", "'tree_.*'"),
        ("opaque-type", "lea", "must match a whole name"),
    ],
)
def test_a_pattern_that_matches_nothing_gets_a_hint_of_its_own(option, pattern, hint):
    messages = bind(HEADER, f"--{option}", pattern).stderr
    assert hint in re.search("matches nothing\n  hint: (.*)", messages)[1]


@pytest.mark.parametrize(
    ("header", "options", "hint"),
    [
        ("#define GUARD\n#ifdef ON\nint f(void);\n#endif", [], "an #if"),
        ("int f(void);", ["--blocklist-item=.*"], "--blocklist-item '.*'"),
        ("int f(void);", ["--allowlist-item=g"], "widen the allowlists"),
    ],
)
def test_empty_bindings_get_a_warning(header, options, hint):
    assert hint in re.search("nothing is bound\n  hint: (.*)", bind(header, *options).stderr)[1]
