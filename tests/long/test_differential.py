"""Every public item of bindgen's output is in ours, with the same name, type and value.

The exceptions are those that docs/migrating-from-bindgen.md lists.
"""

import re

import pytest

from support.rust_items import facts_of, is_corrected_value
from support.tools import CUDA_WHEELS, ROOT, check_rust, run, sdkbind, write

BINDGEN = ROOT / ".deps/bindgen/bin/bindgen"

HEADERS = {
    "sqlite": "#include <sqlite3.h>",
    "zlib": "#include <zlib.h>",
    "vulkan": "#include <vulkan/vulkan.h>",
    "cuda": "#include <cuda.h>\n#include <cuda_runtime_api.h>",
}

FLAGS = {
    "default": "",
    "rust-enums": """--default-enum-style rust --with-derive-default --with-derive-hash
        --with-derive-eq --use-core --generate-cstr --default-macro-constant-type signed
        --disable-nested-struct-naming --use-array-pointers-in-arguments""",
    "newtypes": """--default-enum-style newtype --bitfield-enum .*[fF]lag.* --impl-debug
        --default-alias-style new_type_deref --normal-alias PFN_.* --fit-macro-constant-types
        --explicit-padding --no-size_t-is-usize --with-derive-partialeq --with-derive-partialord
        --override-abi .*[cC]reate.*=C-unwind --anon-fields-prefix anon""",
    "modules": """--default-enum-style moduleconsts --rustified-non-exhaustive-enum .*[rR]esult.*
        --translate-enum-integer-types --no-derive-copy --no-convert-floats --no-debug .*[iI]nfo.*
        --default-visibility crate --rust-target 1.70 --default-non-copy-union-style manually_drop""",
    "filtered": """--c-naming --no-prepend-enum-name --newtype-global-enum .*[tT]ype.*
        --allowlist-function (sqlite3_|vk|cuda|cu)?([cC]reate|[gG]et|deflate|Mem).* --no-derive-debug
        --allowlist-var .*VERSION.* --opaque-type .*(Limits|_module|header_s|Prop) --no-copy .*Desc""",
}


# What a reader can look up in the migration guide, by the name of the item or by what it shows.
UNDEFINED_AGAIN = "NR_OPEN|ARG_MAX|LINK_MAX|__GNUC_VA_LIST"
MERGED_PARAMETERS = r"sqlite3_vfs\.xDlSym"
KNOWN_TO_CLANG = "malloc|calloc|realloc|alloca|aligned_alloc"
HELPER = r"__Bindgen\w+.*|__IncompleteArrayField.*"
STANDARD_TYPEDEF = r"ssize_t\.0"
REPEATED_PADDING = r"StdVideo\w+Flags\.__bindgen_padding_1"
BY_NAME = "|".join(
    [UNDEFINED_AGAIN, REPEATED_PADDING, MERGED_PARAMETERS, KNOWN_TO_CLANG, HELPER, STANDARD_TYPEDEF]
)


def is_documented(key, theirs, ours):
    kind, name = key
    if re.fullmatch(BY_NAME, name):
        return True
    if kind == "const":
        return ours and is_corrected_value(theirs, ours)
    is_long_double = "u128" in theirs and (ours is None or "__Aligned16" in ours)
    is_opaque = "_bindgen_opaque_blob" in name or ("__BindgenOpaqueArray" in theirs and ours)
    return is_long_double or is_opaque


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize("library", HEADERS)
def test_bindgens_items_are_ours(library, flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("input.h", HEADERS[library] + "\n")
    include = CUDA_WHEELS / "nvidia/cu13/include"
    arguments = ["input.h", *FLAGS[flags].split(), "--no-doc-comments", "--", f"-I{include}"]
    theirs = facts_of(run(BINDGEN, "--formatter=none", "--no-layout-tests", *arguments).stdout)
    sdkbind("--bindgen-compatible", "-o", "bindings.rs", *arguments)
    ours = facts_of((tmp_path / "bindings.rs").read_text())
    assert sum(kind == "fn" for kind, _ in theirs) > 10

    different = [key for key in theirs if theirs[key] != ours.get(key)]
    wrong = [key for key in different if not is_documented(key, theirs[key], ours.get(key))]
    print(f"{library}, {flags}: {len(theirs)} facts, {len(different)} documented differences")
    lines = [f"{key}: {theirs[key]!r}, but ours is {ours.get(key)!r}" for key in wrong]
    assert not wrong, "\n".join([f"{len(wrong)} differences", *lines[:: len(lines) // 25 + 1]])
    check_rust()


def test_every_flag_of_bindgens_is_known():
    flags = re.findall(r"^ +(?:-\w, )?(--[\w-]+)", run(BINDGEN, "--help").stdout, re.MULTILINE)
    assert len(flags) > 120
    said = {flag: sdkbind(flag, "--help", status=None).stderr for flag in flags}
    assert [flag for flag in flags if "unknown option" in said[flag]] == []
