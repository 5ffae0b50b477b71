"""Rust's idiomatic functions, and the Debug of a status."""

import shutil

import pytest

from support.roles import CLASHES_HEADER, CLASHES_OPTIONS, HERE, install_shapes
from support.tools import bind, check_rust, run, run_rust, sdkbind, write


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_every_role_under_asan(is_dynamic):
    library, arguments = install_shapes("-fsanitize=address")
    sdkbind(*arguments, *["--dynamic"] * is_dynamic, "-o", "bindings.rs")
    shutil.copy(HERE / "use.rs", ".")
    linking = [] if is_dynamic else [f"-Clink-arg={library}"]
    run("rustc", "--edition=2021", "-Dwarnings", "use.rs", *linking)
    runtime = run("gcc", "-print-file-name=libasan.so").stdout.strip()
    assert run("env", f"LD_PRELOAD={runtime}", "./use").stdout == "7"


@pytest.mark.parametrize(
    "style",
    [
        [],
        ["--default-alias-style", "new_type"],
        ["--default-enum-style", "rust"],
        ["--flat", "--raw-line=use std::os::raw as c;", "--ctypes-prefix=c"],
    ],
)
def test_any_style_compiles(style):
    sdkbind(*install_shapes()[1], *style, "-o", "bindings.rs")
    check_rust(edition="2024")


def test_without_the_flag_a_status_gains_only_its_name():
    _, arguments = install_shapes()
    sdkbind(*(each for each in arguments if each != "--idiomatic"), "-o", "bindings.rs")
    own = 'impl std::fmt::Display for sh_status { fn fmt(&self, f: &mut std::fmt::Formatter) \
        -> std::fmt::Result { f.pad("own") } }'
    printed = run_rust('print!("{SH_FAILED:?} {SH_FAILED} {SH_BLUE:?}")', items=own)
    assert printed == "SH_FAILED own sh_colour(2)"


def test_any_role_that_fits_compiles():
    write("input.h", "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/socket.h>\n")
    roles = ["in", "string", "out", "array(next)", "query(previous)", "during-call"]
    rules = [*(f".*:.*={each}" for each in roles), ".*:return=status", ".*:@2=inout"]
    sdkbind("input.h", "--idiomatic", *(f"--role={each}" for each in rules), "-o", "bindings.rs")
    check_rust()


def test_the_headers_names_do_not_clash_with_a_functions_own():
    assert "warning" not in bind(CLASHES_HEADER, *CLASHES_OPTIONS).stderr
    check_rust()


def test_text_that_is_not_utf8_goes_back_to_c_whole():
    header = "const char *get(void); void fill(char *name, int size); int is_it(const char *name);"
    library = r"""
        #include <string.h>
        const char *get(void) { return "caf\xe9"; }
        void fill(char *name, int size) { strncpy(name, get(), size); }
        int is_it(const char *name) { return !strcmp(name, get()); }
    """
    roles = ["get:return=string", "fill:name=string(size)", "is_it:name=string"]
    bind(header, "--idiomatic", *(f"--role={each}" for each in roles))
    body = 'print!("{} {}", is_it(&get().unwrap()), is_it(&fill(16).unwrap()));'
    assert run_rust(body, c_source=library) == "1 1"
