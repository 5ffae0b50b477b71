"""A damaged model gets an error that names the place, and never a crash, a hang or bad code."""

import copy
import json
import os
from pathlib import Path
from random import Random

import pytest

from support.models import FIXTURES, every_output
from support.tools import sdkbind, write

TEXT = (FIXTURES / "format-1.json").read_text()
EVIL = '"); } fn evil() { /* \n'


def find(model, path):
    """Follows keys, and in a list the item with that name or id."""
    for step in path:
        if isinstance(model, list):
            model = next(each for each in model if step in (each.get("id"), each.get("name")))
        else:
            model = model[step]
    return model


def refusal(text):
    write("model.json", text)
    write("out.rs", "old")
    error = sdkbind("--from", "model.json", "-o", "out.rs", status=1).stderr
    assert Path("out.rs").read_text() == "old"
    assert "model.json" in error
    return error


def decl(name, *rest):
    return ("declarations", name, *rest)


def field(name):
    return decl("gadget_config", "fields", name)


DAMAGE = [
    ((), {"format": 3}, "format 3, and this sdkbind reads up to format 2"),
    ((), {"format": "1"}, "not an sdkbind model"),
    ((), {"surprise": 1}, "unknown key 'surprise'"),
    ((), {"title": EVIL}, "not one line"),
    ((), {"options": [{"name": "raw-line", "value": "fn evil() {}"}]}, "cannot set --raw-line"),
    ((), {"options": [{"name": "output", "value": "x"}]}, "cannot set --output"),
    ((), {"options": [{"name": "must-use-type", "value": "("}]}, "must-use-type"),
    ((), {"options": [{"name": "default-enum-style"}]}, "value is missing"),
    ((), {"preamble": ["void evil(void) {}"]}, "may only define and include"),
    ((), {"preamble": ['#include "a.h" int evil;']}, "may only define and include"),
    (("target",), {"pointer_size": 3}, "pointers of 3 bytes"),
    (("target",), {"triple": "x86_64 */ evil"}, "not a plain word"),
    (("scalars", "int"), {"size": 3}, "'int' cannot have this size"),
    (decl("gadget_log"), {"name": "f(); fn g"}, "not a C identifier"),
    (decl("gadget_log"), {"name": "gadget_abort"}, "declared twice"),
    (decl("gadget_log"), {"type": "int"}, "wrong kind of type"),
    (decl("gadget_log"), {"library": 5}, "library that the model does not list"),
    (decl("gadget_log"), {"kind": "class"}, "no kind of declaration"),
    (decl("gadget_log", "type"), {"result": "gadget_abort"}, "is not a type"),
    (decl("gadget_log", "type"), {"result": "missing"}, "does not declare 'missing'"),
    (decl("gadget_log", "type"), {"parameters": [{"type": "void"}]}, "cannot be void"),
    (decl("gadget_open"), {"alias_of": "gadget_status"}, "cannot be another name"),
    (decl("size_t"), {"standard_header": "a.h>\nevil"}, "not a plain word"),
    (decl("gadget_lanes"), {"type": {"pointer": "gadget_lanes"}}, "defined by itself"),
    (decl("gadget_lanes"), {"type": {"foreign": "int; evil", "size": 4, "align": 4}}, "spelling"),
    (decl("gadget_lanes"), {"align": 0}, "alignment of 0"),
    (decl("gadget_mode"), {"type": "float"}, "must be an integer"),
    (decl("gadget_mode", "enumerators", "GADGET_FAST"), {"value": "-1"}, "its type can hold"),
    (decl("gadget_extent"), {"parent": "struct gadget_extent"}, "inside itself"),
    (decl("gadget_extent"), {"named_by": "gadget_status"}, "typedef that names it"),
    (decl("gadget_extent"), {"size": 4}, "ends beyond the size"),
    (decl("gadget_extent"), {"size": -8}, "whole number"),
    (decl("gadget_extent"), {"size": str(2**63)}, "is impossible"),
    (decl("gadget_extent"), {"align": 6}, "alignment of 6"),
    (decl("gadget_extent"), {"default": ["1"]}, "a list of 2"),
    (field("extent"), {"type": "struct gadget_config"}, "holds itself"),
    (field("extent"), {"type": "gadget"}, "incomplete type"),
    (field("extent"), {"name": "secret"}, "declared twice"),
    (field("extent"), {"name": "ratio"}, "'ratio' is declared twice"),
    (field("extent"), {"bit_offset": 0}, "starts before"),
    (field("slope"), {"bit_width": 33}, "its type cannot hold"),
    (field("rest"), {"type": {"array": "int", "count": str(2**62)}}, "size of this array"),
    (decl("GADGET_ALL"), {"value": str(2**64)}, "its type can hold"),
    (decl("GADGET_ALL"), {"value": "1; evil()"}, "its type can hold"),
    (decl("GADGET_TENTH"), {"value": "1e300"}, "its type can hold"),
    (decl("GADGET_NAME"), {"value": {"text": "too long for it"}}, "does not fit"),
    (decl("GADGET_NAME"), {"form": "number"}, "not a number"),
    (decl("GADGET_NOWHERE"), {"value": {"address": "size_t"}}, "function or a variable"),
]


