"""Bundles dylibs that lld linked, and reads the results with LLVM's tools."""

import os
import shutil
from pathlib import Path

import pytest

from support.bundling import (
    bundle,
    changes_nothing,
    commands,
    dylib,
    fat,
    manifest,
    names,
    refused,
    signed_name,
    snapshot,
    thin,
)
from support.tools import run, write

EXT = "pkg/libext.dylib"
INTO = (EXT, "--into", "pkg/libs")
EMBED = (EXT, "--into", "pkg", "--only", "libomp")


def code(path):
    return run("llvm-objdump-19", "-d", path).stdout


def test_loads_names_rpaths_and_signatures():
    here = Path.cwd()
    system = dylib("libSystem.dylib", name="/usr/lib/libSystem.B.dylib")
    b = dylib("sdk/deep/libb.dylib", name="@rpath/libb.dylib")
    a = dylib("sdk/liba.1.dylib", b, system, rpaths=[f"{here}/sdk/deep"])
    dylib(EXT, a, rpaths=["/build/lib", "@loader_path/plugins", "/usr/lib/swift"])
    sdk, instructions = snapshot("sdk"), code(EXT)
    bundle(*INTO)
    assert snapshot("sdk") == sdk
    assert code(EXT) == instructions

    assert names("pkg/libs") == ["liba.1.dylib", "libb.dylib"]
    assert commands(EXT, "LOAD_DYLIB") == ["@rpath/liba.1.dylib"]
    assert commands(EXT, "RPATH") == ["@loader_path/libs", "@loader_path/plugins", "/usr/lib/swift"]
    copy = "pkg/libs/liba.1.dylib"
    assert commands(copy, "ID_DYLIB") == ["@rpath/liba.1.dylib"]
    assert commands(copy, "LOAD_DYLIB") == ["@rpath/libb.dylib", "/usr/lib/libSystem.B.dylib"]
    assert commands(copy, "RPATH") == ["@loader_path"]
    for path in (EXT, copy, "pkg/libs/libb.dylib"):
        assert signed_name(path) == Path(path).name
    changes_nothing(*INTO)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (None, [], ["@loader_path"]),
        (None, ["@loader_path"], ["@loader_path"]),
        ("@rpath/libomp.dylib", ["{}/omp"], ["@loader_path"]),
        ("@rpath/libomp.dylib", ["{}/omp", "@loader_path/"], ["@loader_path/"]),
        ("@rpath/libomp.dylib", ["{}/alias", "/other", "{}/omp"], ["@loader_path", "/other"]),
        ("@rpath/libomp.dylib", ["{}/omp", "{}/omp"], ["@loader_path"]),
        ("@loader_path/../omp/libomp.dylib", ["/other"], ["@loader_path", "/other"]),
    ],
)
def test_only_makes_a_dylib_load_the_libomp_beside_it(name, before, after):
    omp, other = dylib("omp/libomp.dylib", name=name), dylib("other/libother.dylib")
    Path("alias").symlink_to("omp")
    dylib(EXT, omp, other, rpaths=[rpath.format(Path.cwd()) for rpath in before])
    bundle(*EMBED)
    assert commands(EXT, "LOAD_DYLIB") == ["@rpath/libomp.dylib", str(other.absolute())]
    assert commands(EXT, "RPATH") == after
    assert names("pkg") == ["libext.dylib", "libomp.dylib"]
    changes_nothing(*EMBED)


@pytest.mark.parametrize("has_original", [True, False])
def test_a_libomp_that_is_beside_it_already_serves(has_original):
    dylib(EXT, dylib("omp/libomp.dylib"), rpaths=[f"{Path.cwd()}/omp"])
    shutil.copy("omp/libomp.dylib", "pkg")
    if not has_original:
        shutil.rmtree("omp")
    bundle(*EMBED)
    assert commands(EXT, "LOAD_DYLIB") == ["@rpath/libomp.dylib"]
    assert commands(EXT, "RPATH") == ["@loader_path"]


def test_a_dylib_that_does_not_use_libomp_is_left_alone():
    dylib(EXT, dylib("other/libother.dylib"), rpaths=["/build"])
    changes_nothing(*EMBED)


