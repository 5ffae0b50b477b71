"""The hard headers and random headers, in C#."""

import pytest

from support.harness.checks import check_hard_headers, check_random_header, seeds
from support.harness.csharp import CSharp


@pytest.mark.parametrize("is_c23", [False, True])
def test_hard_headers(is_c23):
    check_hard_headers(CSharp(), is_c23)


@pytest.mark.parametrize("seed", seeds(3))
def test_random_headers(seed):
    check_random_header(CSharp(), seed, record_count=100)
