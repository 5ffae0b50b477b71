"""Runs the named suites in bench/suites, or all of them. Each has a `run(scratch)` function."""

import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

from bench import suites

for name in sys.argv[1:] or [module.name for module in pkgutil.iter_modules(suites.__path__)]:
    with tempfile.TemporaryDirectory() as scratch:
        importlib.import_module(f"bench.suites.{name}").run(Path(scratch))
