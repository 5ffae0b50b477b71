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


def prepare_wine_for_go():
    """Go's runtime does not start without this function, which Wine has only from version 9."""
    prefix = ROOT / ".deps/go-wine"
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        run("wine", "wineboot", env={"WINEPREFIX": prefix, "WINEDEBUG": "-all"})
    if not library.exists():
        source = """
            char SystemFunction036(void *, unsigned long);
            int ProcessPrng(void *bytes, size_t count) { return SystemFunction036(bytes, count); }
        """
        run(
            "x86_64-w64-mingw32-gcc",
            "-shared",
            "-include",
            "stddef.h",
            "-xc",
            "-",
            "-o",
            library,
            input=source,
        )
