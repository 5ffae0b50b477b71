"""sdkbind.exe bundles a Windows program, which then runs under Wine."""

import shutil
from pathlib import Path

from support.bundling import dll, names, snapshot
from support.tools import ROOT, run
from support.wine import exe, on_z


def test_a_bundled_program_runs_after_the_sdk_is_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dll("größe sdk/b.dll", value=20)
    dll("größe sdk/a.dll", "B.DLL")
    dll("pkg/app.exe", "a.dll")
    arguments = ["bundle", "pkg\\app.exe", "--search", on_z(tmp_path / "größe sdk")]

    before = snapshot()
    assert "cannot write" in exe(*arguments, "--manifest", "pkg\\app.exe", status=1).stderr
    assert snapshot() == before

    exe(*arguments)
    assert names("pkg") == ["a.dll", "app.exe", "b.dll"]
    before = snapshot()
    exe(*arguments)
    assert snapshot() == before

    shutil.rmtree("größe sdk")
    env = {"WINEPREFIX": ROOT / ".deps/windows/wine", "WINEDEBUG": "-all"}
    run("wine", Path("pkg/app.exe"), env=env, status=22)
