"""Deprecations reach every language."""

from pathlib import Path

import pytest

from support.tools import sdkbind, write


@pytest.mark.parametrize("output", ["out.rs", "out.cs", "out.go", "out.py"])
def test_a_record_is_deprecated_with_the_typedef_that_names_it(output):
    write("input.h", 'typedef struct { int x; } old __attribute__((deprecated("use fresh")));')
    sdkbind("input.h", "-o", output)
    assert "use fresh" in Path(output).read_text()
