"""Runs sdkbind.exe under Wine."""

from pathlib import Path

from support.tools import ROOT, SDKBIND, run, write

MINGW = "x86_64-w64-mingw32-gcc"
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
            MINGW,
            "-shared",
            "-include",
            "stddef.h",
            "-xc",
            "-",
            "-o",
            library,
            input=source,
        )


def rust_flags_for_wine():
    """Flags that link a program for Microsoft's ABI with MinGW's libraries in place of Microsoft's."""
    folder = Path("msvc").resolve()
    glue = """
        int _fltused;
        void *type_info_vtable __asm__("\\"??_7type_info@@6B@\\"");
        __asm__(".text; .globl __chkstk; __chkstk: jmp ___chkstk_ms");
    """
    run(MINGW, "-c", "-xc", "-", "-o", write(folder / "glue.o"), input=glue)
    exports = write(folder / "handler.def", "LIBRARY msvcrt.dll\nEXPORTS\n__CxxFrameHandler3\n")
    run("x86_64-w64-mingw32-dlltool", "-d", exports, "-l", folder / "handler.a")

    def find(name):
        return run(MINGW, f"-print-file-name={name}").stdout.strip()

    for name in ("kernel32", "ntdll", "userenv", "ws2_32", "dbghelp", "msvcrt"):
        (folder / f"{name}.lib").symlink_to(find(f"lib{name}.a"))
    inputs = [folder / "glue.o", folder / "handler.a"]
    inputs += map(find, ("crt2.o", "libmingw32.a", "libmingwex.a", "libgcc.a"))
    arguments = ["-lldmingw", "-alternatename:__image_base__=__ImageBase", *inputs]
    return " ".join(
        ["-Clinker=lld-link-19", f"-L{folder}", *(f"-Clink-arg={it}" for it in arguments)]
    )
