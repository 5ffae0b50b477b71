"""Runs sdkbind.exe under Wine."""

from pathlib import Path

from support.tools import ROOT, SDKBIND, run

EXE = Path(SDKBIND).parent / "windows/sdkbind.exe"


def on_z(path):
    return "Z:" + str(path).replace("/", "\\")


def exe(*arguments, status=0, **variables):
    env = {
        "WINEPREFIX": ROOT / ".deps/windows/wine",
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",
        "LIBCLANG_PATH": on_z(ROOT / ".deps/windows/clang/native"),
    }
    return run("wine", EXE, *arguments, env={**env, **variables}, status=status)
