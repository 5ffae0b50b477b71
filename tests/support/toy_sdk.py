"""A small SDK with a profile of its own, for the tests of build systems and packages."""

import json
import shutil
from pathlib import Path

from support.sdk_trees import pytorch
from support.tools import shared_library, write


def write_profile(path="toy.json", **more):
    profile = {
        "format": 1,
        "name": "toy",
        "wrapper": "wrapper.h",
        "variables": ["TOY_PATH", "TOY_HOME"],
        "version": {"headers": ["toy.h"], "number": "TOY_VERSION"},
        "defines": ["TOY_FROM_PROFILE=3"],
        "libraries": {"toy": {"header": "toy.h", "link": "toy"}},
        "default_libraries": ["toy"],
        **more,
    }
    write(Path(path).with_name("wrapper.h"), "#include <toy.h>\n")
    return write(path, json.dumps(profile)).resolve()


def install_toy(root, version):
    """Both the header's macro and the library's function give the version."""
    root = Path(root).resolve()
    write(root / "include/toy.h", f"#define TOY_VERSION {version}\nint toy_version(void);\n")
    source = f"int toy_version(void) {{ return {version}; }}"
    shared_library(root / "lib/libtoy.so.1", source, "-Wl,-soname,libtoy.so.1")
    (root / "lib/libtoy.so").unlink(missing_ok=True)
    (root / "lib/libtoy.so").symlink_to("libtoy.so.1")
    return root


def install_toy_in_pytorch(site, version):
    """As PyTorch for ROCm does, it carries the library and no header."""
    shutil.rmtree(install_toy(f"{site}/torch", version) / "include")
    pytorch(site, cuda=str(version // 10000))
