"""A mistake in a user's own profile is reported with what was sought."""

from support.tools import sdkbind
from support.toy_sdk import install_toy, write_profile


def profile(**more):
    return write_profile(roots={"linux": [str(install_toy("toy", 1))]}, **more)


def test_a_misspelt_header():
    stderr = sdkbind(
        "--sdk", profile(version={"headers": ["toyy.h"], "number": "V"}), status=1
    ).stderr
    assert "(a default): no headers\n  looked for toyy.h in: include\n" in stderr


def test_a_layout_with_no_folder_of_libraries():
    layout = {"name": "mine", "include": "include"}
    stderr = sdkbind("link", "--sdk", profile(layouts=[layout]), status=1).stderr
    assert "hint: the profile's layout has no 'lib'" in stderr
    stderr = sdkbind("link", "--sdk", profile(layouts=[{**layout, "lib": "libs"}]), status=1).stderr
    assert "none of these folders: libs" in stderr


def test_an_allowlist_that_matches_nothing():
    stderr = sdkbind("--sdk", profile(options={"allowlist-item": "toy_"})).stderr
    assert "warning: nothing is bound" in stderr
    assert "allowlist-item 'toy_'" in stderr
