"""Generates bindings."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from ._binary import Error, OptionValue, StrPath, operands, option_words, run, words
from ._engine import build_beside, engine_extensions, engine_source
from ._sdk import Sdk
from ._shim import shim_extension

if TYPE_CHECKING:
    from setuptools import Extension


def generate(
    *headers: StrPath,
    output: StrPath | Iterable[StrPath] | None = None,
    sdk: Sdk | StrPath | None = None,
    args: Iterable[StrPath] = (),
    clang_args: Iterable[StrPath] = (),
    build: bool = True,
    **options: OptionValue,
) -> str:
    """Writes bindings to each `output`, in the language of its extension.

    With no `output` it returns them, in the language that `lang` names. Any other keyword is the
    command line's option of that name, such as `allowlist_function=["a.*", "b"]` or `check=True`.
    `args` is passed as it is. The compiled engine and the shim of a Python module are built beside
    it, unless `build` is false.
    """
    outputs, args, clang_args = words(output), words(args), words(clang_args)

    def run_with(**more: OptionValue) -> str:
        return run(
            "generate",
            *operands(headers),
            *(sdk.options if isinstance(sdk, Sdk) else option_words({"sdk": sdk})),
            *option_words({"output": outputs, **options, **more}),
            *args,
            "--",
            *clang_args,
        )

    builds = build and not options.get("check") and "--check" not in args
    modules = [path for path in outputs if builds and path.endswith(".py")]
    has_shim = options.get("shim") or any(word.partition("=")[0] == "--shim" for word in args)
    plan = json.loads(run_with(link="json")) if modules and has_shim else None
    printed = "" if plan and not options.get("link") else run_with()
    for module in modules:
        build_beside(module, partial(_extensions, module, plan, ""))
    return printed


def _extensions(module: StrPath, plan: Any, package: str) -> list[Extension]:
    # A profile or a saved model may also ask for the engine, so its file is what tells.
    engines = engine_extensions(module, package) if engine_source(module).exists() else []
    return [shim_extension(plan, package), *engines] if plan else engines


def shim_extensions(
    *headers: StrPath, output: StrPath, package: str = "", **options: Any
) -> list[Extension]:
    """Generates a module as `generate` does, and returns the `ext_modules` that build its shim and
    any engine into this package. The setup.py must use `build_ext()`."""
    plan = json.loads(generate(*headers, output=output, build=False, link="json", **options))
    if not plan.get("shim"):
        raise Error("shim_extensions needs the keyword shim, as in shim='mine/db_shim.cpp'")
    return _extensions(output, plan, package)
