"""Decisions that are made once for every language."""

import sys

import pytest

from support.tools import run, sdkbind, shared_library, write


@pytest.mark.parametrize(
    ("name", "is_length"),
    [("silent", False), ("filename_id", False), ("len", True), ("nBytes", True), ("buflen", True)],
)
def test_only_a_length_keeps_a_callbacks_text_a_pointer(name, is_length):
    write("api.h", f"typedef void (*sink)(const char *text, int {name}); void feed(sink to);")
    library = shared_library("libapi.so", '#include "api.h"\nvoid feed(sink to) { to("ab", 1); }')
    sdkbind("api.h", "-o", "api.py", "--library", library.absolute())
    program = "import api; api.feed(api.sink(lambda text, _: print(isinstance(text, bytes))))"
    assert run(sys.executable, "-c", program).stdout == f"{not is_length}\n"
