"""A library with every kind of function table, and what a program in any language must see of it."""

from pathlib import Path

from support.tools import run, sdkbind, shared_library, write

HERE = Path(__file__).parent
PROFILE = HERE / "gadget.json"

# What each of the programs here prints. It then calls a member that is missing, which must fail.
EXPECTED = """\
each device has its own: 20 200
exported too: 2 2
record: 2.5 1.5 42
has: 1 0 0 1
missing status: 1 -3
stored by the resolver: 7 -2
returned: 5 99 -2
too new: 1
filled: 0 1.5
refused: -1 0
successes: 1 1 0
names: GADGET_BROKEN 1
"""
MISSING = "cannot find 'gadget_count_ext' in this DeviceTable"


def install():
    """Builds the library, and returns the environment that finds it."""
    write("sdk/include/gadget.h", (HERE / "gadget.h").read_text())
    shared_library("sdk/lib/libgadget.so", (HERE / "gadget.c").read_text(), "-Isdk/include")
    return {"GADGET_ROOT": Path("sdk").resolve()}


def generate(*arguments, **options):
    return sdkbind("--sdk", PROFILE, "--root", "sdk", *arguments, **options)


def check_program(*command, env):
    result = run(*command, env=env, status=None)
    assert result.stdout == EXPECTED, result.stderr
    assert result.returncode != 0
    assert MISSING in result.stderr
