"""The rules of docs/architecture.md that a search can check."""

import re
import shutil

from support.tools import ROOT, run, write

# A folder may include those in the groups after its own.
LAYERS = [
    ["cli"],
    ["driver"],
    ["verify", "diff", "shim"],
    ["lang"],
    ["pass", "parse", "sdk", "bundle"],
    ["model"],
    ["base"],
]
SOURCES = {
    path.relative_to(ROOT / "src").as_posix(): path.read_text()
    for path in (ROOT / "src").rglob("*.[ch]")
    if "support" not in path.parts
}


def files_with(pattern, outside="nowhere"):
    found = (name for name, text in SOURCES.items() if re.search(pattern, text, re.MULTILINE))
    return [name for name in found if not name.startswith(outside)]


def test_includes_point_one_way():
    depth = {folder: index for index, group in enumerate(LAYERS) for folder in group}
    backwards = [
        (name, included)
        for name, text in SOURCES.items()
        for included in re.findall(r'^#include "(\w+)/', text, re.MULTILINE)
        if included != name.split("/")[0] and depth[included] <= depth[name.split("/")[0]]
    ]
    assert backwards == []


def test_only_the_parse_knows_libclang():
    assert files_with(r"clang-c/|\bCXCursor\b", outside="parse/") == []


def test_only_one_module_calls_the_system():
    headers = r"^#include <(unistd|windows|dlfcn|dirent|fcntl|pthread|signal|spawn|sys/\w+)\.h>"
    assert files_with(headers, outside="base/os/") == []


def test_no_c_file_names_an_sdk():
    assert files_with(r"(?i)cuda|nvidia|rocm|\bhip\b|\bmusa\b|\bdawn\b") == []


def test_no_language_is_known_outside_its_folder():
    assert files_with(r"\b(rust|python|go|csharp|c)_language\b", outside="lang/") == []
    assert files_with(r"\brust_|RustSettings|\bASK\(", outside="lang/rust/") == []


def test_the_compiler_points_at_what_a_new_kind_of_declaration_needs():
    shutil.copytree(ROOT / "src", "src")
    model = SOURCES["model/model.h"].replace("    DECL_RECORD,", "    DECL_NEW, DECL_RECORD,")
    write("src/model/model.h", model)
    deciding = ["pass/skips.c", "pass/lower.c", "pass/layout.c", "model/json/check.c"]
    deciding += ["lang/rust/file.c", "lang/python/python.c", "lang/c/values.c", "lang/go/go.c"]
    deciding += ["lang/csharp/csharp.c", "diff/compare.c", "verify/checks.c"]
    flags = run("pkg-config", "--cflags", "libcjson").stdout.split()
    files = [f"src/{name}" for name in deciding]
    warnings = run("gcc", "-fsyntax-only", "-Wall", "-Isrc", *flags, *files).stderr
    assert set(re.findall(r"(?m)^src/(\S+\.c):.*DECL_NEW.*-Wswitch", warnings)) == set(deciding)
