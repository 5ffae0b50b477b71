"""ROCm's libraries, from Debian's unstable packages and from Debian 12's. No GPU is needed."""

import json
import sys

import pytest

from support.sdk_libraries import (
    LEAST_SHARE_BOUND,
    check_every_language,
    library_names,
    share_bound,
)
from support.tools import ROOT, bound_names, check_rust, run, sdkbind

ROCM = ["--sdk=hip", "--root", ROOT / ".deps/rocm/usr", "--sdk-features=gl"]
LIBRARIES = json.loads((ROOT / "allowlists/hip.json").read_text())["libraries"]
# Each of these also exports functions that are bound under another name in --libs.
OTHERS = {"runtime": "hiprtc", "amd_smi": "rsmi_"}


@pytest.mark.parametrize("library", library_names("hip"))
def test_it_is_bound_in_every_language(library):
    check_every_language(*ROCM, "--libs", library)
    assert set(LIBRARIES[library].get("status", {}).values()) <= bound_names()
    share, unbound = share_bound(*ROCM, "--libs", library, others=OTHERS.get(library, "$"))
    print(f"{library}: {share:.1%}")
    assert share >= LEAST_SHARE_BOUND, unbound


def test_they_go_together():
    sdkbind(*ROCM, "--libs", ",".join(LIBRARIES), "-o", "bindings.rs")
    check_rust()


@pytest.mark.parametrize("library", ["hipsparse", "hiprand"])
def test_version_5_generates_compiles_imports_and_verifies(library):
    arguments = ["--sdk=hip", "--root", ROOT / ".deps/hip-all/usr", f"--libs=runtime,{library}"]
    result = sdkbind(*arguments, "-o", "bindings.rs", "-o", "bindings.py")
    assert "warning" not in result.stderr
    assert f"{library}GetVersion" in bound_names()
    check_rust()
    run(sys.executable, "-Werror", "-c", "import bindings")
    assert "'cc' agrees" in sdkbind("verify", *arguments).stdout
