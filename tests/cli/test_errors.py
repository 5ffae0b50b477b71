"""Each error names its cause and the next step, and has the right exit status."""

import json
import os
import re
from pathlib import Path

import pytest

from support.tools import bind, sdkbind, shared_library, write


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
        ("input.h a.rs", "pass -o a.rs"),
        ("model.json", "read with --from"),
        ("diff input.h input.h", "sdkbind input.h -o FILE.json"),
        ("--from input.h", "sdkbind input.h -o FILE.json"),
        ("input.h -lzstd", "write --library zstd"),
        ("--sdk hip --libs runtime hiprtc", "--libs runtime,hiprtc"),
        ("--sdk hip hiprtc", "write --libs hiprtc"),
        ("cuda", "write --sdk cuda"),
        ("generate rocm", "write --sdk rocm"),
        ("link cuda", "write --sdk cuda"),
        ("doctor cuda", "write --sdk cuda"),
        ("--sdk zlib", "its header, without --sdk"),
        ("link --sdk hip --link cargo", "did you mean '--format'?"),
        ("input.h -- -Iinclude -o a.rs", "put it before '--'"),
        ("input.h -- -oa.py", "put it before '--'"),
        ("input.h -- --allowlist-type=x", "put it before '--'"),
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
    stderr = sdkbind("absent.h", status=1).stderr
    assert "cannot read 'absent.h': No such file" in stderr
    assert "hint: give its path" in stderr


@pytest.mark.parametrize(
    ("header", "arguments"),
    [
        ("#include <string>", "-x c++"),
        ("namespace a {\nint f();\n}\nnamespace b {}", "-x c++"),
        ("class a { public: int b; };", "-x c++"),
        ("template <typename T> T f(T);", "-x c++"),
        ('extern "C" {\nint f(void);\n}', "-x c++"),
        ("  enum class a { b };", "-x c++"),
        ("size_t f(void);\nsize_t g(void);", "-include stddef.h"),
        ("int f(FILE *file);", "-include stdio.h"),
        ("struct s { uint32_t a; };", "-include stdint.h"),
    ],
)
def test_one_hint_gives_the_arguments_that_mend_a_header(libclang, header, arguments):
    stderr = bind(header, status=1).stderr
    hints = re.findall(r"hint: .*: pass -- (.*), or in build.rs .clang_args\((.*)\)", stderr)
    assert hints == [(arguments, json.dumps(arguments.split()))]
    bind(header, "--", *arguments.split())


def test_cpp_is_not_suggested_for_cpp_or_for_a_comment():
    assert "C++" not in bind("#include <absent>", "--", "-x", "c++", status=1).stderr
    assert "C++" not in bind("absent_t f(void); // as a::f", status=1).stderr


def test_a_library_is_not_read_as_a_header():
    stderr = sdkbind(shared_library("liba.so", "int a;"), status=1).stderr
    assert stderr.count("error") == 1
    assert "it is a library" in stderr


def test_a_compilers_own_options_may_follow_the_dashes():
    flags = ["-o", "a.o", "--target=x86_64-linux-gnu", "--static", "-Xlinker", "--check"]
    assert bind("int f(void);", "--", *flags).stderr == ""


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
