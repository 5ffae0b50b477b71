"""--check, and --depfile as Make and Ninja read it."""

import os
import time
from pathlib import Path

import pytest

from support.tools import SDKBIND, bind, bound_names, run, sdkbind, write


def snapshot():
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path().glob("*.*")}


def test_check_passes_on_current_outputs_and_writes_nothing():
    bind("int f(void);")
    before = snapshot()
    result = sdkbind("input.h", "-o", "bindings.rs", "--check", "--depfile", "bindings.d")
    assert (result.stdout, result.stderr, snapshot()) == ("", "", before)


def test_check_reports_every_stale_output_and_writes_nothing():
    bind("#define LIMIT 1")
    write("input.h", "#define LIMIT 2")
    before = snapshot()
    result = sdkbind("input.h", "-o", "bindings.rs", "-o", "new/b.rs", "--check", status=1)
    line = Path("bindings.rs").read_text().split("LIMIT")[0].count("\n") + 1
    assert f"'bindings.rs' is stale from line {line} " in result.stderr
    assert result.stderr.index("LIMIT: u32 = 1;") < result.stderr.index("LIMIT: u32 = 2;")
    assert "'new/b.rs' is missing" in result.stderr
    assert snapshot() == before
    assert not Path("new").exists()


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda text: text.replace(b"\n", b"\r\n"), 0),
        (lambda text: b"\xef\xbb\xbf" + text, 0),
        (lambda text: text + b"// more\n", 1),
        (lambda text: text[:-10], 1),
        (lambda text: text.replace(b"fn f", b"fn\0f"), 1),
        (lambda text: b"", 1),
    ],
)
def test_check_forgives_only_what_a_checkout_changes(change, status):
    bind("int f(void);")
    write("bindings.rs", change(Path("bindings.rs").read_bytes()))
    sdkbind("input.h", "-o", "bindings.rs", "--check", status=status)


def test_check_covers_the_wrappers():
    bind("static int f(void) { return 1; }", "--wrap-static-fns")
    write("bindings_extern.c", "old")
    result = sdkbind("input.h", "-o", "bindings.rs", "--wrap-static-fns", "--check", status=1)
    assert "'bindings_extern.c' is stale" in result.stderr


def test_check_needs_an_output():
    assert "-o" in sdkbind(write("a.h"), "--check", status=2).stderr


@pytest.mark.parametrize("name", ["a.py", "a.pyi", "loader.h", "a.json", "a.cs"])
def test_check_covers_every_language(name):
    write("a.h", "int f(void);")
    command = ["a.h", "--library=a", "-oa.py", "-oloader.h", "-oa.json", "-oa.cs"]
    sdkbind(*command)
    sdkbind(*command, "--check")
    write(name, "old")
    assert f"'{name}' is stale" in sdkbind(*command, "--check", status=1).stderr


def test_a_path_for_wrappers_that_are_not_made_is_reported():
    assert "does nothing" in bind("int f(void);", "--wrap-static-fns-path=a.c").stderr


def test_a_dash_is_not_taken_for_a_depfiles_name():
    assert "not '-'" in bind("int f(void);", "--depfile=-", status=2).stderr


def builds(tool):
    """Runs the build, and says whether it ran sdkbind."""
    has_run = "--depfile" in run(tool).stdout
    time.sleep(0.02)  # so that the next edit has a later time
    return has_run


@pytest.mark.parametrize("tool", ["make", "ninja"])
@pytest.mark.parametrize("name", ["a b/c#d $e.h", "a:b (x86)/é,[1].h", "a\\ b.h"])
def test_a_build_follows_the_depfile(tool, name):
    command = f"'{SDKBIND}' input.h -o 'o ut.rs' --depfile out.d"
    write("Makefile", f"o\\ ut.rs:\n\t{command}\n-include out.d\n")
    write("build.ninja", f"rule r\n command = {command}\n depfile = out.d\nbuild o$ ut.rs: r\n")
    write("input.h", f'#include "{name}"')
    write(name, "int first(void);")
    assert builds(tool)
    assert not builds(tool)

    write(name, "int second(void);")
    assert builds(tool)
    assert bound_names("o ut.rs") == {"second"}

    os.remove(name)
    write("input.h", "int third(void);")
    assert builds(tool)
    assert not builds(tool)


def test_make_follows_a_header_whose_name_reads_as_an_assignment():
    write("Makefile", f"a.rs:\n\t'{SDKBIND}' os=x/a.h -o a.rs --depfile a.d\n-include a.d\n")
    write("os=x/a.h", "#include <stddef.h>")
    assert builds("make")
    assert not builds("make")
    write("os=x/a.h", "#include <stddef.h>\nint f(void);")
    assert builds("make")


@pytest.mark.parametrize("name", ["a;b.h", "a|b.h", "a\tb.h", "a=b.h"])
def test_a_name_that_make_would_misread_is_refused(name):
    result = sdkbind(write(name, "int f(void);"), "-o", "a.rs", "--depfile", "a.d", status=1)
    assert "a depfile cannot name" in result.stderr
    assert not Path("a.rs").exists()


def test_the_depfiles_target_can_be_named():
    write("a.h", "int f(void);")
    sdkbind("a.h", "--depfile", "a.d")
    assert Path("a.d").read_text().startswith("-: ")
    sdkbind("a.h", "--depfile", "a.d", "--depfile-target", "mine")
    assert Path("a.d").read_text().startswith("mine: ")


@pytest.mark.parametrize("value", ["plain", "a b,(c)", "a#b\\#c\\", "two\nlines"])
def test_make_notices_a_variable_whatever_its_value(value):
    write("a.h", "int f(void);")
    write("Makefile", f"a.rs:\n\t'{SDKBIND}' a.h -o a.rs --depfile a.mk\n-include a.mk\n")
    for env in [{}, {"CPATH": value}, {"CPATH": value + "x"}, {}]:
        assert "--depfile" in run("make", env=env).stdout
        assert "--depfile" not in run("make", env=env).stdout


def test_make_does_not_loop_on_a_variable_that_only_the_recipe_sets():
    write("a.h", "int f(void);")
    recipe = f"CPATH=x '{SDKBIND}' a.h -o a.rs --depfile a.mk --depfile-target a.mk"
    write("Makefile", f"all:\na.mk:\n\t{recipe}\ninclude a.mk\n")
    for _ in range(2):
        assert run("timeout", "60", "make").stdout.count("--depfile ") == 1