def test_a_weak_load_is_changed_and_stays_weak():
    dylib(EXT, dylib("omp/libomp.dylib"), link="-weak_library")
    bundle(*EMBED)
    assert commands(EXT, "LOAD_WEAK_DYLIB") == ["@rpath/libomp.dylib"]
    assert names("pkg") == ["libext.dylib", "libomp.dylib"]


def test_a_reexport_is_a_need_though_llvms_tool_cannot_edit_it():
    dylib(EXT, dylib("omp/libomp.dylib"), link="-reexport_library")
    assert manifest(*EMBED, "--dry-run")["libraries"][0]["name"] == "libomp.dylib"
    assert "unsupported load command" in refused(*EMBED)


def test_a_missing_weak_library_is_only_reported():
    dylib(EXT, dylib("sdk/liba.dylib"), link="-weak_library")
    shutil.rmtree("sdk")
    assert "can start without" in changes_nothing(*INTO).stderr
    assert manifest(*INTO)["external"] == [{"name": "liba.dylib", "reason": "weak"}]


@pytest.mark.parametrize("arm_folder", ["intel", "homebrew"])
def test_every_image_of_a_fat_file_is_edited(arm_folder):
    here, slices = Path.cwd(), []
    for arch, folder in [("x86_64", "intel"), ("arm64", arm_folder)]:
        a = dylib(f"{arch}/liba.dylib", arch=arch, name=f"{here}/{folder}/liba.dylib")
        slices.append(dylib(f"{arch}/libext.dylib", a, arch=arch, rpaths=[f"{here}/{folder}"]))
    fat(EXT, *slices)
    assert "cannot find" in refused(*INTO, "--search", "x86_64")

    fat("both/liba.dylib", "x86_64/liba.dylib", "arm64/liba.dylib")
    bundle(*INTO, "--search", "both")
    for arch in ("x86_64", "arm64"):
        assert commands(thin(EXT, arch), "LOAD_DYLIB") == ["@rpath/liba.dylib"]
        assert commands(thin(EXT, arch), "RPATH") == ["@loader_path/libs"]
        assert commands(thin("pkg/libs/liba.dylib", arch), "ID_DYLIB") == ["@rpath/liba.dylib"]
    assert signed_name(thin(EXT, "arm64")) == "libext.dylib"
    assert names("pkg") == ["libext.dylib", "libs"]
    changes_nothing(*INTO, "--search", "both")


def test_the_headers_room_is_used_to_the_last_byte_and_no_further():
    a = dylib("sdk/liba.dylib", name="@rpath/liba.dylib")
    dylib(EXT, a, flags=["-headerpad", "0x20"])
    instructions = code(EXT)
    # An rpath command has 12 bytes before its terminated name.
    errors = refused(EXT, "--into", "pkg/1234567", "--search", "sdk")
    assert "has 32 free bytes, and needs 40" in errors
    assert "-headerpad_max_install_names" in errors
    bundle(EXT, "--into", "pkg/123456", "--search", "sdk")
    assert commands(EXT, "RPATH") == ["@loader_path/123456"]
    assert code(EXT) == instructions


def test_missing_tools_are_named():
    dylib(EXT, dylib("sdk/liba.dylib"))
    assert "llvm-install-name-tool" in refused(*INTO, env={"PATH": "/nowhere"})
    dylib(EXT, "sdk/liba.dylib", flags=["-headerpad_max_install_names", "-no_adhoc_codesign"])
    assert "-adhoc_codesign" in refused(*INTO)


def test_apples_tool_is_followed_by_codesign():
    dylib(EXT, dylib("sdk/liba.dylib", name="@rpath/liba.dylib"))
    for tool, script in [("install_name_tool", 'llvm-install-name-tool-19 "$@"'), ("codesign", "")]:
        write(f"bin/{tool}", f'#!/bin/sh\necho {tool} "$1" >> calls\n{script}\n').chmod(0o755)
    bundle(*INTO, "--search", "sdk", env={"PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"})
    assert Path("calls").read_text() == "install_name_tool -add_rpath\ncodesign --force\n"
