"""Generates bindings."""

from __future__ import annotations

from collections.abc import Iterable

from ._binary import OptionValue, StrPath, operands, option_words, run, words
from ._engine import build_engine, engine_source
from ._sdk import Sdk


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
    `args` is passed as it is. The compiled engine of a Python module is built beside it, unless
    `build` is false.
    """
    outputs, args = words(output), words(args)
    printed = run(
        "generate",
        *operands(headers),
        *(sdk.options if isinstance(sdk, Sdk) else option_words({"sdk": sdk})),
        *option_words({"output": outputs, **options}),
        *args,
        "--",
        *words(clang_args),
    )
    # A profile or a saved model may also ask for the engine, so its file is what tells.
    if build and not options.get("check") and "--check" not in args:
        for path in outputs:
            if path.endswith(".py") and engine_source(path).exists():
                build_engine(path)
    return printed
