"""Shows what the output looks like in every language. Other tests check that it is right.

Each folder holds a header beside its bindings. After a deliberate change, run these with
UPDATE_GOLDEN=1 and read the diff.
"""

import difflib
import os
import shutil
import sys
from pathlib import Path

import pytest

from support.tools import ROOT, check_rust, run, sdkbind

GOLDEN = ROOT / "tests/golden"
SUPPORT_FILES = sorted(path for path in ROOT.glob("src/**/support/*") if path.is_file())
CASES = {
    "records": ["records.h", "--allowlist-file=records.h"],
    "documented": ["documented.h", "--allowlist-file=documented.h"],
    "calls": ["calls.h", "--library=libcalls.so.1", "--wrap-static-fns"],
    "constants": ["constants.h"],
    "loaders": ["--sdk=./toy.json", "--root=.", "--dynamic"],
    "cpp": ["cpp.hpp"],
    "bodies": ["bodies.h", "--library=libbodies.so.1"],
    "idiomatic": ["--sdk=./toy.json", "--root=.", "--idiomatic"],
    "shim": ["shim.hpp", "--shim=api_shim.cpp"],
}


def without_support_code(path):
    """The file, with a mark in place of each long run of lines that is copied from support/."""
    lines = path.read_text().splitlines()
    suffix = ".hpp" if path.suffix == ".cpp" else path.suffix
    for support in (each for each in SUPPORT_FILES if each.suffix == suffix):
        copied = [line.strip() for line in support.read_text().splitlines()]
        matcher = difflib.SequenceMatcher(None, copied, [line.strip() for line in lines], False)
        for _, start, length in reversed(matcher.get_matching_blocks()):
            if length >= 12:
                lines[start : start + length] = [f"<{support.name}>"]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("case", CASES)
def test_the_output_is_unchanged_and_compiles(libclang, case):
    shutil.copytree(GOLDEN / case, case, ignore=shutil.ignore_patterns("api*"))
    os.chdir(case)
    outputs = [f"--output=api.{extension}" for extension in ["rs", "py", "h", "go", "cs"]]
    sdkbind(*CASES[case], *outputs, "--target=x86_64-unknown-linux-gnu", "--", "-ffreestanding")

    written = {path.name: without_support_code(path) for path in Path().glob("api*")}
    if os.environ.get("UPDATE_GOLDEN"):
        for name, text in written.items():
            (GOLDEN / case / name).write_text(text)
    assert written == {path.name: path.read_text() for path in (GOLDEN / case).glob("api*")}
    check_rust("api.rs")
    run("gcc", "-fsyntax-only", "-Wall", "-Werror", "-xc", "api.h")
    run(sys.executable, "api.py")
