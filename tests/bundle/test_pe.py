"""Bundles DLLs that lld linked, and compares with the imports that LLVM's tools read."""

from pathlib import Path

import pytest

from support.bundling import bundle, changes_nothing, dll, imports, manifest, names, refused

SYSTEM = ["KERNEL32.dll", "api-ms-win-crt-heap-l1-1-0.dll", "VCRUNTIME140.dll", "python312.dll"]


@pytest.mark.parametrize("arch", ["x86_64", "i686", "aarch64"])
def test_dlls_go_beside_the_binary_unedited(arch):
    dll("sdk/b.dll", arch=arch)
    dll("sdk/a.dll", "B.DLL", arch=arch)
    dll("sdk/kernel32.dll", arch=arch)
    app = dll("pkg/app.exe", "a.dll", *SYSTEM, arch=arch)
    original = app.read_bytes()
    arguments = (app, "--into", "pkg/libs", "--search", "sdk")
    assert "DLLs go beside the binaries" in bundle(*arguments).stderr
    assert names("pkg") == ["a.dll", "app.exe", "b.dll"]
    assert app.read_bytes() == original
    assert Path("pkg/b.dll").read_bytes() == Path("sdk/b.dll").read_bytes()
    changes_nothing(*arguments)
    assert {entry["name"] for entry in manifest(app)["external"]} == set(imports(app)) - {"a.dll"}


def test_delayed_imports_count():
    dll("sdk/late.dll")
    dll("pkg/ext.pyd", "late.dll", delayed=["late.dll"])
    bundle("pkg/ext.pyd", env={"PATH": "sdk"})
    assert names("pkg") == ["ext.pyd", "late.dll"]


def test_each_folder_of_binaries_gets_its_own_copies():
    dll("sdk/a.dll")
    bundle(dll("one/x.exe", "a.dll"), dll("two/y.exe", "A.dll"), "--search", "sdk")
    assert (names("one"), names("two")) == (["a.dll", "x.exe"], ["a.dll", "y.exe"])


def test_what_is_in_the_windows_folder_stays_there():
    dll("Windows/System32/rare.dll")
    env = {"SystemRoot": "Windows", "PATH": "Windows/System32"}
    changes_nothing(dll("pkg/app.exe", "rare.dll"), env=env)


def test_a_dll_for_another_processor_is_not_taken():
    dll("sdk/a.dll", arch="i686")
    errors = refused(dll("pkg/app.exe", "a.dll"), "--search", "sdk")
    assert "cannot find 'a.dll'" in errors
    assert "it is for i386, not x86_64" in errors
