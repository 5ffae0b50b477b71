"""Translated bodies give what gcc's code gives. Go and C# have the same tests in their folders."""

import pytest

from support.bodies.checks import check_constructs, check_random_functions
from support.bodies.languages import call_from_python, call_from_rust


def test_constructs_in_rust(libclang):
    check_constructs(call_from_rust)


def test_constructs_in_python():
    check_constructs(call_from_python, has_atomics=False)


@pytest.mark.parametrize("call", [call_from_rust, call_from_python])
def test_random_functions(call, libclang):
    check_random_functions(call, range(libclang * 100, libclang * 100 + 40))
