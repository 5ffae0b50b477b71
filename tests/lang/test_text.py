"""Names, comments and strings from a header or a model stay text in native modules and packages."""

import ast
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tomllib

from support.python_engines import Engine
from support.tools import write
from support.toy_packages import LINUX, package, save_models

ONE_LINE = '"\'"""\\*/ <&>]]> $(x) {{name}} %s `'
TEXT = f"{ONE_LINE}\nESCAPED\u2028ESCAPED??/"
IN_C = json.dumps(TEXT, ensure_ascii=False).replace("??", "?\\?")
DECLARATIONS = f"""
    /// {ONE_LINE} \u2028ESCAPED \\u000aESCAPED
    __attribute__((deprecated({IN_C}))) int größe(int *out, const char *te$t);
    int labelled(void) __asm__({IN_C});
    #define CONSTANT {IN_C}
    static inline const char *translated(void) {{ return {IN_C}; }}
"""


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_native_module():
    source = "int größe(int *out, const char *text) { return *out = *text; }"
    options = ["--idiomatic", "--role=.*:out=out"]
    module = Engine(True).module(DECLARATIONS, source, *options)
    assert module.CONSTANT == module.translated() == TEXT.encode()
    assert module.größe(b"A") == (65, 65)


READERS = {".toml": tomllib.loads, ".csproj": ElementTree.fromstring, ".py": ast.parse}


@pytest.mark.parametrize("language", ["rust", "python", "go", "csharp"])
def test_a_package(language):
    [saved] = save_models([LINUX], [1], more=DECLARATIONS)
    model = json.loads(saved.read_text())
    for key in "title", "version":
        model[key] += ONE_LINE
    model["libraries"][0]["files"].append(ONE_LINE)
    write(saved, json.dumps(model))
    options = {"rust": ["--sdk", "toy.json"], "csharp": []}.get(language, ["--compiled"])
    package(language, "toy", [saved], *options)
    for path in filter(Path.is_file, Path("out").rglob("*")):
        text = path.read_text()
        assert not [line for line in text.splitlines() if line.lstrip().startswith("ESCAPED")], path
        READERS.get(path.suffix, str)(text)
