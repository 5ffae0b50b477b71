"""Every command sees the same bindings, and one language's choices do not reach another."""

import re
import subprocess
from pathlib import Path

import pytest

from support.tools import CUDA_WHEELS, SDKBIND, run, run_rust, sdkbind, shared_library, write

HEADER = """
    #define LIMIT 4
    struct pair { int a, b; };
    struct unused { int c; };
    int v2_sum(struct pair pair);
    int other(void);
    """
OTHERS = ["api.py", "api.pyi", "api.json", "api.h", "api.go", "api.cs"]


def generate_with_callbacks(*arguments):
    """Takes v2_ off names, and ignores LIMIT."""
    words = [SDKBIND, *arguments, "--callbacks=generated_name_override,will_parse_macro"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        for question in child.stdout:
            answers = {"v2_sum": "\tsum", "LIMIT": "\tignore"}
            print(answers.get(question.split()[1], ""), file=child.stdin, flush=True)
    assert child.returncode == 0


@pytest.mark.parametrize("allowlist", [[], ["--allowlist-item=sum|other|LIMIT"]])
def test_callbacks_change_only_rust(allowlist):
    write("input.h", HEADER)
    outputs = [f"--output={name}" for name in OTHERS if name != "api.pyi"]
    sdkbind("input.h", *outputs, *allowlist)
    without = {name: Path(name).read_text() for name in OTHERS}

    generate_with_callbacks("input.h", *outputs, "--output=bindings.rs", *allowlist)
    assert {name: Path(name).read_text() for name in OTHERS} == without
    assert "LIMIT" not in Path("bindings.rs").read_text()
    printed = run_rust(
        'println!("{}", sum(pair { a: 2, b: 3 }));',
        c_source='#include "input.h"\nint v2_sum(struct pair p) { return p.a + p.b; }',
    )
    assert printed == "5\n"


def test_explain_knows_which_types_are_imported():
    options = ["--sdk=cuda", "--root", CUDA_WHEELS, "--libs=runtime,driver"]
    options.append("--types-from=driver=crate::driver")
    assert "pub use crate::driver::CUuuid;" in sdkbind(*options).stdout
    assert "Rust: imported from crate::driver" in sdkbind("explain", "CUuuid", *options).stdout
    assert "Rust: bound as dim3" in sdkbind("explain", "dim3", *options).stdout


def test_explain_says_that_a_model_holds_what_a_language_skips():
    write("input.h", "long double precise(void);")
    explained = sdkbind("explain", "precise", "input.h", "-oa.rs", "-oa.json").stdout
    assert re.search(r"Rust: skipped.*\n.*\n  JSON: saved in the model\n$", explained)
    assert '"precise"' in sdkbind("input.h", "--lang=json").stdout


def test_verify_checks_the_symbols_that_a_model_holds():
    write("input.h", "long double precise(void);")
    library = shared_library("libempty.so", "int nothing;").absolute()
    assert "export 0 of 1" in sdkbind("verify", "input.h", "-oa.json", "--library", library).stdout


def test_a_wrapper_is_written_if_any_language_needs_it():
    write("input.h", "#include <stdlib.h>")
    options = ["--wrap-static-fns", "--allowlist-function=__bswap_16"]
    sdkbind("input.h", "-oapi.h", "-obindings.rs", *options)
    run("gcc", "-c", "api_extern.c")
    printed = run_rust('println!("{:x}", __bswap_16(0x1234));', flags=["-Clink-arg=api_extern.o"])
    assert printed == "3412\n"
