"""Each error names its cause and the next step, and has the right exit status."""

import os
from pathlib import Path

import pytest
from tools import bind, sdkbind, write


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("input.h --alowlist-type x", "did you mean '--allowlist-type'?"),
        ("input.h -Iinclude", "go after '--'"),
        ("input.h --allowlist-type", "needs a value"),
        ("input.h --allowlist-type a(b", "at position 3"),
        ("input.h --allowlist-type *", "write '.*'"),
        ("input.h --default-enum-style nice", "use one of: "),
        ("input.h -o out.txt", "cannot tell the language of 'out.txt'"),
        ("input.h -o - --lang rust", "with no -o, bindings go to standard output"),
        ("input.h -o out.rs --lang python", "end its name in .py"),
        ("input.h --link cargo", "cannot share standard output"),
        ("input.h --root /usr", "--root needs --sdk"),
        ("input.h -o a.rs -o ./a.rs", "written twice"),
        ("lnk --sdk hip", "did you mean 'link'?"),
        ("link", "link needs --sdk"),
        ("--sdk cudaa", "unknown SDK 'cudaa'"),
        ("--sdk hip --libs blas", "HIP has no library 'blas'"),
        ("", "name a header"),
    ],
)
def test_wrong_usage(arguments, expected):
    write("input.h", "int f(void);")
    result = sdkbind(*arguments.split(), status=2)
    assert expected in result.stderr
    assert (result.stdout, os.listdir()) == ("", ["input.h"])


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("int f(void);\nunknown_t g(void);", "input.h:2:1: error: unknown type name 'unknown_t'"),
        ('#include "absent.h"', "error: 'absent.h' file not found\n  hint: name the folder"),
        ("#error not supported", "input.h:1:2: error: not supported"),
        ("int a;\nfloat a;", "input.h:1:5: note: previous definition is here"),
        ("#define ONE 1\nstruct open { int a;", "error: expected '}'"),
        ("#define ONE 1\nint unfinished(void)", "error: expected"),
    ],
)
def test_a_header_error_is_clangs_own_and_keeps_the_old_output(libclang, header, expected):
    write("bindings.rs", "old")
    stderr = bind(header, status=1).stderr
    assert expected in stderr
    assert "__sdkbind" not in stderr
    assert Path("bindings.rs").read_text() == "old"
    assert sorted(os.listdir()) == ["bindings.rs", "input.h"]


def test_a_missing_header():
    assert "cannot read 'absent.h': No such file" in sdkbind("absent.h", status=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [["--", "-fshort-enum"], ["--", "-std=c1"], ["--", "other.h"], ["--target", "nonsense"]],
)
def test_arguments_that_clang_rejects(libclang, arguments):
    assert arguments[1] in bind("int f(void);", *arguments, status=1).stderr


def test_no_libclang_names_the_package(tmp_path):
    stderr = bind("int f(void);", env={"LIBCLANG_PATH": tmp_path}, status=1).stderr
    assert f"LIBCLANG_PATH is '{tmp_path}', which holds no libclang" in stderr
    assert "apt install libclang-dev" in stderr


def test_linking_needs_no_libclang(tmp_path):
    result = sdkbind("link", "--sdk", "hip", "--root", "/usr", env={"LIBCLANG_PATH": tmp_path})
    assert "-lamdhip64" in result.stdout


def test_a_regex_that_backtracks_without_end_is_named():
    stderr = bind(f"int {'a' * 60}_(void);", "--allowlist-function", "(a|aa)+", status=2).stderr
    assert "--allowlist-function '(a|aa)+' backtracks too much" in stderr
