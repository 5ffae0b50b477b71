"""--wheel points at the libraries of other Python packages, and copies only the rest."""

import shutil
from pathlib import Path

import pytest

from support.bundling import (
    bundle,
    changes_nothing,
    commands,
    dylib,
    dynamic,
    elf_library,
    elf_program,
    loaded,
    loaded_plainly,
    manifest,
    names,
    refused,
    snapshot,
)

SITE = "venv/lib/site-packages"
WHEEL = ("build/pkg/app", "--wheel", "build")
INTO = (*WHEEL, "--into", "build/pkg/libs")


@pytest.fixture
def app():
    draw = elf_library(f"{SITE}/nvidia/cu13/lib/libdraw.so.10")
    torch = elf_library(f"{SITE}/torch/lib/libtorch.so", value=20)
    own = elf_library("sdk/libown.so", draw, value=300, rpaths=[str(draw.parent)])
    rpaths = [str(path.parent) for path in (torch, own)]
    return elf_program("build/pkg/app", torch, own, rpaths=rpaths)


def test_an_installed_wheel_loads_its_siblings_libraries(app):
    site = snapshot(SITE)
    assert {"name": "libtorch.so", "reason": "wheel"} in manifest(*INTO)["external"]
    assert snapshot(SITE) == site
    assert names("build/pkg/libs") == ["libown.so"]
    assert dynamic(app, "RPATH") == ["$ORIGIN/libs:$ORIGIN/../torch/lib"]
    changes_nothing(*INTO)
    changes_nothing(*INTO, "--search", f"{SITE}/torch/lib")

    shutil.move(SITE, "site")
    shutil.move("build/pkg", "site")
    shutil.rmtree("sdk")
    paths = {"site/nvidia/cu13/lib/libdraw.so.10", "site/torch/lib/libtorch.so"}
    assert loaded("site/pkg/app") == (321, {*paths, "site/pkg/libs/libown.so"})


def test_a_library_of_no_package_needs_a_folder(app):
    assert "which no Python package holds" in refused(*WHEEL)


def test_everything_must_be_inside_the_wheel(app):
    assert "outside the wheel" in refused(*WHEEL, "--into", "libs", status=2)
    assert "outside the wheel" in refused(app, "--wheel", "sdk", status=2)


def test_the_packages_own_libraries_are_edited_where_they_are():
    a = elf_library("sdk/liba.so")
    own = elf_library("build/pkg/lib/libown.so", a, value=20, rpaths=["sdk"])
    elf_program("build/pkg/app", own, rpaths=["build/pkg/lib"])
    bundle(*INTO)
    shutil.rmtree("sdk")
    shutil.move("build", "site")
    assert loaded_plainly("site/pkg/app") == (
        21,
        {"site/pkg/lib/libown.so", "site/pkg/libs/liba.so"},
    )


def test_mach_o_and_a_folder_that_pip_target_filled():
    Path("deps/torch-2.9.dist-info").mkdir(parents=True)
    ext = dylib("build/libext.dylib", dylib("deps/torch/lib/libc10.dylib"))
    bundle(ext, "--wheel", "build")
    assert commands(ext, "LOAD_DYLIB") == ["@rpath/libc10.dylib"]
    assert commands(ext, "RPATH") == ["@loader_path/torch/lib"]
    changes_nothing(ext, "--wheel", "build")
