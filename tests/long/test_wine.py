"""sdkbind.exe under Wine, which exercises the Windows side of src/base/os."""

import os
from pathlib import Path

import pytest

from support.tools import ROOT, run, sdkbind, write
from support.wine import exe, on_z

TARGET = ["--target", "x86_64-pc-windows-msvc"]
HEADER = '#include "größe/inner.h"\n#define BOTH (INNER + sizeof(long))\n/** Café. */\nlong f(struct s *);\n'


@pytest.fixture(autouse=True)
def _write_headers(_work_in_a_new_folder):
    write("input.h", HEADER)
    write("größe/inner.h", "#define INNER 3\nstruct s { int a : 3; char b; };")


def test_it_writes_the_same_bytes_as_on_linux(tmp_path):
    expected = sdkbind("input.h", *TARGET).stdout
    assert "BOTH: c_ulonglong = 7" in expected
    write("new föld/old.rs", "old")
    exe(on_z(tmp_path / "input.h"), *TARGET, "-o", "new föld\\old.rs", "-o", "made\\here/b.rs")
    assert Path("new föld/old.rs").read_bytes() == expected.encode()
    assert Path("made/here/b.rs").read_bytes() == expected.encode()
    assert os.listdir("new föld") == ["old.rs"]
    assert exe("input.h", *TARGET).stdout == expected


def test_an_input_is_not_overwritten_under_another_spelling():
    assert "inputs" in exe("input.h", "--lang", "rust", "-o", "INPUT.H", status=1).stderr
    assert Path("input.h").read_text() == HEADER


def test_errors_name_their_cause():
    assert "No such file" in exe("absent.h", status=1).stderr
    assert "did you mean" in exe("input.h", "--ouput", "x", status=2).stderr
    assert "holds no libclang" in exe("input.h", status=1, LIBCLANG_PATH="C:\\").stderr
    write("crash.h", "#pragma clang __debug crash\n")
    assert "libclang crashed" in exe("crash.h", status=1).stderr


def test_the_newest_toolkit_in_program_files_is_found():
    exe("--version")  # makes the prefix
    home = ROOT / ".deps/windows/wine/drive_c/Program Files/NVIDIA GPU Computing Toolkit/CUDA"
    for version, number in [("9.2", 9020), ("12.4", 12040)]:
        write(
            home / f"v{version}/include/cuda_runtime_api.h", f"#define CUDART_VERSION {number}\r\n"
        )
        write(home / f"v{version}/include/crt/host_defines.h")
        write(home / f"v{version}/lib/x64/cudart.lib", "!<arch>\n")
    output = exe("link", "--sdk", "cuda", "--format", "cargo").stdout
    assert "native=C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.4/lib/x64\n" in output


def test_a_child_gets_its_arguments_unchanged():
    source = """
        #include <stdio.h>
        int main(int argc, char **argv) { for (int i = 1; i < argc; i++) printf("[%s]", argv[i]); return 3; }
    """
    run("x86_64-w64-mingw32-gcc", "-xc", "-", "-o", "echo.exe", input=source)
    define = '-DTEXT="a b\\\\" \\'
    result = exe("verify", "input.h", "--", define, status=1, CC=".\\echo.exe")
    assert f"[{define}]" in result.stderr
