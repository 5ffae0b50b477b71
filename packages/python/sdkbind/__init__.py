"""Find a native SDK, generate bindings for it, and bundle it into a wheel.

Everything here is done by the sdkbind binary, which this package installs and calls.
"""

from ._binary import Error, binary, run
from ._build_ext import BuildExtMixin, build_ext, strip_march_native
from ._engine import engine_extensions
from ._generate import generate, shim_extensions
from ._sdk import Sdk, find

__all__ = [
    "BuildExtMixin",
    "Error",
    "Sdk",
    "binary",
    "build_ext",
    "engine_extensions",
    "find",
    "generate",
    "run",
    "shim_extensions",
    "strip_march_native",
]
