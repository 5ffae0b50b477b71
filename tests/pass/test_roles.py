"""Where roles come from, and what is said of a rule that is of no use."""

import array

import pytest

from support.python_engines import ENGINES
from support.tools import sdkbind, write

ANNOTATED = """
#include <stddef.h>
#define _In_
#define _Out_
#define _Inout_
#define _In_reads_(count)
#define _In_reads_bytes_(size)
#define _When_(condition, annotation)
#define __counted_by(count)
#ifdef __clang__
#define ACCESS(...)
#else
#define ACCESS(...) __attribute__((access(__VA_ARGS__)))
#endif
void split(_In_ const char *text, _Out_ int *first, /* a, b */ _Inout_ long *total);
int sum(_In_reads_(count) const int *values, int count);
int first_byte(_In_reads_bytes_(size) const int *values, size_t size);
int last(size_t count, const int *__counted_by(count) values);
void fill(int *values, int count) ACCESS(write_only, 1, 2);
ACCESS(write_only, 1)
void seven(int *value);
/** @param[out] value One or many. */
void unsure(int *value, _When_(value, _Out_) int *other);
"""
SOURCE = """
void split(const char *text, int *first, long *total) { *first = *text; *total += 1; }
int sum(const int *values, int count) { return count ? *values + sum(values + 1, count - 1) : 0; }
int first_byte(const int *values, size_t size) { return size ? *values : 0; }
int last(size_t count, const int *values) { return values[count - 1]; }
void fill(int *values, int count) { while (count--) values[count] = 9; }
void seven(int *value) { *value = 7; }
void unsure(int *value, int *other) { *value = *other = 1; }
"""
PLAIN = "int get(int *value, const int *limit, int which);\n"


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_annotations_that_settle_the_matter(engine):
    api = engine.module(ANNOTATED, SOURCE, "--idiomatic")
    values = array.array("i", [0, 0])
    api.fill(values)
    assert (api.split("A", 4), api.sum([1, 2]), api.last([5, 6])) == ((65, 5), 3, 6)
    assert (list(values), api.seven()) == ([9, 9], 7)
    assert api.unsure is api.raw.unsure
    assert api.first_byte is api.raw.first_byte


def test_a_model_keeps_roles():
    write("input.h", ANNOTATED)
    options = "--role", "(?:un)(?!x)sure:value=out", "--idiomatic"
    sdkbind("input.h", *options, "-o", "model.json", "-o", "direct.py")
    sdkbind("--from", "model.json", "-o", "saved.py")
    with open("direct.py") as direct, open("saved.py") as saved:
        assert direct.read() == saved.read()


def test_explain_shows_roles_and_their_sources():
    write("input.h", ANNOTATED)
    said = sdkbind("explain", "split", "input.h", "--role", "split:total=out").stdout
    assert "role of first: out, from the header" in said
    assert "role of total: out, from --role" in said
    assert "Returns first and total." in said


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        ("got:value=out", "matches nothing"),
        ("get:which=out", "which of get: it is not a pointer"),
        ("get:limit=out", "it points to a constant"),
        ("get:limit=array(size)", "there is no other parameter 'size'"),
        ("get:limit=array(value)", "its count is not an integer"),
        ("get:value=string", "text that is passed in is a `const char *`"),
        ("get:return=status(FINE)", "there is no constant 'FINE'"),
    ],
)
def test_a_rule_of_no_use_is_reported(rule, complaint):
    write("input.h", PLAIN)
    assert complaint in sdkbind("input.h", "--idiomatic", "--role", rule).stderr


@pytest.mark.parametrize("role", ["return=free(drop)", "text=free(drop)", "done=once"])
def test_a_query_does_not_repeat_what_must_happen_once(role):
    header = "char *list(int *count, int *items, char **text, void (*done)(void));"
    write("input.h", f"{header} void drop(void *);")
    rules = "--role=list:items=query(count)", f"--role=list:{role}"
    assert "calls the function twice" in sdkbind("input.h", "--idiomatic", *rules).stderr


@pytest.mark.parametrize(
    "rule", ["get", "get:value", "get:value=outt", "get:value=out,in", "(:x=out"]
)
def test_a_malformed_rule_is_an_error(rule):
    write("input.h", PLAIN)
    assert "--role" in sdkbind("input.h", "--role", rule, status=2).stderr


@pytest.mark.parametrize("options", [["--use-core"], ["--bindgen-compatible"]])
def test_an_output_that_has_no_such_layer_is_an_error(options):
    write("input.h", PLAIN)
    assert "not available" in sdkbind("input.h", "--idiomatic", *options, status=2).stderr


def test_options_that_can_have_no_effect_are_reported_once():
    write("input.h", PLAIN)
    assert "changes nothing in C" in sdkbind("input.h", "--idiomatic", "--lang", "c").stderr
    said = sdkbind("input.h", "--role", "got:value=out", "-o", "a.rs", "-o", "a.py").stderr
    assert (said.count("only together with --idiomatic"), said.count("matches nothing")) == (1, 1)
