"""Function tables and status rules, called from each language. Go and C# are in their own folders."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from support import tables
from support.tables import check_program, generate
from support.tools import check_rust, run, sdkbind, write


@pytest.fixture(autouse=True)
def env():
    return tables.install()


def check_rust_program(env, *flags):
    shutil.copy(tables.HERE / "use.rs", "use.rs")
    run("rustc", "--edition=2024", "-Dwarnings", "use.rs", *flags)
    check_program("./use", env=env)


def test_linked_rust(env):
    generate("-o", "gadget.rs")
    check_rust_program({"LD_LIBRARY_PATH": "sdk/lib"}, "-Lsdk/lib", "-lgadget")


def test_loaded_rust_from_a_saved_model(env):
    generate("-o", "gadget.json")
    sdkbind("--from", "gadget.json", "--dynamic", "-o", "gadget.rs")
    check_rust_program(env)


def test_python(env):
    generate("-o", "gadget.py")
    shutil.copy(tables.HERE / "use.py", "use.py")
    check_program(sys.executable, "use.py", env=env)
    run("mypy", "--strict", "use.py")


@pytest.mark.parametrize("compiler", ["gcc -std=c99 -xc", "g++ -xc++"])
def test_c(env, compiler):
    generate("-o", "gadget_loader.h")
    run(*compiler.split(), "-O2", "-Wall", "-Wextra", "-Werror", "-I.", tables.HERE / "use.c")
    check_program("./a.out", env=env)


@pytest.mark.parametrize(
    "options",
    [
        "--default-alias-style new_type",
        "--use-core --rust-target 1.64",
        "--raw-line //",
        "--bindgen-compatible",
    ],
)
def test_other_styles_of_rust_compile(options):
    generate("-o", "bindings.rs", *options.split())
    check_rust()


def test_a_parameter_in_c_may_be_named_like_a_macro_of_the_c_library():
    header = Path("sdk/include/gadget.h")
    header.write_text(header.read_text().replace("amount", "EOF"))
    generate("-o", "gadget_loader.h")
    run("gcc", "-fsyntax-only", "-xc", "gadget_loader.h")


def test_versions_merge():
    generate("-o", "v1.json")
    header = Path("sdk/include/gadget.h")
    # The parameter that a table names is renamed too.
    renamed = header.read_text().replace("int flags", "int level")
    header.write_text(renamed + "int gadget_new_ext(gadget_device device);")
    write("gadget.json", tables.PROFILE.read_text().replace('"flags"', '"level"'))
    sdkbind("--sdk", "gadget.json", "--root", "sdk", "-o", "v2.json")
    sdkbind("--from", "v1.json", "--from", "v2.json", "-o", "bindings.rs")
    assert "gadget_new_ext" in Path("bindings.rs").read_text()
    write("user.rs", 'include!("bindings.rs"); pub type Found = FoundTable;')
    for version in ["v1", "v2"]:
        check_rust("user.rs", f'--cfg=feature="{version}"')


def test_members_keep_their_names_comments_and_checks():
    stderr = generate("-o", "gadget.rs").stderr
    text = " ".join(Path("gadget.rs").read_text().split())
    for comment, method in [
        (
            "Scales a number as this device does.",
            "gadget_scale_ext(&self, device: gadget_device, a",
        ),
        (
            "Subtracts the second from the first.",
            "subtract(&self, minuend: c_int, subtrahend: c_int",
        ),
        ("Halves a number.", "gadget_halve(&self, whole: f32)"),
    ]:
        assert f"/// {comment} #[inline] pub unsafe fn {method}" in text
    assert "#[must_use] #[inline] pub unsafe fn later(" in text
    assert "pub fn gadget_halve" not in text
    assert [line for line in stderr.splitlines() if "warning" in line and "gadget_sum_ext" in line]
    assert stderr.count("warning") == 1


def test_only_what_is_exported_is_checked_for_a_symbol():
    report = sdkbind("verify", "--sdk", tables.PROFILE, "--root", "sdk", "--strict").stdout
    assert "export 6 of 6" in report


def test_a_member_that_is_allowed_brings_its_loader():
    generate("--allowlist-function", "gadget_scale_ext", "-o", "bindings.rs")
    text = Path("bindings.rs").read_text()
    assert "pub unsafe fn gadget_scale_ext(&self" in text
    assert "gadget_reset_ext" not in text
    check_rust()
    said = sdkbind("explain", "gadget_scale_ext", "--sdk", tables.PROFILE, "--root", "sdk").stdout
    assert "bound as a method of the table DeviceTable" in said


@pytest.mark.parametrize(
    ("table", "status", "expected"),
    [
        ({"resolver": "gadget_resolve"}, 1, "needs 'functions'"),
        ({"struct": "gadget_api"}, 1, "the function that it is 'from'"),
        ({"resolver": "gadget_id", "functions": ".*"}, 1, 'takes the "{name}"'),
        ({"struct": "gadget_api", "from": "gadget_get_root"}, 1, "does not return it"),
        ({"struct": "gadget_point", "from": "gadget_query"}, 1, "holds no function pointer"),
        (
            {"struct": "gadget_api", "from": "gadget_query", "arguments": {"x": 1}},
            1,
            "no parameter",
        ),
        (
            {"struct": "gadget_api", "from": "gadget_query", "arguments": {"abi": "{table}"}},
            1,
            "cannot be the parameter 'abi'",
        ),
        ({"struct": "gadget_apis", "from": "gadget_query"}, 0, "do not declare 'gadget_apis'"),
    ],
)
def test_mistakes_in_a_table(table, status, expected):
    libraries = {"gadget": {"tables": {"Mine": table}}}
    write(
        "p.json", json.dumps({"format": 1, "extends": str(tables.PROFILE), "libraries": libraries})
    )
    assert expected in sdkbind("--sdk", "p.json", "--root", "sdk", status=status).stderr
