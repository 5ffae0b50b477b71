"""Builds the wheels of examples/, as their scripts say to, and installs them."""

import shutil
import sys
import zipfile
from pathlib import Path

from support.tools import ROOT, SDKBIND, run

PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check", "--no-cache-dir"]


def build_wheel(example, env=None, python=sys.executable):
    shutil.copytree(ROOT / "examples" / example, "source")
    env = {"PYTHONPATH": ROOT / "packages/python", "SDKBIND": SDKBIND, **(env or {})}
    options = ["--no-build-isolation", "--no-deps", "--no-index", "--use-pep517"]
    run(python, *PIP, "wheel", *options, "./source", env=env)
    shutil.rmtree("source")
    return next(Path().glob("*.whl"))


def bundled_names(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return sorted(Path(name).name for name in archive.namelist() if "/libs/" in name)


def install_in_new_virtualenv(wheel):
    """Returns the environment's site-packages and its interpreter."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = Path("venv/bin/python").absolute()
    run(sys.executable, *PIP, "--python", python, "install", "--no-index", "--no-deps", wheel)
    return next(Path.cwd().glob("venv/lib/python*/site-packages")), python


def evaluate(python, module, expression, library, env=None):
    """The expression's value, and the mapped files whose paths hold `library`."""
    script = f"import {module}; print({expression}); print(open('/proc/self/maps').read())"
    value, *maps = run(python, "-c", script, env=env).stdout.splitlines()
    return value, {Path(line.split(maxsplit=5)[5]) for line in maps if library in line}
