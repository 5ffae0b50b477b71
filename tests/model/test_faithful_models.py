"""A model keeps what the header said, and those of earlier formats say as much as they can."""

import json
import re

import pytest

from support.models import FIXTURES, every_output
from support.tools import ROOT, run, sdkbind, write

HEADER = FIXTURES / "scopes.hpp"


def declarations(*arguments):
    model = json.loads(sdkbind(*arguments, "--lang=json").stdout)
    return {each.get("name"): each for each in model["declarations"]}


def scopes(declaration):
    return [(scope["kind"], scope["name"]) for scope in declaration["scopes"]]


@pytest.mark.parametrize("source", [[HEADER], ["--from", FIXTURES / "format-2.json"]])
def test_scopes_references_and_macros_are_kept(libclang, source):
    found = declarations(*source)
    count = found["geo_point_count"]
    assert count["own_name"] == "count"
    assert scopes(count) == [("namespace", "geo"), ("inline_namespace", "v1"), ("record", "point")]
    assert scopes(found[None]) == [("namespace", "geo")]
    assert found[None]["enumerators"][0]["own_name"] == "DIMENSIONS"

    parameters = found["move"]["type"]["parameters"]
    assert [each["type"].get("reference") for each in parameters] == ["lvalue", "rvalue", None]
    assert (found["TWICE"]["parameters"], found["TWICE"]["text"]) == (["x", "rest..."], "((x) * 2)")
    assert (found["ZEROS"]["text"], "function_like" in found["ZEROS"]) == ("{0}", False)


def test_format_1_is_migrated():
    old = declarations("--from", FIXTURES / "format-1-cpp.json")
    new = declarations("--from", FIXTURES / "format-2.json")
    assert {name: each.get("problem") for name, each in old.items()} == {
        name: each.get("problem") for name, each in new.items()
    }
    assert "'missing'" in old["UNKNOWN"]["problem"]["detail"]
    assert scopes(old["geo_point_count"]) == [("namespace", "geo"), ("record", "point")]
    assert old["geo_box_geo_point_ptr"]["own_name"] == "box<geo::point *>"
    explained = sdkbind("explain", "ZEROS", "--from", FIXTURES / "format-1-cpp.json").stdout
    assert '"initializers": {"ZEROS": "TYPE"}' in explained


def test_both_formats_give_the_same_bindings():
    for name in ["format-1-cpp", "format-2"]:
        sdkbind("--from", FIXTURES / f"{name}.json", *every_output(f"{name}/api"))
    # Format 1 has no text of macros, which only the C loader uses.
    run("diff", "-r", "-B", "-I", r"TWICE\|^#endif", "--exclude=*.json", "format-1-cpp", "format-2")


def test_a_reason_that_has_no_kind_is_kept():
    text = (FIXTURES / "format-1-cpp.json").read_text().replace("takes arguments", "is odd")
    explained = sdkbind("explain", "TWICE", "--from", write("odd.json", text)).stdout
    assert "because it is odd" in explained


def test_the_schema_has_every_kind_of_problem():
    listed = (ROOT / "src/model/problem.h").read_text().split("#define LANGUAGE_PROBLEMS")[0]
    schema = json.loads((ROOT / "docs/model.schema.json").read_text())
    kinds = schema["$defs"]["problem"]["properties"]["kind"]["enum"]
    assert kinds == re.findall(r'X\(\w+,[\s\\]*"([a-z_]+)",', listed)
