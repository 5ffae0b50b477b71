"""Which copies get unique names, so that two packages in one process each load their own."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from support.bundling import (
    bundle,
    changes_nothing,
    dynamic,
    elf_library,
    elf_program,
    loaded,
    manifest,
    names,
    plain,
)
from support.tools import run, write

INTO = ("pkg/ext.so", "--into", "pkg/libs")


def call(*extensions):
    """Loads the extensions into one process, and returns what each one's function gives."""
    code = "import ctypes, sys; print(*[ctypes.CDLL(path).ext() for path in sys.argv[1:]])"
    return [int(word) for word in run(sys.executable, "-c", code, *extensions).stdout.split()]


def extension(*needs, folder="pkg", sdk="sdk", **options):
    return elf_library(f"{folder}/ext.so", *needs, value=0, rpaths=[sdk], soname=None, **options)


@pytest.mark.parametrize(("flags", "expected"), [([], [11, 12]), (["--keep-names"], [11, 11])])
def test_two_packages_differ_only_below_a_library_that_they_have_in_common(flags, expected):
    write("versions", "CODEC_1 { global: *; };")
    for number in (1, 2):
        sdk, folder = f"sdk{number}", f"pkg{number}"
        codec = elf_library(
            f"{sdk}/libcodec.so.1", value=number, flags=["-Wl,--version-script=versions"]
        )
        top = elf_library(f"{sdk}/libtop.so", codec, value=10, rpaths=["$ORIGIN"])
        bundle(extension(top, folder=folder, sdk=sdk), "--into", f"{folder}/libs", *flags)
        shutil.rmtree(sdk)
    assert call("pkg1/ext.so", "pkg2/ext.so") == expected


def test_the_name_is_the_same_in_any_folder_and_on_any_run():
    extension(elf_library("sdk/libcodec.so.1"))
    shutil.copytree("pkg", "other")
    (library,) = manifest(*INTO, "--dry-run")["libraries"]
    bundle(*INTO)
    bundle("other/ext.so", "--into", "other/libs")
    assert names("pkg/libs") == names("other/libs") == [library["name"]] != ["libcodec.so.1"]
    assert dynamic(library["path"], "SONAME") == [library["name"]]
    changes_nothing(*INTO, "--search", "sdk")
    shutil.rmtree("sdk")
    changes_nothing(*INTO)


@pytest.mark.parametrize("is_relinked", [False, True])
def test_an_updated_library_takes_the_place_of_its_renamed_copy(is_relinked):
    extension(elf_library("sdk/libcodec.so.1"))
    bundle(*INTO)
    (name,) = names("pkg/libs")
    os.utime(f"pkg/libs/{name}", (0, 0))
    updated = elf_library("sdk/libcodec.so.1", value=2)
    if is_relinked:
        extension(updated)
    bundle(*INTO, "--search", "sdk")
    shutil.rmtree("sdk")
    assert (names("pkg/libs"), call("pkg/ext.so")) == ([name], [2])


@pytest.mark.parametrize("has_original", [False, True])
def test_a_program_that_joins_later_shares_the_renamed_copy(has_original):
    codec = elf_library("sdk/libcodec.so.1")
    extension(codec)
    elf_program("pkg/app", codec, rpaths=["sdk"])
    bundle(*INTO)
    if not has_original:
        shutil.rmtree("sdk")
    bundle("pkg/app", "--into", "pkg/libs")
    (name,) = names("pkg/libs")
    assert loaded("pkg/app") == (1, {f"pkg/libs/{name}"})


@pytest.mark.parametrize(
    "name", ["libcudart.so.13", "libamd_smi.so.1", "libgomp.so.1", "libomp.so"]
)
def test_a_runtime_keeps_its_name(name):
    extension(elf_library(f"sdk/{name}"), elf_library("sdk/libcurl.so.4"))
    bundle(*INTO)
    assert {name} == set(names("pkg/libs")) & {name, "libcurl.so.4"}
    assert call("pkg/ext.so") == [2]


def test_what_a_vendors_file_needs_keeps_its_name():
    numa = elf_library("sdk/libnuma.so.1")
    runtime = elf_library("sdk/libcudart.so.13", numa, rpaths=["sdk"])
    original = runtime.read_bytes()
    extension(runtime)
    bundle(*INTO)
    shutil.rmtree("sdk")
    assert names("pkg/libs") == ["libcudart.so.13", "libnuma.so.1"]
    assert Path("pkg/libs/libcudart.so.13").read_bytes() == original
    assert call("pkg/ext.so") == [2]


def test_a_vendors_file_that_needs_a_path_is_edited_with_a_warning():
    helper = elf_library("sdk/libhelper.so", soname=None).absolute()
    extension(elf_library("sdk/libcudart.so.13", helper))
    assert "libcudart.so.13' has to be modified" in bundle(*INTO).stderr
    shutil.rmtree("sdk")
    assert call("pkg/ext.so") == [2]


def test_a_match_of_only_keeps_its_name():
    extension(elf_library("sdk/libcodec.so.1"))
    bundle(*INTO, "--only", "libcodec")
    assert names("pkg/libs") == ["libcodec.so.1"]


def test_a_library_that_is_also_opened_by_name_keeps_it():
    source = (
        'void *dlopen(const char *, int); void *again(void) { return dlopen("libcodec.so.1", 2); }'
    )
    extension(elf_library("sdk/libcodec.so.1"), elf_library("sdk/libother.so"), source=source)
    assert "'libcodec.so.1' keeps its name" in bundle(*INTO).stderr
    codec, other = names("pkg/libs")
    assert codec == "libcodec.so.1"
    assert plain(other) == "libother.so" != other


def test_a_need_that_is_added_for_a_vendors_file_comes_after_a_sanitizer():
    runtime = elf_library(
        "sdk/libcublas.so.13", elf_library("sdk/libcublasLt.so.13"), rpaths=["$ORIGIN"]
    )
    elf_program("pkg/app", runtime, rpaths=["sdk"], flags=["-fsanitize=address"])
    bundle("pkg/app", "--into", "pkg/libs", "--exclude", "libasan")
    assert "libcublasLt.so.13" in dynamic("pkg/app", "NEEDED")
    assert loaded("pkg/app", env={"ASAN_OPTIONS": "detect_leaks=0"})[0] == 2
