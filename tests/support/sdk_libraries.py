"""What every library of an SDK must pass, on its vendor's real headers and binary."""

import json
import re
import sys
from functools import cache
from pathlib import Path

from support.dotnet import compile_csharp
from support.go_engines import ENGINES
from support.tools import ROOT, check_rust, run, sdkbind, write

LEAST_SHARE_BOUND = 0.95
OUTPUTS = ["bindings.rs", "bindings.py", "loader.h", "api/api.go", "Bindings.cs", "model.json"]


def library_names(sdk: str) -> list[str]:
    """As --libs takes them, with a group in place of its members."""
    profile = json.loads((ROOT / f"allowlists/{sdk}.json").read_text())
    groups: dict[str, list[str]] = profile.get("groups", {})
    grouped = {name for members in groups.values() for name in members}
    return [*(name for name in profile["libraries"] if name not in grouped), *groups]


def check_every_language(*arguments: object) -> None:
    sdkbind(*arguments, *(f"-o{output}" for output in OUTPUTS))
    check_rust()
    run(sys.executable, "-Werror", "-c", "import bindings")
    run("cc", "-fsyntax-only", "-Wall", "-Werror", write("main.c", '#include "loader.h"\n'))
    ENGINES[0].go("build", "./api")
    compile_csharp("Bindings.cs", flags=["-target:library"])
    assert " agrees" in sdkbind("verify", *arguments).stdout


@cache
def called_names(include_folder: str) -> frozenset[str]:
    """Every name that stands before a parenthesis in a header there, outside comments."""
    texts = (path.read_text(errors="replace") for path in Path(include_folder).rglob("*.h"))
    code = "".join(re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL) for text in texts)
    return frozenset(re.findall(r"\b([A-Za-z]\w*)\s*\(", code))


def share_bound(*arguments: object, others: str = "$") -> tuple[float, list[str]]:
    """Of the library's public functions, the share that bindings.rs has, and the rest by name.

    A function is public if the library exports it and either a header of the SDK or the bindings
    declare it. `others` is a regex for those that belong to another library's API.
    """
    found = json.loads(sdkbind("link", *arguments, "--format=json").stdout)
    symbols = run("nm", "-D", "--defined-only", *(each["path"] for each in found["libraries"]))
    exported = set(re.findall(r" [TW] ([A-Za-z]\w*)", symbols.stdout))
    bound = set(
        re.findall(r'(?:\bfn |link_name = "(?:\\u\{1\})?)(\w+)', Path("bindings.rs").read_text())
    )
    declared = bound.union(*map(called_names, found["include_dirs"]))
    public = {name for name in exported & declared if not re.match(others, name)}
    return len(public & bound) / len(public), sorted(public - bound)
