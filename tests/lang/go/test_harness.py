"""The hard headers and random headers, in Go, on both engines."""

import pytest

from support.harness.backend import MACHINES
from support.harness.checks import check_hard_headers, check_random_header, seeds
from support.harness.go import Go
from support.tools import libclang_folders

pytestmark = pytest.mark.parametrize("is_compiled", [False, True], ids=["purego", "cgo"])


@pytest.mark.parametrize("is_c23", [False, True])
def test_hard_headers(is_c23, is_compiled, monkeypatch):
    monkeypatch.setenv("LIBCLANG_PATH", libclang_folders()[-1])
    check_hard_headers(Go(is_compiled=is_compiled), is_c23)


@pytest.mark.parametrize("seed", seeds(2))
def test_random_headers(seed, is_compiled):
    check_random_header(Go(is_compiled=is_compiled), seed, record_count=100)


@pytest.mark.parametrize("seed", seeds(1))
def test_random_headers_on_aarch64(seed, is_compiled):
    check_random_header(Go(MACHINES["aarch64"], is_compiled), seed, record_count=100)