@pytest.mark.parametrize(("path", "damage", "message"), DAMAGE, ids=lambda each: str(each)[:30])
def test_damage_is_named(path, damage, message):
    model = json.loads(TEXT)
    find(model, path).update(damage)
    assert message in refusal(json.dumps(model))


def test_an_error_points_at_the_line():
    line = 1 + TEXT[: TEXT.index('"slope"')].count("\n")
    assert f"model.json:{line}:" in refusal(TEXT.replace('"slope"', '"slo pe"'))


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, TEXT[: len(TEXT) // 2], "<<<<<<< HEAD"])
def test_what_is_not_a_model_is_refused(text):
    assert "error" in refusal(text)


@pytest.mark.parametrize("order", [1, -1])
def test_an_endless_chain_is_refused(order):
    model = json.loads(TEXT)
    model["declarations"] += [
        {"kind": "typedef", "name": f"t{i}", "align": 4, "type": f"t{i - 1}" if i else "int"}
        for i in range(51_000)
    ][::order]
    assert "nested more than" in refusal(json.dumps(model))


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def test_random_damage_never_crashes():
    """Set MODEL_FUZZ_RUNS for a longer search."""
    outputs = every_output("out")
    statuses = []
    for seed in range(int(os.environ.get("MODEL_FUZZ_RUNS", "250"))):
        random, model = Random(seed), json.loads(TEXT)
        for _ in range(random.choice([1, 1, 2, 3])):
            everywhere = list(places(model))
            node, key = random.choice(everywhere)
            # What another object has under the same key gets past the first checks.
            alike = [other[key] for other, its in everywhere if its == key]
            odd = [0, 1, 64, 2**32, str(2**60), "", EVIL, None, True, [], {}]
            if random.random() < 0.25:
                del node[key]
            else:
                node[key] = copy.deepcopy(random.choice(random.choice([alike, alike, alike, odd])))
        if random.random() < 0.2 and isinstance(model.get("declarations"), list):
            random.shuffle(model["declarations"])
        write("model.json", json.dumps(model))
        result = sdkbind("--from", "model.json", *outputs, status=None)
        assert result.returncode == 0 or "error: " in result.stderr, (seed, result.stderr)
        assert result.returncode in (0, 1, 2), (seed, result.stderr)
        if result.returncode == 0:
            compared = sdkbind("diff", FIXTURES / "format-1.json", "model.json", status=None)
            assert compared.returncode in (0, 1), (seed, compared.stderr)
        statuses.append(result.returncode)
    assert {0, 1} <= set(statuses)
