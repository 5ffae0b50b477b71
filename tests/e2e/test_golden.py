"""Shows what the output looks like. Other tests check that it is right.

After a deliberate change, run these with UPDATE_GOLDEN=1 and read the diff.
"""

import os

import pytest
from tools import ROOT, check_rust, sdkbind

GOLDEN = ROOT / "tests/golden"


@pytest.mark.parametrize("header", sorted(path.name for path in GOLDEN.glob("*.h")))
def test_the_output_is_unchanged_and_compiles(libclang, header):
    options = ["--allowlist-file", header, "--target", "x86_64-unknown-linux-gnu"]
    text = sdkbind(header, *options, "--", "-ffreestanding", cwd=GOLDEN).stdout
    expected = (GOLDEN / header).with_suffix(".rs")
    if os.environ.get("UPDATE_GOLDEN"):
        expected.write_text(text)
    assert text == expected.read_text()
    check_rust(expected)
