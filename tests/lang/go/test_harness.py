"""The hard headers and random headers, in Go."""

import pytest

from support.harness.backend import MACHINES
from support.harness.checks import check_hard_headers, check_random_header, seeds
from support.harness.go import Go
from support.tools import libclang_folders


@pytest.mark.parametrize("is_c23", [False, True])
def test_hard_headers(is_c23, monkeypatch):
    monkeypatch.setenv("LIBCLANG_PATH", libclang_folders()[-1])
    check_hard_headers(Go(), is_c23)


@pytest.mark.parametrize("seed", seeds(2))
def test_random_headers(seed):
    check_random_header(Go(), seed, record_count=100)


@pytest.mark.parametrize("seed", seeds(1))
def test_random_headers_on_aarch64(seed):
    check_random_header(Go(MACHINES["aarch64"]), seed, record_count=100)
