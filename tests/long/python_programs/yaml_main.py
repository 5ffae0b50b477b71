"""Loads a document, walks it, and hears of a mistake in another."""

from yaml_api import YAML, CppError

document = YAML.Load("[a, b, {c: d}]")
assert (document.IsSequence(), document.size()) == (True, 3)
assert YAML.Dump(document) == "[a, b, {c: d}]"
message = ""
try:
    YAML.Load("[a")
except CppError as error:
    message = error.what()
assert "end of sequence flow not found" in message
emitter = YAML.Emitter()
assert (emitter << YAML.Flow << YAML.BeginSeq << 1 << "x" << YAML.EndSeq).c_str() == "[1, x]"
