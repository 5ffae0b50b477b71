"""A library with a function for each role, which every language's idiomatic layer is tried on."""

import shutil
from pathlib import Path

from support.tools import run

HERE = Path(__file__).parent


def install_shapes(*flags):
    """Builds it in ./shapes. Returns the library, and the arguments that bind it."""
    root = Path("shapes").absolute()
    (root / "include").mkdir(parents=True)
    (root / "lib").mkdir()
    shutil.copy(HERE / "shapes.h", root / "include")
    library = root / "lib/libshapes.so"
    run("gcc", "-shared", "-fPIC", "-g", *flags, HERE / "shapes.c", "-o", library)
    profile = ["--sdk", HERE / "shapes.json", "--root", root]
    return library, [*profile, "--idiomatic", "--library", f"shapes={library}"]
