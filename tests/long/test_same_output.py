"""Compares what two builds write for real headers. `make compare COMMIT=...` runs it.

A restructuring should pass. After a deliberate change, the failures show all that it changed.
"""

import difflib
import os
from pathlib import Path

import pytest

from support.awkward import AWKWARD
from support.harness.corpus import CORPUS
from support.harness.hard_headers import hard_subject
from support.harness.random_header import random_subject
from support.models import CUDA
from support.tools import CUDA_WHEELS, ROOT, SDKBIND, run, write

BUILDS = {"earlier": os.environ["EARLIER_SDKBIND"], "current": SDKBIND}
EVERY_LANGUAGE = [f"--output=api.{extension}" for extension in ["rs", "py", "h", "go", "cs"]]
STYLES = {
    "default": [],
    "dynamic": ["--dynamic", "--wrap-static-fns", "--opaque-type=.*[es]"],
    "flat": [
        *["--flat", "--default-enum-style=rust", "--default-alias-style=new_type_deref"],
        *["--with-derive-default", "--impl-debug", "--explicit-padding", "--c-naming"],
        *["--flexarray-dst", "--no-copy=.*t", "--no-size_t-is-usize"],
    ],
    "old": [
        *["--rust-target=1.60", "--default-enum-style=moduleconsts", "--dynamic-loading=Api"],
        *["--blocklist-type=.*[dr]", "--disable-nested-struct-naming", "--disable-untagged-union"],
    ],
}
SDKS = {
    "cuda": ["--sdk=cuda", "--libs=driver,runtime", "--root", CUDA_WHEELS],
    "cuda-windows": [
        *["--sdk=cuda", "--libs=driver", "--root", ROOT / ".deps/cuda-windows"],
        *["--target=x86_64-pc-windows-gnu"],
    ],
    "hip": ["--sdk=hip"],
}


def inputs(name):
    """The arguments that read one of the SDKs, the libraries or the tests' own headers."""
    if name in SDKS:
        return SDKS[name]
    if name == "awkward":
        return AWKWARD
    if name == "cpp":
        text = "#include <map>\n#include <string>\nstruct s { std::map<int, std::string> m; };"
        return [write("input.hpp", text).absolute()]
    if name not in CORPUS:
        subject = hard_subject()[0] if name == "hard" else random_subject(1, 200)
        return [write("input.h", subject.header).absolute()]
    library = CORPUS[name]
    header = write("input.h", "".join(f"#include <{each}>\n" for each in library.headers))
    flags = run("pkg-config", "--cflags", library.package).stdout if library.package else ""
    return [header.absolute(), "--library", library.links[0], "--", *library.flags, *flags.split()]


def check_same(*arguments):
    """Runs each build in a folder of its own, and compares the files that they write."""
    written = []
    for name, program in BUILDS.items():
        folder = write(f"{name}/api/stdout").parent
        write(folder / "stdout", run(program, *arguments, cwd=folder).stdout)
        written.append({path.name: path.read_text() for path in folder.iterdir()})
    earlier, current = written
    assert earlier.keys() == current.keys()
    for name in earlier:
        if earlier[name] != current[name]:
            lines = difflib.unified_diff(earlier[name].split("\n"), current[name].split("\n"), n=1)
            pytest.fail("\n".join([f"{name} differs:", *list(lines)[2:60]]), pytrace=False)


NAMES = [*SDKS, *CORPUS, "awkward", "cpp", "hard", "random"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", NAMES)
def test_bindings_are_the_same(name, style):
    check_same(*EVERY_LANGUAGE, *STYLES[style], *inputs(name))


@pytest.mark.parametrize("name", NAMES)
def test_an_earlier_model_gives_the_same_bindings(name):
    run(BUILDS["earlier"], "--output=model.json", *inputs(name))
    check_same("--from", Path("model.json").absolute(), *EVERY_LANGUAGE)


@pytest.mark.parametrize("style", STYLES)
def test_merged_versions_are_the_same(style):
    for version in CUDA:
        root = ROOT / f".deps/cuda-{version}"
        sdk = ["--sdk=cuda", "--libs=driver,runtime", "--root", root]
        run(BUILDS["earlier"], *sdk, "-o", f"{version}.json")
    options = [each for each in STYLES[style] if each != "--wrap-static-fns"]
    check_same(*(f"--from={Path(f'{each}.json').absolute()}" for each in CUDA), *options)


@pytest.mark.parametrize("style", STYLES)
def test_merged_headers_with_little_in_common_are_the_same(style):
    names = ["awkward", "zlib", "hard", "random"]
    for name in names:
        run(BUILDS["earlier"], f"--output={name}.json", *inputs(name))
    options = [each for each in STYLES[style] if each != "--wrap-static-fns"]
    check_same(*(f"--from={Path(f'{each}.json').absolute()}" for each in names), *options)
