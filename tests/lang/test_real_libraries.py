"""The small part of the corpus. `make real-libraries` runs all of it."""

import pytest

from support.harness.corpus import check_library


def test_sqlite_and_the_functions_that_it_is_built_without(libclang):
    report = check_library("sqlite")
    assert "sqlite3_win32_set_directory\n" in report
    assert "sqlite3_open\n" not in report


@pytest.mark.parametrize("name", ["zlib", "libc"])
def test_library(name):
    check_library(name)
