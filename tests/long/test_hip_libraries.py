"""The HIP libraries that Debian 12 has. No GPU is needed."""

import sys

import pytest

from support.tools import ROOT, bound_names, check_rust, run, sdkbind


@pytest.mark.parametrize("library", ["hipsparse", "hiprand"])
def test_it_generates_compiles_imports_and_verifies(library):
    arguments = ["--sdk=hip", "--root", ROOT / ".deps/hip-all/usr", f"--libs=runtime,{library}"]
    result = sdkbind(*arguments, "-o", "bindings.rs", "-o", "bindings.py")
    assert "warning" not in result.stderr
    assert f"{library}GetVersion" in bound_names()
    check_rust()
    run(sys.executable, "-Werror", "-c", "import bindings")
    assert "'cc' agrees" in sdkbind("verify", *arguments).stdout
